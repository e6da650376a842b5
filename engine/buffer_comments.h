// Comments for a document that is open in an editor.
#pragma once

#include <mutex>
#include <optional>
#include <vector>
#include "analysis/comments/completion.h"
#include "analysis/comments/describing/stereotypes.h"
#include "analysis/workspace/edit.h"
#include "engine/review.h"

namespace cognate::engine {

// One version of a document, with the workspace as the editor has it.
class BufferComments {
 public:
  struct Offer {
    std::string title;
    std::optional<std::uint32_t> line;  // none for the whole file
  };

  BufferComments(BufferPtr buffer, Snapshot snapshot, Context context,
                 std::shared_ptr<comments::PrecedentCache> cache);

  const Buffer& buffer() const { return *buffer_; }
  bool is_of(const BufferPtr& buffer, const Snapshot& snapshot) const;

  // These are for workers. Offers need no network.
  // For the function and the class that hold the line or, if `only_names`, that are named on it.
  std::vector<Offer> offers_at(std::uint32_t cursor, bool only_names) const;
  std::vector<Offer> offers_for_file() const;
  workspace::Edits write(std::optional<std::uint32_t> line) const;
  std::optional<comments::Completion> complete(const comments::Opening& opening, bool fields) const;

  // The prototype of the class whose name is at the offset, and where that name is.
  std::optional<std::pair<comments::Prototype, syntax::Span>> prototype_at(
      std::uint32_t offset) const;

 private:
  comments::Precedents precedents_in(const comments::SymbolIndex& symbols) const;
  comments::Words style_setting() const;
  workspace::Files files_with(const workspace::FilePtr& own) const;
  const comments::SymbolIndex& symbols() const;
  const clones::TwinIndex* twins() const;

  BufferPtr buffer_;
  Snapshot snapshot_;
  Context context_;
  std::shared_ptr<comments::PrecedentCache> cache_;
  mutable std::once_flag indexed_;
  mutable std::optional<comments::SymbolIndex> symbols_;
};

}  // namespace cognate::engine
