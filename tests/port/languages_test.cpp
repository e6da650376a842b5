// Each kind of change, from every language to every other, beside what an author would write.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <map>

#include "analysis/port/porting.h"
#include "support/text.h"
#include "tests/support/snippet.h"

namespace cognate::port {
namespace {

const std::map<std::string, std::string>& carts() {
  static const std::map<std::string, std::string> all = [] {
    std::ifstream file(COGNATE_SOURCE_DIR "/tests/port/fixtures/carts.txt");
    std::map<std::string, std::string> found;
    std::string name;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("=== "))
        name = line.substr(4);
      else if (!name.empty())
        found[name] += line + "\n";
    }
    return found;
  }();
  return all;
}

// The cart with that change made, and no other.
std::string version(std::string_view marked, std::string_view change) {
  constexpr std::size_t kSign = std::string_view("«").size();
  std::string text;
  for (std::size_t open = 0; (open = marked.find("«")) != std::string_view::npos;) {
    const std::size_t first = marked.find("¦", open);
    const std::size_t second = marked.find("¦", first + kSign);
    const std::size_t close = marked.find("»", second);
    const bool is_made = marked.substr(open + kSign, first - open - kSign) == change;
    text += marked.substr(0, open);
    text += is_made ? marked.substr(second + kSign, close - second - kSign)
                    : marked.substr(first + kSign, second - first - kSign);
    marked.remove_prefix(close + kSign);
  }
  return text + std::string(marked);
}

workspace::FunctionRef fee_in(const std::string& name, const std::string& text) {
  for (const workspace::FunctionRef& function :
       workspace::functions_in({tests::parse_snippet(name, text)})) {
    if (lower_case(function.name()) == "fee") return function;
  }
  throw std::invalid_argument("no fee in " + name);
}

struct Kind {
  std::string name;
  bool is_undone = false;
  int least = 0;  // of the 156 pairs, how many come out byte for byte as the author has it
};

void PrintTo(const Kind& kind, std::ostream* out) {
  *out << kind.name;
}  // NOLINT(readability-identifier-naming)

class Languages : public testing::TestWithParam<Kind> {};

TEST_P(Languages, ComeOutAsTheirAuthorsWouldWriteThem) {
  const auto& [name, is_undone, least] = GetParam();
  std::map<std::string, Change> changes;
  for (const auto& [file, marked] : carts())
    changes[file] = {fee_in(file, version(marked, is_undone ? name : "")),
                     fee_in(file, version(marked, is_undone ? "" : name))};
  int same = 0;
  std::string others;
  for (const auto& [from, change] : changes) {
    for (const auto& [to, wanted] : changes) {
      if (from == to) continue;
      const Ported ported = port_change(change, wanted.before);
      const std::string text =
          ported ? ported.result->tree().source.text() : "left: " + ported.reason;
      if (text == wanted.after.tree().source.text())
        ++same;
      else
        others += fmt::format("@@ {} {} {} {}\n{}\n", name, is_undone, from, to, text);
    }
  }
  EXPECT_GE(same, least) << others;
}

INSTANTIATE_TEST_SUITE_P(
    Changes, Languages,
    testing::Values(Kind{"clause", false, 156}, Kind{"guard", false, 116},
                    Kind{"branch", false, 156}, Kind{"skip", false, 156},
                    Kind{"callee", false, 156}, Kind{"local", false, 143}, Kind{"each", false, 142},
                    Kind{"empty", false, 150}, Kind{"wrap", false, 156}, Kind{"delete", false, 156},
                    Kind{"maths", false, 144}, Kind{"constant", false, 156},
                    Kind{"helper", false, 134}, Kind{"parameter", false, 132},
                    Kind{"clause", true, 156}, Kind{"guard", true, 156}, Kind{"branch", true, 156},
                    Kind{"skip", true, 156}, Kind{"each", true, 156}, Kind{"wrap", true, 156},
                    Kind{"delete", true, 156}, Kind{"parameter", true, 156}),
    [](const auto& info) { return (info.param.is_undone ? "without_" : "") + info.param.name; });

}  // namespace
}  // namespace cognate::port
