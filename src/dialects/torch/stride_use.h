// Finds the ops whose results' strides a program can tell.
//
// Most programs cannot: their tensors are values, and each result may lie in memory however suits
// the engine. There are three exceptions. as_strided addresses the storage under a tensor.
// slice_scatter and its kin write into a copy of that storage, which shows if windows overlap in
// it. And ops such as reshape and contiguous give a view or a copy as the strides allow, which
// shows if either is then written:
//
//     y = x.t().neg()      # PyTorch lays y out like its operand, so it is not contiguous,
//     z = y.contiguous()   # so z is a copy,
//     z.add_(1)            # so y stays as it is.
//
// The ops that lead up to such a use follow PyTorch's strides: here t, neg and contiguous.
#pragma once

#include "absl/container/flat_hash_set.h"
#include "src/lower/op_context.h"

namespace runir::torch {

struct StrideUse : lower::Object {
  static const StrideUse& Of(lower::OpContext& context);

  bool Concerns(const ir::Op& op) const { return ops.contains(&op); }
  // Whether it passes through control flow on its way, which keeps no strides of a value tensor.
  bool MustBeWhole(const ir::Value& value) const { return whole.contains(&value); }

  absl::flat_hash_set<const ir::Op*> ops;
  absl::flat_hash_set<const ir::Value*> whole;
};

}  // namespace runir::torch
