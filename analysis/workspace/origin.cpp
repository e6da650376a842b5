#include "analysis/workspace/origin.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace cognate::workspace {
namespace {

constexpr std::string_view kNowhere = "/dev/null/";
constexpr std::size_t kCommitShown = 12;

}  // namespace

std::filesystem::path Origin::as_path() const {
  return fmt::format("{}{}@{}/{}", kNowhere, repository, commit, path);
}

std::string Origin::text() const {
  return fmt::format("{}@{}{}{}", repository, commit.substr(0, kCommitShown),
                     path.empty() ? "" : ":", path);
}

std::optional<Origin> origin_of(const std::filesystem::path& path) {
  if (!path.native().starts_with(kNowhere)) return std::nullopt;
  const std::string text = path.native().substr(kNowhere.size());
  const std::size_t at = text.find('@');
  const std::size_t slash = text.find('/', at);
  if (slash == std::string::npos) return std::nullopt;
  return Origin{text.substr(0, at), text.substr(at + 1, slash - at - 1), text.substr(slash + 1)};
}

bool is_repository_name(std::string_view name) {
  const auto parts = split(name, "/");
  return !name.empty() && std::ssize(parts) == std::ranges::count(name, '/') + 1 &&
         std::ranges::none_of(parts,
                              [](std::string_view part) { return part == "." || part == ".."; }) &&
         std::ranges::none_of(name,
                              [](unsigned char letter) { return letter == '@' || letter < ' '; });
}

}  // namespace cognate::workspace
