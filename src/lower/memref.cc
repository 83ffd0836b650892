#include "src/lower/memref.h"

#include "src/ir/attribute.h"
#include "src/ir/op.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/scalar_math.h"

namespace runir::lower {
namespace {

using prim::Builder;
using prim::Layout;
using prim::Scalar;
using prim::View;

bool MayBeFreed(const MemRef::Allocation& allocation) {
  return allocation.freed_as != nullptr || allocation.is_live != nullptr;
}

// Faults if the i1 holds, and the allocation has been freed.
void CheckLiveIf(Builder& b, const MemRef::Allocation& allocation, const Scalar& condition,
                 std::string_view message) {
  if (!MayBeFreed(allocation)) return;
  const Scalar first;
  const Scalar is_live = allocation.is_live ? b.Extract(b.Contents(allocation.is_live), {&first, 1})
                                            : Scalar::Bool(false);
  // An access in a loop is recorded before the deallocation that an earlier trip runs.
  b.Assert(is_live | prim::Not(condition),
           allocation.freed_as == nullptr
               ? fmt::format("the memory {}", message)
               : fmt::format("the memory of %{} {}", allocation.freed_as->name, message));
}

const prim::BufferPtr& BufferOf(Builder& b, const MemRef& memref) {
  CheckLive(b, memref, "is used after it was deallocated");
  if (memref.rank() == 0 && (memref.bytes ? memref.bytes->count : memref.allocation->count) == 0) {
    FailAt(ErrorKind::kFault, {},
           "the memref is the base of an empty buffer, so it has no element");
  }
  return memref.allocation->buffer;
}

bool IsKnownZero(const Scalar& scalar) { return scalar.known() && scalar.bits() == 0; }

// Whether the memref is all of its allocation, in order.
bool IsWhole(const MemRef& memref) {
  return !memref.bytes && IsKnownZero(memref.shift) && memref.layout.offset == 0 &&
         memref.layout.count() == memref.allocation->count && memref.layout.IsContiguous();
}

// The type that has an element's bytes, with no padding.
ElementType PaddedType(ElementType type) {
  return type.is_float() && type.bits >= 8 ? type : ElementType::Int(8 * type.bytes());
}

View Resize(Builder& b, const View& view, ElementType to) {
  if (view.type.bits == to.bits) return view;
  const auto op = view.type.bits < to.bits ? prim::ScalarOp::kExtU : prim::ScalarOp::kTruncI;
  const auto as = [&](const Scalar& x, ElementType type) {
    return x.type().is_float() || type.is_float() ? b.Convert(prim::ScalarOp::kBitcast, x, type)
                                                  : x.WithType(type);
  };
  return prim::Map(b, std::span(&view, 1), to, [&](prim::Scalars x) {
    return as(b.Convert(op, as(x[0], ElementType::Int(view.type.bits)), ElementType::Int(to.bits)),
              to);
  });
}

// What is known to have been stored in these contents of the memref's allocation.
std::span<const MemRef::StoredElements> StoredIn(const MemRef& memref, const View& contents) {
  const MemRef::Allocation& allocation = *memref.allocation;
  if (!memref.bytes->start.known() || allocation.stored_in.lock() != contents.storage) return {};
  return allocation.stored;
}

View ElementsInBytes(Builder& b, const MemRef& memref, const View& contents) {
  const int64_t count = memref.bytes->count;
  for (const auto& [start, elements] : StoredIn(memref, contents)) {
    if (start == memref.bytes->start.AsInt() && elements.type == memref.type &&
        elements.count() == count) {
      return elements;
    }
  }
  const View bytes = b.Slice(contents, 0, memref.bytes->start, count * memref.type.bytes());
  const View padded = prim::BitcastPacked(b, bytes, PaddedType(memref.type), {count});
  return b.Contiguous(Resize(b, padded, memref.type));
}

// Where the bytes of one element start in the allocation.
Scalar BytePosition(const MemRef& memref, const Scalar& position) {
  return memref.bytes->start + position * memref.type.bytes();
}

Scalar PositionOf(Builder& b, const MemRef& memref, std::span<const Scalar> indices) {
  if (indices.size() != memref.rank()) {
    FailInvalid("a memref of rank {} needs as many indices, but got {}", memref.rank(),
                indices.size());
  }
  Scalar position = memref.shift + memref.layout.offset;
  for (int axis = 0; axis < memref.rank(); ++axis) {
    position =
        position + b.CheckIndex(indices[axis], memref.shape()[axis]) * memref.layout.strides[axis];
  }
  return position;
}

// The same in plain arithmetic, which spares the interpreter's loops most of their time. Nothing if
// the indices are recorded or wrong.
std::optional<Scalar> InterpretedPosition(const Builder& b, const MemRef& memref,
                                          std::span<const Scalar> indices) {
  if (b.records() || indices.size() != memref.rank()) return std::nullopt;
  uint64_t position = memref.shift.bits() + memref.layout.offset;
  for (size_t axis = 0; axis < indices.size(); ++axis) {
    const Scalar& index = indices[axis];
    if (index.type() != kIndex || index.bits() >= memref.shape()[axis]) return std::nullopt;
    position += index.bits() * memref.layout.strides[axis];
  }
  return Scalar::Index(static_cast<int64_t>(position));
}

Scalar LoadFromBytes(Builder& b, const MemRef& from, const Scalar& start) {
  const View contents = b.Contents(BufferOf(b, from));
  Scalar bits = Scalar::Int(kI64, 0);
  for (int byte = 0; byte < from.type.bytes(); ++byte) {
    const Scalar at = start + byte;
    const Scalar piece = b.Extract(contents, std::span(&at, 1));
    bits = bits | (b.Convert(prim::ScalarOp::kExtU, piece, kI64) << (8 * byte));
  }
  const Scalar narrow = prim::Cast(bits & static_cast<int64_t>(~0ULL >> (64 - from.type.bits)),
                                   ElementType::Int(from.type.bits));
  return from.type.is_float() ? b.Convert(prim::ScalarOp::kBitcast, narrow, from.type)
                              : narrow.WithType(from.type);
}

void StoreToBytes(Builder& b, const MemRef& to, const Scalar& start, const Scalar& element) {
  const ElementType same_width = ElementType::Unsigned(to.type.bits);
  const Scalar narrow = to.type.is_float()
                            ? b.Convert(prim::ScalarOp::kBitcast, element, same_width)
                            : element.WithType(same_width);
  const Scalar bits = prim::Cast(narrow.WithType(same_width), kI64);
  b.Modify(BufferOf(b, to), [&](View contents) {
    for (int byte = 0; byte < to.type.bytes(); ++byte) {
      const Scalar at = start + byte;
      contents =
          b.Insert(std::move(contents), std::span(&at, 1), prim::Cast(bits >> (8 * byte), kI8));
    }
    return contents;
  });
}

}  // namespace

MemRef Allocate(Builder& b, View contents) {
  const ElementType type = contents.type;
  Layout layout = Layout::RowMajor(contents.shape());
  auto allocation = std::make_shared<MemRef::Allocation>(
      MemRef::Allocation{b.NewBuffer(std::move(contents)), type, layout.count()});
  if (b.records() && b.instrumentation().checks_buffers) {
    allocation->is_live = b.NewBuffer(b.Splat(Scalar::Bool(true), {1}));
  }
  return {type, std::move(allocation), std::move(layout)};
}

void Free(Builder& b, const MemRef& memref, const ir::Value& name, const Scalar& condition) {
  MemRef::Allocation& allocation = *memref.allocation;
  if (b.instrumentation().checks_buffers && (allocation.is_on_stack || allocation.is_global)) {
    b.Assert(prim::Not(condition),
             fmt::format("the memory of %{} is deallocated, but is {}", name.name,
                         allocation.is_global ? "a global's" : "on the stack"));
  }
  if (b.records() && allocation.is_live == nullptr) return;
  if (condition.known() && condition.bits() == 0) return;
  CheckLiveIf(b, allocation, condition, "is deallocated twice");
  allocation.freed_as = &name;
  if (allocation.is_live == nullptr) return;
  b.Modify(allocation.is_live, [&](const View& is_live) {
    const Scalar first;
    return b.Splat(b.Extract(is_live, {&first, 1}) & prim::Not(condition), {1});
  });
}

void CheckLive(Builder& b, const MemRef& memref, std::string_view message) {
  if (MayBeFreed(*memref.allocation))
    CheckLiveIf(b, *memref.allocation, Scalar::Bool(true), message);
}

MemRef AllocateAs(Builder& b, View contents, ir::Type declared) {
  const ir::Attribute attribute =
      declared.is(ir::TypeKind::kMemRef) ? declared.layout() : ir::Attribute();
  if (!attribute.is(ir::AttributeKind::kStrided) || contents.count() == 0 ||
      attribute.AsStrided().strides.size() != contents.rank()) {
    return Allocate(b, std::move(contents));
  }
  const ir::StridedLayout& strided = attribute.AsStrided();
  Layout layout = {contents.shape(), Dims(strided.strides.begin(), strided.strides.end()),
                   strided.offset == ir::kDynamic ? 0 : strided.offset};
  // Open strides step over all that the stated ones reach.
  int64_t reach = 1;
  for (const bool open : {false, true}) {
    for (int axis = layout.rank() - 1; axis >= 0; --axis) {
      if ((strided.strides[axis] == ir::kDynamic) != open) continue;
      if (open) layout.strides[axis] = reach;
      reach += ElementCount(Dims{layout.shape[axis] - 1, std::abs(layout.strides[axis])});
    }
  }
  if (layout == Layout::RowMajor(layout.shape)) return Allocate(b, std::move(contents));
  const int64_t count = ElementCount(Dims{layout.offset}) + reach;
  if (!layout.IsWithin(count)) FailInvalid("the layout of {} is out of range", declared.text());
  const MemRef memref = Allocate(b, prim::Zeros(b, contents.type, {count})).With(layout);
  Store(b, memref, std::move(contents));
  return memref;
}

View Load(Builder& b, const MemRef& from) {
  View view = b.Contents(BufferOf(b, from));
  if (from.bytes) view = ElementsInBytes(b, from, view);
  const int64_t offset = view.layout.offset;
  view.type = from.type;
  view.layout = from.layout;
  view.layout.offset += offset;
  if (!IsKnownZero(from.shift)) {
    view.shift = IsKnownZero(view.shift) ? from.shift : view.shift + from.shift;
  }
  return view;
}

void Store(Builder& b, const MemRef& to, View values) {
  if (values.shape() != to.shape() || values.type.signless() != to.type.signless()) {
    FailInvalid("cannot store {} in {}", Value(values).Describe(), Value(to).Describe());
  }
  // A view of the target's own storage would make the update copy all of it.
  if (values.storage == b.Contents(BufferOf(b, to)).storage)
    values = b.Contiguous(std::move(values));
  ModifyElements(b, to, [&](View elements) {
    if (IsWhole(to)) return std::move(values);
    return prim::Update(b, std::move(elements), to.layout, values, to.shift);
  });
}

Scalar LoadElement(Builder& b, const MemRef& from, std::span<const Scalar> indices) {
  if (from.bytes) return LoadFromBytes(b, from, BytePosition(from, PositionOf(b, from, indices)));
  if (const std::optional<Scalar> position = InterpretedPosition(b, from, indices)) {
    return b.Extract(b.Contents(BufferOf(b, from)), std::span(&*position, 1)).WithType(from.type);
  }
  return b.Extract(Load(b, from), indices);
}

void StoreElement(Builder& b, const MemRef& to, std::span<const Scalar> indices,
                  const Scalar& element) {
  if (element.type().signless() != to.type.signless()) {
    FailInvalid("cannot store {} in {}", Value(element).Describe(), Value(to).Describe());
  }
  const std::optional<Scalar> known = InterpretedPosition(b, to, indices);
  if (!known && IsWhole(to)) {
    // Indexing by axis spares a second check of the flat position.
    b.Modify(BufferOf(b, to), [&](View contents) {
      contents.layout = {to.shape(), to.layout.strides, contents.layout.offset};
      return b.Insert(std::move(contents), indices, element);
    });
    return;
  }
  const Scalar position = known ? *known : PositionOf(b, to, indices);
  if (to.bytes) return StoreToBytes(b, to, BytePosition(to, position), element);
  b.Modify(BufferOf(b, to), [&](View contents) {
    return b.Insert(std::move(contents), std::span(&position, 1), element);
  });
}

void ModifyElements(Builder& b, const MemRef& memref, absl::FunctionRef<View(View)> update) {
  if (!memref.bytes) return b.Modify(BufferOf(b, memref), update);
  const Scalar& start = memref.bytes->start;
  const Dims size = {memref.bytes->count * memref.type.bytes()};
  std::vector<MemRef::StoredElements> stored;
  b.Modify(BufferOf(b, memref), [&](View contents) {
    const View elements = update(ElementsInBytes(b, memref, contents));
    // The interpreter writes in place, so there the storage says nothing about the contents.
    if (b.records() && start.known() && size[0] > 0) {
      stored = {{start.AsInt(), b.Contiguous(b.Reshape(elements, {elements.count()}))}};
      for (const MemRef::StoredElements& old : StoredIn(memref, contents)) {
        const int64_t end = old.start + old.elements.count() * old.elements.type.bytes();
        if (end <= start.AsInt() || old.start >= start.AsInt() + size[0]) stored.push_back(old);
      }
    }
    const View bytes =
        prim::BitcastPacked(b, Resize(b, elements, PaddedType(memref.type)), kI8, size);
    const Layout window = {size, {1}, start.known() ? start.AsInt() : 0};
    return prim::Update(b, std::move(contents), window, bytes, start.known() ? Scalar() : start);
  });
  memref.allocation->stored = std::move(stored);
  memref.allocation->stored_in = b.Contents(BufferOf(b, memref)).storage;
}

View ToTensor(Builder& b, Value value) {
  if (value.is_scalar()) return b.Splat(value.scalar(), {});
  if (value.is_memref()) return Load(b, value.memref());
  return std::move(value).TakeTensor();
}

}  // namespace runir::lower
