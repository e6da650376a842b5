// The code inside a Jupyter notebook.
#pragma once

#include <string>
#include <string_view>

namespace cognate::syntax {

// The code cells as one program, without shell commands and magics. Where the JSON gives each line
// of code a line of its own, as Jupyter does, the code keeps that line's number. Throws Error if
// the text is no notebook, or its kernel runs another language.
std::string notebook_code(std::string_view json, std::string_view language);

}  // namespace cognate::syntax
