#include "analysis/workspace/cache.h"

#include <sqlite3.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "support/hash.h"
#include "support/platform/environment.h"
#include "support/platform/library.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::int64_t kSchemaVersion = 1;
constexpr std::size_t kBatchBytes = std::size_t{8} << 20U;
// Long enough for a neighbour to write a batch. A lock that outlasts it is not waited for again.
constexpr int kBusyMilliseconds = 200;
// After a read fails, the next ones are not even tried.
constexpr std::chrono::seconds kPauseAfterFailure{2};

// Times of use have a table of their own, so that marking an entry does not rewrite its bytes.
constexpr const char* kSchema = R"sql(
  PRAGMA page_size = 16384;
  PRAGMA auto_vacuum = FULL;
  PRAGMA journal_mode = WAL;
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS entries (key INTEGER PRIMARY KEY, checksum INTEGER, bytes BLOB);
  CREATE TABLE IF NOT EXISTS uses (key INTEGER PRIMARY KEY, size INTEGER, used INTEGER);
  CREATE TRIGGER IF NOT EXISTS evict AFTER DELETE ON uses
    BEGIN DELETE FROM entries WHERE key = old.key; END;
  PRAGMA user_version = 1;
  COMMIT;
)sql";

struct DatabaseError : std::exception {
  explicit DatabaseError(int code) : code(code) {}
  int code;
};

int check(int code) {
  if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) throw DatabaseError(code);
  return code;
}

// An open database, which compiles each statement once.
class Database {
 public:
  explicit Database(const fs::path& file) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open(file.c_str(), &opened);
    handle_.reset(opened);
    check(code);
  }

  sqlite3* handle() const { return handle_.get(); }
  // `sql` is a literal.
  sqlite3_stmt* prepared(const char* sql) {
    if (!statements_.contains(sql)) {
      sqlite3_stmt* made = nullptr;
      check(sqlite3_prepare_v2(handle(), sql, -1, &made, nullptr));
      statements_.try_emplace(sql, made, sqlite3_finalize);
    }
    return statements_.at(sql).get();
  }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

// One run of a statement.
class Statement {
 public:
  // Byte values must outlive it.
  template <typename... Values>
  Statement(Database& database, const char* sql, const Values&... values)
      : statement_(database.prepared(sql), sqlite3_reset) {
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
  }

  // Whether there is a row to read.
  bool step() { return check(sqlite3_step(statement_.get())) == SQLITE_ROW; }
  std::int64_t integer(int column) { return sqlite3_column_int64(statement_.get(), column); }
  std::string bytes(int column) {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {data, data + sqlite3_column_bytes(statement_.get(), column)};
  }

 private:
  void bind(int index, std::uint64_t value) {
    check(sqlite3_bind_int64(statement_.get(), index, static_cast<std::int64_t>(value)));
  }
  void bind(int index, const std::string& value) {
    check(sqlite3_bind_blob64(statement_.get(), index, value.data(), value.size(), SQLITE_STATIC));
  }

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// Entries hold raw structures and depend on code, so each build of the program has its own.
std::uint64_t build_identity() {
  const fs::path program = platform::running_program();
  return hash_combine(fs::file_size(program),
                      fs::last_write_time(program).time_since_epoch().count());
}

std::uint64_t full_key(std::string_view kind, std::uint64_t key) {
  static const std::uint64_t build = build_identity();
  return hash_combine(hash_combine(build, hash_text(kind)), key);
}

std::uint64_t checksum(std::uint64_t key, std::string_view bytes) {
  return hash_combine(key, hash_text(bytes));
}

}  // namespace

class Cache::Store {
 public:
  Store(fs::path folder, std::size_t limit) : folder_(std::move(folder)), limit_(limit) {}

  std::optional<std::string> get(std::uint64_t key) {
    std::unique_lock lock(mutex_);
    if (const auto waiting = batch_.find(key); waiting != batch_.end()) return waiting->second;
    std::optional<std::string> found;
    std::uint64_t expected = 0;
    if (Clock::now() < paused_until_) return std::nullopt;
    const bool read = attempt([&] {
      Statement row(*database_, "SELECT checksum, bytes FROM entries WHERE key = ?", key);
      if (!row.step()) return;
      expected = row.integer(0);
      found = row.bytes(1);
      used_.insert(key);
    });
    if (!read) paused_until_ = Clock::now() + kPauseAfterFailure;
    lock.unlock();
    if (found && checksum(key, *found) != expected) return std::nullopt;
    return found;
  }

  void put(std::uint64_t key, std::string bytes) {
    const std::scoped_lock lock(mutex_);
    batch_bytes_ += bytes.size();
    batch_[key] = std::move(bytes);
    if (batch_bytes_ >= kBatchBytes) write_batch();
  }

  void flush() {
    const std::scoped_lock lock(mutex_);
    if (!batch_.empty() || !used_.empty()) write_batch();
  }

