// A project's own comments, and which of them are on the definitions most like a given one, by
// TF-IDF over the words of name, class, signature and body.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include "analysis/comments/learning/code_words.h"
#include "analysis/comments/reading/style.h"
#include "analysis/comments/reading/symbol_index.h"
#include "analysis/context.h"

namespace cognate::comments {

// Some comments point elsewhere or leave a note, and describe nothing.
bool describes(std::string_view sentence);

struct Precedent {
  Subject subject;
  Prose prose;
  std::string sentence;  // the first, without its full stop
  std::vector<std::pair<std::uint64_t, float>> terms;
};

struct Neighbour {
  const Precedent* precedent = nullptr;
  float similarity = 0;
};

// Each file's, kept from one version of a workspace to the next. Any thread may ask.
class PrecedentCache {
 public:
  using Shelf = std::shared_ptr<const std::vector<Precedent>>;

  Shelf of(const workspace::FilePtr& file, const SymbolIndex& project);

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, std::pair<workspace::FilePtr, Shelf>> shelves_;
};

// Any thread may ask.
class Precedents {
 public:
  Precedents(const workspace::Files& files, const SymbolIndex& project, const Context& context,
             PrecedentCache* cache = nullptr);

  // Those of its kind and its language's family that share a term with it, the nearest first.
  std::vector<Neighbour> near(const Subject& subject, const CodeWords& words) const;

  // As the file's comments are written, else the project's. What `setting` names comes first.
  Style style_for(const Outline& outline, syntax::Language language, const Words& setting) const;

 private:
  struct Posting {
    std::uint32_t precedent;
    float weight;
  };

  std::vector<PrecedentCache::Shelf> shelves_;
  std::vector<const Precedent*> all_;
  std::vector<float> norms_;
  std::unordered_map<std::uint64_t, std::vector<Posting>> postings_;
  mutable std::mutex mutex_;
  mutable std::map<syntax::Language, Style> styles_;
};

}  // namespace cognate::comments
