#include "src/dialects/executable/dispatch.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "runtime/text.h"
#include "src/dialects/bytes.h"
#include "src/dialects/dialects.h"
#include "src/dialects/executable/encoding.h"
#include "src/dialects/gpu/threads.h"
#include "src/dialects/llvm/dispatch.h"
#include "src/lower/declared.h"
#include "src/lower/module_lowering.h"
#include "src/prim/ops/constants.h"

namespace runir::dialects {
namespace {

// A dispatch as its code sees it.
struct Interface {
  Dispatch dispatch;
  // With no host code, each subspan has a buffer of its own. The key is its offset in the text.
  std::map<int64_t, MemRef> subspans;
  Dims hinted_count = {1, 1, 1};
};

struct RunningDispatch : lower::Object {
  Interface* interface = nullptr;
};

Interface& InterfaceOf(const OpContext& c) {
  Interface* interface = c.State<RunningDispatch>().interface;
  if (interface == nullptr) {
    FailUnsupported("'{}' is supported only in a dispatch", c.op().name);
  }
  return *interface;
}

bool ContainsAny(const ir::Op& code, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return Contains(code, name); });
}

// `workgroup_size` or `subgroup_size`, which moves from the function to its export. Empty if
// neither has it.
Dims StatedSize(const ir::Function& code, std::string_view name) {
  if (const ir::Attribute size = code.launch ? code.launch->op->Find(name) : ir::Attribute()) {
    return size.is(ir::AttributeKind::kInteger) ? Dims{size.AsInt()} : size.AsInts();
  }
  // No commas part the parameters of a translation_info, so the parser has left them as text.
  const ir::Attribute info = code.op->Find("translation_info");
  const WordList words =
      SplitWords(info.is(ir::AttributeKind::kDialect) ? info.dialect_body().text : "", " =,[]");
  Dims sizes;
  auto word = std::ranges::find(words, name);
  for (int64_t size = 0; word != words.end() && ++word != words.end() &&
                         std::from_chars(word->begin(), word->end(), size).ec == std::errc();) {
    sizes.push_back(size);
  }
  return sizes;
}

GridIndex ToGridIndex(Dims sizes) {
  if (sizes.size() > 3) FailInvalid("a grid has at most 3 dimensions");
  sizes.resize(3, 1);
  return {Scalar::Index(sizes[0]), Scalar::Index(sizes[1]), Scalar::Index(sizes[2])};
}

// Each argument that is a binding gets the next of those, and each other the next constant.
Values ArgumentsFor(const ir::Function& code, const Dispatch& dispatch) {
  Values arguments;
  auto binding = dispatch.bindings.begin();
  auto constant = dispatch.constants.begin();
  for (const ir::Type type : code.type.inputs()) {
    const bool is_binding = type.is(ir::TypeKind::kMemRef);
    if (is_binding ? binding == dispatch.bindings.end() : constant == dispatch.constants.end()) {
      FailInvalid("@{} gets too few {}", code.name, is_binding ? "bindings" : "constants");
    }
    arguments.push_back(is_binding ? Value(*binding++) : Value(*constant++));
  }
  return arguments;
}

void RunWorkgroups(OpContext& c, Interface& interface, const GridIndex& count) {
  const ir::Function& code = c.callee();
  ThreadPlace grid = {.grid_size = count, .block_size = ToGridIndex({})};
  if (ContainsAny(*code.op, {"gpu.thread_id", "gpu.lane_id", "gpu.subgroup_id", "gpu.global_id"})) {
    const Dims size = StatedSize(code, "workgroup_size");
    if (size.empty()) FailUnsupported("@{} has threads, but no workgroup_size", code.name);
    grid.block_size = ToGridIndex(size);
    for (const int64_t lanes : StatedSize(code, "subgroup_size"))
      grid.subgroup_size = std::max<int64_t>(lanes, 1);
  }
  RunningDispatch& running = c.State<RunningDispatch>();
  const absl::Cleanup restore = [&running, outer = std::exchange(running.interface, &interface)] {
    running.interface = outer;
  };
  RunGrid(
      c, grid, ThreadsCooperate(*code.op), [] { return Values(); },
      [&](OpContext& own, const Values&) {
        if (IsLlvmDispatch(code)) return RunLlvmWorkgroup(own, interface.dispatch, PlaceOf(own));
        own.Call(code, ArgumentsFor(code, interface.dispatch));
      });
}

