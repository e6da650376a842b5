// One version of an open document. It never changes, so workers read it while the user types on.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::engine {

class Buffer;
using BufferPtr = std::shared_ptr<const Buffer>;

class Buffer {
 public:
  // Null for a language that Cognate does not read. `language` is what the editor calls it, and
  // counts where the file's name and first line say nothing.
  static BufferPtr open(std::filesystem::path path, std::int32_t version, std::string text,
                        std::string_view language = {});
  BufferPtr edited(std::int32_t version, syntax::Source source) const;

  const std::filesystem::path& path() const;
  syntax::Dialect dialect() const;
  std::int32_t version() const { return version_; }
  const syntax::Source& source() const { return source_; }

  // Parses on first use, reusing the last version that was parsed. For workers only; throws Error
  // for text past the parser's limits.
  workspace::FilePtr file() const;

  struct History;
  Buffer(std::shared_ptr<History> history, std::int32_t version, syntax::Source source);

 private:
  std::shared_ptr<History> history_;
  std::int32_t version_;
  syntax::Source source_;
  mutable workspace::FilePtr file_;  // guarded by the history's mutex
};

}  // namespace cognate::engine
