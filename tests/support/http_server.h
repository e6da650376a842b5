// A server on loopback that answers as a test says, one request at a time.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace cognate::tests {

class HttpServer {
 public:
  struct Request {
    std::string head;  // its first line and headers
    std::string body;
  };
  // Gives the bytes to send before the connection is closed.
  using Handler = std::function<std::string(const Request&)>;

  explicit HttpServer(Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }
  std::vector<Request> requests() const;

 private:
  void answer(int connection);

  Handler handler_;
  int socket_;
  int port_ = 0;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::thread thread_;
};

// Each of `headers` ends its line.
std::string http_reply(int status, const std::string& body, const std::string& headers = {});
std::string chat_reply(const std::string& text, const std::string& finish_reason = "stop");

}  // namespace cognate::tests
