#include "src/cli/console.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "runir/outputs.h"

namespace runir::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::atomic<bool> progress_is_shown = false;

void WriteToStderr(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

bool StderrIsTerminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void WriteAsItIs(std::string_view text, std::FILE* stream) {
  EraseProgress();
  std::fwrite(text.data(), 1, text.size(), stream);
}

// A located message already has its label.
void PrintLabelled(std::string_view label, std::string_view colour, std::string_view text) {
  const std::string marker = fmt::format(": {}: ", label);
  const bool has_label = text.substr(0, text.find('\n')).find(marker) != std::string_view::npos;
  std::string line =
      fmt::format("{}{}\n", has_label ? "" : "run-ir" + marker, EscapeControlCharacters(text));
  const char* no_color = std::getenv("NO_COLOR");
  if (StderrIsTerminal() && (no_color == nullptr || *no_color == '\0')) {
    line.replace(line.find(marker), marker.size(),
                 fmt::format(": \033[1;{}m{}:\033[0m ", colour, label));
  }
  std::fflush(stdout);
  WriteAsItIs(line, stderr);
}

}  // namespace

int ExitCodeOf(const absl::Status& status) {
  if (status.ok()) return kExitSuccess;
  if (absl::IsAborted(status)) return kExitFault;
  return absl::IsUnimplemented(status) || absl::IsInternal(status) ? kExitUnsupported
                                                                   : kExitInvalid;
}

void Write(std::string_view text) { WriteAsItIs(EscapeControlCharacters(text), stdout); }

void WriteProgramOutput(std::string_view text, std::FILE* stream) {
  static const bool kIsTerminal[] = {isatty(STDOUT_FILENO) != 0, isatty(STDERR_FILENO) != 0};
  kIsTerminal[stream == stderr] ? WriteAsItIs(EscapeControlCharacters(text), stream)
                                : WriteAsItIs(text, stream);
}

void PrintNote(std::string_view text) { PrintLabelled("note", "36", text); }

void PrintError(std::string_view text) { PrintLabelled("error", "31", text); }

std::string FormatBytes(double bytes) {
  if (bytes < 0x1p10) return fmt::format("{:.0f} B", bytes);
  if (bytes < 0x1p20) return fmt::format("{:.1f} KiB", bytes / 0x1p10);
  return fmt::format("{:.1f} MiB", bytes / 0x1p20);
}

void ShowProgress(std::string_view text) {
  if (!StderrIsTerminal()) return;
  WriteToStderr(fmt::format("\rrun-ir: {}", text));
  progress_is_shown = true;
}

void EraseProgress() {
  if (progress_is_shown.exchange(false)) WriteToStderr(kEraseLine);
}

bool OutputHasFailed() { return std::ferror(stdout) != 0; }

void Exit(int code) {
  EraseProgress();
  std::fflush(stdout);
  DiscardPartialOutputs();
  struct stat output = {};
  fstat(STDOUT_FILENO, &output);
  if (OutputHasFailed() && !S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode)) {
    PrintError("cannot write to standard output");
    code = std::max(code, kExitInvalid);
  }
  std::exit(code);
}

}  // namespace runir::cli
