// Work in progress as an editor shows it, from when the editor agrees until this is destroyed.
#pragma once

#include <memory>
#include <string>

namespace cognate::lsp {

class Rpc;

class ProgressBar {
 public:
  struct Options {
    std::string token;
    std::string title;
    bool cancellable = false;
  };

  // `rpc` must outlive it.
  ProgressBar(Rpc& rpc, Options options);
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  void report(std::string message);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace cognate::lsp
