// `cognate compare`: two functions side by side, with the lines that weighed most.
#include "cli/options.h"
#include "report/twins.h"

namespace cognate::cli {
namespace {

Action setup(CLI::App& app) {
  auto targets = std::make_shared<std::array<std::string, 2>>();
  app.add_option("LEFT", targets->front(), "A function, or a whole file")
      ->type_name("FILE[:LINE]")
      ->required();
  app.add_option("RIGHT", targets->back(), "The other")->type_name("FILE[:LINE]")->required();
  return [targets, shared = add_shared_options(app)] {
    const Session session(*shared);
    const engine::ComparedFunctions compared = engine::compare(
        engine::parse_target(targets->front()), engine::parse_target(targets->back()),
        session.projects(), session.context());
    session.print((shared->json() ? report::comparison_json : report::comparison_text)(compared));
    if (!shared->json()) session.warn_of(compared.misread);
    return kDone;
  };
}

const Command kCompare("compare",
                       "Show two functions side by side, and say whether they are clones", setup);

}  // namespace
}  // namespace cognate::cli
