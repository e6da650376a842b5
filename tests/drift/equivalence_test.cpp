// Refactorings are no change, and nothing else passes for one.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "analysis/drift/behaviour.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"

namespace cognate::drift {
namespace {

using namespace tests;

Change change_between(const std::string& extension, const std::string& before,
                      const std::string& after) {
  const std::array files{
      Versions{parse_snippet("a." + extension, before), parse_snippet("a." + extension, after)}};
  return Behaviour(files).change_in(function_named(files[0].before, "f"),
                                    function_named(files[0].after, "f"));
}

struct Rewrite {
  std::string extension;
  std::string before;
  std::string after;
};

TEST(Refactoring, IsNoChangeOfLogic) {
  const std::vector<Rewrite> rewrites{
      {"py", "def f(a, p):\n  if a > 2:\n    p += a\n  return p\n",
       "def f(a, p):\n  if a <= 2:\n    return p\n  return p + a\n"},
      {"py", "def f(a):\n  if a:\n    return 1\n  else:\n    g()\n",
       "def f(a):\n  if a:\n    return 1\n  g()\n"},
      {"py", "def f(a):\n  return 'n: ' + str(a) + '.'\n", "def f(a):\n  return f'n: {a}.'\n"},
      {"py", "def f(a):\n  return 'n: %s' % a\n", "def f(a):\n  return 'n: {}'.format(a)\n"},
      {"py",
       "def f(xs):\n  ys = list()\n  for i in range(len(xs)):\n    ys.append(xs[i])\n  return ys\n",
       "def f(xs):\n  ys = []\n  for x in xs:\n    ys.append(x)\n  return ys\n"},
      {"py", "def f(a):\n  return a == 1 or a == 2\n", "def f(a):\n  return a in (1, 2)\n"},
      {"py",
       "def f(xs):\n  ys = []\n  for x in xs:\n    if x > 0:\n      ys.append(x * 2)\n  return "
       "ys\n",
       "def f(xs):\n  return [x * 2 for x in xs if x > 0]\n"},
      {"java",
       "class A { int f(int k) { switch (k) { case 1: case 2: return 5; default: return g(k); } } "
       "}",
       "class A { int f(int k) { return k == 1 || k == 2 ? 5 : g(k); } }"},
      {"java", "class A { boolean f(List xs) { if (xs.size() == 0) return true; return false; } }",
       "class A { boolean f(List xs) { return xs.isEmpty(); } }"},
      {"java", "class A { int f(int a) { return g(a * 360 + 1); } }",
       "class A { static final int TURN = 360; int f(int a) { return g(h(a) + 1); } int h(int b) { "
       "return b * A.TURN; } }"},
      {"cpp", "void f(D d) { jobs.push_back(Job(d)); }", "void f(D d) { jobs.emplace_back(d); }"},
      {"cpp",
       "int f(int n) { int t; int s = 0; int i = 0; while (i < n) { t = i * i; s += t; i++; } "
       "return s; }",
       "int f(int n) { int sum = 0; for (int k = 0; k < n; ++k) sum += k * k; return sum; }"},
      {"c", "void f(S* s) { if (s != NULL) { if (s->n) { s->a = 1; s->b = 2; } } }",
       "void f(S* s) { if (!s || !s->n) return; s->b = 2; s->a = 1; }"},
      {"go",
       "package a\nfunc f(k int) int { var r int; if k > 1 { r = g() } else { r = 2 }; return r }",
       "package a\nfunc f(k int) int { switch { case k > 1: return g() }; return 2 }"},
      {"c", "static void f(const double a[3]) { double o = m(a[0]) * K; return g(o, a); }",
       "static void f(const double a[3]) { double o = m(a[0]) * K; g(o, a); }"},
      {"js", "function f(s) { ret = s.read(); use(ret); }",
       "function f(s) { var ret = s.read(); use(ret); }"},
      {"js", "function f(x) { Base.prototype.f.call(this, x); }",
       "class A extends Base { f(x) { super.f(x); } }"},
      {"py", "class A(B):\n  def f(self):\n    super(A, self).f(1)\n",
       "class A(B):\n  def f(self):\n    super().f(1)\n"},
      {"go", "package a\nfunc f() { for k, _ := range m { g(k) } }",
       "package a\nfunc f() { for k := range m { g(k) } }"},
      {"cpp", "size_t f(T* t) { if (b < a) return 0; return size_t(t->rule); }",
       "size_t f(T* t) { return b >= a ? static_cast<size_t>(t->getRule()) : 0; }"},
      {"rs", "fn f(k: u8) -> u8 { let r = if k > 1 { 2 } else { 3 }; r }",
       "fn f(k: u8) -> u8 { if k > 1 { return 2; } 3 }"},
      {"cs", "class A { void f(int[] xs) { foreach (var x in xs) { if (x > 0) { G(x); } } } }",
       "class A { void f(int[] xs) { foreach (var x in xs) { if (x <= 0) continue; G(x); } } }"}};
  for (const auto& [extension, before, after] : rewrites) {
    EXPECT_THAT(change_between(extension, before, after),
                testing::AnyOf(Change::None, Change::OfLanguage))
        << after;
  }
}

TEST(Refactoring, HidesNoFix) {
  const std::vector<Rewrite> rewrites{
      {"java", "class A { int f(P p) { int x = p.x; if (p == null) return 0; return x; } }",
       "class A { int f(P p) { if (p == null) return 0; int x = p.x; return x; } }"},
      {"java", "class A { boolean f(double x) { return x <= 0; } }",
       "class A { boolean f(double x) { return !(x > 0); } }"},
      {"java", "class A { void f(int k) { switch (k) { case 1: a(); case 2: b(); } } }",
       "class A { void f(int k) { switch (k) { case 1: a(); break; case 2: b(); } } }"},
      {"java", "class A { void f() { a(); try { b(); } catch (E e) { c(); } } }",
       "class A { void f() { try { a(); b(); } catch (E e) { c(); } } }"},
      {"java", "class A { int f() { return getNext() + getNext(); } }",
       "class A { int f() { int n = getNext(); return n + n; } }"},
      {"java", "class A { int f() { int old = n; step(); return old; } }",
       "class A { int f() { step(); return n; } }"},
      {"cpp", "void f(int& out) { if (g()) out = 1; }",
       "void f(int& out) { out = 0; if (g()) out = 1; }"},
      {"cpp", "int f() { int n = 0; read(n); return n; }",
       "int f() { int n = 0; read(n); return 0; }"},
      {"cpp", "int f(P p) { p.x = 1; return g(p); }",
       "int f(P p) { P q = p; q.x = 1; return g(p); }"},
      {"c", "int f() { static int n = 0; return n; }",
       "int f() { static int n = 0; int old = n; n = n + 1; return old; }"},
      {"py", "def f():\n  a = []\n  b = []\n  return g(a, b)\n",
       "def f():\n  a = []\n  return g(a, a)\n"},
      {"py", "def f():\n  global n\n  g()\n", "def f():\n  global n\n  g()\n  n = 1\n"},
      {"py", "def f():\n  return set()\n", "def f():\n  return []\n"},
      {"py", "def f(a, b):\n  return a - b\n", "def f(b, a):\n  return a - b\n"},
      {"py", "def f(xs):\n  for x in xs:\n    g(x)\n  h()\n",
       "def f(xs):\n  for x in xs:\n    g(x)\n    h()\n"},
      {"js", "function f() { let n = 0; each(() => { n += 1; }); return n; }",
       "function f() { let n = 0; each(() => { n += 2; }); return n; }"},
      {"js", "function f(x) { Base.call(this, x); }", "function f(x) { Other.call(this, x); }"},
      {"js", "function f(a) { return a || 1; }", "function f(a) { return a ?? 1; }"},
      {"js", "function f(a) { if (a === 'x y z') fail('no way'); }",
       "function f(a) { if (a === 'x y') fail('no way'); }"}};
  for (const auto& [extension, before, after] : rewrites)
    EXPECT_EQ(change_between(extension, before, after), Change::OfLogic) << after;
}

TEST(Refactoring, AConstructorMayBecomeAClass) {
  const std::array files{Versions{
      parse_snippet("a.js", "function A(x) { B.call(this, x); this.x = x; return this; }"),
      parse_snippet("a.js", "class A extends B { constructor(x) { super(x); this.x = x; } }")}};
  EXPECT_EQ(Behaviour(files).change_in({files[0].before, 0}, {files[0].after, 0}), Change::None);
}

TEST(Refactoring, ARewordedMessageIsToldApart) {
  EXPECT_EQ(change_between("py", "def f(a):\n  if a:\n    raise ValueError('too long')\n",
                           "def f(a):\n  if a:\n    raise ValueError(f'{a} is too long')\n"),
            Change::OfWording);
  EXPECT_EQ(change_between("py", "def f(a):\n  return 'too long'\n",
                           "def f(a):\n  return 'far too long'\n"),
            Change::OfLogic);
}

// Writes a function in two ways. Each form is a refactoring of the first of its list, or looks
// like one and is not.
class RandomRewrites {
 public:
  std::pair<std::string, std::string> next() {
    std::pair<std::string, std::string> bodies;
    for (std::size_t count = 1 + (random_() % 3); count > 0; --count) {
      const std::vector<std::string>& forms = kForms[random_() % kForms.size()];
      const std::array parts{pick(kTests),  pick(kTests),   pick(kValues),
                             pick(kValues), pick(kActions), pick(kActions)};
      const auto fill = [&](const std::string& form) {
        return fmt::format(fmt::runtime(form), parts[0], parts[1], parts[2], parts[3], parts[4],
                           parts[5]) +
               "\n";
      };
      bodies.first += fill(forms.front());
      bodies.second += fill(pick(forms));
    }
    const auto whole = [](const std::string& body) {
      return "function f(a, b, p, xs) { let r = 0;\n" + body + "return r + a; }";
    };
    return {whole(bodies.first), whole(bodies.second)};
  }

