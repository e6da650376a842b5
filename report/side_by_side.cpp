#include "report/side_by_side.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/place.h"
#include "report/terminal.h"
#include "support/platform/own_process.h"

namespace cognate::report {
namespace {

// One function's lines, handed out from the top.
class Column {
 public:
  Column(const workspace::FunctionRef& function, std::vector<clones::WeightedLine> weights)
      : source_(function.tree().source), place_(function.place()), next_(place_.start_line) {
    for (std::uint32_t line = next_; line <= place_.end_line; ++line) {
      const std::string text = text_of(line);
      indent_ = std::min(indent_, text.find_first_not_of(' '));
      longest_ = std::max(longest_, text.size());
    }
    // The heaviest quarter.
    std::ranges::stable_sort(weights, std::greater(), &clones::WeightedLine::weight);
    for (std::size_t at = 0; at * 4 < weights.size(); ++at) heavy_.insert(weights[at].line);
  }

  std::size_t longest() const { return longest_ - std::min(indent_, longest_); }
  std::uint32_t end() const { return place_.end_line + 1; }
  bool is_before(std::uint32_t line) const { return next_ < std::min(line, end()); }
  std::string code() const {
    std::string letters = text_of(next_);
    std::erase(letters, ' ');
    return letters;
  }

  // The next line if it comes before `line`, else a blank. `width` is that of the code.
  std::string take(std::uint32_t line, std::size_t width, bool padded) {
    if (!is_before(line)) return std::string(padded ? width + 8 : 0, ' ');
    std::string text = text_of(next_);
    text.erase(0, indent_);
    if (fmt::format("{:.{}}", text, width) != text) text = fmt::format("{:.{}}…", text, width - 1);
    const bool heavy = heavy_.contains(next_);
    text = fmt::format("{} {:<{}}", heavy ? '*' : ' ', text, padded ? width : 0);
    return styled(Style::Dim, fmt::format("{:>5} ", next_++)) +
           (heavy ? styled(Style::Yellow, text) : text);
  }

 private:
  std::string text_of(std::uint32_t line) const {
    return printable(source_.text(source_.line(line)));
  }

  const syntax::Source& source_;
  workspace::Place place_;
  std::uint32_t next_;
  std::size_t indent_ = std::string::npos;
  std::size_t longest_ = 0;
  std::set<std::uint32_t> heavy_;
};

}  // namespace

std::string side_by_side(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                         const clones::Comparison& comparison) {
  Column one(left, comparison.left_lines);
  Column other(right, comparison.right_lines);
  const std::size_t room = std::max<std::size_t>(platform::terminal_width().value_or(160), 60) - 20;
  const std::size_t left_width = std::clamp<std::size_t>(one.longest(), 10, room / 2);
  const bool same_language = syntax::same_family(left.tree().language, right.tree().language);

  std::string text = fmt::format("< {}\n> {}\n\n", describe(left.place()), describe(right.place()));
  std::vector<clones::LinePair> stops = comparison.counterparts;
  stops.push_back({one.end(), other.end()});
  for (const auto [left_stop, right_stop] : stops) {
    while (one.is_before(left_stop) || other.is_before(right_stop)) {
      const char mark = !same_language                 ? ' '
                        : !other.is_before(right_stop) ? '<'
                        : !one.is_before(left_stop)    ? '>'
                        : one.code() != other.code()   ? '|'
                                                       : ' ';
      std::string row = one.take(left_stop, left_width, true);
      row += fmt::format(" {} {}", mark, other.take(right_stop, room - left_width, false));
      text += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
  }
  return text + styled(Style::Dim, "\n* the lines that weighed most");
}

}  // namespace cognate::report
