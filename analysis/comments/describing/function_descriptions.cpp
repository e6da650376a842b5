#include "analysis/comments/describing/function_descriptions.h"

#include <algorithm>

#include "analysis/algorithms/classifier.h"
#include "analysis/comments/describing/effects.h"
#include "analysis/comments/describing/grounding.h"
#include "analysis/comments/describing/stereotypes.h"
#include "analysis/comments/describing/summary_rules.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;

constexpr std::size_t kMaxListed = 3;
// A comment outlives a hover, so it takes more to be written down.
constexpr float kSureOfAlgorithm = 0.9F;

// "event base" for `struct event_base*`; nothing for `int` or `T`.
std::string type_in_words(std::string_view type) {
  if (contains(type, "|") || type.starts_with('(')) return {};
  type = trim(type.substr(0, type.find_first_of("<[")), " *&");
  type = type.substr(type.find_last_of(" .:") + 1);
  if (type.ends_with("_t")) type.remove_suffix(2);
  const bool is_plain = is_one_of(type,
                                  "int long short float double char byte void unsigned size ssize "
                                  "usize auto any Any Self Optional Option Result Union T");
  const bool reads = std::ranges::all_of(type, syntax::is_word_character) && is_descriptive(type);
  if (!reads || is_plain || is_boolean(type)) return {};
  // Nothing shows where the acronym of `CURLcode` ends.
  const bool has_acronym = type.size() > 3 &&
                           std::ranges::all_of(type.substr(0, 3), syntax::is_upper) &&
                           std::ranges::any_of(type, syntax::is_lower);
  const std::string phrase = phrase_for(type);
  return has_acronym || phrase.ends_with('`') ? "the " + as_code(type) : phrase;
}

std::string meaning_of(const syntax::Parameter& parameter, const Function& function) {
  const Words own = words_of(parameter.name);
  const Words name = plain_words(function.subject.name);
  if (parameter.spread == "**") return "further keyword arguments";
  if (!parameter.spread.empty() && parameter.name == "args") return "further arguments";
  if (is_boolean(parameter.type)) {
    return own.size() > 1 && is_verb(own[0]) ? "whether to " + joined(own)
                                             : "the " + as_code(parameter.name) + " flag";
  }
  std::string phrase = phrase_for(parameter.name);
  if (is_one_of(parameter.name, "other that rhs")) return "the other value";
  if (phrase.ends_with('`') || parameter.name.size() <= 3) {
    if (const std::string typed = type_in_words(parameter.type);
        !typed.empty() && spelled_out(parameter.name) == parameter.name &&
        !is_one_of(parameter.name, "key url uri tag row end")) {
      phrase = typed;
    }
  }
  if (phrase.ends_with('`') || function.subject.parameters.size() != 1 || name.empty())
    return phrase;
  if (name[0] == "set" && function.facts.only(Kind::Assign) && !contains(phrase, "new")) {
    return "the new" + phrase.substr(3);
  }
  const bool is_object = name.size() == 1 || phrase == "the " + joined(std::span(name).subspan(1));
  const bool acts_on_it = is_listed(name[0], "transitive_verbs");
  return is_object && acts_on_it && !contains(parameter.type, "()") ? phrase + " to " + name[0]
                                                                    : phrase;
}

std::string result_of(const Function& function, std::string_view summary) {
  const Facts& facts = function.facts;
  const auto words = split(trim(summary, "."), " ");
  if (words.size() > 2) {
    const std::string verb = verb_in(words[0]);
    std::string rest(trim(summary.substr(words[0].size()), " ."));
    if (words[1] == "if" && is_boolean(function.subject.result)) return "whether" + rest.substr(2);
    if (words[1] == "whether" || verb == "return" || (verb == "get" && words[1] == "the"))
      return rest;
  }
  if (!facts.returned.empty() && std::ranges::all_of(facts.returned, [&](syntax::NodeId node) {
        return (*facts.tree)[node].kind == Kind::Self;
      })) {
    return "this object";
  }
  if (const std::string made = facts.returned_name(Kind::New); !type_in_words(made).empty()) {
    return "a new " + as_code(made);
  }
  const std::string local = facts.returned_name(Kind::Local);
  if (is_descriptive(local) && !is_one_of(local, "ret res out retval tmp temp ans result") &&
      !phrase_for(local).ends_with('`')) {
    return phrase_for(local);
  }
  std::string code = facts.expression() == kNone ? "" : quotation(*facts.tree, facts.expression());
  if (!code.empty() && facts.delegate.empty()) return code;
  const std::string typed = type_in_words(function.subject.result);
  return typed.empty() ? "the result" : "the resulting" + typed.substr(3);
}

std::string algorithm_of(const Function& function, models::Device device) {
  if (!function.facts.repeats) return {};
  const syntax::Tree& tree = *function.facts.tree;
  const auto program = algorithms::GraphBuilder(tree).build(function.definition->function);
  if (!algorithms::may_be_algorithm(program)) return {};
  const auto labels = algorithms::Classifier::built_in(device).classify(tree, program).labels;
  if (labels.empty() || labels[0].probability < kSureOfAlgorithm) return {};
  const std::string& name = labels[0].name;
  if (name.starts_with("sieve")) return "the " + name;
  const bool is_one =
      is_one_of(name.substr(name.rfind(' ') + 1), "heap search sort stack tree trie window");
  return is_one ? with_article(name) : name;
}

}  // namespace

