#include "engine/steering.h"

namespace cognate::engine {

std::vector<drift::Note> set_aside(std::vector<drift::Drift>& found,
                                   const workspace::Reference& reference,
                                   const drift::Debts& debts) {
  std::vector<drift::Note> notes;
  for (drift::Drift& drift : found) {
    std::erase_if(drift.stale,
                  [&](const drift::Stale& stale) { return debts.covers(drift, stale); });
    const syntax::Language language = drift.after.tree().language;
    if (drift.stale.empty() || reference.leads(drift.after.file->path, language)) continue;
    notes.push_back(drift::Note::of(drift::Note::Kind::NotReference, drift));
    drift.stale.clear();
  }
  std::erase_if(found, [](const drift::Drift& drift) { return drift.stale.empty(); });
  return notes;
}

void accept(const std::vector<drift::Drift>& found, const std::filesystem::path& baseline,
            const std::string& reason) {
  std::vector<drift::FunctionPair> pairs;
  for (const drift::Drift& drift : found) {
    for (const drift::Stale& stale : drift.stale) pairs.emplace_back(drift.after, stale.function);
  }
  drift::mark_intended(baseline, pairs, reason);
}

}  // namespace cognate::engine
