#include "cli/interrupt.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace cognate::cli {
namespace {

std::atomic<int> received_signal;

}  // namespace

int run_interruptibly(Context context, const std::function<int(const Context&)>& work) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int number) { received_signal = number; });
  std::stop_source source;
  context.stop = source.get_token();
  // A handler may only set a flag, so a thread passes it on.
  const std::jthread watcher([&](const std::stop_token& finished) {
    while (!finished.stop_requested() && received_signal == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    source.request_stop();
  });
  try {
    return work(context);
  } catch (const Cancelled&) {
    std::signal(received_signal, SIG_DFL);
    std::raise(received_signal);
    throw;
  }
}

}  // namespace cognate::cli
