// Tests repeat each other more freely than other code, so their copies are told apart.
#pragma once

#include <filesystem>

#include "analysis/clones/group.h"

namespace cognate::clones {

// Whether every member is test code: by its path below `root`, by its function's name or
// attributes, or by lying in a module that is only compiled for tests.
bool is_among_tests(const CloneGroup& group, const std::filesystem::path& root);

}  // namespace cognate::clones
