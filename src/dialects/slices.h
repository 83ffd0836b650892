// Slices and reshapes, as tensors, memrefs and dispatch tensors share them.
#pragma once

#include "src/dialects/support.h"

namespace runir::dialects {

struct Slice {
  ScalarList offsets;
  Dims sizes;
  Dims strides;
};

// An op's `static_offsets`, `static_sizes` and `static_strides`.
class SliceSpec {
 public:
  static constexpr std::string_view kAttributes = "static_offsets static_sizes static_strides";

  explicit SliceSpec(const ir::Op& op);

  // Throws unless the operands from `first` on are the dynamic entries.
  void CheckOperandsFrom(const ir::Op& op, size_t first) const;
  // Throws if the static entries alone show that the slice leaves `whole`, or is not like `part`.
  void CheckAgainst(ir::Type whole, ir::Type part) const;

  Slice Resolve(Builder& b, Scalars dynamic_entries) const;
  // The dynamic entries are the op's last operands.
  Slice Resolve(OpContext& c) const;
  // Drops the axes of extent 1 that `result` lacks.
  Layout ReduceRank(Layout layout, ir::Type result) const;

 private:
  Dims offsets_;
  Dims sizes_;
  Dims strides_;
};

// For the contract of an op that takes a slice out of operand 0, or puts that into operand 1.
template <int kWhole>
void CheckSliceOf(const ir::Op& op) {
  const SliceSpec spec(op);
  spec.CheckOperandsFrom(op, kWhole + 1);
  spec.CheckAgainst(op.operand(kWhole).type, kWhole == 0 ? op.result().type : op.operand(0).type);
}

// These fault if the slice is out of bounds. Trailing axes that it leaves out stay whole.
View ExtractSlice(Builder& b, View from, const Slice& slice);
MemRef SubView(Builder& b, const MemRef& from, const Slice& slice);
// `values` may lack axes of extent 1. Move `into` in.
View InsertSlice(Builder& b, View into, const Slice& slice, const View& values);
// `values` with the slice's sizes as its shape.
View FitToSlice(Builder& b, const View& values, const Dims& sizes);

// Adds collapse_shape, expand_shape and reshape to the tensor or the memref dialect.
void AddReshapes(OpTable& table, std::string_view dialect);

}  // namespace runir::dialects
