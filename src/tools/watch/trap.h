#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "src/api/watcher.h"

namespace runir::tools {

// Faults at the first op that makes a NaN, or an infinity, from operands that hold none.
class Trap {
 public:
  enum class Kind : uint8_t { kNan, kInfinity };

  explicit Trap(Kind kind) : kind_(kind) {}

  void See(const api::Event& event);

 private:
  bool Matches(double value) const;
  std::optional<int64_t> Find(const Tensor& tensor) const;
  bool WasGivenOne(const api::Event& event) const;

  Kind kind_;
  const ir::Op* previous_op_ = nullptr;
  // Buffers that have held one. An op that writes a buffer leaves no sign of what it found there.
  absl::flat_hash_set<const void*> tainted_;
};

}  // namespace runir::tools
