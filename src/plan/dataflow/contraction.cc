// Cuts a contraction into boxes of rows by columns.
#include "src/plan/dataflow/contraction.h"

#include <algorithm>
#include <utility>

#include "src/plan/dataflow/axes.h"

namespace runir::plan {
namespace {

using jit::kPanelColumns;
using jit::kTileRows;

// More rows reuse a panel better, but their lhs should stay in L2 from one panel to the next.
constexpr int64_t kLeastBlockRows = 64;
constexpr int64_t kMostBlockRows = 22 * kTileRows;
// With fewer rows for each thread, it is better to share out the columns, and so the weights.
constexpr int64_t kLeastRowsPerThread = 48;
// Multiply-adds: about 20 microseconds.
constexpr int64_t kBoxWork = 1 << 20;
constexpr int64_t kLeastBoxWork = 1 << 17;

// The axes are those of batches, then rows, then further columns, then the panels' columns.
struct Spans {
  int first_row;
  int end_of_rows;
};

Spans OrderAxes(Product& product) {
  const Node& node = product.node;
  std::vector<int> groups[3];
  for (int axis = 0; axis < node.parallel_rank; ++axis) {
    if (axis == product.roles.column_axis) continue;
    const bool is_column = product.lhs_access().layout.strides[axis] == 0;
    groups[product.is_row_axis(axis) ? 1 : is_column ? 2 : 0].push_back(axis);
  }
  std::vector<int> order;
  for (const std::vector<int>& group : groups)
    order.insert(order.end(), group.begin(), group.end());
  order.push_back(std::exchange(product.roles.column_axis, node.parallel_rank - 1));
  for (int axis = node.parallel_rank; axis < node.rank(); ++axis) order.push_back(axis);
  ReorderAxes(product.node, order, node.parallel_rank);
  const int batches = static_cast<int>(groups[0].size());
  return {batches, batches + static_cast<int>(groups[1].size())};
}

int64_t BlockRows(const Target& target, const Product& product, int64_t batches, int64_t rows) {
  // The windows of a convolution overlap.
  const int64_t stored = target.graph.arrays[product.lhs_access().array].count / (batches * rows);
  const int64_t row_bytes = 4 * std::clamp<int64_t>(stored, 1, product.depth());
  int64_t blocks = CeilDiv(
      rows, std::clamp(target.caches.l2 * 3 / 4 / row_bytes, kLeastBlockRows, kMostBlockRows));
  const int64_t shared = RoundUp(blocks, target.threads);
  if (batches % target.threads != 0 && rows / shared >= kLeastRowsPerThread) blocks = shared;
  return CeilDiv(rows, blocks);
}

int64_t BoxColumns(const Target& target, const Product& product, int64_t block_rows) {
  const Node& node = product.node;
  if (block_rows > kTileRows && SumsInParts(target, product)) return kPanelColumns;
  const int64_t share = ElementCount(node.extents) / (4 * target.threads);
  const int64_t work = std::clamp(share, kLeastBoxWork, kBoxWork);
  const int64_t rows = std::max<int64_t>(block_rows, kTileRows);
  return EvenChunk(node.extents[product.roles.column_axis],
                   work / (rows * std::max<int64_t>(product.depth(), 64)), kPanelColumns);
}

}  // namespace

void LowerContraction(Target& target, Node whole, Contraction roles) {
  Product product = MakeProduct(std::move(whole), roles);
  const Spans spans = OrderAxes(product);
  PrepareLhs(target, product);

  const Node& node = product.node;
  const std::span<const int64_t> extents = node.extents;
  const auto row_extents = extents.subspan(spans.first_row, spans.end_of_rows - spans.first_row);
  const Dims row_chunks = ContiguousChunks(
      row_extents, BlockRows(target, product, ElementCount(extents.first(spans.first_row)),
                             ElementCount(row_extents)));
  PrepareRhs(target, product, Grid(row_extents, row_chunks).boxes());

  Dims chunks(node.parallel_rank, 1);
  std::ranges::copy(row_chunks, chunks.begin() + spans.first_row);
  chunks.back() = BoxColumns(target, product, ElementCount(row_chunks));
  StepBuilder builder(target, Grid(extents, chunks));
  builder.ForEachVariant(
      [&](int variant) { AddProduct(builder, product, builder.grid().Box(node, variant)); });
  const Node* const nodes[] = {&node};
  target.steps.push_back(std::move(builder).Finish("contraction", nodes));
}

}  // namespace runir::plan
