#include "analysis/workspace/visibility.h"

#include <array>

#include <utility>
#include "analysis/syntax/characters.h"
#include "analysis/syntax/traits.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::workspace {

bool may_be_exported_below(std::string_view text, std::string_view word, std::string_view name) {
  const std::string statement = "\n" + std::string(word) + " ";
  const std::size_t first = text.starts_with(word) ? 0 : text.find(statement);
  for (std::size_t at = first; at != std::string_view::npos; at = text.find(statement, at + 1)) {
    const std::string_view rest = text.substr(at + statement.size());
    const std::vector<std::string_view> listed =
        split(rest.substr(0, rest.find(rest.starts_with('{') ? '}' : '\n')), " \t\r\n{,;");
    if ((rest.starts_with('{') || listed.size() == 2) && std::ranges::count(listed, name) > 0)
      return true;
  }
  return first == std::string_view::npos;
}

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
  if (!language.export_word.empty() && (definition.owner().empty() || language.hooks.impl_blocks))
    return has(language.export_word) ||
           (!language.hooks.impl_blocks &&
            may_be_exported_below(tree.source.text(), language.export_word, name));
  if (definition.owner().empty()) return !has("static");
  const std::string_view above = std::string_view(tree.source.text()).substr(0, line);
  const auto last = [&](std::string_view label) { return above.rfind(label) + 1; };
  return !language.hooks.headers ||
         std::max(last("private:"), last("protected:")) <= std::max(last("public:"), last("};"));
}

bool is_test_or_example(const std::filesystem::path& relative) {
  constexpr std::array<std::string_view, 9> kWords{"test",     "tests",     "testing",
                                                   "testdata", "benchmark", "benchmarks",
                                                   "example",  "examples",  "spec"};
  std::string before;
  return std::ranges::any_of(syntax::words_in(relative.native()), [&](std::string_view word) {
    // `com/example` is only a package's name.
    const bool is_domain = is_one_of(std::exchange(before, word), "com org") && word == "example";
    return !is_domain && std::ranges::find(kWords, lower_case(word)) != kWords.end();
  });
}

}  // namespace cognate::workspace
