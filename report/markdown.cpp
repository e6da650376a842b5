#include "report/markdown.h"

#include "support/text.h"

namespace cognate::report {

std::string markdown_words(std::string_view text) {
  // A forge finds these in the rendered text, so only an unseen character stops it.
  constexpr std::string_view kWordJoiner = "&#8288;";
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view sign = text.substr(at, 1);
    if (contains("\\`*_[]<>&~|$#!", sign)) escaped += '\\';
    escaped += sign;
    if (contains("@#!", sign) || text.substr(at).starts_with("://") ||
        text.substr(at).starts_with("ww."))
      escaped += kWordJoiner;
  }
  return escaped;
}

std::string markdown_code(std::string_view text) {
  std::string fence = "`";
  while (contains(text, fence)) fence += '`';
  const std::string padding = fence.size() > 1 ? " " : "";
  return fence + padding + std::string(text) + padding + fence;
}

}  // namespace cognate::report
