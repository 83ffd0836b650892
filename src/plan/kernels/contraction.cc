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
// With fewer rows for each thread, it is better to split the columns, and so the weights.
constexpr int64_t kLeastRowsPerThread = 48;
// Multiply-adds: about 20 microseconds.
constexpr int64_t kBoxWork = 1 << 20;
constexpr int64_t kLeastBoxWork = 1 << 17;

// The axes are those of batches, then rows, then further columns and small groups, then the panels'
// columns.
struct RowAxes {
  int first_row;
  int end_of_rows;
};

RowAxes OrderAxes(Gemm& gemm) {
  const Nest& nest = gemm.nest;
  std::vector<int> groups[3];
  for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
    if (axis == gemm.roles.column_axis) continue;
    // The groups of a convolution lie side by side in each pixel, and are best taken together.
    const bool is_inner = std::abs(gemm.lhs_access().layout.strides[axis]) < kPanelColumns;
    groups[gemm.is_row_axis(axis) ? 1 : is_inner ? 2 : 0].push_back(axis);
  }
  std::vector<int> order;
  for (const std::vector<int>& group : groups)
    order.insert(order.end(), group.begin(), group.end());
  order.push_back(std::exchange(gemm.roles.column_axis, nest.parallel_rank() - 1));
  for (int axis = nest.parallel_rank(); axis < nest.rank(); ++axis) order.push_back(axis);
  ReorderAxes(gemm.nest, order, nest.parallel_rank());
  const int batches = static_cast<int>(groups[0].size());
  return {batches, batches + static_cast<int>(groups[1].size())};
}

int64_t BlockRows(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows) {
  // The windows of a convolution overlap.
  const int64_t stored = codegen.graph.arrays[gemm.lhs_access().array].count / (batches * rows);
  const int64_t row_bytes = gemm.type().bytes() * std::clamp<int64_t>(stored, 1, gemm.depth());
  int64_t blocks = CeilDiv(rows, std::clamp(codegen.target.l2_bytes * 3 / 4 / row_bytes,
                                            kLeastBlockRows, kMostBlockRows));
  const int64_t even_blocks = RoundUp(blocks, codegen.threads);
  if (batches % codegen.threads != 0 && rows / even_blocks >= kLeastRowsPerThread)
    blocks = even_blocks;
  return CeilDiv(rows, blocks);
}

int64_t ColumnsWithin(const Gemm& gemm, int64_t bytes) {
  return bytes / (gemm.type().bytes() * gemm.depth()) / kPanelColumns * kPanelColumns;
}

// A short sum does little work for each element that its epilogue streams through memory.
bool PrefersRowsOuter(const Codegen& codegen, const Gemm& gemm, int64_t rows) {
  const int64_t columns = gemm.columns();
  int64_t streams = 0;
  ForEachStrided(gemm.nest, [&](const Access& access) {
    streams += access.layout.Footprint() >= rows * columns && access.layout.strides.back() == 0;
  });
  return streams * rows >= 4 * gemm.depth() &&
         ColumnsWithin(gemm, codegen.target.l2_bytes / 4) >= std::min<int64_t>(columns, 64);
}

struct BoxShape {
  int64_t rows;
  int64_t columns;
};

