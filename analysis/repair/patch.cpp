#include "analysis/repair/patch.h"

#include "analysis/repair/candidates/line_format.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

std::string_view line_end_of(const syntax::Source& source, std::uint32_t number) {
  return source.text({source.line(number).end, source.line(number + 1).begin});
}

}  // namespace

std::string_view Patch::status() const {
  if (tested) return "passes the tests";
  return checked == Checked::Compiled ? "compiles, not tested" : "parses, not tested";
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