 private:
  // Runs `work` on an open database, and returns whether it succeeded. A full disk or a busy
  // neighbour only costs the entries.
  template <typename Work>
  bool attempt(const Work& work) {
    if (folder_.empty()) return false;
    for (int tries = 0; tries < 2; ++tries) {
      try {
        if (!database_) open();
        work();
        return true;
      } catch (const DatabaseError& error) {
        const bool damaged = error.code == SQLITE_CORRUPT || error.code == SQLITE_NOTADB ||
                             error.code == SQLITE_ERROR;
        if (damaged && database_) empty_database();
        database_.reset();
        locked_ |= error.code == SQLITE_BUSY;
        if (!damaged) break;
      }
    }
    return false;
  }

  void open() {
    std::error_code reported_by_sqlite;
    // Entries hold pieces of the user's code.
    if (fs::create_directories(folder_, reported_by_sqlite)) {
      fs::permissions(folder_, fs::perms::owner_all, reported_by_sqlite);
    }
    sqlite3_busy_timeout(database_.emplace(folder_ / "index.sqlite").handle(),
                         locked_ ? 0 : kBusyMilliseconds);
    // What a power cut damages fails its checksum, so nothing is worth waiting for the disk.
    execute("PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 16777216");
    const std::int64_t version = schema_version();
    if (version == kSchemaVersion) return;
    if (version != 0) empty_database();
    execute(kSchema);
  }

  std::int64_t schema_version() {
    Statement version(*database_, "PRAGMA user_version");
    version.step();
    return version.integer(0);
  }

  // Unlike deleting the file, this respects the locks of other processes.
  void empty_database() {
    sqlite3_exec(database_->handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    sqlite3_db_config(database_->handle(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
    sqlite3_exec(database_->handle(), "VACUUM", nullptr, nullptr, nullptr);
    sqlite3_db_config(database_->handle(), SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr);
  }

  void execute(const char* sql) {
    check(sqlite3_exec(database_->handle(), sql, nullptr, nullptr, nullptr));
  }

  void write_batch() {
    // The user may delete the folder under a running server.
    if (std::error_code error; !fs::exists(folder_ / "index.sqlite", error)) database_.reset();
    attempt([&] {
      Database& database = *database_;
      const std::uint64_t now = std::chrono::system_clock::now().time_since_epoch().count();
      execute("BEGIN IMMEDIATE");
      for (const std::uint64_t key : used_) {
        Statement(database, "UPDATE uses SET used = ? WHERE key = ?", now, key).step();
      }
      for (const auto& [key, bytes] : batch_) {
        Statement(database, "REPLACE INTO entries VALUES (?, ?, ?)", key, checksum(key, bytes),
                  bytes)
            .step();
        Statement(database, "REPLACE INTO uses VALUES (?, ?, ?)", key, bytes.size(), now).step();
      }
      if (!batch_.empty()) evict();
      execute("COMMIT");
      locked_ = false;
      paused_until_ = {};
      sqlite3_busy_timeout(database.handle(), kBusyMilliseconds);
    });
    batch_.clear();
    used_.clear();
    batch_bytes_ = 0;
  }

  void evict() {
    Statement(*database_, R"sql(
      DELETE FROM uses WHERE (SELECT sum(size) FROM uses) > ?1 AND key IN (
        SELECT key FROM (SELECT key, sum(size) OVER (ORDER BY used DESC, key) AS newer FROM uses)
        WHERE newer > ?1)
    )sql",
              limit_)
        .step();
  }

  const fs::path folder_;
  const std::size_t limit_;
  std::mutex mutex_;
  std::optional<Database> database_;
  bool locked_ = false;  // by someone else, since the last write that succeeded
  Clock::time_point paused_until_;
  std::map<std::uint64_t, std::string> batch_;
  std::size_t batch_bytes_ = 0;
  std::set<std::uint64_t> used_;
};

fs::path Cache::default_folder() {
  // A relative path would put the cache in the user's repository; the XDG rules ignore one too.
  if (const fs::path base = own_variable("XDG_CACHE_HOME"); base.is_absolute())
    return base / "cognate";
  const fs::path home = own_variable("HOME");
  return home.is_absolute() ? home / ".cache" / "cognate" : fs::path();
}

Cache::Cache(const fs::path& folder, std::size_t limit)
    : store_(std::make_unique<Store>(folder, limit)) {}

Cache::~Cache() { flush(); }

std::optional<std::string> Cache::get(std::string_view kind, std::uint64_t key) {
  return store_->get(full_key(kind, key));
}

void Cache::put(std::string_view kind, std::uint64_t key, std::string bytes) {
  store_->put(full_key(kind, key), std::move(bytes));
}

void Cache::flush() { store_->flush(); }

}  // namespace cognate::workspace
