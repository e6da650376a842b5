#include "analysis/workspace/git/committed.h"

#include "analysis/workspace/file_types.h"
#include "analysis/workspace/loader.h"

namespace cognate::workspace {

FilePtr file_at(const Repository& repository, const std::string& revision,
                const std::filesystem::path& path, const Context& context) {
  const bool may_be_source = !path.has_extension() || dialect_of_text(path, {});
  return may_be_source && !path.empty()
             ? file_of_blob(path, repository.read(revision, path), context)
             : nullptr;
}

FilePtr file_of_blob(const std::filesystem::path& path, std::optional<std::string> bytes,
                     const Context& context) {
  const auto dialect = bytes ? dialect_of_text(path, *bytes) : std::nullopt;
  if (!bytes || !dialect) return nullptr;
  const Loaded loaded = load_bytes({path, *dialect}, std::move(*bytes), context);
  const auto* file = std::get_if<FilePtr>(&loaded);
  return file != nullptr ? *file : nullptr;
}

}  // namespace cognate::workspace
