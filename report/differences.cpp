#include "report/differences.h"

#include <fmt/format.h>

#include "analysis/drift/differences/differences.h"
#include "report/terminal.h"

namespace cognate::report {

Json differences_json(const workspace::FunctionRef& left, const workspace::FunctionRef& right) {
  Json list = Json::array();
  for (const drift::Difference& difference : drift::differences(left, right)) {
    list.push_back({{"left_line", difference.left_line},
                    {"right_line", difference.right_line},
                    {"message", difference.message()}});
  }
  return list;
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

}  // namespace cognate::report
