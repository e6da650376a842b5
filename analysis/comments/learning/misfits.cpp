#include "analysis/comments/learning/misfits.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::comments {
namespace {

bool take_the_same(const Subject& one, const Subject& other) {
  return std::ranges::equal(one.parameters, other.parameters,
                            [](const auto& left, const auto& right) {
                              return left.name == right.name && left.type == right.type;
                            });
}

bool is_foreign(std::string_view token, const Subject& own, const CodeWords& words) {
  return token != own.owner && !mentions(own.header(), token) &&
         std::ranges::count(words.body, token) == 0;
}

}  // namespace

bool differ_in_role(const Subject& donor, const Function& function) {
  const Subject& own = function.subject;
  if (own.is_class || own.is_constructor) return false;
  const bool fills_in = std::ranges::any_of(function.facts.calls, [&](const Call& call) {
    return call.name == donor.name && call.arguments.size() == donor.parameters.size();
  });
  // As `sort!` changes what `sort` copies.
  return donor.name.ends_with('!') != own.name.ends_with('!') ||
         donor.parameters.empty() != own.parameters.empty() ||
         (donor.parameters.size() > own.parameters.size() && !fills_in) ||
         (donor.result != own.result && donor.parameters.size() != own.parameters.size());
}

bool names_retyped(std::string_view text, const Subject& donor, const Subject& own) {
  return std::ranges::any_of(donor.parameters, [&](const syntax::Parameter& parameter) {
    const auto same = std::ranges::find(own.parameters, parameter.name, &syntax::Parameter::name);
    return mentions(text, parameter.name) &&
           (same == own.parameters.end() || same->type != parameter.type);
  });
}

bool quotes_signature(std::string_view text, const Subject& donor, const Subject& own,
                      const CodeWords& words) {
  return std::ranges::any_of(tokens_of(donor.header()), [&](std::string_view token) {
    return contains(text, as_code(token)) && is_foreign(token, own, words);
  });
}

bool names_stranger(std::string_view text, const Subject& own, const CodeWords& words) {
  return std::ranges::any_of(tokens_of(text), [&](std::string_view token) {
    return name_words(token).size() > 1 && is_foreign(token, own, words);
  });
}

bool has_variant(const Subject& function, const Outline& outline) {
  return function.has_body && !function.is_class &&
         std::ranges::any_of(outline, [&](const Subject& other) {
           return other.name == function.name && other.span != function.span && other.has_body &&
                  other.owner == function.owner && function.owner.empty() &&
                  take_the_same(other, function);
         });
}

bool describes_other_input(std::string_view text, const Subject& donor, const Subject& own) {
  if (take_the_same(donor, own)) return false;
  Words given = content_of(own.name);
  for (const syntax::Parameter& parameter : own.parameters)
    std::ranges::move(content_of(parameter.name + " " + parameter.type), std::back_inserter(given));
  const Words words = plain_words(text);
  bool is_described = false;
  for (const std::string& word : words) {
    const bool names_thing = !is_filler(word) && !is_preposition(word);
    if (is_described && names_thing && std::ranges::count(given, root_of(word)) == 0) return true;
    is_described =
        is_one_of(word, "specified given supplied provided") || (is_described && names_thing);
  }
  // Such as "items", where this one takes one `item`.
  return std::ranges::any_of(own.parameters, [&](const syntax::Parameter& parameter) {
    const std::string plural = parameter.name + "s";
    return std::ranges::count(donor.parameters, plural, &syntax::Parameter::name) > 0 &&
           !mentions(own.header(), plural) && mentions(text, plural);
  });
}

bool names_other_type(std::string_view text, const Subject& donor, const Subject& own,
                      std::string_view parameter) {
  const Words words = plain_words(text);
  const auto is_said = [&](const std::string& word) {
    return std::ranges::count(words, root_of(word), root_of) > 0;
  };
  for (std::size_t at = 0; at < own.parameters.size(); ++at) {
    const syntax::Parameter& ours = own.parameters[at];
    auto theirs = std::ranges::find(donor.parameters, ours.name, &syntax::Parameter::name);
    if (theirs == donor.parameters.end() && at < donor.parameters.size())
      theirs = donor.parameters.begin() + static_cast<std::ptrdiff_t>(at);
    if (theirs == donor.parameters.end() || theirs->type == ours.type ||
        (!parameter.empty() && parameter != ours.name))
      continue;
    const Words kept = plain_words(ours.type);
    const auto is_lost = [&](const std::string& word) {
      return is_said(word) && std::ranges::count(kept, root_of(word), root_of) == 0;
    };
    // "A char" is no array of them.
    const bool is_one_for_many = contains(ours.type, "[") && !contains(theirs->type, "[") &&
                                 std::ranges::any_of(kept, is_said) && !is_said("array");
    if (is_one_for_many || std::ranges::any_of(plain_words(theirs->type), is_lost)) return true;
  }
  return false;
}

bool contradicts_name(std::string_view text, const CodeWords& words) {
  const Words said = plain_words(text);
  const auto says = [&](const std::string& word) { return std::ranges::count(said, word) > 0; };
  return std::ranges::any_of(words.name, [&](const std::string& word) {
    return !says(word) && (says("in" + word) || says("un" + word) || says("non" + word));
  });
}

}  // namespace cognate::comments
