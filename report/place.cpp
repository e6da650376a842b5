#include "report/place.h"

#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "report/terminal.h"

namespace cognate::report {

std::string location(const std::filesystem::path& path, std::uint32_t line) {
  return fmt::format("{}:{}", printable(workspace::display_path(path)), line);
}

std::string describe(const workspace::Place& place) {
  const std::string where = styled(Style::Cyan, location(place.path, place.start_line));
  return place.name.empty() ? where : where + " " + printable(place.name);
}

}  // namespace cognate::report
