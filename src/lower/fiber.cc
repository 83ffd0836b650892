#include "src/lower/fiber.h"

#include <sys/mman.h>

#include <utility>

#include "absl/base/attributes.h"
#include "absl/base/config.h"
#include "runtime/error.h"

#if defined(ABSL_HAVE_ADDRESS_SANITIZER)
#include <sanitizer/common_interface_defs.h>
#elif defined(ABSL_HAVE_THREAD_SANITIZER)
#include <sanitizer/tsan_interface.h>
#endif

namespace runir::lower {
namespace {

thread_local Fiber* running_fiber = nullptr;

}  // namespace

std::shared_ptr<void> Fiber::ReserveStack() {
  void* const stack = mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) throw Error(ErrorKind::kLimit, "there is no memory for another stack");
  madvise(stack, kStackBytes, MADV_NOHUGEPAGE);
  return {stack, [](void* mapped) { munmap(mapped, kStackBytes); }};
}

const Fiber* Fiber::Running() { return running_fiber; }

Fiber::Fiber(std::function<void()> body, std::shared_ptr<void> stack)
    : body_(std::move(body)), stack_(std::move(stack)), place_{this, stack_.get(), kStackBytes} {
  if (getcontext(&own_) != 0) FailInternal("cannot start a new stack");
  own_.uc_stack = {.ss_sp = stack_.get(), .ss_size = kStackBytes};
  own_.uc_link = &resumer_;
  makecontext(&own_, Start, 0);
#ifdef ABSL_HAVE_THREAD_SANITIZER
  place_.sanitizer_state = __tsan_create_fiber(0);
#endif
}

Fiber::~Fiber() {
  must_unwind_ = true;
  if (has_started_ && !has_ended_) Enter();
#ifdef ABSL_HAVE_THREAD_SANITIZER
  __tsan_destroy_fiber(place_.sanitizer_state);
#endif
}

void Fiber::Start() {
  Fiber& fiber = *running_fiber;
  try {
    fiber.body_();
  } catch (...) {
    fiber.error_ = std::current_exception();
  }
  fiber.has_ended_ = true;
}

// Gives the place that is left. It has no frame, which the sanitizers would see on both stacks.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline Fiber::Place Fiber::Announce(
    const Place& next, [[maybe_unused]] bool leaves_for_good) {
  Place left = {std::exchange(running_fiber, next.fiber)};
#if defined(ABSL_HAVE_ADDRESS_SANITIZER)
  __sanitizer_start_switch_fiber(leaves_for_good ? nullptr : &left.sanitizer_state, next.bottom,
                                 next.size);
  __sanitizer_finish_switch_fiber(next.sanitizer_state, &left.bottom, &left.size);
#elif defined(ABSL_HAVE_THREAD_SANITIZER)
  left.sanitizer_state = __tsan_get_current_fiber();
  __tsan_switch_to_fiber(next.sanitizer_state, 0);
#endif
  return left;
}

void Fiber::Enter() {
  has_started_ = true;
  const Place resumer = Announce(place_, false);
  swapcontext(&resumer_, &own_);
  place_ = Announce(resumer, has_ended_);
}

void Fiber::Resume() {
  Enter();
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Fiber::Pause() {
  swapcontext(&own_, &resumer_);
  if (must_unwind_) throw Unwind{};
}

}  // namespace runir::lower
