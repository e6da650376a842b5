#include "analysis/comments/learning/code_words.h"

#include <algorithm>
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxBodyTokens = 240;
constexpr std::uint32_t kMaxBodyBytes = 4000;

Tokens body_of(const Subject& definition) {
  const syntax::Tree& tree = definition.tree();
  syntax::Span rest{definition.header_end, std::max(definition.header_end, definition.span.end)};
  Tokens tokens;
  for (auto comment = std::ranges::upper_bound(tree.comments, rest.begin, {}, &syntax::Span::end);
       tokens.size() < kMaxBodyTokens; ++comment) {
    const bool is_last = comment == tree.comments.end() || comment->begin >= rest.end;
    const std::uint32_t end =
        std::clamp(is_last ? rest.end : comment->begin, rest.begin, rest.begin + kMaxBodyBytes);
    std::ranges::copy(tokens_of(tree.source.text({rest.begin, end})), std::back_inserter(tokens));
    if (is_last || comment->end >= rest.end) break;
    rest.begin = comment->end;
  }
  tokens.resize(std::min(tokens.size(), kMaxBodyTokens));
  return tokens;
}

void add_roots(std::string_view text, CodeWords::Roots& roots) {
  for (const std::string& word : plain_words(text)) roots.insert(root_of(word));
}

}  // namespace

Words name_words(std::string_view name) {
  Words words = plain_words(name);
  if (name.starts_with("operator") && !syntax::is_word_character(name.back()))
    words.emplace_back(trim(name.substr(8)));
  if (name.starts_with('~')) words.insert(words.begin(), "~");
  return words;
}

CodeWords::CodeWords(const Subject& subject, const Subject* definition)
    : name(name_words(subject.name)) {
  for (const std::string_view text :
       {std::string_view(subject.owner), std::string_view(subject.name), subject.header()})
    add_roots(text, signature);
  for (const std::string& word : name) {
    for (const std::string_view verb : meanings_of(word)) add_roots(verb, signature);
  }
  all = signature;
  if (definition != nullptr) body = body_of(*definition);
  for (const std::string_view token : std::unordered_set(body.begin(), body.end())) {
    if (syntax::is_word_character(token[0])) add_roots(token, all);
  }
}

std::size_t CodeWords::news_in(std::string_view text) const {
  return std::ranges::count_if(content_of(text),
                               [&](const std::string& root) { return !signature.contains(root); });
}

}  // namespace cognate::comments
