#include "analysis/workspace/edit.h"

#include "analysis/syntax/parser.h"
#include "analysis/syntax/parsing/markup.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/notebook_edits.h"
#include "analysis/workspace/unified_diff.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const File& file, const std::string& cause) {
  throw Error("cannot edit " + display_path(file.path) + ": " + cause);
}

bool keeps_markup(const syntax::Tree& original, std::string_view edited) {
  return original.dialect.container != syntax::Container::Markup ||
         syntax::markup_of(edited) == syntax::markup_of(original.source.text());
}

// A file as the disk has it, and edits of its code as edits of that text.
struct Saved {
  Saved(const File& file, Edits code_edits)
      : bytes(read_bytes(file.path)), text(syntax::decode(bytes)), edits(std::move(code_edits)) {
    const syntax::Tree& tree = file.tree;
    const auto require_code = [&](const std::string& code) {
      if (code != tree.source.text()) throw Error("it has changed meanwhile");
    };
    try {
      if (tree.dialect.container == syntax::Container::Notebook) {
        const auto notebook = syntax::read_notebook(text, language_name(tree.dialect.language));
        require_code(notebook.code);
        edits = edits_in_json(notebook, text, edits);
      } else {
        require_code(text);
        if (!keeps_markup(tree, edited_text(text, edits)))
          throw Error("the edit reaches outside its script");
      }
    } catch (const Error& error) {
      refuse(file, error.what());
    }
  }

  std::string bytes;
  std::string text;
  Edits edits;
};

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
         edited.count_errors() <= original.count_errors() &&
         keeps_markup(original, edited.source.text());
}

std::string edited_bytes(const File& file, const Edits& edits) {
  const Saved saved(file, edits);
  const std::string text = edited_text(saved.text, saved.edits);
  std::string bytes = syntax::encode_like(saved.bytes, text);
  if (syntax::decode(bytes) != text) refuse(file, "its encoding cannot be kept");
  return bytes;
}

std::string edits_as_patch(const File& file, const Edits& edits, const fs::path& name) {
  const Saved saved(file, edits);
  const auto mark = static_cast<std::uint32_t>(syntax::encode_like(saved.bytes, "").size());
  const auto encoded = [&](std::string_view text) {
    return syntax::encode_like(saved.bytes, text).substr(mark);
  };
  const auto size_of = [&](std::uint32_t begin, std::uint32_t end) {
    return encoded(std::string_view(saved.text).substr(begin, end - begin)).size();
  };
  Edits in_bytes;
  std::uint32_t copied = 0;
  std::uint32_t at = mark;
  for (const Edit& edit : saved.edits) {
    const std::uint32_t begin = at + size_of(copied, edit.span.begin);
    at = begin + size_of(edit.span.begin, edit.span.end);
    copied = edit.span.end;
    in_bytes.push_back({{begin, at}, encoded(edit.text)});
  }
  return unified_diff(name, saved.bytes, in_bytes);
}

void write_edits(const File& file, const Edits& edits) {
  const std::string bytes = edited_bytes(file, edits);
  if ((fs::status(file.path).permissions() & fs::perms::owner_write) == fs::perms::none)
    refuse(file, "it is read-only");
  write_atomically(file.path, bytes);
}

}  // namespace cognate::workspace
