// Constants, patterns, tables, enums and field initialisers, and how two of them compare.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::clones {

// Whether the value depends on no variable, and has a literal or another constant.
bool is_constant(const workspace::FunctionRef& assignment);

// Those that a `#define` gives belong to a file of their own, with the same path and text.
std::vector<workspace::FunctionRef> constants_in(const workspace::FilePtr& file);

// The keys of their names, found without parsing any `#define`.
std::vector<std::uint64_t> constant_keys_in(const workspace::FilePtr& file);

// In another version of its file, which may be null.
std::optional<workspace::FunctionRef> same_constant_in(const workspace::FunctionRef& constant,
                                                       const workspace::FilePtr& version);

// An enum, or one whose name says that it is constant, unlike a field with a first value.
bool is_named_constant(const workspace::FunctionRef& constant);

// Equal for `MAX_NIGHTS`, `kMaxNights` and `max_nights`, and for `testAdds` and "adds".
std::uint64_t name_key(std::string_view name);

// Its literals, names and operators in order, as any language would have them; an enum's names.
struct Value {
  std::vector<std::uint64_t> items;
  // Unlikely to be met by chance, as a table or a long pattern is.
  bool is_distinctive = false;

  explicit Value(const workspace::FunctionRef& constant);

  std::size_t variety() const;  // how many distinct items
  // From 0 to 1, whatever the order.
  double likeness(const Value& other) const;
};

// Whether both are arithmetic on numbers with the same result, as `1 << 4` and `16` are.
bool have_one_value(const workspace::FunctionRef& one, const workspace::FunctionRef& other);

// The item that a literal gives.
std::uint64_t literal_item(const syntax::Tree& tree, syntax::NodeId id);

// The chance that one is the other's port, by name and value.
double constant_score(const workspace::FunctionRef& one, const Value& value,
                      const workspace::FunctionRef& other, bool in_ported_files);

}  // namespace cognate::clones
