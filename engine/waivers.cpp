#include "engine/waivers.h"

#include "analysis/drift/constant_drift.h"
#include "analysis/drift/token_diff.h"
#include "analysis/workspace/git/committed.h"

namespace cognate::engine {
namespace {

std::uint64_t hash_of(const workspace::FunctionRef& definition) {
  std::uint64_t hash = hash_text(syntax::language_name(definition.tree().language));
  for (const syntax::Token& token : drift::significant(drift::tokens_of(definition)))
    hash = hash_combine(hash, token.key);
  return hash;
}

}  // namespace

Waivers::Waivers(const std::filesystem::path& root, const workspace::Range& range,
                 const Context& context) {
  if (range.since == "HEAD") return;
  const auto repository = workspace::Repository::around(root, workspace::Network::Allowed);
  if (!repository) return;
  for (const workspace::Commit& commit :
       repository->commits_with_trailer(range.commits(), "Drift-Waiver")) {
    std::vector<drift::Versions> changed;
    for (const auto& [before, after] : repository->changes_in(commit))
      changed.push_back({file_at(*repository, commit.parent, before, context),
                         file_at(*repository, commit.id, after, context)});
    std::vector<drift::Lineage::Step> steps =
        drift::Lineage(changed, drift::Lineage::Follow::AllUnits).steps();
    std::ranges::copy(drift::edited_constants(changed), std::back_inserter(steps));
    for (const auto& [before, after] : steps) {
      if (hash_of(before) != hash_of(after))
        steps_.push_back({hash_of(before), hash_of(after), commit.summary});
    }
  }
}

std::optional<std::string> Waivers::reason_for(const drift::Drift& drift) const {
  if (steps_.empty()) return std::nullopt;
  std::uint64_t version = hash_of(drift.before);
  std::optional<std::string> reason;
  for (const Step& step : steps_) {
    if (step.before == version) std::tie(version, reason) = std::pair(step.after, step.reason);
  }
  return version == hash_of(drift.after) ? reason : std::nullopt;
}

}  // namespace cognate::engine
