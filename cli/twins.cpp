// `cognate twins`: pairs the functions of two ports, and says what each has alone.
#include "analysis/clones/twins/twins.h"

#include <fmt/format.h>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/report/differences.h"
#include "cli/report/json.h"
#include "cli/report/place.h"
#include "cli/report/skipped.h"
#include "cli/report/terminal.h"
#include "models/files/error.h"

namespace cognate::cli {
namespace {

struct TwinsOptions {
  std::filesystem::path left;
  std::filesystem::path right;
  bool verbose = false;
};

std::string as_json(const clones::PortComparison& ports, const workspace::Workspace& both) {
  Json pairs = Json::array();
  for (const clones::TwinPair& pair : ports.pairs) {
    pairs.push_back({{"left", place_json(pair.left.place())},
                     {"right", place_json(pair.right.place())},
                     {"score", score_json(pair.score)},
                     {"differences", differences_json(pair.left, pair.right)}});
  }
  return json_text({{"pairs", std::move(pairs)},
                    {"only_left", places_json(ports.only_left)},
                    {"only_right", places_json(ports.only_right)},
                    {"skipped", skipped_json(both.skipped)},
                    {"unchecked", unchecked_json(workspace::left_out_of(both))}});
}

std::string unpaired_text(const std::vector<workspace::FunctionRef>& functions,
                          const std::string& root) {
  if (functions.empty()) return "";
  std::string text = styled(Style::Bold, "Only in " + root) + "\n";
  for (const workspace::FunctionRef& function : functions)
    text += "  " + describe(function.place()) + "\n";
  return text + "\n";
}

std::string as_text(const clones::PortComparison& ports,
                    const std::vector<workspace::Skipped>& skipped, const TwinsOptions& options) {
  std::string text;
  for (const clones::TwinPair& pair : ports.pairs) {
    text += fmt::format("{:.2f}  {}\n      {}\n{}\n", pair.score, describe(pair.left.place()),
                        describe(pair.right.place()), differences_text(pair.left, pair.right));
  }
  const std::string left = printable(workspace::display_path(options.left));
  const std::string right = printable(workspace::display_path(options.right));
  return text + unpaired_text(ports.only_left, left) + unpaired_text(ports.only_right, right) +
         skipped_text(skipped, options.verbose) +
         fmt::format("{}; {} only in {} and {} only in {}.\n", counted(ports.pairs.size(), "pair"),
                     counted(ports.only_left.size(), "function"), left, ports.only_right.size(),
                     right);
}

// A port often lies in a folder of the project that it was ported from.
void leave_out(workspace::Workspace& outer, const std::filesystem::path& outer_root,
               const std::filesystem::path& inner_root) {
  const auto inner = workspace::normal_path(inner_root);
  if (!workspace::lies_within(inner, workspace::normal_path(outer_root))) return;
  std::erase_if(outer.files,
                [&](const auto& file) { return workspace::lies_within(file->path, inner); });
  std::erase_if(outer.skipped,
                [&](const auto& file) { return workspace::lies_within(file.path, inner); });
}

int run(const TwinsOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  workspace::Workspace left = session.load(options.left);
  workspace::Workspace right = session.load(options.right);
  if (std::filesystem::equivalent(options.left, options.right)) {
    throw Error("LEFT and RIGHT are the same; `cognate scan` finds the twins within one folder");
  }
  leave_out(left, options.left, options.right);
  leave_out(right, options.right, options.left);
  const clones::PortComparison ports =
      clones::pair_ports(left.files, right.files, session.context());
  std::ranges::move(right.skipped, std::back_inserter(left.skipped));
  std::ranges::move(right.files, std::back_inserter(left.files));
  session.print(shared.json() ? as_json(ports, left)
                              : as_text(ports, workspace::left_out_of(left), options));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<TwinsOptions>();
  app.add_option("LEFT", options->left, "One port: a folder or a file")->required();
  app.add_option("RIGHT", options->right, "The other")->required();
  app.add_flag("-v,--verbose", options->verbose, "List everything skipped");
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kTwins("twins", "Pair the functions of two ports", setup);

}  // namespace
}  // namespace cognate::cli
