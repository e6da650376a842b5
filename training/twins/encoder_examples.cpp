#include "training/twins/encoder_examples.h"

#include <map>
#include <unordered_set>

#include "analysis/twins/features/encoder_input.h"
#include "support/hash.h"
#include "training/twins/labels.h"
#include "training/twins/solutions.h"

namespace cognate::training {
namespace {

constexpr std::uint32_t kLeastNodes = 12;
// Real ports are what the encoder is for, and are far fewer than the solutions.
constexpr int kPortRepeats = 3;

std::uint64_t fingerprint(const workspace::FunctionRef& function) {
  return hash_combine(function.tree().fingerprint(function.function().node),
                      static_cast<std::uint64_t>(function.tree().language));
}

// Each function joins the group of its twin in the earliest port that has one.
std::vector<Functions> groups_in(const Family& family) {
  std::vector<Functions> ports;
  std::vector<Functions> groups;
  std::map<std::pair<std::size_t, std::uint32_t>, std::size_t> group_of;
  for (const Port& port : family.ports) {
    ports.push_back(port.functions());
    const std::size_t latest = ports.size() - 1;
    for (std::size_t earlier = 0; earlier < latest; ++earlier) {
      for (const Label& label : label_twins(ports[earlier], ports[latest])) {
        if (label.doubtful || group_of.contains({latest, label.right})) continue;
        const auto [entry, is_new] = group_of.try_emplace({earlier, label.left}, groups.size());
        if (is_new) groups.push_back({ports[earlier][label.left]});
        group_of[{latest, label.right}] = entry->second;
        groups[entry->second].push_back(ports[latest][label.right]);
      }
    }
  }
  return groups;
}

void add_group(const Functions& group, std::uint64_t topic, std::uint32_t fold,
               models::TreeExamples& examples) {
  for (const workspace::FunctionRef& function : group) {
    clones::append_encoder_input(function.tree(), function.function().node, examples.trees);
    examples.languages.push_back(static_cast<std::uint32_t>(function.tree().language));
  }
  examples.end_group(static_cast<std::uint32_t>(topic), fold);
}

}  // namespace

models::TreeExamples make_twin_examples(const Corpus& corpus, const Context& context) {
  std::unordered_set<std::uint64_t> seen;
  for (const Use use : {Use::Ports, Use::Library}) {
    for (const Family& family : corpus.families(Role::Benchmark, use, context)) {
      for (const Port& port : family.ports) {
        for (const workspace::FunctionRef& function : port.functions())
          seen.insert(fingerprint(function));
      }
    }
  }
  const auto fresh_groups = [&](const Family& family) {
    std::vector<Functions> groups = groups_in(family);
    for (Functions& group : groups) {
      std::erase_if(group, [&](const workspace::FunctionRef& function) {
        return function.node().size < kLeastNodes || !seen.insert(fingerprint(function)).second;
      });
    }
    std::erase_if(groups, [](const Functions& group) { return group.size() < 2; });
    return groups;
  };

  models::TreeExamples examples{.metadata = corpus.provenance()};
  for (const Family& family : corpus.families(Role::Train, Use::Ports, context)) {
    const std::vector<Functions> groups = fresh_groups(family);
    for (int repeat = 0; repeat < kPortRepeats; ++repeat) {
      for (const Functions& group : groups)
        add_group(group, fingerprint(group.front()), family.fold, examples);
    }
  }
  for (const Family& family : load_solutions(corpus, context)) {
    for (const Functions& group : fresh_groups(family))
      add_group(group, hash_text(family.name), family.fold, examples);
  }
  return examples;
}

}  // namespace cognate::training
