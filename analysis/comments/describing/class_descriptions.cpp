#include "analysis/comments/describing/class_descriptions.h"

#include <algorithm>
#include "analysis/comments/learning/fields.h"
#include "analysis/comments/reading/scope.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxFields = 5;
constexpr std::size_t kMaxMembers = 6;
constexpr std::size_t kMaxListed = 3;
constexpr std::size_t kMaxDeedWords = 12;
constexpr std::size_t kLeastNews = 2;

std::string in_prose(std::span<const std::string> words) {
  std::string text;
  for (std::string word : words) {
    word = spelled_out(word);
    if (is_listed(word, "acronyms") || (word.size() <= 2 && !is_one_of(word, "no my up of to")) ||
        word.find_first_of("aeiouy") == std::string::npos) {
      for (char& c : word) c += syntax::is_lower(c) ? 'A' - 'a' : 0;
    }
    text += (text.empty() || syntax::is_digit(word[0]) ? "" : " ") + word;
  }
  return text;
}

// "An HTTP request parser". Nothing if its name is no noun phrase.
std::string noun_phrase_for(const Subject& type) {
  Words words = words_of(type.name);
  // As the `I` of an interface.
  if (words.size() > 1 && lower_case(words[0]) == "i") words.erase(words.begin());
  if (words.empty() || words[0].size() == 1 || std::ranges::none_of(type.name, syntax::is_lower) ||
      !is_harmless(type.name))
    return {};
  const std::string head = lower_case(words.back());
  if (head.size() < 3 || is_adjective(head) || is_listed(words[0], "plain_verbs") ||
      std::ranges::any_of(words, is_preposition) || is_one_of(head, "base impl") ||
      (is_verb(head) && !is_listed(head, "nouns_too") && !is_listed(head, "class_nouns")))
    return {};
  const std::string phrase = in_prose(words);
  const bool takes_none = (head.ends_with('s') && !head.ends_with("ss") && !head.ends_with("us")) ||
                          head.ends_with("data") || head.ends_with("ing") || head == "info";
  return capitalised(takes_none ? "the " + phrase : with_article(phrase));
}

std::string kind_of(const Subject& type, const Relatives& relatives) {
  if (!relatives.bases.empty() && !relatives.bases[0].is_interface &&
      is_harmless(relatives.bases[0].name) && !is_enum(type))
    return "A kind of " + as_code(relatives.bases[0].name);
  return is_enum(type) ? "An enumeration" : type.is_interface() ? "An interface" : "A type";
}

// "the owner and balance": the fields that are public or have a getter.
std::string holdings(const std::vector<Field>& fields, const std::vector<const Subject*>& methods) {
  Words names;
  for (const Field& field : fields) {
    const std::string words = in_prose(words_of(field.name));
    const auto reads_it = [&](const Subject* method) {
      return is_one_of(syntax::plain_name(method->name),
                       syntax::plain_name(field.name) + " get" + syntax::plain_name(field.name));
    };
    if (!field.is_public && std::ranges::none_of(methods, reads_it)) continue;
    if (!is_descriptive(field.name) || is_adjective(words_of(field.name).back()) ||
        std::ranges::none_of(field.name, syntax::is_lower))
      return {};
    names.push_back(words);
  }
  return names.size() < 2 || names.size() > kMaxFields ? "" : "the " + listed(names);
}

// A documented method's sentence as a clause about its class, or nothing if it makes none.
std::string deed_of(const Subject& method) {
  std::string sentence(first_sentence(method.prose().opening));
  if (!mood_of(sentence) || !is_fit_to_write(sentence) ||
      CodeWords(method, nullptr).news_in(sentence) == 0)
    return {};
  sentence =
      uncapitalised(in_mood(sentence.substr(0, sentence.find_first_of(",;:(")), Mood::Tells));
  for (const std::string_view vague : {"the given ", "the specified "}) {
    for (std::size_t at = 0; (at = sentence.find(vague)) != std::string::npos;)
      sentence.replace(at, vague.size(), "the ");
  }
  const auto words = split(sentence, " ");
  const auto is_its_own = [&](std::string_view word) {
    return is_one_of(word, "this it its self whether") ||
           std::ranges::count(method.parameters, trim(word, "`"), &syntax::Parameter::name) *
                   word.starts_with('`') >
               0;
  };
  const bool reads = words.size() > 2 && words.size() <= kMaxDeedWords &&
                     std::ranges::count(sentence, '`') % 2 == 0 &&
                     std::ranges::none_of(words, is_its_own) &&
                     !is_listed(words.back(), "leading") && !is_preposition(words.back()) &&
                     !is_one_of(words[0], "returns gets sets");
  return reads ? std::string(trim(sentence)) : "";
}

// The main method is the one that the class is named after, or else its only one.
std::string main_deed(const Subject& type, const std::vector<const Subject*>& methods,
                      const SymbolIndex& project) {
  const Words own = plain_words(type.name);
  // A "parser" does something, and a "file" does not.
  if (own.empty() || !(own.back().ends_with("er") || own.back().ends_with("or"))) return {};
  std::vector<const Subject*> working;
  for (const Subject* method : methods) {
    const Words words = plain_words(method->name);
    if (words.size() == 1 && is_verb(words[0]) && own.back().size() > words[0].size() &&
        own.back().starts_with(stem_of(words[0])))
      return deed_of(*method);
    if (stereotype_of(*method, facts_of(*method, project.definition_of(*method))) >
        Stereotype::Creational)
      working.push_back(method);
  }
  return working.size() == 1 && methods.size() == 1 && !type.is_interface() ? deed_of(*working[0])
                                                                            : "";
}

