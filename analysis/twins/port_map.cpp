#include "analysis/twins/port_map.h"

#include <algorithm>

#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/matching/port_partition.h"
#include "support/text.h"

namespace cognate::clones {
namespace {

using workspace::DefinitionKind;
using workspace::FilePtr;
using workspace::FunctionRef;

// A name that more files define says nothing.
constexpr std::ptrdiff_t kMostNamesakes = 40;
// In a file with more, only namesakes are tried.
constexpr std::size_t kMostCompared = 500;
constexpr std::size_t kMostPairs = 10000;
constexpr std::size_t kHeaderComments = 40;

// Equal for `RateTable.java`, `rate_table.py`, and the tests of either.
std::string stem_of(const std::filesystem::path& path) {
  std::string stem;
  bool is_test = false;
  const std::string name = path.stem();
  for (const std::string_view word : syntax::words_in(name)) {
    const bool marks_test = is_one_of(lower_case(word), "test tests spec unittest");
    is_test = is_test || marks_test;
    if (!marks_test) stem += lower_case(word);
  }
  return is_test ? stem + " test" : stem;
}

// The word after "Port of" or "Ported from", such as a path or a qualified name.
std::string_view credited_in(std::string_view comment) {
  const std::string lower = lower_case(comment.substr(0, 2000));
  for (const std::string_view phrase : {"port of ", "ported from "}) {
    const std::size_t at = lower.find(phrase);
    if (at == std::string::npos ||
        (at > 0 && std::isalpha(static_cast<unsigned char>(lower[at - 1])) != 0))
      continue;
    for (const std::string_view word :
         split(comment.substr(at + phrase.size(), 200), " \t\r\n`'\"(),*")) {
      if (!is_one_of(word, "the a")) return trim(word, ".:");
    }
  }
  return {};
}

std::vector<std::string> credited_stems(const syntax::Tree& tree) {
  std::vector<std::string> stems;
  for (const syntax::Span comment :
       std::span(tree.comments).first(std::min(kHeaderComments, tree.comments.size()))) {
    const std::filesystem::path credited = credited_in(tree.source.text(comment));
    if (syntax::dialect_of(credited)) stems.push_back(stem_of(credited));
  }
  return stems;
}

template <typename Key>
void add_all(const std::unordered_multimap<Key, FilePtr>& index, const Key& key,
             workspace::Files& files) {
  const auto [first, last] = index.equal_range(key);
  if (std::distance(first, last) > kMostNamesakes) return;
  for (auto entry = first; entry != last; ++entry) files.push_back(entry->second);
}

void keep_ports_of(const workspace::File& own, workspace::Files& files) {
  std::erase_if(files, [&](const FilePtr& file) { return !may_be_ports(own, *file); });
  std::ranges::sort(files, {}, &workspace::File::path);
  files.erase(std::ranges::unique(files).begin(), files.end());
}

}  // namespace

std::vector<FunctionRef> tests_in(const FilePtr& file) {
  std::vector<FunctionRef> tests = workspace::functions_in({file});
  for (syntax::NodeId id = 0; id < file->tree.nodes.size(); ++id) {
    if (file->tree[id].kind == syntax::Kind::Lambda)
      tests.push_back(FunctionRef::unnamed(file, id));
  }
  std::erase_if(tests, [](const FunctionRef& each) { return each.kind() != DefinitionKind::Test; });
  std::ranges::sort(tests, {}, &FunctionRef::node_id);
  return tests;
}

std::vector<std::string> credits_of(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  const syntax::NodeId id = function.node_id();
  const syntax::Span previous = tree[id - 1].span;
  const syntax::NodeId body = tree.child(id, syntax::Role::Body);
  const std::uint32_t from = previous.end <= tree[id].span.begin ? previous.end : previous.begin;
  // A docstring stands before the first statement.
  const std::uint32_t to =
      body != syntax::kNone && tree[body].size > 1 ? tree[body + 1].span.begin : tree[id].span.end;
  std::vector<std::string> names;
  for (auto comment = std::ranges::lower_bound(tree.comments, from, {}, &syntax::Span::begin);
       comment != tree.comments.end() && comment->begin < to; ++comment) {
    for (const std::string_view part : split(credited_in(tree.source.text(*comment)), ".:#/"))
      names.emplace_back(part);
  }
  return names;
}

PortMap::PortMap(const workspace::Files& files, const std::vector<TwinGroup>& groups) {
  for (const TwinGroup& group : groups) {
    for (const FunctionRef& one : group.members) {
      for (const FunctionRef& other : group.members) ++shared_twins_[one.file->path][other.file];
    }
  }
  for (const auto& [path, others] : shared_twins_) {
    for (const auto& [other, count] : others)
      ported_folders_.emplace(path.parent_path(), other->path.parent_path());
  }
  for (const FilePtr& file : files) {
    by_stem_.emplace(stem_of(file->path), file);
    for (std::string& stem : credited_stems(file->tree))
      by_credited_stem_.emplace(std::move(stem), file);
    const std::vector<std::uint64_t> constants = constant_keys_in(file);
    std::set<std::uint64_t> keys(constants.begin(), constants.end());
    for (const FunctionRef& test : tests_in(file)) keys.insert(name_key(test.name()));
    for (const std::uint64_t key : keys) by_definition_.emplace(key, file);
  }
}

workspace::Files PortMap::ports_of(const workspace::File& file) const {
  const std::string stem = stem_of(file.path);
  workspace::Files ports;
  add_all(by_stem_, stem, ports);
  std::erase_if(ports, [&](const FilePtr& other) {
    return !stem.ends_with(" test") &&
           !ported_folders_.contains({file.path.parent_path(), other->path.parent_path()});
  });
  if (const auto shared = shared_twins_.find(file.path); shared != shared_twins_.end()) {
    for (const auto& [other, count] : shared->second) {
      if (count > 1 || std::min(file.tree.functions.size(), other->tree.functions.size()) < 5)
        ports.push_back(other);
    }
  }
  add_all(by_credited_stem_, stem, ports);
  for (const std::string& credited : credited_stems(file.tree)) add_all(by_stem_, credited, ports);
  keep_ports_of(file, ports);
  return ports;
}

const PortMap::Definitions& PortMap::definitions_in(const FilePtr& file) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = definitions_.try_emplace(file);
  if (is_new) {
    for (const auto& list : {constants_in(file), tests_in(file)}) {
      for (const FunctionRef& each : list) entry->second.emplace(name_key(each.name()), each);
    }
  }
  return entry->second;
}

