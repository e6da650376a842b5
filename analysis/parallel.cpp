#include "analysis/parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace cognate {

void for_each_index(std::size_t count, std::string_view stage, const Context& context,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> done = 0;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    work(index);
    context.advance(stage, ++done, count);
  });
}

}  // namespace cognate
