// A running Clang worker. It is killed with this object, and ends by itself if the program dies.
#pragma once

#include <sys/types.h>

#include <filesystem>

#include "support/platform/environment.h"

namespace cognate::compiler {

// $COGNATE_CLANG_WORKER if that is set, else the one that ships beside the program.
std::filesystem::path worker_path();

class WorkerProcess {
 public:
  // Throws Error if it cannot start.
  explicit WorkerProcess(const Environment& environment);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  // Joined to the worker's standard input.
  int socket() const { return socket_; }

 private:
  pid_t process_ = 0;
  int socket_ = -1;
};

}  // namespace cognate::compiler
