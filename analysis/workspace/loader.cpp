#include "analysis/workspace/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/parallel.h"
#include "analysis/syntax/notebook.h"
#include "analysis/workspace/authorship.h"
#include "analysis/workspace/cached_parse.h"
#include "analysis/workspace/custom_loader.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "support/error.h"

namespace cognate::workspace {

std::optional<std::string_view> text_skip_reason(std::string_view text, const SkipSettings& skip) {
  if (is_binary(text)) return kBinary;
  // Qt's translations share TypeScript's extension.
  if (text.starts_with("<?xml")) return "not source code";
  return skip_reason(authorship_of_text(text), skip);
}

Loaded load_bytes(const Entry& entry, std::string bytes, const Context& context) {
  try {
    std::string text = syntax::decode(std::move(bytes));
    if (entry.dialect.container == syntax::Container::Notebook)
      text = syntax::read_notebook(text, syntax::language_name(entry.dialect.language)).code;
    if (const auto reason = text_skip_reason(text, entry.skip)) {
      return Skipped{entry.path, std::string(*reason), Skipped::Cause::Default};
    }
    return std::make_shared<const File>(
        entry.path, cached_parse(std::move(text), entry.dialect, context.cache));
  } catch (const Error& error) {
    return Skipped{entry.path, error.what()};
  }
}

Loaded load_entry(const Entry& entry, const Context& context) {
  if (entry.bytes) return load_bytes(entry, *entry.bytes, context);
  std::error_code unreadable;
  const auto size = std::filesystem::file_size(entry.path, unreadable);
  if (!unreadable && size > syntax::kMaxSourceBytes) {
    return Skipped{entry.path, fmt::format("larger than {} MiB", syntax::kMaxSourceBytes >> 20U)};
  }
  try {
    return load_bytes(entry, read_bytes(entry.path), context);
  } catch (const Error& error) {
    const std::string_view message = error.what();
    return Skipped{entry.path, fmt::format("unreadable{}", message.substr(message.rfind(':')))};
  }
}

Workspace load(Listing listing, const Context& context) {
  return load(std::move(listing), context,
              [&](const Entry& entry) { return load_entry(entry, context); });
}

Workspace load(Listing listing, const Context& context,
               const std::function<Loaded(const Entry&)>& load_one) {
  std::vector<Loaded> results(listing.entries.size());
  for_each_index(results.size(), "Reading", context,
                 [&](std::size_t index) { results[index] = load_one(listing.entries[index]); });

  Workspace workspace{.skipped = std::move(listing.skipped)};
  for (Loaded& result : results) workspace.add(std::move(result));
  std::ranges::sort(workspace.skipped, {}, &Skipped::path);
  return workspace;
}

void Workspace::add(Loaded loaded) {
  if (auto* file = std::get_if<FilePtr>(&loaded)) {
    files.push_back(std::move(*file));
  } else {
    skipped.push_back(std::get<Skipped>(std::move(loaded)));
  }
}

FilePtr load_file(const std::filesystem::path& path, const Context& context) {
  if (std::error_code told_by_walk; std::filesystem::is_directory(path, told_by_walk)) {
    throw Error(fmt::format("{} is a folder, not a file", display_path(path)));
  }
  const Loaded loaded = load_entry(walk({path}, file_settings(path)).entries.front(), context);
  if (const auto* skipped = std::get_if<Skipped>(&loaded)) {
    throw Error(fmt::format("{}: {}", display_path(path), skipped->reason));
  }
  return std::get<FilePtr>(loaded);
}

}  // namespace cognate::workspace
