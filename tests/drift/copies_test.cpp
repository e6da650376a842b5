// Drift between copies in one language, which is judged on the tokens.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>
#include <regex>

#include "analysis/drift/drift.h"
#include "analysis/port/porting.h"
#include "tests/support/ports.h"
#include "tests/support/samples_by_language.h"
#include "tests/support/snippet.h"

namespace cognate::drift {
namespace {

using testing::IsEmpty;
using testing::SizeIs;
using namespace tests;

// A file and its copy.
class Copies {
 public:
  Copies(const std::string& extension, const std::string& text, const std::string& copy = {})
      : name_("a." + extension),
        original_(parse_snippet(name_, text)),
        copy_(parse_snippet("b." + extension, copy.empty() ? text : copy)),
        index_({original_, copy_}, {}, {}) {}

  std::vector<Drift> drift(const std::string& text) const {
    std::vector<Note> notes;
    std::vector<Drift> found =
        find_drift(std::array{Versions{original_, parse_snippet(name_, text)}},
                   {.copies = &index_, .notes = &notes}, {});
    for (const Note& reworded : notes) found.push_back(reworded.drift.value());
    return found;
  }
  std::vector<Drift> drift(std::string_view from, std::string_view to) const {
    return drift(with(original_->tree.source.text(), from, to));
  }
  // The copy with the change carried over; empty if that is not offered.
  std::string ported(std::string_view from, std::string_view to) const {
    const Drift found = drift(from, to).at(0);
    const auto ported = port::port_change({found.before, found.after}, found.stale.at(0).function);
    return ported ? ported.result->tree().source.text() : "";
  }

