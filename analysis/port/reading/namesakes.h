// Whether two ports' names are one name, and how one port's name for a thing follows from the
// other's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cognate::port {

// Its letters and digits in lower case, without the `m_` of a member or the `k` of a constant.
std::string bare_name(std::string_view name);
// The same without the `get` or `is` of an accessor, or the module in `Astronomy_MakeTime`.
std::string core_name(std::string_view name);
// What follows the first word and its underscore; empty if there is none.
std::string_view without_prefix(std::string_view name);

inline bool are_namesakes(std::string_view one, std::string_view other) {
  return !one.empty() && !other.empty() && core_name(one) == core_name(other);
}

bool is_capitals(std::string_view name);
// Whether the text has the word, and not only as a part of another.
bool has_word(std::string_view text, std::string_view word);

enum class Casing : std::uint8_t { Humps, Underscores, Squashed };

std::string in_casing(std::string_view name, Casing casing);
// A name with the words of one, in the case of another, and with the marks around that one.
std::string named_like(std::string_view name, std::string_view model);
// The twin's name for `name`, given that it has `theirs` for `own`: `T_ONEWAY` for `Oneway`, if it
// has `T_CALL` for `Call`.
std::string named_by_analogy(std::string_view name, std::string_view own, std::string_view theirs);

}  // namespace cognate::port
