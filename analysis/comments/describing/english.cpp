#include "analysis/comments/describing/english.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::string_view kVerbs =
    "abort accept access acquire activate adapt add adjust advance aggregate allocate allow alter "
    "analyze announce answer append apply approximate arrange ask assemble assert assign "
    "associate attach attempt authenticate await begin bind block broadcast build cache calculate "
    "call cancel capture cast cause change check choose claim clamp classify clean clear clip "
    "clone close coerce collect combine commit compare compile complete compose compress compute "
    "concatenate configure confirm connect construct consume contain continue control convert "
    "copy count create deactivate deallocate declare decode decompress decorate decrease "
    "decrement decrypt define delegate delete deliver dequeue deregister derive describe "
    "deserialize destroy destruct detach detect determine disable discard disconnect dispatch "
    "display dispose dissociate divide do download drain draw drop dump duplicate edit eliminate "
    "emit empty enable encapsulate encode encrypt end enforce enqueue ensure enter enumerate "
    "erase escape establish estimate evaluate examine exchange exclude execute exit expand expect "
    "expire export expose extend extract fail fetch fill filter finalize find finish fire fix "
    "flatten flush force format forward free gather generate get give grab grow guess handle hide "
    "identify ignore implement import include increase increment indicate infer inform initialise "
    "initialize initiate inject insert inspect install instantiate intercept interpolate "
    "interpret interrupt intersect invalidate invert invoke issue iterate join keep kill launch "
    "leave let limit link list listen load locate lock log look maintain make manage map mark "
    "match measure merge migrate modify mount move multiply negate normalise normalize note "
    "notify obtain offer open optimize output override overwrite pack pad parse pass pause peek "
    "perform persist pick place play poll pop populate post prepare prepend prevent print process "
    "produce project promote propagate provide prune publish pull purge push put query queue "
    "quote raise read rebuild recalculate receive recompute reconnect record recover recycle "
    "redirect reduce refresh register reject release reload relocate remove rename render repeat "
    "replace reply report represent request require reserve reset resize resolve respond restart "
    "restore restrict resume retain retrieve retry return reverse revert rewind rewrite roll "
    "rotate round run sanitize save scale scan schedule scroll search seek select send serialize "
    "serve set shift show shrink shuffle shut sign signal simplify simulate skip sleep solve sort "
    "spawn specify split start stop store strip submit subscribe substitute subtract supply "
    "suppress suspend swap switch synchronize take tear tell terminate test throw toggle tokenize "
    "trace track transfer transform translate traverse trigger trim truncate try turn unbind "
    "unescape uninstall unlink unload unlock unpack unquote unregister unset unsubscribe unwrap "
    "update upgrade upload use validate verify visit wait wake walk warn watch withdraw wrap "
    "write yield ";

constexpr std::string_view kAbbreviations =
    " addr=address arg=argument args=arguments arr=array attr=attribute attrs=attributes buf=buffer"
    " cb=callback cfg=configuration ch=character cmd=command cnt=count conf=configuration"
    " config=configuration conn=connection ctx=context ctxt=context db=database dest=destination"
    " dict=dictionary dir=directory dst=destination elem=element env=environment err=error"
    " exc=exception expr=expression fd=descriptor fmt=format fn=function func=function idx=index"
    " impl=implementation info=information int=integer iter=iterator len=length max=maximum"
    " millis=milliseconds min=minimum msg=message num=number obj=object opt=option opts=options"
    " param=parameter params=parameters pos=position ptr=pointer ref=reference req=request"
    " resp=response sock=socket src=source str=string val=value var=variable vec=vector ";

}  // namespace

