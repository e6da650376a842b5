// The built-in labels of one file's functions, cheap enough to renew at every keystroke.
#pragma once

#include <map>
#include <optional>

#include "analysis/algorithms/classifier.h"
#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::algorithms {

struct FileLabels {
  std::map<std::uint32_t, Label> by_function;  // by index into Tree::functions
  std::map<std::uint64_t, std::optional<Label>> by_graph;
};

// Only functions that loop or recur themselves are labelled, and not those that merely call one.
// Of those, only the first 500 are looked at. The network runs only on graphs that are in neither
// `previous` nor the cache.
FileLabels label_file(const workspace::File& file, const FileLabels& previous,
                      const Context& context);

}  // namespace cognate::algorithms
