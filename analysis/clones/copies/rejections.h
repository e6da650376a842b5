// The pairs of functions that a search compared and found different. Most pairs end so, and they
// stay so until one of their two files changes, so the next search need not compare them.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/clones/copies/statement_outline.h"
#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::clones {

class Rejections {
 public:
  using Key = std::uint64_t;

  static Key key_of(const Passage& left, const Passage& right) {
    return hash_combine(hash_combine(left.outline->identity(), left.begin),
                        hash_combine(right.outline->identity(), right.begin));
  }

  // `earlier` is what `packed` gave after a search with the same settings.
  explicit Rejections(std::string_view earlier) {
    std::vector<Key> keys;
    workspace::unpack(earlier, keys);
    earlier_.reserve(keys.size());
    earlier_.insert(keys.begin(), keys.end());
  }

  bool had(Key pair) const { return earlier_.contains(pair); }
  void add(Key pair) { latest_.push_back(pair); }
  std::string packed() const { return workspace::pack(latest_); }

 private:
  boost::unordered_flat_set<Key> earlier_;
  std::vector<Key> latest_;
};

}  // namespace cognate::clones
