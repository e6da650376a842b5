// A language model as repair uses it: something that writes, and scores, the line for one gap.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "analysis/repair/edits/edit_model.h"
#include "analysis/repair/model/ranking_weights.h"
#include "analysis/repair/reading/code_lines.h"
#include "models/files/language_model.h"

namespace cognate::repair {

// Listed lines [first, last) are taken out: one to replace it, or none to insert before `first`.
struct Gap {
  const Listing* listing;
  std::size_t anchor;  // the line that the user is looking at
  LineRange taken;

  bool inserts() const { return taken.first == taken.last; }
  // What is there now.
  Line line() const { return inserts() ? Line{} : Line(listing->lines[taken.first]); }
};

class Writer {
 public:
  virtual ~Writer() = default;
  virtual std::unique_ptr<models::Decoder> decoder() const = 0;
  // With the token that ends it.
  virtual models::Tokens tokens_of(const Line& line) const = 0;
  // The token that ends a line has a line feed. A line may open with one `kDepthMark` more than
  // its depth. Empty for what is never to be written.
  virtual std::string_view text_of(models::Token token) const = 0;

  static constexpr char kDepthMark = '\1';
};

struct Writers {
  std::unique_ptr<Writer> mending;  // sees the line that is there; none for an insertion
  std::unique_ptr<Writer>
      filling;  // sees only the code around it; may be none if there is `mending`
};

class RepairModel {
 public:
  explicit RepairModel(const std::filesystem::path& path)
      : ranking(ranking_weights_for(path)), edits(companion_of(path, "edits")) {}
  virtual ~RepairModel() = default;
  // Many threads may call it. The writers must not outlive the model or the listing.
  virtual Writers open(const Gap& gap) const = 0;
  // Whether it is small enough that each thread should run a search of its own.
  virtual bool is_small() const = 0;

  const RankingWeights ranking;
  const EditModel edits;
};

// These throw Error, naming the file, if one is missing, damaged or of another architecture.
std::unique_ptr<RepairModel> load_built_in_model(const std::filesystem::path& weights,
                                                 models::Device device);
// A Llama or Qwen2 checkpoint: config.json, tokenizer.json and safetensors files.
std::unique_ptr<RepairModel> load_hub_model(const std::filesystem::path& folder,
                                            models::Device device);

}  // namespace cognate::repair
