#include "analysis/workspace/settings.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/settings_error.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

// One value of the file, which knows how to name itself in an error.
class Setting {
 public:
  using Readers = std::map<std::string_view, std::function<void(const Setting&)>>;

  Setting(const fs::path& file, std::string name, const toml::node& node)
      : file_(file), name_(std::move(name)), node_(node) {}

  [[noreturn]] void refuse(std::string_view problem) const {
    throw SettingsError(file_, node_.source().begin.line, fmt::format("`{}` {}", name_, problem));
  }

  void read_table(const Readers& readers) const {
    if (!node_.is_table()) refuse("must be a table");
    for (const auto& [key, node] : *node_.as_table()) {
      const Setting entry(file_, name_ + (name_.empty() ? "" : ".") + std::string(key), node);
      const auto reader = readers.find(key.str());
      if (reader == readers.end()) {
        std::string known;
        for (const auto& [name, unused] : readers)
          known += (known.empty() ? "" : ", ") + std::string(name);
        entry.refuse("is not a setting; expected one of " + known);
      }
      reader->second(entry);
    }
  }

  bool flag() const {
    if (!node_.is_boolean()) refuse("must be true or false");
    return node_.as_boolean()->get();
  }

  std::string text() const {
    if (!node_.is_string()) refuse("must be a string");
    return node_.as_string()->get();
  }

  std::vector<std::string> texts() const {
    if (node_.is_string()) return {text()};
    if (!node_.is_array()) refuse("must be a list of strings");
    std::vector<std::string> values;
    for (const toml::node& item : *node_.as_array()) {
      if (!item.is_string()) refuse("must be a list of strings");
      values.push_back(item.as_string()->get());
    }
    return values;
  }

  template <typename Number>
  Number number(Number least, Number most) const {
    const auto value = node_.value<Number>();
    if (!node_.is_number() || !value || !(*value >= least && *value <= most)) {
      refuse(fmt::format("must be a {}number from {} to {}",
                         std::is_integral_v<Number> ? "whole " : "", least, most));
    }
    return *value;
  }

  Severity severity() const {
    const auto severity = severity_named(node_.value_or(std::string_view()));
    if (!severity) refuse(R"(must be "error", "warning", "information", "hint" or "off")");
    return *severity;
  }

  std::vector<syntax::Language> languages() const {
    std::vector<syntax::Language> languages;
    for (const std::string& name : texts()) {
      const auto language = syntax::language_named(name);
      if (!language) refuse(fmt::format("names the unknown language {:?}", name));
      languages.push_back(*language);
    }
    return languages;
  }

  std::vector<std::pair<std::string, syntax::Language>> extensions() const {
    if (!node_.is_table()) refuse(R"(must be a table such as { ".inc" = "c" })");
    std::vector<std::pair<std::string, syntax::Language>> extensions;
    for (const auto& [ending, node] : *node_.as_table()) {
      const Setting entry(file_, fmt::format("{}.{:?}", name_, ending.str()), node);
      if (!ending.str().starts_with('.')) entry.refuse("must begin with a dot");
      if (!node.is_string()) entry.refuse("must name one language");
      extensions.emplace_back(lower_case(ending.str()), entry.languages().front());
    }
    return extensions;
  }

  std::vector<Selector> selectors() const {
    std::vector<Selector> selectors;
    for (const std::string& text : texts()) {
      const std::size_t mark = text.find('#');
      if (text.empty() || mark == 0 || mark + 1 == text.size())
        refuse(fmt::format("has {:?}, which is neither PATH nor PATH#NAME", text));
      selectors.push_back({normal_path(normal_path(file_).parent_path() / text.substr(0, mark)),
                           mark == std::string::npos ? "" : text.substr(mark + 1)});
    }
    return selectors;
  }

  std::vector<std::vector<Selector>> pairs(bool need_names) const {
    constexpr std::string_view kProblem =
        R"(must be a list of lists, each of two or more "PATH#NAME")";
    if (!node_.is_array()) refuse(kProblem);
    std::vector<std::vector<Selector>> pairs;
    for (const toml::node& item : *node_.as_array()) {
      const Setting pair(file_, name_, item);
      if (!item.is_array() || pairs.emplace_back(pair.selectors()).size() < 2 ||
          (need_names && std::ranges::count(pairs.back(), "", &Selector::name) > 0))
        pair.refuse(kProblem);
    }
    return pairs;
  }

  // A folder of that name wins over a language.
  Reference reference() const {
    const fs::path folder = normal_path(normal_path(file_).parent_path() / text());
    if (!text().empty() && fs::exists(folder)) return {folder};
    if (!syntax::language_named(text()))
      refuse(fmt::format("must be a folder or a language, and {:?} is neither", text()));
    return {{}, syntax::language_named(text())};
  }

 private:
  const fs::path& file_;
  std::string name_;
  const toml::node& node_;
};

Settings defaults_at(const fs::path& root) {
  return {.root = root, .baseline = root / kBaselineFile};
}

