#include "engine/comments.h"

#include <map>
#include <set>
#include "analysis/comments/writing/insertion.h"
#include "analysis/parallel.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/platform/files.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using comments::Comment;
using Mode = CommentQuery::Mode;

constexpr int kMaxRounds = 4;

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

void add_requests(const workspace::Files& files, const Target& target, Requests& requests) {
  for (const workspace::FilePtr& file : files) {
    comments::Request& request = requests[fs::weakly_canonical(file->path)];
    if (!request.file) request.file = file;
    if (target.line) request.lines.push_back(*target.line);
    request.whole_file |= !target.line;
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

struct Job {
  const comments::Request* request;
  comments::Plan plan;
  std::vector<Comment> comments;
  std::string patch;
  std::string error;
};

// Nothing is written until every comment is made, so a bad target or model leaves all files whole.
std::vector<Job> run_jobs(const Requests& requests, const CommentQuery& query,
                          const Project& project, const Context& context) {
  const workspace::Files files = files_around(requests, project, context);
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
  if (has_work && query.borrows_from_twins && workspace::spans_language_families(files))
    twins.emplace(files, context);
  const comments::Commenter commenter{symbols, twins ? &*twins : nullptr, context};
  for_each_index(jobs.size(), "writing comments", context, [&](std::size_t index) {
    jobs[index].comments = commenter.comments_for(jobs[index].plan.subjects);
  });
  const fs::path folder = patch_folder(requests);
  for_each_index(jobs.size(), "editing", context, [&](std::size_t index) {
    Job& job = jobs[index];
    if (job.comments.empty() || query.mode == Mode::List) return;
    try {
      const workspace::File& file = *job.request->file;
      const workspace::Edits edits = comments::checked_edits(file, job.comments);
      if (query.mode == Mode::Write) workspace::write_edits(file, edits);
      if (query.mode == Mode::Patch) {
        job.patch =
            edits_as_patch(file, edits, fs::weakly_canonical(file.path).lexically_relative(folder));
      }
    } catch (const Error& error) {
      job.error = error.what();
    }
  });
  return jobs;
}

// What has been written may give a twin or a class its comment, and a second run must not. Around a
// syntax error, it may also change what the grammar finds, and a comment that has lost a tag may
// now be understood.
bool may_change_again(const Job& job) {
  return job.request->whole_file && (job.comments.size() < job.plan.subjects.size() ||
                                     std::ranges::any_of(job.comments, &Comment::replaced) ||
                                     job.request->file->tree.count_errors() > 0);
}

void add_remarks(comments::Plan& plan, CommentResults& results) {
  std::ranges::move(plan.notes, std::back_inserter(results.notes));
  std::ranges::move(plan.mismatches, std::back_inserter(results.mismatches));
  results.help_texts += plan.help_texts;
  results.unread += plan.unread;
}

}  // namespace

CommentResults make_comments(const CommentQuery& query, const ProjectFinder& projects,
                             const Context& context) {
  CommentResults results;
  Requests requests;
  for (const Target& target : query.targets) {
    const workspace::Workspace found = load_target(target, projects, context);
    std::ranges::move(workspace::left_out_of(found), std::back_inserter(results.left_out));
    add_requests(found.files, target, requests);
  }
  if (query.is_gate && requests.empty())
    workspace::require_source({.skipped = results.left_out}, {});
  if (query.mode == Mode::Write) merge_hard_links(requests);
  results.patch_folder = patch_folder(requests);
  const Project project = query.within.empty() ? projects.around(query.targets.front().path)
                                               : projects.only(query.within);
  for (int round = 1; !requests.empty() && round <= kMaxRounds; ++round) {
    const std::size_t earlier = results.comments.size();
    Requests again;
    results.undescribed = 0;
    for (Job& job : run_jobs(requests, query, project, context)) {
      if (round == 1) add_remarks(job.plan, results);
      if (!job.error.empty()) {
        results.errors.push_back(job.error);
        continue;
      }
      if (query.mode == Mode::Write && may_change_again(job)) {
        const fs::path& path = job.request->file->path;
        again[fs::weakly_canonical(path)] = {workspace::load_file(path, context), true};
      }
      results.undescribed += job.plan.subjects.size() - job.comments.size();
      results.patch += job.patch;
      std::ranges::move(job.comments, std::back_inserter(results.comments));
    }
    if (results.comments.size() == earlier) break;
    requests = std::move(again);
  }
  return results;
}

}  // namespace cognate::engine
