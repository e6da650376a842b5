// Which lines the model is asked about, when the user names none.
#pragma once

#include <string_view>

#include "analysis/context.h"
#include "analysis/repair/model/writer.h"

namespace cognate::repair {

// The model reads at most this many lines. A longer file needs a line, or something to blame one.
inline constexpr std::size_t kMaxSuspects = 1500;

// Whether it does anything, and is short enough to be read.
bool may_be_wrong(const ListedLine& line);

// In parallel for a small model. A large one uses every core by itself.
void for_each_search(std::size_t count, std::string_view stage, const RepairModel& model,
                     const Context& context, const std::function<void(std::size_t)>& work);

}  // namespace cognate::repair
