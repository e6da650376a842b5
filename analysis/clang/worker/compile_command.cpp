#include "analysis/clang/worker/compile_command.h"

#include <clang/Driver/ToolChain.h>
#include <clang/Options/Options.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <clang/Basic/Version.inc>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "support/error.h"
#include "support/platform/library.h"
#include "support/text.h"

namespace cognate::compiler {
namespace {

namespace fs = std::filesystem;
using namespace clang::options;
using Words = std::vector<std::string>;

// clang-format off
constexpr std::array kAllowed = {
    // Where headers are.
    OPT_I, OPT_isystem, OPT_iquote, OPT_idirafter, OPT_isysroot, OPT__sysroot_EQ, OPT_nostdinc,
    OPT_nostdincxx, OPT_stdlib_EQ, OPT_gcc_toolchain, OPT_include, OPT_imacros,
    // Which macros are defined.
    OPT_D, OPT_U, OPT_O_Group, OPT_pthread, OPT_fPIC, OPT_ffast_math, OPT_target, OPT_m32, OPT_m64,
    OPT_march_EQ, OPT_mcpu_EQ, OPT_mfpu_EQ, OPT_mabi_EQ, OPT_mthumb, OPT_m_x86_Features_Group,
    // Which language it is.
    OPT_x, OPT_std_EQ, OPT_ansi, OPT_fexceptions, OPT_fno_exceptions, OPT_frtti, OPT_fno_rtti,
    OPT_fchar8__t, OPT_fno_char8__t, OPT_fsigned_char, OPT_fno_signed_char, OPT_funsigned_char,
    OPT_fshort_enums, OPT_fshort_wchar, OPT_ffreestanding, OPT_fno_builtin, OPT_fms_extensions,
    OPT_fdeclspec, OPT_fblocks, OPT_fcoroutines, OPT_fgnu89_inline, OPT_fno_access_control,
    OPT_fno_operator_names, OPT_ftemplate_depth_EQ, OPT_fconstexpr_depth_EQ,
    OPT_fconstexpr_steps_EQ, OPT_fbracket_depth_EQ};
// clang-format on

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

// Without it Clang misses stddef.h, carries on, and gets types wrong.
std::string resource_folder() {
  const fs::path library =
      platform::library_holding(reinterpret_cast<void*>(&clang::getDriverOptTable));
  const fs::path folder =
      (library.parent_path() / "clang" / CLANG_VERSION_MAJOR_STRING).lexically_normal();
  if (!is_file(folder / "include" / "stddef.h")) {
    throw Error("Clang's headers are missing from " + folder.string());
  }
  return folder;
}

// Nearest first, up to the root of the repository.
std::vector<fs::path> folders_above(const fs::path& file) {
  std::vector<fs::path> folders = {file.parent_path()};
  while (folders.back().has_relative_path() && !is_present(folders.back() / ".git")) {
    folders.push_back(folders.back().parent_path());
  }
  return folders;
}

std::optional<fs::path> database_in(const fs::path& folder) {
  std::vector<fs::path> places = {folder};
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    const std::string name = entry->path().filename();
    if (name.starts_with("build") || name.starts_with("cmake-build") || name == "out") {
      places.push_back(entry->path());
    }
  }
  std::ranges::sort(places);
  for (const fs::path& place : places) {
    if (is_file(place / "compile_commands.json")) return place / "compile_commands.json";
  }
  return std::nullopt;
}

// Clang takes a relative `directory` from the working directory, and then finds no file in it.
std::string with_absolute_directories(const fs::path& database) {
  const auto bytes = llvm::MemoryBuffer::getFile(
      database.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  const llvm::StringRef text = bytes ? (*bytes)->getBuffer() : "";
  auto entries = llvm::expectedToOptional(llvm::json::parse(text));
  // Clang says what is wrong with it.
  if (!entries || entries->getAsArray() == nullptr) return text.str();
  for (llvm::json::Value& entry : *entries->getAsArray()) {
    llvm::json::Object* members = entry.getAsObject();
    if (const auto folder = members != nullptr ? members->getString("directory") : std::nullopt)
      (*members)["directory"] =
          (database.parent_path() / folder->str()).lexically_normal().string();
  }
  std::string written;
  llvm::raw_string_ostream(written) << *entries;
  return written;
}

// A file that is not listed, such as a header, borrows the command of the most similar one.
std::optional<Command> listed_command(const fs::path& database, const std::string& path,
                                      std::string& failure) {
  using namespace clang::tooling;
  auto listed = JSONCompilationDatabase::loadFromBuffer(with_absolute_directories(database),
                                                        failure, JSONCommandLineSyntax::Gnu);
  if (!listed) return std::nullopt;
  const auto commands = inferMissingCompileCommands(
                            expandResponseFiles(std::move(listed), llvm::vfs::getRealFileSystem()))
                            ->getCompileCommands(path);
  if (commands.empty() || commands.front().CommandLine.empty()) {
    failure = "it has no command";
    return std::nullopt;
  }
  return Command{database.parent_path() / commands.front().Directory, commands.front().CommandLine};
}

Command guessed_command(const fs::path& path, bool is_cpp) {
  // GCC takes old code that Clang by default does not.
  Words words = is_cpp ? Words{"c++", "-xc++", "-std=gnu++20", "-Wno-register", "-Wno-narrowing"}
                       : Words{"cc", "-xc", "-Wno-implicit-int", "-Wno-return-mismatch"};
  std::vector<fs::path> folders = folders_above(path);
  // Outside a repository, folders far above belong to something else.
  if (!is_present(folders.back() / ".git")) {
    folders.resize(std::min<std::size_t>(folders.size(), 4));
  }
  for (const fs::path& folder : folders) {
    if (!folder.has_relative_path() || folder == "/usr") break;
    // After the system's, or a project's own `time.h` would hide the real one.
    words.insert(words.end(),
                 {"-I", folder / "include", "-idirafter", folder, "-idirafter", folder / "src"});
  }
  return {path.parent_path(), std::move(words)};
}

// Its place decides which standard library is used.
fs::path compiler_of(const Command& command) {
  const std::string& name = command.arguments.front();
  if (name.find('/') != std::string::npos) return fs::path(command.directory) / name;
  const auto found = llvm::sys::findProgramByName(name);
  return found ? *found : "/usr/bin/" + name;
}

// The flags in a Clang's configuration file, which its driver would read without our filter.
Words configured_flags(const fs::path& compiler) {
  const std::string name = compiler.filename();
  llvm::BumpPtrAllocator memory;
  llvm::SmallVector<const char*> flags;
  for (const std::string& stem : {llvm::sys::getDefaultTargetTriple() + "-" + name, name}) {
    const fs::path file = compiler.parent_path() / (stem + ".cfg");
    if (!is_file(file)) continue;
    llvm::consumeError(llvm::cl::ExpansionContext(memory, llvm::cl::tokenizeConfigFile)
                           .readConfigFile(file.string(), flags));
    break;
  }
  return {flags.begin(), flags.end()};
}

// A cross compiler's name, as `arm-none-eabi-gcc`, stands for a flag.
Words target_flags(const fs::path& compiler) {
  const std::string target =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(compiler.filename().string())
          .TargetPrefix;
  return llvm::Triple(target).getArch() == llvm::Triple::UnknownArch ? Words{}
                                                                     : Words{"--target=" + target};
}

// With `-Wp,A,B` as A and B, and the flags of MSVC's that matter as GCC spells them.
Words plain_flags(const Words& flags, const fs::path& compiler) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kFromMsvc{
      {{"I", "-I"},
       {"D", "-D"},
       {"U", "-U"},
       {"FI", "-include"},
       {"external:I", "-isystem"},
       {"std:c++latest", "-std=c++2c"},
       {"std:", "-std="}}};
  const bool is_msvc = is_one_of(lower_case(compiler.stem().native()), "cl clang-cl");
  Words plain;
  for (const std::string_view flag : flags) {
    const auto* msvc = std::ranges::find_if(kFromMsvc, [&](const auto& each) {
      return is_msvc && flag.find_first_of("/-") == 0 && flag.substr(1).starts_with(each.first);
    });
    if (msvc != kFromMsvc.end()) {
      plain.push_back(std::string(msvc->second).append(flag.substr(1 + msvc->first.size())));
    } else if (flag.starts_with("-Wp,")) {
      for (const std::string_view part : split(flag.substr(4), ",")) plain.emplace_back(part);
    } else {
      plain.emplace_back(flag);
    }
  }
  return plain;
}

Words allowed_flags(const Words& flags) {
  std::vector<const char*> words;
  for (const std::string& flag : flags) {
    // What it wraps is judged like any other flag. CMake names precompiled headers that way.
    if (flag != "-Xclang") words.push_back(flag.c_str());
  }
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList parsed = clang::getDriverOptTable().ParseArgs(
      words, missing_index, missing_count, llvm::opt::Visibility(ClangOption));
  llvm::opt::ArgStringList kept;
  for (const llvm::opt::Arg* flag : parsed) {
    const auto is = [&](ID id) { return flag->getOption().matches(id); };
    const std::string_view value = flag->getNumValues() > 0 ? flag->getValue() : "";
    // For a GPU's language or target, the driver may run a tool to ask which one is fitted.
    if (is(OPT_x) && value != "c" && !value.starts_with("c-") && !value.starts_with("c++"))
      continue;
    if (value == "native" && parsed.hasArg(OPT_target)) continue;
    const bool silences = is(OPT_W_Joined) && value.starts_with("no-");
    if (silences || std::ranges::any_of(kAllowed, is)) flag->render(parsed, kept);
  }
  return {kept.begin(), kept.end()};
}

Command unfiltered_command(const std::string& path, bool is_cpp) {
  std::string reason = "no compile_commands.json was found for " + path;
  for (const fs::path& folder : folders_above(path)) {
    const auto database = database_in(folder);
    if (!database) continue;
    std::string failure;
    if (auto command = listed_command(*database, path, failure)) return *command;
    reason = "cannot use " + database->string() + " (" + failure + ")";
    break;
  }
  Command command = guessed_command(path, is_cpp);
  command.warning = reason + ", so the compiler's flags are guessed";
  return command;
}

}  // namespace

