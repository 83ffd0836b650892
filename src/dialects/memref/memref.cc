// The memref and bufferization dialects.
#include <algorithm>

#include "src/dialects/bytes.h"
#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/executable/dispatch.h"
#include "src/dialects/executable/stray_reads.h"
#include "src/dialects/overlap.h"
#include "src/dialects/slices.h"
#include "src/ir/encoded_type.h"

namespace runir::dialects {
namespace {

using lower::AllocateAs;
using lower::Load;

// Unset elements of the result's type, whose dynamic extents are the first operands.
View UnsetResult(OpContext& c) {
  const ir::Type type = c.result_type();
  Dims shape = ShapeOf(c.builder(), type, ScalarOperandsFrom(c, 0));
  if (ir::IsComplex(type)) shape.push_back(2);
  return prim::Undefined(c.builder(), ir::StoredTypeOrThrow(type), shape);
}

template <bool kIsOnStack>
void Alloc(OpContext& c) {
  const lower::MemRef memref = AllocateAs(c.builder(), UnsetResult(c), c.result_type());
  memref.allocation->is_on_stack = kIsOnStack;
  c.SetResult(memref);
}

// Operands after the dynamic extents are the symbols of the layout.
void CheckAllocation(const ir::Op& op) {
  const bool has_segments = static_cast<bool>(op.Find("operandSegmentSizes"));
  CheckExtentsFrom(op, has_segments ? op.segment(1).size() : 0);
}

void Free(OpContext& c) {
  lower::Free(c.builder(), c.memref(0), c.op().operand(0), Scalar::Bool(true));
}

void Realloc(OpContext& c) {
  Builder& b = c.builder();
  const View old = Load(b, c.memref(0));
  const Dims shape = ResultShape(c);
  if (old.rank() != 1 || shape.size() != 1) FailInvalid("only a 1-d memref can be reallocated");
  const Scalar unset = prim::UnsetElement(old.type, b.instrumentation().unset_fill);
  c.SetResult(lower::Allocate(b, prim::Pad(b, old, {0}, {shape[0] - old.count()}, unset)));
  Free(c);
}

void LoadElement(OpContext& c) {
  c.SetResult(ReadElement(c, c.operand(0), ScalarOperandsFrom(c, 1)));
}

void StoreElement(OpContext& c) {
  lower::StoreElement(c.builder(), c.memref(1), ScalarOperandsFrom(c, 2), c.scalar(0));
}

// Compiled code trusts the strides and the offset that a type states, so the view must have them.
// Those of a complex memref count pairs, and are not checked.
void SetView(OpContext& c, MemRef view) {
  c.SetResult(std::move(view));
  const MemRef& memref = c.result().memref();
  const ir::Type type = c.result_type();
  const ir::Attribute layout = type.layout();
  if (!type.has_rank() || memref.layout.count() == 0 || ir::IsComplex(type) ||
      (layout && !layout.is(ir::AttributeKind::kStrided))) {
    return;
  }
  const Dims row_major = RowMajorStrides(memref.shape());
  const ir::StridedLayout stated = layout ? layout.AsStrided() : ir::StridedLayout{row_major};
  for (size_t axis = 0; axis < std::min(stated.strides.size(), row_major.size()); ++axis) {
    const int64_t stride = stated.strides[axis];
    if (stride == ir::kDynamic || stride == memref.layout.strides[axis] ||
        memref.shape()[axis] == 1)
      continue;
    FailShapes(c, fmt::format("a memref with the strides {} is not a {}",
                              DimsToString(memref.layout.strides), type.text()));
  }
  if (stated.offset == ir::kDynamic) return;
  const Scalar offset = memref.shift + memref.layout.offset;
  const Scalar holds = Eq(offset, stated.offset);
  if (holds.known() && holds.bits() != 0) return;
  c.builder().Assert(holds, fmt::format("a memref with the offset {{}} is not a {}", type.text()),
                     offset);
}

void Cast(OpContext& c) {
  CastShape(c);
  // IREE's bufferization drops strides that a view has, and folds the cast away before that
  // matters.
  if (!IsInDispatch(c)) SetView(c, c.result().memref());
}

void Copy(OpContext& c) {
  const MemRef& to = c.memref(1);
  if (c.operand(0).is_memref() && IsSameView(c.memref(0), to)) return;
  if (c.operand(0).shape() != to.shape()) {
    FailShapes(c, fmt::format("{} cannot be copied to {}", c.operand(0).Describe(),
                              c.operand(1).Describe()));
  }
  lower::Store(c.builder(), to, TensorOperand(c, 0));
}

Handler PrepareSubView(const ir::Op& op) {
  return [spec = SliceSpec(op)](OpContext& c) {
    MemRef view = SubView(c.builder(), c.memref(0), spec.Resolve(c));
    view.layout = spec.ReduceRank(std::move(view.layout), c.result_type());
    SetView(c, std::move(view));
  };
}

// How many elements its layout may address.
int64_t Capacity(const MemRef& memref) {
  return memref.bytes ? memref.bytes->count : memref.allocation->count;
}

// Any view of the source's allocation. Faults if it reaches outside.
MemRef Reinterpret(Builder& b, const MemRef& source, Layout layout, const Scalar& offset) {
  MemRef result = source.With(std::move(layout));
  result.shift = {};
  // The base of an empty allocation is still named, in order to free it.
  if (result.layout.count() == 0 || (result.rank() == 0 && Capacity(source) == 0)) return result;
  const auto [low, high] = ReachOf(result.layout);
  const int64_t starts = Capacity(source) - (high - low);
  if (starts <= 0) {
    Fault("a view of shape {} and strides {} does not fit in {} elements",
          DimsToString(result.shape()), DimsToString(result.layout.strides), Capacity(source));
  }
  const Scalar lowest = b.CheckIndex(offset + low, starts);
  result.layout.offset = (lowest.known() ? lowest.AsInt() : 0) - low;
  if (!lowest.known()) result.shift = lowest;
  return result;
}

Handler PrepareReinterpretCast(const ir::Op& op) {
  return [spec = SliceSpec(op)](OpContext& c) {
    const Slice slice = spec.Resolve(c);
    if (slice.offsets.size() != 1 || slice.strides.size() != slice.sizes.size()) {
      FailInvalid("the cast needs one offset, and a stride for each size");
    }
    SetView(c,
            Reinterpret(c.builder(), c.memref(0), {slice.sizes, slice.strides}, slice.offsets[0]));
  };
}

void ViewBytes(OpContext& c) {
  c.SetResult(ElementsIn(c.builder(), c.memref(0), c.scalar(1), c.result_type().ScalarOrThrow(),
                         ResultShape(c)));
}

std::optional<Dims> TransposedOrder(const ir::Op& op, size_t = 0, int = 0) {
  Dims order;
  for (const ir::AffineExpr* result : op.attribute("permutation").AsAffineMap().results) {
    order.push_back(result->kind == ir::AffineExpr::Kind::kDim ? result->value : -1);
  }
  return order;
}

Handler PrepareTranspose(const ir::Op& op) {
  return [order = *TransposedOrder(op)](OpContext& c) {
    SetView(c, c.memref(0).With(c.memref(0).layout.Permute(order)));
  };
}

void ExtractStridedMetadata(OpContext& c) {
  const MemRef& source = c.memref(0);
  MemRef base = source.With({});
  base.shift = {};
  Values results = {std::move(base), source.shift + source.layout.offset};
  for (const int64_t extent : source.shape()) results.push_back(Scalar::Index(extent));
  for (const int64_t stride : source.layout.strides) results.push_back(Scalar::Index(stride));
  c.SetResults(std::move(results));
}

// Programs use it only to ask whether two memrefs share an allocation.
void ExtractPointer(OpContext& c) {
  c.SetResult(Scalar::Index(reinterpret_cast<intptr_t>(c.memref(0).allocation.get())));
}

// Replaces one element by `update` of it, and gives the old one.
void UpdateElement(OpContext& c, int memref_index,
                   absl::FunctionRef<Scalar(const Scalar&)> update) {
  const ScalarList indices = ScalarOperandsFrom(c, memref_index + 1);
  const Scalar old = lower::LoadElement(c.builder(), c.memref(memref_index), indices);
  lower::StoreElement(c.builder(), c.memref(memref_index), indices, update(old));
  c.SetResult(old);
}

Handler PrepareAtomic(const ir::Op& op) {
  return [combine = Combiner(op.attribute("kind"))](OpContext& c) {
    UpdateElement(c, 1, [&](const Scalar& old) { return combine(c.builder(), old, c.scalar(0)); });
  };
}

void GenericAtomic(OpContext& c) {
  UpdateElement(c, 0, [&](const Scalar& old) { return SoleScalar(c.RunRegion(0, {old})); });
}

void GetGlobal(OpContext& c) {
  const lower::MemRef memref = c.GlobalAddress();
  memref.allocation->is_global = true;
  c.SetResult(memref);
}

void ToTensor(OpContext& c) { c.SetResult(Load(c.builder(), c.memref(0))); }

void ToBuffer(OpContext& c) {
  c.SetResult(AllocateAs(c.builder(), TensorOperand(c, 0), c.result_type()));
}

void AllocTensor(OpContext& c) {
  for (int i = 0; i < c.operand_count(); ++i) {
    if (c.operand(i).is_tensor()) return c.SetResult(c.Take(i));
  }
  c.SetResult(UnsetResult(c));
}

void Materialize(OpContext& c) {
  if (c.operand(1).is_memref()) return Copy(c);
  CheckSameShape(c, c.operand(0).shape(), c.operand(1).shape());
  c.SetResult(c.Take(0));
}

// The operands are memrefs, as many conditions, and the retained memrefs, one for each result.
void DeallocUnlessRetained(OpContext& c) {
  const int count = (c.operand_count() - c.result_count()) / 2;
  ScalarList owned(c.result_count(), Scalar::Bool(false));
  for (int i = 0; i < count; ++i) {
    const MemRef& memref = c.memref(i);
    const Scalar& condition = c.scalar(count + i);
    bool retained = false;
    for (int k = 0; k < c.result_count(); ++k) {
      if (c.memref(2 * count + k).allocation != memref.allocation) continue;
      retained = true;
      owned[k] = owned[k] | condition;
    }
    // An allocation that is listed several times is freed once.
    Scalar frees = condition;
    for (int k = 0; k < i; ++k) {
      if (c.memref(k).allocation == memref.allocation) {
        frees = frees & prim::Not(c.scalar(count + k));
      }
    }
    if (!retained) lower::Free(c.builder(), memref, c.op().operand(i), frees);
  }
  c.SetResults(ValuesOf(owned));
}

}  // namespace

void AddMemRefOps(OpTable& table) {
  table.Add("memref.alloc", Alloc<false>, kAllocates)
      .Expect("index... -> memref", {}, CheckAllocation);
  table.Add("memref.alloca", Alloc<true>, kAllocates)
      .Expect("index... -> memref", {}, CheckAllocation);
  table.Add("memref.realloc", Realloc, kPicks)
      .Expect("memref<T>, index? -> memref<T>", {}, ExtentsFrom<1>);
  table.Add("memref.dealloc", Free, kGivesNoData).Expect("memref ->");
  table.Add("memref.alloca_scope", RunBodyOnce, kRunsOnce).Expect("-> any...");
  table.AddYield("memref.alloca_scope.return");
  table
      .Add("memref.get_global", GetGlobal, {.role = Role::kNone, .aliases = true, .global = "name"})
      .Expect("-> memref", "name");

  table.Add("memref.load", LoadElement, kLoadsElement)
      .Expect("memref<T>, index... -> T", {}, IndicesAfter<0>);
  table.Add("memref.store", StoreElement, kStoresElement)
      .Expect("T, memref<T>, index... ->", {}, IndicesAfter<1>);
  table.Add("memref.copy", Copy, kCopiesIntoSecond).Expect("memref<T>, memref<T> ->");
  table.Add("memref.tensor_store", Copy, kCopiesIntoSecond).Expect("tensor<T>, memref<T> ->");
  table
      .AddPrepared(
          "memref.atomic_rmw", PrepareAtomic,
          {.role = Role::kCompute, .addresses = true, .writes = {1}, .indices = ElementIndices<1>})
      .Expect("T, memref<T>, index... -> T", "kind", IndicesAfter<1>);
  table
      .Add("memref.generic_atomic_rmw", GenericAtomic,
           {.role = Role::kCompute, .addresses = true, .writes = {0}, .indices = ElementIndices<0>})
      .Expect("memref<T>, index... -> T", {}, IndicesAfter<0>);
  table.AddYield("memref.atomic_yield");
  table.Add("memref.prefetch", DoNothing, kGivesNoData)
      .Expect("memref, index... ->", "isWrite localityHint isDataCache");

  table.Add("memref.dim", GetDim, kMeasures).Expect("shaped, index -> index");
  table.Add("memref.rank", GetRank, kMeasures).Expect("memref -> index");
  table
      .Add("memref.extract_strided_metadata", ExtractStridedMetadata,
           {.role = Role::kNone, .measures = true, .aliases = true})
      .Expect("memref<T> -> memref<T>, index...");
  table.Add("memref.extract_aligned_pointer_as_index", ExtractPointer, kGivesNoData)
      .Expect("memref -> index");
  for (const char* name : {"memref.cast", "memref.memory_space_cast"}) {
    table.Add(name, Cast, kAliasingReshape).Expect("memref<T> -> memref<T>", {}, CheckCastable);
  }
  table.Add("memref.assume_alignment", ForwardOperands, kAliasingReshape)
      .Expect("memref<T> -> memref<T>?");
  table.Add("memref.distinct_objects", ForwardOperands, kAliasingReshape)
      .Expect("memref... -> memref...");
  table.Add("memref.view", ViewBytes, {.role = Role::kCompute, .aliases = true})
      .Expect("memref, index, index... -> memref", {}, ExtentsFrom<2>);
  table
      .AddPrepared("memref.subview", PrepareSubView,
                   {.role = Role::kPick, .aliases = true, .indices = SliceOffsets<0>})
      .Expect("memref<T>, index... -> memref<T>", SliceSpec::kAttributes, CheckSliceOf<0>);
  table
      .AddPrepared("memref.reinterpret_cast", PrepareReinterpretCast,
                   {.role = Role::kPick, .aliases = true})
      .Expect("memref<T>, index... -> memref<T>", SliceSpec::kAttributes,
              [](const ir::Op& op) { SliceSpec(op).CheckOperandsFrom(op, 1); });
  table
      .AddPrepared("memref.transpose", PrepareTranspose,
                   {.role = Role::kTranspose, .aliases = true, .permutation = TransposedOrder})
      .Expect("memref<T> -> memref<T>", "permutation");
  AddReshapes(table, "memref");
}

void AddBufferizationOps(OpTable& table) {
  table.Add("bufferization.alloc_tensor", AllocTensor, kJoins)
      .Expect("index..., tensor<T>?, index? -> tensor<T>");
  table.Add("bufferization.dealloc_tensor", DoNothing, kGivesNoData).Expect("tensor ->");
  table.Add("bufferization.dealloc", DeallocUnlessRetained, kGivesNoData)
      .Expect("memref..., i1..., memref... -> i1...");
  table.Add("bufferization.clone", ToBuffer, kReshapes).Expect("memref<T> -> memref<T>");
  table.Add("bufferization.to_buffer", ToBuffer, kReshapes).Expect("tensor<T> -> memref<T>");
  table.Add("bufferization.to_tensor", ToTensor, kReshapes).Expect("memref<T> -> tensor<T>");
  table.Add("bufferization.materialize_in_destination", Materialize, kCopiesIntoSecond)
      .Expect("tensor<T>, shaped<T> -> tensor<T>?");
}

}  // namespace runir::dialects
