#include "engine/warm_index.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <optional>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/custom_loader.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

// A file on the disk, at HEAD, and at one more revision.
constexpr std::size_t kMostVersions = 3;

// Nothing for a file that the loader will refuse.
std::optional<std::string> bytes_of(const workspace::Entry& entry) {
  if (entry.bytes) return *entry.bytes;
  std::error_code unreadable;
  if (std::filesystem::file_size(entry.path, unreadable) > syntax::kMaxSourceBytes) return {};
  try {
    return workspace::read_bytes(entry.path);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

workspace::Loaded WarmIndex::load(const workspace::Entry& entry, Versions& known,
                                  const Context& context) {
  auto bytes = bytes_of(entry);
  if (!bytes) return workspace::load_entry(entry, context);
  const std::uint64_t key = hash_text(*bytes);
  const auto found = std::ranges::find_if(known, [&](const Version& version) {
    return version.key == key && version.dialect == entry.dialect &&
           version.skip.generated == entry.skip.generated &&
           version.skip.minified == entry.skip.minified;
  });
  if (found != known.end()) {
    std::rotate(known.begin(), found, found + 1);
  } else {
    known.insert(known.begin(), {key, entry.dialect, entry.skip,
                                 workspace::load_bytes(entry, std::move(*bytes), context)});
    if (known.size() > kMostVersions) known.pop_back();
  }
  return known.front().loaded;
}

workspace::Workspace WarmIndex::load(workspace::Listing listing, const Context& context) {
  // The threads then change only their own file's versions.
  for (const workspace::Entry& entry : listing.entries) versions_.try_emplace(entry.path.native());
  return workspace::load(std::move(listing), context, [&](const workspace::Entry& entry) {
    return load(entry, versions_.at(entry.path.native()), context);
  });
}

WarmIndex::Relatives WarmIndex::relatives(const workspace::Files& files,
                                          const workspace::CopySettings& settings,
                                          const Context& context) {
  if (!twins_ || !copies_ || twins_->files() != files || copy_settings_ != settings) {
    std::unique_ptr<clones::TwinIndex> twins;
    std::unique_ptr<clones::CopyIndex> copies;
    tbb::parallel_invoke(
        [&] {
          twins = std::make_unique<clones::TwinIndex>(files, context, twins_.get());
          twins->prepare_for_edits(context);
        },
        [&] {
          copies = std::make_unique<clones::CopyIndex>(files, settings, context, copies_.get());
        });
    twins_ = std::move(twins);
    copies_ = std::move(copies);
    copy_settings_ = settings;
  }
  return {twins_.get(), copies_.get()};
}

const clones::SimilarityIndex& WarmIndex::similarity(const workspace::Files& files,
                                                     const Context& context) {
  if (!similarity_ || similarity_->files() != files)
    similarity_ = std::make_unique<clones::SimilarityIndex>(files, context, similarity_.get());
  return *similarity_;
}

}  // namespace cognate::engine
