#include "analysis/repair/model/tokenizer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "models/files/whole_number.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

using Json = nlohmann::json;
using Pattern = std::shared_ptr<pcre2_code>;

constexpr std::size_t kMaxTokens = std::size_t{1} << 20U;
// Merging is quadratic in a word's length, so longer ones are cut.
constexpr std::size_t kMaxWordBytes = 256;
constexpr std::string_view kByteLevelPattern =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

// The format writes each byte as a printable character.
const std::array<std::string, 256>& byte_characters() {
  static const auto characters = [] {
    std::array<std::string, 256> all;
    for (unsigned byte = 0, spare = 256; byte < 256; ++byte) {
      const bool printable = (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
      const unsigned code = printable ? byte : spare++;
      if (code >= 0x80) all[byte] += static_cast<char>(0xC0U | (code >> 6U));
      all[byte] += static_cast<char>(code < 0x80 ? code : 0x80U | (code & 0x3FU));
    }
    return all;
  }();
  return characters;
}

std::string printable(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += byte_characters()[byte];
  return text;
}

std::string bytes_of(std::string_view text) {
  static const auto bytes_by_character = [] {
    std::unordered_map<std::string_view, char> all;
    for (unsigned byte = 0; byte < 256; ++byte)
      all[byte_characters()[byte]] = static_cast<char>(byte);
    return all;
  }();
  std::string bytes;
  while (!text.empty()) {
    const auto found =
        bytes_by_character.find(text.substr(0, static_cast<unsigned char>(text[0]) < 0x80 ? 1 : 2));
    if (found == bytes_by_character.end()) return {};
    bytes += found->second;
    text.remove_prefix(found->first.size());
  }
  return bytes;
}

// Matches and the text between them both become pieces.
void split_by(const Pattern& pattern, std::string_view text,
              std::vector<std::string_view>& pieces) {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create_from_pattern(pattern.get(), nullptr), pcre2_match_data_free);
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  std::size_t done = 0;
  while (done < text.size() &&
         pcre2_match(pattern.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), done,
                     PCRE2_NOTEMPTY, match.get(), nullptr) > 0) {
    if (bounds[0] > done) pieces.push_back(text.substr(done, bounds[0] - done));
    pieces.push_back(text.substr(bounds[0], bounds[1] - bounds[0]));
    done = bounds[1];
  }
  if (done < text.size()) pieces.push_back(text.substr(done));
}

std::vector<Pattern> patterns_of(const Json& splitter, const std::string& file_name) {
  std::vector<Pattern> patterns;
  const auto add = [&](std::string_view text) {
    int code = 0;
    PCRE2_SIZE offset = 0;
    patterns.emplace_back(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                      PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &code, &offset, nullptr),
        pcre2_code_free);
    if (!patterns.back()) throw Error(file_name + " is damaged: a pattern in it does not compile");
  };
  bool byte_level = false;
  for (const Json& step : splitter.value("pretokenizers", Json::array({splitter}))) {
    const std::string type = step.value("type", "");
    if (type == "ByteLevel" && !step.value("add_prefix_space", false)) {
      byte_level = true;
      if (step.value("use_regex", true)) add(kByteLevelPattern);
    } else if (type == "Digits") {
      add(step.value("individual_digits", false) ? R"(\p{N})" : R"(\p{N}+)");
    } else if (type == "Split" && step.at("behavior") == "Isolated") {
      add(step.at("pattern").at("Regex").get<std::string>());
    } else {
      throw Error(file_name + ": the pre-tokenizer '" + type + "' is not supported");
    }
  }
  if (!byte_level) throw Error(file_name + " is not a byte-level BPE tokenizer");
  return patterns;
}

std::uint64_t pair_of(Token left, Token right) {
  return (static_cast<std::uint64_t>(left) << 32U) | static_cast<std::uint32_t>(right);
}

}  // namespace

struct Tokenizer::Tables {
  struct Merge {
    std::size_t rank;
    Token result;
  };

  std::vector<std::string> texts;
  std::unordered_map<std::string_view, Token> pieces;
  std::map<std::string, Token, std::less<>> specials;
  std::unordered_map<std::uint64_t, Merge> merges;
  std::vector<Pattern> patterns;
  bool whole_words = false;
};

