#include "engine/comments.h"

#include <map>
#include <set>
#include "analysis/comments/mending/staleness.h"
#include "analysis/comments/writing/composition.h"
#include "analysis/comments/writing/insertion.h"
#include "analysis/parallel.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/patterns.h"
#include "analysis/workspace/visibility.h"
#include "engine/nearby_files.h"
#include "support/error.h"
#include "support/platform/files.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using comments::Comment;
using Mode = CommentQuery::Mode;

constexpr int kMaxRounds = 8;

// By real path, so that a file named twice, or through a link, is edited once.
using Requests = std::map<fs::path, comments::Request>;

// The names of one file are all changed by writing to the first.
void merge_hard_links(Requests& requests) {
  std::map<platform::FileId, comments::Request*> firsts;
  for (auto entry = requests.begin(); entry != requests.end();) {
    comments::Request* first =
        firsts.try_emplace(platform::status_of(entry->first).id, &entry->second).first->second;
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

bool is_excluded(const fs::path& relative, const workspace::Patterns& patterns) {
  fs::path path;
  return std::ranges::any_of(relative, [&](const fs::path& part) {
    path /= part;
    return patterns.verdict(path.native(), path != relative).value_or(false);
  });
}

void add_requests(const workspace::Files& files, const Target& target, const CommentQuery& query,
                  const fs::path& root, Requests& requests) {
  const workspace::Patterns excluded(query.exclude);
  const fs::path named = workspace::normal_path(target.path);
  for (const workspace::FilePtr& file : files) {
    if (!target.line && is_excluded(file->path.lexically_relative(root), excluded)) continue;
    comments::Request& request = requests[fs::weakly_canonical(file->path)];
    if (!request.file) request.file = file;
    if (target.line) request.lines.push_back(*target.line);
    request.whole_file |= !target.line;
    request.only_api = !query.all;
    request.only_mend = query.only_mend;
    // A folder that the user names is meant, whatever it is called.
    request.is_test = workspace::is_test_or_example(
        file->path == named ? named.filename() : file->path.lexically_relative(named));
  }
}

// What `--since` and the search for stale comments compare with.
struct Past {
  comments::EarlierFiles files;
  std::set<fs::path> changed;
};

Past past_of(const CommentQuery& query, const Project& project, const Context& context) try {
  Past past;
  if (!query.since && !query.is_gate) return past;
  workspace::Changes changes = workspace::find_changes(
      {project.roots, project.ports, {query.since.value_or("HEAD")}, query.since.has_value()},
      project.settings);
  past.changed = std::move(changes.changed);
  for (const workspace::FilePtr& file : workspace::load({std::move(changes.before)}, context).files)
    past.files[file->path] = comments::outline_of(file);
  return past;
} catch (const Error&) {
  // Outside a repository there is no change to judge, unless the user named one.
  if (query.since) throw;
  return {};
}

void keep_to_changes(const Past& past, Requests& requests) {
  for (auto& [path, request] : requests) {
    const auto earlier = past.files.find(request.file->path);
    request.is_chosen = [is_changed = past.changed.contains(request.file->path),
                         outline = earlier == past.files.end() ? nullptr : &earlier->second](
                            const comments::Subject& subject) {
      return is_changed && has_changed(subject, outline);
    };
  }
}

// The requested files, and the project around them, which has their twins, bodies and relatives.
workspace::Files files_around(const Requests& requests, const Project& project,
                              const Context& context) {
  workspace::Listing listing = project.list();
  std::erase_if(listing.entries, [&](const workspace::Entry& entry) {
    return requests.contains(fs::weakly_canonical(entry.path));
  });
  workspace::Files files = workspace::load(std::move(listing), context).files;
  for (const auto& [path, request] : requests) files.push_back(request.file);
  std::ranges::sort(files, {}, &workspace::File::path);
  return files;
}

// Someone who names a line is waiting for the answer.
workspace::Files files_to_learn_from(const Requests& requests, const workspace::Files& files) {
  constexpr std::size_t kMostFilesForDraft = 600;
  const comments::Request& first = requests.begin()->second;
  return requests.size() > 1 || first.whole_file || files.size() <= kMostFilesForDraft
             ? files
             : files_nearest(first.file->path, files, kMostFilesForDraft);
}

struct Job {
  const comments::Request* request;
  comments::Plan plan;
  std::vector<Comment> comments;
  std::size_t left = 0;
  workspace::FilePtr commented;  // null if it has no new text, or needs none
  std::string error;
};

// All rounds' comments on one file, for its text on disk.
struct Outcome {
  workspace::FilePtr file;
  std::vector<Comment> comments;
  std::string patch;
  std::string error;
};

// Adds them to the plans of the files that they are in.
void add_stale_comments(const workspace::Files& changed, const Past& past,
                        const comments::Commenter& commenter, std::vector<Job>& jobs) {
  for (const workspace::FilePtr& file : changed) {
    std::vector<comments::Mismatch> found =
        stale_comments(commenter.sources.project.outline(file), past.files.at(file->path));
    if (commenter.twins != nullptr)
      std::ranges::move(comments_behind(file, past.files, commenter), std::back_inserter(found));
    for (comments::Mismatch& mismatch : found) {
      const auto job = std::ranges::find(jobs, mismatch.target.path,
                                         [](const Job& each) { return each.request->file->path; });
      if (job != jobs.end() && job->request->whole_file)
        job->plan.mismatches.push_back(std::move(mismatch));
    }
  }
}

std::vector<Job> run_jobs(const Requests& requests, const workspace::Files& files,
                          const CommentQuery& query, const Project& project, const Past& past,
                          const generation::TextModel* writer, const Context& context) {
  const comments::SymbolIndex symbols(files);
  std::vector<Job> jobs;
  std::set<workspace::FilePtr> whole;
  for (const auto& [path, request] : requests) {
    jobs.push_back({&request});
    if (request.whole_file) whole.insert(request.file);
  }
  for_each_index(jobs.size(), "reading comments", context, [&](std::size_t index) {
    jobs[index].plan = plan_for(*jobs[index].request, symbols,
                                [&](const auto& file) { return whole.contains(file); });
  });
  std::optional<clones::TwinIndex> twins;
  const bool has_work =
      std::ranges::any_of(jobs, [](const Job& job) { return !job.plan.subjects.empty(); });
  workspace::Files changed;
  std::ranges::copy_if(files, std::back_inserter(changed),
                       [&](const auto& file) { return past.files.contains(file->path); });
  const bool has_reworded = std::ranges::any_of(changed, [&](const auto& file) {
    return !reworded_in(symbols.outline(file), past.files.at(file->path)).empty();
  });
  if ((has_work || has_reworded) && query.borrows_from_twins &&
      workspace::spans_language_families(files))
    twins.emplace(files, context);
  const comments::Precedents precedents(
      has_work ? files_to_learn_from(requests, files) : workspace::Files(), symbols, context);
  const comments::Commenter commenter{{symbols, precedents, context, writer},
                                      twins ? &*twins : nullptr,
                                      project.settings.comment_style};
  add_stale_comments(changed, past, commenter, jobs);
  for_each_index(jobs.size(), "writing comments", context, [&](std::size_t index) {
    Job& job = jobs[index];
    comments::Written written = commenter.comments_for(job.plan);
    job.comments = std::move(written.comments);
    job.left = written.left;
    std::ranges::move(written.mismatches, std::back_inserter(job.plan.mismatches));
    if (job.comments.empty() || (query.mode == Mode::List && !job.request->whole_file)) return;
    try {
      job.commented = commented_file(*job.request->file, job.comments);
    } catch (const Error& error) {
      if (query.mode != Mode::List) job.error = error.what();
    }
  });
  return jobs;
}

// What has been written may give a twin or a class its comment, and a second run must not. Around a
// syntax error, it may also change what the grammar finds, and a comment that has lost a tag may
// now be understood.
bool may_change_again(const Job& job) {
  return job.request->whole_file && (job.commented || job.comments.empty()) &&
         (job.comments.size() < job.plan.subjects.size() ||
          std::ranges::any_of(job.comments, &Comment::replaced) ||
          job.request->file->tree.count_errors() > 0);
}

void add_remarks(comments::Plan& plan, CommentResults& results) {
  std::ranges::move(plan.notes, std::back_inserter(results.notes));
  std::ranges::move(plan.mismatches, std::back_inserter(results.mismatches));
  results.help_texts += plan.help_texts;
  results.unread += plan.unread;
  results.hidden += plan.hidden;
}

// Each round reads the files as the rounds before would leave them.
std::vector<Outcome> run_rounds(Requests requests, const CommentQuery& query,
                                const Project& project, const Past& past, CommentResults& results,
                                const Context& context) {
  const auto writer = open_text_model(query.model, context);
  workspace::Files files =
      requests.empty() ? workspace::Files() : files_around(requests, project, context);
  std::vector<Outcome> outcomes;
  std::map<fs::path, std::size_t> numbers;
  for (const auto& [path, request] : requests) {
    numbers[request.file->path] = outcomes.size();
    outcomes.push_back({request.file});
  }
  for (int round = 1; !requests.empty() && round <= kMaxRounds; ++round) {
    Requests again;
    bool has_written = false;
    results.undescribed = 0;
    for (Job& job : run_jobs(requests, files, query, project, past,
                             round == 1 ? writer.get() : nullptr, context)) {
      const fs::path& path = job.request->file->path;
      Outcome& outcome = outcomes[numbers.at(path)];
      if (round == 1) add_remarks(job.plan, results);
      if (!job.error.empty()) {
        outcome.error = std::move(job.error);
        continue;
      }
      if (may_change_again(job)) {
        comments::Request& request = again[fs::weakly_canonical(path)] = *job.request;
        if (job.commented) request.file = job.commented;
        request.lines.clear();
      }
      if (job.commented)
        *std::ranges::lower_bound(files, path, {}, &workspace::File::path) = job.commented;
      has_written |= job.commented != nullptr;
      results.undescribed += job.left;
      outcome.comments = composed(std::move(outcome.comments), std::move(job.comments));
    }
    if (!has_written) break;
    requests = std::move(again);
  }
  return outcomes;
}

void carry_out(Mode mode, const fs::path& folder, Outcome& outcome) try {
  if (outcome.comments.empty() || !outcome.error.empty() || mode == Mode::List) return;
  const workspace::File& file = *outcome.file;
  const workspace::Edits edits = edits_of(file, outcome.comments);
  if (mode == Mode::Write) return write_edits(file, edits);
  outcome.patch =
      edits_as_patch(file, edits, fs::weakly_canonical(file.path).lexically_relative(folder));
} catch (const Error& error) {
  outcome.error = error.what();
}

}  // namespace

CommentResults make_comments(const CommentQuery& query, const ProjectFinder& projects,
                             const Context& context) {
  CommentResults results;
  Requests requests;
  const Project project = query.within.empty() ? projects.around(query.targets.front().path)
                                               : projects.only(query.within);
  for (const Target& target : query.targets) {
    const workspace::Workspace found = load_target(target, projects, context);
    std::ranges::move(workspace::left_out_of(found), std::back_inserter(results.left_out));
    add_requests(found.files, target, query, projects.settings_for(target.path).root, requests);
  }
  if (query.is_gate && requests.empty())
    workspace::require_source({.skipped = results.left_out}, {});
  if (query.mode == Mode::Write) merge_hard_links(requests);
  results.patch_folder = patch_folder(requests);
  const Past past = past_of(query, project, context);
  if (query.since) keep_to_changes(past, requests);
  // Nothing is written until every comment is made, so a bad target or model leaves all files
  // whole.
  std::vector<Outcome> outcomes =
      run_rounds(std::move(requests), query, project, past, results, context);
  for_each_index(outcomes.size(), "editing", context, [&](std::size_t index) {
    carry_out(query.mode, results.patch_folder, outcomes[index]);
  });
  for (Outcome& outcome : outcomes) {
    if (!outcome.error.empty()) {
      results.errors.push_back(outcome.error);
      continue;
    }
    results.patch += outcome.patch;
    std::ranges::move(outcome.comments, std::back_inserter(results.comments));
  }
  return results;
}

}  // namespace cognate::engine
