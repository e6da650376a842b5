// Byte-level byte-pair encoding, read from the tokenizer.json format of the Hugging Face hub.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/decoding/beam_search.h"

namespace cognate::repair {

using models::Token;
using models::Tokens;

// Cheap to copy, and safe to share between threads.
class Tokenizer {
 public:
  using Merges = std::vector<std::pair<std::string, std::string>>;

  // Throws Error, naming `file_name`, for a damaged file or another kind of tokenizer.
  static Tokenizer parse(std::string_view json, const std::string& file_name);
  // A tokenizer.json that splits before spaces, and has a token for each byte, merge and word.
  static std::string describe(const std::vector<std::string>& specials, const Merges& merges,
                              const std::vector<std::string>& words);

  // Text that spells a special token stays text.
  Tokens encode(std::string_view text) const;
  // For text that is not to be split further.
  void encode_word(std::string_view word, Tokens& tokens) const;
  // The token for exactly these bytes.
  std::optional<Token> piece(std::string_view bytes) const;
  std::optional<Token> special(std::string_view name) const;
  // Empty for a special or unknown token.
  std::string_view text_of(Token token) const;
  std::size_t size() const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace cognate::repair
