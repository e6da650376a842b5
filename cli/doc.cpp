// `cognate doc`: comments for the functions and classes that have none.
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/comments/chores.h"
#include "analysis/comments/edit.h"
#include "analysis/parallel.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/report/json.h"
#include "cli/report/place.h"
#include "cli/report/skipped.h"
#include "cli/report/terminal.h"
#include "cli/target.h"
#include "models/files/error.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;
using comments::Comment;
using comments::Mismatch;

// In the order of `comments::Origin`.
constexpr std::array<std::string_view, 3> kOrigins{"rule", "model", "twin"};

struct DocOptions {
  std::vector<std::string> targets;
  std::vector<fs::path> within;
  bool diff = false;
  bool write = false;
  bool check = false;
  bool no_twins = false;
};

// By real path, so that a file named twice, or through a link, is edited once.
using Requests = std::map<fs::path, comments::Request>;

// The names of one file are all changed by writing to the first.
void merge_hard_links(Requests& requests) {
  std::map<std::pair<dev_t, ino_t>, comments::Request*> firsts;
  for (auto entry = requests.begin(); entry != requests.end();) {
    struct stat status{};
    comments::Request* first = &entry->second;
    if (stat(entry->first.c_str(), &status) == 0 && status.st_nlink > 1)
      first = firsts.try_emplace({status.st_dev, status.st_ino}, first).first->second;
    if (first == &entry->second) {
      ++entry;
      continue;
    }
    first->whole_file |= entry->second.whole_file;
    std::ranges::copy(entry->second.lines, std::back_inserter(first->lines));
    entry = requests.erase(entry);
  }
}

// The working directory, or the nearest folder above that holds every file: a patch may not
// name one through `..`.
fs::path patch_folder(const Requests& requests) {
  fs::path folder = fs::current_path();
  for (const auto& [path, request] : requests) {
    while (!workspace::lies_within(path, folder)) folder = folder.parent_path();
  }
  return folder;
}

Requests requests_for(const std::vector<std::string>& targets, const Session& session) {
  Requests requests;
  for (const std::string& argument : targets) {
    const Target target = parse_target(argument);
    workspace::Workspace found;
    if (std::error_code absent; !target.line && fs::is_directory(target.path, absent)) {
      found = session.load(target.path);
      const std::string lines = skipped_text(found.skipped, false);
      for (const std::string_view line : split(lines, "\n")) session.warn(line);
    } else {
      found.files = {workspace::load_file(target.path, session.context())};
    }
    for (const workspace::FilePtr& file : found.files) {
      comments::Request& request = requests[fs::weakly_canonical(file->path)];
      if (!request.file) request.file = file;
      if (target.line) request.lines.push_back(*target.line);
      request.whole_file |= !target.line;
    }
  }
  return requests;
}

// The requested files, and the project around them, which has their twins, bodies and relatives.
workspace::Files files_around(const Requests& requests, const DocOptions& options,
                              const Session& session) {
  std::vector<fs::path> roots = options.within;
  const workspace::Settings settings = session.settings_for(
      roots.empty() ? parse_target(options.targets.front()).path : roots.front());
  if (roots.empty()) {
    roots = settings.ports;
    roots.push_back(settings.root);
  }
  workspace::Listing listing = workspace::walk(roots, settings);
  std::erase_if(listing.entries, [&](const workspace::Entry& entry) {
    return requests.contains(fs::weakly_canonical(entry.path));
  });
  workspace::Files files = workspace::load(std::move(listing), session.context()).files;
  for (const auto& [path, request] : requests) files.push_back(request.file);
  std::ranges::sort(files, {}, &workspace::File::path);
  return files;
}

bool has_several_languages(const workspace::Files& files) {
  return std::ranges::any_of(files, [&](const workspace::FilePtr& file) {
    return !same_family(file->tree.language, files.front()->tree.language);
  });
}

std::string as_json(const std::vector<Comment>& comments, const std::vector<Mismatch>& mismatches) {
  Json list = Json::array();
  for (const Comment& comment : comments) {
    list.push_back({{"target", place_json(comment.target)},
                    {"kind", comment.of_class ? "class" : "method"},
                    {"stereotype", comment.stereotype},
                    {"summary", comment.summary},
                    {"text", comment.text},
                    {"source", kOrigins.at(static_cast<std::size_t>(comment.origin))},
                    {"line", comment.line},
                    {"replaces", comment.replaced}});
  }
  Json left = Json::array();
  for (const auto& [target, message] : mismatches)
    left.push_back({{"target", place_json(target)}, {"message", message}});
  return json_text({{"comments", std::move(list)}, {"mismatches", std::move(left)}});
}

std::string as_text(const std::vector<Mismatch>& mismatches) {
  std::string text;
  for (const auto& [target, message] : mismatches)
    text += describe(target) + " " + printable(message) + "\n";
  return text;
}

std::string as_text(const std::vector<Comment>& comments, const DocOptions& options) {
  if (comments.empty()) return "No comments to add.\n";
  if (options.write) {
    const std::size_t added = std::ranges::count(comments, 0U, &Comment::replaced);
    return "Wrote " + counted(added, "comment") +
           (added < comments.size() ? " and mended " + std::to_string(comments.size() - added)
                                    : "") +
           ".\n";
  }
  std::string text;
  for (const Comment& comment : comments) {
    text += describe(comment.target);
    if (options.check) {
      text += comment.replaced > 0 ? " has tags that do not match its signature\n"
                                   : " has no comment\n";
      continue;
    }
    const std::string_view origin = kOrigins.at(static_cast<std::size_t>(comment.origin));
    text += comment.replaced > 0
                ? " (tags mended)\n"
                : " (" + comment.stereotype + ", from a " + std::string(origin) + ")\n";
    const syntax::Source lines(comment.text);
    for (std::uint32_t line = 1; line <= lines.line_count(); ++line) {
      text += printable(lines.text(lines.line(line))) + "\n";
    }
    text += "\n";
  }
  return text;
}

