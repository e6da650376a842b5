// Text for a terminal: colour when there is one, and users' text made harmless.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace cognate::report {

// The values are those of ANSI.
enum class Style : std::uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

// Plain unless standard output is a terminal and NO_COLOR is unset.
std::string styled(Style style, std::string_view text);

// One line of valid UTF-8 that cannot steer a terminal. Tabs become spaces.
std::string printable(std::string_view text);

// "1 file", "12,345 files".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace cognate::report
