#include "lsp/features/hover.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lsp/protocol/uri.h"
#include "support/text.h"

namespace cognate::lsp {
namespace {

// A code span with more backticks than the text has keeps any name or path as plain text.
std::string code_span(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  const std::string fence(std::ranges::count(text, '`') + 1, '`');
  return fmt::format("{0}{1}{2}{1}{0}", fence, contains(text, "`") ? " " : "", text);
}

// Encoded anew, since an editor's own URI may hold brackets.
std::string link_to(const engine::NavigationTarget& target, const Editor& editor) {
  return uri_of_path(path_of_uri(editor.uri_of(target.file->path)).value());
}

std::string twin_list(const engine::Finding& finding, const Editor& editor, bool markdown) {
  std::string text = markdown ? "**Twins**\n" : "Twins";
  for (const engine::NavigationTarget& twin : finding.others) {
    std::string name = twin.name;
    std::string place = editor.label(twin, finding.here);
    if (markdown) {
      name = code_span(name);
      place = fmt::format("[{}]({}#L{})", code_span(place), link_to(twin, editor),
                          twin.source().line_of(twin.anchor.begin));
    }
    text +=
        fmt::format("\n- {}: {} at {} ({:.0f}%)", syntax::language_title(twin.file->tree.language),
                    name, place, twin.score * 100);
  }
  return text;
}

}  // namespace

std::optional<Hover> hover(const engine::Review& review, const PositionParams& params,
                           const Editor& editor) {
  const bool markdown = std::ranges::count(editor.can.hover_formats, "markdown") > 0;
  std::optional<Range> name;
  const auto is_hovered = [&](const engine::NavigationTarget& target) {
    const Range range = editor.range(target, target.anchor);
    if (params.position < range.start || params.position > range.end) return false;
    name = range;
    return true;
  };
  std::vector<std::string> paragraphs;
  for (const engine::Finding& finding : review.findings) {
    if (finding.code == engine::Finding::Code::Twin && is_hovered(finding.here)) {
      paragraphs.push_back(twin_list(finding, editor, markdown));
    }
  }
  for (const auto& [index, label] : review.algorithms.by_function) {
    if (!is_hovered(
            engine::NavigationTarget::of(workspace::FunctionRef{review.buffer->file(), index})))
      continue;
    paragraphs.push_back(fmt::format("{0}Algorithm{0}: {1} ({2:.0f}%)", markdown ? "**" : "",
                                     label.name, label.probability * 100));
  }
  if (!name) return std::nullopt;
  return Hover{markdown ? "markdown" : "plaintext",
               fmt::format("{}", fmt::join(paragraphs, "\n\n")), *name};
}

}  // namespace cognate::lsp
