#include "training/comments/baselines.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cognate::training {
namespace {

using comments::WordTree;
using models::WordNode;

// The function's own name says most about it.
constexpr float kNameWeight = 3;

std::map<std::string, float> terms_of(const WordTree& tree) {
  std::map<std::string, float> counts;
  for (std::size_t at = 0; at < tree.nodes.size(); ++at) {
    if (tree.words[at].empty()) continue;
    counts[static_cast<char>(tree.language()) + tree.words[at]] +=
        tree.nodes[at].kind == WordNode::kOwnName ? kNameWeight : 1;
  }
  for (auto& [term, count] : counts) count = 1 + std::log(count);
  return counts;
}

}  // namespace

std::string sentence_by_template(const WordTree& function) {
  comments::Words name = function.words_of_kind(WordNode::kOwnName);
  const comments::Words owner = function.words_of_kind(WordNode::kOwnerName);
  if (name.size() > 1 && name[0] == "get") name.erase(name.begin());
  return "Returns the " + comments::joined(name.empty() ? owner : name) +
         (owner.empty() ? "" : " of this " + comments::joined(owner));
}

Retriever::Retriever(const models::CommentExamples& examples)
    : reader_(examples), norms_(examples.size()), sizes_(syntax::kLanguageCount) {
  for (std::uint32_t example = 0; example < examples.size(); ++example) {
    if (examples.weights[example] <= 0) continue;
    const WordTree tree = reader_.tree(example);
    ++sizes_[static_cast<std::size_t>(tree.language())];
    for (const auto& [term, weight] : terms_of(tree)) postings_[term].push_back({example, weight});
  }
  for (auto& [term, postings] : postings_) {
    const float idf = std::log(1 + (sizes_[term[0]] / postings.size()));
    for (auto& [example, weight] : postings) norms_[example] += std::pow(weight *= idf, 2.0F);
  }
}

std::string Retriever::sentence_for(const WordTree& function) const {
  std::vector<float> products(norms_.size());
  for (const auto& [term, own] : terms_of(function)) {
    const auto found = postings_.find(term);
    if (found == postings_.end()) continue;
    const float idf = std::log(1 + (sizes_[term[0]] / found->second.size()));
    for (const auto& [example, weight] : found->second) {
      products[example] += own * idf * weight / std::sqrt(norms_[example]);
    }
  }
  const auto best = std::ranges::max_element(products);
  if (best == products.end() || *best == 0) return {};
  // It gets the mood that Cognate itself would write in.
  return reader_.sentence(best - products.begin(), function.mood());
}

}  // namespace cognate::training
