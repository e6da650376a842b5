// This process: its streams, its limits and its place among the others.
#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <optional>

namespace cognate::platform {

inline constexpr int kStandardInput = 0;

int process_id();
double thread_cpu_seconds();

// One that understands escape sequences.
bool is_terminal(std::FILE* stream);
std::optional<std::size_t> terminal_width();
// Returns a descriptor for it. Whatever a library prints later goes to standard error.
int take_standard_output();

// For one that cannot be deleted. Once the working directory is gone, naming any file fails.
void leave_working_directory();
// Also turns core dumps off.
void limit_memory(std::size_t bytes);
// Runs `work` in a copy of this process that outlives it. False if no copy can be made.
bool run_detached(const std::function<void()>& work);

}  // namespace cognate::platform
