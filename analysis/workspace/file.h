// A parsed file, and ways to point into one. Files are immutable, so threads share them freely.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/syntax/tree.h"
#include "support/hash.h"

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

// A constant is also a pattern, a table, an enum or a field's first value.
enum class DefinitionKind : std::uint8_t { Function, Constant, Test, Statements };

std::string_view kind_name(DefinitionKind kind);

// Lines start at 1, and both ends count.
struct Place {
  std::filesystem::path path;
  syntax::Language language{};
  std::string name;
  std::uint32_t start_line = 0;
  std::uint32_t end_line = 0;
  std::string owner;      // its class
  std::string signature;  // on one line
  DefinitionKind kind = DefinitionKind::Statements;
};

// A definition: a named function, a constant, a test, or other code that stands alone.
struct FunctionRef {
  static constexpr std::uint32_t kUnnamed = 1U << 31U;

  FilePtr file;
  std::uint32_t index = 0;  // into Tree::functions, or else kUnnamed and a node

  static FunctionRef unnamed(FilePtr file, syntax::NodeId node) {
    return {std::move(file), kUnnamed | node};
  }

  bool is_named() const { return index < kUnnamed; }
  const syntax::Tree& tree() const { return file->tree; }
  syntax::NodeId node_id() const {
    return is_named() ? tree().functions[index].node : index - kUnnamed;
  }
  const syntax::Node& node() const { return tree()[node_id()]; }
  std::span<const syntax::Node> nodes() const { return {&node(), node().size}; }
  syntax::Function function() const {
    if (is_named()) return tree().functions[index];
    const bool has_target = node().kind == syntax::Kind::Assign && node().size > 1;
    return {.node = node_id(),
            .name = has_target ? tree()[node_id() + 1].span
                               : syntax::Span{node().span.begin, node().span.begin},
            .has_error = std::ranges::count(nodes(), syntax::Kind::Error, &syntax::Node::kind) > 0};
  }
  DefinitionKind kind() const;
  std::string_view name() const;
  std::string_view owner() const;
  Place place() const;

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

// Whether the files are not all parts of one program, as C and C++ files may be.
template <typename Items, typename FileOf = std::identity>
bool spans_language_families(const Items& items, FileOf file_of = {}) {
  const auto language_of = [&](const auto& item) {
    return std::invoke(file_of, item)->tree.language;
  };
  return std::ranges::any_of(items, [&](const auto& item) {
    return !syntax::same_family(language_of(item), language_of(items.front()));
  });
}

}  // namespace cognate::workspace
