// How the server follows the disk, its settings and its folders.
#include <gmock/gmock.h>

#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kPython = "python/ranges.py";

std::vector<std::string> twins_in_go(const std::string& path) {
  return {"Twin of " + path + ":3", "Twin of " + path + ":17"};
}

class ServerWorkspace : public testing::Test {
 protected:
  ServerWorkspace() { fs::remove_all(ports / "cpp"); }

  void start() {
    client.initialize(ports.path());
    client.open(kPython);
    client.await(kPython, "twin", twins_in_go("go/ranges.go"));
  }

  Ports ports;
  LanguageClient client;
};

TEST_F(ServerWorkspace, PicksUpABranchSwitch) {
  commit_all(ports.path());
  run(ports.path(), {"git", "switch", "-c", "moved"});
  ports.write("lib/deep/a b#é%.GO", ports.read("go/ranges.go"));
  fs::remove_all(ports / "go");
  commit_all(ports.path());
  run(ports.path(), {"git", "switch", "main"});
  start();
  run(ports.path(), {"git", "switch", "moved"});
  client.await(kPython, "twin", twins_in_go("lib/deep/a b#é%.GO"));
  fs::remove(ports / "lib/deep/a b#é%.GO");
  client.await(kPython, "twin", {});
}

TEST_F(ServerWorkspace, FollowsAFolderThatGoesAndComesBack) {
  const Folder top;
  const fs::path root = top / "parent/project";
  const auto restore = [&] { fs::copy(ports.path(), root, fs::copy_options::recursive); };
  fs::create_directory(top / "parent");
  restore();
  LanguageClient inside({}, {}, {"--chdir=" + root.string(), COGNATE_PROGRAM});
  inside.initialize(root);
  inside.open(kPython);
  const auto expect_twins = [&](const std::vector<std::string>& twins) {
    inside.await(kPython, "twin", twins);
  };
  expect_twins(twins_in_go("go/ranges.go"));

  fs::remove_all(root);
  expect_twins({});
  restore();
  expect_twins(twins_in_go("go/ranges.go"));
  for (const fs::path& moved : {root, root.parent_path()}) {
    fs::rename(moved, top / "away");
    expect_twins({});
    fs::rename(top / "away", moved);
    expect_twins(twins_in_go("go/ranges.go"));
  }
  fs::rename(root / "go", root / "lib");
  expect_twins(twins_in_go("lib/ranges.go"));
}

TEST_F(ServerWorkspace, FindsAPortThatIsClonedLater) {
  ports.write("python/.cognate.toml", "ports = ['../later']\n");
  client.initialize(ports / "python");
  client.open("ranges.py");
  EXPECT_THAT(client.diagnostics("ranges.py"), IsEmpty());
  fs::rename(ports / "go", ports / "later");
  client.await("ranges.py", "twin", twins_in_go("../later/ranges.go"));
}

TEST_F(ServerWorkspace, ReloadsSettingsAndSurvivesBadOnes) {
  start();
  ports.write(".cognate.toml", "[diagnostics]\ntwin = 'loud'\n");
  EXPECT_THAT(client.receive("window/showMessage")["message"].get<std::string>(),
              HasSubstr(".cognate.toml:2"));
  EXPECT_EQ(client.request("cognate/status")["result"]["state"], "error");
  EXPECT_EQ(client.request("cognate/status")["result"]["location"]["range"]["start"]["line"], 1);
  client.receive("textDocument/publishDiagnostics", [&](const Json& params) {
    return params["uri"] == client.uri(".cognate.toml") && params["diagnostics"].size() == 1;
  });
  EXPECT_THAT(client.messages(kPython, "twin"), SizeIs(2));

  ports.write(".cognate.toml", "[diagnostics]\ntwin = 'off'\n");
  client.await(".cognate.toml", "settings", {});
  client.await(kPython, "twin", {});
  client.notify("workspace/didChangeConfiguration",
                Json::parse(R"({"settings": {"cognate": {"diagnostics": {"twin": "error"}}}})"));
  EXPECT_EQ(client.diagnostics(kPython).at(0)["severity"], 1);
}

TEST_F(ServerWorkspace, RefusesMoreSourceThanItShouldHold) {
  for (int number = 0; number < 65; ++number) {
    fs::resize_file(ports.write(std::to_string(number) + ".c", ""), std::size_t{8} << 20U);
  }
  client.initialize(ports.path());
  EXPECT_THAT(client.receive("window/showMessage")["message"].get<std::string>(),
              HasSubstr("over 512 MiB"));
  client.open(kPython);
  EXPECT_THAT(client.diagnostics(kPython), IsEmpty());
}

TEST_F(ServerWorkspace, FindsTwinsAcrossFolders) {
  client.initialize(ports / "python");
  client.open("ranges.py");
  EXPECT_THAT(client.diagnostics("ranges.py"), IsEmpty());
  const Json folders = Json::array({{{"uri", client.uri("../go")}}});
  client.notify("workspace/didChangeWorkspaceFolders", {{"event", {{"added", folders}}}});
  EXPECT_EQ(client.messages("ranges.py", "twin"), twins_in_go("../go/ranges.go"));
  client.notify("workspace/didChangeWorkspaceFolders", {{"event", {{"removed", folders}}}});
  EXPECT_THAT(client.diagnostics("ranges.py"), IsEmpty());
}

TEST_F(ServerWorkspace, FindsTwinsInPortsAndWarnsOfMissingOnes) {
  ports.write("python/.cognate.toml", "ports = ['../go', '../rust']\n");
  client.initialize(ports / "python");
  client.open("ranges.py");
  EXPECT_EQ(client.messages("ranges.py", "twin"), twins_in_go("../go/ranges.go"));
  EXPECT_THAT(client.receive("window/showMessage")["message"].get<std::string>(),
              HasSubstr("rust does not exist"));
}

TEST_F(ServerWorkspace, FindsTheProjectOfAFileOpenedAlone) {
  client.initialize(ports.path(), {{"rootUri", nullptr}});
  client.open(kPython);
  EXPECT_EQ(client.messages(kPython, "twin"), twins_in_go("../go/ranges.go"));
}

TEST_F(ServerWorkspace, KeepsTheEditorsPathThroughALink) {
  const Folder elsewhere;
  fs::create_directory_symlink(ports.path(), elsewhere / "link");
  client.initialize(elsewhere / "link");
  client.open(kPython);
  const Json name = client.diagnostics(kPython).at(0)["range"];
  EXPECT_THAT(client.messages(kPython, "clone"), IsEmpty());
  EXPECT_EQ(client.actions(kPython, name).at(0)["command"]["arguments"][0]["uri"],
            client.uri("go/ranges.go"));
}

}  // namespace
}  // namespace cognate::tests