// The code itself computes the hint, so one workgroup first runs on copies of the buffers.
GridIndex HintedCount(OpContext& c, Interface trial) {
  Builder& b = c.builder();
  for (MemRef& binding : trial.dispatch.bindings)
    binding = lower::Allocate(b, lower::Load(b, binding));
  for (auto& [offset, buffer] : trial.subspans) buffer = lower::Allocate(b, lower::Load(b, buffer));
  RunWorkgroups(c, trial, ToGridIndex({}));
  return ToGridIndex(trial.hinted_count);
}

// Until the code asks which workgroup it is, it does all the work at once.
GridIndex WorkgroupCount(OpContext& c, const Interface& interface) {
  const ir::Function& code = c.callee();
  if (!IsLlvmDispatch(code) &&
      !ContainsAny(*code.op, {"hal.interface.workgroup.id", "gpu.block_id"})) {
    return ToGridIndex({});
  }
  if (Contains(*code.op, "iree_codegen.workgroup_count_hint")) return HintedCount(c, interface);
  const ir::Function* launch = code.launch;
  if (launch == nullptr || launch->body == nullptr ||
      Contains(*launch->op, "flow.dispatch.workgroup_count_from_slice")) {
    // Code that steps by the number of workgroups needs only one.
    if (ContainsAny(*code.op, {"hal.interface.workgroup.count", "gpu.grid_dim"}))
      return ToGridIndex({});
    FailUnsupported("the number of workgroups of @{} is not known", code.name);
  }
  Values arguments;
  auto next = interface.dispatch.workload.begin();
  for (const ir::Value* argument : launch->body->entry().arguments) {
    const bool is_known = argument->type.scalar() && next != interface.dispatch.workload.end();
    if (!is_known && argument->type.scalar() && argument->use_count > 0) {
      FailUnsupported("the workload of @{} is not known", code.name);
    }
    arguments.push_back(is_known                  ? Value(*next++)
                        : argument->type.scalar() ? Value(Scalar())
                                                  : Value());
  }
  const Values counts = c.Call(*launch, std::move(arguments));
  if (counts.size() != 3) FailInvalid("the workgroups of @{} need three counts", code.name);
  return {counts[0].scalar(), counts[1].scalar(), counts[2].scalar()};
}

// A memref may be cast to any other view of its binding. If its type has an offset, that counts
// from the binding's start.
MemRef MemRefIn(Builder& b, const MemRef& binding, int64_t start, ir::Type type,
                const Dims& shape) {
  const ElementType element = UnpackedType(type.ScalarOrThrow());
  Layout layout = Layout::RowMajor(shape);
  if (type.layout()) {
    const ir::StridedLayout& stated = type.layout().AsStrided();
    for (int axis = 0; axis < layout.rank(); ++axis) {
      if (stated.strides[axis] != ir::kDynamic) layout.strides[axis] = stated.strides[axis];
    }
    if (stated.offset != 0) {
      layout.offset = start / element.bytes();
      start %= element.bytes();
    }
  }
  const int64_t count = (binding.shape()[0] - start) / element.bytes();
  if (start < 0 || count < 0 || !layout.IsWithin(count)) {
    Fault("a {} of shape {} at byte {} does not fit in a binding of {} bytes", type.text(),
          DimsToString(shape), start + layout.offset * element.bytes(), binding.shape()[0]);
  }
  return ElementsIn(b, binding, Scalar::Index(start), element, {count}).With(layout);
}

// The dynamic extents are the last operands.
void SetSubspan(OpContext& c, const MemRef& binding, const Scalar& start) {
  Builder& b = c.builder();
  const ir::Type type = lower::Declared::Of(c.result_type()).type;
  const Dims shape = ShapeOf(b, type, TrailingScalars(c, DynamicCount(type.shape())));
  const bool is_memref = type.is(ir::TypeKind::kMemRef);
  const MemRef view = is_memref ? MemRefIn(b, binding, b.ReadInt(start), type, shape)
                                : Encoding(type).In(b, binding, start, shape);
  c.SetResult(view);
  if (!c.hooks().on_dispatch || !IsInDispatch(c) || b.records()) return;
  const bool is_tiled = !is_memref && Encoding(type).is_tiled();
  InterfaceOf(c).dispatch.subspans.try_emplace(
      c.op().offset, is_tiled ? view.With(Layout::RowMajor({view.bytes->count})) : view);
}

