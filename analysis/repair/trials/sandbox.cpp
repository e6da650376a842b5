#include "analysis/repair/trials/sandbox.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/context.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/platform/files.h"
#include "support/platform/launcher/confinement.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;
using workspace::lies_within;

// A true copy behaves best: under a layer, an old folder cannot be renamed. A project with more
// than this would be slow to copy for each patch that passes.
constexpr std::uintmax_t kQuickCopyBytes = std::uintmax_t{64} << 20U;
constexpr std::size_t kQuickCopyFiles = 2'000;
constexpr Seconds kProbeTimeout{60};

Outcome run_or_cancel(platform::Launch launch, Seconds timeout, const std::stop_token& stop) {
  Outcome outcome = run_command(std::move(launch), timeout, stop);
  if (stop.stop_requested()) throw Cancelled();
  return outcome;
}

// Why the launcher cannot confine a command in this way, if it cannot.
std::optional<std::string> obstacle_to(std::vector<std::string> confinement,
                                       const std::stop_token& stop) {
  const Outcome outcome =
      run_or_cancel({":", "/", {}, std::move(confinement)}, kProbeTimeout, stop);
  if (outcome.passed()) return std::nullopt;
  return std::string(trim(outcome.output));
}

// Where a layer goes so that this path can be written: as high as the folders are the user's own.
fs::path layer_for(const fs::path& path) {
  std::error_code unreadable;
  fs::path folder = fs::weakly_canonical(path, unreadable);
  while (folder.has_relative_path() && !fs::is_directory(folder, unreadable))
    folder = folder.parent_path();
  while (folder.parent_path().has_relative_path() &&
         platform::status_of(folder.parent_path()).is_own)
    folder = folder.parent_path();
  return folder;
}

// Tests write to caches, temporary folders and build folders, and follow the project's links.
std::vector<fs::path> layers_around(const fs::path& root, const TestCommand& command,
                                    std::set<fs::path> wanted) {
  wanted.insert(root);
  for (const auto& [name, value] : command.environment) {
    if (value.starts_with('/') && !contains(value, ":")) wanted.emplace(value);
  }
  for (const std::string_view word : split(command.text, " \t\n'\"=:;&|<>()")) {
    if (word.starts_with('/') || word.starts_with("..")) wanted.insert(command.folder / word);
  }
  std::set<fs::path> folders;
  for (const fs::path& path : wanted) {
    const fs::path folder = layer_for(path);
    if (folder.has_relative_path() &&
        !is_one_of(folder.relative_path().begin()->native(), "dev proc sys"))
      folders.insert(folder);
  }
  for (const char* temporary : {"/tmp", "/var/tmp", "/dev/shm"}) {
    if (std::error_code absent; fs::exists(temporary, absent))
      folders.insert(fs::canonical(temporary));
  }
  std::vector<fs::path> layers;
  for (const fs::path& folder : folders) {
    if (!lies_within(folder, root) && (layers.empty() || !lies_within(folder, layers.back())))
      layers.push_back(folder);
  }
  return layers;
}

// Shared memory is a folder like any other, and the user's files may be in it.
fs::path harmless_devices(const fs::path& root, std::set<fs::path> linked) {
  linked.insert(root);
  const bool in_memory = std::ranges::any_of(
      linked, [](const fs::path& path) { return lies_within(path, "/dev/shm"); });
  return in_memory ? "/dev/null" : "/dev";
}

}  // namespace

SandboxPlan::SandboxPlan(TestCommand given, const fs::path& file, const std::stop_token& stop)
    : command(std::move(given)) {
  command.folder = fs::canonical(command.folder);
  root = workspace::nearest_holding(command.folder, ".git").value_or(command.folder);
  if (!root.has_relative_path()) root = command.folder;
  if (!root.has_relative_path()) throw Error("run the tests from the project's folder, not from /");

  if (command.environment.contains("TMPDIR")) temporary = command.environment.at("TMPDIR");
  if (std::error_code absent; !fs::is_directory(temporary, absent)) temporary = "/tmp";
  const Scratch probe(temporary);
  if (command.confined) {
    const auto to_mounts = obstacle_to({"--bind", probe.path(), probe.path()}, stop);
    const auto to_landlock =
        to_mounts ? obstacle_to({"--writable", probe.path(), "--writable", "/dev/null"}, stop)
                  : std::nullopt;
    if (to_landlock) {
      throw Error(fmt::format(
          "this system has no way to keep a patch under test from your files ({}; {}). Allow user "
          "namespaces, or if nothing here can be lost, run `cognate fix` with --no-sandbox",
          *to_mounts, *to_landlock));
    }
    isolation = to_mounts ? Isolation::Landlock : Isolation::Mounts;
    no_mounts = to_mounts.value_or("");
  }

  Contents contents = contents_of(root);
  layered = isolation == Isolation::Mounts &&
            (contents.bytes > kQuickCopyBytes || contents.files > kQuickCopyFiles) &&
            !obstacle_to({"--layer", probe.path(), root}, stop);
  // The rest of a huge repository can still be read.
  if (!layered && !contents.is_copyable() && root != command.folder)
    contents = contents_of(root = command.folder);
  if (!layered && !contents.is_copyable()) {
    throw Error(fmt::format(
        "tests run in a copy of {}, which has more than {} GiB or {} files; run from a smaller "
        "folder",
        root.string(), kMaxScratchBytes >> 30U, kMaxScratchFiles));
  }
  if (const fs::path real = fs::weakly_canonical(file); !lies_within(real, root)) {
    throw Error(fmt::format("{} lies outside {}, and the tests run in a copy of that folder",
                            real.string(), root.string()));
  }
  if (isolation == Isolation::Mounts) writable = layers_around(root, command, contents.outside);
  if (isolation == Isolation::Landlock) writable = {harmless_devices(root, contents.outside)};
}

