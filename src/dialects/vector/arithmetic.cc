// The vector ops that multiply and reduce.
#include <algorithm>

#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/elementwise.h"
#include "src/dialects/linalg/structured.h"
#include "src/dialects/vector/mask.h"
#include "src/dialects/vector/vector.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"

#include "src/prim/ops/scan.h"
#include "src/prim/ops/views.h"

namespace runir::dialects {
namespace {

Combiner KindOf(const ir::Op& op) { return {op.Find("kind"), op.result().type.ScalarOrThrow()}; }

// At each point where the mask holds, `step` combines the inputs' elements with the output's.
View AccumulateLanes(Builder& b, prim::Views inputs, prim::Output output,
                     const std::optional<View>& mask,
                     absl::FunctionRef<Scalar(const Scalar& so_far, Scalars elements)> step) {
  if (mask) inputs.push_back(*mask);
  return prim::BuildOne(b, std::move(inputs), std::move(output), [&](const Builder::Point& point) {
    const Scalar next = step(point.accumulators[0], point.inputs);
    return mask ? Select(point.inputs.back(), next, point.accumulators[0]) : next;
  });
}

Handler PrepareReduction(const ir::Op& op) {
  const int rank = op.operand(0).type.rank();
  const Dims axes = op.Find("reduction_dims") ? OptionalInts(op, "reduction_dims") : Iota(rank);
  for (const int64_t axis : axes) CheckedAxis(axis, rank);
  return [axes, combine = KindOf(op)](OpContext& c) {
    Builder& b = c.builder();
    const View& source = c.tensor(0);
    const View start = c.operand_count() > 1
                           ? lower::ToTensor(b, c.operand(1))
                           : b.Splat(combine.Identity(source.type), ResultShape(c));
    SetReshapedResult(c,
                      ReduceLanes(b, source, axes, start, MaskAround(c, source.shape()), combine));
  };
}

// Operands are widened to the accumulator's type before they are multiplied.
Handler PrepareContract(const ir::Op& op) {
  std::vector<IndexMap> maps;
  Dims extents;
  for (const ir::Attribute map : op.attribute("indexing_maps").AsArray()) {
    const ir::Type type = op.operand(std::ssize(maps)).type;
    const Dims& loops = maps.emplace_back(IndexMap::Of(map.AsAffineMap())).plain_loops;
    if (loops.size() != type.rank() || std::ranges::count(loops, -1) != 0) {
      FailInvalid("a map must name a loop for each dimension of {}", type.text());
    }
    extents.resize(std::max<size_t>(extents.size(), map.AsAffineMap().dim_count), -1);
    for (size_t axis = 0; axis < loops.size(); ++axis) {
      const int64_t before = std::exchange(extents[loops[axis]], type.shape()[axis]);
      if (before >= 0 && before != type.shape()[axis])
        FailInvalid("the operands disagree on the size of a loop");
    }
  }
  if (maps.size() != 3 || std::ranges::count(extents, -1) != 0) {
    FailInvalid("a contraction needs three maps, which together name every loop");
  }
  return [maps, extents, combine = KindOf(op)](OpContext& c) {
    Builder& b = c.builder();
    prim::Views factors;
    for (const int i : {0, 1})
      factors.push_back(c.tensor(i).With(c.tensor(i).layout.Reindex(extents, maps[i].linear)));
    const View start = lower::ToTensor(b, c.operand(2));
    const Layout window = Layout::RowMajor(start.shape()).Reindex(extents, maps[2].linear);
    SetReshapedResult(
        c, AccumulateLanes(b, factors, {start, window}, MaskAround(c, extents),
                           [&](const Scalar& so_far, Scalars x) {
                             const Scalar left =
                                 CastNumber(b, x[0], start.type,
                                            x[0].type().kind == ElementType::Kind::kUnsigned);
                             const Scalar right =
                                 CastNumber(b, x[1], start.type,
                                            x[1].type().kind == ElementType::Kind::kUnsigned);
                             return combine.adds_floats() ? MultiplyAdd(left, right, so_far)
                                                          : combine(b, so_far, left * right);
                           }));
  };
}

// The second operand may be a scalar. A sum of floats is rounded once.
Handler PrepareOuterProduct(const ir::Op& op) {
  return [combine = KindOf(op)](OpContext& c) {
    Builder& b = c.builder();
    const View right = lower::ToTensor(b, c.operand(1));
    prim::Views inputs = {
        right.rank() == 0 ? c.tensor(0) : prim::Unsqueeze(c.tensor(0), c.tensor(0).rank()), right};
    if (c.operand_count() > 2) inputs.push_back(c.tensor(2));
    const View product = prim::Map(b, inputs, right.type, [&](Scalars x) {
      if (x.size() == 2) return x[0] * x[1];
      return combine.adds_floats() ? b.Apply(ScalarOp::kFma, x) : combine(b, x[2], x[0] * x[1]);
    });
    const std::optional<View> mask = MaskAround(c, product.shape());
    if (!mask) return c.SetResult(product);
    c.SetResult(Blend(b, *mask, product,
                      inputs.size() > 2 ? inputs[2] : prim::Undefined(b, right.type, {})));
  };
}

// An exclusive scan starts from the second operand, which an inclusive one ignores.
Handler PrepareVectorScan(const ir::Op& op) {
  const int axis = CheckedAxis(op.attribute("reduction_dim").AsInt(), op.operand(0).type.rank());
  return [axis, inclusive = op.attribute("inclusive").AsBool(),
          combine = KindOf(op)](OpContext& c) {
    Builder& b = c.builder();
    View input = c.tensor(0);
    const int64_t last = input.shape()[axis] - 1;
    if (!inclusive) {
      const View start = b.Reshape(c.tensor(1), prim::Replaced(input.shape(), axis, 1));
      input = prim::Concat(b, std::array{start, prim::Narrow(input, axis, 0, last)}, axis);
    }
    const View scan = prim::Scan(b, input, axis, [&](const Scalar& so_far, const Scalar& element) {
      return combine(b, so_far, element);
    });
    c.SetResults({scan, b.Reshape(prim::Narrow(scan, axis, last, 1), c.tensor(1).shape())});
  };
}

}  // namespace

View ReduceLanes(Builder& b, const View& source, const Dims& axes, const View& start,
                 const std::optional<View>& mask, const Combiner& combine) {
  Dims kept = source.shape();
  for (const int64_t axis : axes) kept[axis] = 1;
  const prim::Output output = {b.Reshape(start, kept),
                               Layout::RowMajor(kept).BroadcastTo(source.shape())};
  return AccumulateLanes(b, {source}, output, mask,
                         [&](const Scalar& so_far, Scalars x) { return combine(b, so_far, x[0]); });
}

void AddVectorArithmetic(OpTable& table) {
  constexpr OpFacts kMultipliesAndAdds = {.role = Role::kCompute, .addends = {2}};
  AddElementwise(table, "vector.fma", ScalarOp::kFma);
  table.AddPrepared("vector.contract", PrepareContract, kMultipliesAndAdds)
      .Expect("tensor, tensor, any<T> -> any<T>", "indexing_maps iterator_types kind");
  table.AddPrepared("vector.outerproduct", PrepareOuterProduct, kMultipliesAndAdds)
      .Expect("tensor<T>, any<T>, tensor<T>? -> tensor<T>", "kind");
  table.AddPrepared("vector.reduction", PrepareReduction, kComputesExactly)
      .Expect("tensor<T>, T? -> T", "kind");
  table.AddPrepared("vector.multi_reduction", PrepareReduction, kComputesExactly)
      .Expect("tensor<T>, any<T>? -> any<T>", "kind reduction_dims");
  table.AddPrepared("vector.scan", PrepareVectorScan, kComputes)
      .Expect("tensor<T>, tensor<T> -> tensor<T>, tensor<T>", "kind inclusive reduction_dim");
}

}  // namespace runir::dialects
