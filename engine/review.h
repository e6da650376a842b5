// Everything Cognate has to say about one version of one document. Every feature reads this, so
// none of them analyses anything on the loop's thread.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "analysis/algorithms/file_labels.h"
#include "engine/buffer.h"
#include "engine/index.h"
#include "engine/navigation_target.h"
#include "engine/portable_drift.h"
#include "engine/preferences.h"

namespace cognate::engine {

// Its targets are in the text that the user would see there now, saved or not.
struct Finding {
  // Stale is the other side of a drift, and Debt the side that a team will port later.
  enum class Code : std::uint8_t { Drift, Stale, Debt, Clone, Twin };

  Code code = Code::Twin;
  workspace::Severity severity = workspace::Severity::Hint;
  NavigationTarget here;
  std::vector<NavigationTarget> others;
  clones::CloneKind kind = clones::CloneKind::CrossLanguage;
  // Its stale functions are `others`, in order; or for Stale, `here`, left by the first of
  // `others`.
  std::shared_ptr<const PortableDrift> drift;
  std::size_t unlisted = 0;                 // further copies, which are only counted
  std::vector<syntax::Span> changed_lines;  // of a drift: each run of them
  std::string reason;                       // that was given for a debt
};

std::string_view code_name(Finding::Code code);

struct Review {
  BufferPtr buffer;                            // null for a document that Cognate does not read
  std::vector<Finding> findings;               // in text order
  std::vector<Finding> left_behind;            // the Stale side of each drift, in whichever file
  std::set<std::filesystem::path> depends_on;  // other files whose edits could change it
  bool depends_on_all = false;
  std::filesystem::path baseline;
  std::string error;
  algorithms::FileLabels algorithms;

  // For the next review, if it is against the same index.
  std::weak_ptr<const Index> index;
  drift::Lookup relatives;
};

using ReviewPtr = std::shared_ptr<const Review>;

// All that a review reads: one editor's unsaved buffers over the shared index.
struct Snapshot {
  IndexPtr index;
  std::map<std::filesystem::path, BufferPtr> open;
  std::map<std::filesystem::path, BufferPtr> first_opened;  // stands in for HEAD without git
  Preferences settings;
  ReviewPtr previous;  // of the same document; may be null

  // An indexed file as the user has it, with any unsaved edits.
  workspace::FilePtr present(const workspace::FilePtr& file) const;
};

// Never throws: a failure is the review's `error`.
ReviewPtr review(const BufferPtr& buffer, const Snapshot& snapshot, const Context& context);

// The drift of the files that have changed and are not open, as one review without a buffer.
ReviewPtr review_unopened(const Snapshot& snapshot, const Context& context);

}  // namespace cognate::engine
