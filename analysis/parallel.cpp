#include "analysis/parallel.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <vector>

namespace cognate {

void for_each_index(std::size_t count, std::string_view stage, const Context& context,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> done = 0;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    // A thread's first use takes the dynamic loader's lock, which loading libtorch later holds
    // long.
    scratch_zeros(0);
    work(index);
    context.advance(stage, ++done, count);
  });
}

void for_each_batch(std::size_t count, std::size_t size, std::string_view stage,
                    const Context& context,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  for_each_index((count + size - 1) / size, stage, context, [&](std::size_t batch) {
    work(batch * size, std::min(size, count - (batch * size)));
  });
}

std::span<float> scratch_zeros(std::size_t size) {
  thread_local std::vector<float> zeros;
  if (zeros.size() < size) zeros.resize(size);
  return zeros;
}

}  // namespace cognate
