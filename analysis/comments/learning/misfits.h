// Ways in which a borrowed sentence is about its donor alone, and that no retelling mends.
#pragma once

#include <string_view>

#include "analysis/comments/learning/code_words.h"
#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

// Whether the two take and give things so unlike that one's purpose or result is not the other's,
// as with a getter and a setter of one name. One that takes less must fill in the rest.
bool differ_in_role(const Subject& donor, const Function& function);
// Whether its file has another function with its signature, so that only their bodies differ.
bool has_variant(const Subject& function, const Outline& outline);

// Whether the text speaks of a parameter that has another type here.
bool names_retyped(std::string_view text, const Subject& donor, const Subject& own);
// Whether it describes what the donor is given, as "the specified tree", and this one is not.
bool describes_other_input(std::string_view text, const Subject& donor, const Subject& own);
// Whether it has a word of the type that the donor takes where this one takes another. With
// `parameter`, only that one of this function's counts.
bool names_other_type(std::string_view text, const Subject& donor, const Subject& own,
                      std::string_view parameter);
// Whether it quotes a part of the donor's signature that this function has nothing of.
bool quotes_signature(std::string_view text, const Subject& donor, const Subject& own,
                      const CodeWords& words);
// Whether it names a type or variable of the donor's that this function has nothing of.
bool names_stranger(std::string_view text, const Subject& own, const CodeWords& words);
// Whether it has the opposite of a word of the name, and not the word.
bool contradicts_name(std::string_view text, const CodeWords& words);

}  // namespace cognate::comments
