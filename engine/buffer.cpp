#include "engine/buffer.h"

#include <mutex>
#include <utility>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/file_types.h"

namespace cognate::engine {
// What the versions of one document share.
struct Buffer::History {
  History(std::filesystem::path path, syntax::Dialect dialect)
      : path(std::move(path)), dialect(dialect), parser(dialect) {}

  const std::filesystem::path path;
  const syntax::Dialect dialect;
  std::mutex mutex;
  syntax::IncrementalParser parser;
};

Buffer::Buffer(std::shared_ptr<History> history, std::int32_t version, syntax::Source source)
    : history_(std::move(history)), version_(version), source_(std::move(source)) {}

BufferPtr Buffer::open(std::filesystem::path path, std::int32_t version, std::string text,
                       std::string_view language) {
  auto dialect = workspace::dialect_of_text(path, text);
  if (!dialect) dialect = syntax::dialect_of_script(text);
  if (!dialect) dialect = syntax::dialect_named(language);
  // A notebook's code has other columns than its JSON.
  if (!dialect || dialect->container == syntax::Container::Notebook) return nullptr;
  return std::make_shared<Buffer>(std::make_shared<History>(std::move(path), *dialect), version,
                                  syntax::Source(std::move(text)));
}

BufferPtr Buffer::edited(std::int32_t version, syntax::Source source) const {
  return std::make_shared<Buffer>(history_, version, std::move(source));
}

const std::filesystem::path& Buffer::path() const { return history_->path; }

syntax::Dialect Buffer::dialect() const { return history_->dialect; }

workspace::FilePtr Buffer::file() const {
  const std::scoped_lock lock(history_->mutex);
  if (file_ == nullptr) {
    file_ = std::make_shared<const workspace::File>(path(), history_->parser.parse(source_.text()));
  }
  return file_;
}

}  // namespace cognate::engine
