#include "training/twins/episodes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "analysis/syntax/words.h"

namespace cognate::training {
namespace {

using Indices = std::vector<std::uint32_t>;
using TruthPtr = std::shared_ptr<const Truth>;

constexpr std::size_t kMaxPortPairs = 12;
constexpr std::size_t kMaxFunctions = 3000;

// Each share is that of the functions, or the classes and files, which lose their names.
struct Disguise {
  double names = 0;
  bool reword = false;  // names keep some of their words, as in a port with other conventions
  double files = 1;     // `names` applies only in these, as when one class is tidied up
  double homes = 0;
  bool comments = false;
  bool classless = false;  // one side has no classes, as a port to C would not
};

class Planner {
 public:
  explicit Planner(std::uint64_t seed) : random_(seed) {}

  void add_family(const Family& family) {
    std::vector<TruthPtr> truths;
    for (std::size_t second = 1; second < family.ports.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        truths.push_back(std::make_shared<Truth>(family.ports[first].functions(),
                                                 family.ports[second].functions(), true));
      }
    }
    std::erase_if(truths, [](const TruthPtr& truth) { return truth->labels.size() < 15; });
    std::ranges::shuffle(truths, random_);
    truths.resize(std::min(truths.size(), kMaxPortPairs));
    // No family may drown the others by its size.
    double labels = 0;
    for (const TruthPtr& truth : truths) labels += static_cast<double>(truth->labels.size());
    const auto weight = static_cast<float>(std::sqrt(1000 / std::max(labels, 250.0)));
    for (const TruthPtr& truth : truths) {
      add_whole(truth, family.fold, weight, 1, {.names = 0.1, .reword = chance(0.5)});
      add_whole(truth, family.fold, weight, 1, {.names = 0.8, .files = 0.2});
      add_whole(truth, family.fold, weight, 1, {.names = 1});
      add_whole(
          truth, family.fold, weight, 1,
          {.names = 1, .homes = chance(0.5) ? 1.0 : 0, .comments = chance(0.5), .classless = true});
      add_whole(truth, family.fold, weight, 0.85,
                {.names = 1, .homes = chance(0.5) ? 0.5 : 0, .comments = true});
      add_whole(truth, family.fold, weight, 0.9, any_disguise(), /*with_trivial=*/false);
      for (std::size_t count = 0; count < 900 / truths.size(); ++count)
        add_scrap(truth, family.fold);
    }
  }

  // A few dozen problems in two languages, of which each side has only some.
  void add_solutions(const std::vector<Family>& solutions, std::uint32_t fold) {
    std::vector<const Family*> pool;
    for (const Family& family : solutions) {
      if (family.fold == fold) pool.push_back(&family);
    }
    for (int round = 0; round < 40 && !pool.empty(); ++round) {
      std::ranges::shuffle(pool, random_);
      std::map<std::string_view, const Family*> problems;
      for (std::size_t index = 0; index < std::min<std::size_t>(pool.size(), 60); ++index)
        problems[pool[index]->name] = pool[index];
      Port left;
      Port right;
      for (const auto& [name, family] : problems) {
        const std::size_t count = family->ports.size();
        const std::size_t first = random_() % count;
        left.files.push_back(family->ports[first].files.front());
        right.files.push_back(
            family->ports[(first + 1 + (random_() % (count - 1))) % count].files.front());
      }
      const auto truth = std::make_shared<Truth>(left.functions(), right.functions(), true);
      add_whole(truth, fold, 0.5F, 0.7,
                {.names = chance(0.5) ? 1 : 0.2, .homes = 1, .comments = true});
      for (int count = 0; count < 30; ++count) add_scrap(truth, fold, /*homeless=*/true);
    }
  }

  void add_unrelated(const Port& left, const Port& right, std::uint32_t fold) {
    const auto truth = std::make_shared<Truth>(left.functions(), right.functions(), false);
    add_whole(truth, fold, 1, 1, {.names = chance(0.3) ? 1.0 : 0.0}, /*with_trivial=*/chance(0.8));
  }

  std::vector<Episode> episodes;

 private:
  bool chance(double share) { return std::uniform_real_distribution()(random_) < share; }

  Disguise any_disguise() {
    return {.names = std::array{0.1, 0.1, 0.5, 1.0}[random_() % 4],
            .reword = chance(0.4),
            .homes = chance(0.25) ? 1.0 : 0.0,
            .comments = chance(0.4)};
  }

  std::string reworded(std::string_view name) {
    constexpr std::array<std::string_view, 8> kWords{"get",      "compute", "do",   "impl",
                                                     "internal", "is",      "make", "to"};
    std::vector<std::string_view> words = syntax::words_in(name);
    if (words.size() > 1 && chance(0.5))
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(random_() % words.size()));
    std::string changed =
        chance(0.6) || words.size() < 2 ? std::string(kWords[random_() % kWords.size()]) : "";
    for (const std::string_view word : words) changed.append("_").append(word);
    return changed;
  }

