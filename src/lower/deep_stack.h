#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"

namespace runir::lower {

// Lets a recursion go deeper than the thread's stack, by going on in segments of heap memory. It
// belongs to the thread or fiber that made it.
class DeepStack {
 public:
  DeepStack() = default;
  // A copy shares nothing, since it may run on another fiber, in turns with the original.
  DeepStack(const DeepStack&) : DeepStack() {}
  DeepStack& operator=(const DeepStack&) = delete;

  // Whether the caller must go on in RunOnNewSegment.
  bool is_low() const { return Position() < floor_; }
  // Passes on whatever `body` throws.
  void RunOnNewSegment(absl::FunctionRef<void()> body);

 private:
  static uintptr_t Position() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }
  static uintptr_t FloorHere();

  uintptr_t floor_ = FloorHere();
  std::vector<std::shared_ptr<void>> segments_;  // Kept, since a loop may cross into one each trip.
  size_t segments_in_use_ = 0;
};

}  // namespace runir::lower
