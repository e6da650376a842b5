// `eval port`, the benchmark for porting.
#include <fmt/format.h>

#include <array>
#include <map>

#include "cli/options.h"
#include "report/json.h"
#include "training/port/scoring.h"

namespace cognate::cli {
namespace {

using training::PortTrial;
using training::Trial;

constexpr std::array kOutcomes{"same", "other", "left"};

report::Json trial_json(const training::Half& half, const Trial::Mirror& mirror,
                        const PortTrial& trial) {
  const auto text = [](const workspace::FunctionRef& code) {
    return code.tree().source.text(code.node().span);
  };
  return {{"commit", half.commit.id},
          {"changed", report::place_json(mirror.changed.after.place())},
          {"stale", report::place_json(mirror.mirror.before.place())},
          {"kind", trial.kind},
          {"outcome", kOutcomes.at(static_cast<std::size_t>(trial.outcome))},
          {"reason", trial.reason},
          {"old_text", text(mirror.changed.before)},
          {"new_text", text(mirror.changed.after)},
          {"twin_text", text(mirror.mirror.before)},
          {"expected", text(mirror.mirror.after)},
          {"written", trial.written}};
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<training::HalvesWanted>();
  app.add_option("PATH", options->folders, "The ports, inside a git repository")->required();
  app.add_option("--sample", options->sample, "How many commits to replay")->capture_default_str();
  app.add_option("--commit", options->commits, "Replay only these")->type_name("ID");
  app.add_flag("--through-drift", options->with_drift,
               "Port only what drift names, as `port` does");
  return [options, shared = add_shared_options(app)] {
    const Session session(*shared);
    std::map<std::string, std::array<std::size_t, kOutcomes.size()>> counts;
    report::Json list = report::Json::array();
    const auto score = [&](const training::Half& half) {
      const std::vector<PortTrial> trials = training::try_ports(half, options->with_drift);
      for (const PortTrial& trial : trials) {
        const Trial::Mirror& mirror = half.mirrors[&trial - trials.data()];
        const std::string pair =
            fmt::format("{} to {}", language_title(mirror.changed.after.tree().language),
                        language_title(mirror.mirror.after.tree().language));
        for (const std::string& row : {std::string("(all)"), fmt::format("({})", trial.kind), pair})
          ++counts[row].at(static_cast<std::size_t>(trial.outcome));
        if (shared->json()) list.push_back(trial_json(half, mirror, trial));
      }
    };
    training::for_each_half(*options, score, session.context());
    std::string text =
        fmt::format("{:28}{:>7}{:>7}{:>7}\n", "", kOutcomes[0], kOutcomes[1], kOutcomes[2]);
    for (const auto& [row, count] : counts)
      text += fmt::format("{:28}{:7}{:7}{:7}\n", row, count[0], count[1], count[2]);
    session.print(shared->json() ? report::json_text({{"trials", list}}) : text);
    return kDone;
  };
}

const Command kPort("eval port", "Compare ported changes with what the maintainers wrote", setup);

}  // namespace
}  // namespace cognate::cli
