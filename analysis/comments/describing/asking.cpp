#include "analysis/comments/describing/asking.h"

#include <algorithm>
#include <ranges>
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kExamples = 3;
constexpr std::size_t kMaxCodeBytes = 1500;
constexpr std::size_t kMaxTokens = 60;

// Without its own comment, which may lie inside it.
std::string code_of(const Subject& subject) {
  const syntax::Source& source = subject.tree().source;
  std::string code(source.text(subject.span));
  if (subject.comment.begin > subject.span.begin && subject.comment.end <= subject.span.end)
    code.erase(subject.comment.begin - subject.span.begin,
               subject.comment.end - subject.comment.begin);
  return valid_utf8((subject.owner.empty() ? "" : "In " + subject.owner + ":\n") +
                    code.substr(0, kMaxCodeBytes));
}

bool names_only_what_exists(std::string_view sentence, const std::string& code) {
  bool in_code = false;
  return std::ranges::all_of(tokens_of(sentence), [&](std::string_view token) {
    in_code ^= token == "`";
    const bool is_name =
        in_code || syntax::is_digit(token[0]) || syntax::words_in(token).size() > 1;
    return !syntax::is_word_character(token[0]) || !is_name || mentions(code, token);
  });
}

}  // namespace

std::vector<Proposal> ask_for_summary(const Function& function, Proposer& proposer,
                                      const generation::TextModel& model, const Context& context) {
  generation::Prompt prompt{
      .instruction = "Write the first sentence of the documentation comment for this " +
                     std::string(language_title(function.subject.language())) +
                     " function. Say what a caller gets from it, and only what the code shows. "
                     "Answer with that one sentence alone, starting with a verb.",
      .question = code_of(function.definition != nullptr ? *function.definition : function.subject),
      .max_tokens = kMaxTokens};
  for (const Neighbour& neighbour :
       proposer.neighbours() | std::views::take(kExamples) | std::views::reverse)
    prompt.examples.push_back(
        {code_of(neighbour.precedent->subject), valid_utf8(neighbour.precedent->sentence) + "."});
  const std::string answer = model.answer(prompt, context).value_or("");
  const auto lines = split(answer, "\r\n");
  std::string_view sentence = first_sentence(lines.empty() ? "" : trim(lines[0], " \t/*#\""));
  // "The `parse` function reads" says "reads".
  const bool names_itself =
      sentence.starts_with("The ") || sentence.starts_with("This ") || sentence.starts_with('`');
  for (std::size_t end = 0; names_itself && (end = sentence.find(' ')) != std::string_view::npos;
       sentence.remove_prefix(end + 1)) {
    if (!is_one_of(trim(sentence.substr(0, end), "`()"),
                   "The This function method " + function.subject.name))
      break;
  }
  if (!mood_of(sentence) || !contains(sentence, " ") || !is_fit_to_write(sentence) ||
      !names_only_what_exists(sentence, prompt.question))
    return {};
  return {proposer.of_stranger(capitalised(std::string(sentence)))};
}

}  // namespace cognate::comments
