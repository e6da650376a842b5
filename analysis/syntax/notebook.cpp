#include "analysis/syntax/notebook.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

using Json = nlohmann::json;

// Writes code so that it lies on the lines where the JSON has it.
class Program {
 public:
  explicit Program(std::string_view json) : json_(json) {}

  // Moves on to the next cell's source, whatever its type.
  void next_cell() {
    constexpr std::string_view kKey = "\"source\":";
    if (const std::size_t key = json_.find(kKey, at_); key != std::string_view::npos)
      skip_to(key + kKey.size());
    skip_to(std::min(json_.find_first_not_of(" \t\r\n[", at_), json_.size()));
  }

  void add_cell(std::string_view code) {
    // These run the whole cell as code; any other cell magic hands it to another program.
    const bool is_foreign =
        code.starts_with("%%") && !code.starts_with("%%time") && !code.starts_with("%%capture");
    if (is_foreign) return;
    for (; lines_ < json_lines_; ++lines_) text_ += '\n';
    for (; !code.empty(); ++lines_) {
      const std::string_view line = code.substr(0, code.find('\n'));
      code.remove_prefix(std::min(line.size() + 1, code.size()));
      const std::string_view start = trim(line).substr(0, 2);
      const bool is_command = start.size() == 2 && (start[0] == '!' || start[0] == '%') &&
                              !contains("= ", start.substr(1));
      // A block may hold nothing else.
      if (is_command) text_.append(line.substr(0, line.find(start))).append("pass");
      text_.append(is_command ? "" : line) += '\n';
    }
  }

  std::string text() && { return std::move(text_); }

 private:
  void skip_to(std::size_t offset) {
    json_lines_ += std::ranges::count(json_.substr(at_, offset - at_), '\n');
    at_ = offset;
  }

  std::string_view json_;
  std::size_t at_ = 0;
  std::size_t json_lines_ = 0;
  std::string text_;
  std::size_t lines_ = 0;
};

std::string source_of(const Json& cell) {
  std::string code;
  for (const Json& part : cell.at("source")) code += part.get<std::string>();
  return code;
}

}  // namespace

std::string notebook_code(std::string_view json, std::string_view language) {
  try {
    const Json notebook = Json::parse(json);
    const std::string kernel =
        notebook.value("/metadata/kernelspec/language"_json_pointer, std::string(language));
    if (!lower_case(kernel).starts_with(language)) throw Error("a notebook in " + kernel);
    Program program(json);
    for (const Json& cell : notebook.at("cells")) {
      program.next_cell();
      if (cell.at("cell_type") == "code") program.add_cell(source_of(cell));
    }
    return std::move(program).text();
  } catch (const Json::exception&) {
    throw Error("not a notebook in Jupyter's format 4");
  }
}

}  // namespace cognate::syntax
