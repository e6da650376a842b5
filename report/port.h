// The results of `port`: its edits, and what is left with the reason and a draft.
#pragma once

#include <string>

#include "engine/port.h"
#include "report/json.h"

namespace cognate::report {

// Lines [first, last] give way to `text`, which has its line ends.
struct LineEdit {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::string text;
};

// Edits that share a line become one.
std::vector<LineEdit> line_edits(const syntax::Source& source, const workspace::Edits& edits);
Json edits_json(const workspace::File& file, const workspace::Edits& edits);
// A SARIF `fix`.
Json fix_json(const port::Ported& ported);

std::string port_text(const engine::PortPlan& plan, bool is_written);
std::string left_text(const engine::PortPlan& plan);
std::string port_patch(const engine::PortPlan& plan);
std::string port_json(const engine::PortPlan& plan);

}  // namespace cognate::report