void read_skip(const Setting& table, SkipSettings& skip) {
  table.read_table({
      {"ignored", [&](const Setting& value) { skip.ignored = value.flag(); }},
      {"generated", [&](const Setting& value) { skip.generated = value.flag(); }},
      {"minified", [&](const Setting& value) { skip.minified = value.flag(); }},
      {"vendored", [&](const Setting& value) { skip.vendored = value.flag(); }},
  });
}

void read_copies(const Setting& table, CopySettings& copies) {
  table.read_table({
      {"min_nodes", [&](const Setting& value) { copies.min_nodes = value.number(10U, 100000U); }},
      {"min_statements",
       [&](const Setting& value) { copies.min_statements = value.number(1U, 100000U); }},
      {"min_similarity",
       [&](const Setting& value) { copies.min_similarity = value.number(0.5, 1.0); }},
      {"network", [&](const Setting& value) { copies.network = value.flag(); }},
  });
}

void read_twins(const Setting& table, TwinSettings& twins) {
  table.read_table({
      {"pairs", [&](const Setting& value) { twins.pairs = value.pairs(true); }},
      {"not_pairs", [&](const Setting& value) { twins.not_pairs = value.pairs(false); }},
      {"not_ported", [&](const Setting& value) { twins.not_ported = value.selectors(); }},
  });
}

void read_upstream(const Setting& table, Settings& settings) {
  UpstreamSettings& upstream = settings.upstream;
  table.read_table({
      {"folder",
       [&](const Setting& value) { upstream.folder = normal_path(settings.root / value.text()); }},
      {"revision", [&](const Setting& value) { upstream.revision = value.text(); }},
  });
}

void read_comments(const Setting& table, std::vector<std::string>& style) {
  constexpr std::string_view kStyles = "google numpy sphinx /** /// /*! //!";
  table.read_table({{"style", [&](const Setting& value) {
                       for (const std::string& word : style = value.texts()) {
                         if (!is_one_of(word, kStyles))
                           value.refuse(
                               fmt::format("has {:?}, which is none of {}", word, kStyles));
                       }
                     }}});
}

void read_diagnostics(const Setting& table, DiagnosticSettings& diagnostics) {
  table.read_table({
      {"clone", [&](const Setting& value) { diagnostics.clone = value.severity(); }},
      {"twin", [&](const Setting& value) { diagnostics.twin = value.severity(); }},
      {"drift", [&](const Setting& value) { diagnostics.drift = value.severity(); }},
  });
}

}  // namespace

std::string Selector::text() const { return display_path(path) + (name.empty() ? "" : "#" + name); }

bool Reference::leads(const fs::path& file, syntax::Language own) const {
  return language ? syntax::same_family(own, *language)
                  : folder.empty() || lies_within(file, folder);
}

Settings parse_settings(std::string_view text, const fs::path& file) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw SettingsError(file, error.source().begin.line, error.description());
  }
  Settings settings = defaults_at(normal_path(file).parent_path());
  const auto resolve = [&](const std::string& path) { return normal_path(settings.root / path); };
  Setting(file, "", table)
      .read_table({
          {"exclude", [&](const Setting& value) { settings.exclude = value.texts(); }},
          {"include", [&](const Setting& value) { settings.include = value.texts(); }},
          {"languages", [&](const Setting& value) { settings.languages = value.languages(); }},
          {"extensions", [&](const Setting& value) { settings.extensions = value.extensions(); }},
          {"baseline", [&](const Setting& value) { settings.baseline = resolve(value.text()); }},
          {"ports",
           [&](const Setting& value) {
             std::ranges::transform(value.texts(), std::back_inserter(settings.ports), resolve);
           }},
          {"reference", [&](const Setting& value) { settings.reference = value.reference(); }},
          {"upstream", [&](const Setting& value) { read_upstream(value, settings); }},
          {"twins", [&](const Setting& value) { read_twins(value, settings.twins); }},
          {"skip", [&](const Setting& value) { read_skip(value, settings.skip); }},
          {"clones", [&](const Setting& value) { read_copies(value, settings.copies); }},
          {"comments", [&](const Setting& value) { read_comments(value, settings.comment_style); }},
          {"diagnostics",
           [&](const Setting& value) { read_diagnostics(value, settings.diagnostics); }},
      });
  return settings;
}

Settings read_settings(const fs::path& file) { return parse_settings(read_utf8(file), file); }

std::optional<Severity> severity_named(std::string_view name) {
  static constexpr std::array<std::string_view, 5> kNames = {"off", "error", "warning",
                                                             "information", "hint"};
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Severity>(found - kNames.begin());
}

Settings find_settings(const fs::path& path) {
  fs::path folder = normal_path(path);
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable)) folder = folder.parent_path();
  if (const auto root = nearest_holding(folder, kSettingsFile)) {
    return read_settings(*root / kSettingsFile);
  }
  if (const auto root = nearest_holding(folder, ".git")) return defaults_at(*root);
  // Outside a repository, the project is where the user stands.
  const fs::path here = fs::current_path();
  return defaults_at(here.has_relative_path() && lies_within(folder, here) ? here : folder);
}

}  // namespace cognate::workspace
