#include "analysis/comments/describing/function_descriptions.h"

#include <algorithm>
#include "analysis/algorithms/classifier.h"
#include "analysis/comments/describing/asking.h"
#include "analysis/comments/describing/borrow.h"
#include "analysis/comments/describing/contracts.h"
#include "analysis/comments/describing/stereotypes.h"
#include "analysis/comments/describing/summary_rules.h"
#include "analysis/comments/reading/conventions.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

// A comment outlives a hover, so it takes more to be written down.
constexpr float kSureOfAlgorithm = 0.9F;

constexpr std::size_t kLeastNews = 1;
constexpr float kLeastTruthOfDraft = 0.3F;
// For a draft's sentence that has a word which only its donor's code bears out.
constexpr float kLeastTruthOfUnshared = 0.5F;

std::string algorithm_of(const Function& function, models::Device device) {
  if (!function.facts.repeats) return {};
  const syntax::Tree& tree = *function.facts.tree;
  const auto program = algorithms::GraphBuilder(tree).build(function.definition->function);
  if (!algorithms::may_be_algorithm(program)) return {};
  const auto labels = algorithms::Classifier::built_in(device).classify(tree, program).labels;
  if (labels.empty() || labels[0].probability < kSureOfAlgorithm) return {};
  const std::string& name = labels[0].name;
  if (name.starts_with("sieve") || name.starts_with("greatest") || name.starts_with("edit"))
    return "the " + name;
  const bool is_one = is_one_of(name.substr(name.rfind(' ') + 1),
                                "checksum heap search sort stack tree trie window");
  return is_one ? with_article(name) : name;
}

bool is_known(const Entry& entry) { return !entry.text.empty(); }

void fill_tags(Proposer& proposer, Manner manner, const Sources& sources,
               Description& description) {
  for (const auto& [kind, entries] : {std::pair(Tag::Kind::Parameter, &description.parameters),
                                      std::pair(Tag::Kind::Result, &description.result),
                                      std::pair(Tag::Kind::Thrown, &description.thrown)}) {
    for (Entry& entry : *entries) {
      if (manner == Manner::Selective && kind != Tag::Kind::Thrown &&
          proposer.words().news_in(entry.text) == 0)
        entry.text.clear();
      std::vector<Proposal> proposals =
          is_known(entry) ? std::vector<Proposal>() : proposer.tags(kind, entry.name);
      if (proposals.empty()) continue;
      sources.weigh(proposals);
      if (manner == Manner::Selective) {
        if (const Proposal* best = first_with_news(proposals, proposer.words(), 1))
          entry.text = best->text;
        continue;
      }
      const auto best = std::ranges::find_if(proposals, [](const Proposal& each) {
        return each.truth >= kLeastTruthOfDraft && each.evidence.of(Clue::Unshared) == 0;
      });
      if (best != proposals.end()) entry.text = best->text;
    }
  }
}

// "the size", after "Returns the size."
std::string result_in(std::string_view summary) {
  const auto words = split(summary, " ");
  if (words.size() < 3) return {};
  const std::string verb = verb_in(words[0]);
  const bool tells =
      words[1] == "whether" || verb == "return" || (verb == "get" && words[1] == "the");
  return tells ? std::string(trim(summary.substr(words[0].size()), " .")) : "";
}

void add_placeholders(Description& description) {
  if (!description.result.empty() && !is_known(description.result[0]))
    description.result[0].text = result_in(description.summary);
  for (auto* entries : {&description.type_parameters, &description.parameters, &description.result,
                        &description.yielded, &description.thrown}) {
    for (Entry& entry : *entries) {
      if (!is_known(entry)) entry.text = kPlaceholder;
    }
  }
}

// Documentation tools warn of a comment that lists some parameters and not others.
void drop_unknown_tags(Description& description) {
  if (!std::ranges::all_of(description.parameters, is_known)) {
    description.parameters.clear();
    description.result.clear();
  }
  description.type_parameters.clear();
  for (auto* entries : {&description.result, &description.yielded, &description.thrown})
    std::erase_if(*entries, std::not_fn(is_known));
}

// Whether the text says when it is thrown, and can follow "Throws X".
bool has_condition(const Entry& thrown) {
  return is_one_of(thrown.text.substr(0, thrown.text.find(' ')), "if unless when always");
}

