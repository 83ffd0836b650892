// The gpu dialect. The host and the device share one memory, and everything runs in order.
#include <algorithm>

#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/gpu/threads.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"

namespace runir::dialects {
namespace {

constexpr int kSizeCount = 6;  // Of the grid, and then of a block.

// The generic form names the enum too, as in `#gpu<dim x>`.
ir::Attribute KeywordOf(ir::Attribute attribute) {
  const ir::Attribute second =
      attribute.is(ir::AttributeKind::kDialect) ? attribute.Parameter(size_t{1}) : ir::Attribute();
  return second ? second : attribute;
}

MemRef AllocateOnDevice(Builder& b, ir::Type type, Scalars extents = {}) {
  return lower::AllocateAs(b, prim::Undefined(b, type.ScalarOrThrow(), ShapeOf(b, type, extents)),
                           type);
}

// `code` is a launch or a kernel, whose last arguments are `memory`: first what a block shares, and
// then what each thread has. `run` gets a thread's.
void Launch(OpContext& c, const ir::Op& code, ir::ValueSpan memory,
            absl::FunctionRef<void(OpContext&, Values memory)> run) {
  Builder& b = c.builder();
  ThreadPlace grid;
  for (int axis = 0; axis < 3; ++axis) {
    grid.grid_size[axis] = CastNumber(b, c.scalar(axis), kIndex);
    grid.block_size[axis] = CastNumber(b, c.scalar(3 + axis), kIndex);
  }
  const ir::Attribute stated = code.Find("workgroup_attributions");
  const size_t shared_count = std::min<size_t>(stated ? stated.AsInt() : 0, memory.size());
  const auto allocate = [&](Values values, size_t end) {
    while (values.size() < end)
      values.emplace_back(AllocateOnDevice(b, memory[values.size()]->type));
    return values;
  };
  RunGrid(
      c, grid, ThreadsCooperate(code), [&] { return allocate({}, shared_count); },
      [&](OpContext& own, const Values& shared) { run(own, allocate(shared, memory.size())); });
}

void LaunchRegion(OpContext& c) {
  const ir::ValueSpan arguments = c.op().region().entry().arguments;
  Launch(c, c.op(), arguments.subspan(2 * kSizeCount), [](OpContext& own, Values values) {
    const ThreadPlace& place = PlaceOf(own);
    for (const GridIndex& index :
         {place.block_size, place.grid_size, place.thread_id, place.block_id}) {
      values.insert(values.begin(), index.begin(), index.end());
    }
    own.RunRegion(0, std::move(values));
  });
}

void CheckLaunch(const ir::Op& op) {
  if (op.operands.size() > kSizeCount + 1) FailUnsupported("clusters of blocks are not supported");
  if (op.operands.size() < kSizeCount || !HasRegion(op) ||
      op.region().entry().arguments.size() < 2 * kSizeCount) {
    FailInvalid("a launch needs three sizes and three ids for its blocks, and for its threads");
  }
}

void LaunchKernel(OpContext& c) {
  const ir::Function& kernel = c.callee();
  const Values arguments = c.TakeFrom(kSizeCount);
  const ir::ValueSpan parameters = kernel.body->entry().arguments;
  if (arguments.size() > parameters.size()) FailInvalid("@{} gets too many arguments", kernel.name);
  Launch(c, *kernel.op, parameters.subspan(arguments.size()), [&](OpContext& own, Values values) {
    values.insert(values.begin(), arguments.begin(), arguments.end());
    own.Call(kernel, std::move(values));
  });
}

lower::DispatchBindings KernelArguments(const ir::Op& op) {
  return {op.operands.subspan(std::min<size_t>(kSizeCount, op.operands.size()))};
}

lower::Preparer AlongDimension(Scalar (*index)(const ThreadPlace& place, int axis)) {
  return [index](const ir::Op& op) -> Handler {
    constexpr std::string_view kNames[] = {"x", "y", "z"};
    return [index, axis = EnumIndex(KeywordOf(op.attribute("dimension")), kNames)](OpContext& c) {
      c.SetResult(index(PlaceOf(c), axis));
    };
  };
}

void AddGpuIndices(OpTable& table) {
  const auto along = [&](std::string_view name, Scalar (*index)(const ThreadPlace&, int)) {
    table.AddPrepared(name, AlongDimension(index), kGivesNoData)
        .Expect("-> index", "dimension upper_bound");
  };
  along("gpu.thread_id", [](const ThreadPlace& p, int axis) { return p.thread_id[axis]; });
  along("gpu.block_id", [](const ThreadPlace& p, int axis) { return p.block_id[axis]; });
  along("gpu.block_dim", [](const ThreadPlace& p, int axis) { return p.block_size[axis]; });
  along("gpu.grid_dim", [](const ThreadPlace& p, int axis) { return p.grid_size[axis]; });
  along("gpu.global_id", [](const ThreadPlace& p, int axis) {
    return p.block_id[axis] * p.block_size[axis] + p.thread_id[axis];
  });

  const auto add = [&](std::string_view name, Scalar (*index)(const ThreadPlace&)) {
    table.Add(
             name, [index](OpContext& c) { c.SetResult(index(PlaceOf(c))); }, kGivesNoData)
        .Expect("-> index", "upper_bound");
  };
  add("gpu.lane_id", [](const ThreadPlace& p) { return p.LinearId() % p.subgroup_size; });
  add("gpu.subgroup_id", [](const ThreadPlace& p) { return p.LinearId() / p.subgroup_size; });
  add("gpu.subgroup_size", [](const ThreadPlace& p) { return Scalar::Index(p.subgroup_size); });
  add("gpu.num_subgroups",
      [](const ThreadPlace& p) { return CeilingDiv(p.ThreadCount(), p.subgroup_size); });
}

int64_t LaneOf(const OpContext& c) {
  return PlaceOf(c).LinearId().AsInt() % PlaceOf(c).subgroup_size;
}

// A lane that takes no part gives undefined data, and false.
Handler PrepareLaneShuffle(const ir::Op& op) {
  constexpr std::string_view kModes[] = {"xor", "up", "down", "idx"};
  return [mode = EnumIndex(KeywordOf(op.attribute("mode")), kModes)](OpContext& c) {
    Builder& b = c.builder();
    const std::shared_ptr<const Values> lanes = Meet(c, Peers::kSubgroup, c.operand(0));
    const int64_t lane = LaneOf(c);
    const int64_t offset = b.ReadInt(c.scalar(1));
    const int64_t source = std::array{lane ^ offset, lane - offset, lane + offset, offset}[mode];
    const int64_t width = std::min<int64_t>(b.ReadInt(c.scalar(2)), std::ssize(*lanes));
    const bool is_valid = source >= 0 && source < width && !(*lanes)[source].is_none();
    if (is_valid) {
      c.SetResult(0, (*lanes)[source]);
    } else {
      SetReshapedResult(c, prim::Undefined(b, c.operand(0).element_type(), ResultShape(c)));
    }
    c.SetResult(1, Scalar::Bool(is_valid));
  };
}

// A cluster is `cluster_size` lanes, `cluster_stride` apart. Without one, all the peers are
// combined.
lower::Preparer ReducingAmong(Peers peers) {
  return [peers](const ir::Op& op) -> Handler {
    std::optional<Combiner> combine;
    if (!HasRegion(op))
      combine.emplace(KeywordOf(op.attribute("op")), op.result().type.ScalarOrThrow());
    const int64_t size = op.Find("cluster_size") ? op.attribute("cluster_size").AsInt() : INT32_MAX;
    const int64_t stride = op.Find("cluster_stride") ? op.attribute("cluster_stride").AsInt() : 1;
    if (std::min(size, stride) < 1 || std::max(size, stride) > INT32_MAX)
      FailInvalid("a cluster's size and stride must be positive");
    return [=](OpContext& c) {
      Builder& b = c.builder();
      const std::shared_ptr<const Values> values = Meet(c, peers, c.operand(0));
      const int64_t lane = LaneOf(c);
      const int64_t first = lane - lane / stride % size * stride;
      Value total;
      for (int64_t i = first; i < std::min(first + size * stride, std::ssize(*values));
           i += stride) {
        const Value& next = (*values)[i];
        if (total.is_none() || next.is_none()) {
          if (total.is_none()) total = next;
        } else if (!combine) {
          total = SoleScalar(c.RunRegion(0, {total, next}));
        } else if (next.is_scalar()) {
          total = (*combine)(b, total.scalar(), next.scalar());
        } else {
          total = prim::Map(b, std::array{total.tensor(), next.tensor()}, next.element_type(),
                            [&](Scalars x) { return (*combine)(b, x[0], x[1]); });
        }
      }
      c.SetResult(std::move(total));
    };
  };
}

void DeviceAlloc(OpContext& c) {
  c.SetResult(AllocateOnDevice(c.builder(), c.result_type(), ScalarOperandsFrom(c, 0)));
}

void DeviceFree(OpContext& c) {
  lower::Free(c.builder(), c.memref(0), c.op().operand(0), Scalar::Bool(true));
}

void DeviceCopy(OpContext& c) {
  CheckSameShape(c, c.memref(0).shape(), c.memref(1).shape());
  lower::Store(c.builder(), c.memref(0), lower::Load(c.builder(), c.memref(1)));
}

void DeviceFill(OpContext& c) {
  lower::Store(c.builder(), c.memref(0), c.builder().Splat(c.scalar(1), c.memref(0).shape()));
}

// In a thread, an allocation in workgroup memory is the whole block's, and lasts as long as that.
void ShareWorkgroupMemory(OpTable& table) {
  const auto is_shared = [](const OpContext& c, ir::Type type) {
    return IsInWorkgroupMemory(type) && FindPlace(c) != nullptr;
  };
  const auto wrap = [&](std::string_view name, auto wrapper) {
    const lower::OpDefinition plain = *table.Find(name);
    table.Add(name, std::bind_front(wrapper, plain.handler), plain.facts).contract = plain.contract;
  };
  wrap("memref.alloc", [=](const Handler& allocate, OpContext& c) {
    if (!is_shared(c, c.result_type())) return allocate(c);
    c.SetResult(OncePerBlock(c, [&] {
      allocate(c);
      return c.result();
    }));
  });
  wrap("memref.dealloc", [=](const Handler& free, OpContext& c) {
    if (!is_shared(c, c.op().operand(0).type)) free(c);
  });
}

}  // namespace

void AddGpuOps(OpTable& table) {
  table.Add("gpu.launch", LaunchRegion, kGivesNoData)
      .Expect("integer... -> any?", "workgroup_attributions module function", CheckLaunch);
  table
      .Add("gpu.launch_func", LaunchKernel,
           {.role = Role::kNone, .callee = "kernel", .bindings = KernelArguments})
      .Expect("integer, integer, integer, integer, integer, integer, any... -> any?", "kernel");
  table.AddYield("gpu.terminator");
  table.AddYield("gpu.yield");
  AddGpuIndices(table);

  table.Add(
           "gpu.barrier", [](OpContext& c) { Meet(c, Peers::kBlock); }, kGivesNoData)
      .Expect("->", "address_spaces");
  table.AddPrepared("gpu.shuffle", PrepareLaneShuffle, kPicks)
      .Expect("any<T>, integer, integer -> any<T>, i1", "mode");
  table.AddPrepared("gpu.all_reduce", ReducingAmong(Peers::kBlock), kComputes)
      .Expect("T -> T", "op uniform");
  table.AddPrepared("gpu.subgroup_reduce", ReducingAmong(Peers::kSubgroup), kComputes)
      .Expect("any<T> -> any<T>", "op uniform cluster_size cluster_stride");
  ShareWorkgroupMemory(table);

  constexpr OpFacts kWritesFirst = {.role = Role::kPick, .unread = {0}, .writes = {0}};
  table.Add("gpu.alloc", DeviceAlloc, kAllocates)
      .Expect("index... -> memref, any?", "hostShared host_shared", ExtentsFrom<0>);
  table.Add("gpu.dealloc", DeviceFree, kGivesNoData).Expect("memref -> any?");
  table.Add("gpu.memcpy", DeviceCopy, kWritesFirst).Expect("memref<T>, memref<T> -> any?");
  table.Add("gpu.memset", DeviceFill, kWritesFirst).Expect("memref<T>, T -> any?");
  for (const char* name : {"gpu.wait", "gpu.host_register", "gpu.host_unregister"}) {
    table.Add(name, DoNothing, kGivesNoData).Expect("memref? -> any?");
  }
}

}  // namespace runir::dialects