 private:
  std::string name_;
  workspace::FilePtr original_;
  workspace::FilePtr copy_;
  clones::CopyIndex index_;
};

std::string sample(std::string_view extension) {
  return std::ranges::find(kSamplesByLanguage, extension, &Sample::extension)->text();
}

class EveryLanguage : public testing::TestWithParam<Sample> {};

TEST_P(EveryLanguage, AnyChangeOfOneTokenIsReported) {
  const auto& [extension, head, body, tail] = GetParam();
  const Copies copies(extension, GetParam().text());
  const std::regex token(R"(\w+(\.\d+\w*)?|[-+*/%<>=!&|?.:]+|[\[\],])");
  const std::vector<std::string> words{"other", "const", "await", "null", "this", "size", "long"};
  const std::vector<std::string> numbers{"3", "0.5", "41L", "0x7F"};
  const std::vector<std::string> signs{"+", "-", "*", "&", "<=", "==", "===", "?", "!", "."};
  std::mt19937 random(1);
  for (std::sregex_iterator match(body.begin(), body.end(), token), end; match != end; ++match) {
    const std::string old_text = match->str();
    const auto& kin = std::isdigit(old_text[0]) != 0   ? numbers
                      : std::isalpha(old_text[0]) != 0 ? words
                                                       : signs;
    for (const std::string& text : {kin[random() % kin.size()], std::string(),
                                    old_text + " " + signs[random() % signs.size()]}) {
      const std::string changed =
          std::string(body).replace(match->position(), old_text.size(), text);
      // Renaming a variable that is never used changes nothing.
      if (text == old_text || (old_text == "rest" && extension == "cs") ||
          (old_text == "file" && extension == "cs") || old_text == "pattern")
        continue;
      EXPECT_THAT(copies.drift(head + changed + tail), SizeIs(1))
          << old_text << " to " << text << " at " << match->position() << " in\n"
          << changed;
    }
  }
}

TEST_P(EveryLanguage, CommentsSpacingAndRenamesAreNotReported) {
  const Sample& code = GetParam();
  const Copies copies(code.extension, code.text());
  const std::string remark = code.extension == "py" ? "  # it's why\n" : "  // it's why\n";
  for (const std::string& text :
       {with(code.text(), "\n", "\r\n"), with(code.text(), ", ", " ,  "),
        code.head + with(code.body, "\n", remark) + code.tail, with(code.text(), "items", "things"),
        std::regex_replace(code.text(), std::regex("[sS]ettle"), "close")}) {
    EXPECT_THAT(copies.drift(text), IsEmpty()) << text;
  }
}

INSTANTIATE_TEST_SUITE_P(CopyDrift, EveryLanguage, testing::ValuesIn(kSamplesByLanguage),
                         [](const auto& info) { return info.param.extension; });

TEST(CopyDrift, WhatAFormatterOrATypeHintChangesIsNotReported) {
  const std::vector<std::array<std::string, 3>> edits{
      {"js", ";\n", "\n"},
      {"js", "\"x\"", "'x'"},
      {"js", "continue;", "{ continue; }"},
      {"py", "price(item, *rest) // 2",
       "price(\n            item,\n            *rest,\n        ) // (2)"},
      {"py", "(items, limit=2, *rest)", "(items: list[Item], limit: int = 2, *rest) -> tuple"},
      {"java", "  long settle", "  @Override\n  public final long settle"},
      {"java", "0L", "0l"},
      {"rs", "fn settle", "#[inline]\npub(crate) fn settle"},
      {"go", "l.", "self."},
      {"cpp", "auto Ledger", "[[nodiscard]] inline auto Ledger"}};
  for (const auto& [extension, from, to] : edits) {
    std::string text = with(sample(extension), from, to);
    if (extension == "go") text = with(text, "(l *", "(self *");
    EXPECT_THAT(Copies(extension, sample(extension)).drift(text), IsEmpty()) << text;
  }
}

TEST(CopyDrift, DecoratorsAndSignaturesAreWatched) {
  const std::vector<std::array<std::string, 3>> edits{{"py", "@cached", "@login_required\n@cached"},
                                                      {"py", "@cached\n", ""},
                                                      {"ts", "@Get()", "@Post()"},
                                                      {"rs", "#[instrument]", "#[cfg(unix)]"},
                                                      {"cs", "[Authorize]\n", "\n"},
                                                      {"java", "  long", "  synchronized long"},
                                                      {"java", "IOException", "Exception"},
                                                      {"cpp", "typename T", "std::integral T"},
                                                      {"cpp", "<T>& items", "<T> items"},
                                                      {"c", "char **", "char *"}};
  for (const auto& [extension, from, to] : edits)
    EXPECT_THAT(Copies(extension, sample(extension)).drift(from, to), SizeIs(1)) << to;
}

TEST(CopyDrift, CodeThatTheGrammarMisreadsIsJudgedOnItsTokens) {
  const std::vector<std::array<std::string, 3>> edits{
      {"c", "  return", "  label = va_arg(more, char*);\n  return"},
      {"c", "i < count;", "i < count\n#if A\n && ready\n#endif\n;"},
      {"cpp", "  delete", "  if consteval { total = 1; }\n  delete"},
      {"js", "sum {", "sum & more {"},
      {"py", "    import json", "    total = (limit +\n1)\n    import json"},
      {"go", "\treturn", "\tlimit = new(total + 1)\n\treturn"}};
  for (const auto& [extension, from, to] : edits) {
    // The neighbour has a copy too, and stays as it is.
    const std::string neighbour = extension == "py" ? with(kScorePython, "Grader", "Other") : "";
    const auto found = Copies(extension, sample(extension) + neighbour).drift(from, to);
    ASSERT_THAT(found, SizeIs(1)) << to;
    EXPECT_THAT(std::string(found[0].after.name()), testing::EndsWith("ettle"));
  }
}

TEST(CopyDrift, ACopyThatHasTheChangeOrDiffersThereIsNotStale) {
  const std::string text = sample("java");
  EXPECT_THAT(Copies("java", text, with(text, "/ 2", "/ 2.0")).drift("/ 2", "/ 2.0"), IsEmpty());
  EXPECT_THAT(Copies("java", text, with(text, "/ 2", "/ 5")).drift("/ 2", "/ 2.0"), IsEmpty());
}

const std::string kHandlerBody = R"(  let total = 0;
  for (const item of items) {
    const price = item.price * item.count;
    if (item.fragile && price > 10) {
      total += item.surcharge;
    }
    total += price - item.discount;
  }
  send(total / 100, items.length);
)";

TEST(CopyDrift, AnonymousFunctionsAndScriptsAreWatched) {
  const std::string handler = "get('/a', (items) => {\n" + kHandlerBody + "});\n";
  const std::string nested = "(() => {\nlog(1);\n" + handler + "})();\n";
  const std::string script = kHandlerBody + R"(  while (queue.length > limit && !done) {
    const job = queue.shift();
    if (job.retries < 3 || job.urgent) schedule(job.name, job.delay * 2 + total);
  }
)";
  for (const std::string& text : {handler, nested, script}) {
    const auto found = Copies("js", text).drift("> 10", ">= 10");
    ASSERT_THAT(found, SizeIs(1)) << text;
    const Stale& stale = found[0].stale.at(0);
    const syntax::Source& source = stale.function.tree().source;
    EXPECT_THAT(source.text(source.line(stale.line())), testing::HasSubstr("price > 10"));
  }
}

