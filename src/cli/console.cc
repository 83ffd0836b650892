#include "src/cli/console.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace runir::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

// A signal handler can reach nothing but a global.
struct Ticker {
  std::atomic<int> seconds = 0;
  std::atomic<int> limit = 0;
  std::atomic<int> done = 0;
  std::atomic<int> total = 0;
  std::atomic<bool> on_terminal = false;
  std::atomic<bool> is_shown = false;
};
Ticker ticker;

void WriteToStderr(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void WriteToStderr(int number) {
  char digits[16];
  WriteToStderr({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

void EraseProgress() {
  if (ticker.is_shown.exchange(false)) WriteToStderr(kEraseLine);
}

void OnTick(int) {
  const int saved_errno = errno;
  const int seconds = ++ticker.seconds;
  if (seconds == ticker.limit) {
    EraseProgress();
    WriteToStderr("run-ir: error: the time limit was reached\n");
    _exit(kExitInvalid);
  }
  if (ticker.on_terminal) {
    WriteToStderr("\rrun-ir: working, ");
    if (ticker.total > 0) {
      WriteToStderr(ticker.done);
      WriteToStderr(" of ");
      WriteToStderr(ticker.total);
      WriteToStderr(" done, ");
    }
    WriteToStderr(seconds);
    WriteToStderr(" s");
    ticker.is_shown = true;
  }
  alarm(1);
  errno = saved_errno;
}

bool StderrIsTerminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

// A located message already has its label.
void PrintLabelled(std::string_view label, std::string_view colour, std::string_view text) {
  const std::string marker = fmt::format(": {}: ", label);
  const bool has_label = text.substr(0, text.find('\n')).find(marker) != std::string_view::npos;
  std::string line = fmt::format("{}{}\n", has_label ? "" : "run-ir" + marker, text);
  const char* no_color = std::getenv("NO_COLOR");
  if (StderrIsTerminal() && (no_color == nullptr || *no_color == '\0')) {
    line.replace(line.find(marker), marker.size(),
                 fmt::format(": \033[1;{}m{}:\033[0m ", colour, label));
  }
  std::fflush(stdout);
  EraseProgress();
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace

int ExitCodeOf(const absl::Status& status) {
  if (status.ok()) return kExitSuccess;
  if (absl::IsAborted(status)) return kExitFault;
  return absl::IsUnimplemented(status) || absl::IsInternal(status) ? kExitUnsupported
                                                                   : kExitInvalid;
}

void Write(std::string_view text) {
  EraseProgress();
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void PrintNote(std::string_view text) { PrintLabelled("note", "36", text); }

void PrintError(std::string_view text) { PrintLabelled("error", "31", text); }

std::string FormatBytes(double bytes) {
  if (bytes < 0x1p10) return fmt::format("{:.0f} B", bytes);
  if (bytes < 0x1p20) return fmt::format("{:.1f} KiB", bytes / 0x1p10);
  return fmt::format("{:.1f} MiB", bytes / 0x1p20);
}

void WatchTime(double timeout) {
  ticker.limit = timeout > 0 ? static_cast<int>(std::ceil(timeout)) + 1 : 0;
  ticker.on_terminal = StderrIsTerminal();
  if (ticker.limit == 0 && !ticker.on_terminal) return;
  struct sigaction action = {};
  action.sa_handler = OnTick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  alarm(1);
}

void SetProgress(int done, int total) {
  ticker.done = done;
  ticker.total = total;
}

bool OutputHasFailed() { return std::ferror(stdout) != 0; }

void Exit(int code) {
  alarm(0);
  EraseProgress();
  std::fflush(stdout);
  struct stat output = {};
  fstat(STDOUT_FILENO, &output);
  if (OutputHasFailed() && !S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode)) {
    PrintError("cannot write to standard output");
    code = std::max(code, kExitInvalid);
  }
  std::exit(code);
}

}  // namespace runir::cli