void ArgumentSubspan(OpContext& c) { SetSubspan(c, c.memref(0), c.scalar(1)); }

Handler PrepareInterfaceSubspan(const ir::Op& op) {
  return [binding = op.attribute("binding").AsInt(),
          has_offset = !op.segment(0).empty()](OpContext& c) {
    const Interface& interface = InterfaceOf(c);
    if (const auto own = interface.subspans.find(c.op().offset); own != interface.subspans.end()) {
      return c.SetResult(own->second);
    }
    if (binding < 0 || binding >= std::ssize(interface.dispatch.bindings)) {
      Fault("there is no binding {}: the dispatch has {}", binding,
            interface.dispatch.bindings.size());
    }
    SetSubspan(c, interface.dispatch.bindings[binding], has_offset ? c.scalar(0) : Scalar());
  };
}

Handler PrepareConstantLoad(const ir::Op& op) {
  return [ordinal = op.attribute("ordinal").AsInt()](OpContext& c) {
    const ScalarList& constants = InterfaceOf(c).dispatch.constants;
    if (ordinal < 0 || ordinal >= std::ssize(constants)) {
      Fault("there is no constant {}: the dispatch has {}", ordinal, constants.size());
    }
    c.SetResult(constants[ordinal]);
  };
}

lower::Preparer WorkgroupIndex(GridIndex ThreadPlace::* index) {
  return [index](const ir::Op& op) -> Handler {
    return [index, axis = CheckedAxis(op.attribute("dimension").AsInt(), 3)](OpContext& c) {
      c.SetResult(
          CastNumber(c.builder(), (PlaceOf(c).*index)[axis], c.result_type().ScalarOrThrow()));
    };
  };
}

Handler PrepareCountHint(const ir::Op& op) {
  return [sizes = op.attribute("static_sizes").AsInts()](OpContext& c) {
    const ScalarList dynamic = ScalarOperandsFrom(c, 0);
    Scalars rest = dynamic;
    const Dims hinted = MixedInts(c.builder(), sizes, rest);
    Dims& count = InterfaceOf(c).hinted_count;
    count.resize(std::max(count.size(), hinted.size()), 1);
    for (size_t axis = 0; axis < hinted.size(); ++axis)
      count[axis] = std::max(count[axis], hinted[axis]);
  };
}

// Bindings of bytes, and a view of each tensor in them. `places` has its binding and its first
// byte.
std::vector<MemRef> LayOut(Builder& b, std::span<const View> tensors, const Dims& places,
                           Dispatch& dispatch) {
  Dims sizes;
  for (size_t i = 0; i < tensors.size(); ++i) {
    const int64_t binding = places[2 * i];
    sizes.resize(std::max<size_t>(sizes.size(), binding + 1));
    sizes[binding] =
        std::max(sizes[binding],
                 places[2 * i + 1] + tensors[i].count() * UnpackedType(tensors[i].type).bytes());
  }
  for (const int64_t size : sizes) dispatch.bindings.push_back(AllocateBytes(b, size));
  std::vector<MemRef> views;
  for (size_t i = 0; i < tensors.size(); ++i) {
    views.push_back(ElementsIn(b, dispatch.bindings[places[2 * i]],
                               Scalar::Index(places[2 * i + 1]), tensors[i].type,
                               tensors[i].shape()));
  }
  return views;
}

