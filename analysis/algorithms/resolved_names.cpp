#include "analysis/algorithms/resolved_names.h"

#include <algorithm>

#include "analysis/syntax/traits.h"

namespace cognate::algorithms {

std::vector<compiler::Reference> resolved_names(const workspace::File& file,
                                                const Context& context) {
  const syntax::Tree& tree = file.tree;
  if (!traits_of(tree.language).hooks.clang || tree.functions.empty()) return {};
  compiler::Compiler clang(file.path, tree.source.text(), {}, {.stop = context.stop});
  std::vector<compiler::Reference> references = clang.references();
  // Clang drops statements that it cannot compile, which would cut a variable's chain of uses.
  const std::vector<compiler::Problem>& errors = clang.errors();
  for (const syntax::Function& function : tree.functions) {
    const syntax::Span span = tree[function.node].span;
    const auto error = std::ranges::lower_bound(errors, span.begin, {}, &compiler::Problem::offset);
    if (error == errors.end() || error->offset >= span.end) continue;
    std::erase_if(references, [&](const compiler::Reference& reference) {
      return span.begin <= reference.offset && reference.offset < span.end;
    });
  }
  return references;
}

}  // namespace cognate::algorithms