 private:
  const std::string& pick(const std::vector<std::string>& from) {
    return from[random_() % from.size()];
  }

  static inline const std::vector<std::string> kTests{
      "a > b", "a === 1", "p", "r < 2", "emit(a)", "xs.length > 1", "p && p.n > a"};
  static inline const std::vector<std::string> kValues{"a + 1", "b * r",     "emit(b)", "p.n",
                                                       "2",     "xs.length", "world.n"};
  static inline const std::vector<std::string> kActions{
      "r += b;", "emit(r);", "a = b - 1;", "world.n = a;", "return b;", "xs.pop();", "r = p.n;"};
  // {0} and {1} are tests, {2} and {3} values, {4} and {5} statements.
  static inline const std::vector<std::vector<std::string>> kForms{
      {"if ({0}) {{ {4} }} else {{ {5} }}", "if (!({0})) {{ {5} }} else {{ {4} }}",
       "if ({0}) {{ {4} }} {5}", "if ({0}) {{ {5} }} else {{ {4} }}"},
      {"if (({0}) && ({1})) {{ {4} }}", "if ({0}) {{ if ({1}) {{ {4} }} }}",
       "if (({1}) && ({0})) {{ {4} }}", "if (!(!({0}) || !({1}))) {{ {4} }}"},
      {"r = ({0}) ? {2} : {3};", "if ({0}) r = {2}; else r = {3};", "r = {3}; if ({0}) r = {2};"},
      {"{{ {4} r = {2}; }}", "{{ const t = {2}; {4} r = t; }}", "{{ {4} const t = {2}; r = t; }}"},
      {"r = ({2}) + ({2});", "{{ const t = {2}; r = t + t; }}"},
      {"{4} {5}", "{5} {4}"},
      {"for (let i = 0; i < 3; i++) {{ if ({0}) {{ {4} }} }}",
       "for (let i = 0; i < 3; i++) {{ if (!({0})) continue; {4} }}",
       "for (let i = 0; i < 3; i++) {{ if (!({0})) break; {4} }}",
       "{{ let i = 0; while (i <= 2) {{ if ({0}) {{ {4} }} i += 1; }} }}",
       "{{ let i = 0; while (i < 3) {{ if ({0}) {{ {4} }} i++; }} }}",
       "if ({0}) {{ for (let i = 0; i < 3; i++) {{ {4} }} }}"},
      {"for (const x of xs) {{ r += x; {4} }}",
       "for (let i = 0; i < xs.length; i++) {{ r += xs[i]; {4} }}",
       "for (let i = 0, n = xs.length; i < n; i++) {{ r += xs[i]; {4} }}",
       "for (let i = 0; i < xs.length; i++) {{ {4} r += xs[i]; }}"},
      {"switch (a) {{ case 1: {4} break; case 2: {5} break; default: r = 7; }}",
       "if (a === 1) {{ {4} }} else if (a === 2) {{ {5} }} else r = 7;",
       "switch (a) {{ case 1: {4} case 2: {5} break; default: r = 7; }}",
       "switch (a) {{ default: r = 7; break; case 2: {5} break; case 1: {4} }}"},
      {"try {{ {4} r = p.n; {5} }} catch (e) {{ emit(r); }}",
       "{4} try {{ r = p.n; {5} }} catch (e) {{ emit(r); }}",
       "try {{ r = p.n; {4} {5} }} catch (e) {{ emit(r); }}"}};
  std::mt19937 random_{1};
};

// Effects before a failure are not compared, as the order of failing and acting may change.
constexpr std::string_view kRunner = R"(
let log, world;
const emit = (value) => { log.push(value); world.n += 1; return log.length % 2; };
const outcome = (f, a, b, n, size) => {
  log = []; world = {n: 1};
  const xs = [3, 1, 2].slice(0, size);
  try { return JSON.stringify([f(a, b, n < 0 ? null : {n}, xs), log, world, xs]); } catch (e) { return 'fails'; }
};
for (const [one, other] of pairs) {
  let differ = false;
  for (let k = 0; k < 4 * 4 * 3 * 4; k++) {
    const input = [k % 4, (k >> 2) % 4, 2 * ((k >> 4) % 3) - 1, Math.floor(k / 48)];
    differ ||= outcome(one, ...input) !== outcome(other, ...input);
  }
  if (differ) console.log(`${one}\n${other}\n`);
}
)";

TEST(Refactoring, WhatPassesForOneRunsTheSameOnEveryInput) {
  RandomRewrites rewrites;
  std::string pairs;
  std::size_t passed = 0;
  for (int count = 0; count < 3000; ++count) {
    const auto [before, after] = rewrites.next();
    if (before == after || change_between("js", before, after) == Change::OfLogic) continue;
    pairs += fmt::format("[{}, {}],\n", before, after);
    ++passed;
  }
  EXPECT_GT(passed, 500);
  const Folder folder{{"run.js", "const pairs = [" + pairs + "];" + std::string(kRunner)}};
  const Outcome outcome = run(folder.path(), {"node", "run.js"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out.substr(0, 2000), "");
}

}  // namespace
}  // namespace cognate::drift
