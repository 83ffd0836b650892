// The vector ops that move data, with which programs get a tensor's elements to vector.print. A
// vector is a tensor of static shape.
#include "src/dialects/vector/vector.h"

#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

Slice SliceAt(Scalars indices, int rank, Dims vector_shape) {
  if (indices.size() != rank || vector_shape.size() > rank) {
    FailInvalid("a vector of shape {} at {} indices does not suit rank {}",
                DimsToString(vector_shape), indices.size(), rank);
  }
  vector_shape.insert(vector_shape.begin(), rank - vector_shape.size(), 1);
  return {{indices.begin(), indices.end()}, std::move(vector_shape), Dims(rank, 1)};
}

// How the points of a transfer's vector lie in its tensor or memref.
class Transfer {
 public:
  Transfer(const ir::Op& op, ir::Type vector, int whole_operand) : first_index_(whole_operand + 1) {
    const ir::Type whole = op.operand(whole_operand).type;
    if (op.operands.size() != 2 + whole.rank()) {
      FailUnsupported("'{}' is supported only with an index for each dimension, and no mask",
                      op.name);
    }
    if (const ir::Attribute map = op.Find("permutation_map")) {
      for (const ir::AffineExpr* result : map.AsAffineMap().results) {
        const bool is_axis = result->kind == ir::AffineExpr::Kind::kDim;
        axes_.push_back(is_axis ? CheckedAxis(result->value, whole.rank()) : kBroadcast);
      }
    } else {
      for (int axis = whole.rank() - vector.rank(); axis < whole.rank(); ++axis) {
        axes_.push_back(CheckedAxis(axis, whole.rank()));
      }
    }
    if (axes_.size() != vector.rank())
      FailInvalid("the map needs a result for each vector dimension");
    const ir::Attribute in_bounds = op.Find("in_bounds");
    is_slice_ = in_bounds.is(ir::AttributeKind::kArray) &&
                in_bounds.AsArray().size() == axes_.size() &&
                std::ranges::all_of(in_bounds.AsArray(), &ir::Attribute::AsBool) &&
                axes_ == prim::AxisRange(whole.rank() - vector.rank(), whole.rank());
  }

  // Whether it promises to be in bounds, and takes the last axes in their order, as a load does.
  bool is_slice() const { return is_slice_; }
  Slice AsSlice(const OpContext& c, const Dims& vector_shape) const {
    const ScalarList indices = ScalarOperands(c, first_index_, c.operand_count() - 2);
    return SliceAt(indices, static_cast<int>(indices.size()), vector_shape);
  }

  ScalarList Locate(const OpContext& c, Scalars point) const {
    ScalarList indices = ScalarOperands(c, first_index_, c.operand_count() - 2);
    for (size_t i = 0; i < axes_.size(); ++i) {
      if (axes_[i] != kBroadcast) indices[axes_[i]] = indices[axes_[i]] + point[i];
    }
    return indices;
  }

 private:
  static constexpr int kBroadcast = -1;

  int first_index_;
  Dims axes_;
  bool is_slice_ = false;
};

// Elements that are out of bounds read as the padding.
Handler PrepareTransferRead(const ir::Op& op) {
  return [transfer = Transfer(op, op.result().type, 0)](OpContext& c) {
    Builder& b = c.builder();
    const View source = TensorOperand(c, 0);
    if (transfer.is_slice()) {
      const Dims shape = ResultShape(c);
      return c.SetResult(b.Reshape(ExtractSlice(b, source, transfer.AsSlice(c, shape)), shape));
    }
    c.SetResult(prim::Generate(b, ResultShape(c), source.type, [&](Scalars point) {
      return ExtractOr(b, source, transfer.Locate(c, point),
                       [&] { return c.scalar(c.operand_count() - 1); });
    }));
  };
}

// Elements that are out of bounds are dropped.
Handler PrepareTransferWrite(const ir::Op& op) {
  return [transfer = Transfer(op, op.operand(0).type, 1)](OpContext& c) {
    Builder& b = c.builder();
    const View& vector = c.tensor(0);
    const bool is_memref = c.operand(1).is_memref();
    if (transfer.is_slice()) {
      const Slice slice = transfer.AsSlice(c, vector.shape());
      if (is_memref) return StoreVector(c, slice.offsets);
      return c.SetResult(InsertSlice(b, c.Take(1).TakeTensor(), slice, vector));
    }
    const MemRef target = is_memref ? c.memref(1) : lower::Allocate(b, TensorOperand(c, 1));
    prim::ForEachPoint(b, vector.shape(), {}, [&](Scalars point, const prim::Values&) {
      const ScalarList indices = transfer.Locate(c, point);
      const auto store = [&](prim::Values none) {
        lower::StoreElement(b, target, indices, b.Extract(vector, point));
        return none;
      };
      return b.If(IsInside(indices, target.shape()), {}, store,
                  [](prim::Values none) { return none; });
    });
    if (!is_memref) c.SetResult(lower::Load(b, target));
  };
}

