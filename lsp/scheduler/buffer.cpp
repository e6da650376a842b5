#include "lsp/scheduler/buffer.h"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "analysis/syntax/parser.h"

namespace cognate::lsp {
namespace {

std::string apply(const syntax::Source& source, const TextChange& change, Encoding encoding) {
  if (!change.range) return change.text;
  const auto [start, end] = *change.range;
  if (end < start || start.line > source.line_count()) {
    throw ProtocolError(ErrorCode::InvalidParams,
                        fmt::format("the range {}:{} to {}:{} is not in the document", start.line,
                                    start.character, end.line, end.character));
  }
  const std::uint32_t begin = offset_of(source, start, encoding);
  std::string text = source.text();
  text.replace(begin, offset_of(source, end, encoding) - begin, change.text);
  return text;
}

}  // namespace

// What the versions of one document share.
struct Buffer::History {
  History(std::filesystem::path path, syntax::Dialect dialect)
      : path(std::move(path)), parser(dialect) {}

  const std::filesystem::path path;
  std::mutex mutex;
  syntax::IncrementalParser parser;
};

Buffer::Buffer(std::shared_ptr<History> history, std::int32_t version, syntax::Source source)
    : history_(std::move(history)), version_(version), source_(std::move(source)) {}

BufferPtr Buffer::open(std::filesystem::path path, std::int32_t version, std::string text) {
  const auto dialect = syntax::dialect_of(path);
  if (!dialect) return nullptr;
  return std::make_shared<Buffer>(std::make_shared<History>(std::move(path), *dialect), version,
                                  syntax::Source(std::move(text)));
}

BufferPtr Buffer::edited(std::int32_t version, const std::vector<TextChange>& changes,
                         Encoding encoding) const {
  syntax::Source source = source_;
  for (const TextChange& change : changes) source = syntax::Source(apply(source, change, encoding));
  return std::make_shared<Buffer>(history_, version, std::move(source));
}

const std::filesystem::path& Buffer::path() const { return history_->path; }

workspace::FilePtr Buffer::file() const {
  const std::scoped_lock lock(history_->mutex);
  if (file_ == nullptr) {
    file_ = std::make_shared<const workspace::File>(path(), history_->parser.parse(source_.text()));
  }
  return file_;
}

}  // namespace cognate::lsp
