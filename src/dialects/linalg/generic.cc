// The linalg ops that have a region, and those that only move elements.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"

namespace runir::dialects {
namespace {

bool HasUnseenEffects(const ir::Op& op) {
  return Contains(op, "func.call") || Contains(op, "func.call_indirect") ||
         Contains(op, "memref.get_global");
}

Handler WithRegionAsBody(const ir::Op& op, StructuredOp structured) {
  const ir::Block& block = op.body();
  if (block.arguments.size() != op.operands.size()) {
    FailInvalid("the body needs an argument for each of the {} operands", op.operands.size());
  }
  for (const ir::Value* held : block.arguments.subspan(structured.input_count)) {
    structured.overwrites.push_back(held->use_count == 0);
  }
  const ir::ValueSpan yielded = block.terminator().operands;
  if (block.ops.size() == 1 && yielded.size() == 1 && structured.overwrites.size() == 1 &&
      yielded[0]->block == &block && yielded[0]->index < structured.input_count) {
    structured.copied_input = yielded[0]->index;
  }
  structured.has_unseen_effects = HasUnseenEffects(op);
  return [structured = std::move(structured)](OpContext& c) {
    RunStructured(c, structured, [&](const Builder::Point& point) {
      Values arguments = ValuesOf(point.inputs);
      arguments.insert(arguments.end(), point.accumulators.begin(), point.accumulators.end());
      ScalarList results;
      for (const Value& value : c.RunRegionAt(point.indices, 0, std::move(arguments))) {
        results.push_back(value.scalar());
      }
      return results;
    });
  };
}

Handler PrepareGeneric(const ir::Op& op) {
  return WithRegionAsBody(op, StructuredOp::Of(op, op.attribute("indexing_maps")));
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
  if (owner == nullptr) FailInvalid("linalg.index must be inside a linalg op");
  return [loop = op.attribute("dim").AsInt()](OpContext& c) {
    c.SetResult(c.point()[CheckedAxis(loop, c.point().size())]);
  };
}

}  // namespace

void AddLinalgGenericOps(OpTable& table) {
  table.AddYield("linalg.yield");
  table.AddPrepared("linalg.index", PrepareIndex);
  table.AddPrepared("linalg.generic", PrepareGeneric, kWritesOuts);
  table.AddPrepared("linalg.map", PrepareMap, kWritesOuts);
  table.AddPrepared("linalg.reduce", PrepareReduce, kWritesOuts);
  table.AddPrepared("linalg.transpose", PrepareTranspose, kWritesOuts);
  table.AddPrepared("linalg.broadcast", PrepareBroadcast, kWritesOuts);
  table.AddPrepared("linalg.copy", PrepareCopy, kWritesOuts);
  table.Add("linalg.fill", Fill, WritesOperand(1));
  table.AddPrepared("linalg.fill_rng_2d", PrepareFillRandom, kWritesOuts);
}

}  // namespace runir::dialects
