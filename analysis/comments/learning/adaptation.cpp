#include "analysis/comments/learning/adaptation.h"

#include <algorithm>
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/alignment.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr float kSameShape = 0.7F;
constexpr std::size_t kLeastWords = 3;
constexpr std::size_t kMaxSwappedWords = 3;

// Calls `visit(left, right)` with the ranges between the items that two sequences share.
template <typename Items>
std::size_t each_difference(const Items& left, const Items& right, const auto& visit) {
  std::vector<AlignedPair> pairs = common_subsequences(left, right).pairs(Ties::Earlier);
  pairs.push_back(
      {static_cast<std::uint32_t>(left.size()), static_cast<std::uint32_t>(right.size())});
  AlignedPair next;
  for (const AlignedPair pair : pairs) {
    if (pair.left > next.left || pair.right > next.right)
      visit(std::span(left).subspan(next.left, pair.left - next.left),
            std::span(right).subspan(next.right, pair.right - next.right));
    next = {pair.left + 1, pair.right + 1};
  }
  return pairs.size() - 1;
}

// Names, and each other character by itself.
std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t size = std::max<std::size_t>(
        std::ranges::find_if_not(text, syntax::is_word_character) - text.begin(), 1);
    pieces.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return pieces;
}

std::string bare(std::string_view type) {
  if (type.find_first_of("|(") != std::string_view::npos) return {};
  const auto words = split(type.substr(0, type.find_first_of("<[")), " *&:.?");
  return words.empty() ? "" : std::string(words.back());
}

std::string home_of(const Subject& subject) {
  return lower_case(
      (subject.file->path.parent_path().filename() / subject.file->path.stem()).native());
}

// `to` in the number, mood and case that `model` gives `from`.
std::string inflected(Words to, const Words& from, std::span<const std::string_view> model,
                      bool is_first) {
  if (to.empty()) return {};
  if (is_first && !verb_in(model.front()).empty()) {
    if (!is_verb(to[0]) && !meanings_of(to[0]).empty()) to[0] = meanings_of(to[0])[0];
    if (mood_of(model.front()) == Mood::Tells) to[0] = third_person(to[0]);
  } else if (model.back().ends_with('s') && !from.back().ends_with('s') &&
             !to.back().ends_with('s')) {
    to.back() = third_person(to.back());
  }
  for (std::string& word : to) {
    if (lower_case(model.front()) != from.front()) word = spelled_out(word);
    if (is_listed(word, "acronyms") ||
        (model.front().size() > 1 && std::ranges::none_of(model.front(), syntax::is_lower)))
      std::ranges::transform(word, word.begin(), [](char c) {
        return syntax::is_lower(c) ? static_cast<char>(c + 'A' - 'a') : c;
      });
  }
  return syntax::is_upper(model.front()[0]) ? capitalised(joined(to)) : joined(to);
}

// Appends a word that was swapped in, and mends the article before it.
void append_swapped(std::string& text, const std::string& word) {
  if (word.empty()) return text.resize(text.find_last_not_of(' ') + 1);
  const std::size_t end = text.find_last_not_of(" `'\"") + 1;
  const std::size_t begin = end == 0 ? 0 : text.rfind(' ', end - 1) + 1;
  if (const std::string before = text.substr(begin, end - begin); is_one_of(before, "a an A An"))
    text.replace(begin + 1, end - begin - 1, with_article(word).starts_with("an ") ? "n" : "");
  text += word;
}

// Whether a clause that a sentence can do without opens here.
bool opens_clause(std::span<const std::string_view> rest) {
  // "The date and time" is one phrase.
  if (rest.size() > 3 && is_one_of(rest[1], "and or") &&
      (verb_in(rest[3]).empty() || is_listed(rest[3], "nouns_too")))
    return false;
  return is_one_of(rest[0], ", ; :") ||
         (rest.size() > 2 && rest[0] == " " &&
          (rest[1] == "(" ||
           (rest[2] == " " && (rest[1] == "-" || is_listed(rest[1], "clause_openers")))));
}

// Such as "the for", "the the" or "size size", which a swap may leave.
int stumbles_in(std::string_view text) {
  const auto words = split(text, " ");
  int count = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string next = at + 1 < words.size() ? lower_case(words[at + 1]) : "";
    const bool needs_noun = is_one_of(words[at], "a an the given specified of for to");
    const bool is_none = next.empty() || is_preposition(next) ||
                         (is_one_of(words[at], "a an the") && is_listed(next, "leading") &&
                          !is_one_of(next, "given specified"));
    count += (needs_noun && is_none) || lower_case(words[at]) == next ? 1 : 0;
  }
  return count;
}

