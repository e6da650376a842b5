// Whether a twin, or a copy that changed too, still needs an edit. Each run of changed statements
// is held against the code that the relative had and has.
#pragma once

#include "analysis/drift/delta.h"
#include "analysis/drift/edit_summary.h"

namespace cognate::drift {

struct Assessment {
  enum class Verdict : std::uint8_t {
    UpToDate,  // it had the new code, or has made the same change
    Unshared,  // it has neither the code that went nor that which came
    Behind,
  };

  Verdict verdict = Verdict::UpToDate;
  syntax::Span spot;  // in the relative as it is now
};

// `file_delta` is that of the relative's whole file, where it may have followed in another
// function.
Assessment assess(const EditSummary& edit, const Lineage::Step& relative, bool has_changed,
                  const Multiset& file_delta);

}  // namespace cognate::drift
