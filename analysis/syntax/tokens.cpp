#include "analysis/syntax/tokens.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "analysis/syntax/token_uses.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

// Text that is not cut into lexemes.
struct Stretch {
  Span span;
  bool is_comment = false;
};

// JavaScript's "use strict" stands alone like a docstring.
bool is_directive(std::string_view text) {
  return text.starts_with("'use ") || text.starts_with("\"use ");
}

class Tokenizer {
 public:
  Tokenizer(const Tree& tree, Span span, NodeId first, NodeId last)
      : tree_(tree),
        text_(tree.source.text()),
        language_(synonyms_for({tree.language})),
        span_(span) {
    for (NodeId id = first; id < last; ++id) note(id);
    for (auto comment = std::ranges::lower_bound(tree.comments, span.begin, {}, &Span::begin);
         comment != tree.comments.end() && comment->begin < span.end; ++comment)
      stretches_.push_back({*comment, !is_directive(tree.source.text(*comment))});
    std::ranges::sort(stretches_, {}, [](const Stretch& each) { return each.span.begin; });
  }

  Tokens run() && {
    auto next = stretches_.begin();
    for (std::uint32_t at = span_.begin; at < span_.end;) {
      while (next != stretches_.end() && next->span.begin < at) ++next;
      const std::uint32_t limit =
          next != stretches_.end() ? std::min(next->span.begin, span_.end) : span_.end;
      if (limit > at) {
        at = read(at, limit);
        continue;
      }
      if (!next->is_comment) add(next->span, LexemeKind::String);
      at = next->span.end;
    }
    return std::move(tokens_);
  }

 private:
  void note(NodeId id) {
    const Node& node = tree_[id];
    if (node.binding != 0) variables_.insert(tree_.value_hash(id));
    if (node.kind == Kind::Other && tree_.value(id) == "element") has_markup_ = true;
    const bool is_pattern = node.kind == Kind::Name && tree_.value(id).starts_with('/');
    if (node.kind != Kind::String && !is_pattern) return;
    std::uint32_t from = node.span.begin;
    for (const NodeId hole : tree_.children(id)) {
      if (from < tree_[hole].span.begin) stretches_.push_back({{from, tree_[hole].span.begin}});
      from = std::max(from, tree_[hole].span.end);
    }
    if (from < node.span.end) stretches_.push_back({{from, node.span.end}});
  }

  // Reads a token, a space or a comment that the tree does not know of, and returns its end.
  std::uint32_t read(std::uint32_t at, std::uint32_t limit) {
    if (at >= line_end_) line_end_ = std::min(text_.find_first_of("\r\n", at), text_.size());
    const std::string_view rest = text_.substr(at, std::min(limit, line_end_) - at);
    if (rest.empty()) {
      on_new_line_ = on_new_line_ || at == 0 || !trim(text_.substr(0, at), "\r").ends_with('\\');
      return at + 1;
    }
    if (is_space(rest[0]) || rest == "\\") return at + 1;
    // The text between tags may hold an address.
    if (!has_markup_ && rest.starts_with(language_.line_comment)) return line_end_;
    if (!has_markup_ && rest.starts_with("/*")) {
      const std::size_t close = text_.substr(0, limit).find("*/", at + 2);
      if (close != std::string_view::npos) return close + 2;
    }
    std::string_view lexeme = rest.substr(0, lexeme_length(rest, language_));
    // `>>` may close two lists of types, as `> >` does.
    if (lexeme.find_first_not_of('>') == std::string_view::npos) lexeme = ">";
    const auto end = static_cast<std::uint32_t>(at + lexeme.size());
    add({at, end}, kind_of(lexeme));
    return end;
  }

  std::uint64_t key_of(std::string_view text, LexemeKind kind) const {
    if (kind != LexemeKind::String && kind != LexemeKind::Number) return hash_text(text);
    std::string plain = kind == LexemeKind::Number ? lower_case(text) : std::string(text);
    const std::string_view style = kind == LexemeKind::Number ? "_'"
                                   : language_.alike_quotes   ? "\r\"'`"
                                                              : "\r";
    std::size_t kept = 0;
    for (const char letter : plain) {
      if (!contains(style, {&letter, 1})) {
        plain[kept++] = letter;
      } else if (letter != '\r' && kept > 0 && plain[kept - 1] == '\\') {
        --kept;
      }
    }
    plain.resize(kept);
    // 1.50, 1.5 and .5 beside 0.5.
    if (kind == LexemeKind::Number && contains(plain, ".") && !contains(plain, "e"))
      plain = trim(plain, "0");
    return hash_combine(static_cast<std::uint64_t>(kind), hash_text(plain));
  }

