#include "analysis/comments/describing/summary_rules.h"

#include <algorithm>

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;

constexpr std::size_t kMaxListed = 3;

std::string in_words(std::string_view name) {
  Words words = words_of(name);
  for (std::string& word : words) word = spelled_out(word);
  return joined(words);
}

// "node by id", or nothing if the words make no phrase.
std::string noun_phrase(std::span<const std::string> words) {
  if (words.empty() || is_preposition(words.front()) || is_preposition(words.back()) ||
      is_adjective(words.back()) || is_one_of(words.front(), "all any is has use") ||
      is_one_of(words.back(), "async ex impl internal verbose")) {
    return {};
  }
  std::string text;
  for (const std::string& word : words)
    text += (text.empty() || syntax::is_digit(word[0]) ? "" : " ") + word;
  return text;
}

// The operator behind a method such as `__or__`, `__ror__` or `__ior__`, or nothing.
std::string special_method_operator(std::string_view name) {
  constexpr std::string_view kOperators =
      "add + sub - mul * truediv / floordiv // mod % pow ** matmul @ and & or | xor ^ lshift << "
      "rshift >>";
  const auto words = split(kOperators, " ");
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const std::string ending = std::string(words[at]) + "__";
    if (name == "__" + ending || name == "__r" + ending) return std::string(words[at + 1]);
    if (name == "__i" + ending) return std::string(words[at + 1]) + "=";
  }
  return {};
}

class Rules {
 public:
  Rules(const Subject& function, const Facts& facts)
      : function_(function), facts_(facts), words_(words_of(function.name)) {}

  std::string sentence() const {
    if (words_.empty()) return {};
    for (const auto rule :
         {&Rules::lifetime, &Rules::conventional, &Rules::accessor, &Rules::idle}) {
      if (std::string text = (this->*rule)(); !text.empty()) return text;
    }
    return {};
  }

 private:
  bool takes(std::size_t count) const { return function_.parameters.size() == count; }
  std::string self() const {
    return "this " + (is_descriptive(function_.owner) ? joined(words_of(function_.owner))
                                                      : as_code(function_.owner));
  }
  // "the given width and height", or nothing for too few or too many.
  std::string given() const {
    Words names;
    for (const syntax::Parameter& parameter : function_.parameters) {
      if (!parameter.spread.empty() || !is_descriptive(parameter.name) ||
          names.size() == kMaxListed)
        return {};
      names.push_back(in_words(parameter.name));
    }
    return names.empty() ? "" : "the given " + listed(names);
  }

  std::string lifetime() const {
    if (function_.owner.empty()) return {};
    const std::string_view header = function_.header();
    const bool is_deleted = contains(header.substr(header.rfind(')') + 1), "delete");
    if (function_.name.starts_with('~') && !is_deleted) return "Destroys " + self();
    const bool assigns = function_.name == "operator=";
    if (function_.traits().references && (function_.is_constructor || assigns) && takes(1) &&
        function_.parameters[0].type == function_.owner) {
      const std::string kind = contains(header, "&&") ? "move" : "copy";
      return capitalised((is_deleted ? "deleted " : "") + kind +
                         (assigns ? " assignment" : " constructor"));
    }
    if (is_deleted) return "Deleted, so that it cannot be called";
    // `NewWatcherWithOptions` makes no `WatcherWithOptions`.
    if (!function_.is_constructor ||
        (function_.traits().detached_methods && !function_.traits().constructor_prefix.empty() &&
         !mentions(function_.result, function_.owner)))
      return {};
    return (function_.name == "__init__" ? "Initializes a new " : "Creates a new ") +
           as_code(function_.owner) + (given().empty() ? "" : " with " + given());
  }