bool can_end(std::string_view text) {
  const auto words = split(text, " ");
  // As in "a tokenizer splitting".
  const bool is_dangling = words.size() > 2 && words.back().ends_with("ing") &&
                           words.back() != "string" && !is_listed(words.end()[-2], "leading");
  return words.size() >= kLeastWords && !is_listed(words.back(), "leading") &&
         !is_preposition(words.back()) && !is_adjective(words.back()) &&
         !is_listed(words.back(), "clause_openers") && !is_dangling &&
         std::ranges::count(text, '(') == std::ranges::count(text, ')');
}

}  // namespace

Renaming pair_parameters(const Subject& donor, const Subject& own) {
  const auto plain = [](const syntax::Parameter& parameter) {
    return syntax::plain_name(parameter.name);
  };
  Renaming renamed;
  for (std::size_t index = 0; index < donor.parameters.size(); ++index) {
    const auto same = std::ranges::find(own.parameters, plain(donor.parameters[index]), plain);
    std::string& name = renamed[donor.parameters[index].name];
    if (same != own.parameters.end()) {
      name = same->name;
    } else if (donor.parameters.size() == own.parameters.size() &&
               std::ranges::count(donor.parameters, plain(own.parameters[index]), plain) == 0) {
      name = own.parameters[index].name;
    }
  }
  return renamed;
}

Adapter::Adapter(const Subject& donor, const Subject* donors_body, const Subject& own,
                 const CodeWords& own_words)
    : own_(own),
      words_(own_words),
      home_(home_of(donor)),
      donor_(donor, donors_body),
      parameters_(pair_parameters(donor, own)) {
  align_names(donor.name, own.name, true);
  align_names(donor.owner, own.owner, false);
  for (const syntax::Parameter& parameter : donor.parameters) {
    const auto paired =
        std::ranges::find(own.parameters, parameters_[parameter.name], &syntax::Parameter::name);
    if (paired == own.parameters.end()) continue;
    align_names(parameter.name, paired->name, false);
    align_names(bare(parameter.type), bare(paired->type), false);
  }
  align_names(bare(donor.result), bare(own.result), false);
  align_bodies();
}

void Adapter::align_names(std::string_view from, std::string_view to, bool is_own_name) {
  if (from == to || from.empty() || to.empty()) return;
  names_.emplace(from, to);
  Words left = name_words(from);
  Words right = name_words(to);
  // As the `I` of an interface.
  for (Words* words : {&left, &right}) {
    if (!is_own_name && words->size() > 1 && words->front().size() == 1)
      words->erase(words->begin());
  }
  if (!is_own_name && left.size() > 1 && !right.empty()) swaps_.push_back({left, right});
  each_difference(left, right, [&](auto gone, auto fresh) {
    if (gone.size() > kMaxSwappedWords || fresh.size() > kMaxSwappedWords) return;
    Swap swap{{gone.begin(), gone.end()}, {fresh.begin(), fresh.end()}};
    const auto is_still_there = [&](const std::string& word) {
      return is_own_name ? std::ranges::count(right, word) > 0
                         : words_.signature.contains(root_of(word)) || word.size() < 2;
    };
    if (!gone.empty()) {
      if (std::ranges::all_of(gone, is_still_there) || (fresh.empty() && !is_own_name)) return;
      swaps_.push_back(swap);
      for (std::size_t at = 0; gone.size() > 1 && gone.size() == fresh.size() && at < gone.size();
           ++at)
        swaps_.push_back({{gone[at]}, {fresh[at]}});
    } else if (is_own_name && std::ranges::none_of(fresh, is_preposition)) {
      // A word that is only added goes beside its neighbour in the name.
      const bool is_last = fresh.data() + fresh.size() == right.data() + right.size();
      if (is_last && fresh.size() == right.size()) return;
      swap.from = {is_last ? *std::prev(fresh.data()) : *std::next(&fresh.back())};
      swap.to.insert(is_last ? swap.to.begin() : swap.to.end(), swap.from[0]);
      if (!is_filler(swap.from[0])) swaps_.push_back(std::move(swap));
    }
  });
}

