#include "analysis/repair/reading/suspects.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "analysis/parallel.h"
#include "analysis/repair/candidates/candidates.h"
#include "analysis/syntax/characters.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr double kErrorBlame = 8;
constexpr double kTracedLineBlame = 1;
constexpr double kNamedFunctionBlame = 2;

}  // namespace

std::vector<std::uint32_t> lines_named_in(std::string_view output,
                                          const std::filesystem::path& file) {
  const std::string name = file.filename();
  std::vector<std::uint32_t> lines;
  for (std::size_t at = output.find(name); at != std::string_view::npos;
       at = output.find(name, at + 1)) {
    if (at > 0 && syntax::is_word_character(output[at - 1])) continue;
    const std::string_view rest = output.substr(at + name.size());
    for (const std::string_view joint : {":", "(", "\", line ", ":line "}) {
      std::uint32_t line = 0;
      if (rest.starts_with(joint))
        std::from_chars(rest.data() + joint.size(), rest.data() + rest.size(), line);
      if (line > 0) lines.push_back(line);
    }
  }
  return lines;
}

void for_each_search(std::size_t count, std::string_view stage, const RepairModel& model,
                     const Context& context, const std::function<void(std::size_t)>& work) {
  if (model.is_small()) return for_each_index(count, stage, context, work);
  for (std::size_t index = 0; index < count; ++index) {
    context.advance(stage, index, count);
    work(index);
  }
}

std::vector<Suspect> rank_suspects(const Listing& listing,
                                   const std::vector<std::uint32_t>& error_lines,
                                   const std::filesystem::path& file, std::string_view test_output,
                                   const RepairModel& model, const Context& context) {
  const syntax::Tree& tree = *listing.tree;
  const std::vector<std::uint32_t> traced = lines_named_in(test_output, file);
  std::set<std::uint32_t> named;
  for (const std::uint32_t line : traced) {
    if (const std::size_t index = listing.index_of(line); index < listing.lines.size())
      named.insert(listing.lines[index].function);
  }
  std::vector<Suspect> suspects;
  for (std::size_t index = 0; index < listing.lines.size(); ++index) {
    const ListedLine& line = listing.lines[index];
    const syntax::Function& function = tree.functions[line.function];
    const bool opens = index == 0 || listing.lines[index - 1].function != line.function;
    const std::string_view name = tree.source.text(function.name);
    if (opens && name.size() > 3 && contains(test_output, name)) named.insert(line.function);
    const bool error = std::ranges::find(error_lines, line.number) != error_lines.end();
    const bool acts = line.depth > 0 && (!line.expressions.empty() ||
                                         is_one_of(line.lexemes[0], "break continue return"));
    if ((!acts && !error) || line.is_too_long()) continue;
    suspects.push_back(
        {index,
         (error ? kErrorBlame : 0) + (named.contains(line.function) ? kNamedFunctionBlame : 0) +
             (std::ranges::find(traced, line.number) != traced.end() ? kTracedLineBlame : 0)});
  }
  if (suspects.size() > kMaxSuspects)
    std::erase_if(suspects, [](const Suspect& suspect) { return suspect.blame == 0; });
  if (suspects.size() > kMaxSuspects || (suspects.empty() && listing.lines.size() > kMaxSuspects)) {
    throw Error(fmt::format("{} has more than {} lines that could be wrong; name one, as FILE:LINE",
                            file.filename().string(), kMaxSuspects));
  }
  for_each_search(suspects.size(), "looking for suspects", model, context, [&](std::size_t at) {
    const std::size_t index = suspects[at].index;
    suspects[at].surprise = surprise_at({&listing, index, {index, index + 1}}, model);
  });
  std::ranges::stable_sort(suspects, std::greater(), [](const Suspect& suspect) {
    return std::log(std::max(suspect.surprise, 1e-4)) + suspect.blame;
  });
  return suspects;
}

}  // namespace cognate::repair
