#include "src/dialects/gpu/fiber.h"

#include <sys/mman.h>

#include <cstdint>
#include <utility>

#include "runtime/error.h"

namespace runir::dialects {
namespace {

// As large as a thread's, which the limits on nesting assume. Only the pages in use take memory.
constexpr size_t kStackBytes = size_t{8} << 20;

}  // namespace

Fiber::Fiber(std::function<void()> body)
    : body_(std::move(body)),
      stack_(mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0)) {
  if (stack_ == MAP_FAILED)
    throw Error(ErrorKind::kLimit, "there is no memory for the stack of another GPU thread");
  madvise(stack_, kStackBytes, MADV_NOHUGEPAGE);
  getcontext(&own_);
  own_.uc_stack = {.ss_sp = stack_, .ss_size = kStackBytes};
  own_.uc_link = &resumer_;
  // makecontext passes only ints.
  const auto address = reinterpret_cast<uintptr_t>(this);
  makecontext(&own_, reinterpret_cast<void (*)()>(Start), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));
}

Fiber::~Fiber() {
  must_unwind_ = true;
  if (has_started_ && !has_ended_) swapcontext(&resumer_, &own_);
  munmap(stack_, kStackBytes);
}

void Fiber::Start(unsigned high, unsigned low) {
  Fiber& fiber = *reinterpret_cast<Fiber*>(uintptr_t{high} << 32 | low);
  try {
    fiber.body_();
  } catch (...) {
    fiber.error_ = std::current_exception();
  }
  fiber.has_ended_ = true;
}

void Fiber::Resume() {
  has_started_ = true;
  swapcontext(&resumer_, &own_);
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Fiber::Pause() {
  swapcontext(&own_, &resumer_);
  if (must_unwind_) throw Unwind{};
}

}  // namespace runir::dialects