Words words_of(std::string_view name) {
  if (name.starts_with("m_")) name.remove_prefix(2);
  const bool mixed_case = std::ranges::any_of(name, syntax::is_lower);
  Words words;
  for (const std::string_view word : syntax::words_in(name)) {
    const bool acronym = mixed_case && word.size() > 1 && syntax::is_upper(word[1]);
    words.push_back(acronym ? std::string(word) : lower_case(word));
  }
  return words;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::string listed(std::span<const std::string> items, const std::string& conjunction) {
  if (items.size() < 2) return joined(items);
  return joined(items.first(items.size() - 1), ", ") + " " + conjunction + " " + items.back();
}

std::string spelled_out(const std::string& word) {
  const std::size_t at = kAbbreviations.find(" " + word + "=");
  if (at == std::string_view::npos) return word;
  const std::string_view rest = kAbbreviations.substr(at + word.size() + 2);
  return std::string(rest.substr(0, rest.find(' ')));
}

bool is_descriptive(std::string_view name) {
  const Words words = words_of(name);
  return !words.empty() && std::ranges::none_of(name, syntax::is_digit) &&
         !is_preposition(words.front()) && !is_preposition(words.back()) &&
         !is_one_of(words.front(), "is has can should the this that self") &&
         std::ranges::all_of(words, [](const std::string& word) {
           return spelled_out(word).size() > 2 || is_one_of(lower_case(word), "id of to");
         });
}

bool is_verb(std::string_view word) {
  static const auto verbs = [] {
    const auto list = split(kVerbs, " ");
    return std::unordered_set(list.begin(), list.end());
  }();
  return verbs.contains(word);
}

std::string verb_in(std::string_view word) {
  std::string lower = lower_case(word);
  if (is_verb(lower)) return lower;
  if (!lower.ends_with('s') || lower.size() < 4) return {};
  const std::size_t size = lower.size();
  for (const std::string& stem :
       {lower.substr(0, size - 1), lower.substr(0, size - 2), lower.substr(0, size - 3) + "y"}) {
    if (is_verb(stem) && third_person(stem) == lower) return stem;
  }
  return {};
}

std::optional<Mood> mood_of(std::string_view sentence) {
  const std::string_view first = sentence.substr(0, sentence.find_first_of(" ,."));
  const std::string verb = verb_in(first);
  const std::string_view rest = sentence.substr(first.size());
  // "Copy constructor" has no verb.
  if (verb.empty() || rest.starts_with(" constructor") || rest.starts_with(" assignment"))
    return std::nullopt;
  return verb.size() == first.size() ? Mood::Commands : Mood::Tells;
}

std::string in_mood(std::string_view sentence, Mood mood) {
  const auto own = mood_of(sentence);
  if (!own || own == mood) return std::string(sentence);
  const std::size_t end = std::min(sentence.find_first_of(" ,."), sentence.size());
  const std::string verb = verb_in(sentence.substr(0, end));
  std::string text = mood == Mood::Tells ? third_person(verb) : verb;
  if (syntax::is_upper(sentence[0])) text = capitalised(text);
  // "Create and return", but not "Get the size and count".
  const std::string_view rest = sentence.substr(end);
  for (std::size_t at = 0; (at = rest.find(" and ", at)) != std::string_view::npos;) {
    const std::string_view clause = rest.substr(at += 5);
    const auto words = split(clause, " .");
    if (mood_of(clause) == own &&
        (at == 5 || (words.size() > 1 && is_one_of(words[1], "a an the it its them this")))) {
      return text.append(rest.substr(0, at)) + in_mood(clause, mood);
    }
  }
  return text.append(rest);
}

bool is_preposition(std::string_view word) {
  return is_one_of(word,
                   "after and as at before between by down for from if in into not of off on or out"
                   " over to until up when while with without");
}

bool is_adjective(std::string_view word) {
  return (word.size() > 4 && (word.ends_with("ed") || word.ends_with("ible") ||
                              word.ends_with("ful") || word.ends_with("ous"))) ||
         (word.size() > 5 && word.ends_with("able") && word != "variable") ||
         is_one_of(word,
                   "active alive blank busy complete dirty done empty equal even finite full hidden"
                   " idle invalid missing negative null numeric odd open optional pending positive"
                   " present prime ready running safe set unique valid zero");
}

std::string third_person(std::string_view verb) {
  const std::string word(verb);
  if (verb.ends_with('y') && !verb.ends_with("ay") && !verb.ends_with("oy")) {
    return word.substr(0, word.size() - 1) + "ies";
  }
  const bool hisses = verb.ends_with('s') || verb.ends_with("sh") || verb.ends_with("ch") ||
                      verb.ends_with('x') || verb == "do";
  return word + (hisses ? "es" : "s");
}

std::string with_article(const std::string& noun) {
  const std::string lower = lower_case(noun);
  const bool vowel =
      lower.find_first_of("aeiou") == 0 && !lower.starts_with("us") && !lower.starts_with("uni");
  return (vowel ? "an " : "a ") + noun;
}

std::string capitalised(std::string text) {
  if (!text.empty() && syntax::is_lower(text[0])) text[0] += 'A' - 'a';
  return text;
}

std::string uncapitalised(std::string text) {
  if (text.size() > 1 && !syntax::is_upper(text[1])) text[0] = syntax::to_lower(text[0]);
  return text;
}

std::string_view first_sentence(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(". ", at)) != std::string_view::npos; ++at) {
    const std::string_view before = text.substr(0, at);
    if (!before.ends_with("e.g") && !before.ends_with("i.e")) return trim(before, " -");
  }
  return trim(text, " .-");
}

Words plain_words(std::string_view text) {
  Words words;
  for (const std::string_view word : syntax::words_in(text)) words.push_back(lower_case(word));
  return words;
}

std::string as_code(std::string_view code) { return "`" + std::string(code) + "`"; }

bool is_harmless(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) &&
         !contains(text, "'''") && text.find_first_of("\\@{}") == std::string_view::npos &&
         !contains(text, "*/") && !contains(text, "/*") && !contains(text, R"(""")") &&
         !contains(text, "?/");
}

}  // namespace cognate::comments
