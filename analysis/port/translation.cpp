#include "analysis/port/translation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/port/meaning.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using Text = std::optional<std::string>;

constexpr std::size_t kMaxParts = 60;

bool is_comparison(std::string_view sign) { return is_one_of(sign, "< <= > >= == !="); }

std::string_view mirrored(std::string_view sign) {
  constexpr std::array<std::string_view, 4> kSigns{"<", "<=", ">=", ">"};
  const auto found = std::ranges::find(kSigns, sign);
  return found == kSigns.end() ? sign : kSigns[kSigns.end() - found - 1];
}

bool is_whole_number(std::string_view value) {
  return !value.empty() && value.size() <= 9 && std::ranges::all_of(value, syntax::is_digit);
}

class Translator {
 public:
  explicit Translator(const Translation& change)
      : change_(change),
        before_(change.versions.left),
        after_(change.twins.left),
        twin_(change.twins.right),
        spellings_(syntax::synonyms_for({twin_.tree().language}).spellings) {}

  std::optional<Edit> run() const {
    const syntax::Span span = twin_.node(change_.target).span;
    if (!keeps_meaning(change_)) return std::nullopt;
    if (changes_only_operator()) return replace_operator();
    if (span.begin == span.end || !syntax::is_expression(after_.kind(change_.after)))
      return std::nullopt;
    const bool same_kind = before_.kind(change_.before) == after_.kind(change_.after);
    Text text;
    if (same_kind && after_.kind(change_.after) == Kind::Number) {
      text = replace_number();
    } else if (same_kind && after_.kind(change_.after) == Kind::String) {
      text = replace_string();
    } else {
      const Kind around = twin_.kind(twin_.parts[change_.target].parent);
      text = write_expression(around == Kind::Binary || around == Kind::Unary ||
                              twin_.parts[change_.target].role == syntax::Role::Receiver);
    }
    if (!text) return std::nullopt;
    return Edit{span, *text};
  }

 private:
  // In source order.
  static std::vector<PartId> operands_of(const Sketch& sketch, PartId part) {
    std::vector<PartId> operands = sketch.parts[part].operands;
    std::ranges::sort(operands);
    return operands;
  }

  std::string spelled(std::string_view shared) const {
    return std::string(syntax::unified(spellings_, shared));
  }

  bool changes_only_operator() const {
    const Kind kind = before_.kind(change_.before);
    const auto hashes = [](const Sketch& sketch, PartId part) {
      std::vector<std::uint64_t> found;
      for (const PartId operand : operands_of(sketch, part))
        found.push_back(sketch.parts[operand].hash);
      return found;
    };
    return (kind == Kind::Binary || kind == Kind::Assign || kind == Kind::Range) &&
           kind == after_.kind(change_.after) &&
           hashes(before_, change_.before) == hashes(change_.versions.right, change_.after);
  }

