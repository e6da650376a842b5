#include "analysis/twins/matching/link_context.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cognate::clones {
namespace {

using Id = CandidateIndex::Id;
constexpr float kMaxLogOdds = 12;

float bounded(float log_odds) { return std::clamp(log_odds, -kMaxLogOdds, kMaxLogOdds); }

// The two greatest values offered to one function, so that each link can see its best rival.
class TopTwo {
 public:
  explicit TopTwo(float floor = 0) : first_(floor), second_(floor) {}
  void offer(float value) {
    second_ = std::max(second_, std::min(first_, value));
    first_ = std::max(first_, value);
  }
  float lead_of(float value) const { return value - (value == first_ ? second_ : first_); }

 private:
  float first_;
  float second_;
};

// A value for each end of a link, sorted so that it does not matter which is the left.
struct Ends {
  static Ends of(float left, float right) { return {std::min(left, right), std::max(left, right)}; }
  float lesser;
  float greater;
};

// How the other functions of the two classes, files or folders pair up.
struct UnitFeatures {
  Ends share_paired_together;  // of those that have a partner
  float share_paired_elsewhere;
  float share_of_all_paired_together;
  float log_others;  // many unmatched others speak against the link; having none at all does not
};

constexpr std::size_t kRivalled = kBodyColumn + 1;

// In the order of the scorer's columns, on which its weights depend.
struct Features {
  float log_odds;
  float belief;
  Ends log_room;
  Ends lead_in_log_odds;  // over the best rival
  std::array<Ends, kRivalled> lead_in_evidence;
  std::array<UnitFeatures, Neighbourhood::kUnitCount> units;
  float adjacent_order;
  float nearby_order;
  float paired_callees;
  float paired_callers;
  // Of the two ports' other links. A loose port's twins are all less alike than a close one's, and
  // a different name counts against a link only where twins keep their names.
  float usual_body_likeness;
  float log_other_links;
  float usual_same_name;
  float usual_name_likeness;
  float unusual_name;
};

class Matching {
 public:
  Matching(const std::vector<Link>& links, const Neighbourhood& neighbourhood)
      : links_(links),
        neighbourhood_(neighbourhood),

        room_(links.size(), {1, 1}),
        beliefs_(links.size()) {
    for (const Link& link : links) ends_.push_back({number(link.left), number(link.right)});
    functions_.resize(numbers_.size() + 1);
    propagate_beliefs();
    for (std::size_t index = 0; index < links.size(); ++index) tally(links[index], beliefs_[index]);
  }

  LinkContext context_of(std::size_t index) const {
    const Link& link = links_[index];
    const float belief = beliefs_[index];
    const Function& left = function_of(link.left);
    const Function& right = function_of(link.right);
    const auto order = [&](int reach) {
      return order_support(link.left, link.right, reach) +
             order_support(link.right, link.left, reach);
    };
    const float others = std::max(0.0F, total_ - belief);
    const auto usual = [&](float sum, std::size_t kind) {
      return (std::max(0.0F, sum - (belief * link.evidence[kind])) + 1) / (others + 2);
    };
    Features features{
        .log_odds = bounded(link.log_odds),
        .belief = belief,
        .log_room =
            Ends::of(bounded(std::log(room_[index][0])), bounded(std::log(room_[index][1]))),
        .lead_in_log_odds = Ends::of(bounded(left.log_odds.lead_of(link.log_odds)),
                                     bounded(right.log_odds.lead_of(link.log_odds))),
        .adjacent_order = order(1),
        .nearby_order = order(5),
        .paired_callees =
            call_support(neighbourhood_.callees(link.left), neighbourhood_.callees(link.right)),
        .paired_callers =
            call_support(neighbourhood_.callers(link.left), neighbourhood_.callers(link.right)),
        .usual_body_likeness = usual(body_likeness_, kBodyColumn),
        .log_other_links = std::log1p(std::min(others, 30.0F)),
        .usual_same_name = usual(same_names_, kSameNameColumn),
        .usual_name_likeness = usual(name_likeness_, kNameLikenessColumn)};
    features.unusual_name = features.usual_name_likeness * (1 - link.evidence[kNameLikenessColumn]);
    for (std::size_t kind = 0; kind < kRivalled; ++kind) {
      features.lead_in_evidence[kind] = Ends::of(left.evidence[kind].lead_of(link.evidence[kind]),
                                                 right.evidence[kind].lead_of(link.evidence[kind]));
    }
    for (std::size_t unit = 0; unit < Neighbourhood::kUnitCount; ++unit)
      features.units[unit] = unit_features(link, belief, unit);
    return std::bit_cast<LinkContext>(features);
  }

 private:
  struct Function {
    TopTwo log_odds{-kMaxLogOdds};
    std::array<TopTwo, kRivalled> evidence{TopTwo(), TopTwo(), TopTwo()};
    float matched = 0;
    float best_belief = 0;
    Id partner = 0;
  };

  // Only the linked functions have a number, so that two small sides of a large index cost little.
  std::uint32_t number(Id id) { return numbers_.try_emplace(id, numbers_.size()).first->second; }
  const Function& function_of(Id id) const {
    const auto found = numbers_.find(id);
    return found == numbers_.end() ? functions_.back() : functions_[found->second];
  }

  static std::uint64_t pair_key(std::uint32_t left, std::uint32_t right) {
    return (std::uint64_t{left} << 32U) | right;
  }

