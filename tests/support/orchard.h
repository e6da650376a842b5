// A small library in Java and Python, with constants, for the tests of drift between ports.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {

inline const std::string kOrchardJava = R"(public class Orchard {
  static final int MAX_CRATES = 48;
  static final Pattern LOT = Pattern.compile("\\d{3}-[a-z]+");
  static final int[] GRADE_PRICES = {40, 55, 75, 110};
  enum Fruit { APPLE, PEAR, PLUM }
  private int spoilage = 35;

  public int harvestValue(int crates, int grade, int distance) {
    if (crates > MAX_CRATES) {
      throw new IllegalArgumentException("too many crates");
    }
    int value = GRADE_PRICES[grade] * crates;
    if (distance > 20) {
      value -= (distance - 20) * 3 * crates;
    }
    recordSale(value, crates);
    return value - value * spoilage / 1000;
  }

  public int pickersNeeded(int[] rows, int hours) {
    int trees = 0;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] > 4) {
        trees += rows[i] * rowWeight(i);
      }
    }
    return trees / (hours * 12) + 1;
  }

  public int crateLimit() { return MAX_CRATES - reserved; }
}
)";

inline const std::string kOrchardPython = R"(MAX_CRATES = 48
LOT = re.compile(r"\d{3}-[a-z]+")
GRADE_PRICES = (40, 55, 75, 110)

class Fruit(Enum):
    APPLE = 1
    PEAR = 2
    PLUM = 3

class Orchard:
    def __init__(self):
        self._spoilage = 35

    def harvest_value(self, crates, grade, distance):
        if crates > MAX_CRATES:
            raise ValueError("too many crates")
        value = GRADE_PRICES[grade] * crates
        if distance > 20:
            value -= (distance - 20) * 3 * crates
        self.record_sale(value, crates)
        return value - value * self._spoilage // 1000

    def pickers_needed(self, rows, hours):
        trees = 0
        for i in range(len(rows)):
            if rows[i] > 4:
                trees += rows[i] * self.row_weight(i)
        return trees // (hours * 12) + 1

    def crate_limit(self):
        return MAX_CRATES - self.reserved
)";

class OrchardTest : public testing::Test {
 protected:
  static constexpr const char* kJava = "java/Orchard.java";
  static constexpr const char* kPython = "python/orchard.py";

  void SetUp() override { commit_all(folder.path()); }

  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    ASSERT_THAT(folder.read(file), testing::HasSubstr(std::string(from)));
    folder.write(file, with(folder.read(file), from, to));
  }
  Outcome cognate(std::vector<std::string> arguments) const {
    return run_cognate(folder.path(), std::move(arguments));
  }

  // Each as "changed > stale:line status", and then each note as "kind changed".
  std::vector<std::string> drift(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"drift", "--format=json"});
    const Outcome outcome = cognate(arguments);
    const nlohmann::json report = outcome.json();
    EXPECT_EQ(outcome.status, report["drift"].empty() ? 0 : 1);
    std::vector<std::string> found;
    const auto text = [](const nlohmann::json& value) { return value.get<std::string>(); };
    for (const auto& each : report["drift"]) {
      for (std::size_t at = 0; at < each["stale"].size(); ++at) {
        found.push_back(text(each["changed"]["name"]) + " > " + text(each["stale"][at]["name"]) +
                        ":" + each["matching_lines"][at].dump() + " " +
                        text(each["stale"][at]["status"]));
      }
    }
    for (const auto& note : report["notes"])
      found.push_back(text(note["kind"]) + " " + text(note["changed"]["name"]));
    return found;
  }

  Folder folder{{kJava, kOrchardJava}, {kPython, kOrchardPython}};
};

}  // namespace cognate::tests
