#include "report/comments.h"

#include <array>
#include "report/json.h"
#include "report/place.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using comments::Comment;

std::string origin_of(comments::SummarySource source) {
  if (source == comments::SummarySource::Placeholder) return "to be filled in";
  return (source == comments::SummarySource::Project || source == comments::SummarySource::Writer
              ? "from the "
              : "from a ") +
         std::string(source_name(source));
}

}  // namespace

std::string_view source_name(comments::SummarySource source) {
  constexpr std::array kNames{"rule", "model", "twin", "project", "writer", "placeholder"};
  return kNames.at(static_cast<std::size_t>(source));
}

std::string comments_json(const engine::CommentResults& results) {
  Json list = Json::array();
  for (const Comment& comment : results.comments) {
    list.push_back({{"target", place_json(comment.target)},
                    {"kind", comment.of_class ? "class" : "method"},
                    {"stereotype", comment.stereotype},
                    {"summary", comment.summary},
                    {"text", comment.text},
                    {"source", source_name(comment.source_of_summary)},
                    {"line", comment.line},
                    {"replaces", comment.replaced}});
  }
  Json left = Json::array();
  for (const auto& [target, message] : results.mismatches)
    left.push_back({{"target", place_json(target)}, {"message", message}});
  return json_text({{"comments", std::move(list)},
                    {"mismatches", std::move(left)},
                    {"left", results.undescribed},
                    {"unchecked", unchecked_json(results.left_out)}});
}

std::string mismatches_text(const std::vector<comments::Mismatch>& mismatches) {
  std::string text;
  for (const auto& [target, message] : mismatches)
    text += describe(target) + " " + printable(message) + "\n";
  return text;
}

std::string comments_text(const std::vector<Comment>& comments, CommentView view) {
  if (comments.empty()) return "No comments to add.\n";
  if (view == CommentView::Written) {
    const std::size_t added = std::ranges::count(comments, 0U, &Comment::replaced);
    return "Wrote " + counted(added, "comment") +
           (added < comments.size() ? " and mended " + std::to_string(comments.size() - added)
                                    : "") +
           ".\n";
  }
  std::string text;
  for (const Comment& comment : comments) {
    text += describe(comment.target);
    if (view == CommentView::Missing) {
      text += comment.replaced > 0 ? " has tags that do not match its signature\n"
                                   : " has no comment\n";
      continue;
    }
    text += comment.replaced > 0
                ? " (tags mended)\n"
                : " (" + comment.stereotype + ", " + origin_of(comment.source_of_summary) + ")\n";
    const syntax::Source lines(comment.text);
    for (std::uint32_t line = 1; line <= lines.line_count(); ++line) {
      text += printable(lines.text(lines.line(line))) + "\n";
    }
    text += "\n";
  }
  return text;
}

}  // namespace cognate::report
