#include "training/manifest.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "support/error.h"

namespace cognate::training {
namespace {

Source read_source(const toml::node& node, std::string_view file_name) {
  const toml::node_view entry(node);
  const auto refuse = [&](std::string_view key) {
    return Error(fmt::format("{}:{}: a source needs a valid `{}`", file_name,
                             node.source().begin.line, key));
  };
  const auto text = [&](std::string_view key) {
    const auto value = entry[key].value<std::string>();
    if (!value) throw refuse(key);
    return *value;
  };
  const auto choice = [&]<typename T>(std::string_view key,
                                      const std::map<std::string, T>& values) {
    const auto found = values.find(text(key));
    if (found == values.end()) throw refuse(key);
    return found->second;
  };
  static const std::map<std::string, Role> roles{{"train", Role::Train},
                                                 {"benchmark", Role::Benchmark}};
  static const std::map<std::string, Use> uses{
      {"ports", Use::Ports},           {"library", Use::Library},
      {"articles", Use::Articles},     {"solution-folders", Use::SolutionFolders},
      {"contests", Use::Contests},     {"solution-files", Use::SolutionFiles},
      {"collection", Use::Collection}, {"documented", Use::Documented},
      {"history", Use::History}};

  Source source{text("repository"), text("commit"), text("licence"), choice("role", roles),
                choice("use", uses)};
  if (source.repository.starts_with('/') || source.repository.find("..") != std::string::npos)
    throw refuse("repository");
  source.family = entry["family"].value_or(source.repository);
  source.fold = entry["fold"].value_or(0U);
  if (source.use == Use::History) return source;
  if (!entry["parts"].is_table()) throw refuse("parts");
  for (const auto& part : *entry["parts"].as_table()) {
    if (!part.second.is_homogeneous<std::string>()) throw refuse("parts");
    for (const toml::node& path : *part.second.as_array()) {
      source.parts[std::string(part.first.str())].push_back(path.value_or(std::string()));
    }
  }
  return source;
}

}  // namespace

std::string_view Manifest::built_in() {
  return
#include "manifest.inc"
      ;
}

Manifest Manifest::parse(std::string text, std::string_view file_name) try {
  const toml::table table = toml::parse(text, file_name);
  if (!table["source"].is_array_of_tables())
    throw Error(fmt::format("{} has no [[source]]", file_name));
  Manifest manifest{std::move(text)};
  for (const toml::node& node : *table["source"].as_array())
    manifest.sources.push_back(read_source(node, file_name));
  return manifest;
} catch (const toml::parse_error& error) {
  throw Error(fmt::format("{}:{}: {}", file_name, error.source().begin.line, error.description()));
}

}  // namespace cognate::training