TEST(CopyDrift, ACopyInTheSameFunctionIsWatched) {
  const auto twice = [](const std::string& first, const std::string& second) {
    return "function f(items) {\nif (ready) {\n" + first + "}\nreset();\nwhile (more()) {\n" +
           second + "}\n}\n";
  };
  const std::string fixed = with(kHandlerBody, "> 10", ">= 10");
  const Copies copies("js", twice(kHandlerBody, kHandlerBody), "let nothing;");
  EXPECT_EQ(copies.drift(twice(fixed, kHandlerBody)).at(0).stale.at(0).line(), 18);
  EXPECT_THAT(copies.drift(twice(fixed, fixed)), IsEmpty());
}

TEST(CopyDrift, EveryCopyIsNamed) {
  workspace::Files files;
  for (int number = 0; number < 260; ++number)
    files.push_back(parse_snippet(fmt::format("{:03}.py", number), kScorePython));
  const clones::CopyIndex copies(files, {}, {});
  const auto found = find_drift(
      std::array{Versions{files[250], parse_snippet("250.py", with(kScorePython, "* 3", "* 4"))}},
      {.copies = &copies}, {});
  EXPECT_THAT(found.at(0).stale, SizeIs(259));
}

TEST(CopyEdit, IsTheVeryEditThatWasMade) {
  const std::vector<std::array<std::string, 3>> edits{
      {"cpp", "item.size() > 2", "*limit && item.size() > 2"},
      {"java", "/ 2", "/ 3.0"},
      {"java", "continue;", "{\n        seen.clear();  // start over\n        continue;\n      }"},
      {"rs", "clone().unwrap()", "clone()?"},
      {"js", "    seen.set", "    await seen.set"},
      {"py", "            pass\n", "            total -= 1\n            continue\n"},
      {"go", "\tdefer l.mu.Unlock()\n", ""}};
  for (const auto& [extension, from, to] : edits) {
    const auto as_copy = [](const std::string& text) {
      return with(with(text, "limit", "most"), "\n", "\r\n");
    };
    const std::string text = sample(extension);
    EXPECT_EQ(Copies(extension, text, as_copy(text)).ported(from, to),
              as_copy(with(text, from, to)));
  }
}

TEST(CopyEdit, IsNotOfferedWhereItCouldBreakTheCopy) {
  const std::string text = sample("js");
  const Copies same("js", text);
  EXPECT_EQ(same.ported("seen.set", "remember"), "") << "the copy's file may lack it";
  EXPECT_EQ(Copies("js", text, with(text, "pattern", "rest"))
                .ported("  return", "  const rest = total++;\n  return"),
            "")
      << "the copy has such a variable";
  const std::string plain = with(text, "await ", "");
  EXPECT_EQ(Copies("js", plain, with(plain, "async ", "")).ported("seen.set", "await seen.set"),
            "");
  EXPECT_EQ(Copies("js", text, with(text, ">>> 2", ">>> /* why */ 2")).ported(">>> 2", ">>> 3"), "")
      << "the author's comment would go";
}

}  // namespace
}  // namespace cognate::drift
