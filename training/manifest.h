// The list of repositories that make up a corpus: which commit, under what licence, used for what.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::training {

enum class Role : std::uint8_t { Train, Benchmark };

enum class Use : std::uint8_t {
  Ports,            // each part is one port of its family
  Library,          // ordinary code that has no port
  Documented,       // a library that only the comment and graph networks read
  History,          // a library of which only the changed lines are read
  Collection,       // named algorithms
  Articles,         // Markdown with one approach in several languages under each heading
  SolutionFolders,  // PROBLEM/APPROACH.ext
  SolutionFiles,    // LANGUAGE/PROBLEM.ext
  Contests,         // PROBLEM/SUBMISSION.ext
};

struct Source {
  std::string repository;  // OWNER/NAME on GitHub
  std::string commit;
  std::string licence;
  Role role = Role::Train;
  Use use = Use::Library;
  std::string family;
  std::uint32_t fold = 0;
  std::map<std::string, std::vector<std::string>> parts;  // files and folders, by the part's name
};

struct Manifest {
  std::string text;
  std::vector<Source> sources;

  // training/manifest.toml, which the built-in weights were trained from.
  static std::string_view built_in();
  // Throws Error, naming `file_name`.
  static Manifest parse(std::string text, std::string_view file_name);
};

}  // namespace cognate::training
