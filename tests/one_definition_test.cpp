// Two types of one name link without a word, and then share the templates that are made for either.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <regex>

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;

TEST(Headers, DefineNoTwoTypesOfOneName) {
  const std::regex opening(R"((namespace|struct|class|enum class) ([\w:]+)[^;]*\{.*)");
  std::map<std::string, fs::path> homes;
  for (const char* layer :
       {"analysis", "cli", "engine", "lsp", "models", "report", "support", "training"}) {
    for (const fs::path& path :
         fs::recursive_directory_iterator(fs::path(COGNATE_SOURCE_DIR) / layer)) {
      if (path.extension() != ".h") continue;
      std::ifstream header(path);
      std::string scope;
      std::smatch parts;
      for (std::string line; std::getline(header, line);) {
        if (!std::regex_match(line, parts, opening)) continue;
        if (parts[1] == "namespace") {
          scope = parts[2];
        } else {
          EXPECT_EQ(homes.try_emplace(scope + "::" + parts[2].str(), path).first->second, path)
              << line;
        }
      }
    }
  }
  EXPECT_TRUE(homes.contains("cognate::syntax::Source"));
}

}  // namespace
}  // namespace cognate::tests
