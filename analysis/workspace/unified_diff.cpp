#include "analysis/workspace/unified_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace cognate::workspace {
namespace {

constexpr std::size_t kContextLines = 3;

struct Line {
  char sign;
  std::string text;  // with its line feed, if it has one
};

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  return lines;
}

// Keeps each old line that still follows. That is not always the shortest diff, but a true one.
void compare(std::string_view before, std::string_view after, std::vector<Line>& diff) {
  const auto fresh = lines_of(after);
  auto next = fresh.begin();
  for (const std::string_view line : lines_of(before)) {
    const auto kept = std::find(next, fresh.end(), line);
    for (; kept != fresh.end() && next != kept; ++next) diff.push_back({'+', std::string(*next)});
    diff.push_back({kept == fresh.end() ? '-' : ' ', std::string(line)});
    if (kept != fresh.end()) ++next;
  }
  for (; next != fresh.end(); ++next) diff.push_back({'+', std::string(*next)});
}

std::vector<Line> lines_for(std::string_view before, const Edits& edits) {
  std::vector<Line> diff;
  std::size_t done = 0;  // always at the start of a line
  const auto keep_until = [&](std::size_t end) {
    for (const auto line : lines_of(before.substr(done, end - done)))
      diff.push_back({' ', std::string(line)});
    done = end;
  };
  const auto line_start = [&](std::size_t at) { return before.substr(0, at).rfind('\n') + 1; };
  // Each is widened to whole lines, together with those that it then meets.
  for (auto next = edits.begin(); next != edits.end();) {
    keep_until(line_start(next->span.begin));
    std::string after;
    std::size_t copied = done;
    std::size_t end = 0;
    do {
      after.append(before.substr(copied, next->span.begin - copied)).append(next->text);
      copied = next->span.end;
      const bool is_whole =
          line_start(copied) == copied && (after.empty() || after.ends_with('\n'));
      end = is_whole ? copied : std::min(before.find('\n', copied), before.size() - 1) + 1;
      ++next;
    } while (next != edits.end() && next->span.begin < end);
    compare(before.substr(done, end - done), after.append(before.substr(copied, end - copied)),
            diff);
    done = end;
  }
  keep_until(before.size());
  return diff;
}

// As git writes it: a tab ends a name with spaces, and one with escapes is quoted.
std::string label(std::string_view path) {
  std::string escaped;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    escaped +=
        byte < ' ' || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  if (escaped != path) return '"' + escaped + '"';
  return path.find(' ') == std::string_view::npos ? escaped : escaped + '\t';
}

}  // namespace

std::string unified_diff(const std::filesystem::path& name, std::string_view before,
                         const Edits& edits) {
  const std::vector<Line> diff = lines_for(before, edits);
  std::vector<bool> is_shown(diff.size());
  for (std::size_t at = 0; at < diff.size(); ++at) {
    if (diff[at].sign == ' ') continue;
    std::fill(is_shown.begin() + (at - std::min(at, kContextLines)),
              is_shown.begin() + std::min(at + kContextLines + 1, diff.size()), true);
  }
  std::string hunks;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t at = 0; at < diff.size();) {
    const bool shows = is_shown[at];
    const std::size_t old_first = old_line;
    const std::size_t new_first = new_line;
    std::string body;
    for (; at < diff.size() && is_shown[at] == shows; ++at) {
      const auto& [sign, text] = diff[at];
      old_line += sign == '+' ? 0 : 1;
      new_line += sign == '-' ? 0 : 1;
      if (shows)
        body += sign + text + (text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    if (!shows) continue;
    hunks += fmt::format("@@ -{},{} +{},{} @@\n{}", old_first, old_line - old_first, new_first,
                         new_line - new_first, body);
  }
  if (hunks.empty()) return {};
  const std::string path = name.generic_string();
  return fmt::format("--- {}\n+++ {}\n{}", label("a/" + path), label("b/" + path), hunks);
}

}  // namespace cognate::workspace
