#include "training/repair/examples.h"

#include <algorithm>
#include <bit>

#include "analysis/parallel.h"
#include "analysis/repair/model/notation.h"
#include "support/hash.h"
#include "training/repair/breaking.h"
#include "training/repair/vocabulary.h"

namespace cognate::training {
namespace {

using repair::Line;
using repair::Notation;
using Slots = std::vector<std::uint32_t>;

constexpr std::size_t kMeanExampleTokens = 250;
constexpr std::size_t kMaxExampleTokens = 512;
constexpr std::size_t kMaxGaps = 6;
constexpr std::size_t kPassesOverFixes = 2;
constexpr double kPretrainingShare = 0.25;

// A place in the code where the model is asked for a line.
struct Gap {
  Line truth;  // empty if nothing was there
  bool filled = true;
  std::vector<Line> broken;
  std::int32_t position = 0;
};

class ExampleWriter {
 public:
  ExampleWriter(const repair::Tokenizer& tokenizer, const ModelLanguages& languages,
                const Excerpt& excerpt, std::uint64_t seed)
      : excerpt_(excerpt),
        listing_(*excerpt.listing),
        random_(seed),
        notation_(tokenizer, languages, listing_.language(), random_() % 1000) {}

  Slots made_up(bool fine_tuning) {
    std::vector<std::size_t> breakable;
    std::ranges::copy_if(excerpt_.lines, std::back_inserter(breakable),
                         [&](std::size_t index) { return is_breakable(listing_, index); });
    std::ranges::shuffle(breakable, random_);
    const std::size_t count = std::min(kMaxGaps, (breakable.size() + 2 + (random_() % 4)) / 4);
    for (const std::size_t index : breakable) {
      if (gaps_.size() == count) break;
      if (gaps_.contains(index - 1) || gaps_.contains(index + 1)) continue;
      Gap& gap = gaps_[index];
      if (!chance(0.08)) gap.truth = listing_.lines[index];
      if (!fine_tuning) continue;
      gap.filled = chance(0.5);
      if (gap.truth.lexemes.empty()) {
        add_spurious_line(gap, listing_.lines[index].depth,
                          breakable[random_() % breakable.size()]);
        continue;
      }
      for (int left = gap.filled ? 1 : 2; left > 0; --left) {
        // Unbroken lines teach the model to leave correct code alone, which finds suspects.
        gap.broken.push_back(
            chance(0.1) ? gap.truth : break_line(listing_, index, random_).value_or(gap.truth));
      }
      gap.broken.erase(std::ranges::unique(gap.broken).begin(), gap.broken.end());
    }
    return write();
  }

  Slots real(const RealFix& fix) {
    gaps_[fix.index] = {listing_.lines[fix.index], false, {fix.broken}};
    return write();
  }

 private:
  bool chance(double probability) { return std::bernoulli_distribution(probability)(random_); }

  void add_spurious_line(Gap& gap, int depth, std::size_t model) {
    const Line& line = listing_.lines[model];
    gap.filled = !repair::unmatched_brackets(line.lexemes).empty() || line.lexemes.back() == ":" ||
                 chance(0.5);
    if (!gap.filled)
      gap.broken = {{depth, break_line(listing_, model, random_).value_or(line).lexemes}};
  }

  Slots write() {
    for (const std::size_t index : excerpt_.lines) {
      const auto gap = gaps_.find(index);
      if (gap != gaps_.end()) gap->second.position = notation_.add_gap();
      if (gap == gaps_.end() || gap->second.truth.lexemes.empty())
        notation_.add_line(listing_.lines[index]);
    }
    add(notation_.prompt(), 1);
    for (const auto& [index, gap] : gaps_) {
      if (gap.filled) add_section(Notation::fill_cue(gap.position), notation_.answer(gap.truth));
      for (const Line& broken : gap.broken) {
        Notation notation = notation_;
        const models::Passage cue = notation.fix_cue(gap.position, broken);
        add_section(cue, notation.answer(gap.truth));
      }
    }
    slots_.resize(std::min(slots_.size(), kMaxExampleTokens));
    return std::move(slots_);
  }

