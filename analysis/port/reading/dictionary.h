// How a project writes things in another language. Two ported files are a parallel text: each
// linked node of each pair of namesakes is an example. Pairs are aligned only when asked about.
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
  // The links must outlive it.
  explicit Dictionary(const Links& nearest);

  // Those of this kind and value: from the nearest pair first, and then from its two files.
  const std::vector<Example>& examples_of(Kind kind, std::string_view value);

 private:
  const Links* links_of(std::uint32_t function);

  const Links& nearest_;
  std::map<std::uint32_t, std::unique_ptr<Links>> pairs_;  // null if the function has no twin
  std::map<std::pair<Kind, std::string_view>, std::vector<Example>> examples_;
};

// The file's only function of that name, or else the only one of that class.
std::optional<workspace::FunctionRef> namesake_in(const workspace::FilePtr& file,
                                                  std::string_view owner, std::string_view name);

}  // namespace cognate::port
