#include "training/algorithms/textbook.h"

#include <toml++/toml.h>

#include "analysis/syntax/parser.h"

namespace cognate::training {

std::vector<syntax::Tree> textbook_files() {
  const toml::table textbook = toml::parse(
#include "textbook.inc"
  );
  std::vector<syntax::Tree> trees;
  for (const toml::node& file : textbook["file"].ref<toml::array>()) {
    const auto language = syntax::language_named(file.at_path("language").ref<std::string>());
    trees.push_back(syntax::parse(file.at_path("text").ref<std::string>(), {language.value()}));
  }
  return trees;
}

}  // namespace cognate::training