  Episode::Side disguised(const Functions& functions, Indices indices, const Disguise& disguise,
                          bool is_renamed_side) {
    Episode::Side side{std::move(indices)};
    std::map<std::string, std::string> homes{{"", ""}};
    const auto rehome = [&](std::string& name) {
      const auto [entry, is_new] = homes.try_emplace(name, name);
      if (is_new && chance(disguise.homes)) entry->second = std::to_string(random_());
      name = entry->second;
    };
    std::map<const workspace::File*, bool> has_renames;
    for (const std::uint32_t index : side.indices) {
      const bool may_rename =
          has_renames.try_emplace(functions[index].file.get(), chance(disguise.files))
              .first->second;
      clones::Identity identity = clones::Identity::of(functions[index]);
      identity.with_comments = !disguise.comments;
      const bool hide_all = disguise.names == 1 && !disguise.reword;
      if (hide_all ||
          (is_renamed_side && may_rename && !identity.constructor && chance(disguise.names))) {
        identity.name = disguise.reword ? reworded(identity.name) : std::to_string(random_());
        identity.constructor = identity.constructor && chance(0.5);
      }
      if (disguise.classless && is_renamed_side) identity.owner.clear();
      rehome(identity.owner);
      rehome(identity.stem);
      side.identities.push_back(std::move(identity));
    }
    return side;
  }

  void add(const TruthPtr& truth, Indices left, Indices right, const Disguise& disguise,
           std::uint32_t fold, float weight) {
    const bool rename_left = chance(0.5);
    episodes.push_back({truth, disguised(truth->left, std::move(left), disguise, rename_left),
                        disguised(truth->right, std::move(right), disguise, !rename_left), fold,
                        weight});
  }

  // Labels come from names, so without these a shared name would seem to prove a twin. An impostor
  // is a function that the episode lacks, in the place and under the name of one that it has.
  void plant_impostors(Episode& episode, double share, std::uint32_t reach) {
    const Indices present = episode.right.indices;
    const std::size_t count = episode.truth->right.size();
    for (std::uint32_t& index : episode.right.indices) {
      if (!chance(share)) continue;
      for (int attempt = 0; attempt < 10; ++attempt) {
        const auto other = static_cast<std::uint32_t>((index + 1 + (random_() % reach)) % count);
        if (std::ranges::binary_search(present, other) ||
            episode.truth->right[other].name() == episode.truth->right[index].name())
          continue;
        index = other;
        break;
      }
    }
  }

  // Leaving functions out makes others that surely have no twin.
  void add_whole(const TruthPtr& truth, std::uint32_t fold, float weight, double share,
                 const Disguise& disguise, bool with_trivial = true) {
    const auto choose = [&](const Functions& functions) {
      Indices kept;
      for (std::uint32_t index = 0; index < functions.size(); ++index) {
        if (chance(share) && (with_trivial || !clones::is_trivial(functions[index])))
          kept.push_back(index);
      }
      if (truth->labels.empty()) kept.resize(std::min(kept.size(), kMaxFunctions));
      return kept;
    };
    add(truth, choose(truth->left), choose(truth->right), disguise, fold, weight);
    if (disguise.names < 1) plant_impostors(episodes.back(), 0.06, 20);
  }

  // One function or a few around a twin, against its twin's surroundings, or only its neighbours.
  void add_scrap(const TruthPtr& truth, std::uint32_t fold, bool homeless = false) {
    if (truth->labels.empty()) return;
    const Label& label = truth->labels[random_() % truth->labels.size()];
    const std::uint32_t reach = std::array{0U, 0U, 1U, 2U, 6U}[random_() % 5];
    const auto around = [&](const Functions& functions, std::uint32_t centre) {
      Indices kept(std::min<std::size_t>(centre + reach + 1, functions.size()) -
                   (centre - std::min(centre, reach)));
      std::iota(kept.begin(), kept.end(), centre - std::min(centre, reach));
      return kept;
    };
    const std::uint32_t shift = chance(0.5) ? 0 : 1 + (random_() % (2 * (reach + 1)));
    Disguise disguise = any_disguise();
    if (homeless || chance(0.3)) disguise.homes = 1;
    add(truth, around(truth->left, label.left),
        around(truth->right, (label.right + shift) % truth->right.size()), disguise, fold, 1.5F);
    if (disguise.names < 1 && chance(0.5))
      plant_impostors(episodes.back(), reach == 0 ? 1 : 0.3, 60);
  }

  std::mt19937_64 random_;
};

}  // namespace

std::vector<Episode> make_episodes(const std::vector<Family>& ports,
                                   const std::vector<Family>& solutions,
                                   const std::vector<Family>& libraries, std::uint64_t seed) {
  Planner planner(seed);
  for (const Family& family : ports) planner.add_family(family);
  for (const std::uint32_t fold : {1, 2}) planner.add_solutions(solutions, fold);
  for (std::size_t index = 0; index < libraries.size(); ++index) {
    const Port& library = libraries[index].ports.front();
    for (const std::size_t step : {1, 3}) {
      if (step < libraries.size())
        planner.add_unrelated(library, libraries[(index + step) % libraries.size()].ports.front(),
                              1 + (index % 2));
    }
    if (ports.empty()) continue;
    const Family& family = ports[index % ports.size()];
    planner.add_unrelated(library, family.ports[index % family.ports.size()], family.fold);
  }
  return std::move(planner.episodes);
}

}  // namespace cognate::training
