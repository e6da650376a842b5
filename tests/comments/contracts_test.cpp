// What is read from a function's code for its callers.
#include <gmock/gmock.h>

#include "tests/comments/commenting.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

using Case = std::array<std::string, 3>;

TEST(Contracts, AreToldInBulk) {
  const Case cases[] = {
      {"a.py",
       "def _check(n):\n  if n < 0:\n    raise ValueError()\ndef fill(litres):\n  _check(litres)\n "
       " go()\n",
       "`litres` is negative"},
      {"A.java",
       "public class A {\n  public void addName(String name) { "
       "names.add(Objects.requireNonNull(name)); }\n}\n",
       "@throws NullPointerException if {@code name} is {@code null}"},
      {"A.java",
       "public class A {\n  public int countWords(String s) { if (s == null || s.isEmpty()) return "
       "0; return go(s); }\n}\n",
       "{@code 0} if {@code s} is {@code null} or empty."},
      {"A.java",
       "public class A {\n  public void readLine() { if (closed) throw new Gone(); go(); }\n}\n",
       "Gone if it is closed"},
      {"a.py",
       "def find_row(rows, key):\n  for row in rows:\n    if row.key == key:\n      return row\n  "
       "return None\n",
       "`None` if none is found."},
      {"a.py", "def read_rows(path):\n  for line in open(path):\n    yield line\n",
       "Yields:\n      Each line of `open(path)`."},
      {"a.py",
       "def save_rows(db):\n  try:\n    db.put()\n  except OSError as err:\n    db.undo()\n    "
       "raise err\n",
       "OSError: "},
      {"a.py", "def check_size(size):\n  if size == 5:\n    raise errors.BadSize from None\n",
       "errors.BadSize: If `size` is `5`."},
      {"a.py", "def add_rows(rows):\n  rows.append(1)\n", "Modifies `rows`."},
      {"a.cpp", "void load_sum(int& sum, int m, P& p) { sum = m = p.x = 1; }\n",
       "Modifies `sum` and `p`."},
      {"a.ts",
       "export function checkSize(size: number) { if (size < 0) throw new RangeError(); }\n",
       "@throws {@link RangeError} if"},
      {"a.kt", "fun fillTank(n: Int) {\n  require(n > 0)\n  go(n)\n}\n",
       "IllegalArgumentException unless `n > 0`"},
      {"a.go",
       "package a\n\nfunc OpenFile(name string) error {\n\tif name == \"\" {\n\t\treturn "
       "errors.New(\"no\")\n\t}\n\treturn run(name)\n}\n",
       "returns an error if name is empty."},
      {"a.rs",
       "pub fn parse_port(text: &str) -> Result<u16, E> {\n  if text.is_empty() { return Err(E); "
       "}\n  Ok(text.parse().unwrap())\n}\n",
       "# Errors\n///\n/// Returns an error if `text` is empty.\n///\n/// # Panics\n///\n/// If "
       "`text.parse()` fails."},
      {"a.rs", "pub unsafe fn read_byte(p: *const u8) -> u8 { *p }\n",
       "# Safety\n///\n/// `p` must be aligned and valid for reads."}};
  for (const auto& [name, code, part] : cases)
    EXPECT_THAT(commented_in_bulk(name, code), HasSubstr(part));
}

TEST(Contracts, ClaimNothingThatMayNotHold) {
  const std::string check = "def _check(n):\n  'Mine.'\n  if n < 0:\n    raise ValueError()\n";
  const Case cases[] = {
      {"a.py", check + "def fill(n):\n  try:\n    _check(n)\n  except ValueError:\n    pass\n",
       "negative"},
      {"a.py", check + "def fill(n, strict):\n  if strict:\n    _check(n)\n", "negative"},
      {"a.py", check + "def fill(n):\n  n = abs(n)\n  _check(n)\n", "negative"},
      {"a.py", check + "def fill(n):\n  _check(n + 1)\n", "negative"},
      {"a.py", "def fill(rows):\n  rows = []\n  rows.append(1)\n", "Modifies"},
      {"a.php", "<?php\nfunction fill(array $rows) { $rows[0] = 1; }\n", "Modifies"},
      {"a.c", "void fill(struct p copy, int n) { copy.x = n = 1; }\n", "Modifies"},
      {"A.java", "class A {\n  void fill(int n) { if (n > secretLimit) throw new Full(); }\n}\n",
       "{@code n >"}};
  for (const auto& [name, code, part] : cases)
    EXPECT_THAT(commented(name, code), Not(HasSubstr(part)));
}

TEST(Drafts, FitEveryKindOfDefinition) {
  const Case cases[] = {
      {"a.ts", "export default (size: number) => size * 2;\n", "@param size - "},
      {"a.ts", "export const Button = React.memo(({ label }: Props) => {\n  return label;\n});\n",
       "*/\nexport const Button"},
      {"a.ts", "export function head(items: import('./x').Row[]) {\n  return items[0];\n}\n",
       "@param items - "},
      {"a.hpp", "void fill_grid(int (*grid)[4], int (&row)[3]);\n", "@param row "},
      {"a.hpp", "TALLY_API(int) wrapped_size(int n);\n", "*/\nTALLY_API"},
      {"a.cpp",
       "struct S {\n  template <class Self>\n  int size(this Self&& self) { return self.n; }\n};\n",
       "*/\n  template"},
      {"a.py", "def head[T = int](items: list[T]):\n    return items[0]\n", "items: TODO"},
      {"A.java", "class A {\n  int count(int @Nullable ... items) { return items.length; }\n}\n",
       "@param items "},
      {"a.kt", "class Tank(val size: Int) {\n  val isFull: Boolean\n    get() = level == size\n}\n",
       "*/\n  val isFull"},
      {"a.kt", "class Tank(val size: Int)\n", "@param size "},
      {"a.kt", "class Tank {\n  constructor(size: Int) {\n    go(size)\n  }\n}\n",
       "Creates a new `Tank`"},
      {"a.swift", "struct Tank {\n  var isFull: Bool {\n    return level == size\n  }\n}\n",
       "full.\n  var isFull"},
      {"a.rb", "class Tank\n  def full?\n    @level == @size\n  end\nend\n",
       "whether this tank is full."},
      {"a.rs", "pub enum Mode { Fast, Safe }\n", "/// A mode: `Fast` or `Safe`."},
      {"a.rs", "pub enum Mode { None, Fast }\n", "`None` or `Fast`."},
      {"a.hpp",
       "class Text : public Node {\n  friend class Page;\n};\nclass Page {\n  friend class "
       "Text;\n};\n",
       "/** A text. */"},
      {"A.java", "enum Color { RED, GREEN }\n", "A color: {@code RED} or {@code GREEN}."},
      {"a.py", "class Tank:\n  #: The fuel in litres.\n  level = 0\n  _cap = 1\n",
       "Attributes:\n      level: The fuel in litres.\n  \"\"\""}};
  for (const auto& [name, code, part] : cases) EXPECT_THAT(commented(name, code), HasSubstr(part));
}

}  // namespace
}  // namespace cognate::tests
