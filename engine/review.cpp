#include "engine/review.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <future>
#include <optional>
#include <span>
#include <utility>

#include "analysis/clones/ignores.h"
#include "analysis/drift/behaviour.h"
#include "analysis/drift/edit_summary.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"
#include "engine/steering.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

using workspace::FilePtr;
using workspace::FunctionRef;
using workspace::Severity;

// How many other changed files are searched for renames at each edit.
constexpr std::size_t kMostChangedFiles = 200;
// Each save has them all checked again.
constexpr std::size_t kMostUnopenedFiles = 500;
// A file of copies of each other would otherwise take quadratic time and memory.
constexpr std::size_t kMostListedCopies = 20;

// TBB's own threads may be busy with a workspace.
auto on_this_thread_alone(const auto& work) { return tbb::task_arena(1).execute(work); }

Severity chosen(const std::string& in_editor, Severity in_project) {
  return workspace::severity_named(in_editor).value_or(in_project);
}

// The code on them, joined where the lines follow each other.
std::vector<syntax::Span> changed_lines_of(const drift::Drift& found) {
  const syntax::Source& source = found.after.tree().source;
  std::map<std::uint32_t, syntax::Span> lines{{source.line_of(found.place.begin), found.place}};
  for (const syntax::Span span : found.added) {
    for (auto line = source.line_of(span.begin); line <= source.last_line_of(span); ++line)
      lines.try_emplace(line, drift::line_at(source, source.line(line).begin));
  }
  std::vector<syntax::Span> runs;
  for (const auto& [line, code] : lines) {
    if (runs.empty() || source.last_line_of(runs.back()) + 1 < line) runs.push_back(code);
    runs.back().end = std::max(runs.back().end, code.end);
  }
  return runs;
}

class Reviewer {
 public:
  Reviewer(Review& review, const Snapshot& snapshot, const Context& context)
      : review_(review), snapshot_(snapshot), index_(*snapshot.index), context_(context) {}

  void run() {
    const Root* root = index_.root_of(review_.buffer->path(), review_.buffer->source().text(),
                                      review_.buffer->dialect());
    if (root == nullptr) return;
    file_ = review_.buffer->file();
    review_.baseline = root->settings.baseline;
    const Preferences& editor = snapshot_.settings;
    const workspace::DiagnosticSettings& project = root->settings.diagnostics;
    const Severity of_copies = chosen(editor.clone, project.clone);
    // The two searches take about as long as each other.
    auto copies = std::async(std::launch::async, [&] {
      if (of_copies == Severity::Off) return std::vector<clones::CloneGroup>();
      return on_this_thread_alone([&] { return index_.copies->copies_of(file_, context_); });
    });
    add_twins(chosen(editor.twin, project.twin), root->pairings);
    add_drift(chosen(editor.drift, project.drift), *root);
    if (chosen(editor.drift, project.drift) != Severity::Off)
      add_debts(root->debts.owed_by(file_->path));
    add_copies(copies.get(), of_copies, root->accepted);
    std::ranges::stable_sort(review_.findings, {}, [](const Finding& finding) {
      return std::pair(finding.here.anchor.begin, finding.code);
    });
    const algorithms::FileLabels none;
    review_.algorithms = algorithms::label_file(
        *file_, snapshot_.previous != nullptr ? snapshot_.previous->algorithms : none, context_);
  }

  void run_on_unopened() {
    std::set<std::filesystem::path> paths = changed_paths();
    std::erase_if(paths,
                  [&](const auto& path) { return snapshot_.open.contains(path) || !saved(path); });
    if (paths.size() > kMostUnopenedFiles) {
      throw Error(
          fmt::format("over {} files have changed, so only the open ones are checked for drift; "
                      "`cognate drift` checks them all",
                      kMostUnopenedFiles));
    }
    for (const std::filesystem::path& path : paths) {
      context_.advance("checking changes", 0, paths.size());
      file_ = saved(path);
      const Root* root = index_.root_of(path, file_->tree.source.text(), file_->tree.dialect);
      if (root != nullptr)
        add_drift(chosen(snapshot_.settings.drift, root->settings.diagnostics.drift), *root);
    }
  }

 private:
  FilePtr present(const FilePtr& file) {
    if (file->path == file_->path) return file_;
    review_.depends_on.insert(file->path);
    return snapshot_.present(file);
  }

  std::optional<FunctionRef> present(const FunctionRef& function) {
    const std::array versions{drift::Versions{function.file, present(function.file)}};
    if (versions.front().after == function.file) return function;
    if (function.kind() == workspace::DefinitionKind::Constant)
      return clones::same_constant_in(function, versions.front().after);
    return lineages_.try_emplace(function.file, versions).first->second.after(function);
  }

