// Real fixes: commits that call themselves one, and change one line of one source file.
#pragma once

#include "training/repair/line_changes.h"

namespace cognate::training {

// Where a library's fixes are listed, as repair tasks.
std::filesystem::path fixes_of(const Corpus& corpus, const Source& source);

// Lists them for each library, and each history kept for tuning, that has no list yet.
void write_fixes(const Corpus& corpus, std::span<const ChangeHistory> histories);

}  // namespace cognate::training
