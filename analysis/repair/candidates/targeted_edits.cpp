#include "analysis/repair/candidates/targeted_edits.h"

#include <algorithm>

#include "analysis/syntax/synonyms.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kMostPerTwin = 3;

// What a line says in any language: no punctuation, types or receivers, and shared spellings.
Lexemes gist_of(const Lexemes& lexemes, syntax::Language language) {
  const syntax::Synonyms& synonyms = syntax::synonyms_for({language});
  Lexemes gist;
  for (const std::string& lexeme : lexemes) {
    if (is_one_of(lexeme, "( ) [ ] { } ; : , . -> :: let var const final auto int long mut") ||
        synonyms.self_names.contains(lexeme) || synonyms.namespaces.contains(lexeme) ||
        lexeme == "this")
      continue;
    const std::string_view shared =
        syntax::unified(synonyms.calls, syntax::unified(synonyms.operators, lexeme));
    gist.push_back(kind_of(shared) == LexemeKind::Word
                       ? syntax::plain_name(shared)
                       : std::string(shared == ":=" ? "=" : shared));
  }
  return gist;
}

// The twin's line that is most like the gap's, and stands between the most alike neighbours.
const Line* matching_line(const Gap& gap, const Listing& twin, LineRange range) {
  const auto gist_at = [](const Listing& listing, std::size_t index) {
    return index < listing.lines.size() ? gist_of(listing.lines[index].lexemes, listing.language())
                                        : Lexemes{};
  };
  const auto unlikeness = [&](std::size_t own, std::size_t other) {
    const Lexemes left = gist_at(*gap.listing, own);
    const Lexemes right = gist_at(twin, other);
    return static_cast<double>(edit_distance(left, right)) /
           static_cast<double>(std::max({left.size(), right.size(), std::size_t{1}}));
  };
  const Line* best = nullptr;
  double least = 2;
  for (std::size_t at = range.first; at < range.last; ++at) {
    const double own = unlikeness(gap.anchor, at);
    const double all =
        (3 * own) + (unlikeness(gap.anchor - 1, at - 1) + unlikeness(gap.anchor + 1, at + 1)) / 2;
    if (own > 0.5 || all >= least) continue;
    least = all;
    best = &twin.lines[at];
  }
  return best;
}

}  // namespace

std::vector<Line> lines_from_twins(const Gap& gap, const std::vector<workspace::FunctionRef>& twins,
                                   const std::vector<Line>& edits, const Vocabulary& vocabulary) {
  std::vector<Line> lines;
  const syntax::Language language = gap.listing->language();
  const Line old = gap.line();
  for (const workspace::FunctionRef& twin : twins) {
    const Listing listing(twin.tree());
    const workspace::Place place = twin.place();
    const Line* match = matching_line(
        gap, listing, {listing.index_of(place.start_line), listing.index_of(place.end_line + 1)});
    if (match == nullptr) continue;
    const Lexemes wanted = gist_of(match->lexemes, listing.language());
    const auto known = [&](const std::string& lexeme) {
      return kind_of(lexeme) != LexemeKind::Word || vocabulary.words.contains(lexeme) ||
             vocabulary.members.contains(lexeme);
    };
    if (syntax::same_family(language, listing.language()) &&
        std::ranges::all_of(match->lexemes, known)) {
      lines.push_back({old.depth, match->lexemes});
      continue;
    }
    const std::size_t before = edit_distance(gist_of(old.lexemes, language), wanted);
    std::vector<std::pair<std::size_t, const Line*>> closer;
    for (const Line& edit : edits) {
      const std::size_t after = edit_distance(gist_of(edit.lexemes, language), wanted);
      // Dropping what the twin merely spells differently is no fix.
      if (after < before && (after == 0 || edit.lexemes.size() >= old.lexemes.size()))
        closer.emplace_back(after, &edit);
    }
    std::ranges::stable_sort(closer, {}, [](const auto& entry) { return entry.first; });
    for (std::size_t at = 0;
         at < std::min(closer.size(), kMostPerTwin) && closer[at].first == closer[0].first; ++at)
      lines.push_back(*closer[at].second);
  }
  return lines;
}

std::vector<Line> mended_typos(const Gap& gap, const Vocabulary& vocabulary) {
  const Listing& listing = *gap.listing;
  const Line old = gap.line();
  const bool broken = listing.tree->functions[listing.lines[gap.anchor].function].has_error;
  std::vector<Line> lines;
  const auto put = [&](std::size_t first, std::size_t last, const Lexemes& replacement) {
    Lexemes& lexemes = lines.emplace_back(old).lexemes;
    lexemes.insert(lexemes.erase(lexemes.begin() + first, lexemes.begin() + last),
                   replacement.begin(), replacement.end());
  };
  for (std::size_t at = 0; at < old.lexemes.size(); ++at) {
    const std::string& lexeme = old.lexemes[at];
    if (broken) {
      for (const char* missing : {";", ")", "]", ":", ",", "{"}) put(at + 1, at + 1, {missing});
      if (kind_of(lexeme) == LexemeKind::Symbol) put(at, at + 1, {});
      if (lexeme == "=") put(at, at + 1, {"=="});
    }
    // A word that the file has nowhere else, and that no library has, may be misspelt.
    const auto& library = syntax::synonyms_for({listing.language()}).library;
    const auto in = [&](const auto& words) {
      return std::ranges::find(words, lexeme) != words.end();
    };
    if (kind_of(lexeme) != LexemeKind::Word || lexeme.size() < 3 || in(library.keywords) ||
        in(library.globals) || in(library.members) || listing.uses.at(lexeme) > 1)
      continue;
    const bool member = at > 0 && selects_member(old.lexemes[at - 1], listing.language());

    for (const std::string& name : member ? vocabulary.members : vocabulary.words) {
      if (may_be_misspelt(lexeme, name)) put(at, at + 1, {name});
    }
  }
  return lines;
}

}  // namespace cognate::repair