  FilePtr saved(const std::filesystem::path& path) const {
    const auto indexed = index_.on_disk.find(path);
    return indexed != index_.on_disk.end() ? indexed->second.file : nullptr;
  }

  // What drift is measured from; null for a file that git does not have yet.
  FilePtr original(const FilePtr& file) const {
    if (const auto committed = index_.committed.version_of(file->path, saved(file->path), context_))
      return *committed;
    const auto first = snapshot_.first_opened.find(file->path);
    return first != snapshot_.first_opened.end() ? first->second->file() : file;
  }

  void add(Finding finding) {
    std::ranges::sort(finding.others, {}, [](const NavigationTarget& target) {
      return std::tie(target.file->path, target.extent.begin);
    });
    if (!finding.others.empty()) review_.findings.push_back(std::move(finding));
  }

  // Twins serve hovers and jumps even when their diagnostic is off.
  void add_twins(Severity severity, const clones::Pairings& pairings) {
    std::map<FilePtr, clones::Ignores> ignores;
    const auto is_ignored = [&](const FunctionRef& function) {
      return ignores.try_emplace(function.file, function.tree())
          .first->second.covers(function.node());
    };
    std::vector<clones::TwinsOfFunction> all = index_.twins->twins_of(file_, context_);
    for (clones::TwinsOfFunction& each : index_.twins->ports().definition_twins_in(file_)) {
      if (each.function.kind() == workspace::DefinitionKind::Test ||
          clones::is_named_constant(each.function))
        all.push_back(std::move(each));
    }
    for (auto& [function, twins] : all) {
      pairings.apply(function, twins);
      if (is_ignored(function)) continue;
      Finding finding{Finding::Code::Twin, severity, NavigationTarget::of(function)};
      for (const clones::Match& twin : twins) {
        const auto now = present(twin.function);
        if (now && !is_ignored(*now))
          finding.others.push_back(NavigationTarget::of(*now).as_target(twin.score));
      }
      add(std::move(finding));
    }
  }

  // Only the part of the baseline that touches these groups' files is traced, to keep edits quick.
  std::vector<std::vector<bool>> new_members(const std::vector<clones::CloneGroup>& groups,
                                             const clones::Baseline& accepted) const {
    std::map<std::string, FilePtr> involved;
    for (const clones::CloneGroup& group : groups) {
      for (const clones::Fragment& member : group.members)
        involved[member.file->path] = member.file;
    }
    clones::Baseline touching;
    std::ranges::copy_if(accepted, std::back_inserter(touching), [&](const auto& group) {
      return std::ranges::any_of(group.members, [&](const clones::AcceptedMember& member) {
        return involved.contains(member.path.native());
      });
    });
    if (touching.empty()) return {};
    workspace::Files files = index_.files;
    std::erase_if(files, [&](const FilePtr& file) { return file->path == file_->path; });
    files.push_back(file_);
    return clones::new_members(touching, groups, files);
  }

  // A copy that the baseline accepts keeps its jumps, without a diagnostic.
  void add_copies(const std::vector<clones::CloneGroup>& groups, Severity unless_accepted,
                  const clones::Baseline& accepted) {
    const auto is_new = new_members(groups, accepted);
    for (std::size_t number = 0; number < groups.size(); ++number) {
      const clones::CloneGroup& group = groups[number];
      const bool known = !is_new.empty() && std::ranges::count(is_new[number], true) == 0;
      const Severity severity = known ? Severity::Off : unless_accepted;
      const auto listed =
          std::span(group.members).first(std::min(group.members.size(), kMostListedCopies));
      for (const clones::Fragment& member : group.members) {
        if (member.file != file_) continue;
        Finding finding{
            Finding::Code::Clone, severity, NavigationTarget::of(member), {}, group.kind};
        finding.unlisted =
            group.members.size() - listed.size() - (&member > &listed.back() ? 1 : 0);
        for (const clones::Fragment& copy : listed) {
          if (copy == member) continue;
          if (const auto now =
                  NavigationTarget::of(copy).as_target(group.score).moved_to(present(copy.file))) {
            finding.others.push_back(*now);
          }
        }
        add(std::move(finding));
      }
    }
  }

  void add_debts(const drift::Debts& debts) {
    if (debts.empty()) return;
    workspace::Files files = index_.files;
    for (FilePtr& file : files) file = file->path == file_->path ? file_ : snapshot_.present(file);
    for (const drift::Note& debt : debts.unpaid(files)) {
      if (debt.others.front().file->path != file_->path) continue;
      review_.depends_on.insert(debt.changed.file->path);
      add({.code = Finding::Code::Debt,
           .here = NavigationTarget::of(debt.others.front()),
           .others = {NavigationTarget::of(debt.changed)},
           .reason = debt.reason});
    }
  }

