#include "analysis/repair/trials/patch_queue.h"

namespace cognate::repair {

std::optional<Patch> PatchQueue::next() {
  if (waiting_.empty()) return next_found();
  Patch patch = std::move(waiting_.front());
  waiting_.pop_front();
  return patch;
}

std::vector<Patch> PatchQueue::look_ahead(std::size_t most) {
  std::vector<Patch> patches;
  for (std::optional<Patch> patch; patches.size() < most && (patch = next_found());) {
    waiting_.push_back(*patch);
    const auto& traits = traits_of(patch->file->tree.language);
    if (traits.dynamic_types || traits.hooks.clang) break;
    patches.push_back(std::move(*patch));
  }
  return patches;
}

void PatchQueue::set_aside(const Patch& patch) {
  if (std::erase(waiting_, patch) > 0) aside_.push_back(patch);
}

void PatchQueue::readmit_those_set_aside() {
  waiting_.insert(waiting_.end(), aside_.begin(), aside_.end());
  aside_.clear();
}

std::optional<Patch> PatchQueue::next_found() {
  std::optional<Patch> patch;
  while (search_ != nullptr && (patch = search_->next()) && must_keep_code_ &&
         lost_lexemes(*patch) > 0)
    patch.reset();
  return patch;
}

}  // namespace cognate::repair