// See parser/callers.h. `inputs` and `outputs` name the subspans of the operands and of the
// results. If there are `places`, those are in another dump, and each has a binding and a first
// byte.
Handler PrepareLoneDispatch(const ir::Op& op) {
  for (const ir::Value* result : op.results) {
    if (!result->type.has_static_shape()) {
      FailUnsupported("a dispatch with a result of dynamic shape cannot run without its host code");
    }
  }
  const Dims ordinals = op.attribute("ordinals").AsInts();
  if (std::ranges::any_of(ordinals,
                          [](int64_t ordinal) { return ordinal < 0 || ordinal > UINT16_MAX; })) {
    FailInvalid("a constant's ordinal is out of range");
  }
  Dims subspans = op.attribute("inputs").AsInts();
  const int input_count = static_cast<int>(subspans.size());
  std::ranges::copy(op.attribute("outputs").AsInts(), std::back_inserter(subspans));
  const Dims places = OptionalInts(op, "places");
  for (size_t i = 0; i < places.size(); i += 2) {
    if (places.size() != 2 * subspans.size() || places[i] < 0 || places[i] > UINT16_MAX)
      FailInvalid("a binding's number is out of range");
  }
  return [subspans, input_count, places, ordinals](OpContext& c) {
    Builder& b = c.builder();
    Interface interface;
    std::vector<View> tensors;
    int operand = 0;
    while (operand < input_count) tensors.push_back(c.tensor(operand++));
    for (const int64_t ordinal : ordinals) {
      interface.dispatch.constants.resize(ordinal + 1);
      interface.dispatch.constants[ordinal] = c.scalar(operand++);
    }
    for (int i = 0; i < std::ssize(subspans) - input_count; ++i) {
      const ir::Type type = c.result_type(i);
      tensors.push_back(prim::Undefined(b, type.ScalarOrThrow(), ShapeOf(b, type, {})));
    }
    std::vector<MemRef> buffers;
    if (places.empty()) {
      for (size_t i = 0; i < tensors.size(); ++i)
        buffers.push_back(
            interface.subspans.try_emplace(subspans[i], lower::Allocate(b, tensors[i]))
                .first->second);
    } else {
      buffers = LayOut(b, tensors, places, interface.dispatch);
      // A subspan that is both read and written keeps its input.
      for (size_t i = tensors.size(); i-- > 0;) lower::Store(b, buffers[i], tensors[i]);
    }
    RunWorkgroups(c, interface, WorkgroupCount(c, interface));
    for (int i = input_count; i < std::ssize(buffers); ++i)
      c.SetResult(i - input_count, lower::Load(b, buffers[i]));
  };
}

void LoadFromBuffer(OpContext& c) { c.SetResult(lower::Load(c.builder(), c.memref(0))); }

void StoreToBuffer(OpContext& c) {
  CheckSameShape(c, c.tensor(0).shape(), c.memref(1).shape());
  lower::Store(c.builder(), c.memref(1), c.tensor(0));
}

}  // namespace

bool IsInDispatch(const OpContext& c) { return c.State<RunningDispatch>().interface != nullptr; }

void RunDispatch(OpContext& c, const Dispatch& dispatch) {
  Interface interface = {dispatch};
  const auto run = [&] { RunWorkgroups(c, interface, WorkgroupCount(c, interface)); };
  c.hooks().on_dispatch ? c.hooks().on_dispatch(c, interface.dispatch, run) : run();
}

void AddExecutableOps(OpTable& table) {
  for (const char* name : {"stream.return", "hal.return", "iree_codegen.yield"})
    table.AddYield(name);
  table.AddPrepared("hal.executable.run", PrepareLoneDispatch, kDispatches)
      .Expect("tensor..., scalar... -> tensor...", "entry_point inputs outputs ordinals places");
  table.Add("stream.binding.subspan", ArgumentSubspan, {.role = Role::kCompute, .aliases = true})
      .Expect("memref, index, index... -> memref");
  table.AddPrepared("hal.interface.binding.subspan", PrepareInterfaceSubspan, kAllocates)
      .Expect("index... -> memref", "layout binding descriptor_flags");
  table.AddPrepared("hal.interface.constant.load", PrepareConstantLoad, kGivesNoData)
      .Expect("-> scalar", "layout ordinal values");
  const auto add_index = [&](std::string_view name, GridIndex ThreadPlace::* index) {
    table.AddPrepared(name, WorkgroupIndex(index), kGivesNoData)
        .Expect("-> integer", "dimension upper_bound");
  };
  add_index("hal.interface.workgroup.id", &ThreadPlace::block_id);
  add_index("hal.interface.workgroup.count", &ThreadPlace::grid_size);
  add_index("hal.interface.workgroup.size", &ThreadPlace::block_size);
  table.AddPrepared("iree_codegen.workgroup_count_hint", PrepareCountHint, kGivesNoData)
      .Expect("index... ->", "static_sizes");
  table.Add("iree_codegen.load_from_buffer", LoadFromBuffer, kReshapes)
      .Expect("memref<T> -> tensor<T>");
  table.Add("iree_codegen.store_to_buffer", StoreToBuffer, kCopiesIntoSecond)
      .Expect("tensor<T>, memref<T> ->");
}

}  // namespace runir::dialects
