// PyTorch's strides and aliases, for the programs that depend on them. stride_use.h finds those.
//
// The stride of an axis of extent 1 addresses nothing, but PyTorch reads a memory format from it.
// Where it is not known here, it is zero.
#pragma once

#include "src/dialects/torch/op_set.h"

namespace runir::torch {

// torch.memory_format, by its numbers.
enum class MemoryFormat { kContiguous, kPreserve, kChannelsLast, kChannelsLast3d };

MemoryFormat MemoryFormatOf(const Argument& argument, MemoryFormat absent);
// Tensor.is_contiguous(format).
bool IsDenseIn(const prim::Layout& layout, MemoryFormat format);
// Whether Tensor.to leaves a tensor as it is when asked for that memory format.
bool Suggests(const prim::Layout& layout, const Argument& memory_format);

// All the storage that `x` is a view of, as a vector.
View StorageOf(const View& x);

// A new tensor that the call gives, in storage like PyTorch's. Refuses if that is not known.
View LayOut(Call& c, Strides strides, const View& tensor);

// Refuses a value tensor, or a list of them, that is not its whole storage in row-major order.
void RequireWhole(const lower::Value& value);

bool RepeatsElements(const prim::Layout& layout);
// Whether it repeats elements with no stride of zero, as the windows of `unfold` may. PyTorch's
// copies of such a tensor overlap too.
bool Overlaps(const prim::Layout& layout);
// Whether an op with such strides can make a view that does.
inline bool MayOverlap(Strides strides) {
  return strides == Strides::kWindows || strides == Strides::kAbsolute;
}
// Refuses an in-place op whose result would depend on the order in which it visits the elements.
void RefuseOverlap(const Call& c);

}  // namespace runir::torch
