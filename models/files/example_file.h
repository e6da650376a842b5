// Reads and writes a trainer's examples: a struct with `kContent`, `metadata` and some arrays,
// which `each_array(examples, visit)` hands to `visit` with their names.
#pragma once

#include <filesystem>
#include <vector>

#include "models/files/tensor_file.h"

namespace cognate::models {

template <typename Examples, typename EachArray>
Examples examples_in(const TensorFile& file, EachArray each_array) {
  Examples examples;
  each_array(examples, [&]<typename T>(const char* name, std::vector<T>& values) {
    values = file.get<T>(name);
  });
  examples.metadata = file.metadata;
  for (const char* own : {"content", "checksum", "format_version"}) examples.metadata.erase(own);
  return examples;
}

template <typename Examples, typename EachArray>
void write_examples(const Examples& examples, const std::filesystem::path& path,
                    EachArray each_array) {
  TensorFile file(Examples::kContent);
  file.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  each_array(examples, [&](const char* name, const auto& values) { file.put(name, values); });
  file.write(path);
}

}  // namespace cognate::models
