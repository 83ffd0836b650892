// The linalg ops that have a region, and those that only move elements.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"

namespace runir::dialects {
namespace {

Handler PrepareGeneric(const ir::Op& op) {
  StructuredOp structured = StructuredOp::Of(op, op.attribute("indexing_maps"));
  constexpr std::string_view kIterators[] = {"parallel", "reduction", "window"};
  const std::span<const ir::Attribute> iterators = op.attribute("iterator_types").AsArray();
  for (const ir::Attribute iterator : iterators) EnumIndex(iterator, kIterators);
  if (!structured.maps.empty() && iterators.size() != structured.loop_count) {
    FailInvalid("there are {} iterator types, but the indexing maps have {} dimensions",
                iterators.size(), structured.loop_count);
  }
  return WithRegionAsBody(op, std::move(structured));
}

// The inputs are all indexed by `inputs`, and the outputs by `outputs`.
StructuredOp Uniform(const ir::Op& op, int loop_count, const Dims& inputs, const Dims& outputs) {
  StructuredOp structured = {loop_count, InputCount(op)};
  structured.maps.assign(structured.input_count, IndexMap::OfLoops(inputs));
  structured.maps.resize(op.operands.size(), IndexMap::OfLoops(outputs));
  return structured;
}

// All the axes but the op's `dimensions`.
Dims OtherAxes(const ir::Op& op, int rank) {
  Dims axes = Iota(rank);
  for (const int64_t axis : op.attribute("dimensions").AsInts()) {
    if (std::erase(axes, CheckedAxis(axis, rank)) == 0) FailInvalid("dimension {} repeats", axis);
  }
  return axes;
}

int OutputRank(const ir::Op& op) { return op.operand(InputCount(op)).type.rank(); }

Handler PrepareMap(const ir::Op& op) {
  const int rank = OutputRank(op);
  return WithRegionAsBody(op, Uniform(op, rank, Iota(rank), Iota(rank)));
}

Handler PrepareReduce(const ir::Op& op) {
  const int rank = op.operand(0).type.rank();
  return WithRegionAsBody(op, Uniform(op, rank, Iota(rank), OtherAxes(op, rank)));
}

// The only input, converted to the output's type.
Handler Copying(const ir::Op& op, StructuredOp structured) {
  if (structured.input_count != 1 || op.operands.size() != 2) {
    FailInvalid("'{}' takes one input and one output", op.name);
  }
  structured.overwrites = {true};
  structured.copied_input = 0;
  return [structured = std::move(structured), is_unsigned = CastsUnsigned(op)](OpContext& c) {
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      return {CastNumber(c.builder(), point.inputs[0], point.accumulators[0].type(), is_unsigned)};
    });
  };
}

Handler PrepareTranspose(const ir::Op& op) {
  const int rank = OutputRank(op);
  const Dims order = op.attribute("permutation").AsInts();
  if (!std::ranges::is_permutation(order, Iota(rank))) {
    FailInvalid("{} is not a permutation of {} dimensions", DimsToString(order), rank);
  }
  return Copying(op, Uniform(op, rank, Iota(rank), order));
}

Handler PrepareBroadcast(const ir::Op& op) {
  const int rank = OutputRank(op);
  return Copying(op, Uniform(op, rank, OtherAxes(op, rank), Iota(rank)));
}

Handler PrepareCopy(const ir::Op& op) {
  const int rank = OutputRank(op);
  StructuredOp structured = Uniform(op, rank, Iota(rank), Iota(rank));
  // Until LLVM 14, either side could be permuted.
  if (const ir::Attribute map = op.Find("inputPermutation")) {
    structured.maps.front() = IndexMap::Of(map.AsAffineMap());
  }
  if (const ir::Attribute map = op.Find("outputPermutation")) {
    structured.maps.back() = IndexMap::Of(map.AsAffineMap());
  }
  return Copying(op, std::move(structured));
}

void Fill(OpContext& c) {
  Builder& b = c.builder();
  const Scalar value = c.operand(0).is_scalar() ? c.scalar(0) : b.Extract(TensorOperand(c, 0), {});
  const Value& output = c.operand(1);
  DeliverOutputs(c, 1, {b.Splat(CastNumber(b, value, output.element_type()), output.shape())});
}

// A linear congruential generator of the two indices and the seed.
Handler PrepareFillRandom(const ir::Op& op) {
  StructuredOp structured = Uniform(op, 2, {}, {0, 1});
  if (structured.input_count != 3 || op.operands.size() != 4) {
    FailInvalid("'{}' takes a minimum, a maximum, a seed and an output", op.name);
  }
  structured.overwrites = {true};
  return [structured](OpContext& c) {
    Builder& b = c.builder();
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      const Scalar& low = point.inputs[0];
      Scalar state = point.inputs[2];
      for (const Scalar& index : point.indices) {
        state = (CastNumber(b, index, kI32) + state) * 1103515245 + 12345;
      }
      const Scalar scale = (point.inputs[1] - low) * 2.3283064e-10;
      const Scalar value = (CastNumber(b, state, kF64) + 2147483647.0) * scale + low;
      return {CastNumber(b, value, point.accumulators[0].type())};
    });
  };
}

Handler PrepareIndex(const ir::Op& op) {
  const ir::Op* owner = op.parent_op();
  while (owner != nullptr && !owner->name.starts_with("linalg.")) owner = owner->parent_op();
  if (owner == nullptr || owner->name == "linalg.tiled_loop")
    FailInvalid("linalg.index must be inside a linalg op");
  return [loop = op.attribute("dim").AsInt()](OpContext& c) {
    c.SetResult(c.point()[CheckedAxis(loop, c.point().size())]);
  };
}

}  // namespace

void AddLinalgGenericOps(OpTable& table) {
  table.AddYield("linalg.yield");
  table.AddPrepared("linalg.index", PrepareIndex).Expect("-> index", "dim");
  // Its maps and its region say all, but passes leave it the attributes of the op that it was.
  AddStructuredOp(table, "generic", "indexing_maps iterator_types strides dilations cast",
                  PrepareGeneric);
  AddStructuredOp(table, "map", {}, PrepareMap);
  AddStructuredOp(table, "reduce", "dimensions", PrepareReduce);
  AddStructuredOp(table, "transpose", "permutation", PrepareTranspose);
  AddStructuredOp(table, "broadcast", "dimensions", PrepareBroadcast);
  AddStructuredOp(table, "copy", "cast", PrepareCopy);
  AddStructuredOp(table, "fill_rng_2d", {}, PrepareFillRandom);
  table.Add("linalg.fill", Fill, WritesOperand(1))
      .Expect("any, shaped -> tensor?", {}, CheckOutputs);
}

}  // namespace runir::dialects
