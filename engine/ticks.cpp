#include "engine/ticks.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

constexpr std::size_t kShortestId = 7;

}  // namespace

Ticks::Ticks(const std::filesystem::path& root)
    : file_(root / ".cognate-upstream"),
      text_(std::filesystem::exists(file_) ? workspace::read_bytes(file_) : "") {}

bool Ticks::names(std::string_view item, std::string_view commit, std::string_view name) {
  const std::size_t colon = std::min(item.find(':'), item.size());
  return colon >= kShortestId && commit.starts_with(item.substr(0, colon)) &&
         (colon == item.size() || item.substr(colon + 1) == name);
}

std::optional<std::string> Ticks::find(std::string_view commit, std::string_view name) const {
  std::optional<std::string> latest;
  for (const std::string_view line : split(text_, "\r\n")) {
    const std::size_t tab = std::min(line.find('\t'), line.size());
    if (names(line.substr(0, tab), commit, name)) latest = trim(line.substr(tab));
  }
  return latest;
}

void Ticks::add(const std::string& item, const std::string& reason) {
  std::string line = reason.empty() ? item : item + "\t" + reason;
  std::ranges::replace(line, '\n', ' ');
  text_ += (text_.empty() || text_.ends_with('\n') ? "" : "\n") + line + "\n";
  workspace::write_atomically(file_, text_);
}

void record_revision(const workspace::Settings& settings, const std::filesystem::path& config,
                     std::string_view revision) {
  const std::filesystem::path settings_file =
      config.empty() ? settings.root / workspace::kSettingsFile : config;
  const std::string& was = settings.upstream.revision;
  std::string text = workspace::read_bytes(settings_file);
  for (const std::string_view line : split(text, "\r\n")) {
    const std::size_t key = line.find("revision");
    const std::size_t value = line.find(was, line.find_first_of("\"'", key));
    if (was.empty() || value == std::string_view::npos || trim(line).starts_with('#')) continue;
    workspace::write_atomically(
        settings_file, text.replace(line.data() - text.data() + value, was.size(), revision));
    return;
  }
  throw Error(fmt::format("{}: cannot find `upstream.revision`; set it to \"{}\"",
                          workspace::display_path(settings_file), revision));
}

}  // namespace cognate::engine