Tokenizer Tokenizer::parse(std::string_view json, const std::string& file_name) try {
  // Copying a deeply nested value would overflow the stack.
  const Json file = Json::parse(json, [](int depth, auto, auto&) { return depth < 16; });
  const Json& model = file.at("model");
  if (model.value("type", "BPE") != "BPE" || !file.at("pre_tokenizer").is_object())
    throw Error(file_name + " is not a byte-level BPE tokenizer");
  auto tables = std::make_shared<Tables>();
  Tokenizer tokenizer;
  tokenizer.tables_ = tables;
  tables->patterns = patterns_of(file.at("pre_tokenizer"), file_name);
  tables->whole_words = model.value("ignore_merges", false);

  const auto text_at = [&](const Json& id) -> std::string& {
    const std::uint64_t token = whole_number(id);
    if (token >= kMaxTokens) throw Error(file_name + " is damaged: a token's id is out of range");
    if (token >= tables->texts.size()) tables->texts.resize(token + 1);
    return tables->texts[token];
  };
  for (const auto& [text, id] : model.at("vocab").items()) text_at(id) = bytes_of(text);
  for (const Json& added : file.value("added_tokens", Json::array())) {
    text_at(added.at("id")).clear();
    tables->specials[added.at("content").get<std::string>()] = added.at("id").get<Token>();
  }
  for (Token token = 0; token < std::ssize(tables->texts); ++token) {
    if (!tables->texts[token].empty()) tables->pieces[tables->texts[token]] = token;
  }
  for (const Json& merge : model.at("merges")) {
    const std::string both =
        merge.is_string() ? merge.get<std::string>()
                          : merge.at(0).get<std::string>() + " " + merge.at(1).get<std::string>();
    const std::string left = bytes_of(both.substr(0, both.find(' ')));
    const std::string right = bytes_of(both.substr(both.find(' ') + 1));
    const std::array ids{tokenizer.piece(left), tokenizer.piece(right),
                         tokenizer.piece(left + right)};
    if (!ids[0] || !ids[1] || !ids[2])
      throw Error(file_name + " is damaged: a merge is not in its vocabulary");
    tables->merges.emplace(pair_of(*ids[0], *ids[1]),
                           Tables::Merge{tables->merges.size(), *ids[2]});
  }
  return tokenizer;
} catch (const Json::exception&) {
  throw Error(file_name + " is damaged: it is not a whole tokenizer.json");
}

std::string Tokenizer::describe(const std::vector<std::string>& specials, const Merges& merges,
                                const std::vector<std::string>& words) {
  Json added = Json::array();
  for (const std::string& name : specials)
    added.push_back({{"id", added.size()}, {"content", name}});
  Json vocabulary = Json::object();
  const auto add = [&](const std::string& text) {
    vocabulary.emplace(text, specials.size() + vocabulary.size());
  };
  for (const std::string& character : byte_characters()) add(character);
  Json pairs = Json::array();
  for (const auto& [left, right] : merges) {
    pairs.push_back(printable(left) + " " + printable(right));
    add(printable(left + right));
  }
  for (const std::string& word : words) add(printable(word));
  const Json steps{
      {{"type", "Split"}, {"behavior", "Isolated"}, {"pattern", {{"Regex", " ?[^ ]+"}}}},
      {{"type", "ByteLevel"}, {"use_regex", false}}};
  return Json{
      {"added_tokens", added},
      {"pre_tokenizer", {{"type", "Sequence"}, {"pretokenizers", steps}}},
      {"model",
       {{"type", "BPE"}, {"ignore_merges", true}, {"vocab", vocabulary}, {"merges", pairs}}}}
      .dump();
}

Tokens Tokenizer::encode(std::string_view text) const {
  std::vector<std::string_view> words{text};
  for (const Pattern& pattern : tables_->patterns) {
    for (const std::string_view word : std::exchange(words, {})) split_by(pattern, word, words);
  }
  Tokens tokens;
  for (const std::string_view word : words) encode_word(word, tokens);
  return tokens;
}

void Tokenizer::encode_word(std::string_view word, Tokens& tokens) const {
  if (const auto whole = tables_->whole_words ? piece(word) : std::nullopt) {
    tokens.push_back(*whole);
    return;
  }
  for (std::size_t done = 0; done < word.size(); done += kMaxWordBytes) {
    Tokens parts;
    for (const char& byte : word.substr(done, kMaxWordBytes)) {
      // Some vocabularies lack the bytes that their text never had.
      if (const auto token = piece({&byte, 1})) parts.push_back(*token);
    }
    while (true) {
      const Tables::Merge* best = nullptr;
      std::ptrdiff_t place = 0;
      for (std::ptrdiff_t at = 0; at + 1 < std::ssize(parts); ++at) {
        const auto merge = tables_->merges.find(pair_of(parts[at], parts[at + 1]));
        if (merge == tables_->merges.end() || (best != nullptr && best->rank <= merge->second.rank))
          continue;
        best = &merge->second;
        place = at;
      }
      if (best == nullptr) break;
      parts[place] = best->result;
      parts.erase(parts.begin() + place + 1);
    }
    tokens.insert(tokens.end(), parts.begin(), parts.end());
  }
}

std::optional<Token> Tokenizer::piece(std::string_view bytes) const {
  const auto found = tables_->pieces.find(bytes);
  return found == tables_->pieces.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Token> Tokenizer::special(std::string_view name) const {
  const auto found = tables_->specials.find(name);
  return found == tables_->specials.end() ? std::nullopt : std::optional(found->second);
}

std::string_view Tokenizer::text_of(Token token) const {
  return token < std::ssize(tables_->texts) ? std::string_view(tables_->texts[token]) : "";
}

std::size_t Tokenizer::size() const { return tables_->texts.size(); }

}  // namespace cognate::repair
