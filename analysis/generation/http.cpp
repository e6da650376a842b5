#include "analysis/generation/http.h"

#include <curl/curl.h>
#include <algorithm>
#include <array>
#include <memory>
#include "support/text.h"

namespace cognate::generation {
namespace {

constexpr std::size_t kMaxBodyBytes = 1U << 22U;
constexpr long kConnectSeconds = 20;
constexpr long kSilentSeconds = 300;

struct Transfer {
  const HttpRequest& request;
  const Context& context;
  CURL* curl;
  HttpResponse response;
};

std::size_t take_body(char* bytes, std::size_t /*one*/, std::size_t size, void* data) {
  auto& [request, context, curl, response] = *static_cast<Transfer*>(data);
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  if (request.sink && response.status < 300) return request.sink({bytes, size}) ? size : 0;
  return response.body.append(bytes, size).size() <= kMaxBodyBytes ? size : 0;
}

std::size_t take_header(char* bytes, std::size_t /*one*/, std::size_t size, void* data) {
  const std::string_view line(bytes, size);
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
    static_cast<Transfer*>(data)->response.headers[lower_case(line.substr(0, colon))] =
        trim(line.substr(colon + 1));
  return size;
}

int report(void* data, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/,
           curl_off_t /*sent*/) {
  const auto& [request, context, curl, response] = *static_cast<Transfer*>(data);
  if (context.on_progress && total > 0 && !request.label.empty())
    context.on_progress(request.label, request.resume_from + done, request.resume_from + total);
  return context.stop.stop_requested() ? 1 : 0;
}

// Null for libcurl's own, which is not there once the library has been moved, as in the archive.
const char* authorities_file() {
  if (const char* named = std::getenv("SSL_CERT_FILE")) return named;
  const auto exists = [](const char* path) {
    std::error_code unreadable;
    return path != nullptr && std::filesystem::exists(path, unreadable);
  };
  if (exists(curl_version_info(CURLVERSION_NOW)->cainfo)) return nullptr;
  for (const char* system :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (exists(system)) return system;
  }
  return nullptr;
}

}  // namespace

Address address_of(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return {};
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owned(text, curl_free);
    return lower_case(text == nullptr ? "" : text);
  };
  const std::string host = part(CURLUPART_HOST);
  const bool is_local_number =
      host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos;
  return {part(CURLUPART_SCHEME) == "https", is_local_number || is_one_of(host, "localhost [::1]"),
          !(part(CURLUPART_USER) + part(CURLUPART_PASSWORD)).empty()};
}

HttpResponse perform(const HttpRequest& request, const Context& context) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  Transfer transfer{request, context, curl.get()};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_FOLLOWLOCATION, request.follows_redirects ? 1L : 0L);
  set(CURLOPT_NOBODY, request.only_headers ? 1L : 0L);
  set(CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(request.resume_from));
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_WRITEFUNCTION, take_body);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_HEADERFUNCTION, take_header);
  set(CURLOPT_HEADERDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, report);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  if (request.timeout_seconds > 0) {
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(1000 * request.timeout_seconds));
  } else {
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, kSilentSeconds);
  }
  // What is meant for this machine must not pass through a proxy.
  if (address_of(request.url).is_loopback) set(CURLOPT_NOPROXY, "*");
  if (const char* authorities = authorities_file()) set(CURLOPT_CAINFO, authorities);
  if (!request.token.empty()) {
    set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    set(CURLOPT_XOAUTH2_BEARER, request.token.c_str());
  }
  if (!request.json.empty()) {
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_POSTFIELDS, request.json.c_str());
  }
  const CURLcode code = curl_easy_perform(curl.get());
  if (context.stop.stop_requested()) throw Cancelled();

  HttpResponse& response = transfer.response;
  long redirects = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &response.status);
  curl_easy_getinfo(curl.get(), CURLINFO_REDIRECT_COUNT, &redirects);
  response.was_redirected = redirects > 0;
  response.cannot_resume =
      response.status == 416 ||
      (response.status < 300 && (code == CURLE_RANGE_ERROR || code == CURLE_BAD_DOWNLOAD_RESUME));
  if (code == CURLE_FILE_COULDNT_READ_FILE) response.status = 404;
  if (code != CURLE_OK)
    response.failure = cause[0] != '\0' ? cause.data() : curl_easy_strerror(code);
  return std::move(response);
}

}  // namespace cognate::generation
