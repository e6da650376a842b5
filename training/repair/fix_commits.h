// Real fixes: commits that call themselves one, and change one line of one source file.
#pragma once

#include "training/corpus.h"

namespace cognate::training {

// Where a library's fixes are listed, as repair tasks.
std::filesystem::path fixes_of(const Corpus& corpus, const Source& source);

// Lists them for each library that has no list yet, from its clone in `repositories`.
void mine_fixes(const Corpus& corpus, const std::filesystem::path& repositories,
                const Context& context);

}  // namespace cognate::training
