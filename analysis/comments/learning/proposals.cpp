#include "analysis/comments/learning/proposals.h"

#include <algorithm>
#include <cmath>
#include "analysis/comments/describing/bleu.h"
#include "analysis/comments/describing/summary_rules.h"
#include "analysis/comments/learning/fields.h"
#include "analysis/comments/learning/misfits.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;

constexpr std::size_t kDonors = 8;
constexpr std::size_t kTagDonors = 6;
constexpr std::size_t kMaxSentenceBytes = 300;
constexpr std::size_t kMaxDetails = 2;
constexpr std::size_t kLeastCopiedTokens = 12;

float overlap(const Words& left, const Words& right) {
  if (left.empty() && right.empty()) return 1;
  const auto shared = std::ranges::count_if(
      left, [&](const std::string& word) { return std::ranges::count(right, word) > 0; });
  return static_cast<float>(shared) / static_cast<float>(std::max(left.size(), right.size()));
}

float share(const Words& words, const auto& holds) {
  return words.empty() ? 1
                       : static_cast<float>(std::ranges::count_if(words, holds)) /
                             static_cast<float>(words.size());
}

Words parameter_words(const Subject& subject) {
  Words words;
  for (const syntax::Parameter& parameter : subject.parameters)
    words.insert(words.end(), {parameter.name, parameter.type});
  return words;
}

bool denies(std::span<const std::string> words) {
  return std::ranges::any_of(
      words, [](const std::string& word) { return is_one_of(word, "no non not without never"); });
}

bool names_other_deed(std::string_view phrase, const CodeWords& code) {
  const Words words = plain_words(phrase);
  return std::ranges::adjacent_find(words, [&](const std::string& word, const std::string& next) {
           return word == "to" && !is_filler(next) && !code.all.contains(root_of(next));
         }) != words.end();
}

// The first sentence of a tag, or nothing where that may be a type.
std::string_view phrase_of(const Tag& tag, const Subject& subject) {
  const bool is_typed = (tag.kind == Tag::Kind::Result &&
                         (tag.form == Form::NumPy || subject.traits().comment_form == "phpdoc")) ||
                        contains(subject.tree().source.text(tag.span), "rtype");
  return is_typed || (tag.is_title && tag.kind != Tag::Kind::Result) ? ""
                                                                     : first_sentence(tag.text);
}

// As in `T:System.String`, which means something only inside C#'s `cref`.
bool has_cref_prefix(std::string_view text) {
  return std::ranges::any_of(std::string_view("TMPFE"), [&](char kind) {
    return contains(text, std::string{'`', kind, ':'}) && !contains(text, "::");
  });
}

}  // namespace

bool is_fit_to_write(std::string_view text) {
  if (text.size() > kMaxSentenceBytes || !is_harmless(text) || text.ends_with(':') ||
      text.ends_with('/') || std::ranges::count(text, '`') % 2 != 0 ||
      std::ranges::count(text, '(') != std::ranges::count(text, ')') || contains(text, "TODO") ||
      contains(text, "FIXME") || has_cref_prefix(text))
    return false;
  bool in_code = false;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    in_code ^= text[at] == '`';
    if (!in_code && contains("<&#", text.substr(at, 1)) &&
        (syntax::is_letter(text[at + 1]) || text[at + 1] == '/'))
      return false;
  }
  return true;
}

Proposer::Proposer(const Function& function, const SymbolIndex& project,
                   const Precedents& precedents, Mood mood)
    : function_(function),
      project_(project),
      mood_(mood),
      words_(function.subject, function.definition),
      neighbours_(precedents.near(function.subject, words_)),
      overridden_(project.inherited_comment(function.subject)),
      has_variant_(has_variant(function.subject, project.outline(function.subject.file))) {
  // A function may be documented at its prototype and at its definition.
  std::erase_if(neighbours_, [&](const Neighbour& each) {
    const Subject& other = each.precedent->subject;
    if (function.definition == nullptr || other.name != function.subject.name || other.is_class)
      return false;
    const Subject* body = project.definition_of(other);
    return body != nullptr && body->file == function.definition->file &&
           body->span == function.definition->span;
  });
}

