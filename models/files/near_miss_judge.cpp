#include "models/files/near_miss_judge.h"

#include <algorithm>
#include <functional>

#include "models/files/example_file.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("tokens", examples.pairs.tokens);
  visit("statement_starts", examples.pairs.statement_starts);
  visit("function_starts", examples.pairs.function_starts);
  visit("evidence", examples.pairs.evidence);
  visit("labels", examples.labels);
  visit("held_out", examples.held_out);
};

// Whether `starts` cuts `total` items into pieces that are not empty.
bool divides(const std::vector<std::uint32_t>& starts, std::size_t total) {
  return !starts.empty() && starts.front() == 0 && starts.back() == total &&
         std::ranges::adjacent_find(starts, std::greater_equal()) == starts.end();
}

}  // namespace

void FunctionPairs::append(const FunctionPairs& other, std::size_t pair) {
  for (const std::size_t function : {2 * pair, (2 * pair) + 1}) {
    for (auto at = other.function_starts[function]; at < other.function_starts[function + 1];
         ++at) {
      tokens.insert(tokens.end(), other.tokens.begin() + other.statement_starts[at],
                    other.tokens.begin() + other.statement_starts[at + 1]);
      statement_starts.push_back(static_cast<std::uint32_t>(tokens.size()));
    }
    function_starts.push_back(static_cast<std::uint32_t>(statement_starts.size() - 1));
  }
  const float* row = &other.evidence[pair * kEvidence];
  evidence.insert(evidence.end(), row, row + kEvidence);
}

NearMissExamples NearMissExamples::read(const std::filesystem::path& path) {
  const TensorFile file = TensorFile::read(path, kContent);
  auto examples = examples_in<NearMissExamples>(file, kEachArray);
  const FunctionPairs& pairs = examples.pairs;
  const std::size_t count = examples.labels.size();
  if (!divides(pairs.statement_starts, pairs.tokens.size()) ||
      !divides(pairs.function_starts, pairs.statement_starts.size() - 1) ||
      pairs.function_starts.size() != (2 * count) + 1 || examples.held_out.size() != count ||
      pairs.evidence.size() != count * FunctionPairs::kEvidence) {
    file.refuse("its arrays do not fit together");
  }
  return examples;
}

void NearMissExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
