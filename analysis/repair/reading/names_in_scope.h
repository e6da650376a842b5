// What a line may name, from the unified tree and the library names in synonyms/.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "analysis/repair/reading/code_lines.h"
#include "analysis/syntax/synonyms.h"

namespace cognate::repair {

// Types are told apart only as far as edits need. Any other type is its own text, and an unknown
// one is empty.
inline constexpr std::string_view kNumberType = "#number";
inline constexpr std::string_view kBooleanType = "#boolean";
inline constexpr std::string_view kStringType = "#string";
inline constexpr std::string_view kCollectionType = "#collection";

std::string broad_type(std::string_view written);
inline bool may_be(std::string_view type, std::string_view other) {
  return type.empty() || other.empty() || type == other;
}

class Scope {
 public:
  // At the end of that line. The listing must outlive it.
  Scope(const Listing& listing, std::size_t index);

  const syntax::Synonyms::Library& library() const { return *library_; }
  bool is_keyword(std::string_view word) const;
  // Whether the function declares it, but not where this line could see it.
  bool is_hidden(std::string_view word) const { return hidden_.contains(word); }
  std::string type_of(syntax::NodeId id) const;

  // Locals in scope, and the fields and globals that the function uses, with their broad types.
  std::map<std::string, std::string, std::less<>> variables;

 private:
  void declare(syntax::NodeId declaration, syntax::NodeId name);

  const syntax::Tree* tree_;
  const syntax::Synonyms::Library* library_;
  NameSet hidden_;
};

}  // namespace cognate::repair
