// IREE's dispatches: regions, workgroups, and calls into executables.
#include <utility>
#include <vector>

#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/executable/encoding.h"
#include "src/dialects/slices.h"
#include "src/lower/declared.h"

namespace runir::dialects {
namespace {

constexpr int kGridRank = 3;
// A dispatch that asks for its workgroups' size loops over tiles of that size, so one large
// workgroup does all the work at once.
constexpr int64_t kWorkgroupSize = int64_t{1} << 30;

Encoding EncodingOf(const ir::Value& tensor) {
  return Encoding(lower::Declared::Of(tensor.type).type);
}

Handler PrepareDispatchLoad(const ir::Op& op) {
  return [spec = SliceSpec(op), encoding = EncodingOf(op.operand(0))](OpContext& c) {
    Builder& b = c.builder();
    View slice = encoding.is_tiled() || !c.memref(0).bytes
                     ? ExtractSlice(b, encoding.Load(b, c.memref(0)), spec.Resolve(c))
                     : lower::Load(b, SubView(b, c.memref(0), spec.Resolve(c)));
    slice.layout = spec.ReduceRank(std::move(slice.layout), c.result_type());
    c.SetResult(std::move(slice));
  };
}

// A load of the whole argument, or of each tile of it in turn, hands all of it on.
void RefineDispatchLoad(const ir::Op& op, OpFacts& facts) {
  const ir::Type whole = lower::Declared::Of(op.operand(0).type).type;
  const ir::Type part = op.result().type;
  if (!whole.has_static_shape() || !part.has_static_shape() ||
      ElementCount(part.shape()) == ElementCount(whole.shape())) {
    facts.role = Role::kReshape;
  }
}

Handler PrepareDispatchStore(const ir::Op& op) {
  return [spec = SliceSpec(op), encoding = EncodingOf(op.operand(1))](OpContext& c) {
    Builder& b = c.builder();
    if (encoding.is_tiled()) {
      const View whole =
          InsertSlice(b, encoding.Load(b, c.memref(1)), spec.Resolve(c), c.tensor(0));
      return encoding.Store(b, c.memref(1), whole);
    }
    const MemRef target = SubView(b, c.memref(1), spec.Resolve(c));
    lower::Store(b, target, FitToSlice(b, c.tensor(0), target.shape()));
  };
}

// The code of a dispatch takes the arguments, with tensors as buffers, and then a buffer for each
// result that is not tied to an argument.
lower::DispatchBindings BindingsOf(const ir::Op& op) {
  lower::DispatchBindings bindings = {op.segment(1), OptionalInts(op, "tied_operands")};
  bindings.result_arguments.resize(op.results.size(), -1);
  int64_t next = std::ssize(bindings.passed);
  for (int64_t& argument : bindings.result_arguments) {
    if (argument >= std::ssize(bindings.passed)) {
      FailInvalid("a result is tied to an argument that does not exist");
    }
    if (argument < 0) argument = next++;
  }
  return bindings;
}

class Bindings {
 public:
  explicit Bindings(const ir::Op& op)
      : first_argument_(op.segment(0).size()),
        argument_count_(op.segment(1).size()),
        result_extent_count_(op.segment(3).size()),
        result_arguments_(BindingsOf(op).result_arguments) {}

  // Sets the op's results to what `code` leaves in their buffers.
  void Run(OpContext& c, absl::FunctionRef<void(const Values& arguments)> code) const {
    Builder& b = c.builder();
    Values arguments;
    for (int i = first_argument_; i < first_argument_ + argument_count_; ++i) {
      const Value& argument = c.operand(i);
      arguments.push_back(argument.is_tensor() ? lower::Allocate(b, argument.tensor()) : argument);
    }
    const Values outputs = AddOutputs(c, arguments);
    code(arguments);
    for (int i = 0; i < c.result_count(); ++i) c.SetResult(i, lower::Load(b, outputs[i].memref()));
  }

 private:
  Values AddOutputs(OpContext& c, Values& arguments) const {
    Builder& b = c.builder();
    const ScalarList dynamic = TrailingScalars(c, result_extent_count_);
    Scalars extents = dynamic;
    Values outputs;
    for (int i = 0; i < c.result_count(); ++i) {
      const ir::Type type = c.result_type(i);
      const Dims shape = MixedInts(b, type.shape(), extents);
      if (result_arguments_[i] >= argument_count_) {
        arguments.push_back(lower::Allocate(b, prim::Undefined(b, type.ScalarOrThrow(), shape)));
      }
      outputs.push_back(arguments[result_arguments_[i]]);
    }
    return outputs;
  }

