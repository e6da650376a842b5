// Numbers, strings and patterns, written for a twin. Each function may decline.
#pragma once

#include <string>

#include "analysis/port/reading/definition.h"

namespace cognate::port {

double number_in(const Definition& code, NodeId number);

// In the author's notation, without a suffix.
std::string new_number(const Definition& code, NodeId number);
// The same with the suffix and the point of the twin's number, whose place it takes.
std::string number_like(const Definition& code, NodeId number, const Definition& twin,
                        NodeId model);

std::string new_string(const Definition& code, NodeId string, const Definition& twin, char quote);

// Words and the values between them, of a string with placeholders or of a sum of strings.
struct Piece {
  std::string words;
  NodeId value = kNone;
};
// Empty if it is neither.
std::vector<Piece> pieces_of(const Definition& code, NodeId text);
// As it stands between these quotes in the twin.
std::string quoted_words(std::string_view words, const Definition& twin, char quote);

struct Literal {
  const Definition& code;
  NodeId id;
};
// The twin's string or pattern, with the edit that turned `before` into `after` made inside it.
// Unless it is the same string, at least `context` characters around the edit must be.
std::string edited_string(Literal before, Literal after, Literal twin, std::size_t context);

}  // namespace cognate::port
