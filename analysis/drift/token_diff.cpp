#include "analysis/drift/token_diff.h"

#include <algorithm>
#include <span>

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::Token;
using syntax::Tokens;
using workspace::FunctionRef;
using Keys = std::vector<std::uint64_t>;

struct Lines {
  Keys hashes;
  std::vector<std::uint32_t> starts;  // with the end of the last
};

Lines lines_of(const Tokens& tokens, const Keys& keys) {
  Lines lines;
  for (std::uint32_t at = 0; at < tokens.size(); ++at) {
    if (at == 0 || tokens[at].starts_line) {
      lines.hashes.push_back(0);
      lines.starts.push_back(at);
    }
    lines.hashes.back() = hash_combine(lines.hashes.back(), keys[at]);
  }
  lines.starts.push_back(tokens.size());
  return lines;
}

Keys keys_of(const Tokens& tokens, std::uint64_t Token::* field) {
  Keys keys(tokens.size());
  std::ranges::transform(tokens, keys.begin(), field);
  return keys;
}

// Matches whole lines by their words, and then the tokens of the other lines by `fine`.
std::vector<Hunk> diff_by_lines(const Tokens& before, const Tokens& after,
                                std::uint64_t Token::* fine) {
  const auto coarse = [&](const Tokens& tokens) {
    Keys keys = keys_of(tokens, &Token::key);
    for (std::size_t at = 0; fine == &Token::shape && at < keys.size(); ++at) {
      if (tokens[at].is_variable || tokens[at].span.begin == tokens[at].span.end)
        keys[at] = tokens[at].shape;
    }
    return lines_of(tokens, keys);
  };
  const Lines old_lines = coarse(before);
  const Lines new_lines = coarse(after);
  const Keys old_keys = keys_of(before, fine);
  const Keys new_keys = keys_of(after, fine);
  std::vector<Hunk> hunks;
  for (const Hunk& lines : diff(old_lines.hashes, new_lines.hashes)) {
    const std::uint32_t from = old_lines.starts[lines.old_begin];
    const std::uint32_t to = new_lines.starts[lines.new_begin];
    for (const Hunk& hunk :
         diff(std::span(old_keys).subspan(from, old_lines.starts[lines.old_end] - from),
              std::span(new_keys).subspan(to, new_lines.starts[lines.new_end] - to))) {
      hunks.push_back(
          {from + hunk.old_begin, from + hunk.old_end, to + hunk.new_begin, to + hunk.new_end});
    }
  }
  return hunks;
}

// What a Go method calls its receiver: the word after the parenthesis before its name.
std::uint64_t receiver_name(const FunctionRef& function) {
  const syntax::Span head{function.node().span.begin, function.function().name.begin};
  if (function.owner().empty() || head.begin >= head.end) return 0;
  const Tokens tokens = syntax::tokens_in(function.tree(), head, 0, 0);
  const auto open = std::ranges::find(tokens, hash_text("("), &Token::key);
  return open == tokens.begin() + 1 && tokens.front().is_keyword() && tokens.size() > 2
             ? open[1].key
             : 0;
}

// Its own name, then those of its variables as they first appear.
Keys variable_names(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  std::set<std::uint16_t> seen;
  Keys names{hash_text(function.name())};
  for (syntax::NodeId id = function.node_id() + 1; id < tree.end_of(function.node_id()); ++id) {
    if (tree[id].binding != 0 && seen.insert(tree[id].binding).second)
      names.push_back(tree.value_hash(id));
  }
  return names;
}

}  // namespace

Tokens tokens_of(const FunctionRef& function) {
  return syntax::definition_tokens(function.tree(), function.function());
}

Strictness strictness_for(const FunctionRef& before, const FunctionRef& after) {
  const auto count_types = [](const FunctionRef& function) {
    return std::ranges::count(function.nodes(), Kind::Type, &syntax::Node::kind);
  };
  return {.layout = before.function().has_error || after.function().has_error,
          .type_hints = count_types(before) == count_types(after)};
}

Tokens significant(Tokens tokens, Strictness strictness) {
  bool starts_line = false;
  std::erase_if(tokens, [&](Token& token) {
    const bool counts = token.use == Token::Use::Meaning ||
                        (token.use == Token::Use::Layout && strictness.layout) ||
                        (token.use == Token::Use::Hint && strictness.type_hints);
    token.starts_line |= starts_line;
    starts_line = !counts && token.starts_line;
    return !counts;
  });
  return tokens;
}

Renames renames_between(const FunctionRef& before, const FunctionRef& after) {
  const Keys old_names = variable_names(before);
  const Keys new_names = variable_names(after);
  Renames renames;
  const std::size_t count = old_names.size() == new_names.size() ? old_names.size() : 1;
  for (std::size_t at = 0; at < count; ++at) renames.emplace(old_names[at], new_names[at]);
  renames.emplace(receiver_name(before), receiver_name(after));
  return renames;
}

std::vector<Hunk> diff_tokens(const Tokens& before, const Tokens& after) {
  return diff_by_lines(before, after, &Token::key);
}

Correspondence::Correspondence(const Tokens& original, const Tokens& copy)
    : original_(original),
      copy_(copy),
      matches_(matches_of(std::ranges::equal(original, copy, {}, &Token::shape, &Token::shape)
                              ? std::vector<Hunk>()
                              : diff_by_lines(original, copy, &Token::shape),
                          original.size())) {}

std::optional<std::uint32_t> Correspondence::find(std::uint32_t begin, std::uint32_t end,
                                                  std::uint32_t context) const {
  const std::uint32_t first = begin - std::min(begin, context);
  const auto last = std::min<std::uint32_t>(end + context, matches_.size());
  if (first >= last) return std::nullopt;
  for (std::uint32_t at = first; at < last; ++at) {
    if (matches_[at] == kUnmatched || matches_[at] != matches_[first] + (at - first) ||
        (at >= begin && at < end && !is_same_but_for_variables(original_[at], copy_[matches_[at]])))
      return std::nullopt;
  }
  // The start and the end of the code are context too.
  if ((begin == 0 && matches_.front() != 0) ||
      (end == matches_.size() && matches_.back() + 1 != copy_.size()))
    return std::nullopt;
  return matches_[first] + (begin - first);
}

std::uint32_t token_at(const Tokens& tokens, std::uint32_t offset) {
  return std::ranges::partition_point(tokens,
                                      [&](const Token& each) { return each.span.begin < offset; }) -
         tokens.begin();
}

}  // namespace cognate::drift
