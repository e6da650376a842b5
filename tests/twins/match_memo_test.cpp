#include "analysis/twins/matching/match_memo.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "analysis/twins/matching/port_partition.h"
#include "tests/support/snippet.h"

namespace cognate::clones {
namespace {

// A library in three languages, whose functions are alike enough to be each other's rivals.
class Library {
 public:
  explicit Library(std::mt19937& random) : random_(random) {
    for (std::vector<Function>& port : ports_) port.resize(kFunctions);
    for (std::size_t at = 0; at < kFunctions; ++at) {
      const Function function = drawn();
      for (std::vector<Function>& port : ports_) port[at] = function;
    }
  }

  void edit() {
    std::vector<Function>& port = ports_[random_() % ports_.size()];
    const auto place = port.begin() + static_cast<std::ptrdiff_t>(random_() % port.size());
    const auto kind = random_() % 4;
    if (kind == 0)
      port.erase(place);
    else if (kind == 1)
      port.insert(place, drawn());
    else
      (*place)[random_() % place->size()] = drawn()[0];
  }

  FileProfiles profiles() const {
    const std::array<std::pair<const char*, const char*>, 3> forms{
        {{"a.py",
          "def {0}(rows):\n    for row in rows:\n        if row.{1} > {2}(row):\n            "
          "{3}(row.{4} * 2)\n"},
         {"a.js",
          "function {0}(rows) {{ for (const row of rows) {{ if (row.{1} > {2}(row)) {3}(row.{4} * "
          "2); }} }}\n"},
         {"a.rs",
          "fn {0}(rows: &[R]) {{ for row in rows {{ if row.{1} > {2}(row) {{ {3}(row.{4} * 2); }} "
          "}} }}\n"}}};
    FileProfiles files;
    for (std::size_t at = 0; at < ports_.size(); ++at) {
      std::string code;
      for (const Function& each : ports_[at])
        code += fmt::format(fmt::runtime(forms[at].second), each[0], each[1], each[2], each[3],
                            each[4]);
      files.push_back(std::make_shared<const FileProfile>(
          FileProfile::whole(tests::parse_snippet(forms[at].first, code))));
    }
    return files;
  }

 private:
  static constexpr std::size_t kFunctions = 90;
  using Function = std::array<std::string, 5>;

  Function drawn() {
    Function function;
    for (std::string& word : function)
      word = fmt::format("w{:c}{:c}", 'a' + (random_() % 12), 'a' + (random_() % 12));
    return function;
  }

  std::mt19937& random_;
  std::array<std::vector<Function>, 3> ports_;
};

auto outcome_of(const std::vector<Link>& links) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, float, float>> outcome;
  outcome.reserve(links.size());
  for (const Link& link : links)
    outcome.emplace_back(link.left, link.right, link.log_odds, link.evidence[kBodyColumn]);
  return outcome;
}

TEST(MatchMemo, GivesWhatAFreshMatchDoesAfterEachOfManyEdits) {
  const TwinModels& models = TwinModels::built_in(models::Device::Cpu);
  std::mt19937 random(21);
  Library library(random);
  MatchMemo earlier;
  for (int edit = 0; edit < 30; ++edit) {
    const FileProfiles files = library.profiles();
    const CandidateIndex index(partition_into_ports(files), models.frequencies(), {});
    MatchMemo memo;
    const auto remembered = outcome_of(memo.match(index, models, {}, earlier, {}));
    Embeddings embeddings = memo.embeddings();
    ASSERT_EQ(remembered, outcome_of(match(index, models, {}, embeddings, {}))) << edit;
    ASSERT_GT(remembered.size(), 200);
    earlier = MatchMemo::unpacked(memo.packed());
    library.edit();
  }
}

TEST(MatchMemo, RunsNoNetworkIfNothingThatItReadsHasChanged) {
  const TwinModels& models = TwinModels::built_in(models::Device::Cpu);
  std::mt19937 random(21);
  const FileProfiles files = Library(random).profiles();
  const CandidateIndex index(partition_into_ports(files), models.frequencies(), {});
  std::atomic<int> scored = 0;
  const Context context{.on_progress = [&](std::string_view stage, std::size_t, std::size_t) {
    scored += stage == "scoring twins" ? 1 : 0;
  }};
  MatchMemo first;
  first.match(index, models, {}, {}, context);
  EXPECT_EQ(scored.exchange(0), 3);
  MatchMemo().match(index, models, {}, first, context);
  EXPECT_EQ(scored, 0);
}

}  // namespace
}  // namespace cognate::clones
