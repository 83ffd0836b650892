#include "jit/code.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "runtime/dims.h"
#include "runtime/error.h"
#include "runtime/memory.h"

namespace runir::jit {

class Code::Pages {
 public:
  explicit Pages(size_t least_bytes)
      : size_(std::max(least_bytes, kLeastBytes)),
        start_(mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ == MAP_FAILED) FailAt(ErrorKind::kLimit, {}, "out of memory for generated code");
  }
  ~Pages() { munmap(start_, size_); }

  // Gives the copy, or null if the pages are full or sealed.
  uint8_t* Append(std::span<const uint8_t> bytes) {
    const std::lock_guard lock(mutex_);
    if (is_sealed_ || used_ + bytes.size() > size_) return nullptr;
    uint8_t* const copy = static_cast<uint8_t*>(start_) + used_;
    std::ranges::copy(bytes, copy);
    used_ += RoundUp(std::ssize(bytes), kCacheLine);
    return copy;
  }

  void Seal() {
    if (is_sealed_) return;
    const std::lock_guard lock(mutex_);
    if (!is_sealed_ && mprotect(start_, size_, PROT_READ | PROT_EXEC) != 0) {
      FailAt(ErrorKind::kLimit, {},
             "this system does not let generated code run: use the interpreter");
    }
    is_sealed_ = true;
  }

 private:
  static constexpr size_t kLeastBytes = 64 << 10;

  const size_t size_;
  void* const start_;
  size_t used_ = 0;
  std::atomic<bool> is_sealed_ = false;
  std::mutex mutex_;
};

Code::Code(std::span<const uint8_t> bytes) {
  thread_local std::weak_ptr<Pages> latest;
  pages_ = latest.lock();
  uint8_t* copy = pages_ ? pages_->Append(bytes) : nullptr;
  if (copy == nullptr) {
    latest = pages_ = std::make_shared<Pages>(bytes.size());
    copy = pages_->Append(bytes);
  }
  bytes_ = {copy, bytes.size()};
}

void* Code::Entry() const {
  pages_->Seal();
  return bytes_.data();
}

bool Code::IsAllowed() {
  try {
    Pages(0).Seal();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace runir::jit
