// The reports of `doc`.
#pragma once

#include <string>
#include <vector>
#include "engine/comments.h"

namespace cognate::report {

enum class CommentView : std::uint8_t { Whole, Missing, Written };

std::string_view source_name(comments::SummarySource source);

std::string comments_json(const engine::CommentResults& results);
std::string comments_text(const std::vector<comments::Comment>& comments, CommentView view);
std::string mismatches_text(const std::vector<comments::Mismatch>& mismatches);

}  // namespace cognate::report
