#include "analysis/repair/model/checkpoint.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/syntax/characters.h"
#include "analysis/workspace/cache.h"
#include "analysis/workspace/disk.h"
#include "models/files/library.h"
#include "support/error.h"
#include "support/platform/environment.h"
#include "support/platform/own_process.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr const char* kConfig = "config.json";
constexpr const char* kTokenizer = "tokenizer.json";
constexpr const char* kWeights = "model.safetensors";
constexpr const char* kShardIndex = "model.safetensors.index.json";

// Safe as one part of a path and of a URL.
bool is_plain_name(std::string_view name) {
  return !name.empty() && name[0] != '.' && std::ranges::all_of(name, [](char c) {
    return c > 0 && (syntax::is_word_character(c) || c == '-' || c == '.');
  });
}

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

models::LanguageModelShape shape_in(const fs::path& folder) {
  return models::LanguageModelShape::parse(workspace::read_utf8(folder / kConfig),
                                           folder / kConfig);
}

Tokenizer tokenizer_in(const fs::path& folder) {
  return Tokenizer::parse(workspace::read_utf8(folder / kTokenizer), folder / kTokenizer);
}

// Returns why it failed, or nothing.
std::optional<std::string> download(const std::string& model, const fs::path& file,
                                    const Context& context) {
  const std::string url =
      fmt::format("{}/{}/resolve/main/{}", own_variable("HF_ENDPOINT", "https://huggingface.co"),
                  model, file.filename().string());
  struct Transfer {
    std::ofstream out;
    std::string name;
    const Context& context;
  } transfer{std::ofstream(file, std::ios::binary), file.filename(), context};
  const curl_write_callback write = [](char* bytes, std::size_t, std::size_t size, void* data) {
    return static_cast<Transfer*>(data)->out.write(bytes, static_cast<std::streamsize>(size)) ? size
                                                                                              : 0;
  };
  const curl_xferinfo_callback report = [](void* data, curl_off_t total, curl_off_t done,
                                           curl_off_t, curl_off_t) {
    const Transfer& own = *static_cast<Transfer*>(data);
    if (own.context.on_progress && total > 0) own.context.on_progress(own.name, done, total);
    return own.context.stop.stop_requested() ? 1 : 0;
  };
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  std::array<char, CURL_ERROR_SIZE> cause{};
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_WRITEFUNCTION, write);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, report);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, 300L);
  if (const char* authorities = std::getenv("SSL_CERT_FILE")) set(CURLOPT_CAINFO, authorities);
  if (const char* token = std::getenv("HF_TOKEN")) {
    set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    set(CURLOPT_XOAUTH2_BEARER, token);
  }
  const CURLcode code = curl_easy_perform(curl.get());
  transfer.out.close();
  if (context.stop.stop_requested()) throw Cancelled();
  if (code == CURLE_OK && transfer.out) return std::nullopt;
  fs::remove(file);
  return fmt::format("cannot download {}: {}", url,
                     code == CURLE_OK ? "the disk is full" : cause.data());
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& folder, const models::LanguageModelApi::Running& running)
    : shape(shape_in(folder)), tokenizer(tokenizer_in(folder)) {
  if (std::cmp_greater(tokenizer.size(), shape.vocabulary))
    throw Error((folder / kTokenizer).string() + " has more tokens than the model");
  std::optional<models::TensorFile> weights;
  for (const std::string& name : weights_files(folder)) {
    auto shard = models::TensorFile::read_foreign(folder / name);
    if (weights) {
      weights->arrays.merge(shard.arrays);
    } else {
      weights = std::move(shard);
    }
  }
  network = models::load_api<models::LanguageModelApi>().load(shape, *weights, running);
}

fs::path pulled_models_folder() {
  const fs::path cache = workspace::Cache::default_folder();
  if (cache.empty()) throw Error("there is no folder for models: set HOME or XDG_CACHE_HOME");
  return cache / "models";
}

fs::path pull_model(const std::string& name, const Context& context) {
  const std::size_t slash = name.find('/');
  if (slash == std::string::npos || !is_plain_name(name.substr(0, slash)) ||
      !is_plain_name(name.substr(slash + 1)))
    throw Error("'" + name + "' is not a model's name, such as Qwen/Qwen2.5-Coder-0.5B");
  fs::path folder = pulled_models_folder() / name;
  const fs::path draft =
      pulled_models_folder() / fmt::format(".partial-{}", platform::process_id());
  fs::create_directories(draft);
  try {
    const auto need = [&](const std::string& file) {
      if (const auto failure = download(name, draft / file, context)) throw Error(*failure);
    };
    // The small files tell whether the large ones are worth fetching.
    need(kConfig);
    models::LanguageModelShape::parse(workspace::read_utf8(draft / kConfig), name);
    need(kTokenizer);
    Tokenizer::parse(workspace::read_utf8(draft / kTokenizer), name + "/" + kTokenizer);
    download(name, draft / kShardIndex, context);  // only a model in several files has one
    for (const std::string& file : weights_files(draft)) need(file);
    fs::remove_all(folder);
    fs::create_directories(folder.parent_path());
    fs::rename(draft, folder);
  } catch (...) {
    fs::remove_all(draft);
    throw;
  }
  return folder;
}

}  // namespace cognate::repair
