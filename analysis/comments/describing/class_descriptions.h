// A class's description. Its methods' stereotypes give it a prototype, which decides what the
// comment tells: an entity's fields, or what the main methods of any other class do.
#pragma once

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/symbol_index.h"
#include "models/files/device.h"

namespace cognate::comments {

Description describe_class(const Subject& type, const SymbolIndex& project, models::Device device);

}  // namespace cognate::comments
