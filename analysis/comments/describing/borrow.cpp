#include "analysis/comments/describing/borrow.h"

#include <algorithm>
#include <map>

#include "analysis/comments/describing/stereotypes.h"
#include "analysis/comments/learning/adaptation.h"
#include "analysis/comments/learning/proposals.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/synonyms.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxDetails = 3;

class Reteller {
 public:
  Reteller(const Subject& twin, const Subject& own)
      : tree_(own.tree()), renamed_(pair_parameters(twin, own)) {}

  const Renaming& renamed() const { return renamed_; }

  // Nothing, if the text does not carry over.
  std::string retell(std::string_view text) const {
    if (!is_fit_to_write(text)) return {};
    std::string retold;
    bool in_code = false;
    for (std::size_t at = 0; at < text.size();) {
      if (!syntax::is_word_character(text[at])) {
        in_code ^= text[at] == '`';
        retold += text[at++];
        continue;
      }
      const std::size_t begin = at;
      while (at < text.size() && syntax::is_word_character(text[at])) ++at;
      const std::string word = translated(text.substr(begin, at - begin), in_code);
      if (word.empty()) return {};
      retold += word;
    }
    return retold;
  }

 private:
  std::string translated(std::string_view word, bool in_code) const {
    const syntax::Synonyms& language = syntax::synonyms_for({tree_.language});
    if (is_one_of(word, "null nil None nullptr NULL")) return std::string(language.null_literal);
    if (in_code && is_one_of(lower_case(word), "true false")) {
      return std::string(syntax::unified(language.spellings, lower_case(word)));
    }
    const bool is_name =
        in_code || contains(word, "_") ||
        (std::ranges::any_of(word.substr(1), syntax::is_upper) && syntax::is_lower(word[0])) ||
        (syntax::words_in(word).size() > 1 && word.size() > 5 && syntax::is_lower(word.back()));
    const bool is_letter = word.size() == 1 && word != "a" && word != "s";
    if (const auto renamed = renamed_.find(word);
        renamed != renamed_.end() && (is_name || is_letter)) {
      return renamed->second;
    }
    if (!is_name || syntax::is_digit(word[0])) return std::string(word);
    std::string_view spelled_otherwise;
    const std::string plain = syntax::plain_name(word);
    for (std::uint32_t symbol = 1; symbol < tree_.symbols.size(); ++symbol) {
      const std::string_view name = tree_.text_of_symbol(symbol);
      if (name == word) return std::string(word);
      if (name.size() <= 2 * word.size() && syntax::plain_name(name) == plain)
        spelled_otherwise = name;
    }
    return std::string(spelled_otherwise);
  }

  const syntax::Tree& tree_;
  Renaming renamed_;
};

}  // namespace

bool borrow(const Subject& twin, const Function& function, Mood mood, Description& description) {
  const Prose prose = twin.prose();
  const Reteller reteller(twin, function.subject);
  std::string_view rest = prose.opening;
  const auto next_sentence = [&] {
    const std::string_view sentence = first_sentence(rest);
    rest = trim(rest.substr(sentence.data() + sentence.size() - rest.data()), " .");
    const std::string retold = reteller.retell(sentence);
    return contains(retold, " ") ? capitalised(retold) + "." : "";
  };
  const std::string summary = in_mood(next_sentence(), mood);
  if (summary.empty()) return false;
  // A plain comment above a function is often an aside, or the title of a section.
  const std::string_view text = trim(twin.tree().source.text(twin.comment));
  const bool is_plain =
      (text.starts_with("// ") || text.starts_with("/* ")) && !twin.traits().plain_comments;
  const bool needs_verb = is_plain || function.subject.traits().comments_open_with_name;
  if (needs_verb && !mood_of(summary)) return false;
  description.source_of_summary = SummarySource::Twin;
  description.summary = summary;
  Words details;
  while (!rest.empty() && details.size() < kMaxDetails) {
    std::string sentence = next_sentence();
    if (sentence.empty()) break;
    details.push_back(std::move(sentence));
  }
  description.details.insert(description.details.begin(), details.begin(), details.end());

  const auto retell_into = [&](std::vector<Entry>& entries, std::string_view name, const Tag& tag) {
    const auto entry = std::ranges::find(entries, name, &Entry::name);
    const std::string retold = reteller.retell(first_sentence(tag.text));
    if (entry != entries.end() && !retold.empty()) entry->text = uncapitalised(retold);
  };
  for (const Tag& tag : prose.tags) {
    const auto renamed = reteller.renamed().find(tag.name);
    if (tag.kind == Tag::Kind::Parameter && renamed != reteller.renamed().end()) {
      retell_into(description.parameters, renamed->second, tag);
    }
    // NumPy's text begins with a type, and so may all of Sphinx's.
    const bool is_prose =
        tag.form != Form::NumPy && !contains(twin.tree().source.text(tag.span), "rtype");
    if (tag.kind == Tag::Kind::Result && is_prose) retell_into(description.result, "", tag);
    if (tag.kind == Tag::Kind::Thrown) retell_into(description.thrown, tag.name, tag);
  }
  return true;
}

}  // namespace cognate::comments
