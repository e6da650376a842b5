#include "analysis/comments/learning/fields.h"

#include <algorithm>
#include "analysis/comments/reading/conventions.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::NodeId;

constexpr std::size_t kMaxFields = 200;

// The comment that ends its line, or the one right above.
syntax::Span comment_of(const syntax::Tree& tree, NodeId node) {
  const syntax::Source& source = tree.source;
  std::uint32_t line = source.line_of(tree[node].span.begin);
  auto next =
      std::ranges::lower_bound(tree.comments, tree[node].span.begin, {}, &syntax::Span::begin);
  if (next != tree.comments.end() && source.line_of(next->begin) == line) return *next;
  syntax::Span whole;
  while (next != tree.comments.begin()) {
    const syntax::Span above = *--next;
    const std::uint32_t first = source.line_of(above.begin);
    if (source.last_line_of(above) + 1 != line ||
        !trim(source.text({source.line(first).begin, above.begin})).empty() ||
        is_one_of(source.text(above).substr(0, 1), "\" '"))
      break;
    whole = {above.begin, std::max(whole.end, above.end)};
    line = first;
  }
  return whole;
}

// "The parser ignores these" is a remark, and names no thing.
bool has_verb(std::string_view phrase) {
  const auto words = split(phrase, " ");
  // After a preposition, a word such as "rules" is more likely a noun.
  bool is_in_subject = true;
  for (std::size_t at = 2;
       at < words.size() && !is_one_of(words[at], "that which who whose where when if"); ++at) {
    is_in_subject = is_in_subject && !is_preposition(words[at]);
    if (is_one_of(words[at], "is are has have can will must should may") ||
        (is_in_subject && mood_of(words[at]) == Mood::Tells && at + 1 < words.size() &&
         !is_preposition(words[at + 1])))
      return true;
  }
  return false;
}

std::string meaning_of(const syntax::Tree& tree, NodeId node, std::string_view name) {
  const Prose prose = read_prose(tree.source, comment_of(tree, node),
                                 traits_of(tree.language).comments_open_with_name ? name : "");
  std::string_view sentence = trim(first_sentence(prose.opening), ": ");
  if (sentence.starts_with("is ")) sentence.remove_prefix(3);
  const std::string first = lower_case(sentence.substr(0, sentence.find(' ')));
  return is_one_of(first, "the a an whether") && is_harmless(sentence) &&
                 (first == "whether" || !has_verb(sentence)) && !contains(sentence, "?") &&
                 split(sentence, " ").size() > 1
             ? uncapitalised(std::string(sentence))
             : "";
}

void add_field(const Subject& type, NodeId node, std::vector<Field>& fields) {
  const syntax::Tree& tree = type.tree();
  // A member may be called `None`.
  const auto is_name = [&](NodeId at) {
    return tree[at].kind == Kind::Name || tree[at].kind == Kind::Null;
  };
  const bool is_bare = is_name(node) && is_enum(type);
  if (!is_bare && ((tree[node].kind != Kind::Declare && tree[node].kind != Kind::Assign) ||
                   tree[node].size == 1 || !is_name(node + 1)))
    return;
  const NodeId named = is_bare ? node : node + 1;
  const std::string_view name =
      tree[named].kind == Kind::Null ? tree.source.text(tree[named].span) : tree.value(named);
  const std::string_view text = tree.source.text();
  const std::size_t begin = tree[named].span.begin;
  const std::size_t line = tree.source.line(tree.source.line_of(begin)).begin;
  const auto marks = split(text.substr(line, begin - line), " \t");
  const auto has = [&](std::string_view words) {
    return std::ranges::any_of(marks,
                               [&](std::string_view mark) { return is_one_of(mark, words); });
  };
  const syntax::Traits& traits = type.traits();
  // Where headers declare methods, a prototype looks like a field.
  const bool is_prototype =
      traits.hooks.headers &&
      text[std::min(text.find_first_of(";={(,}", begin), text.size() - 1)] == '(';
  if (has("static typedef using") || is_prototype || !is_identifier(name) ||
      fields.size() == kMaxFields || std::ranges::count(fields, name, &Field::name) > 0)
    return;
  // An enum's fields have a type before their names, and its members none.
  if (is_enum(type) && has("private final val var let const")) return;
  const std::string_view needed = convention("public_words", tree.language);
  const bool is_public =
      name[0] != '_' && !has("private protected") && (needed.empty() || has(needed)) &&
      (!traits.capitals_export || syntax::is_upper(name[0])) &&
      (!traits.hooks.headers ||
       (type.is_marked("struct") && !contains(tree.source.text(type.span), "private:"))) &&
      traits.field_prefix.empty();
  fields.push_back({std::string(name), meaning_of(tree, node, name), is_public});
}

}  // namespace

bool is_enum(const Subject& type) {
  return type.is_marked("enum") ||
         std::ranges::any_of(tokens_of(type.header()), [&](std::string_view token) {
           return type.traits().comments_in_body && is_one_of(token, "Enum IntEnum StrEnum");
         });
}

std::vector<Field> fields_of(const Subject& type) {
  std::vector<Field> fields;
  if (type.node == syntax::kNone) return fields;
  const syntax::Tree& tree = type.tree();
  for (const NodeId member : tree.children(type.node)) {
    add_field(type, member, fields);
    const NodeId body =
        tree[member].kind == Kind::Function && type.traits().dynamic_types && !is_enum(type)
            ? tree.child(member, syntax::Role::Body)
            : syntax::kNone;
    const auto function = std::ranges::find(tree.functions, member, &syntax::Function::node);
    if (body == syntax::kNone || function == tree.functions.end() || !function->constructor)
      continue;
    for (const NodeId statement : tree.children(body)) add_field(type, statement, fields);
  }
  return fields;
}

}  // namespace cognate::comments
