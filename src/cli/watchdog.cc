#include "src/cli/watchdog.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <system_error>
#include <thread>

#include "runir/outputs.h"
#include "src/cli/console.h"

namespace runir::cli {
namespace {

std::atomic<int> steps_done = 0;
std::atomic<int> steps_in_all = 0;

std::atomic<bool> file_was_truncated = false;

// Reading a mapped file past its new end raises SIGBUS. Removing partial outputs is not safe in a
// handler, so that is left to the watching thread, if it comes in time.
void OnBusError(int /*signal*/) {
  constexpr std::string_view kMessage =
      "run-ir: error: a file became shorter while it was being read; is it still being written?\n";
  if (!file_was_truncated.exchange(true)) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  }
  sleep(2);
  _exit(kExitInvalid);
}

// A signal that the caller ignores, as nohup does, stays ignored.
sigset_t Interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  return signals;
}

[[noreturn]] void WatchClockAndSignals(sigset_t interrupts, double timeout) {
  constexpr timespec kOneSecond = {.tv_sec = 1};
  for (int seconds = 1;; ++seconds) {
    if (const int signal = sigtimedwait(&interrupts, nullptr, &kOneSecond); signal > 0) {
      DiscardPartialOutputs();
      EraseProgress();
      // The caller must see which signal ended the process.
      pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
      std::raise(signal);
      _exit(128 + signal);  // A container's first process survives its own signals.
    }
    if (file_was_truncated) {
      DiscardPartialOutputs();
      _exit(kExitInvalid);
    }
    if (timeout > 0 && seconds >= timeout + 1) {
      DiscardPartialOutputs();
      EraseProgress();
      // PrintError would wait for stdout, which may be what is stuck.
      std::fputs("run-ir: error: the time limit was reached\n", stderr);
      _exit(kExitInvalid);
    }
    const int total = steps_in_all;
    const std::string steps =
        total > 0 ? fmt::format("{} of {} done, ", int{steps_done}, total) : "";
    ShowProgress(fmt::format("working, {}{} s", steps, seconds));
  }
}

}  // namespace

void StartWatchdog(double timeout) {
  std::signal(SIGBUS, OnBusError);
  const sigset_t interrupts = Interrupts();
  pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
  try {
    std::thread(WatchClockAndSignals, interrupts, timeout).detach();
  } catch (const std::system_error&) {
    // At a limit on threads, the command can still do its work with --threads=1.
    pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
  }
}

void SetProgress(int done, int total) {
  steps_done = done;
  steps_in_all = total;
}

}  // namespace runir::cli
