#include "analysis/workspace/cache.h"

#include <gtest/gtest.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

#include "analysis/workspace/cached_parse.h"
#include "tests/support/folder.h"
#include "tests/support/snippet.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;
using tests::Folder;

std::string value_of(std::uint64_t key) {
  std::string value(20'000, static_cast<char>(key));
  return value;
}

void fill(const Folder& folder, std::uint64_t count) {
  Cache cache(folder.path());
  for (std::uint64_t key = 0; key < count; ++key) cache.put("test", key, value_of(key));
}

void expect_usable(const Folder& folder) {
  Cache(folder.path()).put("fresh", 1, "kept");
  Cache cache(folder.path());
  EXPECT_EQ(cache.get("fresh", 1), "kept");
  for (std::uint64_t key = 0; key < 20; ++key) {
    EXPECT_EQ(cache.get("test", key).value_or(value_of(key)), value_of(key));
  }
}

TEST(Cache, SharesEntriesByKindAndKey) {
  const Folder folder;
  Cache writer(folder.path());
  Cache reader(folder.path());
  writer.put("test", 1, std::string("a\0b", 3));
  EXPECT_EQ(writer.get("test", 1), std::string("a\0b", 3));
  writer.flush();
  EXPECT_EQ(reader.get("test", 1), std::string("a\0b", 3));
  EXPECT_EQ(reader.get("other", 1), std::nullopt);
  EXPECT_EQ(reader.get("test", 2), std::nullopt);
}

TEST(Cache, DropsWhatWasUsedLongestAgo) {
  const Folder folder;
  {
    Cache cache(folder.path(), 100'000);
    for (std::uint64_t key = 0; key < 100; ++key) {
      cache.put("test", key, value_of(key));
      cache.flush();
      ASSERT_TRUE(cache.get("test", 0));
    }
    EXPECT_FALSE(cache.get("test", 1));
    EXPECT_TRUE(cache.get("test", 99));
  }
  EXPECT_LT(fs::file_size(folder / "index.sqlite"), 400'000);
}

TEST(Cache, NeverReturnsDamagedBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 30; ++round) {
    const Folder folder;
    fill(folder, 20);
    std::string bytes = folder.read("index.sqlite");
    // Most rounds hit the header and the first pages, where damage matters most.
    const std::size_t reach = round % 3 == 0 ? bytes.size() : round % 3 == 1 ? 100 : 70'000;
    for (int hit = 0; hit < 40; ++hit) bytes[random() % reach] = static_cast<char>(random());
    if (round % 5 == 0) bytes.resize(bytes.size() / 2);
    folder.write("index.sqlite", bytes);
    SCOPED_TRACE(round);
    expect_usable(folder);
  }
}

TEST(Cache, RebuildsAnotherVersionsFile) {
  const Folder folder;
  fill(folder, 1);
  constexpr std::size_t kUserVersionByte = 63;
  std::string bytes = folder.read("index.sqlite");
  bytes[kUserVersionByte] = 99;
  folder.write("index.sqlite", bytes);
  EXPECT_FALSE(Cache(folder.path()).get("test", 0));
  expect_usable(folder);
}

TEST(Cache, SurvivesWritersThatAreKilled) {
  const Folder folder;
  for (int round = 0; round < 8; ++round) {
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) {
      while (true) fill(folder, 20);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1 + (round * 7)));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    expect_usable(folder);
  }
}

// Counts how often SQLite sleeps, and does not.
class Sleeps {
 public:
  Sleeps() {
    count_ = 0;
    system_->xSleep = [](sqlite3_vfs* /*system*/, int microseconds) {
      ++count_;
      return microseconds;
    };
  }
  Sleeps(const Sleeps&) = delete;
  ~Sleeps() { system_->xSleep = sleep_; }

  static int count() { return count_; }

 private:
  static inline int count_;
  sqlite3_vfs* system_ = sqlite3_vfs_find(nullptr);
  decltype(sqlite3_vfs::xSleep) sleep_ = system_->xSleep;
};

TEST(Cache, WaitsForALockOnlyOnceAndWorksAgainAfterIt) {
  for (const char* lock : {"BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"}) {
    SCOPED_TRACE(lock);
    const Folder folder;
    fill(folder, 1);
    sqlite3* other = nullptr;
    sqlite3_open((folder / "index.sqlite").c_str(), &other);
    ASSERT_EQ(sqlite3_exec(other, lock, nullptr, nullptr, nullptr), SQLITE_OK);
    const Sleeps sleeps;
    Cache cache(folder.path());
    const auto use = [&](std::uint64_t key) {
      cache.get("test", key);
      cache.put("test", key, "new");
      cache.flush();
    };
    use(1);
    const int first = Sleeps::count();
    EXPECT_GT(first, 0);
    for (std::uint64_t key = 2; key < 20; ++key) use(key);
    EXPECT_EQ(Sleeps::count(), first);

    sqlite3_close(other);
    use(20);
    EXPECT_EQ(cache.get("test", 0), value_of(0));
    EXPECT_EQ(cache.get("test", 20), "new");
  }
}

TEST(Cache, MayBeDeletedOrUnusable) {
  const Folder folder{{"file", ""}};
  Cache cache(folder / "cache");
  cache.put("test", 1, "one");
  cache.flush();
  fs::remove_all(folder / "cache");
  cache.put("test", 2, "two");
  cache.flush();
  EXPECT_EQ(Cache(folder / "cache").get("test", 2), "two");

  Cache unusable(folder / "file" / "cache");
  unusable.put("test", 1, "one");
  unusable.flush();
  EXPECT_FALSE(unusable.get("test", 1));
}

TEST(Cache, GivesBackTheTreeThatWasParsed) {
  const Folder folder;
  Cache cache(folder.path());
  const std::string text = "// note\nclass A { int twice(int x) { return 2 * x; } };";
  const syntax::Dialect header = syntax::dialect_of("a.h").value();
  const syntax::Tree parsed = cached_parse(text, header, &cache);
  const syntax::Tree stored = cached_parse(text, header, &cache);
  EXPECT_EQ(stored.dump(0), parsed.dump(0));
  EXPECT_EQ(stored.language, tests::language("cpp"));
  EXPECT_EQ(stored.comments, parsed.comments);
  EXPECT_EQ(stored.source.text(stored.functions.at(0).name), "twice");
  EXPECT_EQ(cached_parse(text, {tests::language("java")}, &cache).language,
            tests::language("java"));
}

}  // namespace
}  // namespace cognate::workspace