bool has_contract(const Description& description) {
  return !description.details.empty() || !description.errors.empty() ||
         !description.safety.empty() || std::ranges::any_of(description.thrown, is_known) ||
         std::ranges::any_of(description.yielded, is_known);
}

// Where no sentence on its purpose can be trusted, one on its result or its failure may come first.
void open_with_contract(const Subject& subject, Mood mood, Description& description) {
  const auto thrown = std::ranges::find_if(description.thrown, [](const Entry& entry) {
    return has_condition(entry) && !entry.text.starts_with("if one ");
  });
  if (!description.details.empty() && !description.details[0].starts_with("Modifies")) {
    description.summary = description.details.front();
    description.details.erase(description.details.begin());
  } else if (!description.errors.empty()) {
    description.summary = std::exchange(description.errors, {});
  } else if (!description.yielded.empty()) {
    description.summary = "Yields " + description.yielded[0].text + ".";
  } else if (thrown != description.thrown.end()) {
    const std::string verb = thrown->name.empty()                ? "Panics "
                             : subject.traits().comments_in_body ? "Raises "
                                                                 : "Throws ";
    description.summary = verb + (thrown->name.empty() ? "" : as_code(thrown->name) + " ") +
                          (thrown->text == "always" ? "whenever it is called" : thrown->text) + ".";
    description.thrown.erase(thrown);
  }
  description.summary = in_mood(description.summary, mood);
}

void take(const Proposal& proposal, Description& description) {
  description.source_of_summary = proposal.source;
  description.summary = proposal.text + ".";
  description.details.insert(description.details.begin(), proposal.details.begin(),
                             proposal.details.end());
}

// Whether the name is a verb and its object, unlike `closeNoWait`, `padCenter` or `tryFind`.
bool reads_as_sentence(const Words& name) {
  const auto is_qualifier = [](const std::string& word) {
    return is_one_of(word, "no non not never if unless when and or") || is_preposition(word) ||
           word.ends_with("sensitive") || (word.ends_with("ly") && !is_verb(word));
  };
  const auto verb = std::ranges::find_if(name, is_verb);
  return verb != name.end() && is_listed(*verb, "object_verbs") && !is_adjective(name.back()) &&
         std::ranges::none_of(name, is_qualifier);
}

// Returns whether it says what the signature does not.
bool sum_up(const Function& function, Proposer& proposer, Manner manner, bool is_needed,
            const Sources& sources, Description& description) {
  if (sources.writer != nullptr) {
    std::vector<Proposal> written =
        ask_for_summary(function, proposer, *sources.writer, sources.context);
    sources.weigh(written);
    const bool is_news = first_with_news(written, proposer.words(), kLeastNews) != nullptr;
    if (!written.empty() &&
        (manner == Manner::Draft || is_news || (is_needed && written[0].passes()))) {
      take(written[0], description);
      return is_news;
    }
  }
  std::vector<Proposal> proposals = proposer.summaries();
  if (!proposals.empty()) sources.weigh(proposals);
  if (manner == Manner::Selective) {
    if (const Proposal* best = first_with_news(proposals, proposer.words(), kLeastNews)) {
      take(*best, description);
      return true;
    }
    if (!is_needed) return false;
  }
  // A rule says no more than the name does. The network's guess is for an author to read first.
  const auto is_safe = [&](const Proposal& each) {
    if (each.evidence.of(Clue::ByName) > 0)
      return !may_name_module(function.subject) && reads_as_sentence(proposer.words().name);
    return each.passes() || each.source == SummarySource::Rule;
  };
  if (manner == Manner::Draft) {
    if (auto proposal = proposer.by_network(sources.summarizer != nullptr
                                                ? *sources.summarizer
                                                : Summarizer::built_in(sources.context.device))) {
      proposals.push_back(std::move(*proposal));
      sources.weigh(proposals);
    }
  }
  const auto best = std::ranges::find_if(proposals, [&](const Proposal& each) {
    return manner == Manner::Draft
               ? each.evidence.of(Clue::Unshared) == 0 || each.truth >= kLeastTruthOfUnshared
               : is_safe(each);
  });
  if (best == proposals.end()) return false;
  // A field's comment says more than the name, even where an author might not have bothered.
  const auto by_field = std::ranges::find_if(
      proposals, [](const Proposal& each) { return each.evidence.of(Clue::ByField) > 0; });
  take(by_field != proposals.end() &&
               proposer.words().news_in(best->text) < proposer.words().news_in(by_field->text)
           ? *by_field
           : *best,
       description);
  return false;
}

}  // namespace

