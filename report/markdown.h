// One line of users' text, made to stay text in Markdown.
#pragma once

#include <string>
#include <string_view>

namespace cognate::report {

// It also mentions nobody, and links to no issue or site.
std::string markdown_words(std::string_view text);
std::string markdown_code(std::string_view text);

}  // namespace cognate::report
