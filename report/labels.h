// The reports of `classify`.
#pragma once

#include <string>
#include "engine/algorithms.h"

namespace cognate::report {

std::string labels_json(const engine::Programs& programs);
std::string labels_text(const engine::Programs& programs);

}  // namespace cognate::report
