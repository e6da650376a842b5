#include "training/corpus.h"

#include <algorithm>
#include <fstream>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/git.h"
#include "analysis/workspace/loader.h"
#include "analysis/workspace/visibility.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifestFile = "manifest.toml";
constexpr std::string_view kCommitFile = ".commit";

bool is_selected(const Source& source, const fs::path& relative) {
  if (!syntax::dialect_of(relative) &&
      (source.use != Use::Articles || relative.extension() != ".md"))
    return false;
  if ((source.use == Use::Ports || source.use == Use::Library || source.use == Use::Collection ||
       source.use == Use::Documented) &&
      workspace::is_test_or_example(relative))
    return false;
  return std::ranges::any_of(source.parts, [&](const auto& part) {
    return std::ranges::any_of(part.second, [&](const std::string& path) {
      return path == "." || relative == path || relative.native().starts_with(path + "/");
    });
  });
}

void export_source(const Source& source, const fs::path& clone, const fs::path& folder,
                   const Context& context) {
  context.advance(source.repository, 0, 1);
  const auto repository = fs::exists(clone) ? workspace::Repository::around(clone)
                                            : workspace::Repository::clone(
                                                  "https://github.com/" + source.repository, clone);
  if (!repository) throw Error(clone.string() + " is not a git repository");
  std::vector<fs::path> copies;
  std::vector<std::string> ids;
  for (const auto& [name, file] : repository->files_at(repository->resolve(source.commit))) {
    const fs::path copy = (folder / name).lexically_normal();
    if (file.is_submodule || !workspace::lies_within(copy, folder) || !is_selected(source, name))
      continue;
    copies.push_back(copy);
    ids.push_back(file.id);
  }
  const std::vector<std::optional<std::string>> blobs = repository->read(ids);
  for (std::size_t index = 0; index < copies.size(); ++index) {
    // A partial clone may lack its largest files, which are never source.
    if (!blobs[index]) continue;
    fs::create_directories(copies[index].parent_path());
    if (!(std::ofstream(copies[index], std::ios::binary) << *blobs[index]))
      throw Error("cannot write " + copies[index].string());
    context.advance(source.repository, index + 1, copies.size());
  }
}

}  // namespace

std::vector<workspace::FunctionRef> Port::functions() const {
  return workspace::functions_in(files);
}

Corpus::Corpus(const fs::path& folder) : folder_(workspace::normal_path(folder)) {
  const fs::path file = folder_ / kManifestFile;
  if (!fs::exists(file))
    throw Error(folder.string() + " is not a corpus; make one with `cognate corpus`");
  manifest_ = Manifest::parse(workspace::read_utf8(file), file.native());
}

Corpus Corpus::create(const fs::path& folder, const Manifest& manifest,
                      const fs::path& repositories, const Context& context) {
  fs::create_directories(folder);
  workspace::write_atomically(folder / kManifestFile, manifest.text);
  Corpus corpus(folder);
  std::map<fs::path, std::string> stamps;
  for (const Source& source : manifest.sources) {
    const fs::path target = corpus.folder_of(source);
    std::string stamp = source.commit;
    for (const auto& part : source.parts) {
      for (const std::string& path : part.second) stamp += "\n" + path;
    }
    if (stamps.try_emplace(target, stamp).first->second != stamp)
      throw Error("the manifest lists " + source.repository +
                  " twice, with other parts or commits");
    if (fs::exists(target / kCommitFile)) {
      if (workspace::read_bytes(target / kCommitFile) == stamp) continue;
      fs::remove_all(target);
    }
    fs::create_directories(target);
    export_source(source, repositories / source.repository, target, context);
    workspace::write_atomically(target / kCommitFile, stamp);
  }
  return corpus;
}

std::vector<const Source*> Corpus::sources(Role role, Use use) const {
  std::vector<const Source*> chosen;
  for (const Source& source : manifest_.sources) {
    if (source.role == role && source.use == use) chosen.push_back(&source);
  }
  return chosen;
}

fs::path Corpus::folder_of(const Source& source) const {
  // A repository may be listed once more as documented code, with other parts, and as a history.
  if (source.use == Use::History) return folder_ / "changes" / source.repository;
  return folder_ / (source.use == Use::Documented ? "documented" : "sources") / source.repository;
}

fs::path Corpus::examples(std::string_view name) const {
  return folder_ / (std::string(name) + ".safetensors");
}

models::Metadata Corpus::provenance() const {
  return {{"manifest_hash", std::to_string(hash_text(manifest_.text))},
          {"tree_version", std::to_string(syntax::kTreeVersion)}};
}

std::vector<Port> Corpus::ports_of(const Source& source, const Context& context) const {
  std::vector<Port> ports;
  const workspace::Settings settings{.root = folder_of(source), .skip = {.ignored = false}};
  for (const auto& [name, paths] : source.parts) {
    std::vector<fs::path> roots;
    for (const std::string& path : paths) roots.push_back(settings.root / path);
    ports.push_back({name, workspace::load(roots, settings, context).files});
  }
  return ports;
}

std::vector<Family> Corpus::families(Role role, Use use, const Context& context) const {
  std::vector<Family> families;
  for (const Source* source : sources(role, use)) {
    if (families.empty() || families.back().name != source->family)
      families.push_back({source->family, source->fold});
    std::ranges::move(ports_of(*source, context), std::back_inserter(families.back().ports));
  }
  return families;
}

}  // namespace cognate::training
