#include "analysis/drift/intended.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/clones/baseline_file.h"
#include "analysis/drift/token_diff.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kSection = "intended";

std::string fingerprint_of(const workspace::FunctionRef& function) {
  return fmt::format("{:016x}", function.tree().fingerprint(function.function().node));
}

// Sees what the fingerprint folds away, but neither layout nor the names of variables.
std::string tokens_hash_of(const workspace::FunctionRef& function) {
  const Renames names = renames_between(function, function);
  std::uint64_t hash = 0;
  for (const syntax::Token& token : significant(tokens_of(function), {.type_hints = false})) {
    const bool is_own = !token.is_member && names.contains({token.key, token.key});
    hash = hash_combine(hash, is_own ? 0 : token.key);
  }
  return fmt::format("{:016x}", hash);
}

// The path and the name are for people who read the file.
Json describe(const workspace::FunctionRef& function, const std::filesystem::path& baseline) {
  const auto path =
      function.file->path.lexically_relative(workspace::normal_path(baseline).parent_path());
  return {{"path", valid_utf8(path.generic_string())},
          {"name", valid_utf8(function.name())},
          {"fingerprint", fingerprint_of(function)},
          {"tokens", tokens_hash_of(function)}};
}

}  // namespace

Intended::Intended(const std::filesystem::path& baseline) {
  const Json document = clones::read_baseline_document(baseline);
  try {
    for (const Json& mark : document.value(kSection, Json::array()).get<std::vector<Json>>()) {
      marks_.emplace(Hashes(mark.at(0).at("fingerprint").get<std::string>(),
                            mark.at(1).at("fingerprint").get<std::string>()),
                     Hashes(mark[0].value("tokens", ""), mark[1].value("tokens", "")));
    }
  } catch (const Json::exception&) {
    throw Error(fmt::format("{}: \"{}\" must list pairs of functions, each with a fingerprint",
                            workspace::display_path(baseline), kSection));
  }
}

bool Intended::contains(const workspace::FunctionRef& one,
                        const workspace::FunctionRef& other) const {
  if (marks_.empty()) return false;
  const auto is_marked = [&](const workspace::FunctionRef& left,
                             const workspace::FunctionRef& right) {
    const auto [first, last] = marks_.equal_range({fingerprint_of(left), fingerprint_of(right)});
    return std::any_of(first, last, [&](const auto& mark) {
      // What only the tokens show is no concern of a twin.
      return mark.second == Hashes() ||
             !syntax::same_family(left.tree().language, right.tree().language) ||
             mark.second == Hashes(tokens_hash_of(left), tokens_hash_of(right));
    });
  };
  return is_marked(one, other) || is_marked(other, one);
}

void mark_intended(const std::filesystem::path& baseline, const std::vector<FunctionPair>& pairs,
                   const std::string& reason) {
  const Intended known(baseline);
  Json document = clones::read_baseline_document(baseline);
  for (const auto& [one, other] : pairs) {
    if (known.contains(one, other)) continue;
    Json mark = Json::array({describe(one, baseline), describe(other, baseline)});
    if (!reason.empty()) mark[0]["reason"] = valid_utf8(reason);
    document[kSection].push_back(std::move(mark));
  }
  clones::write_baseline_document(baseline, document);
}

}  // namespace cognate::drift
