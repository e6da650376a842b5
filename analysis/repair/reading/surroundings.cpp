#include "analysis/repair/reading/surroundings.h"

#include <algorithm>

#include "analysis/syntax/synonyms.h"

namespace cognate::repair {

using syntax::Kind;

NameSet members_in(const workspace::Files& files, syntax::Language language) {
  NameSet names;
  for (const workspace::FilePtr& file : files) {
    const syntax::Tree& tree = file->tree;
    if (!syntax::same_family(tree.language, language)) continue;
    for (const syntax::Function& function : tree.functions) {
      if (function.owner != 0) names.emplace(tree.source.text(function.name));
    }
    for (syntax::NodeId id = 0; id < tree.nodes.size(); ++id) {
      const bool set =
          tree[id].role == syntax::Role::Declared || tree[id].role == syntax::Role::Target;
      if (tree[id].kind == Kind::Name && set) names.emplace(tree.value(id));
    }
  }
  return names;
}

Vocabulary vocabulary_at(const Listing& listing, std::size_t index, const Scope& scope,
                         const NameSet& workspace_members) {
  const syntax::Tree& tree = *listing.tree;
  // A word that is only ever some function's local is in scope only if `scope` has it.
  std::set<std::string_view> locals;
  std::set<std::string_view> others;
  for (syntax::NodeId id = 0; id < tree.nodes.size(); ++id) {
    if (tree[id].kind == Kind::Local) locals.insert(tree.value(id));
    // The tree drops `self.`, so a name counts only if it was written bare.
    const bool bare =
        tree[id].kind == Kind::Name && tree.source.text(tree[id].span) == tree.value(id);
    if (bare || tree[id].kind == Kind::Function) others.insert(tree.value(id));
  }
  Vocabulary vocabulary{.members = listing.members};
  for (const std::string& word : listing.words) {
    if (!scope.is_hidden(word) && (!locals.contains(word) || others.contains(word)))
      vocabulary.words.insert(word);
  }
  // Nor does the tree have `self` as a parameter.
  const LineRange function = listing.function_around(index);
  for (const std::string_view self : syntax::synonyms_for({tree.language}).self_names) {
    const auto names_it = [&](const ListedLine& line) {
      return std::ranges::count(line.lexemes, self) > 0;
    };
    if (std::none_of(listing.lines.begin() + function.first, listing.lines.begin() + function.last,
                     names_it)) {
      vocabulary.words.erase(std::string(self));
    }
  }
  for (const auto& [name, type] : scope.variables) vocabulary.words.insert(name);
  const auto& library = scope.library();
  for (const auto* words : {&library.keywords, &library.globals}) {
    for (const std::string_view word : *words) vocabulary.words.emplace(word);
  }
  for (const std::string_view word : library.members) vocabulary.members.emplace(word);
  vocabulary.members.insert(workspace_members.begin(), workspace_members.end());
  // `std::min` is a member of its namespace.
  if (listing.traits().qualified_globals) {
    for (const std::string_view word : library.globals) vocabulary.members.emplace(word);
  }

  // A longer one is data, which no patch repeats.
  constexpr std::size_t kLongestLiteral = 500;
  for (const ListedLine& line : listing.lines) {
    for (const std::string& lexeme : line.lexemes) {
      if (lexeme.size() <= kLongestLiteral &&
          (kind_of(lexeme) == LexemeKind::Number || kind_of(lexeme) == LexemeKind::String))
        vocabulary.literals.insert(lexeme);
    }
  }
  // What the line itself says may stay: a lambda's parameter, say, or a named argument.
  const Lexemes& own = listing.lines[index].lexemes;
  for (std::size_t at = 0; at < own.size(); ++at) {
    if (at == 0 || !selects_member(own[at - 1], tree.language)) vocabulary.words.insert(own[at]);
  }
  return vocabulary;
}

void add_compilers_names(const compiler::Scope& names, Scope& scope, Vocabulary& vocabulary) {
  for (const compiler::Name& name : names.names) {
    if (name.name.starts_with('_') && name.declared_in == compiler::DeclaredIn::System) continue;
    vocabulary.words.insert(name.name);
    for (const compiler::Name& member : names.members_of(name))
      vocabulary.members.insert(member.name);
    const auto variable = scope.variables.find(name.name);
    if (variable != scope.variables.end() && variable->second.empty()) {
      // Only the plain types are spelt as the unified tree would spell them.
      if (const std::string type = broad_type(name.type); type.starts_with('#'))
        variable->second = type;
    }
  }
}

}  // namespace cognate::repair
