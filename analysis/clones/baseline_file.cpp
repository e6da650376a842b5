#include "analysis/clones/baseline_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::clones {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;
// Raise this when a statement's `gist` is computed otherwise. Older members are then known by
// their path and name alone.
constexpr int kHashVersion = 1;
constexpr std::size_t kDigitsPerStatement = 6;

std::string hash_scheme() { return fmt::format("{}.{}", syntax::kTreeVersion, kHashVersion); }

[[noreturn]] void refuse(const fs::path& file, std::string_view problem) {
  throw Error(fmt::format("{}: not a valid baseline: {}", workspace::display_path(file), problem));
}

// Without the library's own error number.
std::string_view problem_of(const Json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find(']') + 2);
}

std::uint32_t parse_hash(std::string_view digits, std::size_t length, const fs::path& file) {
  std::uint32_t hash = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), hash, 16);
  if (digits.size() != length || error != std::errc() || end != digits.end()) {
    refuse(file, fmt::format("{:?} is not a hash", digits));
  }
  return hash;
}

AcceptedMember parse_member(const Json& entry, bool hashes_current, const fs::path& file) {
  AcceptedMember member{
      workspace::normal_path(file.parent_path() / entry.at("path").get<std::string>()),
      entry.at("name"), entry.at("function")};
  if (!hashes_current) return member;
  member.shape = parse_hash(entry.at("shape").get<std::string>(), 8, file);
  const std::string digits = entry.at("statements");
  for (std::size_t at = 0; at < digits.size(); at += kDigitsPerStatement) {
    member.statements.push_back(
        parse_hash(digits.substr(at, kDigitsPerStatement), kDigitsPerStatement, file));
  }
  std::ranges::sort(member.statements);
  return member;
}

Json member_json(const AcceptedMember& member, const fs::path& folder) {
  std::string digits;
  for (const std::uint32_t hash : member.statements) digits += fmt::format("{:06x}", hash);
  return {{"path", member.path.lexically_relative(folder).generic_string()},
          {"name", member.name},
          {"function", member.is_function},
          {"shape", fmt::format("{:08x}", member.shape)},
          {"statements", digits}};
}

}  // namespace

Json read_baseline_document(const fs::path& file) {
  std::error_code absent;
  if (!fs::exists(file, absent)) return {{"version", kFormatVersion}};
  Json document;
  try {
    document = Json::parse(workspace::read_utf8(file), [&](int depth, auto, auto&) {
      if (depth > 32) refuse(file, "it is nested too deeply");
      return true;
    });
  } catch (const Json::exception& error) {
    refuse(file, problem_of(error));
  }
  if (document.contains("fingerprints") || document.contains("duplicates")) {
    throw Error(fmt::format(
        "{}: this is a jscpd baseline or report, whose hashes mean nothing to Cognate; make one of "
        "Cognate's in another file with --update-baseline",
        workspace::display_path(file)));
  }
  if (!document.contains("version") || !document["version"].is_number_unsigned() ||
      document["version"] == 0) {
    refuse(file, "it has no version number");
  }
  if (document["version"] > kFormatVersion) {
    throw Error(fmt::format("{}: this baseline has version {}, which needs a newer Cognate",
                            workspace::display_path(file), document["version"].dump()));
  }
  return document;
}

void write_baseline_document(const fs::path& file, const Json& document) {
  workspace::write_atomically(file,
                              document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

Baseline read_baseline(const fs::path& file) {
  const Json document = read_baseline_document(file);
  Baseline baseline;
  if (!document.contains("clones")) return baseline;
  try {
    const bool hashes_current = document.at("hashes") == hash_scheme();
    for (const Json& group : document.at("clones").get_ref<const Json::array_t&>()) {
      AcceptedGroup& accepted = baseline.emplace_back(group.at("kind").get<std::string>());
      for (const Json& member : group.at("members").get_ref<const Json::array_t&>()) {
        accepted.members.push_back(parse_member(member, hashes_current, file));
      }
    }
  } catch (const Json::exception& error) {
    refuse(file, problem_of(error));
  }
  return baseline;
}

void write_baseline(const fs::path& file, const Baseline& baseline) {
  const fs::path folder = workspace::normal_path(file).parent_path();
  std::vector<Json> groups;
  for (const AcceptedGroup& group : baseline) {
    Json members = Json::array();
    for (const AcceptedMember& member : group.members)
      members.push_back(member_json(member, folder));
    groups.push_back({{"kind", group.kind}, {"members", std::move(members)}});
  }
  // By place and without line numbers, so that the file changes only when the clones do.
  std::ranges::sort(groups, [](const Json& left, const Json& right) {
    return left["members"] < right["members"];
  });
  Json document = read_baseline_document(file);
  document["hashes"] = hash_scheme();
  document["clones"] = std::move(groups);
  write_baseline_document(file, document);
}

}  // namespace cognate::clones
