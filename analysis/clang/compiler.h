// What Clang knows about one C or C++ file: its errors, the names in scope, and what each name
// refers to. Clang runs in a worker process under a deadline, so a crash or a hang costs only an
// Error. It writes no file, and runs nothing that a compile command names.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "support/platform/environment.h"

namespace cognate::compiler {

// An error inside a header is given at the line of this file that led to it.
struct Problem {
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  std::string message;

  bool operator==(const Problem&) const = default;
};

// Replaces bytes [begin, end) of the file.
struct Replacement {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string text;
};

struct Note {
  static constexpr std::uint32_t kElsewhere = UINT32_MAX;

  std::uint32_t offset = kElsewhere;
  std::string message;
};

// An error, with all that Clang says about it.
struct Diagnosis {
  std::uint32_t offset = 0;
  std::string message;
  std::vector<Note> notes;
  std::vector<Replacement> fix_it;                    // what Clang is sure of
  std::vector<std::vector<Replacement>> suggestions;  // those of its notes
};

enum class NameKind : std::uint8_t {
  Local,  // parameters and `this` too
  Field,
  Global,
  Constant,  // an enumerator
  Function,
  Type,
  Namespace,
  Macro,
};

// Where a name is declared.
enum class DeclaredIn : std::uint8_t { File, Project, System };

struct Name {
  std::string name;
  std::string type;  // as Clang prints it, such as "const char *" or "int (int)"; may be empty
  NameKind kind = NameKind::Local;
  DeclaredIn declared_in = DeclaredIn::File;
  std::uint32_t members = 0;  // index into Scope::member_lists
};

struct Scope {
  std::vector<Name> names;                         // each overload apart
  std::vector<std::vector<Name>> member_lists{1};  // the first is empty

  // What may follow `.` or `->` after a variable or a call, or `::` after a type or namespace.
  // Pointers, arrays, `operator->` and `operator[]` are seen through. Known for the names in scope
  // that are not the system's, and for their members in turn.
  std::span<const Name> members_of(const Name& name) const { return member_lists[name.members]; }
};

// A variable or function that is declared or used in the file.
struct Reference {
  static constexpr std::uint32_t kElsewhere = UINT32_MAX;

  std::uint32_t offset = 0;               // of its name
  std::uint32_t entity = 0;               // equal for the same variable or function
  std::uint32_t definition = kElsewhere;  // of a function: the offset of the name before its body
};

// Decoded texts, by absolute path, that stand in for what is on disk.
using Buffers = std::map<std::filesystem::path, std::string>;

struct Limits {
  std::chrono::milliseconds deadline = std::chrono::seconds(30);  // for each answer
  std::stop_token stop;                                           // ends a wait with Cancelled
  Environment environment = own_environment();  // the worker's, with CPATH and the like
};

// For one thread at a time. A question throws Error if the worker is missing, crashes or is late,
// and the next one starts a new worker. A text that twice fails to open is set aside until
// `update`.
class Compiler {
 public:
  // Returns at once; the worker reads the file and its headers meanwhile.
  Compiler(const std::filesystem::path& path, std::string text, Buffers others = {},
           Limits limits = {});
  Compiler(Compiler&&) noexcept;
  Compiler& operator=(Compiler&&) noexcept;
  ~Compiler();

  // Opens a newer text. Its headers are read again only if they or its first directives changed.
  void update(std::string text, Buffers others = {});

  // Why the answers may be wrong: guessed flags, or a missing header. Otherwise empty.
  const std::string& warning();
  // Of the open text, in order.
  const std::vector<Problem>& errors();
  // Of another version of it. If they differ within one function's body, only that is compiled.
  std::vector<Problem> errors(std::string_view text);
  // The same errors in more words, and slower: Clang also looks for what was misspelt. As it then
  // goes on with the right name, later errors may differ.
  std::vector<Diagnosis> diagnose(std::string_view text);
  // The standard header, with its brackets, that declares a name such as `strlen` or `sort`; may be
  // empty.
  std::string header_of(std::string_view name);
  std::vector<std::string> standard_headers();
  // What may be written at a byte of the open text; just after `.`, `->` or `::`, the members.
  Scope names_at(std::uint32_t offset);
  // In the open text, by offset. Names that depend on a template's parameters are left out.
  std::vector<Reference> references();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// $COGNATE_CLANG_WORKER if that is set, else the one that ships beside the program.
std::filesystem::path worker_path();

}  // namespace cognate::compiler