struct Job {
  const comments::Request* request;
  comments::Chores chores;
  std::vector<Comment> comments;
  std::string patch;
  std::string error;
};

// Nothing is written until every comment is made, so a bad target or model leaves all files whole.
std::vector<Job> run_jobs(const Requests& requests, const DocOptions& options,
                          const Session& session) {
  const Context& context = session.context();
  const workspace::Files files = files_around(requests, options, session);
  const comments::Project project(files);
  std::vector<Job> jobs;
  std::set<workspace::FilePtr> whole;
  for (const auto& [path, request] : requests) {
    jobs.push_back({&request});
    if (request.whole_file) whole.insert(request.file);
  }
  for_each_index(jobs.size(), "reading comments", context, [&](std::size_t index) {
    jobs[index].chores = chores_for(*jobs[index].request, project,
                                    [&](const auto& file) { return whole.contains(file); });
  });
  std::optional<clones::TwinIndex> twins;
  const bool has_work =
      std::ranges::any_of(jobs, [](const Job& job) { return !job.chores.subjects.empty(); });
  if (has_work && !options.no_twins && has_several_languages(files)) twins.emplace(files, context);
  const comments::Commenter commenter{project, twins ? &*twins : nullptr, context};
  for_each_index(jobs.size(), "writing comments", context, [&](std::size_t index) {
    jobs[index].comments = commenter.comments_for(jobs[index].chores.subjects);
  });
  const fs::path folder = patch_folder(requests);
  for_each_index(jobs.size(), "editing", context, [&](std::size_t index) {
    Job& job = jobs[index];
    if (job.comments.empty()) return;
    try {
      const workspace::File& file = *job.request->file;
      if (options.write) comments::write_comments(file, job.comments);
      if (options.diff) {
        job.patch = comments::patch_for(file, job.comments,
                                        fs::weakly_canonical(file.path).lexically_relative(folder));
      }
    } catch (const Error& error) {
      job.error = error.what();
    }
  });
  return jobs;
}

int run(const DocOptions& options, const SharedOptions& shared) {
  constexpr int kMaxRounds = 4;
  const Session session(shared);
  Requests requests = requests_for(options.targets, session);
  if (options.write) merge_hard_links(requests);
  if (const fs::path folder = patch_folder(requests); options.diff && folder != fs::current_path())
    session.warn("apply this patch in " + printable(folder.string()));
  std::vector<Comment> comments;
  std::vector<Mismatch> mismatches;
  std::string patch;
  std::size_t undescribed = 0;
  std::size_t help_texts = 0;
  std::size_t unread = 0;
  bool failed = false;
  for (int round = 1; !requests.empty(); ++round) {
    const std::size_t earlier = comments.size();
    Requests again;
    undescribed = 0;
    for (Job& job : run_jobs(requests, options, session)) {
      if (round == 1) {
        for (const std::string& note : job.chores.notes) session.warn(printable(note));
        std::ranges::move(job.chores.mismatches, std::back_inserter(mismatches));
        help_texts += job.chores.help_texts;
        unread += job.chores.unread;
      }
      if (!job.error.empty()) {
        session.warn(job.error);
        failed = true;
        continue;
      }
      const std::size_t left = job.chores.subjects.size() - job.comments.size();
      undescribed += left;
      patch += job.patch;
      const bool has_mended = std::ranges::any_of(job.comments, &Comment::replaced);
      std::ranges::move(job.comments, std::back_inserter(comments));
      // What has been written may give a twin or a class its comment, and a second run must not.
      // Around a syntax error, it may also change what the grammar finds, and a comment that
      // has lost a tag may now be understood.
      const bool has_errors = std::ranges::count(job.request->file->tree.nodes, syntax::Kind::Error,
                                                 &syntax::Node::kind) > 0;
      if (options.write && (left > 0 || has_errors || has_mended) && job.request->whole_file) {
        const fs::path& path = job.request->file->path;
        again[fs::weakly_canonical(path)] = {workspace::load_file(path, session.context()), true};
      }
    }
    if (comments.size() == earlier || round == kMaxRounds) break;
    requests = std::move(again);
  }
  const bool lists = !options.write && !options.diff && !mismatches.empty();
  if (shared.json()) {
    session.print(as_json(comments, mismatches));
  } else if (lists) {
    session.print((comments.empty() ? "" : as_text(comments, options)) + as_text(mismatches));
  } else {
    session.print(options.diff ? patch : as_text(comments, options));
    if (!mismatches.empty())
      session.warn("left " + counted(mismatches.size(), "doubtful tag") +
                   ", which `doc --check` lists");
  }
  if (unread > 0) session.warn("could not read all the tags of " + counted(unread, "comment"));
  if (help_texts > 0) {
    session.warn("left " + counted(help_texts, "definition") +
                 " whose comment the program may show to its users");
  }
  if (undescribed > 0)
    session.warn("nothing sound can be said of " + counted(undescribed, "definition"));
  if (failed) return kBadInput;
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
