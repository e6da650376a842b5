#include "analysis/clang/worker/standard_library.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>

#include <array>
#include <string_view>

#include "support/text.h"

namespace cognate::compiler {
namespace {

namespace stdlib = clang::tooling::stdlib;

struct Header {
  std::string_view name;
  std::string_view declares;
};

// Clang's tables lack POSIX, and the names that several headers declare.
constexpr auto kOtherHeaders = std::to_array<Header>({
    {"<stddef.h>", "NULL size_t ptrdiff_t offsetof"},
    {"<stdlib.h>", "abs labs setenv unsetenv realpath mkstemp random"},
    {"<stdbool.h>", "bool true false"},
    {"<math.h>", "M_PI M_E M_SQRT2"},
    {"<string.h>", "strdup strndup strtok_r strnlen"},
    {"<strings.h>", "strcasecmp strncasecmp"},
    {"<stdio.h>", "fileno popen pclose fdopen"},
    {"<time.h>", "clock_gettime nanosleep localtime_r"},
    {"<unistd.h>",
     "read write close sleep usleep fork pipe dup dup2 getpid getcwd chdir access "
     "unlink isatty execvp getopt lseek ssize_t pid_t STDIN_FILENO STDOUT_FILENO"},
    {"<fcntl.h>", "open fcntl O_RDONLY O_WRONLY O_RDWR O_CREAT"},
    {"<sys/stat.h>", "stat fstat mkdir"},
    {"<sys/wait.h>", "wait waitpid"},
    {"<sys/time.h>", "gettimeofday timeval"},
    {"<dirent.h>", "opendir readdir DIR"},
    {"<pthread.h>", "pthread_t pthread_create pthread_join pthread_mutex_t pthread_mutex_lock"},
});

stdlib::Lang language(bool is_cpp) { return is_cpp ? stdlib::Lang::CXX : stdlib::Lang::C; }

}  // namespace

std::string header_of(const std::string& name, bool is_cpp) {
  // `std::move` of one argument is the usual one, and the tables name neither.
  if (is_cpp && is_one_of(name, "move swap")) return "<utility>";
  for (const char* scope : {"std::", "", "std::ranges::"}) {
    const auto symbol = stdlib::Symbol::named(scope, name, language(is_cpp));
    if (const auto header = symbol ? symbol->header() : std::nullopt) return header->name().str();
  }
  for (const Header& header : kOtherHeaders) {
    if (is_one_of(name, header.declares)) return std::string(header.name);
  }
  // A namespace, such as `chrono`, has a header of its name.
  const std::string namesake = "<" + name + ">";
  return is_cpp && stdlib::Header::named(namesake) ? namesake : "";
}

std::vector<std::string> standard_headers(bool is_cpp) {
  std::vector<std::string> names;
  for (const stdlib::Header& header : stdlib::Header::all(language(is_cpp)))
    names.push_back(header.name().str());
  return names;
}

}  // namespace cognate::compiler
