#include "analysis/repair/candidates/line_edits.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Kind;
using syntax::Role;

// Ingredients come from this many lines on either side, which bounds the number of edits.
constexpr std::size_t kNearbyLines = 25;
constexpr std::size_t kMaxIngredientLexemes = 9;
constexpr std::size_t kMaxVariables = 24;

constexpr std::array<std::string_view, 9> kOperatorFamilies{"< <= > >= == !=",
                                                            "+ - * / // % **",
                                                            "&& ||",
                                                            "and or",
                                                            "& | ^ << >>",
                                                            "= += -= *=",
                                                            "+= -= *= /= //= %= |= &= ^=",
                                                            "++ --",
                                                            "=== !=="};

Lexemes operator+(Lexemes left, const Lexemes& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Lexemes bracketed(const Lexemes& inner) { return Lexemes{"("} + inner + Lexemes{")"}; }

class Editor {
 public:
  Editor(const Listing& listing, std::size_t index, const Scope& scope)
      : tree_(*listing.tree),
        line_(listing.lines[index]),
        scope_(scope),
        language_(syntax::synonyms_for({listing.language()})) {
    const LineRange function = listing.function_around(index);
    const std::size_t first = std::max(function.first, index - std::min(index, kNearbyLines));
    nearby_ = std::span(listing.lines)
                  .subspan(first, std::min(function.last, index + kNearbyLines) - first);
  }

  std::vector<Lexemes> apply(EditKind kind) {
    switch (kind) {
      case EditKind::Operator:
        change_operators();
        break;
      case EditKind::Variable:
        change_variables();
        break;
      case EditKind::Literal:
        change_literals();
        break;
      case EditKind::Alike:
        change_alike();
        break;
      case EditKind::Name:
        change_names();
        break;
      case EditKind::Swap:
        swap();
        break;
      case EditKind::Unwrap:
        unwrap();
        break;
      case EditKind::Shorten:
        shorten();
        break;
      case EditKind::Adjust:
        adjust();
        break;
      case EditKind::Combine:
        combine();
        break;
      case EditKind::Condition:
        join_conditions();
        break;
      case EditKind::Transplant:
        transplant();
        break;
    }
    return std::move(edits_);
  }

 private:
  using Ingredients = std::map<Lexemes, std::string>;  // with their types

  static Lexemes slice(const Line& line, std::size_t first, std::size_t last) {
    return {line.lexemes.begin() + first, line.lexemes.begin() + last};
  }
  Lexemes text_of(const Expression& part) const { return slice(line_, part.first, part.last); }
  std::size_t size() const { return line_.lexemes.size(); }
  static std::string_view at(const Line& line, std::size_t index) {
    return index < line.lexemes.size() ? std::string_view(line.lexemes[index]) : "";
  }
  std::string_view at(std::size_t index) const { return at(line_, index); }
  bool is_member(const Line& line, std::size_t index) const {
    return selects_member(at(line, index - 1), tree_.language);
  }
  bool is_target(const Expression& part) const { return tree_[part.node].role == Role::Target; }
  // Statements, slices, named arguments and the names of classes cannot stand for a value.
  bool is_value(const Expression& part) const {
    const syntax::Node& node = tree_[part.node];
    if (node.kind == Kind::Name && node.role == Role::Receiver)
      return scope_.variables.contains(tree_.value(part.node));
    return tree_[part.parent].kind != Kind::Block && node.kind != Kind::Range &&
           node.kind != Kind::Pair && node.kind != Kind::Self;
  }
  std::string spelled(std::string_view sign) const {
    return std::string(trim(syntax::unified(language_.spellings, sign)));
  }
  Lexemes negation() const { return {spelled("!")}; }
  // As a word, it binds less tightly than a comparison.
  bool negates_by_word() const { return language_.spellings.contains("!"); }

  void put(std::size_t first, std::size_t last, const Lexemes& replacement) {
    Lexemes edited = slice(line_, 0, first) + replacement + slice(line_, last, size());
    if (edited != line_.lexemes) edits_.push_back(std::move(edited));
  }
  void put(std::size_t index, std::string_view lexeme) {
    put(index, index + 1, {std::string(lexeme)});
  }
  void put(const Expression& part, const Lexemes& replacement) {
    put(part.first, part.last, replacement);
  }

  // With brackets too, where the operator around it may bind more tightly.
  void put_compound(const Expression& part, const Lexemes& replacement) {
    put(part, replacement);
    if (tree_[part.parent].kind == Kind::Binary &&
        !is_one_of(tree_.value(part.parent), "< <= > >= == != + && ||"))
      put(part, bracketed(replacement));
  }

  Ingredients variables() const {
    Ingredients found;
    for (const ListedLine& line : nearby_) {
      for (const std::string& lexeme : line.lexemes) {
        const auto variable = scope_.variables.find(lexeme);
        if (variable != scope_.variables.end() && found.size() < kMaxVariables)
          found.emplace(Lexemes{lexeme}, variable->second);
      }
    }
    return found;
  }

  Ingredients expressions() const {
    Ingredients found;
    for (const ListedLine& line : nearby_) {
      for (const Expression& part : line.expressions) {
        const Lexemes text = slice(line, part.first, part.last);
        const auto hidden = [&](const std::string& word) { return scope_.is_hidden(word); };
        if (text.size() > kMaxIngredientLexemes || std::ranges::any_of(text, hidden) ||
            !is_value(part))
          continue;
        const bool condition = tree_[part.node].role == Role::Condition;
        found.emplace(text, condition ? std::string(kBooleanType) : scope_.type_of(part.node));
      }
    }
    return found;
  }

  void change_operators() {
    for (std::size_t index = 1; index < size(); ++index) {
      if (line_.fixed[index] || (line_.fixed[index - 1] && at(index) != "<")) continue;
      const bool infix =
          kind_of(at(index - 1)) != LexemeKind::Symbol || is_one_of(at(index - 1), ") ] ++ --");
      if (!infix && !is_one_of(at(index), "++ --")) continue;
      for (const std::string_view family : kOperatorFamilies) {
        if (!is_one_of(at(index), family)) continue;
        for (const std::string_view other : split(family, " ")) {
          if (lex(other, tree_.language).size() == 1) put(index, other);
        }
      }
      if (!negates_by_word() || at(0) == "for") continue;
      if (at(index) == "in" && at(index - 1) != "not") put(index, index, negation());
      if (at(index) == "is" && at(index + 1) != "not") put(index + 1, index + 1, negation());
      if (at(index) == "not") put(index, index + 1, {});
    }
    if (is_one_of(at(0), "++ --")) put(0, at(0) == "++" ? "--" : "++");
  }

  void change_variables() {
    const Ingredients others = variables();
    for (std::size_t index = 0; index < size(); ++index) {
      const auto variable = scope_.variables.find(at(index));
      const bool known = variable != scope_.variables.end();
      if (line_.fixed[index] || is_member(line_, index) || (!known && !scope_.is_hidden(at(index))))
        continue;
      for (const auto& [other, type] : others) {
        if (!known || may_be(type, variable->second)) put(index, other[0]);
      }
    }
  }

  void change_literals() {
    std::set<std::string_view> literals{"0", "1", "2"};
    for (const ListedLine& line : nearby_)
      literals.insert(line.lexemes.begin(), line.lexemes.end());
    for (std::size_t index = 0; index < size(); ++index) {
      const std::string_view literal = at(index);
      const LexemeKind kind = kind_of(literal);
      if (kind != LexemeKind::Number && kind != LexemeKind::String) continue;
      for (const std::string_view other : literals) {
        if (kind_of(other) == kind && (kind == LexemeKind::Number || other[0] == literal[0]))
          put(index, other);
      }
      if (kind == LexemeKind::String && (language_.duck_typing || literal[0] == '"')) {
        for (const char* inside : {"", " "})
          put(index, literal.back() + (inside + std::string(1, literal.back())));
      }
      std::int32_t value = 0;
      if (std::from_chars(literal.begin(), literal.end(), value).ptr != literal.end() ||
          value > 1e9)
        continue;
      put(index, std::to_string(value + 1));
      if (value > 0) put(index, std::to_string(value - 1));
      const bool operand =
          kind_of(at(index - 1).empty() ? "(" : at(index - 1)) == LexemeKind::Symbol
              ? is_one_of(at(index - 1), ") ] + -")
              : at(index - 1) != "return";
      if (value <= 1 && !operand) put(index, index + 1, {"-", "1"});
      if (value == 1 && at(index - 1) == "-" &&
          is_one_of(at(index - 2), "= ( , [ return == != < > : >= <="))
        put(index - 1, index + 1, {"0"});
    }
  }

  void change_alike() {
    for (std::size_t index = 0; index < size(); ++index) {
      for (const auto& group : scope_.library().alike) {
        if (std::ranges::find(group, at(index)) == group.end() ||
            scope_.variables.contains(at(index)))
          continue;
        for (const std::string_view other : group) put(index, other);
      }
    }
  }

  void change_names() {
    // A member stands for a member, and a called name for a called name.
    const auto manner = [&](const Line& line, std::size_t index) {
      if (kind_of(at(line, index)) != LexemeKind::Word || scope_.is_keyword(at(line, index)))
        return 0;
      return (is_member(line, index) ? 1 : 0) + (at(line, index + 1) == "(" ? 2 : 0);
    };
    std::set<std::pair<int, std::string_view>> names;
    for (const ListedLine& line : nearby_) {
      for (std::size_t index = 0; index < line.lexemes.size(); ++index) {
        if (!line.fixed[index]) names.emplace(manner(line, index), line.lexemes[index]);
      }
    }
    for (std::size_t index = 0; index < size(); ++index) {
      const int own = line_.fixed[index] ? 0 : manner(line_, index);
      for (const auto& [other_manner, other] : names) {
        if (own != 0 && other_manner == own) put(index, other);
      }
    }
  }

  void swap() {
    for (const Expression& left : line_.expressions) {
      for (const Expression& right : line_.expressions) {
        if (left.last > right.first ||
            !may_be(scope_.type_of(left.node), scope_.type_of(right.node)))
          continue;
        const bool siblings = left.parent == right.parent &&
                              tree_[left.node].role != Role::Receiver &&
                              (!is_target(left) || tree_[right.node].kind == tree_[left.node].kind);
        const bool locals =
            tree_[left.node].kind == Kind::Local && tree_[right.node].kind == Kind::Local;
        // Such a swap would change nothing.
        const bool commutes =
            left.parent == right.parent && is_one_of(tree_.value(left.parent), "== != * min max");
        if ((siblings || locals) && !commutes)
          put(left.first, right.last,
              text_of(right) + slice(line_, left.last, right.first) + text_of(left));
      }
    }
  }

  void unwrap() {
    for (const Expression& whole : line_.expressions) {
      const bool statement = !is_value(whole);
      for (const Expression& part : line_.expressions) {
        if (part.parent != whole.node || statement || !is_value(part)) continue;
        // A condition does not become the number that it compares.
        const std::string type = scope_.type_of(whole.node);
        const bool comparison =
            type == kBooleanType && !is_one_of(tree_.value(whole.node), "! && ||");
        if (comparison && (!language_.duck_typing || tree_[part.node].kind != Kind::Local))
          continue;
        // Where types are checked, `a[i]` and `a.b` seldom have the type of `a`.
        if (language_.duck_typing ||
            (may_be(type, scope_.type_of(part.node)) && tree_[part.node].role != Role::Receiver))
          put(whole, text_of(part));
      }
    }
  }

  void shorten() {
    for (const Expression& part : line_.expressions) {
      if (at(part.first - 1) == "," && is_one_of(at(part.last), ", ) ] }"))
        put(part.first - 1, part.last, {});
      if (is_one_of(at(part.first - 1), "( [") && at(part.last) == ",")
        put(part.first, part.last + 1, {});
      const bool alone = is_one_of(at(part.first - 1), "[ (") && is_one_of(at(part.last), "] ) :");
      if (language_.slices && (alone || (at(part.first - 1) == ":" && at(part.last) == "]")))
        put(part, {});
      if (at(part.first - 1) == "(" && at(part.last) == ")" &&
          tree_[part.parent].kind == Kind::Binary)
        put(part.first - 1, part.last + 1, text_of(part));
      // The middle of a chain, such as `a + b + c` or `a && b && c`.
      if (tree_[part.parent].kind == Kind::Binary) {
        constexpr std::string_view kChains = "+ - * && || and or";
        if (is_one_of(at(part.last), kChains)) put(part.first, part.last + 1, {});
        if (is_one_of(at(part.first - 1), kChains)) put(part.first - 1, part.last, {});
      }
    }
  }

  template <typename Visit>
  void each_value(Visit visit) {
    for (const Expression& part : line_.expressions) {
      if (is_target(part) || !is_value(part)) continue;
      const bool condition =
          tree_[part.node].role == Role::Condition || is_one_of(tree_.value(part.parent), "&& ||");
      visit(part, text_of(part), condition ? std::string(kBooleanType) : scope_.type_of(part.node));
    }
  }

  void adjust() {
    each_value([&](const Expression& part, const Lexemes& text, const std::string& type) {
      const bool compound = tree_[part.node].kind == Kind::Binary;
      if (type == kBooleanType)
        put(part, negation() + (compound && !negates_by_word() ? bracketed(text) : text));
      if (!may_be(type, kNumberType) || tree_[part.node].role == Role::Receiver ||
          tree_[part.node].kind == Kind::Number)
        return;
      put_compound(part, text + Lexemes{"+", "1"});
      put_compound(part, text + Lexemes{"-", "1"});
      if (compound && tree_[part.parent].kind == Kind::Binary && at(part.first - 1) != "(")
        put(part, bracketed(text));
    });
  }

  void combine() {
    const Ingredients others = variables();
    const Lexemes math = lexemes_of(language_.math_prefix, tree_.language);
    each_value([&](const Expression& part, const Lexemes& text, const std::string& type) {
      const bool number = may_be(type, kNumberType) && tree_[part.node].role != Role::Receiver;
      const bool indexable =
          type.empty() || type.ends_with(']') || type.ends_with('>') || type == kCollectionType;
      const bool last_argument = at(part.last) == ")" && tree_[part.parent].kind == Kind::Call;
      if (number) {
        put(part, Lexemes{"-"} + text);
        if (!language_.math_methods) put(part, math + Lexemes{"abs"} + bracketed(text));
        for (const char* sign : {"*", language_.signs.contains("//") ? "//" : "/", "%"})
          put(part, text + Lexemes{sign, "2"});
      }
      if (type != kBooleanType) {
        for (const std::string_view call : split(language_.conversions, " "))
          put(part, Lexemes{std::string(call)} + bracketed(text));
      }
      Ingredients operands = others;
      for (const char* small : {"0", "1"}) operands.emplace(Lexemes{small}, kNumberType);
      for (const auto& [other, other_type] : operands) {
        if (last_argument) put(part, text + Lexemes{","} + other);
        if (!may_be(other_type, kNumberType)) {
          if (number && other_type != kBooleanType)
            put(part, other + Lexemes{"["} + text + Lexemes{"]"});
          continue;
        }
        if (indexable && tree_[part.node].kind != Kind::Binary)
          put(part, text + Lexemes{"["} + other + Lexemes{"]"});
        if (!number || other == text) continue;
        for (const char* sign : {"+", "-", "*"}) put(part, text + Lexemes{sign} + other);
        if (tree_[part.node].role != Role::Value && tree_[part.parent].kind != Kind::Return)
          continue;
        if (language_.math_methods) continue;
        for (const char* call : {"min", "max"})
          put(part, math + Lexemes{std::string(call)} + bracketed(other + Lexemes{","} + text));
      }
    });
  }

  void join_conditions() {
    std::vector<Lexemes> conditions;
    for (const auto& [text, type] : expressions()) {
      if (type == kBooleanType) conditions.push_back(text);
    }
    for (const auto& [name, type] : variables()) {
      if (may_be(type, kNumberType)) {
        for (const char* sign : {">", "==", "!="}) conditions.push_back(name + Lexemes{sign, "0"});
      }
      if (type == kNumberType) continue;
      if (language_.duck_typing || type == kBooleanType) {
        conditions.insert(conditions.end(), {name, negation() + name});
      } else if (scope_.is_keyword("null")) {
        for (const char* sign : {"==", "!="}) conditions.push_back(name + Lexemes{sign, "null"});
      }
    }
    each_value([&](const Expression& part, const Lexemes& text, const std::string& type) {
      if (type != kBooleanType || is_one_of(tree_.value(part.parent), "&& || !")) return;
      for (const std::string& sign : {spelled("&&"), spelled("||")}) {
        for (const Lexemes& condition : conditions) {
          if (condition == text) continue;
          put(part, text + Lexemes{sign} + condition);
          put(part, condition + Lexemes{sign} + text);
        }
      }
    });
  }

  void transplant() {
    Ingredients others = expressions();
    for (const char* small : {"0", "1"}) others.emplace(Lexemes{small}, kNumberType);
    for (const Expression& part : line_.expressions) {
      if (!is_value(part)) continue;
      const bool condition = tree_[part.node].role == Role::Condition;
      const std::string type = condition ? std::string(kBooleanType) : scope_.type_of(part.node);
      for (const auto& [other, other_type] : others) {
        const bool place =
            kind_of(other[0]) == LexemeKind::Word &&
            (other.size() == 1 || other.back() == "]" || is_member({0, other}, other.size() - 1));
        if (!place && (is_target(part) || tree_[part.node].role == Role::Receiver)) continue;
        if (may_be(type, other_type) && (type == kBooleanType) == (other_type == kBooleanType))
          put(part, other);
      }
    }
  }

  const syntax::Tree& tree_;
  const ListedLine& line_;
  const Scope& scope_;
  const syntax::Synonyms& language_;
  std::span<const ListedLine> nearby_;
  std::vector<Lexemes> edits_;
};

}  // namespace

std::vector<Lexemes> edits_of(const Listing& listing, std::size_t index, const Scope& scope,
                              EditKind kind) {
  return Editor(listing, index, scope).apply(kind);
}

}  // namespace cognate::repair
