// Everything Cognate has to say about one version of one document. Every feature reads this, so
// none of them analyses anything on the loop's thread.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lsp/scheduler/buffer.h"
#include "lsp/scheduler/index.h"

namespace cognate::lsp {

// A function or a run of statements, in the text that the user would see there now.
struct Site {
  workspace::FilePtr file;
  syntax::Span extent;
  syntax::Span anchor;  // what is underlined, or where a jump lands
  std::string name;
  double score = 0;

  const syntax::Source& source() const { return file->tree.source; }
};

struct Finding {
  enum class Code : std::uint8_t { Drift, Clone, Twin };

  Code code = Code::Twin;
  workspace::Severity severity = workspace::Severity::Hint;
  Site here;
  std::vector<Site> others;
  clones::CloneKind kind = clones::CloneKind::CrossLanguage;
};

std::string_view code_name(Finding::Code code);

struct Review {
  BufferPtr buffer;                            // null for a document that Cognate does not read
  std::vector<Finding> findings;               // in text order
  std::set<std::filesystem::path> depends_on;  // other files whose edits could change it
  std::string error;
};

using ReviewPtr = std::shared_ptr<const Review>;

// All that a review reads: one editor's unsaved buffers over the shared index.
struct Snapshot {
  IndexPtr index;
  std::map<std::filesystem::path, BufferPtr> open;
  EditorSettings settings;
};

// Never throws: a failure is the review's `error`.
ReviewPtr review(const BufferPtr& buffer, const Snapshot& snapshot, const Context& context);

}  // namespace cognate::lsp
