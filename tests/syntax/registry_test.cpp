// The files in synonyms/ against the code that reads them.
#include <gmock/gmock.h>

#include <boost/pfr.hpp>
#include <regex>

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

TEST(Registry, EachEditorStartsTheServerForEveryLanguage) {
  for (const auto& [file, pattern] :
       {std::pair("vscode/package.json", R"re("onLanguage:([\w-]+)")re"),
        std::pair("neovim/lsp/cognate.lua", R"re( "(\w+)",)re"),
        std::pair("emacs/cognate.el", R"([ (]([a-z+]+)-mode)")}) {
    const std::string text =
        workspace::read_bytes(std::string(COGNATE_SOURCE_DIR "/editors/") + file);
    const std::regex name(pattern);
    std::vector<Language> served;
    for (std::sregex_iterator match(text.begin(), text.end(), name), end; match != end; ++match) {
      if (const auto dialect = dialect_named(match->str(1))) served.push_back(dialect->language);
    }
    EXPECT_THAT(served, testing::IsSupersetOf(all_languages())) << file;
    for (const std::string_view component : {"vue", "svelte", "astro"})
      EXPECT_TRUE(contains(text, component)) << file << " lacks " << component;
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
