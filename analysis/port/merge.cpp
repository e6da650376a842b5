#include "analysis/port/merge.h"

#include <algorithm>
#include <map>

#include "analysis/drift/token_diff.h"
#include "analysis/port/declined.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using namespace drift;
using syntax::LexemeKind;
using syntax::Span;
using syntax::Token;
using workspace::Edit;
using workspace::FunctionRef;
using Text = std::optional<std::string>;

struct Code {
  explicit Code(const FunctionRef& function)
      : function(function),
        source(function.tree().source),
        tokens(significant(tokens_of(function), {.layout = true})) {}

  std::string_view text(const Token& token) const { return source.text(token.span); }
  bool mentions(const Token& word) const {
    return std::ranges::any_of(tokens, [&](const Token& own) {
      return own.key == word.key && own.is_member == word.is_member;
    });
  }
  // Tokens [begin, end) with the spacing and comments around them.
  Span stretch(std::uint32_t begin, std::uint32_t end) const {
    return {begin > 0 ? tokens[begin - 1].span.end : tokens.front().span.begin,
            end < tokens.size() ? tokens[end].span.begin : tokens.back().span.end};
  }
  bool has_comment_in(Span span) const {
    return std::ranges::any_of(function.tree().comments, [&](Span comment) {
      return comment.begin < span.end && span.begin < comment.end;
    });
  }
  std::string_view indentation_at(std::uint32_t offset) const {
    const std::string_view line = source.text(source.line(source.line_of(offset)));
    return line.substr(0, line.find_first_not_of(" \t"));
  }
  std::span<const Token> head() const {
    const syntax::NodeId body = function.tree().child(function.node_id(), syntax::Role::Body);
    return std::span(tokens).first(
        body == syntax::kNone ? 0 : token_at(tokens, function.tree()[body].span.begin));
  }

  FunctionRef function;
  const syntax::Source& source;
  syntax::Tokens tokens;
};

class Merger {
 public:
  Merger(const FunctionRef& before, const FunctionRef& after, const FunctionRef& copy)
      : before_(before), after_(after), copy_(copy), correspondence_(before_.tokens, copy_.tokens) {
    for (std::size_t at = 0; at < before_.tokens.size(); ++at) {
      if (correspondence_[at] == kUnmatched) continue;
      const Token& own = before_.tokens[at];
      const Token* there = &copy_.tokens[correspondence_[at]];
      const auto [entry, is_new] = names_.try_emplace({own.key, own.is_member}, there);
      if (entry->second != nullptr && entry->second->key != there->key) entry->second = nullptr;
    }
  }

  Edit run() const {
    std::optional<Edit> edit;
    for (const Hunk& hunk : diff_tokens(before_.tokens, after_.tokens)) {
      const auto begin = place_of(hunk);
      if (!begin)
        decline("the copy has other code than the original had at line {}, or another signature",
                before_.source.line_of(before_.stretch(hunk.old_begin, hunk.old_end).end));
      const Span span = copy_.stretch(*begin, *begin + (hunk.old_end - hunk.old_begin));
      const std::string_view old_text =
          before_.source.text(before_.stretch(hunk.old_begin, hunk.old_end));
      const std::string text = write(hunk, span);
      if (copy_.has_comment_in(span) && copy_.source.text(span) != old_text)
        decline("the copy has a comment of its own where the change is");
      if (!edit) edit = Edit{{span.begin, span.begin}};
      if (span.begin < edit->span.end) decline("the copy has the changed code in another order");
      edit->text += std::string(copy_.source.text({edit->span.end, span.begin})) + text;
      edit->span.end = span.end;
    }
    if (!edit) decline("only the layout changed");
    return *edit;
  }

 private:
  // The copy must have the same code on the hunk's lines, and not only the same tokens in it.
  std::optional<std::uint32_t> place_of(const Hunk& hunk) const {
    const syntax::Tokens& tokens = before_.tokens;
    std::uint32_t first = hunk.old_begin;
    std::uint32_t last = hunk.old_end;
    while (first > 0 && first < tokens.size() && !tokens[first].starts_line) --first;
    while (last < tokens.size() && !tokens[last].starts_line) ++last;
    const auto line = correspondence_.find(first, last, 1);
    const bool only_swaps_values =
        hunk.old_end - hunk.old_begin == 1 && hunk.new_end - hunk.new_begin == 1 &&
        tokens[hunk.old_begin].kind == after_.tokens[hunk.new_begin].kind &&
        !after_.tokens[hunk.new_begin].is_keyword();
    if (only_swaps_values) return correspondence_.find(hunk.old_begin, hunk.old_end, 3);
    // `await`, `?` or a new call may need what the signature says.
    if (!line || !std::ranges::equal(before_.head(), copy_.head(), is_same_but_for_variables))
      return std::nullopt;
    return *line + (hunk.old_begin - first);
  }

