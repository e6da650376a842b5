#include "analysis/workspace/cached_parse.h"

#include <utility>
#include <vector>

#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::workspace {

syntax::Tree cached_parse(std::string text, syntax::Dialect dialect, Cache* cache) {
  if (cache == nullptr) return syntax::parse(std::move(text), dialect);
  const std::uint64_t key = hash_combine(hash_text(text), hash_text(pack(std::vector{dialect})));

  syntax::Tree tree;
  // Naming every member makes a new one fail to compile until it is stored too.
  auto& [language, own_dialect, source, nodes, symbols, symbol_text, functions, comments] = tree;
  if (const auto stored = cache->get("tree", key)) {
    unpack(*stored, language, nodes, symbols, symbol_text, functions, comments);
    own_dialect = dialect;
    source = syntax::Source(std::move(text));
  } else {
    tree = syntax::parse(std::move(text), dialect);
    cache->put("tree", key, pack(language, nodes, symbols, symbol_text, functions, comments));
  }
  return tree;
}

}  // namespace cognate::workspace
