// IREE's flow dialect. Its ops also take the dynamic extents of their tensors, which are not needed
// where shapes are concrete.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/loops.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

constexpr int kGridRank = 3;
// A dispatch that asks for its workgroups' size loops over tiles of that size, so one large
// workgroup does all the work at once.
constexpr int64_t kWorkgroupSize = int64_t{1} << 30;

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

Handler PrepareDispatchLoad(const ir::Op& op) {
  return [spec = SliceSpec(op)](OpContext& c) {
    Builder& b = c.builder();
    View slice = ExtractSlice(b, eval::Load(b, c.memref(0)), spec.Resolve(c));
    slice.layout = spec.ReduceRank(std::move(slice.layout), c.result_type());
    c.SetResult(std::move(slice));
  };
}

Handler PrepareDispatchStore(const ir::Op& op) {
  return [spec = SliceSpec(op)](OpContext& c) {
    Builder& b = c.builder();
    const MemRef target = SubView(b, c.memref(1), spec.Resolve(c));
    eval::Store(b, target, FitToSlice(b, c.tensor(0), target.shape()));
  };
}

// Its body takes the arguments, with tensors as buffers, and then a buffer for each result that is
// not tied to an argument. The point at which it runs is the workgroup's ids, then their counts.
class Workgroups {
 public:
  explicit Workgroups(const ir::Op& op)
      : workload_count_(op.segment(0).size()),
        argument_count_(op.segment(1).size()),
        result_extent_count_(op.segment(3).size()),
        tied_(OptionalInts(op, "tied_operands")),
        needs_grid_(Contains(op, "flow.dispatch.workgroup.id") &&
                    !Contains(op, "flow.dispatch.workgroup.size")) {
    tied_.resize(op.results.size(), -1);
    if (std::ranges::any_of(tied_, [&](int64_t tie) { return tie >= argument_count_; })) {
      FailInvalid("a result is tied to an argument that does not exist");
    }
  }

  void operator()(OpContext& c) const {
    Builder& b = c.builder();
    const ScalarList counts = GridOf(c);
    Values arguments;
    for (int i = workload_count_; i < workload_count_ + argument_count_; ++i) {
      const Value& argument = c.operand(i);
      arguments.push_back(argument.is_tensor() ? eval::Allocate(b, argument.tensor()) : argument);
    }
    const Values outputs = AddOutputs(c, arguments);
    std::vector<LoopRange> ranges;
    for (const Scalar& count : counts) ranges.push_back({Scalar(), count, Scalar::Index(1)});
    RunLoops(c, ranges, {}, [&](Scalars ids, Values) {
      ScalarList point(ids.begin(), ids.end());
      point.insert(point.end(), counts.begin(), counts.end());
      c.RunRegionAt(point, 0, arguments);
      return Values();
    });
    for (int i = 0; i < c.result_count(); ++i) c.SetResult(i, eval::Load(b, outputs[i].memref()));
  }

 private:
  ScalarList GridOf(OpContext& c) const {
    ScalarList counts;
    if (needs_grid_) counts = ScalarOperands(c, 0, workload_count_);
    if (needs_grid_ && c.op().regions.size() > 1 && !c.op().region(1).empty()) {
      const Values computed = c.RunRegion(1, ValuesOf(std::exchange(counts, {})));
      for (const Value& count : computed) counts.push_back(count.scalar());
    }
    if (counts.size() > kGridRank) FailInvalid("a grid has at most {} dimensions", kGridRank);
    counts.resize(kGridRank, Scalar::Index(1));
    return counts;
  }

  Values AddOutputs(OpContext& c, Values& arguments) const {
    Builder& b = c.builder();
    const ScalarList dynamic = TrailingScalars(c, result_extent_count_);
    Scalars extents = dynamic;
    Values outputs;
    for (int i = 0; i < c.result_count(); ++i) {
      const ir::Type type = c.result_type(i);
      const Dims shape = MixedInts(b, type.shape(), extents);
      if (tied_[i] < 0) {
        arguments.push_back(eval::Allocate(b, prim::Zeros(b, type.ScalarOrThrow(), shape)));
      }
      outputs.push_back(tied_[i] < 0 ? arguments.back() : arguments[tied_[i]]);
    }
    return outputs;
  }

  int workload_count_;
  int argument_count_;
  int result_extent_count_;
  Dims tied_;
  bool needs_grid_;
};

