// The settings in `.cognate.toml`, which the commands and the server share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/syntax/language.h"

namespace cognate::workspace {

inline constexpr std::string_view kSettingsFile = ".cognate.toml";
inline constexpr std::string_view kBaselineFile = ".cognate-baseline.json";

// The values other than `Off` are those of LSP.
enum class Severity : std::uint8_t { Off, Error, Warning, Information, Hint };

std::optional<Severity> severity_named(std::string_view name);

struct DiagnosticSettings {
  Severity clone = Severity::Information;
  Severity twin = Severity::Hint;
  Severity drift = Severity::Warning;
};

// Which kinds of file the walk leaves out.
struct SkipSettings {
  bool ignored = true;  // by `.gitignore`
  bool generated = true;
  bool minified = true;
  bool vendored = true;
};

// The least that counts as a copy.
struct CopySettings {
  std::uint32_t min_nodes = 22;
  std::uint32_t min_statements = 3;
  double min_similarity = 0.65;
  bool network = true;  // judges the doubtful near misses

  bool operator==(const CopySettings&) const = default;
};

// A folder, a file, or with a name the class, function or constant in it.
struct Selector {
  std::filesystem::path path;  // absolute
  std::string name;            // such as "Label.render"

  std::string text() const;
};

struct TwinSettings {
  // The first of each list against each of the others.
  std::vector<std::vector<Selector>> pairs;
  std::vector<std::vector<Selector>> not_pairs;
  std::vector<Selector> not_ported;
};

// The port that leads: a folder, or a language. With neither, every port does.
struct Reference {
  std::filesystem::path folder;
  std::optional<syntax::Language> language;

  bool leads(const std::filesystem::path& file, syntax::Language own) const;
};

// The repository that this one is a port of.
struct UpstreamSettings {
  std::filesystem::path folder;  // absolute; empty if there is none
  std::string revision;          // the last that the port has caught up with
};

struct Settings {
  std::filesystem::path root;  // the project's folder; patterns are relative to it
  // Patterns as in `.gitignore`. `include` brings back what `skip` would leave out.
  std::vector<std::string> exclude;
  std::vector<std::string> include;
  std::vector<syntax::Language> languages;  // empty for all
  // Further endings of files' names, in lower case, and the language of each.
  std::vector<std::pair<std::string, syntax::Language>> extensions;
  std::vector<std::filesystem::path> ports;  // further roots, absolute
  std::filesystem::path baseline;            // absolute; it need not exist
  Reference reference;
  UpstreamSettings upstream;
  TwinSettings twins;
  SkipSettings skip;
  CopySettings copies;
  DiagnosticSettings diagnostics;
  std::vector<std::string> comment_style;  // each counts for the languages that have it
};

// The settings that govern a file or folder: the nearest `.cognate.toml` at or above it, else the
// defaults, rooted at its repository. All three throw Error naming the file, line and setting.
Settings find_settings(const std::filesystem::path& path);
Settings read_settings(const std::filesystem::path& file);
Settings parse_settings(std::string_view text, const std::filesystem::path& file);

}  // namespace cognate::workspace
