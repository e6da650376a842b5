#include "analysis/syntax/synonyms.h"

#include <fmt/format.h>
#include <tree_sitter/api.h>

#include <toml++/toml.h>
#include <array>
#include <boost/pfr.hpp>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "analysis/syntax/data_files.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

template <typename Enum>
std::optional<Enum> enum_named(std::string_view name, std::size_t count,
                               std::string_view (*name_of)(Enum)) {
  for (std::size_t index = 0; index < count; ++index) {
    if (name_of(static_cast<Enum>(index)) == name) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

class Loader {
 public:
  const Synonyms& load(Dialect dialect) {
    std::call_once(loaded_, [&] {
      name_ = language_name(dialect.language);
      start(grammar_of(dialect));
      for (std::string_view next = name_; !next.empty();) {
        files_.push_front(toml::parse(data_file(next), next));
        next = files_.front()["extends"].value_or(std::string_view());
      }
      for (const toml::table& file : files_) {
        is_own_file_ = &file == &files_.back();
        apply(file);
      }
    });
    return synonyms_;
  }

 private:
  void start(const TSLanguage* grammar) {
    synonyms_.grammar = grammar;
    synonyms_.rules.resize(ts_language_symbol_count(grammar));
    synonyms_.field_slots.resize(ts_language_field_count(grammar) + 1);
    for (std::size_t index = 0; index < synonyms_.rules.size(); ++index) {
      const auto symbol = static_cast<TSSymbol>(index);
      const std::string name = ts_language_symbol_name(grammar, symbol);
      const bool named = ts_language_symbol_type(grammar, symbol) == TSSymbolTypeRegular;
      Rule& rule = synonyms_.rules[index];
      if (!named) rule.shape = Shape::Drop;
      rules_by_type_.emplace(named ? name : "'" + name + "'", &rule);
    }
  }

  // An inherited file may speak of what only its own grammar has.
  void check(bool known, std::string_view word) const {
    if (known || !is_own_file_) return;
    throw std::logic_error(fmt::format("synonyms/{}.toml: unknown \"{}\"", name_, word));
  }

  template <typename Change>
  void change_rules(std::string_view type, Change change) {
    const auto [first, last] = rules_by_type_.equal_range(type);
    check(first != last, type);
    for (auto entry = first; entry != last; ++entry) change(*entry->second);
  }

  template <typename Visit>
  static void each_word(const toml::node* list, Visit visit) {
    if (list == nullptr) return;
    for (const toml::node& word : *list->as_array()) visit(word.value_or(std::string_view()));
  }

  template <typename Visit>
  static void each_entry(const toml::node* table, Visit visit) {
    if (table == nullptr) return;
    for (const auto& entry : *table->as_table()) {
      each_word(&entry.second, [&](std::string_view word) { visit(entry.first.str(), word); });
    }
  }

  // 0 if the grammar lacks it.
  TSSymbol symbol_of(std::string_view type) const {
    const bool named = !type.starts_with('\'');
    const std::string_view name = named ? type : type.substr(1, type.size() - 2);
    const TSSymbol symbol = ts_language_symbol_for_name(
        synonyms_.grammar, name.data(), static_cast<std::uint32_t>(name.size()), named);
    check(symbol != 0, type);
    return symbol;
  }

  static void set_kind(Rule& rule, std::string_view key) {
    static const std::map<std::string_view, Shape> shapes{
        {"drop", Shape::Drop},           {"comment", Shape::Comment},
        {"splice", Shape::Splice},       {"tuple", Shape::Tuple},
        {"arguments", Shape::Arguments}, {"declaration", Shape::Declaration},
        {"property", Shape::Property},   {"comprehension", Shape::Comprehension},
        {"operator", Shape::Operator},   {"last", Shape::Last},
        {"infix", Shape::Infix}};
    const std::size_t colon = key.find(':');
    const auto kind = enum_named(key.substr(0, colon), kKindCount, kind_name);
    rule.shape = kind ? Shape::Node : shapes.at(key);
    rule.kind = kind.value_or(Kind::Other);
    rule.value = colon == std::string_view::npos ? "" : key.substr(colon + 1);
  }

  void add_kind(std::string_view key, std::string_view place) {
    const std::size_t plus = place.starts_with('\'') ? std::string_view::npos : place.find('+');
    change_rules(place.substr(0, plus), [&](Rule& rule) {
      if (plus == std::string_view::npos) {
        set_kind(rule, key);
      } else {
        rule.variants.push_back({.marker = symbol_of(place.substr(plus + 1))});
        set_kind(rule.variants.back(), key);
      }
    });
  }

  void add_respellings(const toml::array& entries) {
    for (const toml::node& node : entries) {
      const toml::table& entry = *node.as_table();
      Respelling& respelling = synonyms_.respellings.emplace_back();
      read(entry.at("find"), respelling.find);
      each_word(entry.get("put"), [&](auto text) { respelling.put.push_back(text); });
      respelling.always = entry["always"].value_or(false);
    }
  }

  void add_role(std::string_view key, std::string_view place) {
    static const std::map<std::string_view, Slot::Use> uses{{"drop", Slot::Use::Drop},
                                                            {"type", Slot::Use::Type},
                                                            {"name", Slot::Use::Name},
                                                            {"parameter", Slot::Use::Parameter}};
    const auto role = enum_named(key, kRoleCount, role_name);
    const Slot slot{role ? Slot::Use::Role : uses.at(key), role.value_or(Role::None)};
    if (const std::size_t arrow = place.find('>'); arrow != std::string_view::npos) {
      const std::string_view before = place.substr(arrow + 1);
      const TSSymbol symbol = before == "^" ? 0 : symbol_of(before);
      change_rules(place.substr(0, arrow), [&](Rule& rule) { rule.slots_after[symbol] = slot; });
      return;
    }
    const std::size_t dot = place.find('.');
    if (dot == std::string_view::npos) {
      change_rules(place, [&](Rule& rule) { rule.slot = slot; });
      return;
    }
    const std::string_view field_name = place.substr(dot + 1);
    const TSFieldId field = ts_language_field_id_for_name(
        synonyms_.grammar, field_name.data(), static_cast<std::uint32_t>(field_name.size()));
    if (field == 0 && field_name != "*") {
      check(false, place);
    } else if (dot == 0) {
      synonyms_.field_slots[field] = slot;
    } else {
      change_rules(place.substr(0, dot), [&](Rule& rule) { rule.child_slots[field] = slot; });
    }
  }

  void add_declaration(std::string_view key, std::string_view type) {
    static const std::map<std::string_view, Declares> parts{{"function", Declares::Function},
                                                            {"class", Declares::Class},
                                                            {"owner", Declares::Owner},
                                                            {"wrapper", Declares::Wrapper},
                                                            {"attribute", Declares::Attribute}};
    change_rules(type, [&](Rule& rule) { rule.declares = parts.at(key); });
  }

  void apply(const toml::table& file) {
    each_entry(file.get("declarations"), [&](auto key, auto type) { add_declaration(key, type); });
    each_entry(file.get("kinds"), [&](auto key, auto type) { add_kind(key, type); });
    each_entry(file.get("roles"), [&](auto key, auto place) { add_role(key, place); });
    each_word(file.get("beyond_c"),
              [&](auto type) { change_rules(type, [](Rule& rule) { rule.beyond_c = true; }); });

    const auto table = [&](std::string_view key, Synonyms::Table& words) {
      each_entry(file.get(key), [&](auto shared, auto word) { words[word] = shared; });
    };
    table("operators", synonyms_.operators);
    table("calls", synonyms_.calls);
    table("properties", synonyms_.properties);
    each_entry(file.get("spellings"),
               [&](auto shared, auto word) { synonyms_.spellings[shared] = word; });
    each_entry(file.get("words"),
               [&](auto key, auto word) { set_kind(synonyms_.words[word], key); });
    int level = 0;
    each_word(file.get("precedence"), [&](auto signs) {
      ++level;
      for (const auto sign : split(signs, " ")) synonyms_.precedence[sign] = level;
    });
    if (const auto* entries = file["respellings"].as_array()) add_respellings(*entries);

    const auto words = [&](std::string_view key, Synonyms::Library::Words& list) {
      for (const auto word : split(file["library"][key].value_or(std::string_view()), " \n"))
        list.push_back(word);
    };
    words("keywords", synonyms_.library.keywords);
    words("globals", synonyms_.library.globals);
    words("members", synonyms_.library.members);
    each_word(file["library"]["alike"].node(),
              [&](auto group) { synonyms_.library.alike.push_back(split(group, " ")); });
    Traits& traits = synonyms_;
    read(file, traits);
  }

  static void read(const toml::node& node, Traits::Set& words) {
    each_word(&node, [&](auto word) { words.insert(word); });
  }
  static void read(const toml::node& node, bool& value) { value = node.value<bool>().value(); }
  static void read(const toml::node& node, std::string_view& value) {
    value = node.value<std::string_view>().value();
  }
  // Each member from the key of its name.
  template <typename Members>
  static void read(const toml::node& table, Members& members) {
    boost::pfr::for_each_field_with_name(members, [&](std::string_view key, auto& member) {
      if (const toml::node* node = table.ref<toml::table>().get(key)) read(*node, member);
    });
  }

  std::once_flag loaded_;
  std::string_view name_;
  bool is_own_file_ = false;
  std::deque<toml::table> files_;  // base first; `synonyms_` points into them
  std::multimap<std::string, Rule*, std::less<>> rules_by_type_;
  Synonyms synonyms_{};
};

}  // namespace

const Synonyms& synonyms_for(Dialect dialect) {
  static std::vector<std::array<Loader, 2>> loaders(kLanguageCount);
  return loaders[static_cast<std::size_t>(dialect.language)][dialect.variant ? 1 : 0].load(dialect);
}

const Traits& traits_of(Language language) { return synonyms_for({language}); }

}  // namespace cognate::syntax
