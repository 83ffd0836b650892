#include "src/lower/deep_stack.h"

#include "absl/cleanup/cleanup.h"
#include "runtime/memory.h"
#include "src/lower/fiber.h"

namespace runir::lower {
namespace {

// Of the thread's own stack, whose size is not known.
constexpr uintptr_t kThreadBytesUsed = 32 << 10;
// What one op may use, such as to compile a kernel or to run a custom op.
constexpr uintptr_t kHeadroomBytes = 1 << 20;

}  // namespace

uintptr_t DeepStack::FloorHere() {
  const Fiber* const fiber = Fiber::Running();
  if (fiber == nullptr) return Position() - kThreadBytesUsed;
  return reinterpret_cast<uintptr_t>(fiber->stack_bottom()) + kHeadroomBytes;
}

void DeepStack::RunOnNewSegment(absl::FunctionRef<void()> body) {
  if (segments_in_use_ == segments_.size()) segments_.push_back(AllocateBytes(Fiber::kStackBytes));
  const absl::Cleanup leave = [this, outer_floor = floor_] {
    --segments_in_use_;
    floor_ = outer_floor;
  };
  const auto run = [&] {
    floor_ = FloorHere();
    body();
  };
  Fiber(run, segments_[segments_in_use_++]).Resume();
}

}  // namespace runir::lower