const Adapter& Proposer::adapter_for(const Precedent& precedent) {
  if (const auto known = adapters_.find(&precedent); known != adapters_.end()) return known->second;
  return adapters_
      .try_emplace(&precedent, precedent.subject, project_.definition_of(precedent.subject),
                   function_.subject, words_)
      .first->second;
}

void Proposer::add_retold(const Neighbour& neighbour, std::string_view text, Evidence evidence,
                          std::vector<Proposal>& proposals) {
  if (text.empty() || !is_fit_to_write(text) || contains(text, "? ") || contains(text, "`(") ||
      text.ends_with(';') || text.starts_with('='))
    return;
  // It tells how the donor differs from a third function.
  if (text.starts_with("Same as ") || text.starts_with("Like ") ||
      text.starts_with("Equivalent to "))
    return;
  const Subject& own = function_.subject;
  const Subject& donor = neighbour.precedent->subject;
  const Adapter& adapter = adapter_for(*neighbour.precedent);
  const std::string_view comment = trim(donor.tree().source.text(donor.comment));
  evidence.set(Clue::ByPrecedent, true);
  evidence.set(Clue::Similarity, neighbour.similarity);
  evidence.set(Clue::SameName, donor.name == own.name);
  evidence.set(Clue::SameOwner, donor.owner == own.owner);
  evidence.set(Clue::SameFile, donor.file == own.file);
  evidence.set(Clue::Overrides, overridden_ != nullptr && overridden_->file == donor.file &&
                                    overridden_->span == donor.span);
  evidence.set(Clue::Delegates, function_.facts.delegate.ends_with(donor.name) ||
                                    std::ranges::count(adapter.donor().body, own.name) > 0);
  evidence.set(Clue::NameOverlap, overlap(adapter.donor().name, words_.name));
  evidence.set(Clue::ParameterOverlap, overlap(parameter_words(donor), parameter_words(own)));
  evidence.set(Clue::SameArity, donor.parameters.size() == own.parameters.size());
  evidence.set(Clue::SameResult, donor.result == own.result);
  evidence.set(Clue::Likeness, adapter.likeness());
  evidence.set(Clue::SameBody, adapter.likeness() == 1 && words_.body.size() >= kLeastCopiedTokens);
  evidence.set(Clue::IsAside, (comment.starts_with("// ") || comment.starts_with("/* ")) &&
                                  !donor.traits().plain_comments);

  const bool is_summary =
      evidence.of(Clue::OfParameter) + evidence.of(Clue::OfResult) + evidence.of(Clue::OfThrown) ==
      0;
  const auto add = [&](const std::string& said, int swaps, int unshared, bool is_shortened) {
    const auto words = split(said, " ");
    // "Compares to" is a name that some tool has spelled out.
    if (words.size() < 2 || (words.size() == 2 && is_preposition(words[1])) ||
        !is_fit_to_write(said))
      return;
    evidence.set(Clue::Swaps, std::min(swaps, 4));
    evidence.set(Clue::Unshared, std::min(unshared, 4));
    evidence.set(Clue::Shortened, is_shortened);
    if (evidence.of(Clue::OfParameter) + evidence.of(Clue::OfThrown) == 0)
      evidence.set(Clue::Unaccounted, std::min(adapter.unaccounted(text, said), 4));
    proposals.push_back(
        {SummarySource::Project,
         is_summary ? capitalised(own.is_class ? said : in_mood(said, mood_)) : uncapitalised(said),
         {},
         evidence});
    Proposal& proposal = proposals.back();
    proposal.donor = donor.name;
    proposal.original = text;
    proposal.is_given_otherwise = !std::ranges::equal(
        donor.parameters, own.parameters, {}, &syntax::Parameter::type, &syntax::Parameter::type);
    const bool tells_role = is_summary || evidence.of(Clue::OfResult) > 0;
    // A cause of failure is not worded after the function's name, so a swap there is by chance.
    const bool has_other_cause =
        evidence.of(Clue::OfThrown) > 0 &&
        ((swaps > 0 && donor.name != own.name) || names_retyped(text, donor, own));
    const bool is_foreign = donor.owner != own.owner && evidence.of(Clue::Overrides) == 0;
    const bool has_other_role = differ_in_role(donor, function_) ||
                                describes_other_input(said, donor, own) ||
                                names_other_type(said, donor, own, "") ||
                                (has_variant_ && evidence.of(Clue::SameBody) == 0);
    proposal.is_misplaced = (tells_role && has_other_role) || has_other_cause ||
                            (is_summary && contradicts_name(said, words_)) ||
                            quotes_signature(said, donor, own, words_) ||
                            (is_foreign && names_stranger(said, own, words_));
  };
  const Retelling retelling = adapter.retell(text);
  // "The file to follow" tells what the other function does with it, and only a constructor
  // constructs.
  const bool has_other_purpose =
      evidence.of(Clue::OfParameter) > 0
          ? names_other_deed(retelling.text, words_) && adapter.likeness() < kLeastLikeness
          : donor.is_constructor != own.is_constructor;
  evidence.set(Clue::Loose, retelling.is_loose || (has_other_purpose && donor.name != own.name) ||
                                donor.is_marked("set") != own.is_marked("set"));
  add(retelling.text, retelling.swaps, retelling.unshared, false);
  if (!retelling.shortened.empty())
    evidence.set(Clue::Loose, retelling.swaps > 0 || has_other_purpose ||
                                  adapter.retell(retelling.shortened).is_loose);
  add(retelling.shortened, retelling.swaps, 0, true);
}

