// What the daemon keeps apart for each editor, and what it recovers from.
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/platform/local_socket.h"
#include "tests/support/language_client.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::SizeIs;

class SharedDaemon : public testing::Test {
 protected:
  std::unique_ptr<LanguageClient> editor(const std::vector<std::string>& launch = {COGNATE_PROGRAM},
                                         const Json& params = Json::object()) const {
    auto client = std::make_unique<LanguageClient>(
        std::vector<std::string>{"--connect", socket, "--idle-timeout", "1"}, folder.path(),
        launch);
    client->initialize(ports.path(), params);
    return client;
  }

  // The process that began to listen there.
  pid_t listener() const {
    const int connection = platform::connect_to(socket).value().release();
    ucred peer{};
    socklen_t size = sizeof(peer);
    getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    close(connection);
    return peer.pid;
  }

  static void expect_twins(LanguageClient& client) {
    client.open("go/ranges.go");
    EXPECT_THAT(client.messages("go/ranges.go", "twin"), SizeIs(2));
  }

  const Ports ports;
  const Folder folder;
  const fs::path socket = folder / "socket";
};

TEST_F(SharedDaemon, RunsEachEditorsTestsAndCompilerInItsOwnEnvironment) {
  const std::string text = "#include <own.h>\nint twice(int amount) {\n  return amont * TWO;\n}\n";
  ports.write("a.c", text);
  folder.write("own.h", "#define TWO 2\n");
  const auto first = editor({"WHO=first", "ONLY_FIRST=1", COGNATE_PROGRAM});
  const auto second = editor(
      {"WHO=second", "CPATH=" + folder.path().string(), COGNATE_PROGRAM},
      {{"initializationOptions",
        {{"fix",
          {{"testCommand", "grep -q 'amount . TWO' a.c && test $WHO$ONLY_FIRST = second"}}}}}});
  second->open("a.c");
  second->request("workspace/executeCommand",
                  second->all_actions("a.c", range_in(text, "amont")).back()["command"]);
  const Json menu = second->question()["params"];
  EXPECT_EQ(menu["actions"][0]["title"], "Change to `return amount * TWO;` (passes the tests)");
  EXPECT_THAT(menu["message"].dump(), testing::Not(HasSubstr("not found")));
}

TEST_F(SharedDaemon, RecoversFromADeletedSocketOrLock) {
  const auto first = editor();
  for (const auto& names : {std::vector{"socket"}, {"socket.lock"}, {"socket", "socket.lock"}}) {
    for (const char* name : names) fs::remove(folder / name);
    expect_twins(*editor());
  }
  expect_twins(*first);
}

TEST_F(SharedDaemon, GivesWayToAnUpgradedProgramAndKeepsItsEditors) {
  const fs::path build = fs::path(COGNATE_PROGRAM).parent_path().parent_path();
  for (const char* part : {"lib", "libexec", "share"})
    fs::create_symlink(build / part, folder / part);
  const fs::path program = folder / "bin/cognate";
  fs::create_directory(program.parent_path());
  fs::copy(COGNATE_PROGRAM, program);
  const auto before = editor({program});
  const pid_t old_daemon = listener();
  const auto same = editor({program});
  EXPECT_EQ(listener(), old_daemon);

  fs::remove(program);
  fs::copy(COGNATE_PROGRAM, program);
  const auto after = editor({program});
  EXPECT_NE(listener(), old_daemon);
  expect_twins(*before);
  expect_twins(*after);
}

TEST_F(SharedDaemon, OutlivesTheWorkspaceThatItWasStartedIn) {
  const Folder gone;
  const auto first = editor({"--chdir=" + gone.path().string(), COGNATE_PROGRAM});
  fs::remove(gone.path());
  const auto second = editor();
  expect_twins(*second);
  ports.write(".cognate.toml", "[diagnostics]\ntwin = 'loud'\n");
  EXPECT_THAT(second->receive("window/showMessage")["message"].get<std::string>(),
              HasSubstr((ports / ".cognate.toml:2").string()));
}

}  // namespace
}  // namespace cognate::tests
