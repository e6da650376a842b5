#include "analysis/clang/compiler.h"

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <nlohmann/json.hpp>
#include <random>

#include "analysis/context.h"
#include "support/error.h"
#include "tests/support/folder.h"

namespace cognate::compiler {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::ThrowsMessage;
using tests::Folder;

auto error(std::uint32_t line, const std::string& part) {
  return AllOf(Field(&Problem::line, line), Field(&Problem::message, HasSubstr(part)));
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

std::vector<std::string> spellings(std::span<const Name> names) {
  std::vector<std::string> words;
  for (const Name& name : names) words.push_back(name.name);
  return words;
}

const Name& named(std::span<const Name> names, std::string_view word) {
  const auto found = std::ranges::find(names, word, &Name::name);
  if (found == names.end()) throw std::runtime_error("no " + std::string(word));
  return *found;
}

// The scope where the text has a `$`.
Scope scope_in(const std::filesystem::path& path, const std::string& text) {
  return Compiler(path, replaced(text, "$", "")).names_at(text.find('$'));
}

void write_database(const Folder& folder, const std::string& command) {
  const nlohmann::json entry = {
      {"directory", folder / "build"}, {"file", "../src/a.cpp"}, {"command", command}};
  folder.write("build/compile_commands.json", nlohmann::json::array({entry}).dump());
}

TEST(Compiler, GuessesFlagsAndSaysSo) {
  const Folder folder = {{".git/HEAD", ""}, {"include/lib/size.h", "enum { kSize = 3 };\n"}};
  Compiler compiler(folder / "src/A.C",
                    "#include <stddef.h>\r\n#include <lib/size.h>\r\n"
                    "size_t f(void) {\r\n  return kSize + lost; /* \xE9 */\r\n}\r\n");
  EXPECT_THAT(compiler.warning(), HasSubstr("no compile_commands.json"));
  EXPECT_THAT(compiler.errors(), ElementsAre(error(4, "'lost'")));
}

TEST(Compiler, GoesOnPastAMissingHeaderOrABrokenDatabase) {
  const Folder folder = {{"compile_commands.json", "[{\"directory\""}};
  Compiler compiler(folder / "a.c", "#include \"gone.h\"\nint f(void) { return lost; }\n");
  EXPECT_THAT(compiler.warning(), AllOf(HasSubstr("cannot use"), HasSubstr("gone.h")));
  EXPECT_THAT(compiler.errors(), ElementsAre(error(1, "gone.h"), error(2, "'lost'")));
}

TEST(Compiler, ReportsAnUndeclaredFunctionOnceInAnEditedVersion) {
  const Folder folder;
  const std::string text = "int f(void) { return lost(1); }\nint g(void) { return lost(2); }\n";
  Compiler compiler(folder / "a.c", text);
  EXPECT_THAT(compiler.errors(replaced(text, "2", "3")), ElementsAre(error(1, "'lost'")));
}

TEST(Compiler, ReadsCommandsAndResponseFilesAndLendsThemToHeaders) {
  const Folder folder = {{"build/flags.rsp", "-DSIZE=3 -I../vendor"}, {"vendor/v.h", "int v;\n"}};
  write_database(folder, "ccache c++ @flags.rsp -std=c++14 -c ../src/a.cpp");
  for (const char* file : {"src/a.cpp", "src/a.h"}) {
    Compiler compiler(folder / file,
                      "#include <v.h>\nstatic_assert(SIZE == 3 && __cplusplus == 201402, \"\");\n");
    EXPECT_EQ(compiler.warning(), "") << file;
    EXPECT_THAT(compiler.errors(), IsEmpty()) << file;
  }
}

TEST(Compiler, ReadsTheCommandsOfOtherToolchains) {
  const Folder folder = {{"vendor/v.h", "int v;\n"}};
  for (const auto& [command, claim] :
       {std::pair("arm-none-eabi-g++ -I../vendor -DSIZE=4", "sizeof(long) == SIZE && __arm__"),
        std::pair("c++ -Wp,-DONE=1,-I../vendor", "ONE == 1"),
        std::pair("cl.exe /nologo /I ../vendor /DONE=1 /std:c++14 /EHsc",
                  "ONE && __cplusplus == 201402")}) {
    write_database(folder, std::string(command) + " -c ../src/a.cpp");
    Compiler compiler(folder / "src/a.cpp",
                      std::string("#include <v.h>\nstatic_assert(") + claim + ", \"\");\n");
    EXPECT_THAT(compiler.errors(), IsEmpty()) << command;
  }
}

TEST(Compiler, FindsAFileFromARelativeDirectory) {
  const Folder folder = {{"build/flags.rsp", "-DSIZE=3"}, {"build/compile_commands.json", R"([
    {"directory": ".", "file": "../b/a.cpp", "command": "c++ -DSIZE=2 -c ../b/a.cpp"},
    {"directory": ".", "file": "../src/a.cpp", "command": "c++ @flags.rsp -c ../src/a.cpp"}])"}};
  Compiler compiler(folder / "src/a.cpp", "static_assert(SIZE == 3, \"\");\n");
  EXPECT_THAT(compiler.errors(), IsEmpty());
}

TEST(Compiler, ACommandRunsAndWritesNothing) {
  const std::string flags =
      " -o a.o -MD -MF a.d -MJ a.json -fplugin=./p.so -Xclang -load -Xclang ./p.so -save-temps"
      " -ftime-trace --serialize-diagnostics a.dia -Wp,-MD,b.d -fmodules -fmodules-cache-path=m"
      " -Xclang -dependency-file -Xclang c.d --config=./more.cfg ";
  const Folder folder = {{"build/flags.rsp", flags + "-DFROM_RESPONSE"},
                         {"build/clang++.cfg", flags + "-DFROM_CONFIG"},
                         {"build/more.cfg", flags},
                         {"build/clang++", "#!/bin/sh\ntouch ran\n"}};
  chmod((folder / "build/clang++").c_str(), 0700);
  write_database(folder, "./clang++" + flags + "@flags.rsp -c ../src/a.cpp");
  const auto count = [&] {
    return std::ranges::distance(std::filesystem::recursive_directory_iterator(folder.path()));
  };
  const auto before = count();
  Compiler compiler(folder / "src/a.cpp",
                    "#include <stddef.h>\nint a = FROM_RESPONSE + FROM_CONFIG;");
  EXPECT_THAT(compiler.errors(), IsEmpty());
  EXPECT_EQ(count(), before);
}

TEST(Compiler, SeesUnsavedBuffers) {
  const Folder folder = {{"a.h", "int saved;\n"}};
  const std::string text = "#include \"a.h\"\nint f(void) { return typed; }\n";
  Compiler compiler(folder / "a.c", text, {{folder / "a.h", "int typed;\n"}});
  EXPECT_THAT(compiler.errors(), IsEmpty());
  compiler.update(text, {{folder / "a.h", "int other;\n"}});
  EXPECT_THAT(compiler.errors(), ElementsAre(error(2, "'typed'")));
  compiler.update(replaced(text, "typed", "saved"));
  EXPECT_THAT(compiler.errors(), IsEmpty());
}

TEST(Compiler, ListsWhatIsInScope) {
  const Folder folder = {{"shape.h",
                          "#define TWICE(x) (2 * (x))\n"
                          "struct Point { int x, y; };\n"
                          "class Shape { int hidden; public: Point corner; int area() const; };\n"
                          "template <class T> struct Box { T* operator->(); void reset(); };\n"
                          "enum class Side { Left, Right };\n"}};
  const Scope scope = scope_in(folder / "a.cpp",
                               "#include <stdlib.h>\n#include \"shape.h\"\n"
                               "int total(const Shape* shapes, Box<Point>& box) {\n"
                               "  { int ended; }\n  long sum = 0;\n  $sum++;\n  int later;\n}\n");
  EXPECT_THAT(spellings(scope.names), AllOf(Not(Contains("ended")), Not(Contains("later"))));
  EXPECT_EQ(named(scope.names, "sum").type, "long");
  EXPECT_EQ(named(scope.names, "sum").kind, NameKind::Local);
  EXPECT_EQ(named(scope.names, "TWICE").kind, NameKind::Macro);
  EXPECT_EQ(named(scope.names, "Point").kind, NameKind::Type);
  EXPECT_EQ(named(scope.names, "Point").declared_in, DeclaredIn::Project);
  EXPECT_EQ(named(scope.names, "total").declared_in, DeclaredIn::File);
  EXPECT_EQ(named(scope.names, "malloc").declared_in, DeclaredIn::System);

  const auto members = [&](std::span<const Name> names, std::string_view word) {
    return scope.members_of(named(names, word));
  };
  EXPECT_THAT(spellings(members(scope.names, "shapes")), ElementsAre("area", "corner"));
  EXPECT_THAT(spellings(members(members(scope.names, "shapes"), "corner")), ElementsAre("x", "y"));
  EXPECT_THAT(spellings(members(scope.names, "box")), ElementsAre("reset", "x", "y"));
  EXPECT_THAT(spellings(members(scope.names, "Side")), ElementsAre("Left", "Right"));
}

TEST(Compiler, ListsMembersInCAndInMethods) {
  const Folder folder;
  const std::string c = "struct node { int key; struct node *next; };\nint f(struct node *n) {\n";
  EXPECT_THAT(spellings(scope_in(folder / "a.c", c + "return n->$key; }").names),
              ElementsAre("key", "next"));
  const Scope start = scope_in(folder / "a.c", c + "$return 0; }");
  EXPECT_THAT(spellings(start.members_of(named(start.names, "n"))), ElementsAre("key", "next"));
  EXPECT_THAT(
      spellings(scope_in(folder / "a.cpp", "class A { int f() { $return 0; } int own; };").names),
      IsSupersetOf({"own", "this", "f"}));
}

TEST(Compiler, BlamesTheLineThatBreaksAHeadersTemplate) {
  const Folder folder = {{"t.h", "template <class T> int size(T t) { return t.size; }\n"}};
  const std::string text =
      "#include \"t.h\"\nstruct S { int size; };\nint f(S s) {\n  return size(s);\n}\n";
  Compiler compiler(folder / "a.cpp", text);
  EXPECT_THAT(compiler.errors(), IsEmpty());
  EXPECT_THAT(compiler.errors(replaced(text, "size(s)", "size(1)")),
              ElementsAre(error(4, "'int'")));
}

TEST(Compiler, InstantiatesAgainForALocalTypeThatChanged) {
  const Folder folder = {{"t.h", "template <class T> int size(T t) { return t.size; }\n"}};
  const std::string text =
      "#include \"t.h\"\nint f() {\n  struct S { int size; };\n  return size(S{});\n}\n";
  EXPECT_THAT(Compiler(folder / "a.cpp", text).errors(replaced(text, "size;", "count;")),
              ElementsAre(error(4, "'size'")));
}

TEST(Compiler, CheckingAnEditEqualsCompilingItAfresh) {
  const Folder folder = {{"t.h", "template <class T> int size(T t) { return t.size; }\n"}};
  const std::vector<std::string> lines = {"#include \"t.h\"",
                                          "struct S { int size; };",
                                          "int first(int a) {",
                                          "  a += broken_before;",
                                          "  return a;",
                                          "}",
                                          "template <class T> int generic(T a) {",
                                          "  return a;",
                                          "}",
                                          "auto deduced(int a) {",
                                          "  return a;",
                                          "}",
                                          "int middle(int a, S s) {",
                                          "  a += size(s);",
                                          "  return generic(a) + deduced(a);",
                                          "}",
                                          "int last(int a) {",
                                          "  a = middle(a, {});",
                                          "  return a + broken_after;",
                                          "}"};
  const std::array<std::string, 8> edits = {
      "  return a.size;", "  return S{};", "  return size(a);", "",
      "  a++;\n  a--;",   "#define a 1",   "  return lost;",    "  } int extra(int a) { lost();"};
  const auto joined = [](const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) text += part + "\n";
    return text;
  };
  Compiler reused(folder / "a.cpp", joined(lines));
  Compiler fresh(folder / "a.cpp", "");
  std::mt19937 random(1);
  for (int round = 0; round < 80; ++round) {
    std::vector<std::string> edited = lines;
    edited[random() % lines.size()] = edits[random() % edits.size()];
    fresh.update(joined(edited));
    ASSERT_EQ(reused.errors(joined(edited)), fresh.errors()) << joined(edited);
  }
}

TEST(Compiler, TellsOverloadsAndShadowedNamesApart) {
  const Folder folder;
  const std::string text =
      "int n; int g(int); int g(char*) { return 0; } int g(int) { return n; }\n"
      "int f(int n) { return g(n); }\n";
  const std::vector<Reference> references = Compiler(folder / "a.cpp", text).references();
  const auto at = [&](std::string_view part) {
    const auto found = std::ranges::find(references, text.rfind(part), &Reference::offset);
    return references.at(found - references.begin());
  };
  EXPECT_EQ(at("g(n)").definition, text.find("g(int) {"));
  EXPECT_EQ(at("n); }").entity, at("n) {").entity);
  EXPECT_NE(at("n); }").entity, at("n; }").entity);
}

TEST(Compiler, ACrashCostsOnlyTheWorker) {
  const Folder folder;
  const std::string crash = "int a;\n#pragma clang __debug crash\n";
  Compiler compiler(folder / "a.c", "int a;\n");
  EXPECT_THAT([&] { compiler.errors(crash); }, ThrowsMessage<Error>(HasSubstr("crashed on")));
  EXPECT_THAT(compiler.errors("int a = b;\n"), ElementsAre(error(1, "'b'")));

  compiler.update(crash);
  EXPECT_THROW(compiler.errors(), Error);
  EXPECT_THROW(compiler.errors(), Error);
  EXPECT_THAT([&] { compiler.errors(); }, ThrowsMessage<Error>(HasSubstr("set aside")));
  compiler.update("int a;\n");
  EXPECT_THAT(compiler.errors(), IsEmpty());
}

// Clang waits for ever to read a named pipe.
constexpr const char* kHanging = "#include \"pipe.h\"\n";

TEST(Compiler, AHangEndsAtTheDeadlineOrOnRequest) {
  const Folder folder;
  mkfifo((folder / "pipe.h").c_str(), 0600);
  Compiler late(folder / "a.c", kHanging, {}, {.deadline = 200ms});
  EXPECT_THAT([&] { late.errors(); }, ThrowsMessage<Error>(HasSubstr("took over 0.2 s")));
  const std::stop_source stop;
  Compiler stopped(folder / "a.c", kHanging, {}, {.stop = stop.get_token()});
  stop.request_stop();
  EXPECT_THROW(stopped.errors(), Cancelled);
}

TEST(Compiler, AHangingWorkerDiesWithItsParent) {
  const Folder folder;
  mkfifo((folder / "pipe.h").c_str(), 0600);
  // The worker inherits this pipe, which therefore ends only when the worker does.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t parent = fork();
  if (parent == 0) {
    const Compiler compiler(folder / "a.c", kHanging);
    usleep(300'000);
    raise(SIGKILL);
  }
  close(ends[1]);
  waitpid(parent, nullptr, 0);
  pollfd worker{.fd = ends[0], .events = POLLIN};
  EXPECT_EQ(poll(&worker, 1, 20'000), 1);
  close(ends[0]);
}

}  // namespace
}  // namespace cognate::compiler