const std::vector<Proposal>& Proposer::retold_summaries() {
  if (retold_) return *retold_;
  std::vector<Proposal> proposals;
  for (const Neighbour& neighbour : neighbours_) {
    const Precedent& donor = *neighbour.precedent;
    const bool is_overridden = overridden_ != nullptr && overridden_->file == donor.subject.file &&
                               overridden_->span == donor.subject.span;
    if (&neighbour >= neighbours_.data() + kDonors && !is_overridden) continue;
    const std::size_t first = proposals.size();
    add_retold(neighbour, donor.sentence, {}, proposals);
    // What else is said of a copy holds here too.
    if (first == proposals.size() || proposals[first].evidence.of(Clue::SameBody) == 0) continue;
    std::string_view rest = donor.prose.opening;
    for (std::string_view sentence = first_sentence(rest);
         proposals[first].details.size() < kMaxDetails;) {
      rest = trim(rest.substr(sentence.data() + sentence.size() - rest.data()), " .");
      if (rest.empty()) break;
      const Retelling more = adapter_for(donor).retell(sentence = first_sentence(rest));
      if (more.unshared + more.swaps > 0 || !contains(more.text, " ") ||
          !is_fit_to_write(more.text))
        break;
      proposals[first].details.push_back(more.text + ".");
    }
  }
  for (Proposal& proposal : proposals) examine(proposal, proposals);
  return retold_.emplace(std::move(proposals));
}

