#include "analysis/repair/edits/precedents.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/hash.h"
#include "support/text.h"

namespace cognate::repair {

Precedents::Cues Precedents::cues_of(syntax::Language language, std::string_view second_last,
                                     std::string_view last, std::string_view old, bool is_first) {
  const std::uint64_t family = hash_text(language_name(base_language(language)));
  const std::uint64_t after_one = hash_combine(family, hash_text(last));
  const std::uint64_t at_old = hash_combine(is_first ? 1 : 0, hash_text(old));
  return {static_cast<std::uint32_t>(family), static_cast<std::uint32_t>(at_old),
          static_cast<std::uint32_t>(after_one),
          static_cast<std::uint32_t>(hash_combine(after_one, hash_text(second_last))),
          static_cast<std::uint32_t>(hash_combine(at_old, hash_text(last)))};
}

Precedents::Precedents(Lexemes lexemes, std::vector<Entry> entries)
    : lexicon_(std::move(lexemes)), entries_(std::move(entries)) {
  const auto order = [](const Entry& entry) {
    return std::tuple(entry.cue, -std::popcount(entry.projects), entry.lexeme);
  };
  if (!std::ranges::is_sorted(entries_, {}, order)) std::ranges::sort(entries_, {}, order);
}

// The lexicon as lines, an empty line, and the entries.
std::vector<std::uint8_t> Precedents::bytes() const {
  std::string text;
  for (const std::string& lexeme : lexicon_) text += lexeme + '\n';
  text += '\n';
  text.append(reinterpret_cast<const char*>(entries_.data()), entries_.size() * sizeof(Entry));
  return {text.begin(), text.end()};
}

std::optional<Precedents> Precedents::parse(std::span<const std::uint8_t> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::size_t end = text.find("\n\n");
  if (end == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> lexemes = split(text.substr(0, end), "\n");
  std::vector<Entry> entries((text.size() - end - 2) / sizeof(Entry));
  if (!entries.empty()) std::memcpy(entries.data(), &text[end + 2], entries.size() * sizeof(Entry));
  if (std::ranges::any_of(entries,
                          [&](const Entry& each) { return each.lexeme >= lexemes.size(); }))
    return std::nullopt;
  return Precedents({lexemes.begin(), lexemes.end()}, std::move(entries));
}

bool Precedents::is_common(std::string_view lexeme) const {
  return std::ranges::binary_search(lexicon_, lexeme, std::less());
}

std::span<const Precedents::Entry> Precedents::after(std::uint32_t cue) const {
  return std::ranges::equal_range(entries_, cue, {}, &Entry::cue);
}

}  // namespace cognate::repair