  std::string conventional() const {
    const std::string name = syntax::plain_name(function_.name);
    // Its name may promise what it refuses to do.
    if (never_returns(function_) && !facts_.delegate.empty())
      return "Calls " + as_code(facts_.delegate) + ", which does not return";
    if (name == "main" && !function_.is_local) return "Runs the program";
    if (!function_.owner.empty() && is_one_of(function_.name, "operator() __call__"))
      return "Calls " + (facts_.delegate.empty() ? self() : as_code(facts_.delegate));
    if (const std::string sign = special_method_operator(function_.name); !sign.empty())
      return "Implements the " + as_code(sign) + " operator";
    if (function_.name == "__enter__") return "Enters a `with` block";
    if (function_.name == "__exit__") return "Leaves a `with` block";
    if (function_.name == "__getattr__") return "Returns the attribute with the given name";
    if (function_.owner.empty() || !facts_.has_result || !takes(0)) return {};
    if (is_one_of(name, "tostring str repr")) return "Returns a string representation of " + self();
    if (is_one_of(name, "hashcode gethashcode") || function_.name == "__hash__") {
      return "Returns a hash code for " + self();
    }
    return {};
  }

  std::string accessor() const {
    if (function_.owner.empty()) return {};
    const std::string verb = lower_case(words_[0]);
    const std::string noun =
        noun_phrase(std::span(words_).subspan(verb == "get" || verb == "set" ? 1 : 0));
    if (noun.empty() || is_boolean(function_.result) || function_.name.ends_with('?')) return {};
    const NodeId value = facts_.expression();
    if (takes(0) && value != kNone && (*facts_.tree)[value].kind == Kind::Name &&
        facts_.field_uses == 1) {
      return "Returns the " + noun;
    }
    if (verb != "set" || !takes(1) || !facts_.only(Kind::Assign) || facts_.changed.size() != 1)
      return {};
    const NodeId assigned = facts_.tree->child(facts_.only_statement, syntax::Role::Value);
    const bool stores = facts_.tree->value(facts_.only_statement) == "=" && assigned != kNone &&
                        (*facts_.tree)[assigned].kind == Kind::Local;
    return stores && !is_boolean(function_.parameters[0].type) ? "Sets the " + noun : "";
  }

  // An idle method is there to be overridden, so its name still tells its purpose.
  std::string idle() const {
    return facts_.is_empty && function_.owner.empty() ? "Does nothing" : "";
  }

  const Subject& function_;
  const Facts& facts_;
  Words words_;
};

}  // namespace

bool is_boolean(std::string_view type) { return is_one_of(type, "bool boolean Boolean"); }

std::string sentence_by_rule(const Subject& function, const Facts& facts) {
  return Rules(function, facts).sentence();
}

std::string sentence_from_question(const Subject& function) {
  Words words = words_of(function.name);
  const bool asks = !words.empty() && words[0] == "is";
  if (asks) words.erase(words.begin());
  // Without `is`, `bool open(path)` or `bool complete(task)` may well act.
  const bool judges =
      !words.empty() && is_one_of(words[0], "valid invalid") && is_boolean(function.result);
  if (asks && function.parameters.empty() && is_descriptive(function.owner) && words.size() == 1 &&
      is_adjective(words[0]))
    return "Returns whether this " + joined(words_of(function.owner)) + " is " + words[0];
  if ((!asks && !judges) || words.empty() || !is_adjective(words[0]) ||
      function.parameters.size() != 1 || !is_harmless(function.parameters[0].name)) {
    return {};
  }
  const std::string noun = noun_phrase(std::span(words).subspan(1));
  if (words.size() > 1 && (noun.empty() || std::ranges::any_of(words, is_preposition))) return {};
  return "Returns whether " + as_code(function.parameters[0].name) + " is " +
         (noun.empty() ? words[0] : with_article(joined(words)));
}

bool may_name_module(const Subject& function) {
  const Words words = words_of(function.name);
  return function.traits().procedural && words.size() > 2 && is_verb(words[1]) &&
         !is_listed(words[1], "plain_verbs");
}

std::string sentence_from_name(const Subject& function) {
  Words words = words_of(function.name);
  // In C, the names of the library and the module come first.
  if (function.traits().procedural && std::ranges::count_if(words, is_verb) == 1)
    words.erase(words.begin(), std::ranges::find_if(words, is_verb));
  // `requestLine` may as well name what it returns.
  if (words.empty() || !is_verb(lower_case(words[0])) || is_listed(words[0], "nouns_too") ||
      function.is_constructor)
    return {};
  const std::string noun = noun_phrase(std::span(words).subspan(1));
  return noun.empty() ? "" : capitalised(third_person(lower_case(words[0]))) + " the " + noun;
}

}  // namespace cognate::comments
