#include "lsp/features/fixes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "support/text.h"

namespace cognate::lsp {
namespace {

// A menu shows about this much of a line.
constexpr std::size_t kLongestShown = 48;
constexpr std::size_t kContext = 10;

bool splits_word(std::string_view text, std::size_t at) {
  const auto is_word = [](char letter) {
    return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           (letter & 0x80) != 0;
  };
  return at > 0 && at < text.size() && is_word(text[at - 1]) && is_word(text[at]);
}

// How many bytes two texts share at their start and at their end, in whole words.
std::pair<std::size_t, std::size_t> shared_ends(std::string_view old, std::string_view code) {
  std::size_t start = std::ranges::mismatch(old, code).in1 - old.begin();
  while (splits_word(old, start) || splits_word(code, start)) --start;
  old.remove_prefix(start);
  code.remove_prefix(start);
  std::size_t end =
      std::mismatch(old.rbegin(), old.rend(), code.rbegin(), code.rend()).first - old.rbegin();
  while (end > 0 && (splits_word(old, old.size() - end) || splits_word(code, code.size() - end)))
    --end;
  return {start, end};
}

// Of a long line, the part that changed and a little around it.
std::string changed_part(std::string_view old, std::string_view code) {
  if (code.size() <= kLongestShown) return std::string(code);
  const auto [same_start, same_end] = shared_ends(old, code);
  std::size_t begin = same_start - std::min(same_start, kContext);
  std::size_t end = code.size() - same_end + std::min(same_end, kContext);
  while (splits_word(code, begin)) ++begin;
  while (splits_word(code, end)) ++end;
  return fmt::format("{}{}{}", begin > 0 ? "…" : "", trim(code.substr(begin, end - begin)),
                     end < code.size() ? "…" : "");
}

std::string change_of(const repair::Patch& patch, std::string_view old) {
  if (!patch.summary.empty()) return patch.summary;
  const std::string_view code = trim(patch.replacement);
  if (old.empty()) return fmt::format("Insert `{}` after line {}", code, patch.end_line);
  if (code.empty()) return fmt::format("Delete line {}", patch.start_line);
  if (code != trim(old)) return fmt::format("Change to `{}`", changed_part(trim(old), code));
  return fmt::format("{} line {}", old.size() < patch.replacement.size() ? "Indent" : "Unindent",
                     patch.start_line);
}

}  // namespace

std::optional<FixTarget> fix_target(const ActionParams& params) {
  if (!params.only.empty() && std::ranges::count(params.only, kQuickFix) == 0) return std::nullopt;
  for (const ForeignDiagnostic& diagnostic : params.diagnostics) {
    if (diagnostic.source != "cognate" && diagnostic.severity <= ForeignDiagnostic::kWarning)
      return FixTarget{diagnostic.range.start.line + 1, diagnostic};
  }
  if (params.trigger != ActionParams::kInvoked) return std::nullopt;
  return FixTarget{params.range.start.line + 1};
}

std::vector<PatchChoice> choices_of(const std::vector<repair::Patch>& patches,
                                    const engine::Buffer& buffer, const Editor& editor) {
  const syntax::Source& source = buffer.source();
  std::vector<PatchChoice> choices;
  std::map<std::string, int> uses;
  for (const repair::Patch& patch : patches) {
    const auto [span, text] = patch.edit_in(source);
    const auto [start, end] = shared_ends(source.text(span), text);
    const syntax::Span differing{span.begin + static_cast<std::uint32_t>(start),
                                 span.end - static_cast<std::uint32_t>(end)};
    choices.push_back(
        {.change = change_of(patch, source.text(span)),
         .check = std::string(patch.status()),
         .replaced = {editor.uri_of(buffer.path()), range_of(source, differing, editor.encoding)},
         .replacement = text.substr(start, text.size() - start - end)});
    ++uses[choices.back().change];
  }
  for (PatchChoice& choice : choices) {
    const Position at = choice.replaced.range.start;
    if (uses[choice.change] > 1)
      choice.change += fmt::format(" at {}:{}", at.line + 1, at.character + 1);
    choice.title = fmt::format("{} ({})", choice.change, choice.check);
  }
  return choices;
}

std::vector<CodeAction> fix_actions(const FixTarget& target,
                                    const std::vector<repair::Patch>& patches,
                                    const engine::Buffer& buffer, const Editor& editor) {
  const std::string uri = editor.uri_of(buffer.path());
  std::vector<CodeAction> actions;
  const std::vector<PatchChoice> choices = choices_of(patches, buffer, editor);
  for (const repair::Patch& patch : patches) {
    CodeAction action{choices[actions.size()].title, kQuickFix};
    if (patch.tested && actions.empty()) action.preferred = true;
    if (target.diagnostic) action.diagnostics = {*target.diagnostic};
    const workspace::Edit edit = patch.edit_in(buffer.source());
    // A menu can stay open for long, so where it can be, the version is checked again when chosen.
    if (editor.resolves_edits()) {
      action.data = {.location = {uri, range_of(buffer.source(), edit.span, editor.encoding)},
                     .version = buffer.version(),
                     .replacement = edit.text};
    } else {
      action.edit = editor.edit(buffer, {edit});
    }
    actions.push_back(std::move(action));
  }
  const Position start{target.line - 1};
  const auto offer = [&](const char* title, const char* command) {
    actions.push_back(
        {title, kQuickFix, Command{title, command, {{{uri, {start, start}}, buffer.version()}}}});
  };
  if (patches.empty()) offer("Suggest a fix for this line", kSuggestFix);
  if (!editor.documents.settings().test_command.empty())
    offer("Find a fix for this line that passes the tests", kTestFixes);
  return actions;
}

}  // namespace cognate::lsp
