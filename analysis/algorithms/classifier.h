// Tells which algorithm a program graph implements, and stays quiet unless it is sure.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/algorithms/clues.h"

namespace cognate::algorithms {

// What a weights file says beside the network.
struct Classes {
  std::vector<std::string> names;  // an empty first name stands for ordinary code
  int threshold_percent = 0;       // the least probability that earns a label
  bool whole_files = false;        // whether its examples were files rather than functions

  bool has_ordinary() const { return names.front().empty(); }
  static Classes read(const models::TensorFile& weights);
  void write(models::Metadata& metadata) const;
};

struct Label {
  std::string name;
  float probability = 0;
};

struct Classification {
  std::vector<Label> labels;         // best first; empty for ordinary code, and when unsure
  std::vector<std::uint32_t> lines;  // those that spoke most for the first label, in order
};

// Code that is tiny, or has neither loop nor recursion, is ordinary without asking the network.
bool may_be_algorithm(const ProgramGraph& program);

class Classifier {
 public:
  // Each throws Error, naming the file, if it cannot be used.
  Classifier(const models::TensorFile& weights, models::Device device);
  Classifier(const std::filesystem::path& weights, models::Device device);
  // The first call settles the device.
  static const Classifier& built_in(models::Device device);

  const Classes& classes() const { return classes_; }
  // One verdict for each program, from one run of the network.
  std::vector<models::GraphVerdict> judge(std::span<const ProgramGraph> programs) const;
  // Clues count only with the built-in classes.
  std::vector<float> probabilities(const models::GraphVerdict& verdict, const Clues& clues) const;
  Classification interpret(const models::GraphVerdict& verdict, const syntax::Tree& tree,
                           const ProgramGraph& program, const Clues& clues) const;
  Classification classify(const syntax::Tree& tree, const ProgramGraph& program,
                          const Clues& clues) const {
    return interpret(judge({&program, 1}).front(), tree, program, clues);
  }
  Classification classify(const syntax::Tree& tree, const ProgramGraph& program) const {
    return classify(tree, program, clues_for(tree, program, {}));
  }

 private:
  Classes classes_;
  bool has_built_in_classes_;
  std::unique_ptr<models::GraphNetwork> network_;
};

}  // namespace cognate::algorithms
