// How people would change a line, as learned from the small commits of many projects.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "analysis/repair/edits/precedents.h"
#include "analysis/repair/reading/lexed_file.h"
#include "models/files/choice_network.h"

namespace cognate::repair {

class EditModel {
 public:
  // Throws Error, naming the file, if it cannot be used.
  explicit EditModel(const std::filesystem::path& weights);

  // The likeliest new lines with their log-probabilities, a few times `width` of them. Many threads
  // may call it.
  std::map<Lexemes, float> edits_of(const LexedFile& file, std::uint32_t line,
                                    std::size_t width) const;
  const Precedents& precedents() const { return precedents_; }

 private:
  Precedents precedents_;
  std::unique_ptr<models::ChoiceNetwork> network_;
};

}  // namespace cognate::repair