// Nothing if there are so many that a few would be arbitrary.
std::string naming(Words names, std::size_t most, const std::string& conjunction = "and") {
  if (names.size() > most || !std::ranges::all_of(names, is_harmless)) return {};
  for (std::string& name : names) name = as_code(name);
  return listed(names, conjunction);
}

Words makers_of(const Subject& type, const Relatives& relatives, const SymbolIndex& project) {
  Words names;
  for (const Subject* maker : relatives.makers) {
    const std::string name =
        (maker->owner.empty()
             ? ""
             : maker->owner +
                   (type.traits().arrow_members || type.traits().hooks.impl_blocks ? "::" : ".")) +
        maker->name;
    if (is_api(*maker, project) && !maker->is_constructor && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return names;
}

std::string relation_to_subclasses(const Subject& type, const Relatives& relatives) {
  if (!type.is_interface() || relatives.subinterfaces >= relatives.subclasses.size())
    return "Extended";
  return relatives.subinterfaces == 0 ? "Implemented" : "Extended or implemented";
}

void add_ties(const Subject& type, const Relatives& relatives, const SymbolIndex& project,
              Words& sentences) {
  const bool is_thrown = !relatives.makers.empty() &&
                         facts_of(*relatives.makers[0], relatives.makers[0]).throws(type.name);
  if (const std::string names = naming(makers_of(type, relatives, project), kMaxListed);
      !names.empty())
    sentences.push_back((is_thrown ? "Thrown by " : "Created by ") + names + ".");
  const auto is_hidden = [](const std::string& name) {
    // One letter is a type parameter.
    return name.starts_with('_') || name.ends_with("Impl") || name.size() == 1;
  };
  if (const std::string names = naming(relatives.subclasses, kMaxListed + 1);
      !names.empty() && std::ranges::none_of(relatives.subclasses, is_hidden))
    sentences.push_back(relation_to_subclasses(type, relatives) + " by " + names + ".");
}

}  // namespace

Prototype prototype_of(const Subject& type, const SymbolIndex& project) {
  std::vector<Stereotype> stereotypes;
  for (const Subject* method : project.methods_of(type))
    stereotypes.push_back(
        stereotype_of(*method, facts_of(*method, project.definition_of(*method))));
  return prototype_of(stereotypes);
}

Description describe_class(const Subject& type, Manner manner, const Sources& sources) {
  const SymbolIndex& project = sources.project;
  const Prototype prototype = prototype_of(type, project);
  const Relatives relatives = project.relatives_of(type);
  const std::vector<Field> fields = fields_of(type);
  std::vector<const Subject*> methods = project.methods_of(type);
  std::erase_if(methods, [&](const Subject* method) {
    return method->is_constructor || !is_api(*method, project);
  });

  Description description{std::string(name_of(prototype))};
  const std::string named = noun_phrase_for(type);
  const std::string noun = named.empty() ? kind_of(type, relatives) : named;
  std::string clause;
  if (is_enum(type)) {
    Words members;
    std::ranges::transform(fields, std::back_inserter(members), &Field::name);
    if (const std::string names = naming(members, kMaxMembers, "or");
        members.size() > 1 && !names.empty())
      clause = ": " + names;
  } else if (prototype == Prototype::Entity) {
    // A subclass holds more than its own fields.
    if (const std::string held = holdings(fields, methods);
        !held.empty() && std::ranges::all_of(relatives.bases, &Base::is_interface))
      clause = (noun.starts_with("The ") ? ": " : " that holds ") + held;
  } else if (const std::string deed = main_deed(type, methods, project);
             !deed.empty() && !noun.starts_with("The ")) {
    clause = " that " + deed;
  }
  description.summary = noun + clause + ".";
  add_ties(type, relatives, project, description.details);
  // What a reader sees in the class itself is no reason to write a comment.
  bool has_news = (!description.details.empty() && !named.empty()) ||
                  (!clause.empty() && (prototype != Prototype::Entity || is_enum(type)));
  if (const std::string users = naming(relatives.users, kMaxListed);
      !users.empty() && description.details.empty() && relatives.subclasses.empty() &&
      prototype != Prototype::LargeClass &&
      std::ranges::none_of(relatives.users,
                           [](const std::string& user) { return user.starts_with('_'); })) {
    description.details.push_back("Used by " + users + ".");
  }

  const Function whole{type, &type, {}};
  Proposer proposer(whole, project, sources.precedents, Mood::Tells);
  std::vector<Proposal> proposals = proposer.summaries();
  std::erase_if(proposals, [](const Proposal& each) {
    return !is_one_of(lower_case(each.text.substr(0, each.text.find(' '))), "a an the");
  });
  if (!proposals.empty()) sources.weigh(proposals);
  if (const Proposal* best = first_with_news(proposals, proposer.words(), kLeastNews)) {
    description.source_of_summary = best->source;
    description.summary = best->text + ".";
    has_news = true;
  }

  for (const Field& field : fields) {
    if (!field.is_public || is_enum(type) || !type.traits().comments_in_body) continue;
    if (is_fit_to_write(field.meaning) &&
        proposer.words().news_in(field.meaning) > content_of(field.name).size()) {
      description.attributes.push_back({field.name, field.meaning});
      has_news = true;
    } else if (manner == Manner::Draft) {
      description.attributes.push_back(
          {field.name, field.meaning.empty() || !is_fit_to_write(field.meaning) ? kPlaceholder
                                                                                : field.meaning});
    }
  }
  if (manner == Manner::Draft) {
    const Description tags = tags_of(whole, kPlaceholder);
    description.type_parameters = tags.type_parameters;
    description.parameters = tags.parameters;
  } else if (!has_news) {
    description.summary.clear();
  }
  return description;
}

}  // namespace cognate::comments