  void add_indentation(std::uint32_t at) {
    const std::uint32_t width = at - tree_.source.line(tree_.source.line_of(at)).begin;
    while (!indents_.empty() && indents_.back() >= width) indents_.pop_back();
    indents_.push_back(width);
    tokens_.push_back({.span = {at, at},
                       .key = indents_.size(),
                       .shape = 0,
                       .use = Token::Use::Layout,
                       .starts_line = true});
  }

  void add(Span span, LexemeKind kind) {
    const std::string_view text = tree_.source.text(span);
    const bool is_indented = language_.indented_blocks && on_new_line_ && depth_ <= 0;
    if (is_indented) add_indentation(span.begin);
    Token token{span, key_of(text, kind), 0, kind};
    token.starts_line = std::exchange(on_new_line_, false) && !is_indented;
    const bool is_name =
        kind == LexemeKind::Word && std::ranges::count(language_.library.keywords, text) == 0;
    token.shape =
        is_name ? 1 : (kind == LexemeKind::Word || kind == LexemeKind::Symbol ? token.key : 2);
    token.is_member = kind == LexemeKind::Word && after_selector_;
    token.is_variable = is_name && !token.is_member && variables_.contains(token.key);
    after_selector_ = text == "." || text == "?." || text == "::" ||
                      (text == "->" && (language_.hooks.preprocessor || language_.arrow_members));
    if (kind == LexemeKind::Symbol) depth_ += (is_opener(text) ? 1 : 0) - (is_closer(text) ? 1 : 0);
    tokens_.push_back(token);
  }

  const Tree& tree_;
  const std::string_view text_;
  const Synonyms& language_;
  const Span span_;
  std::vector<Stretch> stretches_;
  std::unordered_set<std::uint64_t> variables_;
  bool has_markup_ = false;

  Tokens tokens_;
  std::uint32_t line_end_ = 0;
  bool on_new_line_ = true;
  bool after_selector_ = false;
  int depth_ = 0;
  std::vector<std::uint32_t> indents_;
};

// Walks back over the decorators, attributes and template heads at the end of some tokens.
class Leads {
 public:
  Leads(const Tree& tree, Tokens tokens) : tree_(tree), tokens_(std::move(tokens)) {
    std::erase_if(tokens_, [](const Token& token) { return token.span.begin == token.span.end; });
  }

  std::optional<std::uint32_t> begin() const {
    std::optional<std::uint32_t> found;
    for (auto last = std::ssize(tokens_) - 1; last >= 0;) {
      const std::ptrdiff_t first = lead_ending_at(last);
      if (first < 0) break;
      found = tokens_[first].span.begin;
      last = first - 1;
    }
    return found;
  }

 private:
  std::string_view text(std::ptrdiff_t at) const {
    return at < 0 ? "" : tree_.source.text(tokens_[at].span);
  }

  std::ptrdiff_t before_group(std::ptrdiff_t at, std::string_view open) const {
    const std::string_view close = text(at);
    for (int depth = 0; at >= 0; --at) {
      depth += (text(at) == close ? 1 : 0) - (text(at) == open ? 1 : 0);
      if (depth == 0) break;
    }
    return at - 1;
  }

  // Negative if there is none.
  std::ptrdiff_t lead_ending_at(std::ptrdiff_t at) const {
    const auto if_it_is = [&](std::ptrdiff_t first, std::string_view word) {
      return text(first) == word ? first : -1;
    };
    if (text(at) == "]") return if_it_is(before_group(at, "["), "#");
    if (text(at) == ">") return if_it_is(before_group(at, "<"), "template");
    if (text(at) == ")") at = before_group(at, "(");
    while (at > 0 && tokens_[at].is_member) at -= 2;
    return if_it_is(at - 1, "@");
  }

  const Tree& tree_;
  Tokens tokens_;
};

}  // namespace

Tokens tokens_in(const Tree& tree, Span span, NodeId first, NodeId last) {
  Tokens tokens = Tokenizer(tree, span, first, last).run();
  mark_layout(tree, tokens);
  mark_hints(tree, first, last, tokens);
  return tokens;
}

Span definition_span(const Tree& tree, NodeId function) {
  const Span span = tree[function].span;
  if (tree[function].kind != Kind::Function || function == 0) return span;
  const Span previous = tree[function - 1].span;
  const std::uint32_t from = previous.end <= span.begin ? previous.end : previous.begin;
  if (from >= span.begin) return span;
  const Span gap{from, span.begin};
  if (tree.source.text(gap).find_first_of("@]>") == std::string_view::npos) return span;
  return {Leads(tree, Tokenizer(tree, gap, 0, 0).run()).begin().value_or(span.begin), span.end};
}

Tokens definition_tokens(const Tree& tree, const Function& function) {
  Tokens tokens = tokens_in(tree, definition_span(tree, function.node), function.node,
                            tree.end_of(function.node));
  if (tree[function.node].kind == Kind::Function) mark_labels(tree, function, tokens);
  return tokens;
}

}  // namespace cognate::syntax
