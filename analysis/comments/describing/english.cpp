#include "analysis/comments/describing/english.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/data_files.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {

const std::string& word_list(const std::string& key) {
  static const syntax::WordLists lists = syntax::word_lists("english", "words");
  return lists.at(key);
}

bool is_listed(std::string_view word, const std::string& key) {
  return is_one_of(word, word_list(key));
}

std::vector<std::string_view> meanings_of(std::string_view word) {
  static const syntax::WordLists meanings = syntax::word_lists("english", "meanings");
  const auto found = meanings.find(word);
  return split(found == meanings.end() ? std::string_view() : found->second, " ");
}

Words words_of(std::string_view name) {
  if (name.starts_with("m_")) name.remove_prefix(2);
  const bool mixed_case = std::ranges::any_of(name, syntax::is_lower);
  Words words;
  for (const std::string_view word : syntax::words_in(name)) {
    const bool acronym = mixed_case && word.size() > 1 && syntax::is_upper(word[1]);
    words.push_back(acronym ? std::string(word) : lower_case(word));
  }
  // `full?` asks what `isFull` does.
  if (name.ends_with('?') && !words.empty() && !words[0].ends_with('s') &&
      !is_one_of(words[0], "can should"))
    words.insert(words.begin(), "is");
  return words;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::string listed(std::span<const std::string> items, const std::string& conjunction) {
  if (items.size() < 2) return joined(items);
  return joined(items.first(items.size() - 1), ", ") + " " + conjunction + " " + items.back();
}

std::string spelled_out(const std::string& word) {
  static const syntax::WordLists long_forms = syntax::word_lists("english", "abbreviations");
  const auto found = long_forms.find(word);
  return found == long_forms.end() ? word : found->second;
}

std::string stem_of(std::string word) {
  for (const std::string_view ending :
       {"ation", "ing", "ies", "ied", "ion", "ed", "es", "s", "e", "y"}) {
    if (word.size() >= ending.size() + 3 && word.ends_with(ending) && !word.ends_with("ss")) {
      word.resize(word.size() - ending.size());
      break;
    }
  }
  if (word.size() > 3 && word.back() == word[word.size() - 2]) word.pop_back();
  return word;
}

std::string root_of(const std::string& word) { return stem_of(spelled_out(word)); }

bool is_filler(const std::string& word) {
  static const auto roots = [] {
    std::unordered_set<std::string> all;
    for (const char* key : {"filler", "leading", "neutral", "prepositions"}) {
      for (const std::string_view each : split(word_list(key), " "))
        all.insert(root_of(std::string(each)));
    }
    return all;
  }();
  return word == "s" || word == "it" || roots.contains(root_of(word));
}

Words content_of(std::string_view text) {
  Words roots;
  for (const std::string& word : plain_words(text)) {
    if (!is_filler(word)) roots.push_back(root_of(word));
  }
  return roots;
}

bool is_descriptive(std::string_view name) {
  const Words words = words_of(name);
  return !words.empty() && std::ranges::none_of(name, syntax::is_digit) &&
         !is_preposition(words.front()) && !is_preposition(words.back()) &&
         !is_one_of(words.front(), "is has can should the this that self") &&
         std::ranges::all_of(words, [](const std::string& word) {
           return spelled_out(word).size() > 2 || is_one_of(lower_case(word), "id of to");
         });
}

bool is_verb(std::string_view word) {
  static const auto verbs = [] {
    const auto list = split(word_list("verbs"), " ");
    return std::unordered_set(list.begin(), list.end());
  }();
  return verbs.contains(word);
}

std::string verb_in(std::string_view word) {
  std::string lower = lower_case(word);
  if (is_verb(lower)) return lower;
  if (!lower.ends_with('s') || lower.size() < 4) return {};
  const std::size_t size = lower.size();
  for (const std::string& stem :
       {lower.substr(0, size - 1), lower.substr(0, size - 2), lower.substr(0, size - 3) + "y"}) {
    if (is_verb(stem) && third_person(stem) == lower) return stem;
  }
  return {};
}

std::optional<Mood> mood_of(std::string_view sentence) {
  const std::string_view first = sentence.substr(0, sentence.find_first_of(" ,."));
  const std::string verb = verb_in(first);
  const std::string_view rest = sentence.substr(first.size());
  // "Copy constructor" has no verb.
  if (verb.empty() || rest.starts_with(" constructor") || rest.starts_with(" assignment") ||
      contains(rest, "?"))
    return std::nullopt;
  return verb.size() == first.size() ? Mood::Commands : Mood::Tells;
}

std::string in_mood(std::string_view sentence, Mood mood) {
  const auto own = mood_of(sentence);
  // "Override to return" speaks to the reader in either mood.
  if (!own || own == mood || sentence.starts_with("Override to ")) return std::string(sentence);
  const std::size_t end = std::min(sentence.find_first_of(" ,."), sentence.size());
  const std::string verb = verb_in(sentence.substr(0, end));
  std::string text = mood == Mood::Tells ? third_person(verb) : verb;
  if (syntax::is_upper(sentence[0])) text = capitalised(text);
  // "Create and return", but not "Get the size and count".
  const std::string_view rest = sentence.substr(end);
  for (std::size_t at = 0; (at = rest.find(" and ", at)) != std::string_view::npos;) {
    const std::string_view clause = rest.substr(at += 5);
    const auto words = split(clause, " .");
    if (mood_of(clause) == own &&
        (at == 5 || (words.size() > 1 && is_one_of(words[1], "a an the it its them this")))) {
      return text.append(rest.substr(0, at)) + in_mood(clause, mood);
    }
  }
  return text.append(rest);
}

bool is_preposition(std::string_view word) { return is_listed(word, "prepositions"); }

bool is_adjective(std::string_view word) {
  return (word.size() > 4 && (word.ends_with("ed") || word.ends_with("ible") ||
                              word.ends_with("ful") || word.ends_with("ous"))) ||
         (word.size() > 5 && word.ends_with("able") && word != "variable") ||
         is_listed(word, "adjectives");
}

std::string third_person(std::string_view verb) {
  const std::string word(verb);
  if (verb.ends_with('y') && !verb.ends_with("ay") && !verb.ends_with("oy")) {
    return word.substr(0, word.size() - 1) + "ies";
  }
  const bool hisses = verb.ends_with('s') || verb.ends_with("sh") || verb.ends_with("ch") ||
                      verb.ends_with('x') || verb == "do";
  return word + (hisses ? "es" : "s");
}

std::string with_article(const std::string& noun) {
  const std::string lower = lower_case(noun);
  // "An HTTP", but "a URL".
  const bool is_spelled = noun.size() > 1 && syntax::is_upper(noun[0]) && syntax::is_upper(noun[1]);
  const bool vowel = lower.find_first_of(is_spelled ? "aefhilmnorsx" : "aeiou") == 0 &&
                     !lower.starts_with("us") && !lower.starts_with("uni");
  return (vowel ? "an " : "a ") + noun;
}

std::string capitalised(std::string text) {
  if (!text.empty() && syntax::is_lower(text[0])) text[0] += 'A' - 'a';
  return text;
}

std::string uncapitalised(std::string text) {
  if (text.size() > 1 && !syntax::is_upper(text[1])) text[0] = syntax::to_lower(text[0]);
  return text;
}

std::string_view first_sentence(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(". ", at)) != std::string_view::npos; ++at) {
    const std::string_view before = text.substr(0, at);
    if (!before.ends_with("e.g") && !before.ends_with("i.e")) return trim(before, " -");
  }
  return trim(text, " .-");
}

Words plain_words(std::string_view text) {
  Words words;
  for (const std::string_view word : syntax::words_in(text)) words.push_back(lower_case(word));
  return words;
}

std::string as_code(std::string_view code) { return "`" + std::string(code) + "`"; }

bool is_harmless(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) &&
         !contains(text, "'''") && text.find_first_of("\\@{}") == std::string_view::npos &&
         !contains(text, "*/") && !contains(text, "/*") && !contains(text, R"(""")") &&
         !contains(text, "?/");
}

}  // namespace cognate::comments
