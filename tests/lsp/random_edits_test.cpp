// However a text was reached, the results are those of opening it afresh.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "tests/support/language_client.h"

namespace cognate::tests {
namespace {

// The editor's side of a document, as whole characters, so it shares no logic with the server.
using Characters = std::vector<std::string>;

Json position_of(const Characters& text, std::size_t index, bool utf8) {
  std::size_t line = 0;
  std::size_t units = 0;
  for (std::size_t at = 0; at < index; ++at) {
    const bool line_end = text[at].ends_with('\n');
    line += line_end ? 1 : 0;
    units = line_end ? 0 : units + (utf8 ? text[at].size() : text[at].size() == 4 ? 2 : 1);
  }
  return {{"line", line}, {"character", units}};
}

std::string joined(const Characters& text) {
  std::string bytes;
  for (const std::string& character : text) bytes += character;
  return bytes;
}

struct Edit {
  std::size_t at = 0;
  std::size_t removed = 0;
  Characters added;
};

class RandomEdits : public testing::TestWithParam<const char*> {
 protected:
  static constexpr const char* kFile = "go/ranges.go";

  // Returns the edit that undoes it.
  Edit apply(const Edit& edit) {
    const bool utf8 = GetParam() == std::string_view("utf-8");
    edited.change(kFile, {{"range",
                           {{"start", position_of(text, edit.at, utf8)},
                            {"end", position_of(text, edit.at + edit.removed, utf8)}}},
                          {"text", joined(edit.added)}});
    const auto begin = text.begin() + static_cast<std::ptrdiff_t>(edit.at);
    const auto end = begin + static_cast<std::ptrdiff_t>(edit.removed);
    Edit undo{edit.at, edit.added.size(), {begin, end}};
    text.insert(text.erase(begin, end), edit.added.begin(), edit.added.end());
    return undo;
  }

  Edit random_edit() {
    const std::array<Characters, 8> pieces = {
        {{}, {"😀"}, {"é"}, {"\r\n"}, {"\n"}, {"{"}, {"1"}, {"/", "*", "😀", "*", "/"}}};
    const std::size_t at = random() % text.size();
    return {at, std::min<std::size_t>(random() % 3, text.size() - at),
            pieces[random() % pieces.size()]};
  }

  Ports ports;
  LanguageClient edited;
  LanguageClient fresh;
  Characters text;
  std::mt19937 random{1};
};

TEST_P(RandomEdits, GiveTheResultsOfAFreshOpen) {
  for (const char letter : ports.read(kFile)) {
    text.push_back(letter == '\n' ? "\r\n" : std::string(1, letter));
  }
  for (LanguageClient* client : {&edited, &fresh}) {
    const Json offer{{"general", {{"positionEncodings", {GetParam()}}}}};
    const Json result = client->initialize(ports.path(), {{"capabilities", offer}});
    ASSERT_EQ(result["capabilities"]["positionEncoding"], GetParam());
  }
  const std::string original = joined(text);
  edited.open(kFile, original);
  fresh.open(kFile, original);

  // Edits are undone as often as made, so that the functions keep coming back into shape.
  std::vector<Edit> undos;
  std::size_t findings = 0;
  for (int count = 1; count <= 10'000; ++count) {
    if (!undos.empty() && (undos.size() > 4 || random() % 2 == 0)) {
      apply(undos.back());
      undos.pop_back();
    } else {
      undos.push_back(apply(random_edit()));
    }
    if (count % 100 != 0) continue;
    fresh.open(kFile, joined(text));
    const Json expected = fresh.diagnostics(kFile);
    ASSERT_EQ(edited.diagnostics(kFile), expected) << joined(text);
    findings += expected.size();
  }
  EXPECT_GT(findings, 100);
}

INSTANTIATE_TEST_SUITE_P(Encodings, RandomEdits, testing::Values("utf-16", "utf-8"));

}  // namespace
}  // namespace cognate::tests
