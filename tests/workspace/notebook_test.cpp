// Edits of code that lies inside another file.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "analysis/workspace/edit.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::workspace {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using tests::Folder;
using tests::replaced;

const std::string kNotebook = R"json({
 "cells": [
  {
   "cell_type": "code",
   "metadata": {"source": "elsewhere"},
   "outputs": [{"data": {"application/json": {"source": ["x"]}}}],
   "source": [
    "%%time\n",
    "!ls\n",
    "def f(a):\n",
    "    return a \u003c 1"
   ]
  },
  {"cell_type": "markdown", "source": "caf\u00e9"},
  {
   "cell_type": "code",
   "source" : "x = \"é\\n\"\ny = f(2)\n"
  }
 ]
}
)json";

// The file's bytes once the first `from` in its code is replaced.
std::string edited(const std::string& name, const std::string& bytes, std::string_view from,
                   const std::string& to) {
  const Folder folder{{name, bytes}};
  const FilePtr file = load_file(folder / name, {});
  const auto begin = static_cast<std::uint32_t>(file->tree.source.text().find(from));
  write_edits(*file, {{{begin, begin + static_cast<std::uint32_t>(from.size())}, to}});
  return folder.read(name);
}

TEST(NotebookEdits, ChangeOnlyTheirOwnLines) {
  EXPECT_EQ(edited("a.ipynb", kNotebook, "f(a):\n", "f(a):\n    \"\\d\"\n"),
            replaced(kNotebook, R"(f(a):\n",)", R"(f(a):\n",
    "    \"\\d\"\n",)"));
  EXPECT_EQ(edited("a.ipynb", kNotebook, "f(2)", "f(3)"), replaced(kNotebook, "f(2)", "f(3)"));
}

TEST(NotebookEdits, KeepTheLineEndsAndMarkOfTheJson) {
  const auto as_on_windows = [](const std::string& text) {
    return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
  };
  EXPECT_EQ(edited("a.ipynb", as_on_windows(kNotebook), "1\n", "1\ng = f\n"),
            as_on_windows(replaced(kNotebook, R"(\u003c 1")", "< 1\\n\",\n    \"g = f\"")));
}

TEST(NotebookEdits, LeaveCommandsAndTheBordersOfCellsAlone) {
  const auto refusal = [](std::string_view from) -> std::string {
    try {
      return edited("a.ipynb", kNotebook, from, "z = 1\n");
    } catch (const Error& error) {
      return error.what();
    }
  };
  EXPECT_THAT(refusal("pass\ndef"), HasSubstr("a.ipynb: the edit touches a magic"));
  EXPECT_THAT(refusal(""), HasSubstr("a magic")) << "a cell magic stays first";
  EXPECT_THAT(refusal("1\n\n\n\n\n\nx"), HasSubstr("spans two cells"));
}

TEST(NotebookEdits, AnyEditOfACellGivesThatCellAndKeepsTheRest) {
  std::mt19937 random(1);
  const auto any_text = [&] {
    constexpr std::array kPieces{"a", " ", "\n", "\"", "\\", "\\n", "\t", "],", "\r\n"};
    std::string text;
    for (auto left = random() % 12; left > 0; --left) text += kPieces[random() % kPieces.size()];
    return text;
  };
  for (int round = 0; round < 200; ++round) {
    const std::string middle = "<" + any_text() + ">";
    const std::string put = any_text();
    const std::string before = "é" + any_text();
    const std::string after = any_text() + "z";
    const auto cell = [](const Json& source) {
      return Json{{"cell_type", "code"}, {"source", source}, {"outputs", {{{"source", "<"}}}}};
    };
    const Json source =
        round % 2 == 0 ? Json{before, middle, after} : Json(before + middle + after);
    Json notebook{{"cells", {cell("a"), cell(source), cell({"b\n", "c"})}}};
    const std::string bytes = notebook.dump((round % 3) - 1, ' ', round % 5 == 0);

    Json result = Json::parse(edited("a.ipynb", bytes, middle, put));
    std::string joined;
    for (const Json& line : result["cells"][1]["source"]) joined += line.get<std::string>();
    EXPECT_EQ(joined, before + put + after) << bytes;
    result["cells"][1]["source"] = source;
    EXPECT_EQ(result, notebook);
  }
}

TEST(ComponentEdits, StayInTheScript) {
  const std::string component = "<p>one</p>\n<script>\nlet a = 1;\n</script>\n";
  EXPECT_EQ(edited("a.vue", component, "1", "2"), replaced(component, "1", "2"));
  EXPECT_THROW(edited("a.vue", component, "", "import b from 'b';\n"), Error);
  EXPECT_THROW(edited("a.vue", component, "1", "'</script>'"), Error);
}

std::string notebook_of(const std::string& code) {
  Json lines = Json::array();
  std::istringstream stream(code);
  for (std::string line; std::getline(stream, line);) lines.push_back(line + "\n");
  const Json cell{{"cell_type", "code"}, {"source", lines}, {"outputs", {"1.50"}}};
  return Json{{"cells", Json::array({cell})}}.dump(1) + "\n";
}

TEST(NotebookCommands, PortWritesTheChangeOfACopy) {
  const std::string changed = replaced(tests::kSettle, "/ 100", "/ 1000");
  const Folder folder{{"a.py", tests::kSettle}, {"b.ipynb", notebook_of(tests::kSettle)}};
  tests::commit_all(folder.path());
  folder.write("a.py", changed);
  EXPECT_EQ(tests::run_cognate(folder.path(), {"port", "--write"}).status, 0);
  EXPECT_EQ(folder.read("b.ipynb"), notebook_of(changed));
}

TEST(NotebookCommands, DocGivesAPatchThatApplies) {
  const std::string code = "def is_empty(items):\n    return len(items) == 0\n";
  const Folder folder{{"a.ipynb", notebook_of(code)}, {"a.py", code}};
  folder.write("p", tests::run_cognate(folder.path(), {"doc", "a.ipynb:9", "--diff"}).out);
  tests::run_cognate(folder.path(), {"doc", "a.py:1", "--write"});
  EXPECT_EQ(tests::run(folder.path(), {"git", "apply", "p"}).status, 0);
  EXPECT_EQ(folder.read("a.ipynb"), notebook_of(folder.read("a.py")));
}

TEST(NotebookCommands, FixTestsEachPatchInAWholeNotebook) {
  const std::string code = "def larger(a, b):\n    if a < b:\n        return a\n    return b\n";
  const Folder folder{
      {"a.ipynb", notebook_of(code)},
      {"t.py",
       "import json\nexec(''.join(json.load(open('a.ipynb'))['cells'][0]['source']))\n"
       "assert larger(1, 2) == larger(2, 1) == 2\n"}};
  const auto outcome =
      tests::run_cognate(folder.path(), {"fix", "a.ipynb:10", "--test", "python3 t.py", "--write"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(tests::run(folder.path(), {"python3", "t.py"}).status, 0);
}

}  // namespace
}  // namespace cognate::workspace
