#include "analysis/repair/patch.h"

#include <algorithm>

#include "analysis/repair/candidates/line_format.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

std::string_view line_end_of(const syntax::Source& source, std::uint32_t number) {
  return source.text({source.line(number).end, source.line(number + 1).begin});
}

}  // namespace

std::string_view Patch::status() const {
  if (tested) return "passes the tests";
  if (passed_check) return "passes the check, not tested";
  if (removes_compiler_error && checked != Checked::Compiled)
    return "removes the error, and others remain";
  return checked == Checked::Compiled ? "compiles, not tested" : "parses, not tested";
}

std::size_t lost_lexemes(const Patch& patch) {
  const syntax::Tree& tree = patch.file->tree;
  const auto count_in = [&](std::string_view text) {
    std::size_t count = 0;
    for (const std::string_view line : split(text, "\r\n"))
      count += std::ranges::count_if(lex(line, tree.language), [](std::string_view lexeme) {
        return kind_of(lexeme) != LexemeKind::Symbol;
      });
    return count;
  };
  const std::size_t before = count_in(tree.source.text(patch.edit_in(tree.source).span));
  return before - std::min(before, count_in(patch.replacement));
}

std::string line_end_in(const syntax::Source& source) {
  const std::string_view end = source.line_count() > 0 ? line_end_of(source, 1) : "";
  return std::string(end.empty() ? "\n" : end);
}

std::vector<Hunk> line_hunks(const syntax::Source& before, const syntax::Source& after) {
  const auto hashes_of = [](const syntax::Source& source) {
    std::vector<std::uint64_t> hashes;
    for (std::uint32_t line = 1; line <= source.line_count(); ++line)
      hashes.push_back(hash_text(source.text(source.line(line))));
    return hashes;
  };
  return diff(hashes_of(before), hashes_of(after));
}

Patch patch_to(const syntax::Source& source, const std::string& text) {
  const syntax::Source fresh(text);
  const auto lines = [](const syntax::Source& of, std::uint32_t first, std::uint32_t last) {
    return of.text({of.line(first).begin, of.line(last + 1).begin});
  };
  const auto agree = [&](std::uint32_t old, std::uint32_t other) {
    return lines(source, old, old) == lines(fresh, other, other);
  };
  std::uint32_t first = 1;
  std::uint32_t last = source.line_count();
  std::uint32_t fresh_last = fresh.line_count();
  while (first <= std::min(last, fresh_last) && agree(first, first)) ++first;
  for (; first <= std::min(last, fresh_last) && agree(last, fresh_last); --last) --fresh_last;
  return {first, last, std::string(lines(fresh, first, fresh_last))};
}

Patch patch_for(const Gap& gap, const Line& line) {
  const Listing& listing = *gap.listing;
  const syntax::Source& source = listing.tree->source;
  const ListedLine& anchor = listing.lines[gap.anchor];
  const std::uint32_t number = anchor.number;
  const syntax::Span whole = source.line(number);
  const std::string end(line_end_of(source, number));
  if (gap.inserts()) {
    const std::string text = indentation_for(gap, line.depth) + spell(gap, line.lexemes);
    // A docstring must stay first in its block.
    const bool in_block =
        anchor.lexemes.back() == ":" && gap.taken.first < listing.function_around(gap.anchor).last;
    if (gap.taken.first == gap.anchor || in_block) {
      const std::uint32_t next = listing.lines[gap.taken.first].number;
      return {next, next - 1, text + std::string(line_end_of(source, next - 1))};
    }
    if (!end.empty()) return {number + 1, number, text + end};
    // The file's last line has no end to insert after.
    return {number, number,
            std::string(source.text(whole)).append(line_end_of(source, number - 1)) + text};
  }
  std::string lead(source.text({whole.begin, anchor.spans.front().begin}));
  const std::string tail(source.text({anchor.spans.back().end, whole.end}));
  if (line.lexemes.empty()) {
    const std::string rest = lead + std::string(trim(tail));
    return {number, number, trim(rest).empty() ? "" : rest + end};
  }
  if (line.depth != anchor.depth)
    lead.replace(0, indentation_of(listing, gap.anchor).size(), indentation_for(gap, line.depth));
  return {number, number, lead + spell(gap, line.lexemes) + tail + end};
}

}  // namespace cognate::repair