Command command_for(const std::string& path, bool is_cpp) {
  Command command = unfiltered_command(path, is_cpp);
  if (!is_present(command.directory)) command.directory = fs::path(path).parent_path();
  const fs::path compiler = compiler_of(command);
  Words flags = target_flags(compiler);
  std::ranges::move(configured_flags(compiler), std::back_inserter(flags));
  flags.insert(flags.end(), command.arguments.begin() + 1, command.arguments.end());

  // The mode is fixed, as the name `clang-cl` or `flang` would give each flag another meaning.
  const bool is_cpp_driver = compiler.filename().string().find("++") != std::string::npos;
  command.arguments = {compiler, is_cpp_driver ? "--driver-mode=g++" : "--driver-mode=gcc",
                       "--no-default-config", "-resource-dir=" + resource_folder(),
                       // A later -x wins, but Clang knows no extension in upper case.
                       is_cpp || is_cpp_driver ? "-xc++" : "-xc"};
  std::ranges::move(allowed_flags(plain_flags(flags, compiler)),
                    std::back_inserter(command.arguments));
  command.arguments.insert(command.arguments.end(),
                           {"-fsyntax-only", "-w", "-fno-spell-checking", "-ferror-limit=0", path});
  return command;
}

}  // namespace cognate::compiler
