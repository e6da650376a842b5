#include <algorithm>

#include "analysis/repair/model/notation.h"
#include "analysis/repair/model/writer.h"
#include "models/files/library.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kContextLexemes = 260;

class NotationWriter : public Writer {
 public:
  NotationWriter(std::shared_ptr<models::Reading> reading, Notation notation, models::Passage cue)
      : reading_(std::move(reading)), notation_(std::move(notation)), cue_(std::move(cue)) {}

  std::unique_ptr<models::Decoder> decoder() const override { return reading_->decoder(cue_); }
  Tokens tokens_of(const Line& line) const override { return notation_.answer(line); }

  std::string_view text_of(Token token) const override {
    static const std::string marks(Notation::kDepths, kDepthMark);
    const int depth = token - Notation::kFirstDepth;
    if (depth >= 0 && depth < Notation::kDepths)
      return std::string_view(marks).substr(0, depth + 1);
    return token == Notation::kEnd ? "\n" : notation_.text_of(token);
  }

 private:
  std::shared_ptr<models::Reading> reading_;
  Notation notation_;
  models::Passage cue_;
};

class BuiltInModel : public RepairModel {
 public:
  BuiltInModel(const models::TensorFile& weights, const std::string& file_name,
               models::Device device)
      : RepairModel(file_name),
        languages_(weights.metadata),
        tokenizer_(Tokenizer::parse(weights.setting("tokenizer"), file_name)) {
    if (weights.integer("notation_version", 1, INT32_MAX) != kNotationVersion)
      throw Error(file_name + " was written by a later release of Cognate");
    const auto shape = models::LanguageModelShape::parse(weights.setting("config"), file_name);
    // With one language more or less, every placeholder would be taken for its neighbour.
    const auto specials = Notation::specials(languages_);
    if (std::cmp_not_equal(shape.vocabulary, tokenizer_.size()) ||
        !tokenizer_.special(specials.back()) ||
        tokenizer_.special("<" + std::to_string(specials.size()) + ">"))
      weights.refuse("its tokenizer does not fit its weights");
    network_ = models::load_api<models::LanguageModelApi>().load(shape, weights, {device});
  }

  Writers open(const Gap& gap) const override {
    const Listing& listing = *gap.listing;
    Notation notation(tokenizer_, languages_, listing.language());
    std::int32_t position = 0;
    for (const std::size_t index : listing.context_of(gap.anchor, kContextLexemes)) {
      if (position == 0 && index >= gap.taken.first) position = notation.add_gap();
      if ((index < gap.taken.first || index >= gap.taken.last) &&
          !listing.lines[index].is_too_long())
        notation.add_line(listing.lines[index]);
    }
    if (position == 0) position = notation.add_gap();

    const std::shared_ptr reading = network_->read(notation.prompt());
    Writers writers{.filling = std::make_unique<NotationWriter>(reading, notation,
                                                                Notation::fill_cue(position))};
    if (!gap.inserts()) {
      models::Passage cue = notation.fix_cue(position, gap.line());
      writers.mending =
          std::make_unique<NotationWriter>(reading, std::move(notation), std::move(cue));
    }
    return writers;
  }

  bool is_small() const override { return true; }

 private:
  ModelLanguages languages_;
  Tokenizer tokenizer_;
  std::unique_ptr<models::LanguageModel> network_;
};

}  // namespace

std::unique_ptr<RepairModel> load_built_in_model(const std::filesystem::path& weights,
                                                 models::Device device) {
  return std::make_unique<BuiltInModel>(
      models::TensorFile::read(weights, models::LanguageModelApi::kContent), weights.string(),
      device);
}

}  // namespace cognate::repair
