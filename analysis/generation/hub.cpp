#include "analysis/generation/hub.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <algorithm>
#include <condition_variable>
#include <fstream>
#include <nlohmann/json.hpp>
#include "analysis/generation/http.h"
#include "analysis/repair/model/tokenizer.h"
#include "analysis/syntax/characters.h"
#include "analysis/workspace/cache.h"
#include "analysis/workspace/disk.h"
#include "models/files/language_model.h"
#include "support/error.h"
#include "support/platform/environment.h"
#include "support/text.h"

namespace cognate::generation {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWeights = "model.safetensors";
constexpr const char* kShardIndex = "model.safetensors.index.json";
constexpr int kAttempts = 5;  // in a row that bring no new bytes
constexpr std::chrono::milliseconds kFirstPause{250};

// Safe as one part of a path and of a URL.
bool is_plain_name(std::string_view name) {
  return !name.empty() && name[0] != '.' && std::ranges::all_of(name, [](char c) {
    return c > 0 && (syntax::is_word_character(c) || c == '-' || c == '.');
  });
}

// Where the hub's own tools look for it.
std::string hub_token() {
  if (std::string token = own_variable("HF_TOKEN"); !token.empty()) return token;
  const fs::path cache = own_variable("XDG_CACHE_HOME", (own_variable("HOME") + "/.cache").c_str());
  const fs::path home = own_variable("HF_HOME", (cache / "huggingface").c_str());
  const fs::path file = own_variable("HF_TOKEN_PATH", (home / "token").c_str());
  std::error_code absent;
  return fs::is_regular_file(file, absent) ? std::string(trim(workspace::read_utf8(file))) : "";
}

std::string sha256_of(const fs::path& file) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  EVP_DigestInit_ex(hash.get(), EVP_sha256(), nullptr);
  std::ifstream in(file, std::ios::binary);
  for (std::vector<char> block(1U << 20U); in.read(block.data(), std::ssize(block)).gcount() > 0;)
    EVP_DigestUpdate(hash.get(), block.data(), in.gcount());
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(hash.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

class Download {
 public:
  Download(const std::string& model, fs::path file, const Context& context)
      : url_(fmt::format("{}/{}/resolve/main/{}",
                         own_variable("HF_ENDPOINT", "https://huggingface.co"), model,
                         file.filename().string())),
        file_(std::move(file)),
        context_(context) {}

  // False if the hub has no such file and it is `optional`.
  bool fetch(bool optional = false) {
    const HttpResponse head = with_retries([&] { return perform(request(true), context_); });
    if (optional && head.status == 404) return false;
    require(head);
    const std::string checksum = checksum_in(head);
    if (!checksum.empty() && fs::exists(file_) && sha256_of(file_) == checksum) return true;

    // Only the beginning of the very same file is gone on from.
    part_ = file_.string() + "." + checksum + ".part";
    if (checksum.empty()) fs::remove(part_);
    require(with_retries([&] { return append(); }));
    if (!checksum.empty() && sha256_of(part_) != checksum) {
      fs::remove(part_);
      throw Error(url_ + " does not match its checksum; pull it again");
    }
    fs::rename(part_, file_);
    return true;
  }

 private:
  HttpRequest request(bool only_headers) const {
    return {
        .url = url_, .token = hub_token(), .only_headers = only_headers, .follows_redirects = true};
  }

  // The hub gives a large file's SHA-256 as its tag. The tags of the hosts that it redirects to
  // mean something else.
  static std::string checksum_in(HttpResponse head) {
    const std::string tag(
        trim(head.headers[head.was_redirected ? "x-linked-etag" : "etag"], "W/\""));
    return tag.size() == 64 && tag.find_first_not_of("0123456789abcdef") == std::string::npos ? tag
                                                                                              : "";
  }

  std::uintmax_t fetched() const { return fs::exists(part_) ? fs::file_size(part_) : 0; }

  HttpResponse append() const {
    HttpRequest rest = request(false);
    rest.resume_from = fetched();
    rest.label = file_.filename();
    std::ofstream out(part_, std::ios::binary | std::ios::app);
    rest.sink = [&](std::string_view bytes) { return (out << bytes).good(); };
    HttpResponse response = perform(rest, context_);
    if (!out.flush()) throw Error("cannot write " + part_.string());
    if (response.cannot_resume) fs::remove(part_);
    return response;
  }

  HttpResponse with_retries(const std::function<HttpResponse()>& attempt) const {
    std::uintmax_t most = fetched();
    for (int failures = 0;;) {
      HttpResponse response = attempt();
      const bool is_final = response.status >= 400 && response.status < 500 &&
                            response.status != 408 && response.status != 429 &&
                            !response.cannot_resume;
      failures = fetched() > most ? 1 : failures + 1;
      most = std::max(most, fetched());
      if ((response.succeeded() && !response.cannot_resume) || is_final || failures == kAttempts)
        return response;
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(
          lock, context_.stop, kFirstPause * (1U << static_cast<unsigned>(failures - 1)),
          [] { return false; });
    }
  }

  void require(const HttpResponse& response) const {
    if (response.succeeded()) return;
    const bool is_refused = response.status == 401 || response.status == 403;
    throw Error(fmt::format(
        "cannot download {}: {}{}", url_,
        response.failure.empty() ? fmt::format("status {}", response.status) : response.failure,
        is_refused ? "; a gated model needs a token, in HF_TOKEN or from `hf auth login`" : ""));
  }

  std::string url_;
  fs::path file_;
  fs::path part_;
  const Context& context_;
};

}  // namespace

std::set<std::string> weights_files(const fs::path& folder) try {
  if (!fs::exists(folder / kShardIndex)) return {kWeights};
  std::set<std::string> names;
  const auto index = nlohmann::json::parse(workspace::read_utf8(folder / kShardIndex));
  for (const auto& name : index.at("weight_map")) names.insert(name.get<std::string>());
  if (names.empty() || !std::ranges::all_of(names, is_plain_name))
    throw Error((folder / kShardIndex).string() + " does not name files beside it");
  return names;
} catch (const nlohmann::json::exception&) {
  throw Error((folder / kShardIndex).string() + " is damaged");
}

fs::path pulled_models_folder() {
  const fs::path cache = workspace::Cache::default_folder();
  if (cache.empty()) throw Error("there is no folder for models: set HOME or XDG_CACHE_HOME");
  return cache / "models";
}

fs::path checkpoint_folder(const std::string& name) {
  if (fs::is_directory(name)) return name;
  if (fs::path pulled = pulled_models_folder() / name; fs::is_directory(pulled)) return pulled;
  throw Error(fmt::format(
      "there is no model {0}: name a folder or a URL, or run `cognate models pull {0}`", name));
}

fs::path pull_model(const std::string& name, const Context& context) {
  const std::size_t slash = name.find('/');
  if (slash == std::string::npos || !is_plain_name(name.substr(0, slash)) ||
      !is_plain_name(name.substr(slash + 1)))
    throw Error("'" + name + "' is not a model's name, such as Qwen/Qwen2.5-Coder-0.5B");
  fs::path folder = pulled_models_folder() / name;
  const fs::path draft = pulled_models_folder().parent_path() / "downloads" / name;
  fs::create_directories(draft);
  std::set<std::string> wanted{kConfig, kTokenizer};

  // The small files tell whether the large ones are worth fetching.
  Download(name, draft / kConfig, context).fetch();
  models::LanguageModelShape::parse(workspace::read_utf8(draft / kConfig), name);
  Download(name, draft / kTokenizer, context).fetch();
  repair::Tokenizer::parse(workspace::read_utf8(draft / kTokenizer), name + "/" + kTokenizer);
  fs::remove(draft / kShardIndex);
  if (Download(name, draft / kShardIndex, context).fetch(true)) wanted.insert(kShardIndex);
  for (const std::string& file : weights_files(draft)) {
    // A shard of an earlier pull may still be right.
    std::error_code absent;
    fs::create_hard_link(folder / file, draft / file, absent);
    Download(name, draft / file, context).fetch();
    models::TensorFile::read_foreign(draft / file);
    wanted.insert(file);
  }
  for (const fs::path& file :
       std::vector<fs::path>(fs::directory_iterator(draft), fs::directory_iterator())) {
    if (!wanted.contains(file.filename())) fs::remove(file);
  }
  fs::remove_all(folder);
  fs::create_directories(folder.parent_path());
  fs::rename(draft, folder);
  return folder;
}

}  // namespace cognate::generation