  std::optional<Edit> replace_operator() const {
    const std::string_view old_sign = before_.value(change_.before);
    const std::string_view own_sign = twin_.value(change_.target);
    std::string_view new_sign = after_.value(change_.after);
    const std::vector<PartId> operands = operands_of(twin_, change_.target);
    // What can be ordered can be tested for equality, but not the other way round.
    const bool compatible =
        class_of(old_sign) == class_of(new_sign) || (class_of(old_sign) == OperatorClass::Order &&
                                                     class_of(new_sign) == OperatorClass::Equality);
    if (operands.size() < 2 || class_of(new_sign) == OperatorClass::None || !compatible)
      return std::nullopt;
    if (own_sign != old_sign) new_sign = mirrored(new_sign);
    const auto first_hash = [](const Sketch& sketch, PartId part) {
      return sketch.parts[operands_of(sketch, part).front()].hash;
    };
    if (new_sign == "-" && first_hash(after_, change_.after) != first_hash(twin_, change_.target))
      return std::nullopt;

    const syntax::Span gap{twin_.node(operands[0]).span.end, twin_.node(operands[1]).span.begin};
    if (gap.begin > gap.end) return std::nullopt;
    const std::string_view between = twin_.tree().source.text(gap);
    // The operator may be written in the language's own way, in the shared way, or as Rust's range.
    const std::array<std::pair<std::string, std::string>, 5> ways{
        {{spelled(own_sign), spelled(new_sign)},
         {std::string(own_sign), std::string(new_sign)},
         {own_sign == "==" ? "is" : "is not", new_sign == "==" ? "is" : "is not"},
         {own_sign == "<=" ? "..=" : "", new_sign == "<" ? ".." : ""},
         {own_sign == "<" ? ".." : "", new_sign == "<=" ? "..=" : ""}}};
    const std::string_view written = trim(between, " \t\r\n()");
    for (const auto& [from, to] : ways) {
      // A counting loop has its counter between the start and the operator.
      const bool is_there =
          twin_.kind(change_.target) == Kind::Range ? written.ends_with(from) : written == from;
      if (from.empty() || to.empty() || !is_there) continue;
      const auto end = static_cast<std::uint32_t>(
          gap.begin + (written.data() + written.size() - between.data()));
      return Edit{{end - static_cast<std::uint32_t>(from.size()), end}, to};
    }
    return std::nullopt;
  }

  // Keeps the twin's suffix, as in `10L` or `1.0f`.
  Text replace_number() const {
    const std::string_view old_value = before_.value(change_.before);
    const std::string_view new_value = after_.value(change_.after);
    const std::string_view written = twin_.text(change_.target);
    const auto unsigned_part = [&](std::string_view value) {
      return old_value.starts_with('-') && value.starts_with('-') ? value.substr(1) : value;
    };
    const bool both_whole =
        is_whole_number(unsigned_part(old_value)) && is_whole_number(unsigned_part(new_value));
    const bool both_fractions = contains(old_value, ".") && contains(new_value, ".");
    if (both_whole && written.starts_with("0x") &&
        written.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos) {
      return fmt::format("0x{:X}", std::stoul(std::string(new_value)));
    }
    if ((!both_whole && !both_fractions) || !written.starts_with(old_value)) return std::nullopt;
    return std::string(new_value) + std::string(written.substr(old_value.size()));
  }

  Text replace_string() const {
    const std::string_view old_value = before_.value(change_.before);
    const std::string_view new_value = after_.value(change_.after);
    const std::string_view written = twin_.text(change_.target);
    const bool is_plain =
        std::ranges::all_of(new_value, [](char c) { return c >= ' ' && c <= '~'; }) &&
        new_value.find_first_of("\\\"'`{}%$") == std::string_view::npos;
    const bool is_character = written.starts_with('\'') && old_value.size() == 1;
    if (!is_plain || written.size() != old_value.size() + 2 ||
        (is_character && new_value.size() != 1))
      return std::nullopt;
    return written.front() + std::string(new_value) + written.back();
  }

  // The twin's own text for a part of the new version, best from the statement that is edited.
  std::optional<PartId> borrowed(PartId part) const {
    if (after_.parts[part].hash == twin_.parts[change_.target].hash) return change_.target;
    if (after_.kind(part) == Kind::Number || after_.kind(part) == Kind::Boolean)
      return std::nullopt;
    std::optional<PartId> found;
    for (PartId other = 0; other < twin_.parts.size(); ++other) {
      const std::string_view text = twin_.text(other);
      if (twin_.parts[other].hash != after_.parts[part].hash ||
          !syntax::is_expression(twin_.kind(other)) || text.empty() || contains(text, "\n"))
        continue;
      if (!found || twin_.parts[other].clause == twin_.parts[change_.target].clause) found = other;
    }
    return found;
  }

  struct Written {
    Text text;
    int binding = 0;  // how tightly it holds together: 1 for `||`, 2 for `&&`, 3 for a comparison,
                      // 4 for other operators
  };

