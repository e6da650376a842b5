#include "analysis/repair/candidates/advice.h"

#include <algorithm>
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kContextLexemes = 400;
constexpr std::size_t kMaxOutputBytes = 800;

}  // namespace

std::vector<Line> advised_lines(const Listing& listing, std::size_t index,
                                std::string_view test_output, const generation::TextModel& model,
                                const Context& context) {
  const syntax::Source& source = listing.tree->source;
  const auto text_of = [&](std::size_t at) {
    return source.text(source.line(listing.lines[at].number)).substr(0, kMaxLineBytes);
  };
  generation::Prompt prompt{
      .instruction = "One line of this " + std::string(language_title(listing.language())) +
                     " code is wrong. Answer with the corrected line alone.",
      .examples = {{"def half(n):\n    return n * 2\n\nWrong line: return n * 2", "return n / 2"}}};
  for (const std::size_t at : listing.context_of(index, kContextLexemes))
    prompt.question.append(text_of(at)) += '\n';
  if (!test_output.empty())
    prompt.question.append("\nThe tests say:\n")
        .append(test_output.substr(test_output.size() -
                                   std::min(test_output.size(), kMaxOutputBytes))) += '\n';
  prompt.question.append("\nWrong line: ").append(trim(text_of(index)));

  const std::string answer = model.answer(prompt, context).value_or("");
  std::vector<Line> lines;
  for (std::string_view text : split(generation::code_in(answer), "\r\n")) {
    text = trim(text.substr(0, text.find(" " + std::string(listing.traits().line_comment) + " ")),
                " \t`");
    Line line{listing.lines[index].depth, lexemes_of(text, listing.language())};
    // An answer may repeat the lines around.
    const auto is_there = [&](const ListedLine& other) {
      return other.function == listing.lines[index].function && other.lexemes == line.lexemes;
    };
    if (!line.lexemes.empty() && std::ranges::none_of(listing.lines, is_there))
      lines.push_back(std::move(line));
  }
  return lines.size() == 1 ? lines : std::vector<Line>();
}

}  // namespace cognate::repair
