#include "analysis/comments/describing/word_tree.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using models::WordNode;
using syntax::Kind;

// The weights fix these numbers, which follow the unified tree's first 40 kinds and 11 roles. A
// later kind is read as Other, and a later role as none.
enum : std::uint8_t { kRoot = 40, kLaterWord, kModifier, kResult };
constexpr std::size_t kFirstWordPlace = 11;

constexpr std::size_t kFirstHintPlace = 40;
constexpr std::size_t kMaxNameWords = 8;
constexpr std::size_t kMaxBodyWords = 4;
constexpr std::size_t kMaxParameters = 6;
constexpr std::size_t kLeastSentenceWords = 2;

class Builder {
 public:
  WordTree finish() && { return std::move(tree_); }
  bool is_full() const { return tree_.nodes.size() >= models::kMaxWordNodes; }

  void add(std::uint8_t kind, std::size_t place, std::size_t depth, std::string word = {}) {
    if (is_full()) return;
    tree_.nodes.push_back(
        {.kind = kind,
         .place = static_cast<std::uint8_t>(place),
         .depth = static_cast<std::uint8_t>(std::min<std::size_t>(depth, WordNode::kDepths - 1))});
    tree_.words.push_back(std::move(word));
  }

  // The first word stands for the name, and the others hang from it.
  void add_name(std::uint8_t kind, syntax::Role role, std::size_t depth, std::string_view name,
                std::size_t most) {
    Words words = plain_words(name);
    std::erase_if(words, [](const std::string& word) { return word == "const" || word == "std"; });
    // An operator is a word too.
    if (words.empty()) words.emplace_back(name.size() <= 3 && is_harmless(name) ? trim(name) : "");
    words.resize(std::min(words.size(), most));
    add(kind, static_cast<std::size_t>(role), depth, words[0]);
    for (std::size_t index = 1; index < words.size(); ++index) {
      const std::size_t place = kFirstWordPlace + (2 * index) + (index + 1 == words.size() ? 1 : 0);
      add(kind >= WordNode::kOwnerName ? kind : kLaterWord, place, depth + 1, words[index]);
    }
  }

  void add_body(const syntax::Tree& tree, syntax::NodeId body) {
    std::vector<syntax::NodeId> open_ends;
    for (syntax::NodeId at = body + 1; at < tree.end_of(body) && !is_full(); ++at) {
      while (!open_ends.empty() && open_ends.back() <= at) open_ends.pop_back();
      const syntax::Node& node = tree[at];
      // The types of locals and casts say little that their names do not.
      if (node.kind == Kind::Block || node.kind == Kind::Type || node.kind == Kind::Cast) continue;
      add_name(static_cast<std::uint8_t>(node.kind > Kind::Error ? Kind::Other : node.kind),
               node.role > syntax::Role::Callee ? syntax::Role::None : node.role,
               open_ends.size() + 1, node.kind == Kind::Other ? "" : tree.value(at).substr(0, 80),
               kMaxBodyWords);
      open_ends.push_back(tree.end_of(at));
    }
  }

 private:
  WordTree tree_;
};

}  // namespace

void WordTree::set_mood(Mood mood) {
  nodes[0].place = (2 * static_cast<int>(language())) + static_cast<int>(mood);
}

void WordTree::set_language(syntax::Language language) {
  nodes[0].place = (2 * static_cast<int>(language)) + static_cast<int>(mood());
}

std::vector<WordNode> WordTree::nodes_for(const ModelLanguages& languages) const {
  std::vector<WordNode> numbered = nodes;
  numbered[0].place = (2 * languages.slot_of(language())) + static_cast<int>(mood());
  return numbered;
}

Words WordTree::words_of_kind(std::uint8_t kind) const {
  Words found;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (nodes[at].kind == kind && !words[at].empty()) found.push_back(words[at]);
  }
  return found;
}

