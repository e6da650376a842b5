// Changes that only work together are made together or not at all: a new signature and its callers,
// and a constant and the function that changed with it.
#pragma once

#include <span>

#include "analysis/port/porting.h"

namespace cognate::port {

// Leaves each that needs one that is left, or that would break code in `files`.
void settle(std::span<Ported* const> all, const workspace::Files& files);

template <typename Item>
std::vector<Ported*> pointers_to(std::vector<Item>& items) {
  std::vector<Ported*> all;
  all.reserve(items.size());
  for (Item& each : items) all.push_back(&each);
  return all;
}

}  // namespace cognate::port
