#include "analysis/repair/errors/site.h"

#include <algorithm>

#include "analysis/repair/patch.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

bool has_any(std::string_view text, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"),
                             [&](std::string_view phrase) { return contains(text, phrase); });
}

// Clang's own edit may drop a name or a value, which is seldom what a person wants.
bool loses_code(const Site& site, const std::vector<compiler::Replacement>& fix_it) {
  const syntax::Language language = site.tree().language;
  const auto& keywords = syntax::synonyms_for({language}).library.keywords;
  std::ptrdiff_t balance = 0;
  for (const auto& [begin, end, text] : fix_it) {
    balance -=
        std::ranges::count_if(lex(site.source().text({begin, end}), language), [&](auto lexeme) {
          return kind_of(lexeme) != LexemeKind::Symbol && std::ranges::count(keywords, lexeme) == 0;
        });
    balance += std::ranges::count_if(
        lex(text, language), [](auto lexeme) { return kind_of(lexeme) != LexemeKind::Symbol; });
  }
  return balance < 0 && !site.says("extra qualification|did you mean simply");
}

// Clang takes the nearest name that it knows, however far that is.
double belief_in_spelling(const Site& site, const compiler::Replacement& replacement) {
  const auto last_word = [](std::string_view name) { return name.substr(name.rfind(':') + 1); };
  const std::string_view written =
      last_word(site.source().text({replacement.begin, replacement.end}));
  const std::string_view meant = last_word(replacement.text);
  if (written.empty() || meant.empty() || kind_of(written) != LexemeKind::Word || written == meant)
    return 0.95;
  if (!may_be_misspelt(written, meant)) return 0.45;
  return written.size() < 4 ? 0.6 : 0.88;
}

// In `f(min, max, mid)`, the last is hardly a misspelling of the first.
bool repeats_argument(const Tokens& tokens, const workspace::Edit& edit) {
  const auto is_argument = [&](std::size_t at) {
    return is_one_of(tokens[at - 1], "( ,") && is_one_of(tokens[at + 1], ", )");
  };
  const std::size_t own = tokens.at(edit.span.begin);
  if (!is_argument(own) || tokens.span(own).end != edit.span.end) return false;
  for (std::size_t at = own - 2; tokens[at + 1] == "," && is_argument(at); at -= 2) {
    if (tokens[at] == edit.text) return true;
  }
  for (std::size_t at = own + 2; tokens[at - 1] == "," && is_argument(at); at += 2) {
    if (tokens[at] == edit.text) return true;
  }
  return false;
}

// `*new T` compiles where a value is wanted, and Clang itself advises it.
bool leaks(const Tokens& tokens, const workspace::Edit& edit) {
  const std::size_t next = tokens.at(edit.span.end);
  return edit.text.starts_with('*') && tokens[next] == "new";
}

}  // namespace

Site::Site(const workspace::File& file, compiler::Diagnosis given,
           const workspace::Files& neighbours, compiler::Compiler& compiler)
    : file(&file),
      error(std::move(given)),
      neighbours(&neighbours),
      compiler(&compiler),
      tokens(file.tree),
      line(std::min(source().line_of(error.offset), source().line_count())),
      token(tokens.at(error.offset)) {
  if (const std::uint32_t index = tree().function_at_line(line); index != syntax::kNone)
    function = tree().functions[index];
}

bool Site::says(std::string_view phrases) const { return has_any(error.message, phrases); }

bool Site::mentions(std::string_view phrases) const {
  return says(phrases) || std::ranges::any_of(error.notes, [&](const compiler::Note& note) {
           return has_any(note.message, phrases);
         });
}

std::vector<std::string_view> Site::quoted() const {
  const std::string_view message = error.message;
  std::vector<std::string_view> texts;
  for (std::size_t open = message.find('\''); open != std::string_view::npos;) {
    const std::size_t close = message.find('\'', open + 1);
    if (close == std::string_view::npos) break;
    if (close > open + 1) texts.push_back(message.substr(open + 1, close - open - 1));
    open = message.find('\'', close + 1);
  }
  return texts;
}

std::vector<compiler::Name> Site::names_at(std::size_t index) const {
  if (!is_open) return {};
  return compiler->names_at(tokens.span(index).begin).names;
}

workspace::Edit Site::before(std::size_t index, std::string text) const {
  return {{tokens.span(index).begin, tokens.span(index).begin}, std::move(text)};
}

workspace::Edit Site::after(std::size_t index, std::string text) const {
  return {{tokens.span(index).end, tokens.span(index).end}, std::move(text)};
}

workspace::Edit Site::instead_of(std::size_t index, std::string text) const {
  return {tokens.span(index), std::move(text)};
}

workspace::Edit Site::without(std::size_t first, std::size_t last) const {
  syntax::Span span{tokens.span(first).begin, tokens.span(last - 1).end};
  const std::string& text = source().text();
  if (text[span.end] == ' ' &&
      (span.begin == 0 || contains(" \t\r\n(<", text.substr(span.begin - 1, 1)))) {
    ++span.end;
  } else if (span.begin > 0 && text[span.begin - 1] == ' ' && !tokens.is_word(last)) {
    --span.begin;
  }
  return {span, ""};
}

workspace::Edit Site::line_before(std::uint32_t number, const std::string& text) const {
  const std::uint32_t begin = source().line(number).begin;
  const std::string end = line_end_in(source());
  const bool ends_open = begin > 0 && !contains("\r\n", source().text({begin - 1, begin}));
  return {{begin, begin}, ends_open ? end + text : text + end};
}

void Site::offer(double belief, workspace::Edits edits, std::string summary) {
  if (std::ranges::any_of(edits, [&](const auto& edit) { return leaks(tokens, edit); })) return;
  if (edits.size() == 1 && repeats_argument(tokens, edits[0])) belief = std::min(belief, 0.4);
  std::ranges::stable_sort(edits, {}, [](const workspace::Edit& edit) { return edit.span.begin; });
  const auto overlap = [](const workspace::Edit& one, const workspace::Edit& next) {
    return next.span.begin < one.span.end;
  };
  if (!edits.empty() && std::ranges::adjacent_find(edits, overlap) == edits.end())
    remedies.push_back({std::move(edits), belief, std::move(summary)});
}

void offer_fix_its(Site& site) {
  const auto offer = [&](const std::vector<compiler::Replacement>& fix_it, double belief) {
    workspace::Edits edits;
    for (const auto& [begin, end, text] : fix_it) {
      if (begin > end || end > site.source().text().size()) return;
      const bool deletes =
          text.empty() && begin < end && site.tokens.span(site.tokens.at(begin)).begin == begin;
      edits.push_back(deletes ? site.without(site.tokens.at(begin), site.tokens.at(end - 1) + 1)
                              : workspace::Edit{{begin, end}, text});
    }
    if (!loses_code(site, fix_it)) site.offer(belief, std::move(edits));
  };
  const std::vector<compiler::Replacement>& fix_it = site.error.fix_it;
  if (!fix_it.empty())
    offer(fix_it, site.says("did you mean") ? belief_in_spelling(site, fix_it[0]) : 0.9);
  double belief = 0.8;
  for (const std::vector<compiler::Replacement>& suggestion : site.error.suggestions)
    offer(suggestion, belief *= 0.9);
}

}  // namespace cognate::repair