void Proposer::examine(Proposal& proposal, std::span<const Proposal> others) const {
  Evidence& evidence = proposal.evidence;
  const Subject& subject = function_.subject;
  const Words words = plain_words(proposal.text);
  const Words content = content_of(proposal.text);
  const auto is_said = [&](const std::string& root) {
    return std::ranges::count(content, root) > 0;
  };
  const auto is_in_code = [&](const std::string& root) { return words_.all.contains(root); };
  evidence.set(Clue::OfClass, subject.is_class);
  evidence.set(Clue::OfConstructor, subject.is_constructor);
  evidence.set(Clue::HasBody, !words_.body.empty());
  evidence.set(Clue::BestSimilarity, neighbours_.empty() ? 0 : neighbours_[0].similarity);
  evidence.set(Clue::Length, std::log1p(words.size()));
  evidence.set(Clue::InSignature, share(content, [&](const std::string& root) {
                 return words_.signature.contains(root);
               }));
  evidence.set(Clue::InCode, share(content, is_in_code));
  evidence.set(Clue::News, std::log1p(words_.news_in(proposal.text)));
  evidence.set(Clue::Unfounded,
               std::log1p(content.size() - std::ranges::count_if(content, is_in_code)));
  evidence.set(Clue::NameCovered, share(content_of(subject.name), is_said));
  Words parameters;
  for (const syntax::Parameter& parameter : subject.parameters)
    std::ranges::move(content_of(parameter.name), std::back_inserter(parameters));
  evidence.set(Clue::ParametersCovered, share(parameters, is_said));
  evidence.set(Clue::HasVerb, mood_of(proposal.text).has_value());
  evidence.set(Clue::VerbFits, !words.empty() && words_.signature.contains(root_of(words[0])));
  evidence.set(Clue::Denies, denies(words) != denies(words_.name));

  // In another class the same code works on another object, which the donor's words may not fit.
  const bool uses_object = function_.facts.field_uses > 0 ||
                           (!subject.owner.empty() &&
                            std::ranges::count(function_.facts.calls, "", &Call::receiver) > 0);
  proposal.is_misplaced |= evidence.of(Clue::SameBody) > 0 && uses_object &&
                           evidence.of(Clue::SameOwner) * evidence.of(Clue::SameFile) == 0 &&
                           evidence.of(Clue::Overrides) == 0 && evidence.of(Clue::Unfounded) > 0;

  // A word that tells a neighbour from this one was meant for the neighbour.
  Words theirs;
  for (const Neighbour& neighbour :
       std::span(neighbours_).first(std::min(neighbours_.size(), kDonors)))
    std::ranges::move(content_of(neighbour.precedent->subject.name), std::back_inserter(theirs));
  evidence.set(Clue::OfNeighbours,
               std::log1p(std::ranges::count_if(content, [&](const std::string& root) {
                 return !is_in_code(root) && std::ranges::count(theirs, root) > 0;
               })));

  if (evidence.of(Clue::ByStranger) > 0) return;
  double agreeing = 0;
  double all = 0.1;
  int echoes = 0;
  for (const Proposal& other : others) {
    const float similarity = other.evidence.of(Clue::Similarity);
    // A donor's two proposals do not confirm each other.
    if (&other == &proposal || similarity == 0 ||
        (other.evidence.of(Clue::Shortened) + evidence.of(Clue::Shortened) > 0 &&
         similarity == evidence.of(Clue::Similarity)))
      continue;
    const Words said = plain_words(other.text);
    agreeing += similarity * similarity * smoothed_bleu(words, said);
    all += similarity * similarity;
    echoes += said == words ? 1 : 0;
    // One sentence, said twice and changed in a word, does not show that the rest still holds.
    const bool is_repeat = evidence.of(Clue::Swaps) > 0 &&
                           plain_words(other.original) == plain_words(proposal.original);
    // Nor do two donors that differ from this function in the same word.
    const auto is_theirs_alone = [&](const std::string& word) {
      return std::ranges::count(words_.name, word) == 0 &&
             std::ranges::count(name_words(other.donor), word) > 0;
    };
    proposal.is_confirmed |= said == words && other.donor != proposal.donor && !is_repeat &&
                             (evidence.of(Clue::Swaps) == 0 ||
                              std::ranges::none_of(name_words(proposal.donor), is_theirs_alone)) &&
                             other.evidence.of(Clue::Shortened) == 0 && !other.is_misplaced;
  }
  evidence.set(Clue::Consensus, agreeing / all);
  evidence.set(Clue::Echoes, std::log1p(echoes));
}

Proposal Proposer::made(Clue origin, SummarySource source, std::string_view text) {
  Proposal proposal{source, in_mood(text, mood_)};
  proposal.evidence.set(origin, true);
  examine(proposal, origin == Clue::ByStranger ? std::span<const Proposal>() : retold_summaries());
  return proposal;
}

Proposal Proposer::of_stranger(std::string_view text) {
  return made(Clue::ByStranger, SummarySource::Writer, text);
}

