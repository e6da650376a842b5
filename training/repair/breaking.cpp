#include "training/repair/breaking.h"

#include <algorithm>
#include <array>

#include "analysis/repair/candidates/line_edits.h"
#include "support/text.h"

namespace cognate::training {
namespace {

using repair::Lexemes;

// By EditKind. Leaving something out is the commonest mistake, and the hardest to learn to undo.
constexpr std::array<double, repair::kEditKinds> kShares{17, 13, 11, 9, 3, 7, 24, 6, 6, 4, 2, 7};
constexpr int kAttempts = 12;

// Both edits of `line`, if the second lies wholly after the first.
std::optional<Lexemes> combined(const Lexemes& line, const Lexemes& first, const Lexemes& second) {
  const auto same_end = std::mismatch(line.rbegin(), line.rend(), first.rbegin(), first.rend());
  const std::ptrdiff_t tail = same_end.first - line.rbegin();
  const std::ptrdiff_t cut = std::ssize(line) - tail;
  if (std::ranges::mismatch(line, second).in1 - line.begin() < cut) return std::nullopt;
  Lexemes both(first.begin(), first.end() - tail);
  both.insert(both.end(), second.begin() + cut, second.end());
  if (repair::unmatched_brackets(both) != repair::unmatched_brackets(line)) return std::nullopt;
  return both;
}

}  // namespace

bool is_breakable(const repair::Listing& listing, std::size_t index) {
  const repair::ListedLine& line = listing.lines[index];
  const bool acts =
      !line.expressions.empty() || is_one_of(line.lexemes[0], "break continue return");
  return acts && line.depth > 0 && line.lexemes[0] != "#" && line.lexemes.size() < 38;
}

std::optional<repair::Line> break_line(const repair::Listing& listing, std::size_t index,
                                       std::mt19937_64& random) {
  const repair::ListedLine& line = listing.lines[index];
  // In Python, the last line of a block may be nested too deeply or not deeply enough.
  if (listing.traits().indented_blocks && line.lexemes.back() != ":" && random() % 20 == 0) {
    const repair::Line& previous = listing.lines[index - 1];
    const bool last =
        index + 1 == listing.lines.size() || listing.lines[index + 1].depth < line.depth;
    if (previous.depth > line.depth) return repair::Line{line.depth + 1, line.lexemes};
    if (last && previous.depth == line.depth && line.depth > 1)
      return repair::Line{line.depth - 1, line.lexemes};
  }

  const repair::Scope scope(listing, index);
  std::discrete_distribution<std::size_t> kinds(kShares.begin(), kShares.end());
  const std::size_t wanted = random() % 6 == 0 ? 2 : 1;
  std::vector<Lexemes> chosen;
  for (int attempt = 0; attempt < kAttempts && chosen.size() < wanted; ++attempt) {
    auto edits =
        repair::edits_of(listing, index, scope, static_cast<repair::EditKind>(kinds(random)));
    if (!edits.empty()) chosen.push_back(std::move(edits[random() % edits.size()]));
  }
  if (chosen.empty()) return std::nullopt;
  auto both = combined(line.lexemes, chosen.front(), chosen.back());
  if (!both) both = combined(line.lexemes, chosen.back(), chosen.front());
  const bool twice = chosen.size() == 2 && both && *both != line.lexemes;
  return repair::Line{line.depth, twice ? *both : chosen[0]};
}

}  // namespace cognate::training
