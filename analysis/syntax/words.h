// The words in names and prose, however a language spells them: `maxLen`, `max_len` and `MAX_LEN`
// have the same ones.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::syntax {

// Views of `text`, split at changes of case, at digits and at whatever is not a letter.
std::vector<std::string_view> words_in(std::string_view text);

// Lower case, without underscores or the `m_` of a member.
std::string plain_name(std::string_view name);

// Equal for words that differ only in case or a plural's "s".
std::uint64_t word_hash(std::string_view word);

// Of a whole name, from its words. One language's `getCount()` is another's `count`.
std::uint64_t symbol_hash(const std::vector<std::string_view>& words);
inline std::uint64_t name_hash(std::string_view name) { return symbol_hash(words_in(name)); }

}  // namespace cognate::syntax
