#include "lsp/scheduler/review.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/clones/ignores.h"

namespace cognate::lsp {
namespace {

using workspace::FilePtr;
using workspace::FunctionRef;
using workspace::Severity;

Site site_of(const FunctionRef& function) {
  return {function.file, function.node().span, function.function().name,
          std::string(function.name())};
}

Site site_of(const clones::Fragment& fragment) {
  if (fragment.is_function()) return site_of(FunctionRef{fragment.file, fragment.function});
  const syntax::Source& source = fragment.tree().source;
  const syntax::Span span = fragment.span();
  const std::uint32_t line_end = source.line(source.line_of(span.begin)).end;
  return {fragment.file, span, {span.begin, std::min(span.end, line_end)}, fragment.place().name};
}

// The commands name a function by its first line, which may be an annotation above its name.
Site as_target(Site site, double score) {
  if (site.source().line_of(site.anchor.begin) != site.source().line_of(site.extent.begin)) {
    site.anchor = {site.extent.begin, site.extent.begin};
  }
  site.score = score;
  return site;
}

// The function of the same class and name in another version of its file; overloads go by order.
std::optional<FunctionRef> namesake(const FunctionRef& function, const FilePtr& version) {
  const auto namesakes = [&](const FilePtr& file) {
    std::vector<FunctionRef> found;
    for (FunctionRef each{file}; each.index < file->tree.functions.size(); ++each.index) {
      if (each.name() == function.name() && each.owner() == function.owner()) found.push_back(each);
    }
    return found;
  };
  const auto before = namesakes(function.file);
  const auto after = namesakes(version);
  if (before.size() != after.size()) return std::nullopt;
  return after[std::ranges::find(before, function) - before.begin()];
}

// Where the same text stands in another version of its file; repeats go by order.
std::optional<Site> same_text(Site site, const FilePtr& version) {
  const std::string_view text = site.source().text(site.extent);
  const std::string& before = site.source().text();
  const std::string& after = version->tree.source.text();
  std::size_t from = before.find(text);
  std::size_t to = after.find(text);
  while (from < site.extent.begin && to != std::string::npos) {
    from = before.find(text, from + 1);
    to = after.find(text, to + 1);
  }
  if (to == std::string::npos) return std::nullopt;
  const auto shift = static_cast<std::uint32_t>(to - from);
  for (syntax::Span* span : {&site.extent, &site.anchor}) {
    *span = {span->begin + shift, span->end + shift};
  }
  site.file = version;
  return site;
}

class Reviewer {
 public:
  Reviewer(Review& review, const Snapshot& snapshot, const Context& context)
      : review_(review), snapshot_(snapshot), index_(*snapshot.index), context_(context) {}

  void run() {
    const Root* root = index_.root_of(review_.buffer->path(), review_.buffer->source().text());
    if (root == nullptr) return;
    file_ = review_.buffer->file();
    const auto chosen = [](const std::string& in_editor, Severity in_project) {
      return workspace::severity_named(in_editor).value_or(in_project);
    };
    const EditorSettings& editor = snapshot_.settings;
    const workspace::DiagnosticSettings& project = root->settings.diagnostics;
    add_twins(chosen(editor.twin, project.twin));
    add_copies(chosen(editor.clone, project.clone), root->accepted);
    std::ranges::stable_sort(review_.findings, {}, [](const Finding& finding) {
      return std::pair(finding.here.anchor.begin, finding.code);
    });
  }

 private:
  // The user's unsaved version of an indexed file, if it differs.
  FilePtr unsaved(const FilePtr& file) {
    if (file == file_) return nullptr;
    review_.depends_on.insert(file->path);
    const auto open = snapshot_.open.find(file->path);
    if (open == snapshot_.open.end()) return nullptr;
    return open->second->source().text() == file->tree.source.text() ? nullptr
                                                                     : open->second->file();
  }

  void add(Finding finding) {
    std::ranges::sort(finding.others, {}, [](const Site& site) {
      return std::tie(site.file->path, site.extent.begin);
    });
    if (!finding.others.empty()) review_.findings.push_back(std::move(finding));
  }

  // Twins serve hovers and jumps even when their diagnostic is off.
  void add_twins(Severity severity) {
    std::map<FilePtr, clones::Ignores> ignores;
    const auto is_ignored = [&](const FunctionRef& function) {
      return ignores.try_emplace(function.file, function.tree())
          .first->second.covers(function.node());
    };
    for (const auto& [function, twins] : index_.twins->twins_of(file_, context_)) {
      if (is_ignored(function)) continue;
      Finding finding{Finding::Code::Twin, severity, site_of(function)};
      for (const clones::Match& twin : twins) {
        const FilePtr version = unsaved(twin.function.file);
        const auto now = version ? namesake(twin.function, version) : twin.function;
        if (now && !is_ignored(*now))
          finding.others.push_back(as_target(site_of(*now), twin.score));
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
  void add_copies(Severity unless_accepted, const clones::Baseline& accepted) {
    if (unless_accepted == Severity::Off) return;
    const auto groups = index_.copies->copies_of(file_, context_);
    const auto is_new = new_members(groups, accepted);
    for (std::size_t number = 0; number < groups.size(); ++number) {
      const clones::CloneGroup& group = groups[number];
      const bool known = !is_new.empty() && std::ranges::count(is_new[number], true) == 0;
      const Severity severity = known ? Severity::Off : unless_accepted;
      for (const clones::Fragment& member : group.members) {
        if (member.file != file_) continue;
        Finding finding{Finding::Code::Clone, severity, site_of(member), {}, group.kind};
        for (const clones::Fragment& copy : group.members) {
          if (copy == member) continue;
          const Site site = as_target(site_of(copy), group.score);
          const FilePtr version = unsaved(copy.file);
          if (const auto now = version ? same_text(site, version) : site) {
            finding.others.push_back(*now);
          }
        }
        add(std::move(finding));
      }
    }
  }

  Review& review_;
  const Snapshot& snapshot_;
  const Index& index_;
  const Context& context_;
  FilePtr file_;
};

}  // namespace

std::string_view code_name(Finding::Code code) {
  if (code == Finding::Code::Drift) return "drift";
  return code == Finding::Code::Clone ? "clone" : "twin";
}

ReviewPtr review(const BufferPtr& buffer, const Snapshot& snapshot, const Context& context) {
  auto result = std::make_shared<Review>(buffer);
  try {
    // On this thread alone: TBB's own may be busy with a workspace.
    tbb::task_arena(1).execute([&] { Reviewer(*result, snapshot, context).run(); });
  } catch (const std::exception& error) {
    result->error = error.what();
  }
  return result;
}

}  // namespace cognate::lsp