  int first_argument_;
  int argument_count_;
  int result_extent_count_;
  Dims result_arguments_;
};

ScalarList GridOf(OpContext& c) {
  ScalarList counts = ScalarOperands(c, 0, c.op().segment(0).size());
  if (c.op().regions.size() > 1 && !c.op().region(1).empty()) {
    const Values computed = c.RunRegion(1, ValuesOf(std::exchange(counts, {})));
    for (const Value& count : computed) counts.push_back(count.scalar());
  }
  if (counts.size() > kGridRank) FailInvalid("a grid has at most {} dimensions", kGridRank);
  return counts;
}

// The point at which the body runs is the workgroup's ids, then their counts.
Handler PrepareWorkgroups(const ir::Op& op) {
  const bool needs_grid =
      Contains(op, "flow.dispatch.workgroup.id") && !Contains(op, "flow.dispatch.workgroup.size");
  return [bindings = Bindings(op), needs_grid](OpContext& c) {
    ScalarList counts = needs_grid ? GridOf(c) : ScalarList();
    counts.resize(kGridRank, Scalar::Index(1));
    std::vector<LoopRange> ranges;
    for (const Scalar& count : counts) ranges.push_back({Scalar(), count, Scalar::Index(1)});
    bindings.Run(c, [&](const Values& arguments) {
      RunLoops(c, ranges, {}, [&](Scalars ids, const Values&) {
        ScalarList point(ids.begin(), ids.end());
        point.insert(point.end(), counts.begin(), counts.end());
        c.RunRegionAt(point, 0, arguments);
        return Values();
      });
    });
  };
}

Handler PrepareDispatch(const ir::Op& op) {
  return [bindings = Bindings(op)](OpContext& c) {
    bindings.Run(c, [&](const Values& arguments) { c.Call(c.callee(), arguments); });
  };
}

const ir::Op* FindAround(const ir::Op& op, std::string_view name) {
  const ir::Op* owner = op.parent_op();
  while (owner != nullptr && owner->name != name && !owner->name.starts_with("linalg.")) {
    owner = owner->parent_op();
  }
  return owner != nullptr && owner->name == name ? owner : nullptr;
}

// The op's entry of the point is `first` plus its dimension. An executable runs as one workgroup,
// which does all the work if it steps by the number of workgroups.
lower::Preparer WorkgroupInfo(int first) {
  return [first](const ir::Op& op) -> Handler {
    const int entry = first + CheckedAxis(op.attribute("dimension").AsInt(), kGridRank);
    if (FindAround(op, "flow.dispatch.workgroups") != nullptr) {
      return
          [entry](OpContext& c) { c.SetResult(c.point()[CheckedAxis(entry, c.point().size())]); };
    }
    const ir::Op* executable = FindAround(op, "flow.executable");
    if (executable == nullptr || !Contains(*executable, "flow.dispatch.workgroup.count")) {
      FailUnsupported("'{}' is not supported here, where the grid is not known", op.name);
    }
    return [entry](OpContext& c) { c.SetResult(Scalar::Index(entry < kGridRank ? 0 : 1)); };
  };
}

void WorkgroupSize(OpContext& c) { c.SetResult(Scalar::Index(kWorkgroupSize)); }

void RunRegion(OpContext& c) { c.SetResults(c.RunRegion(0)); }

void OneWorkgroup(OpContext& c) { c.SetResults(Values(c.result_count(), Scalar::Index(1))); }

}  // namespace

void AddDispatchOps(OpTable& table) {
  table.AddYield("flow.return");
  table
      .Add("flow.dispatch.region", RunRegion,
           {.role = Role::kNone, .aliases = true, .ties = Ties::kResults, .runs_once = true})
      .Expect("index... -> any...");
  table
      .AddPrepared("flow.dispatch.workgroups", PrepareWorkgroups,
                   {.role = Role::kNone, .bindings = BindingsOf})
      .Expect("any... -> tensor...");
  table
      .AddPrepared("flow.dispatch", PrepareDispatch,
                   {.role = Role::kNone, .callee = "entry_point", .bindings = BindingsOf})
      .Expect("any... -> tensor...", "entry_point");
  table.AddPrepared("flow.dispatch.workgroup.id", WorkgroupInfo(0), kGivesNoData)
      .Expect("-> index", "dimension");
  table.AddPrepared("flow.dispatch.workgroup.count", WorkgroupInfo(kGridRank), kGivesNoData)
      .Expect("-> index", "dimension");
  table.Add("flow.dispatch.workgroup.size", WorkgroupSize, kGivesNoData)
      .Expect("-> index", "dimension");
  for (const char* name :
       {"from_slice", "from_dag_root", "split_reduction_modifier", "from_set_encoding_op"}) {
    table.Add(fmt::format("flow.dispatch.workgroup_count_{}", name), OneWorkgroup, kGivesNoData)
        .Expect("index... -> index...");
  }
  table.Add("flow.dispatch.workload.ordinal", ForwardOperands, kReshapes)
      .Expect("index -> index", "ordinal");
  table.Add("flow.dispatch.tie_shape", ForwardOperands, kAliasingReshape)
      .Expect("memref, index... -> memref");
  table
      .AddPrepared("flow.dispatch.tensor.load", PrepareDispatchLoad,
                   {.role = Role::kPick, .addresses = true, .refine = RefineDispatchLoad})
      .Expect("memref<T>, index... -> tensor<T>", SliceSpec::kAttributes);
  table.AddPrepared("flow.dispatch.tensor.store", PrepareDispatchStore, kStores)
      .Expect("tensor<T>, memref<T>, index... ->", SliceSpec::kAttributes);
}

}  // namespace runir::dialects