// The height comes from the cache and the threads, and the width then makes up a task's work.
//
// Take 128x1536 over a depth of 384, on 2 threads with AVX2 and 512 KiB of L2. A row of the lhs is
// 1.5 KiB, so all 128 would stay in L2, but BlockRows cuts them in two, to give each thread rows of
// its own. A box of 64 rows reaches kBoxWork at 42 columns, which round up to 3 strips of 16. So
// there are 2 by 32 boxes of 64x48.
BoxShape ChooseBox(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows) {
  const Nest& nest = gemm.nest;
  const int64_t columns = gemm.columns();
  const int64_t depth = std::max<int64_t>(gemm.depth(), 64);
  const int64_t per_task = ElementCount(nest.extents) / (4 * codegen.threads);
  const int64_t work = std::clamp(per_task, kLeastBoxWork, kBoxWork);
  const int64_t strip = StripColumns(codegen, gemm, rows);
  const int64_t widest = WidestStripColumns(codegen, gemm, rows);
  if (gemm.rows_outer) {
    const int64_t width =
        EvenChunk(columns, ColumnsWithin(gemm, codegen.target.l2_bytes / 4), widest);
    return {std::clamp<int64_t>(work / (width * depth), 4 * kTileRows, kMostBlockRows), width};
  }
  // Packing once, in the box that uses it, beats splitting a few rows.
  const bool packs = NeedsPackingOnEachCall(codegen.graph, gemm) && rows <= 2 * kMostBlockRows &&
                     batches * columns >= 4 * codegen.threads * strip;
  const int64_t height = packs ? rows : BlockRows(codegen, gemm, batches, rows);
  if (SumsInParts(codegen, gemm, height)) return {height, std::min(columns, strip)};
  const int64_t blocks = batches * CeilDiv(rows, height);
  const int64_t unit = blocks * columns >= 4 * codegen.threads * widest ? widest : strip;
  // A box that ended before a last, single vector would leave that to a tile of its own.
  if (columns < 4 * unit && (columns - 1) % unit < strip / 2 && blocks >= 4 * codegen.threads) {
    return {height, columns};
  }
  int64_t width = work / (std::max<int64_t>(height, kTileRows) * depth);
  if (packs && gemm.rhs_access().layout.strides[gemm.roles.column_axis] == 1) {
    // A wider box reads longer runs of its source.
    width = std::max(width, std::min(ColumnsWithin(gemm, codegen.target.l2_bytes / 4),
                                     batches * columns / (4 * codegen.threads)));
  }
  return {height, EvenChunk(columns, width, unit)};
}

// Boxes that share their columns then follow each other, and find their panels in the cache.
void MoveColumnsBeforeRows(Gemm& gemm, int first_row, Dims& chunks) {
  std::vector<int> order(gemm.nest.rank());
  std::iota(order.begin(), order.end(), 0);
  const int end = gemm.nest.parallel_rank();
  std::rotate(order.begin() + first_row, order.begin() + end - 1, order.begin() + end);
  std::rotate(chunks.begin() + first_row, chunks.end() - 1, chunks.end());
  ReorderAxes(gemm.nest, order, end);
  gemm.roles.column_axis = first_row;
}

}  // namespace

void AddContractionSteps(Codegen& codegen, Nest whole, Contraction roles) {
  Gemm gemm = MakeGemm(std::move(whole), roles);
  const RowAxes row_axes = OrderAxes(gemm);
  PrepareLhs(codegen, gemm);

  const Nest& nest = gemm.nest;
  const Dims row_extents(nest.extents.begin() + row_axes.first_row,
                         nest.extents.begin() + row_axes.end_of_rows);
  const int64_t batches = ElementCount(std::span(nest.extents).first(row_axes.first_row));
  const int64_t rows = ElementCount(row_extents);
  const bool has_dots = PrefersDots(gemm, rows);
  gemm.rows_outer = !has_dots && PrefersRowsOuter(codegen, gemm, rows);
  const BoxShape box = has_dots ? BoxShape{kLeastBlockRows, gemm.columns()}
                                : ChooseBox(codegen, gemm, batches, rows);
  const Dims row_chunks = ContiguousChunks(row_extents, box.rows, gemm.rows_outer ? kTileRows : 1);
  Dims chunks(nest.parallel_rank(), 1);
  std::ranges::copy(row_chunks, chunks.begin() + row_axes.first_row);
  chunks.back() = box.columns;
  if (has_dots) return AddDotSteps(codegen, std::move(gemm), chunks);

  const bool has_weights = codegen.graph.is_constant(gemm.rhs_access());
  PrepareRhs(codegen, gemm, Grid(row_extents, row_chunks).boxes());
  const Nest described = nest;
  if (gemm.rows_outer) MoveColumnsBeforeRows(gemm, row_axes.first_row, chunks);
  StepBuilder builder(codegen, Grid(nest.extents, chunks));
  builder.ForEachVariant(
      [&](int variant) { AddGemm(builder, gemm, builder.grid().Box(nest, variant)); });
  const Nest* const nests[] = {&described};
  codegen.steps.push_back(std::move(builder).Finish(StepKind::kContraction, nests));
  if (has_weights) codegen.steps.back().projected = gemm.lhs_access().array;
}

}  // namespace runir::plan
