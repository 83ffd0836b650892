// The thread that watches the clock and the signals while a command works.
#pragma once

namespace runir::cli {

// Call it before any other thread starts. From then on, work that passes a second shows its time on
// a terminal, and an interrupt removes half-written outputs before it ends the process. So does
// the truncation of a mapped file. If
// `timeout` is positive, whatever has not stopped by itself a little after that many seconds is
// ended with kExitInvalid.
void StartWatchdog(double timeout);

// Adds "done of total" to the time shown. Any thread may call it.
void SetProgress(int done, int total);

}  // namespace runir::cli