const Proposal* first_with_news(const std::vector<Proposal>& proposals, const CodeWords& words,
                                std::size_t least) {
  const auto found = std::ranges::find_if(proposals, [&](const Proposal& each) {
    return each.passes() && each.source != SummarySource::Rule && words.news_in(each.text) >= least;
  });
  return found == proposals.end() ? nullptr : &*found;
}

Description tags_of(const Function& function, const std::string& text) {
  const Subject& subject = function.subject;
  Description description;
  for (const std::string& name : subject.type_parameters)
    description.type_parameters.push_back({name, text});
  for (const syntax::Parameter& parameter : subject.parameters) {
    // A tag for a pattern counts by its place, whatever its name.
    const bool is_pattern =
        parameter.name.empty() && subject.tree().source.text(parameter.span).starts_with('{');
    if (is_pattern && std::ranges::count(subject.parameters, "options", &syntax::Parameter::name) +
                              std::ranges::count(description.parameters, "options", &Entry::name) ==
                          0)
      description.parameters.push_back({"options", text, parameter.type});
    if (!parameter.name.empty() && parameter.name != "_")
      description.parameters.push_back({parameter.name, text, parameter.type, parameter.spread});
  }
  if (function.facts.has_result && !function.facts.yields &&
      !subject.has_mark_of(convention("property_words", subject.language())))
    description.result = {{"", text, subject.result}};
  for (const std::string& type : subject.throws) description.thrown.push_back({type, text});
  return description;
}

Description describe_tags(const Function& function, Manner manner, const Sources& sources) {
  Description description = tags_of(function, "");
  Proposer proposer(function, sources.project, sources.precedents, Mood::Tells);
  fill_tags(proposer, manner, sources, description);
  if (manner == Manner::Draft) {
    description.summary = first_sentence(function.subject.prose().opening);
    if (!is_fit_to_write(description.summary)) description.summary.clear();
    add_placeholders(description);
  }
  return description;
}

Description describe_function(const Function& function, std::span<const Subject* const> twins,
                              Mood mood, Manner manner, const Sources& sources) {
  const Subject& subject = function.subject;
  Description description = tags_of(function, "");
  description.thrown.clear();
  description.stereotype = name_of(stereotype_of(subject, function.facts));
  // In library code too many labels are wrong for one to be written unread.
  if (const std::string algorithm =
          manner == Manner::Draft ? algorithm_of(function, sources.context.device) : "";
      !algorithm.empty())
    description.details.push_back("Uses " + algorithm + ".");
  add_contracts(function, sources.project, description);
  bool has_news = has_contract(description) || (function.facts.is_empty && subject.owner.empty());

  Proposer proposer(function, sources.project, sources.precedents, mood);
  const bool is_borrowed = std::ranges::any_of(
      twins, [&](const Subject* twin) { return borrow(*twin, function, mood, description); });
  fill_tags(proposer, manner, sources, description);
  if (manner == Manner::Selective) drop_unknown_tags(description);
  has_news |= !description.parameters.empty() || !description.result.empty();
  if (is_borrowed) {
    has_news |= !description.details.empty() || proposer.words().news_in(description.summary) > 0;
  } else {
    has_news |= sum_up(function, proposer, manner, has_news, sources, description);
  }

  if (manner == Manner::Selective) {
    // Its name promises what it never does.
    if (function.facts.only(syntax::Kind::Throw) && !is_borrowed) description.summary.clear();
    if (!has_news) description.summary.clear();
    if (has_news && description.summary.empty()) open_with_contract(subject, mood, description);
    return description;
  }
  if (description.summary.empty()) {
    description.source_of_summary = SummarySource::Placeholder;
    description.summary = kPlaceholder;
  }
  add_placeholders(description);
  if (description.safety.empty() &&
      subject.has_mark_of(convention("unsafe_words", subject.language())))
    description.safety = kPlaceholder;
  if (description.errors.empty() && subject.traits().comment_form == "rustdoc" &&
      contains(subject.result, "Result"))
    description.errors = kPlaceholder;
  return description;
}

}  // namespace cognate::comments
