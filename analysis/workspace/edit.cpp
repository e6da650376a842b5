#include "analysis/workspace/edit.h"

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/unified_diff.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const File& file, const std::string& cause) {
  throw Error("cannot edit " + display_path(file.path) + ": " + cause);
}

std::string saved_bytes(const File& file) {
  if (file.tree.dialect.container == syntax::Container::Notebook) refuse(file, "it is a notebook");
  std::string bytes = read_bytes(file.path);
  if (syntax::decode(bytes) != file.tree.source.text()) refuse(file, "it has changed meanwhile");
  return bytes;
}

}  // namespace

Edit edit_of_lines(const syntax::Source& source, std::uint32_t first, std::uint32_t end,
                   std::string text) {
  return {{source.line(first).begin, source.line(end).begin}, std::move(text)};
}

std::string edited_text(std::string_view text, const Edits& edits) {
  std::string edited;
  std::uint32_t copied = 0;
  for (const Edit& edit : edits) {
    if (edit.span.begin < copied) throw Error("two edits overlap");
    edited.append(text, copied, edit.span.begin - copied).append(edit.text);
    copied = edit.span.end;
  }
  return edited.append(text, copied);
}

FilePtr edited_file(const File& file, const Edits& edits) {
  return std::make_shared<const File>(
      file.path, syntax::parse(edited_text(file.tree.source.text(), edits), file.tree.dialect));
}

bool parses_as_well(const syntax::Tree& edited, const syntax::Tree& original) {
  return edited.functions.size() >= original.functions.size() &&
         edited.count_errors() <= original.count_errors();
}

std::string edits_as_patch(const File& file, const Edits& edits, const fs::path& name) {
  const syntax::Source& source = file.tree.source;
  const std::string bytes = saved_bytes(file);
  const auto mark = static_cast<std::uint32_t>(syntax::encode_like(bytes, "").size());
  const auto encoded = [&](std::string_view text) {
    return syntax::encode_like(bytes, text).substr(mark);
  };
  Edits in_bytes;
  std::uint32_t copied = 0;
  std::uint32_t at = mark;
  for (const Edit& edit : edits) {
    const std::uint32_t begin = at + encoded(source.text({copied, edit.span.begin})).size();
    at = begin + encoded(source.text(edit.span)).size();
    copied = edit.span.end;
    in_bytes.push_back({{begin, at}, encoded(edit.text)});
  }
  return unified_diff(name, bytes, in_bytes);
}

void write_edits(const File& file, const Edits& edits) {
  const std::string text = edited_text(file.tree.source.text(), edits);
  const std::string bytes = syntax::encode_like(saved_bytes(file), text);
  if (syntax::decode(bytes) != text) refuse(file, "its encoding cannot be kept");
  if ((fs::status(file.path).permissions() & fs::perms::owner_write) == fs::perms::none)
    refuse(file, "it is read-only");
  write_atomically(file.path, bytes);
}

}  // namespace cognate::workspace
