#include "analysis/clones/test_code.h"

#include <algorithm>

#include "analysis/syntax/tokens.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/origin.h"
#include "support/text.h"

namespace cognate::clones {
namespace {

bool names_tests(const std::filesystem::path& relative) {
  return std::ranges::any_of(relative, [&](const std::filesystem::path& part) {
    const std::string stem = part.stem();
    const auto words = syntax::words_in(stem);
    if (words.empty()) return false;
    // `FontSpec.java` and a folder `specs/api` are as likely to be the product.
    const bool is_spec = stem == "spec" || stem.ends_with("_spec") || stem.ends_with(".spec");
    return is_spec || is_one_of(lower_case(words.front()), "test tests testdata conftest") ||
           is_one_of(lower_case(words.back()), "test tests unittest testsuite");
  });
}

bool is_in_test_module(const Fragment& member) {
  const std::string_view above = member.tree().source.text({0, member.span().begin});
  // Searching forwards is many times quicker, and mostly finds nothing.
  if (!contains(above, "#[cfg(test)]")) return false;
  const std::size_t mark = above.rfind("\n#[cfg(test)]");
  if (mark == std::string_view::npos) return false;
  const std::string_view since = above.substr(mark);
  return since.find('{') < since.find(';') && !contains(since, "\n}");
}

bool is_in_test_function(const Fragment& member) {
  if (member.function == syntax::kNone) return false;
  const workspace::FunctionRef function{member.file, member.function};
  const std::string_view attributes = member.tree().source.text(
      {definition_span(member.tree(), function.node_id()).begin, function.node().span.begin});
  return function.kind() == workspace::DefinitionKind::Test || contains(attributes, "[test]") ||
         contains(attributes, "::test");
}

}  // namespace

bool is_among_tests(const CloneGroup& group, const std::filesystem::path& root) {
  return std::ranges::all_of(group.members, [&](const Fragment& member) {
    const auto origin = workspace::origin_of(member.file->path);
    return names_tests(origin ? std::filesystem::path(origin->path)
                              : member.file->path.lexically_relative(root)) ||
           is_in_test_function(member) || is_in_test_module(member);
  });
}

}  // namespace cognate::clones
