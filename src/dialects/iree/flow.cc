// IREE's flow.tensor ops. They also take the dynamic extents of their tensors, which are not needed
// where shapes are concrete.

#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

int DynamicExtentCount(const OpContext& c, int operand) {
  return DynamicCount(c.op().operand(operand).type.shape());
}

void Reshape(OpContext& c) {
  const Dims shape = ResultShape(c);
  if (ElementCount(shape) != c.tensor(0).count()) {
    FailShapes(c, fmt::format("{} cannot be reshaped to {}", c.operand(0).Describe(),
                              DimsToString(shape)));
  }
  c.SetResult(c.builder().Reshape(c.tensor(0), shape));
}

void Bitcast(OpContext& c) {
  const ElementType to = c.result_type().ScalarOrThrow();
  c.SetResult(prim::BitcastPacked(c.builder(), c.tensor(0), to, ResultShape(c)));
}

void LoadElement(OpContext& c) {
  c.SetResult(c.builder().Extract(c.tensor(0), TrailingScalars(c, c.tensor(0).rank())));
}

void StoreElement(OpContext& c) {
  const ScalarList indices = TrailingScalars(c, c.tensor(1).rank());
  c.SetResult(c.builder().Insert(c.Take(1).TakeTensor(), indices, c.scalar(0)));
}

void SliceTensor(OpContext& c) {
  const int rank = c.tensor(0).rank();
  const int first = 1 + DynamicExtentCount(c, 0);
  Slice slice = {ScalarOperands(c, first, rank), {}, Dims(rank, 1)};
  for (const Scalar& length : ScalarOperands(c, first + rank, rank)) {
    slice.sizes.push_back(c.builder().ReadInt(length));
  }
  c.SetResult(ExtractSlice(c.builder(), c.tensor(0), slice));
}

void UpdateTensor(OpContext& c) {
  const int rank = c.tensor(0).rank();
  const int first = 1 + DynamicExtentCount(c, 0);
  const View& update = c.tensor(first + rank);
  const Slice slice = {ScalarOperands(c, first, rank), update.shape(), Dims(rank, 1)};
  c.SetResult(InsertSlice(c.builder(), c.Take(0).TakeTensor(), slice, update));
}

}  // namespace

void AddFlowOps(OpTable& table) {
  constexpr std::string_view kSameElements = "tensor<T>, index... -> tensor<T>";
  table.AddPrepared("flow.tensor.constant", PrepareConstant, kGivesNoData)
      .Expect("-> tensor", "value");
  for (const char* name : {"flow.tensor.empty", "flow.tensor.alloca"}) {
    table.Add(name, MakeEmpty, kAllocates).Expect("index... -> tensor", {}, ExtentsFrom<0>);
  }
  table.Add("flow.tensor.splat", MakeSplat, kBroadcasts)
      .Expect("T, index... -> tensor<T>", {}, ExtentsFrom<1>);
  table.Add("flow.tensor.reshape", Reshape, kReshapes).Expect(kSameElements);
  for (const char* name : {"flow.tensor.bitcast", "iree_tensor_ext.bitcast"}) {
    table.Add(name, Bitcast, kComputes).Expect("tensor, index... -> tensor");
  }
  table.Add("flow.tensor.load", LoadElement, kLoadsElement).Expect("tensor<T>, index... -> T");
  table.Add("flow.tensor.store", StoreElement, kInsertsElement)
      .Expect("T, tensor<T>, index... -> tensor<T>");
  table.Add("flow.tensor.slice", SliceTensor, kPicks).Expect(kSameElements);
  table.Add("flow.tensor.update", UpdateTensor, kJoins)
      .Expect("tensor<T>, index..., tensor<T>, index... -> tensor<T>");
  // An encoding or a device says only how and where the elements are stored.
  for (const char* name :
       {"flow.tensor.tie_shape", "flow.tensor.clone", "flow.tensor.transfer", "flow.tensor.barrier",
        "flow.tensor.encode", "iree_tensor_ext.compute_barrier.start",
        "iree_tensor_ext.compute_barrier.end", "iree_encoding.set_encoding",
        "iree_encoding.unset_encoding"}) {
    table.Add(name, ForwardOperands, kReshapes).Expect(kSameElements, "target");
  }
}

}  // namespace runir::dialects
