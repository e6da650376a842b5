#include "tests/support/http_server.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cognate::tests {

HttpServer::HttpServer(Handler handler)
    : handler_(std::move(handler)), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  if (socket_ < 0 || bind(socket_, any, size) != 0 || listen(socket_, 8) != 0 ||
      getsockname(socket_, any, &size) != 0)
    throw std::runtime_error("cannot listen on loopback");
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
         close(connection))
      answer(connection);
  });
}

HttpServer::~HttpServer() {
  shutdown(socket_, SHUT_RDWR);
  thread_.join();
  close(socket_);
}

std::vector<HttpServer::Request> HttpServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void HttpServer::answer(int connection) {
  std::string bytes;
  std::size_t head = std::string::npos;
  for (std::size_t wanted = SIZE_MAX; bytes.size() < wanted;) {
    std::array<char, 4096> block{};
    const ssize_t count = recv(connection, block.data(), block.size(), 0);
    if (count <= 0) return;
    head = bytes.append(block.data(), count).find("\r\n\r\n");
    const std::size_t length = bytes.find("Content-Length: ");
    if (head != std::string::npos)
      wanted = head + 4 + (length < head ? std::stoul(bytes.substr(length + 16)) : 0);
  }
  const Request request{bytes.substr(0, head), bytes.substr(head + 4)};
  {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
  }
  const std::string reply = handler_(request);
  send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
}

std::string http_reply(int status, const std::string& body, const std::string& headers) {
  return "HTTP/1.1 " + std::to_string(status) +
         " X\r\nConnection: close\r\nContent-Length: " + std::to_string(body.size()) + "\r\n" +
         headers + "\r\n" + body;
}

std::string chat_reply(const std::string& text, const std::string& finish_reason) {
  const nlohmann::json choice{{"message", {{"content", text}}}, {"finish_reason", finish_reason}};
  return http_reply(200, nlohmann::json{{"choices", nlohmann::json::array({choice})}}.dump());
}

}  // namespace cognate::tests