  // Belief propagation for a one-to-one matching: a link's room at one end is the chance that no
  // other link takes that function.
  void propagate_beliefs() {
    std::vector<double> odds(links_.size());
    std::ranges::transform(links_, odds.begin(), [](const Link& link) {
      return std::exp(std::clamp(link.log_odds, -20.0F, 20.0F));
    });
    std::vector<double> claims(functions_.size());
    for (int pass = 0; pass < 16; ++pass) {
      const int end = pass % 2;
      const auto function_at = [&](std::size_t index) { return ends_[index][end]; };
      const auto claim = [&](std::size_t index) { return odds[index] * room_[index][1 - end]; };
      std::ranges::fill(claims, 1);
      for (std::size_t index = 0; index < links_.size(); ++index)
        claims[function_at(index)] += claim(index);
      for (std::size_t index = 0; index < links_.size(); ++index) {
        room_[index][end] =
            static_cast<float>(1 / std::max(1.0, claims[function_at(index)] - claim(index)));
      }
    }
    for (std::size_t index = 0; index < links_.size(); ++index) {
      const double net = odds[index] * room_[index][0] * room_[index][1];
      beliefs_[index] = static_cast<float>(net / (1 + net));
    }
  }

  void tally(const Link& link, float belief) {
    for (const auto& [id, partner] :
         {std::pair(link.left, link.right), std::pair(link.right, link.left)}) {
      Function& function = functions_[number(id)];
      function.log_odds.offer(link.log_odds);
      for (std::size_t kind = 0; kind < kRivalled; ++kind)
        function.evidence[kind].offer(link.evidence[kind]);
      function.matched += belief;
      if (belief > function.best_belief) {
        function.best_belief = belief;
        function.partner = partner;
      }
      for (std::size_t unit = 0; unit < Neighbourhood::kUnitCount; ++unit)
        matched_[neighbourhood_.unit_of(id, unit)] += belief;
    }
    for (std::size_t unit = 0; unit < Neighbourhood::kUnitCount; ++unit) {
      shared_[pair_key(neighbourhood_.unit_of(link.left, unit),
                       neighbourhood_.unit_of(link.right, unit))] += belief;
    }
    total_ += belief;
    same_names_ += belief * link.evidence[kSameNameColumn];
    body_likeness_ += belief * link.evidence[kBodyColumn];
    name_likeness_ += belief * link.evidence[kNameLikenessColumn];
  }

  UnitFeatures unit_features(const Link& link, float belief, std::size_t unit) const {
    const std::uint32_t left = neighbourhood_.unit_of(link.left, unit);
    const std::uint32_t right = neighbourhood_.unit_of(link.right, unit);
    const float shared = std::max(0.0F, shared_.at(pair_key(left, right)) - belief);
    const float left_rest = std::max(shared, matched_.at(left) - function_of(link.left).matched);
    const float right_rest = std::max(shared, matched_.at(right) - function_of(link.right).matched);
    const float rest = std::max(left_rest, right_rest);
    const auto others = static_cast<float>(
        std::min(neighbourhood_.functions_in(left), neighbourhood_.functions_in(right)) - 1);
    return {.share_paired_together = Ends::of(shared / (left_rest + 1), shared / (right_rest + 1)),
            .share_paired_elsewhere = (rest - shared) / (rest + 1),
            .share_of_all_paired_together = shared / (others + 2),
            .log_others = std::log1p(std::min(others, 20.0F))};
  }

  // Ports tend to keep the order of functions: do those around `id` pair with those around `other`?
  float order_support(Id id, Id other, int reach) const {
    const auto same_file = [&](Id one, Id two) {
      return one < neighbourhood_.size() && neighbourhood_.unit_of(one, Neighbourhood::File) ==
                                                neighbourhood_.unit_of(two, Neighbourhood::File);
    };
    float support = 0;
    for (int step = -reach; step <= reach; ++step) {
      if (step == 0 || !same_file(id + step, id)) continue;
      const Function& neighbour = function_of(id + step);
      const int distance =
          (static_cast<int>(neighbour.partner) - static_cast<int>(other)) * (step < 0 ? -1 : 1);
      if (distance > 0 && distance <= 2 * reach && same_file(neighbour.partner, other)) {
        support += neighbour.best_belief / std::sqrt(static_cast<float>(std::abs(step) * distance));
      }
    }
    return support;
  }

  float call_support(const std::vector<Id>& left, const std::vector<Id>& right) const {
    float support = 0;
    for (const Id id : left) {
      const Function& function = function_of(id);
      if (std::ranges::find(right, function.partner) != right.end())
        support += function.best_belief;
    }
    return support / (static_cast<float>(std::max(left.size(), right.size())) + 0.5F);
  }

  const std::vector<Link>& links_;
  const Neighbourhood& neighbourhood_;
  boost::unordered_flat_map<Id, std::uint32_t> numbers_;
  std::vector<std::array<std::uint32_t, 2>> ends_;  // the numbers of each link's functions
  std::vector<Function> functions_;         // by number, and then one for all that have no link
  std::vector<std::array<float, 2>> room_;  // of each link, at its left and right end
  std::vector<float> beliefs_;
  boost::unordered_flat_map<std::uint32_t, float> matched_;  // by unit
  boost::unordered_flat_map<std::uint64_t, float> shared_;   // by pair of units
  float total_ = 0;
  float same_names_ = 0;
  float name_likeness_ = 0;
  float body_likeness_ = 0;
};

}  // namespace

double Link::probability() const { return 1 / (1 + std::exp(-static_cast<double>(log_odds))); }

std::vector<LinkContext> link_contexts_of(const std::vector<Link>& links,
                                          const Neighbourhood& neighbourhood) {
  const Matching matching(links, neighbourhood);
  std::vector<LinkContext> contexts(links.size());
  for (std::size_t index = 0; index < links.size(); ++index)
    contexts[index] = matching.context_of(index);
  return contexts;
}

}  // namespace cognate::clones
