#include "analysis/repair/trials/lineup.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/repair/locating/project_files.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::kNone;

// The outermost function around the patch, if a copy of it can have another name.
std::uint32_t function_to_copy(const Patch& patch) {
  const syntax::Tree& tree = patch.file->tree;
  const std::uint32_t index = tree.outermost_function_at_line(patch.start_line);
  if (index == kNone) return kNone;
  const syntax::Function& function = tree.functions[index];
  const syntax::Span whole = tree[function.node].span;
  const syntax::Span changed = patch.edit_in(tree.source).span;
  const bool has_name = whole.begin <= function.name.begin &&
                        function.name.begin < function.name.end && !function.constructor;
  return has_name && function.name.end <= changed.begin && changed.end <= whole.end ? index : kNone;
}

std::string renamed_copy(const syntax::Tree& tree, const syntax::Function& function,
                         std::size_t number, const Patch* patch) {
  const syntax::Span whole = tree[function.node].span;
  workspace::Edits edits{{{function.name.end, function.name.end}, fmt::format("_copy{}", number)}};
  if (patch != nullptr) edits.push_back(patch->edit_in(tree.source));
  for (workspace::Edit& edit : edits)
    edit.span = {edit.span.begin - whole.begin, edit.span.end - whole.begin};
  return workspace::edited_text(tree.source.text(whole), edits);
}

std::string without_warnings(std::string_view output) {
  std::string rest;
  for (const std::string_view line : split(output, "\r\n")) {
    if (!contains(lower_case(line), "warning")) rest.append(line).push_back('\n');
  }
  return rest;
}

}  // namespace

Lineup::Lineup(std::span<const Patch> patches) : file_(patches.front().file) {
  const syntax::Tree& tree = file_->tree;
  std::map<std::uint32_t, std::vector<std::size_t>> by_function;
  for (std::size_t index = 0; index < patches.size(); ++index) {
    if (patches[index].file == file_)
      by_function[function_to_copy(patches[index])].push_back(index);
  }
  by_function.erase(kNone);
  const std::string line_end = line_end_in(tree.source);
  std::size_t inserted = 0;
  std::size_t number = 0;
  for (const auto& [index, own] : by_function) {
    const syntax::Function& function = tree.functions[index];
    const std::uint32_t end = tree[function.node].span.end;
    std::string text;
    const auto offset = [&] { return static_cast<std::uint32_t>(end + inserted + text.size()); };
    std::vector<Copy>& copies = copies_.emplace_back();
    const auto add = [&](const Patch* patch, std::size_t at) {
      text += line_end;
      const std::uint32_t begin = offset();
      text += renamed_copy(tree, function, number++, patch);
      copies.push_back({at, {begin, offset()}});
    };
    add(nullptr, 0);
    for (const std::size_t at : own) add(&patches[at], at);
    add(nullptr, 0);
    size_ += own.size();
    inserted += text.size();
    edits_.push_back({{end, end}, std::move(text)});
  }
}

std::vector<std::size_t> Lineup::rejected_by(std::string_view output,
                                             const std::filesystem::path& root) const {
  const workspace::FilePtr edited = workspace::edited_file(*file_, edits_);
  const std::string errors = without_warnings(output);
  const std::vector<Mark> marks = ProjectFiles({edited}, root).marks_in(errors);
  const auto complaints_in = [&](const Copy& copy) {
    const std::uint32_t first = edited->tree.source.line_of(copy.span.begin);
    const std::uint32_t last = edited->tree.source.last_line_of(copy.span);
    return std::ranges::count_if(
        marks, [&](const Mark& mark) { return first <= mark.line && mark.line <= last; });
  };
  std::vector<std::size_t> rejected;
  for (const std::vector<Copy>& copies : copies_) {
    const auto usual = std::max(complaints_in(copies.front()), complaints_in(copies.back()));
    for (const Copy& copy : copies) {
      if (complaints_in(copy) > usual) rejected.push_back(copy.patch);
    }
  }
  std::ranges::sort(rejected);
  return rejected;
}

}  // namespace cognate::repair
