// The patches that are yet to be tried, in their order.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "analysis/repair/repair.h"

namespace cognate::repair {

class PatchQueue {
 public:
  // With `must_keep_code`, those of a search that lose a name or a literal are left out.
  explicit PatchQueue(const std::vector<Patch>& first = {}, bool must_keep_code = false)
      : waiting_(first.begin(), first.end()), must_keep_code_(must_keep_code) {}

  // After those that wait come the search's, which must outlive this.
  void draw_from(PatchSearch& search) { search_ = &search; }
  std::size_t waiting() const { return waiting_.size(); }
  std::optional<Patch> next();
  // The search's next patches, for as long as only the user's compiler can check their types.
  // They stay in the queue.
  std::vector<Patch> look_ahead(std::size_t most);
  void set_aside(const Patch& patch);
  void readmit_those_set_aside();

 private:
  std::optional<Patch> next_found();

  std::deque<Patch> waiting_;
  std::vector<Patch> aside_;
  PatchSearch* search_ = nullptr;
  bool must_keep_code_;
};

}  // namespace cognate::repair