// For a function that only returns a field, or only stores its parameter in one.
void Proposer::add_field(Tag::Kind kind, std::vector<Proposal>& proposals) const {
  const auto& [subject, definition, facts] = function_;
  const bool gets = facts.expression() != kNone &&
                    (*facts.tree)[facts.expression()].kind == Kind::Name &&
                    subject.parameters.empty();
  const syntax::NodeId stored = facts.only(Kind::Assign) && facts.changed.size() == 1
                                    ? facts.tree->child(facts.only_statement, syntax::Role::Value)
                                    : kNone;
  const bool sets = stored != kNone && (*facts.tree)[stored].kind == Kind::Local &&
                    subject.parameters.size() == 1 && !subject.is_constructor &&
                    facts.tree->value(facts.only_statement) == "=" &&
                    (*facts.tree)[facts.only_statement + 1].kind == Kind::Name;
  if (kind == Tag::Kind::Parameter ? !sets : kind == Tag::Kind::Other ? !gets && !sets : true)
    return;
  const Outline& outline = project_.outline(subject.file);
  const auto type = std::ranges::find_if(
      outline, [&](const Subject& each) { return each.is_class && each.name == subject.owner; });
  if (type == outline.end()) return;
  for (const Field& field : fields_of(*type)) {
    if (field.name != (gets ? facts.tree->value(facts.expression()) : facts.changed[0]) ||
        field.meaning.empty() || !is_fit_to_write(field.meaning))
      continue;
    Proposal proposal{SummarySource::Project,
                      kind == Tag::Kind::Parameter
                          ? field.meaning
                          : in_mood((gets ? "Returns " : "Sets ") + field.meaning, mood_)};
    proposal.evidence.set(Clue::ByField, true);
    proposal.evidence.set(Clue::OfParameter, kind == Tag::Kind::Parameter);
    proposals.push_back(std::move(proposal));
  }
}

std::vector<Proposal> Proposer::summaries() {
  const Subject& subject = function_.subject;
  std::vector<Proposal> proposals;
  if (!subject.is_class) {
    add_field(Tag::Kind::Other, proposals);
    for (Proposal& proposal : proposals) examine(proposal, retold_summaries());
    std::string sentence = sentence_by_rule(subject, function_.facts);
    if (sentence.empty()) sentence = sentence_from_question(subject);
    if (!sentence.empty()) {
      proposals.push_back(made(Clue::ByRule, SummarySource::Rule, sentence));
    } else if (sentence = sentence_from_name(subject); !sentence.empty()) {
      proposals.push_back(made(Clue::ByName, SummarySource::Rule, sentence));
    }
  }
  std::ranges::copy(retold_summaries(), std::back_inserter(proposals));
  return proposals;
}

Hint Proposer::hint() {
  for (const Neighbour& neighbour :
       std::span(neighbours_).first(std::min<std::size_t>(neighbours_.size(), 2))) {
    const Retelling retelling =
        adapter_for(*neighbour.precedent).retell(neighbour.precedent->sentence);
    Hint hint{training_words(retelling.text), neighbour.similarity};
    const CodeWords& donor = adapter_for(*neighbour.precedent).donor();
    for (const std::string& word : hint.words) {
      hint.is_shared.push_back(is_filler(word) || words_.all.contains(root_of(word)) ||
                               !donor.all.contains(root_of(word)));
    }
    if (!hint.words.empty()) return hint;
  }
  return {};
}

std::optional<Proposal> Proposer::by_network(const Summarizer& summarizer) {
  const auto& [subject, definition, facts] = function_;
  // A component is named as a type is, a setter as its getter is, and an export maybe not at all.
  const bool is_misleading =
      subject.name == "default" || subject.is_marked("set") ||
      (!subject.traits().export_word.empty() && syntax::is_upper(subject.name[0]));
  if (subject.is_class || is_misleading || !sentence_by_rule(subject, facts).empty())
    return std::nullopt;
  // An abstract method or a generator, in a language without types.
  const bool has_result =
      facts.has_result || facts.yields || (facts.tree == nullptr && subject.traits().untyped_stubs);
  const Words words = summarizer.summarize(
      word_tree_of(subject, definition, mood_, summarizer.takes_hints() ? hint() : Hint()),
      has_result);
  // "Returns the valid index" would promise a thing where there is only a yes or no.
  if (words.size() < 2 || (words[1] == "the" && is_one_of(words[0], "return get") &&
                           !sentence_from_question(subject).empty()))
    return std::nullopt;
  return made(Clue::ByNetwork, SummarySource::Model, worded(words, subject, mood_));
}