void Load(OpContext& c) { LoadVector(c, ScalarOperandsFrom(c, 1)); }

void Store(OpContext& c) { StoreVector(c, ScalarOperandsFrom(c, 2)); }

void Broadcast(OpContext& c) {
  const View source = TensorOperand(c, 0);
  c.SetResult(source.With(source.layout.BroadcastTo(ResultShape(c))));
}

// The slice of `shape` at the op's `static_position`, whose dynamic entries are its last operands.
Slice SliceAtPosition(OpContext& c, const Dims& shape) {
  const Dims position = c.op().attribute("static_position").AsInts();
  if (position.size() > shape.size())
    FailInvalid("the position has more entries than the vector's rank");
  const ScalarList dynamic = TrailingScalars(c, DynamicCount(position));
  Scalars rest = dynamic;
  return {MixedScalars(position, rest), Dims(position.size(), 1), Dims(position.size(), 1)};
}

void Extract(OpContext& c) {
  Builder& b = c.builder();
  const View& source = c.tensor(0);
  const Slice slice = SliceAtPosition(c, source.shape());
  if (!c.result_type().is_shaped()) return c.SetResult(b.Extract(source, slice.offsets));
  c.SetResult(FitToSlice(b, ExtractSlice(b, source, slice), ResultShape(c)));
}

void Insert(OpContext& c) {
  const Slice slice = SliceAtPosition(c, c.tensor(1).shape());
  const View part = TensorOperand(c, 0);
  c.SetResult(InsertSlice(c.builder(), c.Take(1).TakeTensor(), slice, part));
}

void CastShapeOfVector(OpContext& c) {
  c.SetResult(c.builder().Reshape(c.tensor(0), ResultShape(c)));
}

}  // namespace

void LoadVector(OpContext& c, Scalars indices) {
  Builder& b = c.builder();
  const Dims shape = ResultShape(c);
  const MemRef part = SubView(b, c.memref(0), SliceAt(indices, c.memref(0).rank(), shape));
  c.SetResult(b.Reshape(lower::Load(b, part), shape));
}

void StoreVector(OpContext& c, Scalars indices) {
  Builder& b = c.builder();
  const View& vector = c.tensor(0);
  const MemRef part = SubView(b, c.memref(1), SliceAt(indices, c.memref(1).rank(), vector.shape()));
  lower::Store(b, part, b.Reshape(vector, part.shape()));
}

void AddVectorOps(OpTable& table) {
  constexpr std::string_view kTransferAttributes = "permutation_map in_bounds";
  table.AddPrepared("vector.transfer_read", PrepareTransferRead, kLoads)
      .Expect("shaped<T>, index..., T?, tensor? -> tensor<T>", kTransferAttributes);
  table
      .AddPrepared("vector.transfer_write", PrepareTransferWrite,
                   {.role = Role::kJoin, .addresses = true, .writes = {1}})
      .Expect("tensor<T>, shaped<T>, index..., tensor? -> tensor<T>?", kTransferAttributes);
  table.Add("vector.load", Load, kLoads).Expect("memref<T>, index... -> tensor<T>");
  table.Add("vector.store", Store, kStores).Expect("tensor<T>, memref<T>, index... ->");
  table.Add("vector.broadcast", Broadcast, kBroadcasts).Expect("any<T> -> tensor<T>");
  table.Add("vector.splat", Broadcast, kBroadcasts).Expect("T -> tensor<T>");
  table.Add("vector.shape_cast", CastShapeOfVector, kReshapes).Expect("tensor<T> -> tensor<T>");
  table.Add("vector.extract", Extract, kLoads)
      .Expect("tensor<T>, index... -> any<T>", "static_position");
  table.Add("vector.insert", Insert, {.role = Role::kJoin, .addresses = true})
      .Expect("any<T>, tensor<T>, index... -> tensor<T>", "static_position");
}

}  // namespace runir::dialects