  void add_section(const models::Passage& cue, const models::Tokens& answer) {
    ++section_;
    add(cue, 0);
    models::Passage written;
    written.append(answer, cue.next_position());
    add(written, 2);
  }

  void add(const models::Passage& passage, std::uint32_t weight) {
    for (std::size_t at = 0; at < passage.tokens.size(); ++at) {
      const auto token = static_cast<std::uint32_t>(passage.tokens[at]);
      slots_.push_back(std::bit_cast<std::uint32_t>(
          models::LanguageExamples::Slot{token, static_cast<std::uint32_t>(passage.positions[at]),
                                         section_, token == Notation::kGap ? 0 : weight}));
    }
  }

  const Excerpt& excerpt_;
  const repair::Listing& listing_;
  std::mt19937_64 random_;
  Notation notation_;
  std::map<std::size_t, Gap> gaps_;
  Slots slots_;
  std::uint32_t section_ = 0;
};

// By the share of examples that hold it.
std::map<std::string, double> weigh_lexemes(const RepairMaterial& material) {
  std::map<std::string, double> weights;
  for (const Stratum& stratum : material.strata) {
    for (const Excerpt& excerpt : stratum.excerpts) {
      std::set<std::string_view> present;
      for (const std::size_t index : excerpt.lines) {
        const repair::Lexemes& lexemes = excerpt.listing->lines[index].lexemes;
        present.insert(lexemes.begin(), lexemes.end());
      }
      for (const std::string_view lexeme : present)
        weights[std::string(lexeme)] +=
            stratum.share / static_cast<double>(stratum.excerpts.size());
    }
  }
  return weights;
}

}  // namespace

models::LanguageExamples make_repair_examples(const RepairMaterial& material, std::size_t tokens,
                                              const Context& context) {
  models::LanguageExamples examples;
  std::set<syntax::Language> seen;
  for (const Stratum& stratum : material.strata) {
    for (const Excerpt& excerpt : stratum.excerpts) seen.insert(excerpt.listing->language());
  }
  const auto languages = ModelLanguages::record(seen, examples.metadata);
  examples.metadata["tokenizer"] =
      learn_tokenizer(weigh_lexemes(material), Notation::specials(languages));
  const auto tokenizer = repair::Tokenizer::parse(examples.metadata["tokenizer"], "the tokenizer");
  examples.metadata["config"] =
      models::LanguageModelShape{static_cast<std::int64_t>(tokenizer.size())}.json();
  examples.metadata["notation_version"] = std::to_string(repair::kNotationVersion);

  struct Order {
    const Excerpt* excerpt;
    bool fine_tuning;
    const RealFix* fix = nullptr;
  };
  std::mt19937_64 random(1);
  std::vector<Order> orders;
  for (const Stratum& stratum : material.strata) {
    std::vector<const Excerpt*> deck;
    deck.reserve(stratum.excerpts.size());
    for (const Excerpt& excerpt : stratum.excerpts) deck.push_back(&excerpt);
    std::ranges::shuffle(deck, random);
    const double count = deck.empty() ? 0 : stratum.share * tokens / kMeanExampleTokens;
    for (std::size_t dealt = 0; dealt < count; ++dealt)
      orders.push_back({deck[dealt % deck.size()], dealt >= kPretrainingShare * count});
  }
  for (const RealFix& fix : material.fixes)
    orders.insert(orders.end(), kPassesOverFixes, {&fix.excerpt, true, &fix});
  std::ranges::shuffle(orders, random);

  std::vector<Slots> written(orders.size());
  for_each_index(orders.size(), "writing examples", context, [&](std::size_t index) {
    const Order& order = orders[index];
    ExampleWriter writer(tokenizer, languages, *order.excerpt, hash_combine(1, index));
    written[index] =
        order.fix != nullptr ? writer.real(*order.fix) : writer.made_up(order.fine_tuning);
  });
  for (std::size_t index = 0; index < orders.size(); ++index) {
    examples.slots.insert(examples.slots.end(), written[index].begin(), written[index].end());
    examples.ends.push_back(examples.slots.size());
    examples.stages.push_back(orders[index].fine_tuning ? 1 : 0);
  }
  return examples;
}

}  // namespace cognate::training
