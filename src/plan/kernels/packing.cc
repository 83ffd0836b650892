#include "src/plan/kernels/packing.h"

#include <utility>

#include "jit/tile/kernel.h"
#include "src/plan/fuse/axes.h"

namespace runir::plan {
namespace {

using jit::kPanelColumns;

Node WholeCopy(const Graph& graph, const Access& from, const Access& to) {
  Node copy = MakeCopy(graph, from, to, {});
  if (graph.type(from) != graph.type(to)) {
    copy.finish.instructions.push_back({.kind = Kind::kApply,
                                        .op = ScalarOp::kConvertF,
                                        .type = graph.type(to),
                                        .operands = {0, -1, -1}});
    copy.finish.results = {1};
  }
  return copy;
}

void DropRepeats(Node& copy, int first_axis) {
  std::vector<int> order;
  for (int axis = 0; axis < copy.rank(); ++axis) {
    if (axis < first_axis || copy.outputs[0].window.layout.strides[axis] != 0)
      order.push_back(axis);
  }
  ReorderAxes(copy, order, static_cast<int>(order.size()));
}

}  // namespace

Packing PlanPacking(const Node& node, const Access& rhs, int column_axis, int first_axis) {
  Packing packing = {{node.extents, Dims(node.rank())}, kPanelColumns};
  const auto add = [&](int axis) {
    packing.layout.strides[axis] = packing.count;
    packing.count *= node.extents[axis];
  };
  for (int axis = node.rank(); axis-- > node.parallel_rank;) add(axis);
  packing.layout.strides[column_axis] = packing.count / kPanelColumns;
  packing.count *= CeilDiv(node.extents[column_axis], kPanelColumns);
  for (int axis = node.parallel_rank; axis-- > first_axis;) {
    if (axis != column_axis && rhs.layout.strides[axis] != 0) add(axis);
  }
  return packing;
}

std::vector<Node> PackingMaps(const Graph& graph, const Access& rhs, const Access& packed,
                              int column_axis, int first_axis) {
  const int64_t columns = rhs.layout.shape[column_axis];
  std::vector<Node> maps;
  const auto add = [&](int64_t first, int64_t panels, int64_t width) {
    if (panels == 0 || width == 0) return;
    Node& map = maps.emplace_back(WholeCopy(graph, rhs, packed));
    map.extents[column_axis] = panels;
    AppendAxes(map, {&width, 1});
    map.parallel_rank = map.rank();
    ForEachStrided(map, [&](Access& access) {
      Dims& strides = access.layout.strides;
      access.layout.offset += first * strides[column_axis];
      strides.back() = access.array == packed.array ? 1 : strides[column_axis];
      strides[column_axis] *= kPanelColumns;
    });
    DropRepeats(map, first_axis);
    // Whole cache lines are written in any order, so the source is read in its own.
    SortAxesByStride(map, 0, first_axis, map.rank() - 1);
  };
  add(0, columns / kPanelColumns, kPanelColumns);
  add(columns - columns % kPanelColumns, 1, columns % kPanelColumns);
  return maps;
}

Node SetAside(Graph& graph, Access& input, ElementType type, std::span<const int> innermost) {
  const Dims& shape = input.layout.shape;
  Access aside = {.layout = {shape, Dims(shape.size())}};
  int64_t count = 1;
  const auto place = [&](int axis) {
    if (input.layout.strides[axis] == 0 || aside.layout.strides[axis] != 0) return;
    aside.layout.strides[axis] = count;
    count *= shape[axis];
  };
  for (const int axis : innermost) place(axis);
  for (int axis = input.layout.rank(); axis-- > 0;) place(axis);
  aside.array = graph.AddArray({type, count});
  Node copy = WholeCopy(graph, input, aside);
  DropRepeats(copy, 0);
  Normalize(copy);
  input = std::move(aside);
  return copy;
}

}  // namespace runir::plan