void Adapter::align_bodies() {
  Tokens left = donor_.body;
  for (std::string_view& token : left) {
    if (const auto paired = parameters_.find(token);
        paired != parameters_.end() && !paired->second.empty())
      token = paired->second;
  }
  const Tokens& right = words_.body;
  if (left.empty() || right.empty()) return;
  std::vector<std::pair<std::string_view, std::string_view>> replaced;
  const std::size_t shared = each_difference(left, right, [&](auto gone, auto fresh) {
    if (gone.size() == 1 && fresh.size() == 1 && syntax::is_word_character(gone[0][0]) &&
        syntax::is_word_character(fresh[0][0]) && std::ranges::count(right, gone[0]) == 0 &&
        std::ranges::count(left, fresh[0]) == 0)
      replaced.emplace_back(gone[0], fresh[0]);
  });
  likeness_ = 2.0F * static_cast<float>(shared) / static_cast<float>(left.size() + right.size());
  // Only in bodies of one shape does a token stand for the one in its place.
  if (2 * (shared + replaced.size()) * 10 < 9 * (left.size() + right.size())) return;
  for (const auto& [from, to] : replaced) {
    // A part of a longer name, or a type, need not mean what the same word does in prose.
    const bool are_words = syntax::words_in(from).size() == 1 && syntax::words_in(to).size() == 1 &&
                           !syntax::is_upper(from[0]) && !syntax::is_upper(to[0]);
    if (are_words) align_names(from, to, false);
    if (!are_words)
      std::ranges::move(content_of(from), std::inserter(contested_, contested_.end()));
    if (!are_words && !donor_.signature.contains(root_of(lower_case(from))))
      names_.emplace(from, to);
  }
}

const Adapter::Swap* Adapter::swap_at(std::span<const std::string_view> pieces,
                                      bool is_first) const {
  const Swap* longest = nullptr;
  for (const Swap& swap : swaps_) {
    bool fits = pieces.size() >= (2 * swap.from.size()) - 1 &&
                (longest == nullptr || swap.from.size() > longest->from.size());
    for (std::size_t at = 0; fits && at < swap.from.size(); ++at)
      fits = root_of(lower_case(pieces[2 * at])) == root_of(swap.from[at]) &&
             (at == 0 || is_one_of(pieces[(2 * at) - 1], "- _") || pieces[(2 * at) - 1] == " ");
    if (!fits) continue;
    // Only a verb can take the place of the one that opens the sentence, and no word that of "the".
    const bool is_verb_there = is_first && !verb_in(pieces[0]).empty();
    const bool brings_verb =
        !swap.to.empty() && (is_verb(swap.to[0]) || !meanings_of(swap.to[0]).empty());
    const bool only_adds = swap.to.size() > swap.from.size() && swap.to[0] == swap.from[0];
    if (is_verb_there ? brings_verb && !only_adds
                      : !std::ranges::all_of(swap.from, is_filler) &&
                            (swap.to.empty() || !std::ranges::all_of(swap.to, is_filler)))
      longest = &swap;
  }
  return longest;
}

std::string Adapter::identifier_for(std::string_view name) const {
  if (const auto found = names_.find(name); found != names_.end()) return found->second;
  // Such as `getWidth` for `getHeight`, in the comment of `setWidth`.
  std::string swapped(name);
  for (const Swap& swap : swaps_) {
    if (swap.from.size() != 1 || swap.to.size() != 1) continue;
    if (const std::size_t at = lower_case(swapped).find(swap.from[0]); at != std::string::npos)
      swapped.replace(at, swap.from[0].size(),
                      syntax::is_upper(swapped[at]) ? capitalised(swap.to[0]) : swap.to[0]);
  }
  return swapped != name &&
                 mentions(own_.header(), swapped) + std::ranges::count(words_.body, swapped) > 0
             ? swapped
             : std::string(name);
}

bool Adapter::is_unshared(std::string_view piece, bool is_identifier) const {
  if (const auto paired = parameters_.find(piece); is_identifier && paired != parameters_.end())
    return paired->second.empty();
  if (is_identifier && !contains(own_.tree().source.text(), piece) &&
      std::ranges::count(words_.body, piece) == 0 &&
      !is_one_of(lower_case(piece), "true false null none"))
    return true;
  // What tells the donor from this one may be spelled out, as "major" is for `getDeviceMaj`.
  const std::string word = lower_case(piece);
  const auto begins = [&](const std::string& part) {
    return part.size() > 2 && word.starts_with(part);
  };
  if (std::ranges::any_of(donor_.name, begins) && std::ranges::none_of(words_.name, begins) &&
      !words_.signature.contains(root_of(word)) &&
      (!is_filler(word) || is_one_of(word, "class type")) &&
      !is_listed(verb_in(word), "plain_verbs"))
    return true;
  // Or it may be where the donor lives.
  if (word.size() > 2 && contains(home_, word) && !contains(home_of(own_), word) &&
      (!is_filler(word) || mentions(home_, word)) && !words_.all.contains(root_of(word)))
    return true;
  return std::ranges::any_of(content_of(piece), [&](const std::string& root) {
    return donor_.all.contains(root) && !words_.all.contains(root);
  });
}

