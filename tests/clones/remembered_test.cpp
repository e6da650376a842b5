#include <gtest/gtest.h>

#include <random>

#include "analysis/workspace/cache.h"
#include "engine/scan.h"
#include "support/text.h"
#include "tests/support/language_client.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

TEST(RememberedTwins, TheCacheNeverChangesAScan) {
  const Ports ports;
  const auto scan = [&] { return run_cognate(ports.path(), {"scan", "--format=json"}); };
  const auto uncached = [&] {
    return run_cognate(ports.path(), {"scan", "--format=json", "--no-cache"});
  };
  const Outcome cold = scan();
  EXPECT_EQ(cold.json()["groups"].size(), 2);
  EXPECT_EQ(scan().out, cold.out);
  EXPECT_EQ(uncached().out, cold.out);

  ports.write("go/ranges.go",
              ports.replaced("go/ranges.go", "func Find", "func A() {}\nfunc Find"));
  const Outcome changed = scan();
  EXPECT_NE(changed.out, cold.out);
  EXPECT_EQ(uncached().out, changed.out);
}

TEST(RememberedCopies, FollowTheSettingsAndEachLanguagesFiles) {
  const Ports ports;
  ports.write("python/again.py", ports.replaced("python/ranges.py", "samples", "values"));
  const auto same_as_uncached = [&](const std::string& option) {
    const Outcome cached =
        run_cognate(ports.path(), {"scan", "--format=json", "--kind=copy", option});
    EXPECT_EQ(cached.out, run_cognate(ports.path(), {"scan", "--format=json", "--kind=copy", option,
                                                     "--no-cache"})
                              .out);
    return cached.json()["groups"].size();
  };
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 2);
  EXPECT_EQ(same_as_uncached("--min-nodes=500"), 0);
  ports.write("go/again.go", ports.replaced("go/ranges.go", "func Find", "func Seek"));
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 4);
  ports.write("python/again.py", "");
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 2);
}

// Each edit changes one line, so that pairs which were found different become copies, and back.
TEST(RememberedCopies, NoSeriesOfEditsMakesACachedScanDiffer) {
  const Folder folder;
  const Folder cache_folder;
  workspace::Cache cache(cache_folder.path());
  const std::vector<std::pair<std::string, std::string>> edits = {
      {"order.price * order.count - order.discount", "lookup(order)[limit].worth"},
      {"amount > limit or order.blocked", "not allowed(order.owner, total)"},
      {"total += amount + tax(amount, order.region)", "ledger[order.day] = [amount, total]"},
      {"notify(rejected, len(orders) - len(rejected))", "assert total >= 0, rejected[-1]"},
      {"round(total / 100, 2)", "{'sum': total, 'left': rejected}"}};
  std::vector<std::string> texts(3, kSettle);
  std::mt19937 random(1);
  std::set<std::size_t> sizes;
  for (int step = 0; step < 60; ++step) {
    std::string& text = texts[random() % texts.size()];
    const auto& [from, to] = edits[random() % edits.size()];
    text = contains(text, from) ? replaced(text, from, to) : replaced(text, to, from);
    for (std::size_t at = 0; at < texts.size(); ++at)
      folder.write(std::to_string(at) + ".py", texts[at]);
    const auto members = [&](workspace::Cache* used) {
      std::vector<std::string> paths;
      for (const auto& group :
           engine::scan({.project = {.roots = {folder.path()}}}, {.cache = used}).groups) {
        for (const auto& member : group.members) paths.push_back(member.file->path);
      }
      return paths;
    };
    const auto fresh = members(nullptr);
    ASSERT_EQ(members(&cache), fresh) << step;
    sizes.insert(fresh.size());
  }
  EXPECT_EQ(sizes, (std::set<std::size_t>{0, 2, 3}));
}

}  // namespace
}  // namespace cognate::tests