// Reads the entry of the point that is `first` plus the op's dimension.
eval::Preparer WorkgroupInfo(int first) {
  return [first](const ir::Op& op) -> Handler {
    const ir::Op* owner = op.parent_op();
    for (; owner != nullptr && owner->name != "flow.dispatch.workgroups";
         owner = owner->parent_op()) {
      if (owner->name.starts_with("linalg.")) break;
    }
    if (owner == nullptr || owner->name != "flow.dispatch.workgroups") {
      FailUnsupported("'{}' is supported only in the body of flow.dispatch.workgroups", op.name);
    }
    const int entry = first + CheckedAxis(op.attribute("dimension").AsInt(), kGridRank);
    return [entry](OpContext& c) { c.SetResult(c.point()[CheckedAxis(entry, c.point().size())]); };
  };
}

void OneWorkgroup(OpContext& c) { c.SetResults(Values(c.result_count(), Scalar::Index(1))); }

void AddDispatchOps(OpTable& table) {
  table.AddYield("flow.return");
  table.Add(
           "flow.dispatch.region", [](OpContext& c) { c.SetResults(c.RunRegion(0)); }, kRunsOnce)
      .Expect("index... -> any...");
  table.AddPrepared("flow.dispatch.workgroups", [](const ir::Op& op) { return Workgroups(op); })
      .Expect("any... -> tensor...");
  table.AddPrepared("flow.dispatch.workgroup.id", WorkgroupInfo(0)).Expect("-> index", "dimension");
  table.AddPrepared("flow.dispatch.workgroup.count", WorkgroupInfo(kGridRank))
      .Expect("-> index", "dimension");
  table
      .Add("flow.dispatch.workgroup.size",
           [](OpContext& c) { c.SetResult(Scalar::Index(kWorkgroupSize)); })
      .Expect("-> index", "dimension");
  for (const char* name :
       {"from_slice", "from_dag_root", "split_reduction_modifier", "from_set_encoding_op"}) {
    table.Add(fmt::format("flow.dispatch.workgroup_count_{}", name), OneWorkgroup)
        .Expect("index... -> index...");
  }
  table.Add("flow.dispatch.workload.ordinal", ForwardOperands).Expect("index -> index", "ordinal");
  table.Add("flow.dispatch.tie_shape", ForwardOperands, kAliases)
      .Expect("memref, index... -> memref");
  table.AddPrepared("flow.dispatch.tensor.load", PrepareDispatchLoad)
      .Expect("memref<T>, index... -> tensor<T>", SliceSpec::kAttributes);
  table.AddPrepared("flow.dispatch.tensor.store", PrepareDispatchStore, WritesOperand(1))
      .Expect("tensor<T>, memref<T>, index... ->", SliceSpec::kAttributes);
}

}  // namespace

void AddFlowOps(OpTable& table) {
  constexpr std::string_view kSameElements = "tensor<T>, index... -> tensor<T>";
  AddDispatchOps(table);
  table.AddPrepared("flow.tensor.constant", PrepareConstant).Expect("-> tensor", "value");
  for (const char* name : {"flow.tensor.empty", "flow.tensor.alloca"}) {
    table.Add(name, MakeEmpty).Expect("index... -> tensor", {}, ExtentsFrom<0>);
  }
  table.Add("flow.tensor.splat", MakeSplat).Expect("T, index... -> tensor<T>", {}, ExtentsFrom<1>);
  table.Add("flow.tensor.reshape", Reshape).Expect(kSameElements);
  for (const char* name : {"flow.tensor.bitcast", "iree_tensor_ext.bitcast"}) {
    table.Add(name, Bitcast).Expect("tensor, index... -> tensor");
  }
  table.Add("flow.tensor.load", LoadElement).Expect("tensor<T>, index... -> T");
  table.Add("flow.tensor.store", StoreElement).Expect("T, tensor<T>, index... -> tensor<T>");
  table.Add("flow.tensor.slice", SliceTensor).Expect(kSameElements);
  table.Add("flow.tensor.update", UpdateTensor)
      .Expect("tensor<T>, index..., tensor<T>, index... -> tensor<T>");
  // An encoding or a device says only how and where the elements are stored.
  for (const char* name :
       {"flow.tensor.tie_shape", "flow.tensor.clone", "flow.tensor.transfer", "flow.tensor.barrier",
        "flow.tensor.encode", "iree_tensor_ext.compute_barrier.start",
        "iree_tensor_ext.compute_barrier.end", "iree_encoding.set_encoding",
        "iree_encoding.unset_encoding"}) {
    table.Add(name, ForwardOperands).Expect(kSameElements, "target");
  }
}

}  // namespace runir::dialects