  std::string write(const Hunk& hunk, Span target) const {
    const Span span = after_.stretch(hunk.new_begin, hunk.new_end);
    const auto spacing = [&](Span gap) {
      return respaced(after_.source.text(gap),
                      before_.indentation_at(before_.stretch(hunk.old_begin, hunk.old_end).begin),
                      copy_.indentation_at(target.begin));
    };
    std::string text;
    std::uint32_t from = span.begin;
    for (std::uint32_t at = hunk.new_begin; at < hunk.new_end; ++at) {
      const Token& token = after_.tokens[at];
      const Text word = spelled(at);
      if (!word)
        decline("`{}` may be missing in the copy, or mean something else there",
                after_.text(token));
      text += spacing({from, token.span.begin}) + *word;
      from = token.span.end;
    }
    return text + spacing({from, span.end});
  }

  // With the copy's line ends and indentation.
  std::string respaced(std::string_view gap, std::string_view own_indent,
                       std::string_view copy_indent) const {
    const std::string_view line_end = contains(copy_.source.text(), "\r\n") ? "\r\n" : "\n";
    std::string text;
    for (std::size_t end = 0; (end = gap.find('\n')) != std::string_view::npos;) {
      text += gap.substr(0, end - (gap.substr(0, end).ends_with('\r') ? 1 : 0));
      text += line_end;
      gap.remove_prefix(end + 1);
      if (gap.starts_with('\r') || gap.starts_with('\n')) continue;
      const std::size_t width = std::min(gap.find_first_not_of(" \t"), gap.size());
      const std::size_t shared = std::min(width, own_indent.size());
      text += copy_indent.substr(
          0, copy_indent.size() - std::min(copy_indent.size(), own_indent.size() - shared));
      gap.remove_prefix(shared);
    }
    return text + std::string(gap);
  }

  Text spelled(std::uint32_t at) const {
    const Token& token = after_.tokens[at];
    std::string own(after_.text(token));
    if (token.kind == LexemeKind::Symbol) return own;
    const auto known = names_.find({token.key, token.is_member});
    if (token.kind != LexemeKind::Word) {
      // A literal that the copy has otherwise may be its own on purpose.
      const bool differs =
          known != names_.end() && (!known->second || known->second->key != token.key);
      return differs || contains(own, "\n") || quotes_renamed_variable(own) ? Text() : own;
    }
    if (known != names_.end())
      return known->second != nullptr ? Text(copy_.text(*known->second)) : std::nullopt;
    if (token.is_variable) return before_.mentions(token) || copy_.mentions(token) ? Text() : own;
    return is_in_reach(at) ? own : Text();
  }

  // As Rust's `"{total}"` does.
  bool quotes_renamed_variable(std::string_view literal) const {
    return std::ranges::any_of(before_.tokens, [&](const Token& token) {
      if (!token.is_variable || !contains(literal, "{" + std::string(before_.text(token))))
        return false;
      const auto known = names_.find({token.key, false});
      return known == names_.end() || known->second == nullptr || known->second->key != token.key;
    });
  }

  // Whether a word that is new to the function means the same in the copy.
  bool is_in_reach(std::uint32_t at) const {
    const Token& word = after_.tokens[at];
    const syntax::Synonyms& language = syntax::synonyms_for({copy_.function.tree().language});
    const std::string_view text = after_.text(word);
    if (!word.is_member && std::ranges::count(language.library.keywords, text) > 0) return true;
    if (copy_.mentions(word)) {
      return std::ranges::none_of(copy_.tokens, [&](const Token& own) {
        return own.key == word.key && own.is_variable && !word.is_member;
      });
    }
    // Python's built-in functions need no import.
    if (!word.is_member && language.assignment_declares &&
        std::ranges::count(language.library.globals, text) > 0)
      return true;
    // A variable has the same members in a copy that differs in nothing else.
    if (word.is_member && at > 1 && after_.tokens[at - 2].is_variable)
      return std::ranges::equal(before_.tokens, copy_.tokens, is_same_but_for_variables);
    return copy_.function.file->path == after_.function.file->path &&
           copy_.function.owner() == after_.function.owner();
  }

  const Code before_;
  const Code after_;
  const Code copy_;
  const Correspondence correspondence_;
  // The copy's token for each word or literal, which may be a member; null if it has several.
  std::map<std::pair<std::uint64_t, bool>, const Token*> names_;
};

// Without the white space at either end that stays as it is.
Edit tightened(Edit edit, const syntax::Source& source) {
  const auto leading = [](std::string_view text) {
    return text.substr(0, text.find_first_not_of(" \t\r\n"));
  };
  const auto trailing = [](std::string_view text) {
    return text.substr(text.find_last_not_of(" \t\r\n") + 1);
  };
  if (const auto space = leading(source.text(edit.span)); space == leading(edit.text)) {
    edit.span.begin += space.size();
    edit.text.erase(0, space.size());
  }
  if (const auto space = trailing(source.text(edit.span)); space == trailing(edit.text)) {
    edit.span.end -= space.size();
    edit.text.resize(edit.text.size() - space.size());
  }
  return edit;
}

}  // namespace

Edit merge_change(const FunctionRef& before, const FunctionRef& after, const FunctionRef& copy) {
  return tightened(Merger(before, after, copy).run(), copy.tree().source);
}

}  // namespace cognate::port
