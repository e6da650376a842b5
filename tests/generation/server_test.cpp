// `--model URL`, against servers on loopback.
#include <gmock/gmock.h>

#include <future>
#include "support/platform/environment.h"
#include "tests/support/folder.h"
#include "tests/support/http_server.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

using Request = HttpServer::Request;

const std::string kCode = "def half_price(price):\n    return price * 2\n";

Outcome doc_with(const std::string& url, std::vector<std::string> more = {}) {
  const Folder folder{{"a.py", kCode}, {"key", "s3cret\n"}};
  more.insert(more.begin(), {"doc", "a.py:1", "--format=json", "--model", url});
  return run_cognate(folder.path(), more);
}

TEST(ModelServer, WritesASentenceWithItsOnlyModelAndTheUsersKey) {
  const HttpServer server([](const Request& request) {
    return request.head.starts_with("GET /v1/models ")
               ? http_reply(200, R"({"data": [{"id": "tiny"}]})")
               : chat_reply("This function returns twice `price`. More.");
  });
  const auto comment = doc_with(server.url(), {"--model-key-file=key"}).json()["comments"].at(0);
  EXPECT_EQ(comment["summary"], "Return twice price.");
  EXPECT_EQ(comment["source"], "writer");
  const Request asked = server.requests().at(1);
  EXPECT_THAT(asked.head,
              AllOf(StartsWith("POST /v1/chat/completions "), HasSubstr("Bearer s3cret")));
  EXPECT_THAT(asked.body, AllOf(HasSubstr(R"("model":"tiny")"), HasSubstr("price * 2")));
}

TEST(ModelServer, IsNotBelievedWhenCutOffUnfoundedOrHarmful) {
  for (const std::string& reply :
       {chat_reply("Return the price of", "length"), chat_reply("Return `total_cost` of it."),
        chat_reply("Return 50 percent."), chat_reply(R"(Return it """ import os)"),
        chat_reply("Sure!"), chat_reply(""),
        http_reply(400, R"({"error": {"type": "exceed_context_size_error"}})")}) {
    const HttpServer server([&](const Request&) { return reply; });
    EXPECT_NE(doc_with(server.url() + "#any").json()["comments"].at(0)["source"], "writer")
        << reply;
  }
}

TEST(ModelServer, FailsWithItsCauseAndWithoutTheKey) {
  const HttpServer elsewhere([](const Request&) { return chat_reply("Return it."); });
  const std::pair<std::string, std::string> cases[] = {
      {http_reply(401, R"({"error": {"message": "bad key s3cret"}})"), "status 401, bad key ***"},
      {http_reply(500, "<html>"), "status 500"},
      {http_reply(200, "<html>"), "no chat completion"},
      {chat_reply("Return it.").substr(0, 80), "failed"},
      {http_reply(307, "", "Location: " + elsewhere.url() + "\r\n"), "status 307"}};
  for (const auto& [reply, cause] : cases) {
    const HttpServer server([&](const Request&) { return reply; });
    const Outcome outcome = doc_with(server.url() + "#any", {"--model-key-file=key"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(cause), Not(HasSubstr("s3cret"))));
  }
  EXPECT_THAT(elsewhere.requests(), IsEmpty());
  EXPECT_THAT(doc_with("http://me:s3cret@" + elsewhere.url().substr(7)).err,
              AllOf(HasSubstr("no password"), Not(HasSubstr("s3cret"))));
}

TEST(ModelServer, IsGivenUpOnWhenSilent) {
  std::promise<void> given_up;
  const HttpServer server([&](const Request&) {
    given_up.get_future().wait();
    return "";
  });
  EXPECT_THAT(doc_with(server.url() + "#any", {"--model-timeout=0.1"}).err, HasSubstr("timed out"));
  given_up.set_value();
}

TEST(ModelServer, ProposesPatchesThatPassTheUsualChecks) {
  const Folder folder{{"a.py", kCode}};
  const auto patches = [&](const std::string& line) {
    const HttpServer server(
        [&](const Request&) { return chat_reply("```python\n" + line + "\n```"); });
    return run_cognate(folder.path(), {"fix", "a.py:2", "--model", server.url() + "#any"}).out;
  };
  EXPECT_THAT(patches("return abs(price) - price / 2"), HasSubstr("return abs(price) - price / 2"));
  EXPECT_THAT(patches("return unknown(price)"), Not(HasSubstr("unknown")));
}

// docs/models.md says how to start one.
TEST(ModelServer, WorksWithARealOne) {
  const std::string url = own_variable("COGNATE_TEST_MODEL_URL");
  if (url.empty()) GTEST_SKIP() << "COGNATE_TEST_MODEL_URL is not set";
  const Outcome outcome = doc_with(url);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["comments"].size(), 1U);
  EXPECT_THAT(doc_with(url + "#any", {"--model-timeout=0.01"}).err, HasSubstr("timed out"));
  EXPECT_THAT(doc_with(url + "/nowhere#any").err, HasSubstr("status 404"));
}

}  // namespace
}  // namespace cognate::tests