  static int binding_of(const Sketch& sketch, PartId part) {
    if (sketch.kind(part) == Kind::Conditional) return 0;
    const std::string_view sign = sketch.value(part);
    // Python's `not` binds less tightly than a comparison.
    if (sketch.kind(part) == Kind::Unary) return 3;
    if (sketch.kind(part) != Kind::Binary) return 5;
    if (sign == "||" || sign == "&&") return sign == "||" ? 1 : 2;
    return class_of(sign) == OperatorClass::Arithmetic ? 4 : (is_comparison(sign) ? 3 : 0);
  }

  Written write_part(PartId part, const std::vector<Written>& done) const {
    // A variable that only the changed function has must not be taken for any other.
    const bool is_unknown =
        std::any_of(after_.parts.begin() + part, after_.parts.begin() + last_of(part) + 1,
                    [](const Part& inner) { return inner.label == kRenamedVariable; });
    const bool is_old_expression =
        change_.versions.right.parts[part].hash == before_.parts[change_.before].hash;
    if (const auto own = is_old_expression ? std::optional(change_.target)
                                           : (is_unknown ? std::nullopt : borrowed(part))) {
      return {std::string(twin_.text(*own)), binding_of(twin_, *own)};
    }
    const Kind kind = after_.kind(part);
    const std::string_view value = after_.value(part);
    if (kind == Kind::Boolean) return {spelled(value), 5};
    if (kind == Kind::Number) return {is_whole_number(value) ? Text(value) : std::nullopt, 5};

    const int binding = binding_of(after_, part);
    std::vector<std::string> operands;
    for (const PartId operand : operands_of(after_, part)) {
      const Written& inner = done[operand - change_.after];
      if (!inner.text) return {};
      const bool is_safe = kind == Kind::Unary ? inner.binding == 5
                                               : inner.binding > binding ||
                                                     (inner.binding == binding && binding < 3);
      operands.push_back(is_safe ? *inner.text : "(" + *inner.text + ")");
    }
    if (kind == Kind::Unary && value == "!" && operands.size() == 1)
      return {spelled("!") + operands[0], binding};
    if (kind != Kind::Binary || operands.size() != 2 || binding == 0) return {};
    // Only numbers are compared and added with the same operators everywhere.
    const bool is_numeric = std::ranges::any_of(after_.parts[part].operands, [&](PartId operand) {
      return after_.kind(operand) == Kind::Number || after_.value(operand) == "length";
    });
    if (class_of(value) != OperatorClass::Logic && class_of(value) != OperatorClass::Order &&
        !is_numeric)
      return {};
    return {fmt::format("{} {} {}", operands[0], spelled(value), operands[1]), binding};
  }

  PartId last_of(PartId part) const {
    const syntax::NodeId end = after_.tree().end_of(after_.parts[part].node);
    while (part + 1 < after_.parts.size() && after_.parts[part + 1].node < end) ++part;
    return part;
  }

  Text write_expression(bool is_operand) const {
    const PartId last = last_of(change_.after);
    if (last - change_.after >= kMaxParts) return std::nullopt;
    std::vector<Written> done(last - change_.after + 1);
    for (PartId part = last + 1; part-- > change_.after;)
      done[part - change_.after] = write_part(part, done);
    const Written& whole = done.front();
    const int around = binding_of(twin_, twin_.parts[change_.target].parent);
    const bool is_safe = !is_operand || whole.binding == 5 ||
                         (twin_.kind(twin_.parts[change_.target].parent) == Kind::Binary &&
                          around != 0 && whole.binding > around);
    return !whole.text || is_safe ? whole.text : "(" + *whole.text + ")";
  }

  const Translation& change_;
  const Sketch& before_;
  const Sketch& after_;  // as the twin sees it
  const Sketch& twin_;
  const syntax::Synonyms::Table& spellings_;
};

}  // namespace

std::optional<Edit> translate(const Translation& change) { return Translator(change).run(); }

}  // namespace cognate::drift
