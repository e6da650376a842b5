#include "analysis/twins/features/profile.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <utility>

#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;

// More of a function than this adds no evidence, and nested functions would make it quadratic.
constexpr std::size_t kMaxNodes = 3000;
constexpr std::size_t kMaxCommentBytes = 1500;
constexpr std::size_t kMaxStringBytes = 200;
constexpr std::size_t kUsualTerms = 512;

std::uint32_t name_key(std::string_view name) {
  return name.empty() ? 0 : static_cast<std::uint32_t>(hash_text(syntax::plain_name(name))) | 1U;
}

class Terms {
 public:
  Terms() { found_.reserve(kUsualTerms); }

  void add(Channel channel, std::uint64_t hash, int halves = 2) {
    const Term term =
        (static_cast<Term>(channel) << kTermBits) | static_cast<Term>(hash >> (64U - kTermBits));
    found_.push_back((std::uint64_t{term} << 8U) | halves);
  }
  void add(Channel channel, const std::vector<std::string_view>& words, int halves = 2) {
    for (const std::string_view word : words) add(channel, syntax::word_hash(word), halves);
  }

  void store_in(Profile& profile) {
    boost::sort::pdqsort_branchless(found_.begin(), found_.end());
    profile.terms.reserve(found_.size());
    profile.counts.reserve(found_.size());
    for (const std::uint64_t entry : found_) {
      const auto term = static_cast<Term>(entry >> 8U);
      if (profile.terms.empty() || profile.terms.back() != term) {
        profile.terms.push_back(term);
        profile.counts.push_back(0);
      }
      profile.counts.back() =
          std::min<std::uint64_t>(UINT8_MAX, profile.counts.back() + (entry & 0xFFU));
    }
    profile.terms.shrink_to_fit();
    profile.counts.shrink_to_fit();
  }

 private:
  std::vector<std::uint64_t> found_;
};

void count_node(const Tree& tree, const syntax::NeutralNode& node, Profile& profile) {
  const Kind kind = tree[node.id].kind;
  if (kind == Kind::Parameter && node.parent == 0) ++profile.parameters;
  if (kind == Kind::If || kind == Kind::Conditional || kind == Kind::Case) ++profile.branches;
  if (kind == Kind::Loop || kind == Kind::ForEach) ++profile.loops;
  if (kind == Kind::Call) profile.callees.push_back(name_key(tree.value(node.id)));
}

// Returns a hash of the node's name or literal, or 0 if it has neither.
std::uint64_t add_text_terms(const Tree& tree, NodeId id, Terms& terms) {
  const Kind kind = tree[id].kind;
  if (kind == Kind::Number || kind == Kind::String) {
    if (kind == Kind::String)
      terms.add(Channel::Words, syntax::words_in(tree.value(id).substr(0, kMaxStringBytes)));
    terms.add(Channel::Literals, tree.value_hash(id));
    return tree.value_hash(id);
  }
  if (!syntax::has_name(kind) || tree[id].symbol == 0) return 0;
  const auto words = syntax::words_in(tree.value(id));
  const std::uint64_t symbol = syntax::symbol_hash(words);
  terms.add(Channel::Words, words);
  terms.add(kind == Kind::Local ? Channel::Locals : Channel::Symbols, symbol);
  return symbol;
}

void add_body(const Tree& tree, NodeId root, Terms& terms, Profile& profile) {
  const auto neutral = syntax::neutral_nodes_of(tree, root, kMaxNodes);
  profile.size = static_cast<std::uint32_t>(neutral.size());
  std::vector<std::uint64_t> labels(neutral.size());
  std::vector<std::uint64_t> edges(neutral.size());
  std::uint64_t previous_text = 0;
  for (std::size_t index = 1; index < neutral.size(); ++index) {
    const auto [id, parent, role] = neutral[index];
    const Kind kind = tree[id].kind;
    count_node(tree, neutral[index], profile);
    const std::uint64_t text = add_text_terms(tree, id, terms);
    // A field in one port is often a getter or a parameter in another.
    const bool is_variable = kind == Kind::Local || kind == Kind::Name || kind == Kind::Member;
    labels[index] = hash_combine(static_cast<std::uint64_t>(is_variable ? Kind::Name : kind),
                                 text == 0 ? tree.value_hash(id) : 0);
    edges[index] =
        hash_combine(hash_combine(labels[parent], static_cast<std::uint64_t>(role)), labels[index]);
    terms.add(Channel::Shape, edges[index]);
    terms.add(Channel::Shape, hash_combine(edges[parent], edges[index]), 1);
    if (text != 0) {
      terms.add(Channel::Sequence, hash_combine(std::exchange(previous_text, text), text));
      terms.add(Channel::Sequence, hash_combine(labels[parent], text), 1);
    }
    profile.content_key =
        hash_combine(hash_combine(profile.content_key, tree.value_hash(id)),
                     (edges[index] << 8U) + (index - parent) + static_cast<std::uint64_t>(kind));
  }
  // Only some ports write types, so they count for half.
  for (NodeId id = root; id <= std::min<NodeId>(neutral.back().id, root + (2 * kMaxNodes)); ++id) {
    if (tree[id].kind == Kind::Type)
      terms.add(Channel::Words, syntax::words_in(tree.value(id).substr(0, kMaxStringBytes)), 1);
  }
  std::ranges::sort(profile.callees);
  profile.callees.erase(std::ranges::unique(profile.callees).begin(), profile.callees.end());
}

