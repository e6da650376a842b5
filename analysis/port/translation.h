// Makes a change in a twin in another language: a three-way merge of trees. Each difference between
// the two versions is placed by the links to the twin, as deep as it will go, and written there.
#pragma once

#include "analysis/port/writing/writer.h"

namespace cognate::port {

// In source order. Declines unless all of the change has a place, or a draft is asked for.
workspace::Edits translate_change(const Links& links, const Definition& after, Writer::Mode mode);

}  // namespace cognate::port
