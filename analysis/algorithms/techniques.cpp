#include "analysis/algorithms/techniques.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <unordered_map>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::algorithms {
namespace {

constexpr std::string_view kTechniques =
#include "techniques.inc"
    ;
constexpr std::size_t kLongestPhrase = 3;  // in words

const toml::array& entries() {
  static const toml::table file = toml::parse(kTechniques);
  return *file["technique"].as_array();
}

auto field(std::size_t technique, std::string_view key) {
  return toml::node_view(entries()[technique])[key];
}

std::vector<std::string_view> list(std::size_t technique, std::string_view key) {
  return split(field(technique, key).value_or(std::string_view()), "|");
}

// By the hash of a phrase without its spaces.
const std::unordered_map<std::uint64_t, std::vector<Mention>>& phrases() {
  static const auto all = [] {
    std::unordered_map<std::uint64_t, std::vector<Mention>> found;
    for (std::size_t technique = 0; technique < entries().size(); ++technique) {
      for (const bool is_sure : {true, false}) {
        for (const std::string_view phrase : list(technique, is_sure ? "names" : "hints"))
          found[syntax::word_hash(fmt::to_string(fmt::join(split(phrase, " "), "")))].push_back(
              {technique, is_sure});
      }
    }
    return found;
  }();
  return all;
}

// "A*" has a sign for a word, unless it is a product or a pointer.
std::vector<std::string_view> words_with_stars(std::string_view text) {
  std::vector<std::string_view> words = syntax::words_in(text);
  for (std::string_view& word : words) {
    const std::string_view rest = text.substr(word.data() - text.data(), 3);
    if (rest.starts_with("A*") && (rest.size() == 2 || !syntax::is_word_character(rest[2])))
      word = "astar";
  }
  return words;
}

}  // namespace

std::vector<std::string> technique_names() {
  std::vector<std::string> names(entries().size());
  for (std::size_t index = 0; index < names.size(); ++index)
    names[index] = field(index, "name").value_or("");
  return names;
}

const std::vector<Technique>& techniques() {
  static const auto all = [] {
    const std::vector<std::string> names = technique_names();
    std::vector<Technique> read(names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
      read[index] = {names[index],
                     {},
                     list(index, "headings"),
                     list(index, "calls"),
                     field(index, "structure").value_or(false)};
      for (const std::string_view other : list(index, "resembles"))
        read[index].resembles.push_back(std::ranges::find(names, other) - names.begin());
    }
    return read;
  }();
  return all;
}

std::vector<Mention> mentions_in(std::string_view text) {
  const std::vector<std::string_view> words = words_with_stars(text);
  std::vector<Mention> mentions;
  for (std::size_t at = 0; at < words.size();) {
    const std::vector<Mention>* longest = nullptr;
    std::size_t end = at + 1;
    std::string joined;
    for (std::size_t last = at; last < std::min(words.size(), at + kLongestPhrase); ++last) {
      const auto found = phrases().find(syntax::word_hash(joined += words[last]));
      if (found == phrases().end()) continue;
      longest = &found->second;
      end = last + 1;
    }
    at = end;
    if (longest == nullptr) continue;
    for (const Mention& mention : *longest) {
      if (mention.technique != kOrdinary)
        mentions.push_back({mention.technique, mention.is_sure, at == words.size()});
    }
  }
  return mentions;
}

std::vector<std::string> labels_meant_by(std::string_view words,
                                         const std::vector<std::string>& labels) {
  const auto plain = [](std::string_view text) {
    std::string letters = lower_case(text);
    std::erase_if(letters, [](char letter) { return contains(" -_'", {&letter, 1}); });
    return letters;
  };
  const std::string wanted = plain(words);
  std::vector<std::string> known;
  std::vector<std::string> meant;
  for (const std::string& label : labels) {
    if (label.empty()) continue;
    if (plain(label) == wanted) return {label};
    known.push_back(label);
    if (!wanted.empty() && contains(plain(label), wanted)) meant.push_back(label);
  }
  if (!meant.empty()) return meant;
  for (const Mention& mention : mentions_in(words)) {
    const std::string& name = techniques()[mention.technique].name;
    if (std::ranges::count(known, name) > 0) meant.push_back(name);
  }
  if (meant.empty())
    throw Error(fmt::format("no label is like `{}`; there are: {}", words, fmt::join(known, ", ")));
  return meant;
}

}  // namespace cognate::algorithms
