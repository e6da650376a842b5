#include "cli/report/differences.h"

#include <fmt/format.h>

#include "cli/report/terminal.h"

namespace cognate::cli {

Json differences_json(const workspace::FunctionRef& /*left*/,
                      const workspace::FunctionRef& /*right*/) {
  return Json::array();
}

std::string differences_text(const workspace::FunctionRef& left,
                             const workspace::FunctionRef& right) {
  std::string text;
  for (const Json& difference : differences_json(left, right)) {
    const std::string lines = fmt::format("lines {} and {}:", difference["left_line"].dump(),
                                          difference["right_line"].dump());
    text += fmt::format("      {} {}\n", styled(Style::Yellow, lines),
                        printable(difference["message"].get<std::string>()));
  }
  return text;
}

}  // namespace cognate::cli
