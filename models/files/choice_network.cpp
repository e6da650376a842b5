#include "models/files/choice_network.h"

#include <algorithm>
#include <functional>

#include "models/files/example_file.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("state_ids", examples.choices.state_ids);
  visit("starts", examples.choices.starts);
  visit("option_ids", examples.choices.option_ids);
  visit("measures", examples.choices.measures);
  visit("taken", examples.taken);
  visit("thinning", examples.thinning);
  visit("tables", examples.tables);
};

template <typename T>
void copy_rows(const std::vector<T>& from, std::size_t width, std::size_t first, std::size_t last,
               std::vector<T>& to) {
  to.insert(to.end(), from.data() + (first * width), from.data() + (last * width));
}

bool fits_together(const ChoiceExamples& examples) {
  const Choices& choices = examples.choices;
  const std::size_t options = examples.thinning.size();
  const auto is_id = [](std::uint16_t id) { return id < Choices::kIds; };
  if (choices.starts.size() != examples.taken.size() + 1 || choices.starts.front() != 0 ||
      choices.starts.back() != options || !std::ranges::is_sorted(choices.starts) ||
      choices.state_ids.size() != choices.size() * Choices::kStateIds ||
      choices.option_ids.size() != options * Choices::kOptionIds ||
      choices.measures.size() != options * Choices::kMeasures ||
      !std::ranges::all_of(choices.state_ids, is_id) ||
      !std::ranges::all_of(choices.option_ids, is_id))
    return false;
  for (std::size_t at = 0; at < choices.size(); ++at) {
    if (examples.taken[at] >= choices.starts[at + 1] - choices.starts[at]) return false;
  }
  return true;
}

}  // namespace

void Choices::append(const Choices& other, std::size_t choice,
                     std::span<const std::uint32_t> options) {
  copy_rows(other.state_ids, kStateIds, choice, choice + 1, state_ids);
  for (const std::uint32_t option : options) {
    const std::size_t row = other.starts[choice] + option;
    copy_rows(other.option_ids, kOptionIds, row, row + 1, option_ids);
    copy_rows(other.measures, kMeasures, row, row + 1, measures);
  }
  starts.push_back(static_cast<std::uint32_t>(measures.size() / kMeasures));
}

void Choices::append(const Choices& other, std::size_t choice) {
  append(other, choice, {});
  const std::size_t first = other.starts[choice];
  const std::size_t last = other.starts[choice + 1];
  copy_rows(other.option_ids, kOptionIds, first, last, option_ids);
  copy_rows(other.measures, kMeasures, first, last, measures);
  starts.back() += static_cast<std::uint32_t>(last - first);
}

void ChoiceExamples::append(const ChoiceExamples& other, std::size_t choice) {
  choices.append(other.choices, choice);
  taken.push_back(other.taken[choice]);
  copy_rows(other.thinning, 1, other.choices.starts[choice], other.choices.starts[choice + 1],
            thinning);
}

ChoiceExamples ChoiceExamples::read(const std::filesystem::path& path) {
  const TensorFile file = TensorFile::read(path, kContent);
  auto examples = examples_in<ChoiceExamples>(file, kEachArray);
  if (!fits_together(examples)) file.refuse("its arrays do not fit together");
  return examples;
}

void ChoiceExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