void add_comments(const Tree& tree, syntax::Span function, Terms& terms) {
  auto comment = std::ranges::lower_bound(tree.comments, function.begin, {}, &syntax::Span::begin);
  // Take in the comments just above, across decorators and template headers.
  for (std::uint32_t next = function.begin; comment != tree.comments.begin();
       next = (--comment)->begin) {
    const std::uint32_t end = std::min(std::prev(comment)->end, next);
    if (function.begin - end > kMaxCommentBytes) break;
    const std::string_view gap = tree.source.text({end, next});
    if (std::ranges::count(gap, '\n') > 2 || gap.find_first_of("{};") != std::string_view::npos)
      break;
  }
  for (std::size_t left = kMaxCommentBytes;
       comment != tree.comments.end() && comment->begin < function.end && left > 0; ++comment) {
    // Indentation and line ends must not decide how much is read.
    for (const std::string_view word :
         syntax::words_in(tree.source.text(*comment).substr(0, 8 * kMaxCommentBytes))) {
      if (left == 0) break;
      terms.add(Channel::Comments, syntax::word_hash(word));
      left -= std::min(left, word.size());
    }
  }
}

}  // namespace

Identity Identity::of(const workspace::FunctionRef& function) {
  return {std::string(function.name()), std::string(function.owner()),
          function.file->path.stem().string(), function.function().constructor};
}

Profile profile_of(const workspace::FunctionRef& function, const Identity& identity) {
  Profile profile{.function = function,
                  .owner_key = name_key(identity.owner),
                  .constructor = identity.constructor};
  const std::string& name = identity.constructor ? identity.owner : identity.name;
  profile.name_key = name_key(name);
  Terms terms;
  add_body(function.tree(), function.function().node, terms, profile);
  if (identity.with_comments) add_comments(function.tree(), function.node().span, terms);
  terms.add(Channel::Name, syntax::words_in(name));
  terms.add(Channel::Owner,
            syntax::words_in(identity.owner.empty() ? identity.stem : identity.owner));
  terms.add(Channel::Stem, syntax::words_in(identity.stem));
  terms.store_in(profile);
  return profile;
}

Profile profile_of(const Tree& tree, NodeId root) {
  Profile profile;
  Terms terms;
  add_body(tree, root, terms, profile);
  terms.store_in(profile);
  return profile;
}

bool is_trivial(const workspace::FunctionRef& function) {
  constexpr std::size_t kLeastNodes = 14;
  constexpr int kLeastSteps = 4;
  const Tree& tree = function.tree();
  const NodeId body = tree.child(function.function().node, syntax::Role::Body);
  const auto neutral = syntax::neutral_nodes_of(tree, body, kMaxNodes);
  // Storing and handing on values is not work; deciding, computing and calling are.
  const auto steps = std::ranges::count_if(neutral, [&](const syntax::NeutralNode& node) {
    const Kind kind = tree[node.id].kind;
    return kind == Kind::If || kind == Kind::Loop || kind == Kind::ForEach || kind == Kind::Case ||
           kind == Kind::Conditional || kind == Kind::Binary || kind == Kind::Call ||
           (kind == Kind::Assign && tree.value(node.id) != "=");
  });
  return neutral.size() < kLeastNodes || steps < kLeastSteps;
}

}  // namespace cognate::clones
