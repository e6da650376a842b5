// Any bytes are read as weights or refused. An input that starts with `{` is a header on one line,
// then the data; the length is put before it, as mutation would seldom get that right.
#include <sys/mman.h>
#include <unistd.h>

#include "models/files/tensor_file.h"
#include "tests/fuzz/target.h"

namespace cognate::tests {

void fuzz(std::string_view input) {
  std::string bytes;
  if (input.starts_with('{')) {
    const std::string_view header = take_line(input);
    const std::uint64_t length = header.size();
    bytes.append(reinterpret_cast<const char*>(&length), sizeof(length)).append(header);
  }
  bytes += input;
  static const int file = memfd_create("weights", 0);
  require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == ssize(bytes));
  models::TensorFile::read("/proc/self/fd/" + std::to_string(file), "fuzz");
}

}  // namespace cognate::tests
