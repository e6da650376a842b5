// What the names of functions say of them, by the lists in synonyms/names.toml.
#pragma once

#include <string_view>

namespace cognate::drift {

// In any letter case.
bool is_listed(std::string_view word, std::string_view list);

}  // namespace cognate::drift
