#include "analysis/workspace/cached_parse.h"

#include <utility>
#include <vector>

#include "analysis/hash.h"
#include "analysis/workspace/packing.h"

namespace cognate::workspace {

syntax::Tree cached_parse(std::string text, syntax::Dialect dialect, Cache* cache) {
  if (cache == nullptr) return syntax::parse(std::move(text), dialect);
  const std::uint64_t key = hash_combine(hash_text(text), hash_text(pack(std::vector{dialect})));

  syntax::Tree tree;
  // Naming every member makes a new one fail to compile until it is stored too.
  auto& [language, source, nodes, symbols, symbol_text, functions, comments] = tree;
  if (const auto stored = cache->get("tree", key)) {
    std::vector<syntax::Language> languages;
    unpack(*stored, languages, nodes, symbols, symbol_text, functions, comments);
    language = languages.front();
    source = syntax::Source(std::move(text));
  } else {
    tree = syntax::parse(std::move(text), dialect);
    cache->put("tree", key,
               pack(std::vector{language}, nodes, symbols, symbol_text, functions, comments));
  }
  return tree;
}

}  // namespace cognate::workspace
