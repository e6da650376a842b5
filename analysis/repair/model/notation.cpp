#include "analysis/repair/model/notation.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr Token kFirstLanguage = Notation::kFirstDepth + Notation::kDepths;

enum Family : std::size_t { kName, kType, kConstant, kText };
// Where each family's placeholders start, and where the last ends.
constexpr std::array<std::size_t, 5> kFamilyStarts{0, 40, 56, 72, 96};

Family family_of(std::string_view lexeme) {
  if (kind_of(lexeme) == LexemeKind::String) return kText;
  if (std::ranges::none_of(lexeme, syntax::is_lower) || syntax::is_digit(lexeme[0]))
    return kConstant;
  return syntax::is_upper(lexeme[0]) ? kType : kName;
}

}  // namespace

std::vector<std::string> Notation::specials(const ModelLanguages& languages) {
  std::vector<std::string> names(kFirstLanguage + languages.size() + kFamilyStarts.back());
  for (std::size_t index = 0; index < names.size(); ++index)
    names[index] = "<" + std::to_string(index) + ">";
  return names;
}

Notation::Notation(const Tokenizer& tokenizer, const ModelLanguages& languages,
                   syntax::Language language, std::size_t first_placeholder)
    : tokenizer_(&tokenizer),
      placeholder_base_(kFirstLanguage + static_cast<Token>(languages.size())),
      first_placeholder_(first_placeholder) {
  if (languages.name_at(languages.slot_of(language)) != language_name(language)) {
    const syntax::Traits& traits = traits_of(language);
    sigil_ = traits.variable_sigil;
    block_end_ = traits.block_end;
    const std::vector<std::string_view> words = split(traits.resembling_words, " \n");
    for (std::size_t at = 0; at + 1 < words.size(); at += 2) lend(words[at + 1], words[at]);
  }
  prompt_.append(Tokens{kFirstLanguage + static_cast<Token>(languages.slot_of(language))}, 0);
}

std::optional<Token> Notation::unused_placeholder(std::size_t family) const {
  const std::size_t count = kFamilyStarts[family + 1] - kFamilyStarts[family];
  if (used_[family] == count) return std::nullopt;
  return placeholder_base_ + kFamilyStarts[family] + ((first_placeholder_ + used_[family]) % count);
}

bool Notation::lend(std::string_view piece, std::string_view lexeme) {
  const auto token = tokenizer_->piece(" " + std::string(piece));
  if (!token || !meanings_.try_emplace(*token, " " + std::string(lexeme)).second) return false;
  placeholders_.emplace(lexeme, *token);
  return true;
}

void Notation::introduce(const Line& line) {
  for (const std::string& lexeme : line.lexemes) {
    if (kind_of(lexeme) == LexemeKind::Symbol || placeholders_.contains(lexeme) ||
        lend(std::string_view(lexeme).substr(lexeme.starts_with(sigil_) ? sigil_.size() : 0),
             lexeme))
      continue;
    if (const auto token = unused_placeholder(family_of(lexeme))) {
      ++used_[family_of(lexeme)];
      placeholders_[lexeme] = *token;
      meanings_[*token] = " " + lexeme;
    }
  }
}

void Notation::add_line(const Line& line) {
  if (line.lexemes.size() == 1 && line.lexemes[0] == block_end_) return;
  introduce(line);
  Tokens tokens = answer(line);
  tokens.pop_back();
  prompt_.append(tokens, position_);
  position_ += static_cast<std::int32_t>(tokens.size());
}

std::int32_t Notation::add_gap() {
  prompt_.append(Tokens{kGap}, position_);
  return std::exchange(position_, position_ + (2 * kLineRoom));
}

models::Passage Notation::fill_cue(std::int32_t gap) { return {{kFill}, {gap}}; }

models::Passage Notation::fix_cue(std::int32_t gap, const Line& broken) {
  introduce(broken);
  models::Passage cue{{kBroken}, {gap + kLineRoom}};
  cue.append(answer(broken), cue.next_position());
  cue.append(Tokens{kFix}, gap);
  return cue;
}

Tokens Notation::answer(const Line& line) const {
  Tokens tokens;
  if (!line.lexemes.empty()) tokens.push_back(kFirstDepth + std::min(line.depth, kDepths - 1));
  for (const std::string& lexeme : line.lexemes) {
    const std::string word = " " + lexeme;
    if (const auto known = placeholders_.find(lexeme); known != placeholders_.end()) {
      tokens.push_back(known->second);
    } else if (kind_of(lexeme) == LexemeKind::String && !tokenizer_->piece(word)) {
      // A message that was never seen cannot be guessed.
      tokens.push_back(
          unused_placeholder(kText).value_or(placeholder_base_ + kFamilyStarts[kText]));
    } else {
      tokenizer_->encode_word(word, tokens);
    }
  }
  tokens.push_back(kEnd);
  return tokens;
}

std::string_view Notation::text_of(Token token) const {
  const auto meaning = meanings_.find(token);
  return meaning == meanings_.end() ? tokenizer_->text_of(token) : meaning->second;
}

}  // namespace cognate::repair
