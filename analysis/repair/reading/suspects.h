// Which lines of a file are likeliest to be wrong, when the user names none.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/context.h"
#include "analysis/repair/model/writer.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

// The model reads at most this many lines. A longer file needs a line, or something to blame one.
inline constexpr std::size_t kMaxSuspects = 1500;

struct Suspect {
  std::size_t index = 0;  // in the listing
  double blame = 0;       // from errors and test output, to add to its candidates' scores
  double surprise = 0;
};

// The lines of that file that a compiler's or a test's output points at.
std::vector<std::uint32_t> lines_named_in(std::string_view output,
                                          const std::filesystem::path& file);

// Likeliest first. Throws Error if there are too many lines to read.
std::vector<Suspect> rank_suspects(const Listing& listing,
                                   const std::vector<std::uint32_t>& error_lines,
                                   const std::filesystem::path& file, std::string_view test_output,
                                   const RepairModel& model, const Context& context);

// In parallel for a small model. A large one uses every core by itself.
void for_each_search(std::size_t count, std::string_view stage, const RepairModel& model,
                     const Context& context, const std::function<void(std::size_t)>& work);

}  // namespace cognate::repair
