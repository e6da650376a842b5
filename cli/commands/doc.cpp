// `cognate doc`: comments for the functions and classes that have none.
#include "cli/options.h"
#include "cli/range.h"
#include "report/comments.h"
#include "report/terminal.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;
using Mode = engine::CommentQuery::Mode;
using report::CommentView;
using report::counted;

struct DocOptions {
  std::vector<std::string> targets;
  std::vector<fs::path> within;
  bool diff = false;
  bool write = false;
  bool check = false;
  bool no_twins = false;
  bool all = false;
  bool mend_only = false;
  std::optional<std::string> since;
  std::vector<std::string> exclude;
  generation::ModelChoice model;
};

void warn_of_omissions(const engine::CommentResults& results, const Session& session) {
  if (results.unread > 0)
    session.warn("could not read all the tags of " + counted(results.unread, "comment"));
  if (results.help_texts > 0) {
    session.warn("left " + counted(results.help_texts, "definition") +
                 " whose comment the program may show to its users");
  }
  if (results.undescribed > 0) {
    session.warn(
        "left " + counted(results.undescribed, "definition") +
        " of which nothing is known beyond the signature; name one as FILE:LINE for a draft");
  }
  if (results.hidden > 0)
    session.warn("left " + counted(results.hidden, "private or test definition") +
                 ", which --all takes in");
}

int run(const DocOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  engine::CommentQuery query{.within = options.within,
                             .borrows_from_twins = !options.no_twins,
                             .all = options.all,
                             .only_mend = options.mend_only,
                             .since = options.since,
                             .model = options.model,
                             .is_gate = options.check};
  for (const std::string& list : options.exclude)
    std::ranges::move(patterns_in(list), std::back_inserter(query.exclude));
  std::ranges::transform(options.targets, std::back_inserter(query.targets), engine::parse_target);
  if (options.diff) query.mode = Mode::Patch;
  if (options.write) query.mode = Mode::Write;
  const engine::CommentResults results =
      engine::make_comments(query, session.projects(), session.context());
  const auto& comments = results.comments;
  const auto& mismatches = results.mismatches;

  session.warn_of(results.left_out);
  if (options.diff && results.patch_folder != fs::current_path())
    session.warn("apply this patch in " + results.patch_folder.string());
  for (const std::string& note : results.notes) session.warn(note);
  for (const std::string& error : results.errors) session.warn(error);
  const CommentView view = options.write   ? CommentView::Written
                           : options.check ? CommentView::Missing
                                           : CommentView::Whole;
  if (shared.json()) {
    session.print(report::comments_json(results));
  } else if (query.mode == Mode::List && !mismatches.empty()) {
    session.print((comments.empty() ? "" : report::comments_text(comments, view)) +
                  report::mismatches_text(mismatches));
  } else {
    session.print(options.diff ? results.patch : report::comments_text(comments, view));
    if (!mismatches.empty())
      session.warn("left " + counted(mismatches.size(), "doubtful comment") +
                   ", which `doc --check` lists");
  }
  warn_of_omissions(results, session);
  if (!results.errors.empty()) return kBadInput;
  return options.check && !(comments.empty() && mismatches.empty()) ? kGateFailed : kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<DocOptions>();
  app.add_option("TARGET", options->targets, "A function, a class, a file or a folder")
      ->type_name("PATH[:LINE]")
      ->required();
  auto* diff = app.add_flag("--diff", options->diff, "Print the comments as a patch");
  auto* write = app.add_flag("--write", options->write, "Put them into the files")->excludes(diff);
  app.add_flag("--check", options->check, "Exit with 1 if any is missing or does not fit its code")
      ->excludes(diff, write);
  auto* all = app.add_flag("--all", options->all, "Comment private definitions and tests too");
  app.add_flag("--mend-only", options->mend_only, "Write no new comment")->excludes(all);
  app.add_option("--since", options->since, "Only the definitions that differ from this revision")
      ->type_name("REV")
      ->check(refuse_empty);
  app.add_option("--exclude", options->exclude,
                 "Leave out what matches, as in .gitignore; commas separate patterns")
      ->allow_extra_args(false)
      ->type_name("PATTERN");
  add_model_options(app, options->model);
  app.add_option("--in", options->within,
                 "Where to look for twins, bodies and users (default: the project)")
      ->allow_extra_args(false)
      ->type_name("PATH");
  app.add_flag("--no-twins", options->no_twins, "Borrow no comment from a twin");
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kDoc("doc", "Write comments for the functions and classes that have none", setup);

}  // namespace
}  // namespace cognate::cli
