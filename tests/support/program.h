// Runs the built program as a user would, with a cache and a git configuration of its own.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace cognate::tests {

struct Outcome {
  int status = 0;  // 128 and the signal's number after a crash
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// The first argument is the program.
Outcome run(const std::filesystem::path& directory, const std::vector<std::string>& arguments);
Outcome run_cognate(const std::filesystem::path& directory, std::vector<std::string> arguments);
// Commits everything in the folder, making it a repository first if need be.
void commit_all(const std::filesystem::path& directory);

}  // namespace cognate::tests