Sandbox::Sandbox(const SandboxPlan& plan, std::stop_token stop)
    : plan_(plan), stop_(std::move(stop)), scratch_(plan.temporary) {
  fs::create_directory(scratch() / "tmp");
  if (plan.isolation == Isolation::Mounts) {
    copy_ = scratch() / "root" / "upper";
    fs::create_directories(copy_);
    if (!plan.layered) copied_ = copy_project(plan.root, copy_, Links::Verbatim, stop_);
    // Tools ask git for the version, or for the top of the repository.
    const fs::path git = plan.root / ".git";
    if (!plan.layered && fs::is_directory(git)) fs::create_directory(copy_ / ".git");
    if (!plan.layered && fs::is_regular_file(git)) fs::copy(git, copy_ / ".git");
  } else {
    copy_ = scratch() / "root" / plan.root.relative_path();
    mirror_surroundings(plan.root, scratch() / "root");
    copied_ = copy_project(plan.root, copy_, Links::Retargeted, stop_);
  }
}

void Sandbox::write(const fs::path& file, std::string_view bytes) {
  const fs::path relative = fs::weakly_canonical(file).lexically_relative(plan_.root);
  write_in_copy(plan_.root, copy_, relative, bytes);
  stamp_ = std::max(stamp_ + std::chrono::seconds(1), fs::file_time_type::clock::now());
  fs::last_write_time(copy_ / relative, stamp_);
}

std::set<fs::path> Sandbox::changed_files() const {
  std::set<fs::path> files;
  std::error_code gone;
  for (const auto& [file, time] : copied_) {
    if (fs::last_write_time(file, gone) != time)
      files.insert(plan_.root / file.lexically_relative(copy_));
  }
  if (plan_.layered) add_overwritten(plan_.root, copy_, files);
  for (const auto& store : fs::directory_iterator(scratch() / "layers", gone)) {
    std::string folder = store.path().filename();
    std::ranges::replace(folder, launcher::kSlashInName, '/');
    add_overwritten(folder, store.path() / "upper", files);
  }
  return files;
}

fs::path Sandbox::as_seen(const fs::path& path) const {
  fs::path real = fs::weakly_canonical(path);
  if (plan_.isolation == Isolation::Mounts) return real;
  return workspace::normal_path(copy_ / real.lexically_relative(plan_.root));
}

std::vector<std::string> Sandbox::confinement() const {
  std::vector<std::string> options;
  const auto add = [&](std::initializer_list<std::string> words) {
    options.insert(options.end(), words);
  };
  if (plan_.isolation == Isolation::Landlock) {
    add({"--writable", copy_, "--writable", scratch() / "tmp"});
    for (const fs::path& path : plan_.writable) add({"--writable", path});
  }
  if (plan_.isolation != Isolation::Mounts) return options;
  for (const fs::path& folder : plan_.writable)
    add({"--optional-layer", scratch() / "layers", folder});
  if (plan_.layered) {
    add({"--layer", copy_.parent_path(), plan_.root});
  } else {
    add({"--bind", copy_, plan_.root});
    if (const fs::path git = plan_.root / ".git"; fs::is_directory(git))
      add({"--read-only-bind", git, git});
  }
  add({"--bind", scratch() / "tmp", scratch() / "tmp"});
  return options;
}

std::optional<std::string> Sandbox::written_at(const fs::path& file) const {
  const fs::path real = fs::weakly_canonical(file);
  const fs::path own = copy_ / real.lexically_relative(plan_.root);
  if (!lies_within(real, plan_.root) || !fs::is_regular_file(fs::symlink_status(own)))
    return std::nullopt;
  const auto copied = copied_.find(own);
  if (copied != copied_.end() && copied->second == fs::last_write_time(own)) return std::nullopt;
  return workspace::read_bytes(own);
}

Outcome Sandbox::run(const TestCommand& command, Seconds timeout,
                     const std::optional<fs::path>& watched) const {
  platform::Launch launch{command.text, as_seen(plan_.command.folder), command.environment,
                          confinement()};
  if (watched) launch.watched = as_seen(*watched);
  launch.environment["TMPDIR"] = scratch() / "tmp";
  // Go, for one, builds nothing without a cache that it can write.
  if (plan_.isolation == Isolation::Landlock)
    launch.environment["XDG_CACHE_HOME"] = scratch() / "tmp" / "cache";
  return run_or_cancel(std::move(launch), timeout, stop_);
}

}  // namespace cognate::repair
