#include "analysis/repair/reading/suspects.h"

#include "analysis/parallel.h"
#include "support/text.h"

namespace cognate::repair {

bool may_be_wrong(const ListedLine& line) {
  return line.depth > 0 && !line.is_too_long() &&
         (!line.expressions.empty() || is_one_of(line.lexemes[0], "break continue return"));
}

void for_each_search(std::size_t count, std::string_view stage, const RepairModel& model,
                     const Context& context, const std::function<void(std::size_t)>& work) {
  if (model.is_small()) return for_each_index(count, stage, context, work);
  for (std::size_t index = 0; index < count; ++index) {
    context.advance(stage, index, count);
    work(index);
  }
}

}  // namespace cognate::repair
