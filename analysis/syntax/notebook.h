// The code inside a Jupyter notebook, and where the JSON has it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/syntax/source.h"

namespace cognate::syntax {

struct Notebook {
  // A cell that holds code in the notebook's language.
  struct Cell {
    std::vector<Span> strings;  // of its source in the JSON, with their quotes
    bool is_list = false;       // whether those are in an array
    std::string source;
    Span in_code;  // line for line, and with a last line end
  };

  // The cells as one program, with a placeholder for each shell command and magic. Where the JSON
  // gives each line of code a line of its own, as Jupyter does, the code keeps that line's number.
  std::string code;
  std::vector<Cell> cells;
};

// Throws Error if the text is no notebook, or its kernel runs another language.
Notebook read_notebook(std::string_view json, std::string_view language);

}  // namespace cognate::syntax
