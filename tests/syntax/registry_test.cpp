// The files in synonyms/ against the code that reads them.
#include <gmock/gmock.h>

#include <boost/pfr.hpp>

#include "analysis/syntax/data_files.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

TEST(Registry, EachExtensionSelectsOneLanguage) {
  const WordLists unread = word_lists("other_languages", "extensions");
  for (const Language language : all_languages()) {
    const WordLists entry = word_lists(language_name(language), "language");
    for (const std::string_view extension : split(entry.at("extensions"), " ")) {
      EXPECT_EQ(dialect_of("a" + std::string(extension)).value().language, language) << extension;
      for (const auto& [name, others] : unread) EXPECT_FALSE(is_one_of(extension, others)) << name;
    }
  }
}

TEST(Registry, KeepsTheNumbersThatBaselinesHold) {
  std::string names;
  for (const Language language : all_languages()) names.append(language_name(language)).append(" ");
  EXPECT_THAT(
      names,
      testing::StartsWith(
          "c cpp csharp go java javascript python rust typescript kotlin swift dart ruby php "));
}

TEST(Registry, ALanguageResemblesOneThatExists) {
  for (const Language language : all_languages()) {
    const std::string_view other = traits_of(language).resembles;
    EXPECT_TRUE(other.empty() || language_named(other)) << other;
  }
}

TEST(Registry, NoTraitOrHookIsMisspelled) {
  for (const Language language : all_languages()) {
    std::string_view table;
    for (const std::string_view line : split(data_file(language_name(language)), "\n")) {
      if (line.starts_with('[')) table = line;
      const std::string_view key = line.substr(0, line.find(" = "));
      if (key == line || key.starts_with('#') || is_one_of(key, "extends beyond_c precedence"))
        continue;
      if (table.empty()) EXPECT_THAT(boost::pfr::names_as_array<Traits>(), testing::Contains(key));
      if (table == "[hooks]")
        EXPECT_THAT(boost::pfr::names_as_array<Hooks>(), testing::Contains(key));
    }
  }
}

TEST(Registry, EveryTraitAndHookIsDocumented) {
  const std::string manual = workspace::read_bytes(COGNATE_SOURCE_DIR "/synonyms/README.md");
  const auto expect_all = [&](const auto& names) {
    for (const std::string_view name : names)
      EXPECT_TRUE(contains(manual, "`" + std::string(name) + "`")) << name;
  };
  expect_all(boost::pfr::names_as_array<Traits>());
  expect_all(boost::pfr::names_as_array<Hooks>());
}

}  // namespace
}  // namespace cognate::syntax
