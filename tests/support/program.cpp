#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "tests/support/folder.h"

namespace cognate::tests {

Outcome run(const std::filesystem::path& directory, const std::vector<std::string>& arguments) {
  static const Folder cache;
  const Folder streams;
  std::vector<std::string> words = {"env", "--chdir=" + directory.string(),
                                    "XDG_CACHE_HOME=" + cache.path().string(),
                                    "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) argv[at] = words[at].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " + arguments.front());
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
          streams.read("err")};
}

Outcome run_cognate(const std::filesystem::path& directory, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), COGNATE_PROGRAM);
  return run(directory, arguments);
}

void commit_all(const std::filesystem::path& directory) {
  const std::vector<std::vector<std::string>> commands = {
      {"git", "init", "--initial-branch=main"},
      {"git", "add", "--all"},
      // Maintenance would go on in the background, in a folder that the test may remove.
      {"git", "-c", "maintenance.auto=false", "-c", "user.name=Test", "-c",
       "user.email=test@example.com", "commit", "--allow-empty", "--message=Change"}};
  for (const auto& command : commands) {
    const Outcome outcome = run(directory, command);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
  }
}

}  // namespace cognate::tests
