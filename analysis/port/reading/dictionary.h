// How a project writes things in another language. Two ports are a parallel text: each linked node
// of each pair of namesakes is an example. Pairs are aligned only when asked about.
#pragma once

#include <memory>
#include <vector>

#include "analysis/port/reading/links.h"

namespace cognate::port {

struct Example {
  const Links* links;
  NodeId original;
  NodeId twin;
};

class Dictionary {
 public:
  // The links must have both codebases, and outlive it.
  explicit Dictionary(const Links& nearest);

  // Those of this kind and value: from the nearest pair, then its two files, then the two ports.
  const std::vector<Example>& examples_of(Kind kind, std::string_view value);

 private:
  const Links* links_of(const workspace::FunctionRef& function);

  const Links& nearest_;
  // Null if the function has no twin.
  std::map<std::pair<const workspace::File*, std::uint32_t>, std::unique_ptr<Links>> pairs_;
  std::map<std::pair<Kind, std::string>, std::vector<Example>> examples_;
};

// The file's only function of that name, or else the only one of that class.
std::optional<workspace::FunctionRef> namesake_in(const workspace::FilePtr& file,
                                                  std::string_view owner, std::string_view name);
// The twin port's symbols that may stand for this one, likeliest first. They are of one class or
// file, so more than one means overloads.
std::vector<Symbol> counterparts_of(const Symbol& symbol, const Links& nearest);

}  // namespace cognate::port
