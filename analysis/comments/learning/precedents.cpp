#include "analysis/comments/learning/precedents.h"

#include <algorithm>
#include <cmath>
#include "analysis/parallel.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxNeighbours = 400;
constexpr std::size_t kStyleSamples = 200;

std::vector<std::pair<std::uint64_t, float>> terms_of(const Subject& subject,
                                                      const CodeWords& words) {
  enum Field : std::uint8_t { kWord, kNameWord, kName, kOwner, kParameter };
  std::map<std::uint64_t, float> weights;
  const auto add = [&](Field field, std::string_view text, float weight) {
    float& known = weights[hash_combine(field, hash_text(text))];
    known = std::max(known, weight);
  };
  for (const std::string& root : words.all)
    add(kWord, root, words.signature.contains(root) ? 1 : 0.6F);
  for (const std::string& word : words.name)
    add(kNameWord, word, subject.is_constructor ? 0.7F : 2);
  add(kName, subject.is_constructor ? "" : syntax::plain_name(subject.name), 2);
  add(kOwner, subject.owner, 0.7F);
  for (const syntax::Parameter& parameter : subject.parameters)
    add(kParameter, parameter.type + " " + parameter.name, 1);
  return {weights.begin(), weights.end()};
}

PrecedentCache::Shelf shelf_of(const workspace::FilePtr& file, const SymbolIndex& project) {
  std::vector<Precedent> found;
  if (file->tree.comments.empty()) return std::make_shared<const std::vector<Precedent>>();
  for (const Subject& subject : project.outline(file)) {
    if (subject.comment.end == 0 || subject.has_error) continue;
    Prose prose = subject.prose();
    std::string sentence(first_sentence(prose.opening));
    if (!describes(sentence)) continue;
    found.push_back({subject, std::move(prose), std::move(sentence),
                     terms_of(subject, CodeWords(subject, project.definition_of(subject)))});
  }
  return std::make_shared<const std::vector<Precedent>>(std::move(found));
}

float idf_of(std::size_t all, std::size_t with_term) {
  return std::log(1 + (static_cast<float>(all) / static_cast<float>(with_term)));
}

}  // namespace

bool describes(std::string_view sentence) {
  const Words words = plain_words(sentence);
  return words.size() > 1 && !contains(sentence, "{@") &&
         !is_one_of(words[0], "todo fixme xxx see deprecated copyright nolint note");
}

PrecedentCache::Shelf PrecedentCache::of(const workspace::FilePtr& file,
                                         const SymbolIndex& project) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto& [known, shelf] = shelves_[file->path]; known == file) return shelf;
  }
  Shelf shelf = shelf_of(file, project);
  const std::scoped_lock lock(mutex_);
  shelves_[file->path] = {file, shelf};
  return shelf;
}

Precedents::Precedents(const workspace::Files& files, const SymbolIndex& project,
                       const Context& context, PrecedentCache* cache)
    : shelves_(files.size()) {
  for_each_index(files.size(), "reading the project's comments", context, [&](std::size_t index) {
    shelves_[index] =
        cache == nullptr ? shelf_of(files[index], project) : cache->of(files[index], project);
  });
  for (const PrecedentCache::Shelf& shelf : shelves_) {
    for (const Precedent& precedent : *shelf) {
      for (const auto& [term, weight] : precedent.terms)
        postings_[term].push_back({static_cast<std::uint32_t>(all_.size()), weight});
      all_.push_back(&precedent);
    }
  }
  norms_.resize(all_.size());
  for (auto& [term, postings] : postings_) {
    const float idf = idf_of(all_.size(), postings.size());
    for (auto& [precedent, weight] : postings) norms_[precedent] += std::pow(weight *= idf, 2.0F);
  }
}

std::vector<Neighbour> Precedents::near(const Subject& subject, const CodeWords& words) const {
  std::vector<float> products(all_.size());
  float norm = 0;
  for (const auto& [term, own] : terms_of(subject, words)) {
    const auto found = postings_.find(term);
    const float weight =
        own * idf_of(all_.size(), found == postings_.end() ? 1 : found->second.size());
    norm += weight * weight;
    if (found == postings_.end()) continue;
    for (const Posting& posting : found->second)
      products[posting.precedent] += weight * posting.weight;
  }
  std::vector<std::pair<float, std::size_t>> ranked;
  for (std::size_t index = 0; index < all_.size(); ++index) {
    if (products[index] == 0) continue;
    const Subject& other = all_[index]->subject;
    if (other.is_class == subject.is_class && same_family(other.language(), subject.language()) &&
        (other.file != subject.file || other.span != subject.span))
      ranked.emplace_back(-products[index] / std::sqrt(norm * norms_[index]), index);
  }
  const std::size_t count = std::min(ranked.size(), kMaxNeighbours);
  std::ranges::partial_sort(ranked, ranked.begin() + count);
  std::vector<Neighbour> neighbours;
  for (const auto& [score, index] : std::span(ranked).first(count))
    neighbours.push_back({all_[index], -score});
  return neighbours;
}

Style Precedents::style_for(const Outline& outline, syntax::Language language,
                            const Words& setting) const {
  const std::scoped_lock lock(mutex_);
  if (!styles_.contains(language)) {
    Outline samples;
    const auto is_own = [&](const Precedent* each) {
      return same_family(each->subject.language(), language);
    };
    const std::size_t step = (std::ranges::count_if(all_, is_own) / kStyleSamples) + 1;
    std::size_t seen = 0;
    for (const Precedent* precedent : all_) {
      if (is_own(precedent) && seen++ % step == 0) samples.push_back(precedent->subject);
    }
    styles_[language] = style_of(samples, language);
  }
  return with_setting(style_of(outline, language, styles_[language]), language, setting);
}

}  // namespace cognate::comments
