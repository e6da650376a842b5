#include "report/page_places.h"

#include <algorithm>

#include "analysis/clones/comment_lines.h"
#include "analysis/workspace/disk.h"

namespace cognate::report {
namespace {

void mark(std::vector<bool>& lines, const workspace::Place& place) {
  lines.resize(std::max<std::size_t>(lines.size(), place.end_line + 1));
  std::fill(lines.begin() + place.start_line, lines.begin() + place.end_line + 1, true);
}

Json runs_of(const std::vector<bool>& shown, const syntax::Source& source) {
  Json runs = Json::array();
  for (std::uint32_t line = 1; line < shown.size(); ++line) {
    if (!shown[line]) continue;
    const std::uint32_t first = line;
    while (line + 1 < shown.size() && shown[line + 1]) ++line;
    runs.push_back({first, source.text({source.line(first).begin, source.line(line).end})});
  }
  return runs;
}

}  // namespace

PagePlaces::PagePlaces(const workspace::Files& files) {
  for (const workspace::FilePtr& file : files) add(file);
}

std::size_t PagePlaces::add(const workspace::FilePtr& file) {
  const auto [entry, is_new] = numbers_.try_emplace(file->path, files_.size());
  if (is_new) files_.push_back({file});
  return entry->second;
}

std::size_t PagePlaces::add(const workspace::FilePtr& file, const workspace::Place& place) {
  const std::size_t number = add(file);
  const auto [entry, is_new] =
      known_.try_emplace({number, place.start_line, place.end_line, place.name}, places_.size());
  if (is_new) {
    places_.push_back({number, place.start_line, place.end_line, place.name, place.owner});
    mark(files_[number].shown, place);
  }
  return entry->second;
}

void PagePlaces::mark_copied(const clones::Fragment& fragment) {
  std::vector<bool>& copied = files_[add(fragment.file)].copied;
  mark(copied, fragment.place());
  for (const std::uint32_t line : clones::comment_lines(fragment.tree(), fragment.span()))
    copied[line] = false;
}

Json PagePlaces::files_json() const {
  Json list = Json::array();
  for (const auto& [file, shown, copied] : files_) {
    list.push_back({{"path", workspace::display_path(file->path)},
                    {"language", language_name(file->tree.language)},
                    {"lines", clones::count_code_lines(file->tree)},
                    {"copied", std::ranges::count(copied, true)},
                    {"code", runs_of(shown, file->tree.source)}});
  }
  return list;
}

}  // namespace cognate::report