// As the functions that it is passed to describe it.
void Proposer::add_callees(const std::string& parameter, std::vector<Proposal>& proposals) {
  for (const Call& call : function_.facts.calls) {
    const std::size_t place = std::ranges::find(call.arguments, parameter) - call.arguments.begin();
    if (place == call.arguments.size()) continue;
    const auto callee = std::ranges::find_if(neighbours_, [&](const Neighbour& each) {
      const Subject& other = each.precedent->subject;
      return (other.name == call.name || (call.name == "this" && other.is_constructor)) &&
             other.parameters.size() == call.arguments.size() &&
             (other.owner.empty() ||
              other.owner == (call.receiver.empty() ? function_.subject.owner : call.receiver));
    });
    if (callee == neighbours_.end()) continue;
    const Precedent& donor = *callee->precedent;
    Evidence evidence{};
    evidence.set(Clue::OfParameter, true);
    evidence.set(Clue::ByCallee, true);
    evidence.set(Clue::SameSlot, donor.subject.parameters[place].name == parameter);
    for (const Tag& tag : donor.prose.tags) {
      if (tag.kind == Tag::Kind::Parameter && tag.name == donor.subject.parameters[place].name)
        add_retold(*callee, phrase_of(tag, donor.subject), evidence, proposals);
    }
  }
}

std::vector<Proposal> Proposer::tags(Tag::Kind kind, const std::string& name) {
  const Subject& own = function_.subject;
  const auto type_of = [](const Subject& subject, const std::string& parameter) {
    const auto found = std::ranges::find(subject.parameters, parameter, &syntax::Parameter::name);
    return found == subject.parameters.end() ? "" : found->type;
  };
  std::vector<Proposal> proposals;
  add_field(kind, proposals);
  if (kind == Tag::Kind::Parameter) add_callees(name, proposals);
  std::size_t donors = 0;
  for (const Neighbour& neighbour : neighbours_) {
    const Precedent& donor = *neighbour.precedent;
    const bool is_near = &neighbour < neighbours_.data() + kTagDonors;
    if (donors == kTagDonors || (kind == Tag::Kind::Result && !is_near)) break;
    const auto tag = std::ranges::find_if(donor.prose.tags, [&](const Tag& each) {
      if (each.kind != kind || kind != Tag::Kind::Parameter)
        return each.kind == kind && (kind == Tag::Kind::Result || each.name == name);
      if (each.name == name) return is_near || type_of(donor.subject, name) == type_of(own, name);
      // One of another name counts only in a near function, in the same place and with the same
      // type.
      return is_near && !each.name.empty() &&
             pair_parameters(donor.subject, own)[each.name] == name &&
             !type_of(own, name).empty() && type_of(donor.subject, each.name) == type_of(own, name);
    });
    if (tag == donor.prose.tags.end()) continue;
    Evidence evidence{};
    evidence.set(kind == Tag::Kind::Parameter ? Clue::OfParameter
                 : kind == Tag::Kind::Result  ? Clue::OfResult
                                              : Clue::OfThrown,
                 true);
    evidence.set(Clue::SameSlot,
                 tag->name == name && type_of(donor.subject, name) == type_of(own, name));
    const std::size_t first = proposals.size();
    add_retold(neighbour, phrase_of(*tag, donor.subject), evidence, proposals);
    for (Proposal& proposal : std::span(proposals).subspan(first))
      proposal.is_misplaced |=
          kind == Tag::Kind::Parameter && names_other_type(proposal.text, donor.subject, own, name);
    ++donors;
  }
  for (Proposal& proposal : proposals) examine(proposal, proposals);
  return proposals;
}

}  // namespace cognate::comments
