#include "analysis/repair/errors/imports.h"

#include <algorithm>
#include <set>

#include "analysis/syntax/data_files.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr std::string_view kImportWords = "import from use using";
constexpr std::string_view kComplaints =
    "not defined|undefined|unresolved|cannot find|undeclared|not be found|not exist|not contain";
constexpr std::string_view kSeparators = " \t\"'`.,:;(){}[]<>/*";
constexpr std::size_t kMostPatches = 12;

bool has_word(std::string_view text, std::string_view word) {
  return std::ranges::count(split(text, kSeparators), word) > 0;
}

bool is_import(std::string_view line) {
  return is_one_of(line.substr(0, line.find(' ')), kImportWords);
}

// Before the first import, which unlike the last cannot be one of several lines; else before the
// first code.
std::uint32_t line_for(const syntax::Tree& tree) {
  const syntax::Source& source = tree.source;
  const std::string code = code_of(tree);
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const syntax::Span span = source.line(number);
    const std::string_view line =
        trim(std::string_view(code).substr(span.begin, span.end - span.begin));
    if (!line.empty() && !line.starts_with("package ") && !line.starts_with("#!") &&
        !contains(line, "__future__"))
      return number;
  }
  return 1;
}

std::vector<std::string> statements_for(const workspace::File& file, std::string_view name,
                                        const ProjectFiles& project) {
  std::vector<std::string> statements;
  for (const workspace::FilePtr& other : project.all()) {
    if (other->tree.language != file.tree.language || other.get() == &file) continue;
    for (const std::string_view line : split(other->tree.source.text(), "\r\n")) {
      if (!is_import(line) || !has_word(line, name)) continue;
      // A relative path means the same only in the same folder.
      const bool is_relative = contains(line, " .") || contains(line, "./");
      if (unmatched_brackets(lexemes_of(line, file.tree.language)).empty() &&
          (!is_relative || other->path.parent_path() == file.path.parent_path()))
        statements.emplace_back(trim(line));
    }
  }
  std::ranges::stable_sort(statements, {}, &std::string::size);
  std::ptrdiff_t standard = 0;
  for (const auto& [form, names] :
       syntax::word_lists("imports", language_name(file.tree.language))) {
    if (!is_one_of(name, names)) continue;
    std::string statement = form;
    if (const std::size_t hole = form.find("{}"); hole != std::string::npos)
      statement.replace(hole, 2, name);
    // It brings in no other name, so it goes before a longer list.
    const auto longer = std::ranges::find_if(
        statements, [](const std::string& known) { return contains(known, ","); });
    statements.insert(std::max(longer, statements.begin() + standard++), std::move(statement));
  }
  return statements;
}

}  // namespace

std::vector<Patch> import_patches(const ProjectFiles& project, const workspace::Files& mendable,
                                  std::string_view output) {
  std::string complaints;
  for (const std::string_view line : split(output, "\r\n")) {
    const std::string lower = lower_case(line);
    const auto is_said = [&](std::string_view phrase) { return contains(lower, phrase); };
    if (std::ranges::any_of(split(kComplaints, "|"), is_said) || is_said("symbol:"))
      complaints.append(line) += ' ';
  }
  std::vector<Patch> patches;
  std::set<std::pair<const workspace::File*, std::string>> seen;
  for (const auto& [file, line, said] : project.marks_in(output)) {
    const syntax::Source& source = file->tree.source;
    if (std::ranges::count(mendable, file) == 0) continue;
    for (const std::string_view name : lex(source.text(source.line(line)), file->tree.language)) {
      if (kind_of(name) != LexemeKind::Word || !has_word(complaints, name) ||
          !seen.emplace(file.get(), name).second)
        continue;
      for (const std::string& statement : statements_for(*file, name, project)) {
        if (patches.size() == kMostPatches || !seen.emplace(file.get(), statement).second) continue;
        const std::uint32_t number = line_for(file->tree);
        const bool is_first = !is_import(source.text(source.line(number)));
        const std::string end = line_end_in(source);
        patches.push_back({.start_line = number,
                           .end_line = number - 1,
                           .replacement = statement + end + (is_first ? end : ""),
                           .score = 0.9,
                           .file = file});
      }
    }
  }
  return patches;
}

}  // namespace cognate::repair