std::vector<Match> PortMap::twins_of(const FunctionRef& definition) const {
  return twins_of(definition, ports_of(*definition.file), kMostCompared);
}

std::vector<Match> PortMap::twins_of(const FunctionRef& definition, const workspace::Files& ports,
                                     std::size_t most_compared) const {
  const bool is_test = definition.kind() == DefinitionKind::Test;
  const std::optional<Value> value = is_test ? std::nullopt : std::optional(Value(definition));
  const std::uint64_t key = name_key(definition.name());
  workspace::Files files = ports;
  add_all(by_definition_, key, files);
  keep_ports_of(*definition.file, files);
  std::vector<Match> found;
  for (const FilePtr& file : files) {
    const bool is_port = std::ranges::count(ports, file) > 0;
    const Definitions& all = definitions_in(file);
    const auto score_of = [&](const FunctionRef& other) -> double {
      if (is_test ==
          (other.node().kind == syntax::Kind::Assign || other.node().kind == syntax::Kind::Class))
        return 0;
      if (!is_test) return constant_score(definition, *value, other, is_port);
      return is_port ? 0.9 : syntax::words_in(definition.name()).size() > 3 ? 0.7 : 0;
    };
    Match best;
    const auto try_all = [&](auto first, auto last) {
      for (; first != last; ++first) {
        if (const double score = score_of(first->second); score > best.score)
          best = {first->second, score};
      }
    };
    std::apply(try_all, all.equal_range(key));
    if (best.score < 0.9 && is_port && !is_test && all.size() <= most_compared)
      try_all(all.begin(), all.end());
    if (best.score > 0) found.push_back(best);
  }
  const std::vector<Match> rivals = found;
  std::erase_if(found, [&](const Match& match) {
    return std::ranges::any_of(rivals, [&](const Match& rival) {
      return rival.function.tree().language == match.function.tree().language &&
             rival.score > match.score;
    });
  });
  return found;
}

std::vector<TwinsOfFunction> PortMap::definition_twins_in(const FilePtr& file) const {
  std::vector<FunctionRef> definitions = constants_in(file);
  std::ranges::copy_if(tests_in(file), std::back_inserter(definitions),
                       std::not_fn(&FunctionRef::is_named));
  const workspace::Files ports = ports_of(*file);
  std::vector<TwinsOfFunction> found;
  for (const FunctionRef& definition : definitions) {
    if (auto twins =
            twins_of(definition, ports, std::min(kMostCompared, kMostPairs / definitions.size()));
        !twins.empty())
      found.push_back({definition, std::move(twins)});
  }
  return found;
}

}  // namespace cognate::clones
