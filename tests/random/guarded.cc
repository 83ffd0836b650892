#include "tests/random/guarded.h"

#include <memory>

#include "tests/support/guarded_bytes.h"

namespace runir::random {
namespace {

Tensor Guarded(const Tensor& like, bool guard_before, const void* contents) {
  const std::shared_ptr<void> bytes = GuardedBytes(like.byte_count(), !guard_before, contents);
  return Tensor::Wrap(like.type(), like.shape(), bytes.get(), bytes);
}

}  // namespace

Tensor GuardedInput(const Tensor& tensor, bool guard_before) {
  return Guarded(tensor, guard_before, tensor.data());
}

Tensor GuardedOutput(const Tensor& like, bool guard_before) {
  return Guarded(like, guard_before, nullptr);
}

}  // namespace runir::random
