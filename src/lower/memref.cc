#include "src/lower/memref.h"

#include <cstring>

#include "src/ir/attribute.h"
#include "src/ir/encoded_type.h"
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

// The element whose bytes those are, lowest first.
Scalar FromBytes(Builder& b, ElementType type, prim::Scalars bytes) {
  const ElementType padded = ElementType::Int(8 * type.bytes());
  Scalar bits = Scalar::Int(padded, 0);
  for (int byte = 0; byte < type.bytes(); ++byte) {
    bits = bits | (b.Convert(prim::ScalarOp::kExtU, bytes[byte], padded) << (8 * byte));
  }
  return b.Convert(prim::ScalarOp::kBitcast,
                   b.Convert(prim::ScalarOp::kTruncI, bits, ElementType::Int(type.bits)), type);
}

// `byte` is an index.
Scalar ByteOf(Builder& b, const Scalar& element, const Scalar& byte) {
  const Scalar bits =
      b.Convert(prim::ScalarOp::kBitcast, element, ElementType::Int(element.type().bits));
  return b.Convert(prim::ScalarOp::kTruncI,
                   b.Convert(prim::ScalarOp::kExtU, bits, kIndex) >> byte * 8, kI8);
}

// Where the bytes of a memref's elements lie in its allocation. A last axis counts those of one.
std::pair<Layout, Scalar> ByteWindow(const MemRef& memref) {
  const int64_t size = memref.type.bytes();
  Layout window = memref.layout.InsertAxis(memref.rank(), size);
  for (int64_t& stride : window.strides) stride *= size;
  window.strides.back() = 1;
  window.offset *= size;
  return {window, memref.bytes->start + memref.shift * size};
}

// Taking elements apart and putting them together costs the interpreter ten times a copy. Trial
// runs make no calls, and must still see the integers that may be indices.
bool CopiesBytes(const Builder& b, ElementType type) {
  return !b.records() && !b.in_body() && type.is_float();
}

// The same bytes, in row-major order.
View Reinterpreted(Builder& b, const View& from, ElementType type, Dims shape) {
  const auto copy = [](std::span<const Tensor> inputs, std::span<const Tensor> outputs,
                       const CallEnvironment&) {
    std::memcpy(outputs[0].data(), inputs[0].data(), outputs[0].byte_count());
  };
  return b.Call({"reinterpret", {{type, std::move(shape)}}, copy}, {&from, 1})[0];
}

View GatherBytes(Builder& b, const MemRef& memref, View contents) {
  if (memref.layout.count() == 0) return prim::Zeros(b, memref.type, memref.shape());
  auto [window, shift] = ByteWindow(memref);
  window.offset += contents.layout.offset;
  contents.shift = contents.shift + shift;
  if (CopiesBytes(b, memref.type))
    return Reinterpreted(b, contents.With(window), memref.type, memref.shape());
  std::vector<View> bytes;
  for (int byte = 0; byte < memref.type.bytes(); ++byte)
    bytes.push_back(contents.With(window.Select(memref.rank(), byte)));
  return prim::Map(b, bytes, memref.type,
                   [&](prim::Scalars x) { return FromBytes(b, memref.type, x); });
}

View ScatterBytes(Builder& b, const MemRef& memref, View contents, const View& values) {
  if (values.count() == 0) return contents;
  const auto [window, shift] = ByteWindow(memref);
  const bool copies = CopiesBytes(b, memref.type);
  const View source =
      copies ? Reinterpreted(b, values, contents.type, window.shape)
             : values.With(values.layout.InsertAxis(memref.rank(), memref.type.bytes()));
  return prim::BuildOne(
      b, {source}, {std::move(contents), window, shift}, [&](const Builder::Point& point) {
        return copies ? point.inputs[0] : ByteOf(b, point.inputs[0], point.indices.back());
      });
}

// All that a view of bytes may address.
MemRef WholeRange(const MemRef& memref) {
  MemRef all = memref.With(Layout::RowMajor({memref.bytes->count}));
  all.shift = {};
  return all;
}

// What is known to have been stored in these contents of the memref's allocation.
std::span<const MemRef::StoredElements> StoredIn(const MemRef& memref, const View& contents) {
  const MemRef::Allocation& allocation = *memref.allocation;
  if (!memref.bytes->start.known() || allocation.stored_in.lock() != contents.storage) return {};
  return allocation.stored;
}

// The elements of a view of bytes, if one store gave them all.
std::optional<View> FindStored(const MemRef& memref, const View& contents) {
  const int64_t size = memref.type.bytes();
  for (const auto& [start, elements] : StoredIn(memref, contents)) {
    const int64_t distance = memref.bytes->start.AsInt() - start;
    if (elements.type != memref.type || distance % size != 0) continue;
    Layout reach = memref.shift.known() ? memref.layout : WholeRange(memref).layout;
    reach.offset += distance / size + (memref.shift.known() ? memref.shift.AsInt() : 0);
    if (!reach.IsWithin(elements.count())) continue;
    if (memref.shift.known()) return elements.With(reach);
    View view = {elements.type, elements.storage, memref.layout, memref.shift};
    view.layout.offset += distance / size;
    return view;
  }
  return std::nullopt;
}