Retelling Adapter::retell(std::string_view text) const {
  const std::vector<std::string_view> pieces = pieces_of(text);
  Retelling result;
  std::string& retold = result.text;
  std::size_t clause = 0;
  bool in_code = false;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const auto rest = std::span(pieces).subspan(at);
    const std::string_view piece = rest[0];
    if (!in_code && opens_clause(rest) && can_end(retold) && !contains(retold, ", "))
      clause = retold.size();
    in_code ^= piece == "`";
    if (!syntax::is_word_character(piece[0])) {
      retold += piece;
      continue;
    }
    const bool is_identifier =
        in_code || (syntax::words_in(piece).size() > 1 && !syntax::is_digit(piece[0])) ||
        (at > 0 && syntax::is_upper(piece[0]) && names_.contains(piece));
    std::string word = is_identifier ? identifier_for(piece) : std::string(piece);
    if (const Swap* swap = is_identifier ? nullptr : swap_at(rest, at == 0)) {
      const bool adds =
          swap->to.size() > swap->from.size() && std::ranges::count(swap->to, swap->from[0]) > 0;
      const auto is_said = [&](const std::string& each) {
        return std::ranges::count(content_of(text), root_of(each)) > 0;
      };
      if (!adds || (!std::ranges::all_of(swap->to, is_said) &&
                    !contains(lower_case(retold), joined(swap->to)))) {
        word = inflected(swap->to, swap->from, rest.first((2 * swap->from.size()) - 1), at == 0);
        at += 2 * (swap->from.size() - 1);
        // Another verb takes other objects.
        const auto acts = [](const std::string& each) {
          return is_verb(each) && !is_listed(each, "nouns_too") && !is_listed(each, "class_nouns");
        };
        const bool moves_verb =
            (std::ranges::any_of(swap->from, acts) || std::ranges::any_of(swap->to, acts)) &&
            (!retold.empty() || likeness_ < kSameShape || contains(text, " to ") ||
             contains(text, " from "));
        // A word that stands twice, once as it is meant here, cannot be told from its double.
        const bool is_doubled =
            !swap->to.empty() &&
            std::ranges::count(plain_words(text), root_of(swap->to.back()), root_of) > 0;
        // The donor's name abbreviates this word, and nothing tells what the new part stands for.
        const bool is_cryptic = !swap->to.empty() && lower_case(pieces[at]) != swap->from.back() &&
                                lower_case(pieces[at]) == spelled_out(swap->from.back()) &&
                                spelled_out(swap->to.back()) == swap->to.back();
        // A day is "of the week" and a month is not; and a name of one letter is no word.
        const auto after = std::span(pieces).subspan(at + 1);
        const bool keeps_complement = after.size() > 5 && after[1] == "of" && after[3] == "the" &&
                                      !words_.all.contains(root_of(lower_case(after[5])));
        const bool gains_adjective =
            swap->to.size() > swap->from.size() && is_adjective(swap->to[0]);
        const bool is_letter = word.size() == 1 && syntax::is_letter(word[0]);
        result.is_loose |= keeps_complement || is_letter || is_cryptic ||
                           retold.ends_with(" to ") || (retold.empty() && verb_in(piece).empty()) ||
                           is_doubled || adds || gains_adjective || swap->to.empty() || moves_verb;
      }
    }
    if (word != piece) {
      // Brackets after a type belong to the one that is swapped out.
      result.is_loose |= rest.size() > 2 && (rest[1] == "[" || rest[2] == "[");
      ++result.swaps;
      append_swapped(retold, word);
      continue;
    }
    // What the donor is given, this one may only happen to use; and `Seconds` is no `MicroSeconds`.
    result.is_loose |= std::ranges::any_of(content_of(piece), [&](const std::string& root) {
      return (donor_.signature.contains(root) || contested_.contains(root)) &&
             !words_.signature.contains(root);
    });
    if (is_unshared(piece, is_identifier) && result.unshared++ == 0)
      result.shortened = trim(retold.substr(0, clause), " ,");
    retold += piece;
  }
  retold = std::string(trim(retold));
  if (stumbles_in(retold) > stumbles_in(text)) return {};
  return result;
}

int Adapter::unaccounted(std::string_view text, std::string_view retold) const {
  const auto lacks = [](const Words& words, const std::string& word) {
    return std::ranges::count(words, root_of(word), root_of) == 0;
  };
  const Words before = plain_words(text);
  const Words after = plain_words(retold);
  const auto is_new = [&](const std::string& word) {
    if (word == "get") return false;

    return lacks(after, word) && (lacks(donor_.name, word) || !lacks(before, word));
  };
  const auto is_lost = [&](const std::string& word) {
    return word != "get" && lacks(words_.name, word) &&
           (lacks(before, word) || !lacks(after, word));
  };
  return static_cast<int>(std::ranges::count_if(words_.name, is_new) +
                          std::ranges::count_if(donor_.name, is_lost));
}

}  // namespace cognate::comments