WordTree word_tree_of(const Subject& function, const Subject* definition, Mood mood,
                      const Hint& hint) {
  constexpr auto kNoRole = syntax::Role::None;
  Builder builder;
  builder.add(kRoot, (2 * static_cast<int>(function.language())) + static_cast<int>(mood), 0);
  if (!function.owner.empty()) {
    builder.add_name(WordNode::kOwnerName, kNoRole, 1, function.owner, kMaxNameWords);
  }
  for (const char* word : {"static", "abstract", "virtual", "property", "classmethod", "async"}) {
    if (function.is_marked(word)) builder.add(kModifier, 0, 1, word);
  }
  if (function.is_constructor || function.name.starts_with('~')) {
    builder.add(kModifier, 0, 1, function.is_constructor ? "constructor" : "destructor");
  } else {
    builder.add_name(WordNode::kOwnName, kNoRole, 1, function.name, kMaxNameWords);
    if (function.name.starts_with("operator") && !syntax::is_letter(function.name.back())) {
      builder.add(kModifier, 0, 1, std::string(trim(std::string_view(function.name).substr(8))));
    }
  }
  if (!function.result.empty())
    builder.add_name(kResult, kNoRole, 1, function.result, kMaxBodyWords);
  for (std::size_t index = 0; index < std::min(function.parameters.size(), kMaxParameters);
       ++index) {
    const syntax::Parameter& parameter = function.parameters[index];
    builder.add_name(static_cast<std::uint8_t>(Kind::Parameter), kNoRole, 1, parameter.name,
                     kMaxBodyWords);
    if (parameter.type.empty()) continue;
    builder.add_name(static_cast<std::uint8_t>(Kind::Type), kNoRole, 2, parameter.type,
                     kMaxBodyWords - 1);
  }
  // Each word has the similarity, in tenths, for its place.
  for (std::size_t at = 0; at < hint.words.size(); ++at)
    builder.add(hint.is_shared[at] ? Hint::kShared : Hint::kUnshared,
                kFirstHintPlace + static_cast<std::size_t>(10 * hint.similarity), at == 0 ? 1 : 2,
                hint.words[at]);
  if (definition != nullptr && definition->node != syntax::kNone) {
    const syntax::NodeId body = definition->tree().child(definition->node, syntax::Role::Body);
    builder.add(static_cast<std::uint8_t>(Kind::Block), 0, 1);
    if (body != syntax::kNone) builder.add_body(definition->tree(), body);
  }
  return std::move(builder).finish();
}

Words training_words(std::string_view sentence) {
  std::string text;
  // What stands in brackets is an aside, or a function's arguments.
  int depth = 0;
  for (const char c : sentence) {
    depth += c == '(' ? 1 : 0;
    if (depth == 0 && c != '`' && c != '"') text += c;
    depth -= c == ')' && depth > 0 ? 1 : 0;
  }
  for (const char* stop : {";", ": ", " - ", " -- ", ", e.g", ", i.e"}) {
    text = text.substr(0, text.find(stop));
  }
  if (!is_harmless(text) || text.find_first_of("=<>[]|+?$%^") != std::string::npos) return {};
  Words words;
  for (std::string_view token : split(text, " ")) {
    const bool has_comma = token.ends_with(',');
    token = trim(token, ",.");
    const bool owns = token.ends_with("'s");
    if (token.ends_with("n't")) {
      words.push_back(lower_case(token));
    } else {
      std::ranges::move(plain_words(token.substr(0, token.size() - (owns ? 2 : 0))),
                        std::back_inserter(words));
    }
    if (owns) words.emplace_back("'s");
    if (has_comma) words.emplace_back(",");
  }
  if (words.size() > models::kMaxSentenceWords)
    words.erase(std::ranges::find(words, ","), words.end());
  if (words.size() > 3 && words[0] == "this" && is_one_of(words[1], "method function") &&
      !verb_in(words[2]).empty()) {
    words.erase(words.begin(), words.begin() + 2);
  }
  while (!words.empty() && words.back() == ",") words.pop_back();
  if (words.size() < kLeastSentenceWords || words.size() > models::kMaxSentenceWords) return {};
  if (std::string verb = verb_in(words[0]); !verb.empty()) words[0] = std::move(verb);
  return words;
}

std::string sentence_from(Words words, Mood mood) {
  if (!words.empty() && mood == Mood::Tells && is_verb(words[0])) words[0] = third_person(words[0]);
  std::string text;
  for (const std::string& word : words) {
    text.append(text.empty() || word == "," || word == "'s" ? "" : " ").append(word);
  }
  return text;
}

Words spelled(const std::vector<std::uint8_t>& spellings) {
  Words words(1);
  for (const std::uint8_t byte : spellings) {
    byte == '\n' ? words.push_back({}) : words.back().push_back(static_cast<char>(byte));
  }
  words.pop_back();
  return words;
}

}  // namespace cognate::comments
