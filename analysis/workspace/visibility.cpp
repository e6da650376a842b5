#include "analysis/workspace/visibility.h"

#include "analysis/syntax/characters.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::workspace {

bool is_public(const FunctionRef& definition) {
  const syntax::Tree& tree = definition.tree();
  const syntax::Traits& language = syntax::traits_of(tree.language);
  const std::string_view name = definition.name();
  const syntax::Function function = definition.function();
  if (name.empty() || function.parent != syntax::kNone || name[0] == '#' ||
      (name[0] == '_' && !name.ends_with("__")))
    return false;
  if (language.capitals_export) return syntax::is_upper(name[0]);

  const std::uint32_t line =
      tree.source.line(tree.source.line_of(definition.node().span.begin)).begin;
  const std::uint32_t name_begin =
      definition.is_named() ? function.name.begin : tree[definition.node_id() + 1].span.begin;
  const std::vector<std::string_view> head =
      split(tree.source.text({line, std::max(line, name_begin)}), " \t\r\n(");
  const auto has = [&](std::string_view words) {
    return std::ranges::any_of(head, [&](std::string_view word) { return is_one_of(word, words); });
  };
  if (has("private protected internal")) return false;
  if (!language.export_word.empty()) return has(language.export_word);
  if (definition.owner().empty()) return !has("static");
  const std::string_view above = std::string_view(tree.source.text()).substr(0, line);
  const auto last = [&](std::string_view label) { return above.rfind(label) + 1; };
  return !language.hooks.headers ||
         std::max(last("private:"), last("protected:")) <= std::max(last("public:"), last("};"));
}

}  // namespace cognate::workspace
