#include "analysis/repair/locating/project_files.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace cognate::repair {

ProjectFiles::ProjectFiles(workspace::Files files, std::filesystem::path root)
    : files_(std::move(files)), root_(std::move(root)) {
  for (const workspace::FilePtr& file : files_) by_name_.emplace(file->path.filename(), file);
}

workspace::Files ProjectFiles::named(std::string_view path) const {
  std::vector<std::string_view> steps = split(path, "/\\");
  std::erase_if(steps, [](std::string_view step) { return is_one_of(step, ". .."); });
  if (steps.empty()) return {};
  workspace::Files best;
  std::ptrdiff_t longest = 0;
  for (auto [entry, end] = by_name_.equal_range(steps.back()); entry != end; ++entry) {
    const std::string relative = entry->second->path.lexically_relative(root_);
    const std::vector<std::string_view> own = split(relative, "/");
    const auto [left, own_left] =
        std::mismatch(steps.rbegin(), steps.rend(), own.rbegin(), own.rend());
    // With more on both sides, it is a namesake in a library.
    if (left != steps.rend() && own_left != own.rend()) continue;
    const std::ptrdiff_t common = left - steps.rbegin();
    if (common > longest) best.clear();
    longest = std::max(longest, common);
    if (common == longest) best.push_back(entry->second);
  }
  return best;
}

std::vector<Mark> ProjectFiles::marks_in(std::string_view output) const {
  std::vector<Mark> marks;
  for (const std::string_view line : split(output, "\r\n")) {
    for (const std::string_view word : split(line, " \t\"'():[],=")) {
      if (!contains(word, ".")) continue;
      const std::string_view rest = line.substr(word.data() + word.size() - line.data());
      for (const std::string_view joint : {":", "(", ":[", "\", line ", ":line "}) {
        std::uint32_t number = 0;
        if (!rest.starts_with(joint)) continue;
        const char* end =
            std::from_chars(rest.data() + joint.size(), rest.data() + rest.size(), number).ptr;
        if (number == 0) continue;
        const std::string_view said = rest.substr(end - rest.data());
        for (const workspace::FilePtr& file : named(word)) {
          if (number <= file->tree.source.line_count())
            marks.push_back({file, number,
                             trim(said.substr(std::min(
                                 said.size(), said.find_first_not_of(":,)] 0123456789"))))});
        }
      }
    }
  }
  return marks;
}

}  // namespace cognate::repair
