// A parsed file, and ways to point into one. Files are immutable, so threads share them freely.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/hash.h"
#include "analysis/syntax/tree.h"

namespace cognate::workspace {

struct File {
  std::filesystem::path path;  // absolute
  syntax::Tree tree;

  // A hash of the path and the text.
  std::uint64_t identity() const {
    return hash_combine(hash_text(path.native()), hash_text(tree.source.text()));
  }
};

using FilePtr = std::shared_ptr<const File>;
using Files = std::vector<FilePtr>;

// Lines start at 1, and both ends count.
struct Place {
  std::filesystem::path path;
  syntax::Language language = syntax::Language::C;
  std::string name;
  std::uint32_t start_line = 0;
  std::uint32_t end_line = 0;
};

struct FunctionRef {
  FilePtr file;
  std::uint32_t index = 0;  // into Tree::functions

  const syntax::Tree& tree() const { return file->tree; }
  const syntax::Function& function() const { return tree().functions[index]; }
  const syntax::Node& node() const { return tree()[function().node]; }
  std::string_view name() const { return tree().value(function().node); }
  std::string_view owner() const { return tree().text_of_symbol(function().owner); }
  Place place() const {
    const syntax::Source& source = tree().source;
    return {file->path, tree().language, std::string(name()), source.line_of(node().span.begin),
            source.last_line_of(node().span)};
  }

  bool operator==(const FunctionRef&) const = default;
};

// In file order.
inline std::vector<FunctionRef> functions_in(const Files& files) {
  std::vector<FunctionRef> functions;
  for (const FilePtr& file : files) {
    for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
      functions.push_back({file, index});
    }
  }
  return functions;
}

}  // namespace cognate::workspace
