// One HTTP request, by libcurl.
#pragma once

#include <functional>
#include <map>
#include <string>
#include "analysis/context.h"

namespace cognate::generation {

struct HttpRequest {
  std::string url;
  std::string token;  // sent as a bearer, and only to the host of `url`
  std::string json;   // posted unless it is empty
  bool only_headers = false;
  bool follows_redirects = false;
  std::uint64_t resume_from = 0;
  double timeout_seconds = 0;  // 0 to wait as long as bytes come
  std::string label;           // for progress; without one, none is reported
  // Takes the body of a success in place of the response. False stops the transfer.
  std::function<bool(std::string_view)> sink;
};

struct HttpResponse {
  long status = 0;
  std::string failure;  // why there is no whole answer; empty if there is one
  std::string body;
  std::map<std::string, std::string>
      headers;  // by lower-case name; of redirects too, the last winning
  bool was_redirected = false;
  bool cannot_resume = false;

  bool succeeded() const { return failure.empty() && status < 300; }
};

// Throws only Cancelled.
HttpResponse perform(const HttpRequest& request, const Context& context);

struct Address {
  bool is_encrypted = false;
  bool is_loopback = false;
  bool has_credentials = false;
};

// All false for what is no URL.
Address address_of(const std::string& url);

}  // namespace cognate::generation