Description sum_up(const Function& function, Mood mood, models::Device device,
                   const Summarizer* summarizer) {
  const Subject& subject = function.subject;
  Description description{std::string(name_of(stereotype_of(subject, function.facts)))};
  description.summary = in_mood(sentence_by_rule(subject, function.facts), mood);
  if (description.summary.empty()) {
    const Facts& facts = function.facts;
    // An abstract method or a generator, in a language without types.
    const bool has_result = facts.has_result || facts.yields ||
                            (facts.tree == nullptr && subject.traits().untyped_stubs);
    const WordTree tree = word_tree_of(subject, function.definition, mood);
    const Grounding grounding(tree, has_result);
    // In C, a longer function's result is as a rule a status.
    const bool gives_thing = grounding.names_thing() && facts.changed.empty() &&
                             (!subject.traits().procedural || facts.expression() != kNone);
    if (!grounding.names_action() && !gives_thing && facts.tree != nullptr)
      description.summary = in_mood(sentence_from_body(facts, *function.definition), mood);
    if (description.summary.empty()) {
      Words words = (summarizer != nullptr ? *summarizer : Summarizer::built_in(device))
                        .summarize(tree, has_result);
      const std::string question = sentence_from_question(subject);
      // "Returns the valid index" would promise a thing where there is only a yes or no.
      if (!question.empty() && words.size() > 1 && words[1] == "the" &&
          is_one_of(words[0], "return get"))
        words.clear();
      description.source_of_summary = words.empty() ? SummarySource::Rule : SummarySource::Model;
      description.summary =
          words.empty() ? in_mood(question.empty() ? sentence_from_name(subject) : question, mood)
                        : worded(words, subject, mood);
    }
    if (description.summary.empty() && facts.tree != nullptr)
      description.summary = in_mood(sentence_from_body(facts, *function.definition), mood);
  }
  if (!description.summary.empty()) description.summary += '.';
  return description;
}

void add_tags(const Function& function, Description& description) {
  const Subject& subject = function.subject;
  for (const std::string& name : subject.type_parameters) {
    description.type_parameters.push_back({name, "a type parameter"});
  }
  for (const syntax::Parameter& parameter : subject.parameters) {
    if (parameter.name.empty() || parameter.name == "_") continue;
    description.parameters.push_back(
        {parameter.name, meaning_of(parameter, function), parameter.type, parameter.spread});
  }
  if (function.facts.has_result) {
    description.result = {{"", result_of(function, description.summary), subject.result}};
  }
  description.thrown = function.facts.thrown;
  if (function.facts.only(Kind::Throw) && !description.thrown.empty())
    description.thrown[0].text = "always";
}

void add_details(const Function& function, models::Device device, Description& description) {
  const Facts& facts = function.facts;
  const Subject& subject = function.subject;
  Words& sentences = description.details;
  if (const std::string algorithm = algorithm_of(function, device); !algorithm.empty()) {
    sentences.push_back("Uses " + algorithm + ".");
  }
  if (!facts.early_exit.empty()) sentences.push_back(facts.early_exit);
  if (facts.tree != nullptr) {
    for (const std::string& effect :
         {special_results(facts), written_parameters(subject, *function.definition)}) {
      if (!effect.empty()) sentences.push_back(effect);
    }
  }
  if (description.source_of_summary == SummarySource::Model) {
    const syntax::NodeId value = facts.expression();
    const std::string constant = value != kNone && (*facts.tree)[value].kind >= Kind::Number &&
                                         (*facts.tree)[value].kind <= Kind::Null &&
                                         (*facts.tree)[value].size == 1
                                     ? quotation(*facts.tree, value)
                                     : "";
    const std::string formula = value != kNone && constant.empty() && facts.delegate.empty()
                                    ? quotation(*facts.tree, value)
                                    : "";
    // The result's tag has the formula, unless it repeats the summary.
    if (!formula.empty() && result_of(function, description.summary) != formula)
      sentences.push_back("The result is " + formula + ".");
    if (facts.is_empty) sentences.emplace_back("This implementation does nothing.");
    if (!constant.empty())
      sentences.push_back("This implementation always returns " + constant + ".");
    if (facts.only(Kind::Throw)) sentences.emplace_back("This implementation always fails.");
    if (!facts.delegate.empty()) {
      const bool is_overload = facts.delegate == subject.name;
      sentences.push_back((is_overload ? "Delegates to another overload of " : "Delegates to ") +
                          as_code(facts.delegate) + ".");
    }
  }
  if (!subject.is_constructor && description.source_of_summary != SummarySource::Rule &&
      !facts.changed.empty()) {
    Words names;
    for (const std::string& name : facts.changed) names.push_back(as_code(name));
    if (names.size() > kMaxListed + 1) {
      names.resize(kMaxListed);
      names.emplace_back("other fields");
    }
    sentences.push_back("Updates " + listed(names) + ".");
  }
}

}  // namespace cognate::comments
