// The stream ops that know only bytes. Everything runs in program order, so each timepoint has
// been reached as soon as it is made.
#include "src/dialects/stream/resources.h"

#include "src/dialects/dialects.h"
#include "src/dialects/executable/dispatch.h"

namespace runir::dialects {
namespace {

// Where the slices of a packed resource start.
constexpr int64_t kSliceAlignment = 64;

void ReachTimepoints(OpContext& c) {
  for (int i = 0; i < c.result_count(); ++i) {
    if (c.result_type(i).name() == "stream.timepoint") c.SetResult(i, Scalar::Bool(true));
  }
}

// `start` and `length` are the positions of operands.
MemRef RangeOf(OpContext& c, const MemRef& resource, int start, int length) {
  return ByteRange(c.builder(), resource, CastNumber(c.builder(), c.scalar(start), kIndex),
                   IntOperand(c, length));
}

// The same, for a range that is given by its end.
MemRef RangeUpTo(OpContext& c, const MemRef& resource, int start, int end) {
  return ByteRange(c.builder(), resource, c.scalar(start),
                   IntOperand(c, end) - IntOperand(c, start));
}

void CopyBytes(Builder& b, const MemRef& from, const MemRef& to) {
  if (from.shape() != to.shape())
    Fault("{} bytes cannot be copied to {}", from.shape()[0], to.shape()[0]);
  lower::Store(b, to, lower::Load(b, from));
}

void FillBytes(Builder& b, const MemRef& range, const Scalar& pattern) {
  const int64_t size = UnpackedType(pattern.type()).bytes();
  if (range.shape()[0] % size != 0)
    Fault("a pattern of {} bytes cannot fill {}", size, range.shape()[0]);
  const MemRef elements = ElementsIn(b, range, {}, pattern.type(), {range.shape()[0] / size});
  lower::Store(b, elements, b.Splat(pattern, elements.shape()));
}

void Alloc(OpContext& c) {
  c.SetResult(NewResource(c, 0));
  ReachTimepoints(c);
}

void Dealloca(OpContext& c) {
  lower::Free(c.builder(), c.memref(0), c.op().operand(0), Scalar::Bool(true));
  ReachTimepoints(c);
}

void ResourceSize(OpContext& c) { c.SetResult(Scalar::Index(c.memref(0).layout.count())); }

void Subview(OpContext& c) { c.SetResult(RangeOf(c, c.memref(0), 2, 3)); }

void TryMap(OpContext& c) {
  c.SetResults(
      {Scalar::Bool(true),
       lower::Allocate(c.builder(), lower::Load(c.builder(), RangeOf(c, c.memref(0), 1, 2)))});
}

void ReadFile(OpContext& c) {
  CopyBytes(c.builder(), RangeOf(c, c.memref(0), 1, 5), RangeOf(c, c.memref(2), 4, 5));
  ReachTimepoints(c);
}

void LoadFromResource(OpContext& c) {
  Builder& b = c.builder();
  const ElementType type = UnpackedType(c.result_type().ScalarOrThrow());
  SetReshapedResult(c,
                    lower::Load(b, ElementsIn(b, c.memref(0), c.scalar(2), type, ResultShape(c))));
}

void StoreInto(OpContext& c, const MemRef& resource) {
  Builder& b = c.builder();
  const View value = lower::ToTensor(b, c.operand(3));
  lower::Store(b, ElementsIn(b, resource, c.scalar(2), UnpackedType(value.type), value.shape()),
               value);
}

// The results are the total size and each slice's offset. No two slices share bytes.
void PackSlices(OpContext& c) {
  const int first = c.operand_count() - (c.result_count() - 1);
  Scalar end;
  for (int i = first; i < c.operand_count(); ++i) {
    c.SetResult(1 + i - first, first > 0 ? c.scalar(0) + end : end);
    end = end + CeilingDiv(c.scalar(i), kSliceAlignment) * kSliceAlignment;
  }
  c.SetResult(0, end);
}

// Those of a list, such as a composite. The op's region gives the ones that lack their data.
std::vector<View> ConstantsIn(OpContext& c, ir::Attribute value) {
  Builder& b = c.builder();
  if (!value.is(ir::AttributeKind::kArray)) return {lower::ToTensor(b, c.Constant(value))};
  const Values provided = c.op().regions.empty() ? Values() : c.RunRegion(0);
  std::vector<View> parts;
  size_t next = 0;
  for (const ir::Attribute part : value.AsArray()) {
    const bool lacks_data =
        part.is(ir::AttributeKind::kElements) && part.AsElements().data == nullptr;
    parts.push_back(lower::ToTensor(b, lacks_data ? provided.at(next++) : c.Constant(part)));
  }
  return parts;
}

// The bytes of a composite's constants follow each other.
void ConstantResource(OpContext& c) {
  Builder& b = c.builder();
  const std::vector<View> parts = ConstantsIn(c, c.op().attribute("value"));
  int64_t size = 0;
  for (const View& part : parts) size += part.count() * UnpackedType(part.type).bytes();
  const MemRef bytes = AllocateBytes(b, size);
  int64_t start = 0;
  for (const View& part : parts) {
    lower::Store(b, ElementsIn(b, bytes, Scalar::Index(start), part.type, part.shape()), part);
    start += part.count() * part.type.bytes();
  }
  c.SetResult(bytes);
}

void ConstantResources(OpContext& c) {
  int result = 0;
  for (const View& value : ConstantsIn(c, c.op().attribute("values")))
    c.SetResult(result++, BytesOf(c.builder(), value));
  ReachTimepoints(c);
}

void PassBarrier(OpContext& c) {
  c.SetResult(c.Take(0));
  ReachTimepoints(c);
}

void Execute(OpContext& c) {
  Values resources;
  for (size_t i = 0; i < c.op().segment(0).size(); ++i) resources.push_back(c.Take(i));
  Values results = c.RunRegion(0, std::move(resources));
  for (size_t i = 0; i < results.size(); ++i) c.SetResult(i, std::move(results[i]));
  ReachTimepoints(c);
}

void AsyncSplat(OpContext& c) {
  c.SetResult(NewResource(c, 1));
  FillBytes(c.builder(), c.result().memref(), c.scalar(0));
}

void AsyncClone(OpContext& c) { c.SetResult(CopyOfResource(c, 0)); }

void AsyncSlice(OpContext& c) {
  c.SetResult(
      lower::Allocate(c.builder(), lower::Load(c.builder(), RangeUpTo(c, c.memref(0), 2, 3))));
}

// The result is a copy of the first operand, which kWrite then changes.
template <void (*kWrite)(OpContext& c, const MemRef& target)>
void OnCopy(OpContext& c) {
  const MemRef target = CopyOfResource(c, 0);
  kWrite(c, target);
  c.SetResult(target);
}

void AsyncFill(OpContext& c, const MemRef& target) {
  FillBytes(c.builder(), RangeOf(c, target, 2, 4), c.scalar(5));
}

void AsyncUpdate(OpContext& c, const MemRef& target) {
  CopyBytes(c.builder(), ByteRange(c.builder(), c.memref(4), {}, IntOperand(c, 5)),
            RangeUpTo(c, target, 2, 3));
}

void AsyncCopy(OpContext& c, const MemRef& target) {
  CopyBytes(c.builder(), RangeOf(c, c.memref(4), 6, 8), RangeOf(c, target, 2, 8));
}

void CommandFill(OpContext& c) {
  FillBytes(c.builder(), RangeOf(c, c.memref(0), 2, 3), c.scalar(4));
}

void CommandCopy(OpContext& c) {
  CopyBytes(c.builder(), RangeOf(c, c.memref(0), 2, 6), RangeOf(c, c.memref(3), 5, 6));
}

// The position of a segment's first operand.
int SegmentStart(const ir::Op& op, int segment) {
  return static_cast<int>(op.segment(segment).data() - op.operands.data());
}

ScalarList SegmentScalars(const OpContext& c, int segment) {
  return ScalarOperands(c, SegmentStart(c.op(), segment), c.op().segment(segment).size());
}

// The segments are the workload, the constants, and the resources with their sizes, offsets and
// lengths.
void CommandDispatch(OpContext& c) {
  const ir::Op& op = c.op();
  Dispatch dispatch = {.workload = SegmentScalars(c, 0), .constants = SegmentScalars(c, 1)};
  for (int i = 0; i < std::ssize(op.segment(2)); ++i) {
    dispatch.bindings.push_back(RangeOf(c, c.memref(SegmentStart(op, 2) + i),
                                        SegmentStart(op, 4) + i, SegmentStart(op, 5) + i));
  }
  RunDispatch(c, dispatch);
}

// The segments start with the workload and the arguments. A result is tied to an argument, or else
// is a further binding. The async form has a range for each argument that is a resource.
template <bool kHasRanges>
void ValueDispatch(OpContext& c) {
  Builder& b = c.builder();
  const ir::Op& op = c.op();
  Dims ties = OptionalInts(op, "tied_operands");
  ties.resize(c.result_count(), -1);
  Dispatch dispatch = {.workload = SegmentScalars(c, 0)};
  for (int i = 0; i < std::ssize(op.segment(1)); ++i) {
    const Value& argument = c.operand(SegmentStart(op, 1) + i);
    if (argument.is_scalar()) {
      dispatch.constants.push_back(argument.scalar());
      continue;
    }
    const MemRef resource = lower::Allocate(b, lower::Load(b, argument.memref()));
    const int range = static_cast<int>(dispatch.bindings.size());
    dispatch.bindings.push_back(
        kHasRanges ? RangeOf(c, resource, SegmentStart(op, 3) + range, SegmentStart(op, 5) + range)
                   : resource);
    for (int result = 0; result < c.result_count(); ++result) {
      if (ties[result] == i) c.SetResult(result, resource);
    }
  }
  for (int result = 0; result < c.result_count(); ++result) {
    if (ties[result] >= 0) continue;
    c.SetResult(result, dispatch.bindings.emplace_back(
                            NewResource(c, SegmentStart(op, kHasRanges ? 6 : 4) + result)));
  }
  RunDispatch(c, dispatch);
}

void AddResourceOps(OpTable& table) {
  constexpr OpFacts kViews = {.role = Role::kPick, .aliases = true};
  for (const char* name :
       {"stream.resource.alloc", "stream.resource.alloca", "stream.async.alloca"}) {
    table.Add(name, Alloc, kAllocates)
        .Expect("index, i1? -> memref, i1?", "uninitialized indeterminate indeterminate_lifetime");
  }
  table.Add("stream.resource.dealloca", Dealloca, kGivesNoData)
      .Expect("memref, index, i1? -> i1", "origin prefer_origin");
  table.Add("stream.resource.size", ResourceSize, kMeasures).Expect("memref -> index");
  for (const char* name : {"stream.resource.subview", "stream.file.constant"}) {
    table.Add(name, Subview, kViews).Expect("memref, index, index, index -> memref");
  }
  table.Add("stream.resource.try_map", TryMap, kPicks).Expect("memref, index, index -> i1, memref");
  table.Add("stream.file.read", ReadFile, {.role = Role::kPick, .writes = {2}})
      .Expect("memref, integer, memref, index, index, index, i1? -> i1");
  for (const char* name : {"stream.resource.load", "stream.async.load"}) {
    table.Add(name, LoadFromResource, kComputes).Expect("memref, index, index -> any");
  }
  table
      .Add("stream.resource.store", [](OpContext& c) { StoreInto(c, c.memref(0)); },
           {.role = Role::kCompute, .writes = {0}})
      .Expect("memref, index, index, any ->");
  table.Add("stream.resource.pack", PackSlices, kComputes)
      .Expect("index... -> index, index...", "lifetime_intervals");
  table.Add("stream.resource.constants", ConstantResources, kGivesNoData)
      .Expect("index... -> memref..., i1", "values");
  for (const char* name : {"stream.async.constant", "util.buffer.constant"}) {
    table.Add(name, ConstantResource, kGivesNoData)
        .Expect("index? -> memref", "value name mime_type");
  }

  for (const char* name : {"stream.timepoint.immediate", "stream.timepoint.import",
                           "stream.timepoint.join", "stream.timepoint.chain_external"}) {
    table.Add(name, ReachTimepoints, kGivesNoData).Expect("any... -> i1?");
  }
  table.Add("stream.timepoint.await", ForwardOperands, kAliasingReshape)
      .Expect("memref..., index..., i1 -> memref...", "sync");
  for (const char* name : {"stream.timepoint.barrier", "stream.async.barrier"}) {
    table.Add(name, PassBarrier, kAliasingReshape).Expect("memref, index -> memref, i1?");
  }
}

void AddAsyncOps(OpTable& table) {
  table.Add("stream.async.splat", AsyncSplat, kComputes).Expect("scalar, index -> memref");
  for (const char* name : {"stream.async.clone", "stream.async.transfer", "stream.async.cast"}) {
    table.Add(name, AsyncClone, kReshapes)
        .Expect("memref, index... -> memref", "source_affinity result_affinity target_affinity");
  }
  table.Add("stream.async.slice", AsyncSlice, kPicks)
      .Expect("memref, index, index, index, index -> memref");
  table.Add("stream.async.fill", OnCopy<AsyncFill>, kComputes)
      .Expect("memref, index, index, index, index, scalar -> memref");
  table.Add("stream.async.update", OnCopy<AsyncUpdate>, kJoins)
      .Expect("memref, index..., memref, index -> memref");
  table.Add("stream.async.copy", OnCopy<AsyncCopy>, kJoins)
      .Expect("memref, index..., memref, index... -> memref");
  table.Add("stream.async.store", OnCopy<StoreInto>, kComputes)
      .Expect("memref, index, index, any -> memref");
  table.Add("stream.async.dispatch", ValueDispatch<true>, kDispatches)
      .Expect("any... -> memref...", "entry_point");
  table.Add("stream.tensor.dispatch", ValueDispatch<false>, kDispatches)
      .Expect("any... -> memref...", "entry_point operand_encodings result_encodings");
}

void AddCommandOps(OpTable& table) {
  table.Add("stream.cmd.fill", CommandFill, {.role = Role::kCompute, .writes = {0}})
      .Expect("memref, index, index, index, scalar ->");
  table.Add("stream.cmd.copy", CommandCopy, {.role = Role::kPick, .writes = {3}})
      .Expect("memref, index, index, memref, index, index, index ->");
  for (const char* name : {"stream.cmd.flush", "stream.cmd.invalidate", "stream.cmd.discard"}) {
    table.Add(name, DoNothing, kGivesNoData)
        .Expect("memref, index... ->", "source_affinity target_affinity");
  }
  OpFacts writes_bindings = kDispatches;
  writes_bindings.writes = OperandSet::From(0);
  table.Add("stream.cmd.dispatch", CommandDispatch, writes_bindings)
      .Expect("any... ->", "entry_point resource_accesses");
  for (const char* name : {"stream.cmd.serial", "stream.cmd.concurrent"}) {
    table.Add(name, RunBodyOnce, kRunsOnce).Expect("->");
  }
  for (const char* name :
       {"stream.cmd.execute", "stream.async.execute", "stream.async.concurrent"}) {
    table.Add(name, Execute, {.role = Role::kCompute, .aliases = true}).Expect({}, "once");
  }
  table.AddYield("stream.yield");
}

}  // namespace

MemRef CopyOfResource(OpContext& c, int operand) {
  return lower::Allocate(c.builder(), lower::Load(c.builder(), c.Take(operand).memref()));
}

void AddStreamOps(OpTable& table) {
  AddResourceOps(table);
  AddAsyncOps(table);
  AddCommandOps(table);
}

}  // namespace runir::dialects
