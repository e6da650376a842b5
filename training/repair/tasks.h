// Lists of bugs, as JSON lines: what the repair benchmark reads, and what mining history writes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cognate::training {

struct RepairTask {
  std::filesystem::path folder;  // in a list, relative to the list
  std::filesystem::path file;    // within the folder
  std::uint32_t line = 0;
  std::filesystem::path fixed;  // the reference's whole file, within the folder or not
  std::string test;             // may be empty
};

// Throws Error, naming the line of a bad entry.
std::vector<RepairTask> read_tasks(const std::filesystem::path& list);
void write_tasks(const std::filesystem::path& list, const std::vector<RepairTask>& tasks);

}  // namespace cognate::training
