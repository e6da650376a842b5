// The files in synonyms/, which are compiled into the program.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cognate::syntax {

// The text of synonyms/NAME.toml.
std::string_view data_file(std::string_view name);

// One table of such a file: its keys, and the words of each key's string between single spaces.
using WordLists = std::map<std::string, std::string, std::less<>>;
WordLists word_lists(std::string_view name, std::string_view table);

}  // namespace cognate::syntax
