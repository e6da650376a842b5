#include "analysis/comments/writing/composition.h"

#include <gtest/gtest.h>

#include <random>

#include "analysis/workspace/edit.h"

namespace cognate::comments {
namespace {

std::string applied(const std::string& text, const std::vector<Comment>& comments) {
  const syntax::Source source(text);
  workspace::Edits edits;
  for (const Comment& each : comments)
    edits.push_back(
        workspace::edit_of_lines(source, each.line, each.line + each.replaced, each.text));
  return workspace::edited_text(text, edits);
}

// Some lines of code get a comment, and some comments of one line a longer one.
std::vector<Comment> random_pass(const std::string& text, std::mt19937& random) {
  const syntax::Source source(text);
  std::vector<Comment> comments;
  for (std::uint32_t line = 1; line <= source.line_count(); ++line) {
    const std::string own(source.text(source.line(line)));
    const bool is_code = !own.starts_with('#');
    if (random() % 3 != 0 || (!is_code && !source.text(source.line(line + 1)).starts_with("code")))
      continue;
    Comment comment{.target = {.name = is_code ? own : "", .start_line = line, .end_line = line},
                    .line = line,
                    .replaced = is_code ? 0U : 1U};
    for (auto lines = (random() % 3) + 1; lines > 0; --lines)
      comment.text += "#" + std::to_string(random()) + "\r\n";
    comments.push_back(comment);
  }
  return comments;
}

TEST(Composition, GivesWhatThePassesGiveOneAfterAnother) {
  std::mt19937 random(19);
  for (int trial = 0; trial < 200; ++trial) {
    std::string original;
    for (int line = 0; line < 12; ++line)
      original += (random() % 3 == 0 ? "#" : "code") + std::to_string(line) + "\r\n";
    std::string text = original;
    std::vector<Comment> all;
    for (int pass = 0; pass < 3; ++pass) {
      const std::vector<Comment> comments = random_pass(text, random);
      text = applied(text, comments);
      all = composed(all, comments);
    }
    ASSERT_EQ(applied(original, all), text);
    const syntax::Source source(original);
    for (const Comment& comment : all) {
      if (!comment.target.name.empty())
        ASSERT_EQ(source.text(source.line(comment.target.start_line)), comment.target.name);
    }
  }
}

}  // namespace
}  // namespace cognate::comments
