#include "runtime/memory_limit.h"

#include <unistd.h>

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/cgroup.h"
#include "runtime/error.h"

namespace runir {
namespace {

thread_local const std::shared_ptr<MemoryLimit>* current_limit = nullptr;

size_t MachineMemory() {
  return std::min(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), ReadCgroupLimits().memory_bytes);
}

std::string SizeToString(size_t bytes) {
  constexpr const char* kUnits[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double size = static_cast<double>(bytes);
  int unit = 0;
  for (; size >= 1024; size /= 1024) ++unit;
  return fmt::format("{:.4g} {}", size, kUnits[unit]);
}

}  // namespace

MemoryLimit::Scope::Scope(const std::shared_ptr<MemoryLimit>& limit)
    : outer_(std::exchange(current_limit, &limit)) {}

MemoryLimit::Scope::~Scope() { current_limit = outer_; }

MemoryLimit::MemoryLimit(size_t bytes) : limit_(bytes > 0 ? bytes : MachineMemory()) {}

std::shared_ptr<MemoryLimit> MemoryLimit::Current() {
  return current_limit == nullptr ? nullptr : *current_limit;
}

std::shared_ptr<void> MemoryLimit::ChargeCurrent(size_t bytes) {
  const std::shared_ptr<MemoryLimit> limit = Current();
  if (limit == nullptr) return nullptr;
  size_t used = limit->used_;
  do {
    if (bytes > limit->limit_ - used) {
      FailAt(ErrorKind::kLimit, {},
             "this needs {} of memory, with {} in use, which passes the memory limit of {}",
             SizeToString(bytes), SizeToString(used), SizeToString(limit->limit_));
    }
  } while (!limit->used_.compare_exchange_weak(used, used + bytes));
  return {limit.get(), [limit, bytes](void*) { limit->used_ -= bytes; }};
}

}  // namespace runir
