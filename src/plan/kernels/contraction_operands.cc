// Brings a contraction's factors into the form that the tile kernel reads.
#include <cstdlib>

#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/contraction.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/plan/kernels/weights.h"

namespace runir::plan {
namespace {

// Steps of this many elements or more use a cache line, and soon a cache set, each.
constexpr int64_t kFarStride = 64;
// A copy pays only if it is read several times.
constexpr int64_t kLeastReuse = 24;

void MoveStartToFinish(Product& product) {
  Node& node = product.node;
  const Instruction& first = node.start.instructions[node.start.results[0]];
  const bool is_zero = first.kind == Kind::kConstant && first.immediate == 0;
  product.starts_at_minus_zero = !is_zero;

  BodyBuilder builder;
  BodyBuilder::Id total = builder.Leaf(Kind::kAccumulator, kF32, 0);
  const auto start = builder.Append(node.start, [](Instruction&) { return BodyBuilder::kNone; });
  if (!is_zero) total = builder.Apply(ScalarOp::kAddF, kF32, total, start[0]);
  node.finish = builder.Finish(builder.Append(node.finish, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? total : BodyBuilder::kNone;
  }));
  node.start = {};
}

int64_t RowCount(const Product& product) {
  int64_t rows = 1;
  for (int axis = 0; axis < product.node.parallel_rank; ++axis) {
    if (product.is_row_axis(axis)) rows *= product.node.extents[axis];
  }
  return rows;
}

}  // namespace

void LowerPacking(Target& target, Node copy, const Node& user) {
  copy.origins = {user.origins.front()};
  LowerVector(target, std::move(copy), "pack");
}

int64_t Product::depth() const {
  return ElementCount(std::span(node.extents).subspan(node.parallel_rank));
}

Product MakeProduct(Node node, Contraction roles) {
  for (int* factor : {&roles.lhs, &roles.rhs}) {
    if (!Contains(node.finish, Kind::kInput, *factor) &&
        !Contains(node.start, Kind::kInput, *factor)) {
      continue;
    }
    node.inputs.push_back(node.inputs[*factor]);
    *factor = static_cast<int>(node.inputs.size()) - 1;
  }
  // With the lhs' nearest elements innermost, a convolution's window merges with its channels.
  SortAxesByStride(node, roles.lhs, node.parallel_rank, node.rank());
  Product product = {std::move(node), roles};
  MoveStartToFinish(product);
  return product;
}

bool NeedsPackingOnEachCall(const Graph& graph, const Product& product) {
  const Access& rhs = product.rhs_access();
  if (graph.is_constant(rhs)) return false;
  if (graph.type(rhs) != kF32 || rhs.layout.strides[product.roles.column_axis] != 1) return true;
  return std::abs(rhs.layout.strides.back()) >= kFarStride && product.depth() > 8 &&
         RowCount(product) >= kLeastReuse;
}

void PrepareLhs(Target& target, Product& product) {
  const Node& node = product.node;
  Access& lhs = product.node.inputs[product.roles.lhs];
  const bool is_far = std::abs(lhs.layout.strides.back()) >= kFarStride &&
                      IsInjective(lhs.layout) && product.columns() >= 2 * kLeastReuse;
  if (is_far || target.graph.type(lhs) != kF32) {
    LowerPacking(target, SetAside(target.graph, lhs, kF32), node);
  }
}

void PrepareRhs(Target& target, Product& product, int64_t row_blocks) {
  const Node& node = product.node;
  const int column_axis = product.roles.column_axis;
  Access& rhs = product.node.inputs[product.roles.rhs];
  if (target.graph.is_constant(rhs)) {
    rhs = target.weights.Request(target, node, rhs, column_axis, RowCount(product));
    product.rhs = Product::Rhs::kPacked;
    return;
  }
  if (!NeedsPackingOnEachCall(target.graph, product)) return;
  if (row_blocks == 1) {
    product.rhs = Product::Rhs::kPackedInBox;
    return;
  }
  const Packing packing = PlanPacking(node, rhs, column_axis);
  const Access packed = {target.graph.AddArray({kF32, packing.count}), packing.layout};
  for (Node& map : PackingMaps(target.graph, rhs, packed, column_axis)) {
    LowerPacking(target, std::move(map), node);
  }
  rhs = packed;
  product.rhs = Product::Rhs::kPacked;
}

}  // namespace runir::plan
