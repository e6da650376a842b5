#include "engine/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"

namespace cognate::engine {

Target parse_target(std::string_view argument) {
  Target target{argument};
  std::error_code absent;
  for (int numbers = 0; numbers < 2 && !std::filesystem::exists(target.path, absent); ++numbers) {
    const std::size_t colon = argument.rfind(':');
    if (colon == std::string_view::npos) break;
    const std::string_view digits = argument.substr(colon + 1);
    argument = argument.substr(0, colon);
    std::uint32_t line = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), line);
    if (error == std::errc() && end == digits.end() && line > 0) {
      target = {argument, line};
    } else if (std::filesystem::exists(argument, absent)) {
      throw Error(fmt::format("{}: {:?} is not a line number", argument, digits));
    } else {
      break;
    }
  }
  return target;
}

workspace::FunctionRef load_function(const Target& target, const Context& context) {
  const workspace::FilePtr file = workspace::load_file(target.path, context);
  const syntax::Tree& tree = file->tree;
  const std::string path = workspace::display_path(file->path);
  if (target.line) {
    const std::uint32_t index = tree.function_at_line(*target.line);
    if (index == syntax::kNone) {
      throw Error(fmt::format("{}:{}: no function at this line", path, *target.line));
    }
    return {file, index};
  }
  const auto count = std::ranges::count(tree.functions, syntax::kNone, &syntax::Function::parent);
  if (count != 1) {
    throw Error(fmt::format("{} has {} functions; name one as FILE:LINE", path, count));
  }
  return {file, 0};
}

bool Target::is_folder() const {
  std::error_code absent;
  return !line && std::filesystem::is_directory(path, absent);
}

workspace::Workspace load_target(const Target& target, const ProjectFinder& projects,
                                 const Context& context) {
  if (target.is_folder()) return projects.only({target.path}).load(context);
  return {{workspace::load_file(target.path, context)}};
}

}  // namespace cognate::engine
