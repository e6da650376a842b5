#include "analysis/shards/keys.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "analysis/clones/copies/function_copies.h"
#include "analysis/clones/copies/run_copies.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"
#include "analysis/twins/twin_models.h"

namespace cognate::shards {
namespace {

using workspace::FunctionRef;

enum class KeyKind : std::uint8_t { Term, Feature, Seed, Name };
constexpr std::uint32_t kKindBits = 3;

constexpr std::size_t kStoredTerms = 24;
constexpr std::size_t kStoredFeatures = 8;
// How well each channel's terms survive a port. Shapes are too common to look up.
constexpr std::array<float, clones::kChannelCount> kPortability{1, 1.5, 1, 1, 0, 0.5, 0.5, 1, 0, 0};
// The twins of a trivial function lie where those of its neighbours do.
constexpr std::uint32_t kNeighbours = 4;
constexpr std::size_t kMostNamesakes = 40;

KeyKind kind_of(std::uint32_t key) { return static_cast<KeyKind>(key & kKindBits); }

std::uint32_t key_of(KeyKind kind, std::uint64_t value) {
  const auto number = static_cast<std::uint32_t>(kind);
  return (static_cast<std::uint32_t>(hash_combine(number, value)) & ~kKindBits) | number;
}

// A weighted min-hash: two sets that share much keep many of the same keys.
class Sample {
 public:
  void offer(std::uint32_t key, float weight) {
    const float uniform = static_cast<float>((hash_combine(key, 0) >> 40U) + 1) * 0x1p-24F;
    if (weight > 0) draws_.emplace_back(-std::log(uniform) / weight, key);
  }

  void keep(std::size_t most, std::uint32_t unit, std::vector<Key>& keys) {
    const auto kept = std::span(draws_).first(std::min(most, draws_.size()));
    std::ranges::nth_element(draws_, draws_.begin() + std::ssize(kept));
    for (const auto& [draw, key] : kept) keys.push_back({key, unit});
  }

 private:
  std::vector<std::pair<float, std::uint32_t>> draws_;
};

void add_terms(const FunctionRef& function, std::size_t most, const Context& context,
               std::vector<Key>& keys) {
  const clones::TermFrequencies& shipped =
      clones::TwinModels::built_in(context.device).frequencies();
  const clones::Profile profile = profile_of(function, clones::Identity::of(function));
  Sample sample;
  for (const clones::Term term : profile.terms) {
    const float portability = kPortability[clones::channel_index(term)];
    const float idf = portability > 0 ? shipped.idf(term, 0, 0) : 0;
    sample.offer(key_of(KeyKind::Term, term), portability * idf * idf * idf);
  }
  sample.keep(most, function.index + 1, keys);
  for (const std::uint32_t owner : {1U, profile.owner_key})
    keys.push_back(
        {key_of(KeyKind::Term, hash_combine(owner, profile.name_key)), function.index + 1});
}

void add_statements(const workspace::FilePtr& file, std::size_t most_features,
                    std::vector<Key>& keys) {
  const clones::Outline outline(file);
  for (const clones::Seed seed : seeds_of(outline, {}))
    keys.push_back(
        {key_of(KeyKind::Seed, seed.hash), outline.statements()[seed.begin].function + 1});
  for (const clones::Passage& function : searchable_functions(outline, {})) {
    Sample sample;
    for (const clones::Feature feature : features_of(function))
      sample.offer(key_of(KeyKind::Feature, feature.hash), static_cast<float>(feature.weight));
    sample.keep(most_features, function[0].function + 1, keys);
  }
}

// All that a trivial function has.
Key name_key_of(const FunctionRef& function) {
  const std::string home = function.owner().empty() ? function.file->path.stem().string()
                                                    : std::string(function.owner());
  return {key_of(KeyKind::Name,
                 hash_combine(clones::name_key(home), clones::name_key(function.name()))),
          function.index + 1};
}

std::vector<Key> tidied(std::vector<Key> keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

}  // namespace

std::vector<Key> stored_keys(const workspace::FilePtr& file, const Context& context) {
  std::vector<Key> keys;
  add_statements(file, kStoredFeatures, keys);
  for (const FunctionRef& function : workspace::functions_in({file})) {
    if (clones::is_trivial(function)) {
      keys.push_back(name_key_of(function));
    } else {
      add_terms(function, kStoredTerms, context, keys);
    }
  }
  for (const std::uint64_t name : clones::constant_keys_in(file))
    keys.push_back({key_of(KeyKind::Name, name)});
  for (const FunctionRef& test : clones::tests_in(file))
    keys.push_back({key_of(KeyKind::Name, clones::name_key(test.name()))});
  return tidied(std::move(keys));
}

std::vector<Key> sought_keys(const std::vector<FunctionRef>& definitions, const Context& context) {
  const workspace::FilePtr& file = definitions.front().file;
  std::set<std::uint32_t> units;
  for (const FunctionRef& definition : definitions) {
    units.insert(definition.is_named() ? definition.index + 1 : 0);
    if (!definition.is_named() || !clones::is_trivial(definition)) continue;
    const std::size_t end =
        std::min<std::size_t>(definition.index + kNeighbours + 1, file->tree.functions.size());
    for (std::uint32_t index = definition.index - std::min(definition.index, kNeighbours);
         index < end; ++index)
      units.insert(index + 1);
  }
  std::vector<Key> keys;
  add_statements(file, SIZE_MAX, keys);
  std::erase_if(keys, [&](Key key) { return !units.contains(key.unit); });
  for (const std::uint32_t unit : units) {
    if (unit > 0) add_terms({file, unit - 1}, SIZE_MAX, context, keys);
  }
  for (const FunctionRef& definition : definitions) {
    if (definition.is_named()) keys.push_back(name_key_of(definition));
    if (definition.kind() != workspace::DefinitionKind::Function)
      keys.push_back({key_of(KeyKind::Name, clones::name_key(definition.name()))});
  }
  return tidied(std::move(keys));
}

bool is_too_small_to_follow(const FunctionRef& definition) {
  return definition.is_named() &&
         std::ranges::all_of(workspace::functions_in({definition.file}), clones::is_trivial);
}

std::uint8_t weight_of(std::uint32_t key, std::size_t holders) {
  constexpr int kRarest = 10;
  const int rarity = std::max(0, kRarest - static_cast<int>(std::bit_width(holders)));
  if (is_name(key)) return holders <= kMostNamesakes ? kLeastSharedWeight : 0;
  // Code with very many copies is still copied.
  return kind_of(key) == KeyKind::Seed ? std::max(rarity, 2) + 2 : rarity;
}

bool is_name(std::uint32_t key) { return kind_of(key) == KeyKind::Name; }

}  // namespace cognate::shards
