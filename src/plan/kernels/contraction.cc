// Cuts a contraction into boxes of rows by columns.
#include "src/plan/kernels/contraction.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "src/plan/fuse/axes.h"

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

// The axes are those of batches, then rows, then further columns and small groups, then the panels'
// columns.
struct Spans {
  int first_row;
  int end_of_rows;
};

Spans OrderAxes(Product& product) {
  const Node& node = product.node;
  std::vector<int> groups[3];
  for (int axis = 0; axis < node.parallel_rank; ++axis) {
    if (axis == product.roles.column_axis) continue;
    // The groups of a convolution lie side by side in each pixel, and are best taken together.
    const bool is_inner = std::abs(product.lhs_access().layout.strides[axis]) < kPanelColumns;
    groups[product.is_row_axis(axis) ? 1 : is_inner ? 2 : 0].push_back(axis);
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

int64_t ColumnsWithin(const Product& product, int64_t bytes) {
  return bytes / (4 * product.depth()) / kPanelColumns * kPanelColumns;
}

// A short sum does little work for each element that its epilogue streams through memory.
bool PrefersRowsOuter(const Target& target, const Product& product, int64_t rows) {
  const int64_t columns = product.columns();
  int64_t streams = 0;
  ForEachStrided(product.node, [&](const Access& access) {
    streams += Footprint(access.layout) >= rows * columns && access.layout.strides.back() == 0;
  });
  return streams * rows >= 4 * product.depth() &&
         ColumnsWithin(product, target.caches.l2 / 4) >= std::min<int64_t>(columns, 64);
}

struct BoxShape {
  int64_t rows;
  int64_t columns;
};

BoxShape ChooseBox(const Target& target, const Product& product, int64_t batches, int64_t rows) {
  const Node& node = product.node;
  const int64_t columns = product.columns();
  const int64_t depth = std::max<int64_t>(product.depth(), 64);
  const int64_t share = ElementCount(node.extents) / (4 * target.threads);
  const int64_t work = std::clamp(share, kLeastBoxWork, kBoxWork);
  const int64_t strip = StripColumns(target, product, rows);
  const int64_t widest = WidestStripColumns(target, product, rows);
  if (product.rows_outer) {
    const int64_t width = EvenChunk(columns, ColumnsWithin(product, target.caches.l2 / 4), widest);
    return {std::clamp<int64_t>(work / (width * depth), 4 * kTileRows, kMostBlockRows), width};
  }
  // Packing once, in the box that uses it, beats sharing out a few rows.
  const bool packs = NeedsPackingOnEachCall(target.graph, product) && rows <= 2 * kMostBlockRows &&
                     batches * columns >= 4 * target.threads * strip;
  const int64_t height = packs ? rows : BlockRows(target, product, batches, rows);
  if (SumsInParts(target, product, height)) return {height, std::min(columns, strip)};
  const int64_t blocks = batches * CeilDiv(rows, height);
  const int64_t step = blocks * columns >= 4 * target.threads * widest ? widest : strip;
  // A box that ended before a last, single vector would leave that to a tile of its own.
  if (columns < 4 * step && (columns - 1) % step < strip / 2 && blocks >= 4 * target.threads) {
    return {height, columns};
  }
  int64_t width = work / (std::max<int64_t>(height, kTileRows) * depth);
  if (packs && product.rhs_access().layout.strides[product.roles.column_axis] == 1) {
    // A wider box reads longer runs of its source.
    width = std::max(width, std::min(ColumnsWithin(product, target.caches.l2 / 4),
                                     batches * columns / (4 * target.threads)));
  }
  return {height, EvenChunk(columns, width, step)};
}

// Boxes that share their columns then follow each other, and find their panels in the cache.
void MoveColumnsBeforeRows(Product& product, int first_row, Dims& chunks) {
  std::vector<int> order(product.node.rank());
  std::iota(order.begin(), order.end(), 0);
  const int end = product.node.parallel_rank;
  std::rotate(order.begin() + first_row, order.begin() + end - 1, order.begin() + end);
  std::rotate(chunks.begin() + first_row, chunks.end() - 1, chunks.end());
  ReorderAxes(product.node, order, end);
  product.roles.column_axis = first_row;
}

}  // namespace

void LowerContraction(Target& target, Node whole, Contraction roles) {
  Product product = MakeProduct(std::move(whole), roles);
  const Spans spans = OrderAxes(product);
  PrepareLhs(target, product);

  const Node& node = product.node;
  const Dims row_extents(node.extents.begin() + spans.first_row,
                         node.extents.begin() + spans.end_of_rows);
  const int64_t batches = ElementCount(std::span(node.extents).first(spans.first_row));
  const int64_t rows = ElementCount(row_extents);
  const bool has_dots = PrefersDots(product, rows);
  product.rows_outer = !has_dots && PrefersRowsOuter(target, product, rows);
  const BoxShape box = has_dots ? BoxShape{kLeastBlockRows, product.columns()}
                                : ChooseBox(target, product, batches, rows);
  const Dims row_chunks =
      ContiguousChunks(row_extents, box.rows, product.rows_outer ? kTileRows : 1);
  Dims chunks(node.parallel_rank, 1);
  std::ranges::copy(row_chunks, chunks.begin() + spans.first_row);
  chunks.back() = box.columns;
  if (has_dots) return LowerDots(target, std::move(product), chunks);

  PrepareRhs(target, product, Grid(row_extents, row_chunks).boxes());
  const Node described = node;
  if (product.rows_outer) MoveColumnsBeforeRows(product, spans.first_row, chunks);
  StepBuilder builder(target, Grid(node.extents, chunks));
  builder.ForEachVariant(
      [&](int variant) { AddProduct(builder, product, builder.grid().Box(node, variant)); });
  const Node* const nodes[] = {&described};
  target.steps.push_back(std::move(builder).Finish("contraction", nodes));
}

}  // namespace runir::plan