  std::set<std::filesystem::path> changed_paths() const {
    std::set<std::filesystem::path> paths = index_.committed.changed();
    for (const auto& [path, buffer] : snapshot_.first_opened) paths.insert(path);
    return paths;
  }

  // The user's whole change, saved or not, since a call may only follow a rename in another file.
  const drift::Behaviour& behaviour_with(const drift::Versions& own) {
    if (behaviour_) return *behaviour_;
    review_.depends_on_all = true;
    std::vector<drift::Versions> changed{own};
    for (const auto& path : changed_paths()) {
      const FilePtr indexed = saved(path);
      if (path == file_->path || !indexed) continue;
      const drift::Versions other{original(indexed), present(indexed)};
      if (other.before != other.after) changed.push_back(other);
      if (review_.buffer != nullptr && changed.size() > kMostChangedFiles) break;
    }
    return behaviour_.emplace(changed);
  }

  void add_drift(Severity severity, const Root& root) {
    if (severity == Severity::Off) return;
    const std::array changed{drift::Versions{original(file_), file_}};
    const FilePtr& before = changed.front().before;
    if (before == nullptr || before->tree.source.text() == file_->tree.source.text()) return;
    const auto versions_of = [this](const FilePtr& indexed) {
      return drift::Versions{original(indexed), present(indexed)};
    };
    // Code that the grammar misreads is half-typed only until it is saved.
    const FilePtr on_disk = saved(file_->path);
    const bool is_typing = !on_disk || on_disk->tree.source.text() != file_->tree.source.text();
    const drift::Relatives relatives{index_.twins.get(), index_.copies.get(), versions_of,
                                     &root.intended,     &review_.relatives,  is_typing,
                                     &root.pairings};
    std::vector<drift::Drift> drifts = drift::find_drift(changed, relatives, context_);
    // Outside the reference port, a change is worth a hint.
    const std::vector<drift::Note> notes = set_aside(drifts, root.settings.reference, root.debts);
    for (const drift::Note& note : notes) drifts.push_back(note.drift.value());
    if (!notes.empty()) severity = Severity::Hint;
    if (drifts.empty()) return;
    const drift::Behaviour& behaviour = behaviour_with(changed.front());
    for (drift::Drift& found : drifts) {
      if (found.before.node().kind != syntax::Kind::Class &&
          behaviour.change_in(found.before, found.after) == drift::Change::None)
        continue;
      Finding finding{Finding::Code::Drift, severity,
                      NavigationTarget::of(found.after, found.place)};
      finding.changed_lines = changed_lines_of(found);
      finding.drift = std::make_shared<const PortableDrift>(std::move(found), index_.files);
      for (const drift::Stale& stale : finding.drift->stale) {
        finding.others.push_back(NavigationTarget::of(stale.function, stale.matching));
        review_.left_behind.push_back(
            {.code = Finding::Code::Stale,
             .severity = severity,
             .here = finding.others.back(),
             .others = {finding.here},
             .drift = std::make_shared<const PortableDrift>(*finding.drift, stale)});
      }
      review_.findings.push_back(std::move(finding));
    }
  }

  Review& review_;
  const Snapshot& snapshot_;
  const Index& index_;
  const Context& context_;
  FilePtr file_;
  std::map<FilePtr, drift::Lineage> lineages_;
  std::optional<drift::Behaviour> behaviour_;
};

void fill(Review& review, void (Reviewer::*run)(), const Snapshot& snapshot,
          const Context& context) {
  try {
    Reviewer reviewer(review, snapshot, context);
    on_this_thread_alone([&] { (reviewer.*run)(); });
  } catch (const std::exception& error) {
    review.error = error.what();
  }
}

}  // namespace

FilePtr Snapshot::present(const FilePtr& file) const {
  const auto buffer = open.find(file->path);
  const bool edited =
      buffer != open.end() && buffer->second->source().text() != file->tree.source.text();
  return edited ? buffer->second->file() : file;
}

std::string_view code_name(Finding::Code code) {
  constexpr std::array kNames{"drift", "stale", "debt", "clone", "twin"};
  return kNames.at(static_cast<std::size_t>(code));
}

ReviewPtr review(const BufferPtr& buffer, const Snapshot& snapshot, const Context& context) {
  auto result = std::make_shared<Review>(buffer);
  result->index = snapshot.index;
  if (snapshot.previous != nullptr && snapshot.previous->index.lock() == snapshot.index) {
    result->relatives = snapshot.previous->relatives;
  }
  fill(*result, &Reviewer::run, snapshot, context);
  return result;
}

ReviewPtr review_unopened(const Snapshot& snapshot, const Context& context) {
  auto result = std::make_shared<Review>();
  fill(*result, &Reviewer::run_on_unopened, snapshot, context);
  return result;
}

}  // namespace cognate::engine
