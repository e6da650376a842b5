// `cognate compare`: two functions side by side, with the lines that weighed most.
#include "analysis/clones/compare.h"

#include <fmt/format.h>

#include "analysis/workspace/coverage.h"
#include "cli/options.h"
#include "cli/report/differences.h"
#include "cli/report/json.h"
#include "cli/report/side_by_side.h"
#include "cli/report/terminal.h"
#include "cli/target.h"

namespace cognate::cli {
namespace {

using workspace::FunctionRef;

// Without a line: the file's function if that holds nearly all its code, else the whole file.
FunctionRef load_side(const std::string& argument, const Context& context) {
  const Target target = parse_target(argument);
  if (target.line) return load_function(target, context);
  const workspace::FilePtr file = workspace::load_file(target.path, context);
  const syntax::Tree& tree = file->tree;
  const FunctionRef first{file, 0};
  const bool is_alone = !tree.functions.empty() &&
                        tree.end_of(first.function().node) > tree.functions.back().node &&
                        first.node().size * 2 > tree.nodes.size();
  return is_alone ? first : clones::whole_file(*file);
}

Json weights_json(const std::vector<clones::WeightedLine>& lines) {
  Json list = Json::array();
  for (const auto [line, weight] : lines)
    list.push_back({{"line", line}, {"weight", score_json(weight)}});
  return list;
}

std::vector<workspace::Skipped> misread_among(const FunctionRef& left, const FunctionRef& right) {
  std::vector<workspace::Skipped> misread;
  for (const FunctionRef* side : {&left, &right}) {
    auto part = side->function().has_error ? workspace::misread_part(*side->file) : std::nullopt;
    if (part) misread.push_back(std::move(*part));
  }
  return misread;
}

std::string as_json(const FunctionRef& left, const FunctionRef& right,
                    const clones::Comparison& comparison) {
  return json_text({{"score", score_json(comparison.score)},
                    {"clone", comparison.kind.has_value()},
                    {"kind", comparison.kind ? Json(kind_name(*comparison.kind)) : Json()},
                    {"differences", differences_json(left, right)},
                    {"left", place_json(left.place())},
                    {"right", place_json(right.place())},
                    {"left_weights", weights_json(comparison.left_lines)},
                    {"right_weights", weights_json(comparison.right_lines)},
                    {"unchecked", unchecked_json(misread_among(left, right))}});
}

std::string as_text(const FunctionRef& left, const FunctionRef& right,
                    const clones::Comparison& comparison) {
  const std::string verdict =
      comparison.kind ? fmt::format("Clones: {}", kind_name(*comparison.kind)) : "Not clones";
  return fmt::format("{}\n{} (score {:.2f})\n{}", side_by_side(left, right, comparison),
                     styled(Style::Bold, verdict), comparison.score,
                     comparison.kind ? differences_text(left, right) : "");
}

Action setup(CLI::App& app) {
  auto sides = std::make_shared<std::array<std::string, 2>>();
  app.add_option("LEFT", sides->front(), "A function, or a whole file")
      ->type_name("FILE[:LINE]")
      ->required();
  app.add_option("RIGHT", sides->back(), "The other")->type_name("FILE[:LINE]")->required();
  return [sides, shared = add_shared_options(app)] {
    const Session session(*shared);
    const FunctionRef left = load_side(sides->front(), session.context());
    const FunctionRef right = load_side(sides->back(), session.context());
    const clones::Comparison comparison = clones::compare(
        left, right, session.settings_for(left.file->path).copies, session.context());
    session.print((shared->json() ? as_json : as_text)(left, right, comparison));
    if (!shared->json()) session.warn_of(misread_among(left, right));
    return kDone;
  };
}

const Command kCompare("compare",
                       "Show two functions side by side, and say whether they are clones", setup);

}  // namespace
}  // namespace cognate::cli
