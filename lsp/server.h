// The three ways to run the language server. Each returns the process's exit status.
#pragma once

#include <chrono>
#include <filesystem>

#include "analysis/context.h"

namespace cognate::lsp {

// For the one editor on standard input and output.
int serve_stdio(const Context& context);

struct DaemonOptions {
  std::filesystem::path socket;
  std::chrono::seconds idle_timeout{600};  // without any editor
};

// For every editor that connects, until it has been idle for long enough.
int serve_socket(const DaemonOptions& options, const Context& context);

// Joins standard input and output to the daemon. If there is none it forks one, so the process
// must have no other threads yet.
int bridge_to_socket(const DaemonOptions& options, const Context& context);

}  // namespace cognate::lsp
