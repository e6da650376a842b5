// The little English that comments need: names as words, verbs, articles and lists.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::comments {

using Words = std::vector<std::string>;

// In lower case, except for acronyms, and without the `m_` of a member.
Words words_of(std::string_view name);
// Lower-cased words with identifiers split, which is how sentences are compared.
Words plain_words(std::string_view text);
std::string joined(std::span<const std::string> words, std::string_view separator = " ");
// "a, b and c".
std::string listed(std::span<const std::string> items, const std::string& conjunction = "and");
// "buffer" for "buf"; any other word stays.
std::string spelled_out(const std::string& word);
// Without the endings of plurals, verbs and nouns made of them. It need not be a word.
std::string stem_of(std::string word);
// The same after spelling it out, so that "buf" and "buffers" are one.
std::string root_of(const std::string& word);
// Whether a lower-case word claims nothing by itself, as "the", "given" and "returns" do not.
bool is_filler(const std::string& word);
// The roots of the other words, with identifiers split.
Words content_of(std::string_view text);
// Whether a name reads as words, unlike `n` or `x2`.
bool is_descriptive(std::string_view name);

// A list under `[words]` in synonyms/english.toml, and whether a word is in it.
const std::string& word_list(const std::string& key);
bool is_listed(std::string_view word, const std::string& key);
// The verbs that a word in a function's name stands for, such as "compare" for "cmp".
std::vector<std::string_view> meanings_of(std::string_view word);

bool is_verb(std::string_view word);
bool is_preposition(std::string_view word);
bool is_adjective(std::string_view word);
// "copy" for "Copy" or "copies"; empty for what is no verb.
std::string verb_in(std::string_view word);
// "copies" for "copy".
std::string third_person(std::string_view verb);
std::string with_article(const std::string& noun);

// "Returns the size" tells, and "Return the size" commands.
enum class Mood : std::uint8_t { Tells, Commands };
// Nothing for a sentence that does not open with a verb, which `in_mood` leaves alone.
std::optional<Mood> mood_of(std::string_view sentence);
std::string in_mood(std::string_view sentence, Mood mood);
// Without its full stop.
std::string_view first_sentence(std::string_view text);

std::string capitalised(std::string text);
// Leaves an acronym alone.
std::string uncapitalised(std::string text);
std::string as_code(std::string_view code);
// Whether text is ASCII that can neither end a comment nor be taken for a tag or an escape.
bool is_harmless(std::string_view text);

}  // namespace cognate::comments
