#include "src/plan/run/perf_map.h"

#include <fcntl.h>
#include <unistd.h>

#include <string>

#include "absl/container/flat_hash_set.h"

namespace runir::plan {

void AppendToPerfMap(const Segment& segment) {
  std::string lines;
  absl::flat_hash_set<const void*> named;
  for (const Segment::Instruction& instruction : segment.instructions) {
    if (!instruction.kernel) continue;
    const Kernel::Info& info = instruction.kernel->info();
    for (const jit::Code& code : info.code) {
      const std::span<const uint8_t> bytes = code.bytes();
      if (!named.insert(bytes.data()).second) continue;
      lines += fmt::format("{:x} {:x} runir {} {}\n", reinterpret_cast<uintptr_t>(bytes.data()),
                           bytes.size(), NameOf(info.kind), info.detail);
    }
  }
  const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0644);
  // One write, so that the lines of two threads do not mix.
  const bool written = file >= 0 && write(file, lines.data(), lines.size()) == std::ssize(lines);
  if (file >= 0) close(file);
  if (!written) FailInvalid("cannot write {}", path);
}

}  // namespace runir::plan
