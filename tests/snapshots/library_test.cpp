// What `twins`, `drift`, `doc` and `fix` say about one small library, ported to every language.
// `pixi run snapshots` writes the snapshots anew; read the difference before you commit it.
// Networks round differently on different processors, so no score and no near tie is recorded.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <regex>

#include "analysis/syntax/language.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;

const fs::path kFixtures = fs::path(COGNATE_SOURCE_DIR) / "tests/snapshots/fixtures";

// Every port has each `from`, on one line.
struct Change {
  std::string_view from;
  std::string_view to;
};

// With a `$` before each variable, if the port has one there.
std::string as_written(std::string_view code, std::string_view port) {
  if (!contains(port, "$total")) return std::string(code);
  return std::regex_replace(std::string(code), std::regex("[a-z]+"), "$$$&");
}

std::vector<std::string> language_names() {
  std::vector<std::string> names;
  names.reserve(syntax::kLanguageCount);
  for (std::size_t index = 0; index < syntax::kLanguageCount; ++index)
    names.emplace_back(syntax::language_name(static_cast<syntax::Language>(index)));
  return names;
}

class Library : public testing::TestWithParam<std::string> {
 protected:
  // Copies a port into the folder, and returns the path of its one file there.
  std::string add_port(const std::string& name) const {
    const fs::path file = *fs::directory_iterator(kFixtures / "library" / name);
    const std::string path = name / file.filename();
    folder.write(path, workspace::read_bytes(file));
    return path;
  }

  Outcome cognate(std::vector<std::string> arguments, int status = 0) const {
    Outcome outcome = run_cognate(folder.path(), std::move(arguments));
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome;
  }

  // The patch among the first `top` that undoes the change. Guesses may be near a tie.
  std::string right_patch(const std::string& path, const Change& words, int top) const {
    const std::string sound = folder.read(path);
    const std::string from = as_written(words.from, sound);
    const std::string to = as_written(words.to, sound);
    const Change bug{from, to};
    folder.write(path, with(sound, bug.from, bug.to));
    const auto line = 1 + std::ranges::count(sound.substr(0, sound.find(bug.from)), '\n');
    const std::string target = fmt::format("{}:{}", path, line);
    const auto report =
        cognate({"fix", target, "--top", std::to_string(top), "--format=json"}).json();
    folder.write(path, sound);
    for (const auto& patch : report["patches"]) {
      const std::string replacement = patch["replacement"];
      if (replacement.find(from) != std::string::npos)
        return fmt::format("{}: {}\n{}", target, bug.to, replacement);
    }
    ADD_FAILURE() << "no patch restores " << from << ": " << report;
    return "";
  }

  void expect_snapshot(const std::string& command, const std::string& text) const {
    const fs::path file = kFixtures / command / (language + ".txt");
    if (std::getenv("COGNATE_UPDATE_SNAPSHOTS") != nullptr) workspace::write_atomically(file, text);
    EXPECT_EQ(text, workspace::read_bytes(file));
  }

  const Folder folder;
  const std::string language = GetParam();
  // One fixed partner, so that a new language changes no other's snapshots.
  const std::string partner = language == "python" ? "java" : "python";
};

TEST_P(Library, Twins) {
  constexpr double kSure = 0.88;
  add_port(language);
  add_port(partner);
  const auto found = cognate({"twins", language, partner, "--format=json"}).json();
  std::map<int, std::string> by_line;
  for (const auto& pair : found["pairs"]) {
    const double score = pair["score"];
    EXPECT_GT(std::abs(score - kSure), 0.05) << "too near the limit for a snapshot: " << pair;
    if (score < kSure) continue;
    std::string& text = by_line[pair["left"]["start_line"]];
    text = fmt::format("{} = {}\n", pair["left"]["name"].get<std::string>(),
                       pair["right"]["name"].get<std::string>());
    for (const auto& difference : pair["differences"]) text += "  " + difference.dump() + "\n";
  }
  std::string text;
  for (const auto& [line, pair] : by_line) text += pair;
  expect_snapshot("twins", text);
}

TEST_P(Library, Drift) {
  const std::array paths{add_port(language), add_port(partner)};
  commit_all(folder.path());
  std::string text;
  for (const std::string& path : paths) {
    const std::string before = folder.read(path);
    std::string after = before;
    for (const auto& [from, to] : {Change{"* 90", "* 85"},
                                   {"low <= high", "low < high"},
                                   {"UNNAMED", "UNTITLED"},
                                   {"weight", "factor"}}) {  // a rename is no drift
      after = with(after, as_written(from, before), as_written(to, before));
    }
    folder.write(path, after);
    text += (text.empty() ? "" : "\n") + cognate({"drift"}, 1).out;
    folder.write(path, before);
  }
  expect_snapshot("drift", text);
}

TEST_P(Library, Doc) {
  const std::string path = add_port(language);
  cognate({"doc", path, "--write", "--all"});
  cognate({"doc", path, "--check", "--all"});
  expect_snapshot("doc", folder.read(path));
}

TEST_P(Library, Fix) {
  const std::string path = add_port(language);
  std::string text = right_patch(path, {"total += cost", "total -= cost"}, 3);
  text += right_patch(path, {"high = middle - 1", "high = midle - 1"}, 1);
  expect_snapshot("fix", text);
}

INSTANTIATE_TEST_SUITE_P(Snapshots, Library, testing::ValuesIn(language_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace cognate::tests
