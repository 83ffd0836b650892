#include "src/lower/deep_stack.h"

#include <ucontext.h>

#include <exception>
#include <utility>

#include "absl/base/config.h"
#include "runtime/error.h"
#include "runtime/memory.h"

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace runir::lower {
namespace {

constexpr size_t kSegmentBytes = size_t{8} << 20;
// What one op may use, such as to compile a kernel or to run a custom op.
constexpr size_t kHeadroomBytes = size_t{1} << 20;

struct StackBounds {
  const void* bottom = nullptr;
  size_t size = 0;
};

// AddressSanitizer must be told of each change of stack. With no `saved`, this stack is finished.
void LeaveStack([[maybe_unused]] void** saved, [[maybe_unused]] StackBounds next) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __sanitizer_start_switch_fiber(saved, next.bottom, next.size);
#endif
}

// Gives the stack that was left.
StackBounds EnterStack([[maybe_unused]] void* saved) {
  StackBounds left;
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __sanitizer_finish_switch_fiber(saved, &left.bottom, &left.size);
#endif
  return left;
}

struct SegmentTask {
  absl::FunctionRef<void()> body;
  std::exception_ptr error;
};

// makecontext passes only ints.
thread_local SegmentTask* starting_task = nullptr;

void RunSegmentTask() {
  const StackBounds caller = EnterStack(nullptr);
  SegmentTask& task = *std::exchange(starting_task, nullptr);
  try {
    task.body();
  } catch (...) {
    task.error = std::current_exception();
  }
  LeaveStack(nullptr, caller);
}

}  // namespace

void DeepStack::RunOnNewSegment(absl::FunctionRef<void()> body) {
  if (segments_in_use_ == segments_.size()) segments_.push_back(AllocateBytes(kSegmentBytes));
  void* const segment = segments_[segments_in_use_].get();
  ucontext_t caller;
  ucontext_t callee;
  if (getcontext(&callee) != 0) FailInternal("cannot start a new stack");
  callee.uc_stack = {.ss_sp = segment, .ss_size = kSegmentBytes};
  callee.uc_link = &caller;
  makecontext(&callee, RunSegmentTask, 0);

  SegmentTask task = {body};
  starting_task = &task;
  const uintptr_t outer_floor =
      std::exchange(floor_, reinterpret_cast<uintptr_t>(segment) + kHeadroomBytes);
  ++segments_in_use_;
  void* saved = nullptr;
  LeaveStack(&saved, {segment, kSegmentBytes});
  swapcontext(&caller, &callee);
  EnterStack(saved);
  --segments_in_use_;
  floor_ = outer_floor;
  if (task.error) std::rethrow_exception(task.error);
}

}  // namespace runir::lower