View ElementsInBytes(Builder& b, const MemRef& memref, const View& contents) {
  std::optional<View> stored = FindStored(memref, contents);
  return stored ? *std::move(stored) : GatherBytes(b, memref, contents);
}

// Gives a view of bytes the values that `update` makes, which sees the allocation's contents.
void WriteBytes(Builder& b, const MemRef& memref,
                absl::FunctionRef<View(const View& contents)> update) {
  std::vector<MemRef::StoredElements> stored;
  b.Modify(BufferOf(b, memref), [&](View contents) {
    const View values = update(contents);
    const auto [window, shift] = ByteWindow(memref);
    // The interpreter writes in place, so there the storage says nothing about the contents.
    if (b.records() && shift.known() && values.count() > 0 && memref.layout.IsContiguous()) {
      const int64_t start = window.offset + shift.AsInt();
      stored = {{start, b.Contiguous(b.Reshape(values, {values.count()}))}};
      for (const MemRef::StoredElements& old : StoredIn(memref, contents)) {
        const int64_t end = old.start + old.elements.count() * old.elements.type.bytes();
        if (end <= start || old.start >= start + window.count()) stored.push_back(old);
      }
    }
    return ScatterBytes(b, memref, std::move(contents), values);
  });
  memref.allocation->stored = std::move(stored);
  memref.allocation->stored_in = b.Contents(BufferOf(b, memref)).storage;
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
  std::vector<Scalar> bytes;
  for (int byte = 0; byte < from.type.bytes(); ++byte) {
    const Scalar at = start + byte;
    bytes.push_back(b.Extract(contents, std::span(&at, 1)));
  }
  return FromBytes(b, from.type, bytes);
}

void StoreToBytes(Builder& b, const MemRef& to, const Scalar& start, const Scalar& element) {
  b.Modify(BufferOf(b, to), [&](View contents) {
    for (int byte = 0; byte < to.type.bytes(); ++byte) {
      const Scalar at = start + byte;
      contents =
          b.Insert(std::move(contents), std::span(&at, 1), ByteOf(b, element, Scalar::Index(byte)));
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

MemRef AllocateAs(Builder& b, View contents, ir::Type declared, int64_t gap) {
  const ir::Attribute attribute =
      declared.is(ir::TypeKind::kMemRef) ? declared.layout() : ir::Attribute();
  const int parts = ir::IsComplex(declared) ? 2 : 1;
  if (!attribute.is(ir::AttributeKind::kStrided) || contents.count() == 0 ||
      attribute.AsStrided().strides.size() + parts - 1 != contents.rank()) {
    return Allocate(b, std::move(contents));
  }
  const ir::StridedLayout& strided = attribute.AsStrided();
  Dims strides(strided.strides.begin(), strided.strides.end());
  int64_t offset = strided.offset == ir::kDynamic ? gap : strided.offset;
  if (parts == 2) {  // The type counts pairs.
    const auto in_parts = [&](int64_t pairs) {
      if (pairs > INT64_MAX / 2 || pairs < -INT64_MAX / 2)
        FailInvalid("the layout of {} is out of range", declared.text());
      return 2 * pairs;
    };
    for (int64_t& stride : strides) stride = stride == ir::kDynamic ? stride : in_parts(stride);
    strides.push_back(1);
    offset = in_parts(offset);
  }
  Layout layout = {contents.shape(), strides, offset};
  // Open strides step over all that the stated ones reach.
  int64_t reach = 1;
  for (const bool open : {false, true}) {
    for (int axis = layout.rank() - 1; axis >= 0; --axis) {
      if ((strides[axis] == ir::kDynamic) != open) continue;
      if (open) layout.strides[axis] = reach + gap * parts;
      reach += ElementCount(Dims{layout.shape[axis] - 1, std::abs(layout.strides[axis])});
    }
  }
  if (layout == Layout::RowMajor(layout.shape)) return Allocate(b, std::move(contents));
  const int64_t count = ElementCount(Dims{layout.offset}) + reach;
  if (!layout.IsWithin(count)) FailInvalid("the layout of {} is out of range", declared.text());
  const MemRef memref = Allocate(b, prim::Undefined(b, contents.type, {count})).With(layout);
  Store(b, memref, std::move(contents));
  return memref;
}

View Load(Builder& b, const MemRef& from) {
  View view = b.Contents(BufferOf(b, from));
  if (from.bytes) return ElementsInBytes(b, from, view);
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
  if (to.bytes) {
    // Where all the elements are known, a tile updates those, so that they stay known.
    const bool is_tile = to.layout.count() < to.bytes->count &&
                         FindStored(WholeRange(to), b.Contents(BufferOf(b, to)));
    if (!is_tile) return WriteBytes(b, to, [&](const View&) { return values; });
  }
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
  const MemRef all = WholeRange(memref);
  WriteBytes(b, all, [&](const View& contents) {
    return b.Reshape(update(b.Contiguous(ElementsInBytes(b, all, contents))), all.shape());
  });
}

View ToTensor(Builder& b, Value value) {
  if (value.is_scalar()) return b.Splat(value.scalar(), {});
  if (value.is_memref()) return Load(b, value.memref());
  return std::move(value).TakeTensor();
}

}  // namespace runir::lower
