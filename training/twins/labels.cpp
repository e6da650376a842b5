#include "training/twins/labels.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"

namespace cognate::training {
namespace {

using Names = std::map<std::string, std::vector<std::uint32_t>>;

// The capital that a port puts before most of its classes, as in `TSocket`; or none.
char class_prefix(const Functions& functions) {
  std::set<std::string_view> classes;
  for (const workspace::FunctionRef& function : functions) classes.insert(function.owner());
  std::map<char, std::size_t> counts;
  for (const std::string_view name : classes) {
    if (name.size() > 2 && syntax::is_upper(name[1]) &&
        ++counts[name[0]] > std::max<std::size_t>(classes.size() / 2, 5))
      return name[0];
  }
  return '\0';
}

Names names_in(const Functions& functions, bool with_class) {
  const char prefix = class_prefix(functions);
  Names names;
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    const workspace::FunctionRef& function = functions[index];
    const bool constructor = function.function().constructor;
    if (with_class ? function.owner().empty() : constructor) continue;
    const std::string name = constructor ? "<constructor>" : syntax::plain_name(function.name());
    std::string_view owner = function.owner();
    if (owner.size() > 2 && owner[0] == prefix && syntax::is_upper(owner[1]))
      owner.remove_prefix(1);
    names[with_class ? syntax::plain_name(owner) + "." + name : name].push_back(index);
  }
  return names;
}

}  // namespace

std::vector<Label> label_twins(const Functions& left, const Functions& right) {
  std::vector<Label> labels;
  std::vector<bool> is_labelled(left.size());
  for (const bool with_class : {true, false}) {
    const Names right_names = names_in(right, with_class);
    for (const auto& [name, on_left] : names_in(left, with_class)) {
      const auto on_right = right_names.find(name);
      if (on_left.size() != 1 || on_right == right_names.end() || on_right->second.size() != 1 ||
          is_labelled[on_left[0]])
        continue;
      is_labelled[on_left[0]] = true;
      const std::string_view one = left[on_left[0]].owner();
      const std::string_view other = right[on_right->second[0]].owner();
      labels.push_back({on_left[0], on_right->second[0],
                        !one.empty() && !other.empty() && shared_words(one, other) < 0.6});
    }
  }
  std::ranges::sort(labels, {}, &Label::left);
  return labels;
}

Truth::Truth(Functions left_functions, Functions right_functions, bool related)
    : left(std::move(left_functions)), right(std::move(right_functions)), related_(related) {
  if (related) labels = label_twins(left, right);
  for (const Label& label : labels) by_left_[label.left] = by_right_[label.right] = label;
}

std::optional<Truth::Verdict> Truth::judge(std::uint32_t left_index,
                                           std::uint32_t right_index) const {
  if (!related_) return Verdict{false, 1};
  const auto of_left = by_left_.find(left_index);
  const auto of_right = by_right_.find(right_index);
  if (of_left != by_left_.end() && of_left->second.right == right_index) {
    return Verdict{true, of_left->second.doubtful ? 0.2F : 1};
  }
  if ((of_left != by_left_.end() && !of_left->second.doubtful) ||
      (of_right != by_right_.end() && !of_right->second.doubtful)) {
    return Verdict{false, 1};
  }
  // Neither has a known twin, so these may be overloads, or twins that a port renamed.
  const workspace::FunctionRef& one = left[left_index];
  const workspace::FunctionRef& other = right[right_index];
  const bool same_home = one.owner().empty() || other.owner().empty() ||
                         shared_words(one.owner(), other.owner()) >= 0.6;
  const bool alike = shared_words(one.name(), other.name()) >= 0.5 || one.function().constructor ||
                     other.function().constructor;
  if (same_home && alike) return std::nullopt;
  return Verdict{false, same_home || alike ? 0.3F : 1, true};
}

double shared_words(std::string_view one, std::string_view other) {
  std::vector<std::string_view> fewer = syntax::words_in(one);
  std::vector<std::string_view> more = syntax::words_in(other);
  if (fewer.size() > more.size()) std::swap(fewer, more);
  const auto shared = std::ranges::count_if(fewer, [&](std::string_view word) {
    return std::ranges::find(more, syntax::word_hash(word), syntax::word_hash) != more.end();
  });
  return fewer.empty() ? 0 : static_cast<double>(shared) / static_cast<double>(fewer.size());
}

}  // namespace cognate::training
