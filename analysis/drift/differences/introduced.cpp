#include "analysis/drift/differences/introduced.h"

#include <map>

namespace cognate::drift {
namespace {

std::uint64_t side_of(const workspace::FunctionRef& function, const std::string& code) {
  std::uint64_t hash =
      hash_combine(hash_text(function.file->path.native()), hash_text(function.name()));
  for (const char letter : code) hash = letter == ' ' ? hash : hash_combine(hash, letter);
  return hash;
}

// The same whichever side is the suspect.
std::uint64_t key_of(const Finding& finding, const Disagreement& with) {
  return side_of(finding.suspect, with.difference.left_code) +
         side_of(with.twin, with.difference.right_code);
}

}  // namespace

std::vector<Finding> introduced(std::vector<Finding> now, const std::vector<Finding>& before) {
  std::map<std::uint64_t, int> known;
  for (const Finding& finding : before) {
    for (const Disagreement& with : finding.against) ++known[key_of(finding, with)];
  }
  std::erase_if(now, [&](const Finding& finding) {
    bool is_known = true;
    for (const Disagreement& with : finding.against) is_known &= known[key_of(finding, with)]-- > 0;
    return is_known;
  });
  return now;
}

}  // namespace cognate::drift
