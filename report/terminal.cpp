#include "report/terminal.h"

#include <fmt/format.h>

#include "support/platform/environment.h"
#include "support/platform/own_process.h"
#include "support/text.h"

namespace cognate::report {

std::string styled(Style style, std::string_view text) {
  static const bool colour = platform::is_terminal(stdout) && own_variable("NO_COLOR").empty();
  if (!colour) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

std::string printable(std::string_view text) {
  std::string shown;
  unsigned char previous = 0;
  for (const unsigned char byte : valid_utf8(text)) {
    if (byte == '\t') {
      shown += "    ";
    } else if (byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else if (previous == 0xC2 && byte < 0xA0) {  // the controls U+0080 to U+009F
      shown.pop_back();
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += static_cast<char>(byte);
    }
    previous = byte;
  }
  return shown;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace cognate::report
