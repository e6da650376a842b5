#include "analysis/repair/edits/edit_model.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "analysis/repair/edits/options.h"
#include "models/files/library.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kDraftsAtOnce = 12;
constexpr std::size_t kChoicesPerWidth = 8;
constexpr float kLeastLogProbability = -16;

// A move that a draft could make.
struct Step {
  float log_probability;
  std::size_t draft;
  Move move;

  bool operator<(const Step& other) const { return log_probability < other.log_probability; }
};

}  // namespace

EditModel::EditModel(const std::filesystem::path& weights) {
  const auto file = models::TensorFile::read(weights, models::ChoiceNetworkApi::kContent);
  if (file.integer("notation_version", 1, INT32_MAX) != kEditNotationVersion)
    file.refuse("it was written by a later release of Cognate");
  auto precedents = Precedents::parse(file.get<std::uint8_t>("tables"));
  if (!precedents) file.refuse("its tables are damaged");
  precedents_ = std::move(*precedents);
  network_ = models::load_api<models::ChoiceNetworkApi>().load(file);
}

// Best first, so that an edit of many near-certain moves is found as early as a short one.
std::map<Lexemes, float> EditModel::edits_of(const LexedFile& file, std::uint32_t line,
                                             std::size_t width) const {
  std::map<Lexemes, float> edits;
  const LexedFile::Row* row = file.row_at(line);
  if (row == nullptr) return edits;
  LineSite site(file, *row, precedents_);
  std::vector<std::pair<Draft, float>> drafts{{}};
  std::priority_queue<Step> steps;
  const auto finish = [&](const Draft& draft, float log_probability) {
    Lexemes lexemes;
    for (const LexedFile::Id id : draft.line) lexemes.emplace_back(site.text_of(id));
    // Other moves may lead to the same line.
    const auto [known, is_new] = edits.try_emplace(std::move(lexemes), log_probability);
    if (!is_new) known->second = std::log(std::exp(known->second) + std::exp(log_probability));
  };

  for (std::size_t judged = 0; judged < drafts.size();) {
    models::Choices choices;
    std::vector<Step> next;
    for (; judged < drafts.size(); ++judged) {
      for (const Option& option :
           describe_choice(drafts[judged].first, site, precedents_, {}, choices))
        next.push_back({drafts[judged].second, judged, option.move});
    }
    const std::vector<float> scores = network_->log_probabilities(choices);
    for (std::size_t at = 0; at < next.size(); ++at) {
      Step& step = next[at];
      step.log_probability += scores[at];
      if (step.move.kind == Move::Kind::Finish) {
        finish(drafts[step.draft].first.after(step.move, site.old()), step.log_probability);
      } else if (step.log_probability > kLeastLogProbability) {
        steps.push(step);
      }
    }
    for (; !steps.empty() &&
           drafts.size() < std::min(judged + kDraftsAtOnce, width * kChoicesPerWidth);
         steps.pop())
      drafts.emplace_back(drafts[steps.top().draft].first.after(steps.top().move, site.old()),
                          steps.top().log_probability);
  }
  edits.erase(file.lexemes_of(*row));
  return edits;
}

}  // namespace cognate::repair
