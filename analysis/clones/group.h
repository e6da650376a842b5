// What a search for clones finds: groups of fragments that repeat each other.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::clones {

// A whole function, or a run of statements that follow each other in one block.
struct Fragment {
  workspace::FilePtr file;
  syntax::NodeId begin = 0;  // its nodes are [begin, end)
  syntax::NodeId end = 0;
  // The function that it is or lies in; kNone at the top of a script.
  std::uint32_t function = syntax::kNone;

  static Fragment of(const workspace::FunctionRef& function);

  const syntax::Tree& tree() const { return file->tree; }
  bool is_function() const;
  syntax::Span span() const;
  // A run takes the name of its function.
  workspace::Place place() const;

  bool operator==(const Fragment&) const = default;
};

enum class CloneKind : std::uint8_t {
  Exact,     // only comments and formatting differ
  Renamed,   // names and literals differ too
  NearMiss,  // statements were added, removed or changed
  CrossLanguage,
};

// As in JSON, such as "near-miss".
std::string_view kind_name(CloneKind kind);

struct CloneGroup {
  CloneKind kind = CloneKind::Exact;  // the loosest relation among its members
  double score = 0;
  std::vector<Fragment> members;  // in path order

  // The lines that would go if only the longest member stayed.
  std::uint32_t wasted_lines() const;
};

// The most wasteful first.
void sort_by_waste(std::vector<CloneGroup>& groups);

}  // namespace cognate::clones
