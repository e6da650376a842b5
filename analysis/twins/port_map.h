// Which files are ports of each other. Within those, less evidence makes twins: a name, a value, or
// a line of code. Any thread may ask.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/twins/twins.h"

namespace cognate::clones {

class PortMap {
 public:
  PortMap(const workspace::Files& files, const std::vector<TwinGroup>& groups);

  // Files that share twins with it, namesakes in a folder that does, and those that one of the two
  // says it is a "Port of". In path order. Any version of the file may be asked about.
  workspace::Files ports_of(const workspace::File& file) const;

  // For a constant or a test: the best in each other port.
  std::vector<Match> twins_of(const workspace::FunctionRef& definition) const;
  // The same for each of a file's constants and titled tests that has any.
  std::vector<TwinsOfFunction> definition_twins_in(const workspace::FilePtr& file) const;

 private:
  using Path = std::filesystem::path;
  using Definitions = std::multimap<std::uint64_t, workspace::FunctionRef>;  // by name

  const Definitions& definitions_in(const workspace::FilePtr& file) const;
  std::vector<Match> twins_of(const workspace::FunctionRef& definition,
                              const workspace::Files& ports, std::size_t most_compared) const;

  std::map<Path, std::map<workspace::FilePtr, int>> shared_twins_;
  std::set<std::pair<Path, Path>> ported_folders_;
  std::unordered_multimap<std::string, workspace::FilePtr> by_stem_;
  std::unordered_multimap<std::string, workspace::FilePtr> by_credited_stem_;
  std::unordered_multimap<std::uint64_t, workspace::FilePtr> by_definition_;
  mutable std::mutex mutex_;
  mutable std::map<workspace::FilePtr, Definitions> definitions_;
};

// Named or not, in source order.
std::vector<workspace::FunctionRef> tests_in(const workspace::FilePtr& file);

// The names after "Port of" or "Ported from" in the comment above the function, and their parts.
std::vector<std::string> credits_of(const workspace::FunctionRef& function);

}  // namespace cognate::clones
