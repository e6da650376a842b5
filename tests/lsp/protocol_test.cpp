#include <gtest/gtest.h>

#include <random>

#include "lsp/protocol/position.h"
#include "lsp/protocol/uri.h"
#include "lsp/transport/framing.h"

namespace cognate::lsp {
namespace {

TEST(Framing, ChunksDoNotMatter) {
  const std::string stream = frame("one") + "Content-Type: x\r\ncontent-length:2\r\n\r\n{}" +
                             "Content-Length: -1\r\n\r\nlost" + frame("") + "junk\r\n\r\n" +
                             frame(std::string(10'000, 'x'));
  const std::vector<Frame> expected = {
      {.body = "one"}, {.body = "{}"},           {Frame::Kind::BadHeader},
      {.body = ""},    {Frame::Kind::BadHeader}, {.body = std::string(10'000, 'x')}};
  std::mt19937 random(1);
  for (const std::size_t longest : {1, 2, 7, 50, 20'000}) {
    FrameReader reader;
    std::vector<Frame> frames;
    for (std::size_t at = 0, size = 0; at < stream.size(); at += size) {
      size = 1 + (random() % longest);
      reader.feed(std::string_view(stream).substr(at, size));
      while (const auto next = reader.next()) frames.push_back(*next);
    }
    EXPECT_EQ(frames, expected) << longest;
  }
}

TEST(Uri, AnyNameSurvivesTheRoundTrip) {
  const std::filesystem::path path = "/a b/#1/100%/caf\xC3\xA9/\xE9?.py";
  EXPECT_EQ(uri_of_path(path), "file:///a%20b/%231/100%25/caf%C3%A9/%E9%3F.py");
  EXPECT_EQ(path_of_uri(uri_of_path(path)), path);
}

TEST(Uri, ReadsWhatEditorsWrite) {
  EXPECT_EQ(path_of_uri("file:/a/b%2b+/100%"), "/a/b++/100%");
  EXPECT_EQ(path_of_uri("file://localhost/a/"), "/a");
  for (const char* other : {"untitled:a.py", "git:/a.py", "file://host/a.py", "file:///a%00"}) {
    EXPECT_EQ(path_of_uri(other), std::nullopt) << other;
  }
}

TEST(Position, CountsUnitsOfEitherEncoding) {
  const syntax::Source source("a\r\n😀é\xE9x\ry");
  const auto x = static_cast<std::uint32_t>(source.text().find('x'));
  for (const auto& [encoding, units] : {std::pair(Encoding::Utf16, 4U), {Encoding::Utf8, 7U}}) {
    EXPECT_EQ(position_of(source, x, encoding), (Position{1, units}));
    EXPECT_EQ(offset_of(source, {1, units}, encoding), x);
    EXPECT_EQ(offset_of(source, {1, 99}, encoding), x + 1);
    EXPECT_EQ(offset_of(source, {2, 0}, encoding), x + 2);
    EXPECT_EQ(offset_of(source, {1, 1}, encoding), source.line(2).begin) << "never splits 😀";
    EXPECT_EQ(offset_of(source, {UINT32_MAX, 0}, encoding), source.text().size());
  }
}

}  // namespace
}  // namespace cognate::lsp
