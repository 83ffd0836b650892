#include "src/plan/kernels/blocking.h"

#include <algorithm>

namespace runir::plan {
namespace {

using jit::kPanelColumns;
using jit::kTileRows;
using jit::Streams;

// More rows reuse a panel better, but their lhs should stay in L2 from one panel to the next.
constexpr int64_t kLeastBlockRows = 64;
constexpr int64_t kMostBlockRows = 22 * kTileRows;
// With fewer rows for each thread, it is better to split the columns, and so the weights.
constexpr int64_t kLeastRowsPerThread = 48;
// Multiply-adds: about 20 microseconds.
constexpr int64_t kBoxWork = 1 << 20;
constexpr int64_t kLeastBoxWork = 1 << 17;

int64_t PanelBytes(const Codegen& codegen, const Gemm& gemm) {
  const ElementType type = gemm.decoding ? kF32 : codegen.graph.type(gemm.rhs_access());
  return gemm.depth() * gemm.panel_columns() * type.bytes();
}

// Whether a displacement reaches across a strip.
bool PanelsAreNear(const Codegen& codegen, const Gemm& gemm) {
  return PanelBytes(codegen, gemm) < (1 << 29);
}

// None unless a single tile waits for weights from memory.
Streams ChooseStreams(const Codegen& codegen, const Gemm& gemm, int64_t rows) {
  const bool has_weights =
      gemm.rhs == Gemm::Rhs::kPacked || codegen.graph.is_constant(gemm.rhs_access());
  if (rows > kTileRows || gemm.decodes_in_box() || !has_weights) return Streams::kNone;
  return codegen.target.prefers_several_streams ? Streams::kSeveral : Streams::kOne;
}

// The windows of a convolution overlap, so its rows take less than the depth.
int64_t LhsRowBytes(const Codegen& codegen, const Gemm& gemm) {
  const prim::Layout& lhs = gemm.lhs_access().layout;
  const int64_t stored = codegen.graph.arrays[gemm.lhs_access().array].count;
  const int64_t rows = std::max<int64_t>(lhs.Footprint() / gemm.depth(), 1);
  return gemm.type().bytes() *
         (lhs.MayOverlap() ? std::clamp<int64_t>(stored / rows, 1, gemm.depth()) : gemm.depth());
}

// Whether so many rows stay in L2 from one strip to the next.
bool LhsFits(const Codegen& codegen, const Gemm& gemm, int64_t rows) {
  return rows * LhsRowBytes(codegen, gemm) <= codegen.target.l2_bytes * 3 / 4;
}

int64_t BlockRows(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows) {
  const int64_t fitting = codegen.target.l2_bytes * 3 / 4 / LhsRowBytes(codegen, gemm);
  // Rows that are too long to fit are summed in parts, and may then be many.
  const int64_t most =
      fitting < kLeastBlockRows ? kMostBlockRows : std::min(fitting, kMostBlockRows);
  int64_t blocks = CeilDiv(rows, most);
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
  return !gemm.decoding && streams * rows >= 4 * gemm.depth() &&
         ColumnsWithin(gemm, codegen.target.l2_bytes / 4) >= std::min<int64_t>(columns, 64);
}

struct BoxShape {
  int64_t rows;
  int64_t columns;
};

int64_t BoxWork(const Codegen& codegen, const Gemm& gemm) {
  return std::clamp(ElementCount(gemm.nest.extents) / (4 * codegen.threads), kLeastBoxWork,
                    kBoxWork);
}

// A shorter sum still has its epilogue to do.
int64_t WorkOfSum(const Gemm& gemm) { return std::max<int64_t>(gemm.depth(), 64); }

BoxShape ChooseBoxForRowsOuter(const Codegen& codegen, const Gemm& gemm, int64_t rows) {
  const int64_t width = EvenChunk(gemm.columns(), ColumnsWithin(gemm, codegen.target.l2_bytes / 4),
                                  BlockingOfBox(codegen, gemm, rows, gemm.columns()).widest_strip);
  return {std::clamp<int64_t>(BoxWork(codegen, gemm) / (width * WorkOfSum(gemm)), 4 * kTileRows,
                              kMostBlockRows),
          width};
}

// The height comes from the cache and the threads, and the width then makes up a task's work.
//
// Take 128x1536 over a depth of 384, on 2 threads with AVX2 and 512 KiB of L2. A row of the lhs is
// 1.5 KiB, so all 128 would stay in L2, but BlockRows cuts them in two, to give each thread rows of
// its own. A box of 64 rows reaches kBoxWork at 42 columns, which round up to 3 strips of 16. So
// there are 2 by 32 boxes of 64x48.
BoxShape ChooseBox(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows) {
  const int64_t columns = gemm.columns();
  const Blocking whole = BlockingOfBox(codegen, gemm, rows, columns);
  const int64_t strip = whole.strip;
  const int64_t widest = whole.widest_strip;
  // Packing once, in the box that uses it, beats splitting a few rows.
  const bool packs = NeedsPackingOnEachCall(codegen.graph, gemm) && rows <= 2 * kMostBlockRows &&
                     batches * columns >= 4 * codegen.threads * strip;
  const int64_t height = packs ? rows : BlockRows(codegen, gemm, batches, rows);
  const int64_t blocks = batches * CeilDiv(rows, height);
  // What a box decodes must still be in the cache when its tiles read it.
  if (gemm.decodes_in_box()) return {height, std::min(columns, widest)};
  if (height > kTileRows && !packs && !LhsFits(codegen, gemm, height)) {
    // Each box fetches the lhs anew, so it is as wide as its partial sums and the threads allow.
    const int64_t fitting = codegen.target.l2_bytes / 4 / (height * gemm.type().bytes());
    return {height, EvenChunk(columns, std::min(fitting, blocks * columns / (4 * codegen.threads)),
                              widest)};
  }
  if (BlockingOfBox(codegen, gemm, height, strip).depth < gemm.depth())
    return {height, std::min(columns, strip)};
  const int64_t unit = blocks * columns >= 4 * codegen.threads * widest ? widest : strip;
  // A box that ended before a last, single vector would leave that to a tile of its own.
  if (columns < 4 * unit && (columns - 1) % unit < strip / 2 && blocks >= 4 * codegen.threads) {
    return {height, columns};
  }
  int64_t width = BoxWork(codegen, gemm) / (std::max<int64_t>(height, kTileRows) * WorkOfSum(gemm));
  if (packs && gemm.rhs_access().layout.strides[gemm.roles.column_axis] == 1) {
    // A wider box reads longer runs of its source.
    width = std::max(width, std::min(ColumnsWithin(gemm, codegen.target.l2_bytes / 4),
                                     batches * columns / (4 * codegen.threads)));
  }
  return {height, EvenChunk(columns, width, unit)};
}

}  // namespace

Blocking BlockingOfBox(const Codegen& codegen, const Gemm& gemm, int64_t rows, int64_t columns) {
  const jit::Target& target = codegen.target;
  const Streams streams = ChooseStreams(codegen, gemm, rows);
  const bool is_near = PanelsAreNear(codegen, gemm);
  const bool is_narrow =
      gemm.lhs_fills_lanes || !is_near || (streams == Streams::kOne && !gemm.decodes_in_tile);
  const jit::VectorUnit& unit = is_narrow ? jit::kNarrowUnit : target.unit;
  const int64_t strip = 2 * unit.bytes() / gemm.type().bytes();
  const bool has_spare_registers = unit.registers > jit::kNarrowUnit.registers;
  if (gemm.decodes_in_tile) {
    // A single row needs four vectors of sums to hide the latency of its multiply-adds.
    const bool is_widest = is_near && (rows == 1 || has_spare_registers);
    return {rows, columns, gemm.depth(), strip, is_widest ? 2 * strip : strip, false, streams};
  }
  const int64_t strip_bytes = strip / gemm.panel_columns() * PanelBytes(codegen, gemm);
  const bool is_widest = has_spare_registers &&
                         (streams == Streams::kSeveral || 2 * strip_bytes <= target.l2_bytes / 4);

  // Each tile reads the strip again, and each strip the lhs.
  int64_t parts = 1;
  if (rows > kTileRows && strip_bytes > target.l2_bytes / 4)
    parts = CeilDiv(strip_bytes, target.l2_bytes / 8);
  if (rows > kTileRows && columns > 2 * strip && !LhsFits(codegen, gemm, rows)) {
    parts = std::max(parts, CeilDiv(rows * LhsRowBytes(codegen, gemm), target.l2_bytes / 4));
  }
  return {.rows = rows,
          .columns = columns,
          .depth = CeilDiv(gemm.depth(), parts),
          .strip = strip,
          .widest_strip = is_widest ? 2 * strip : strip,
          .joins_last_vector = gemm.type().is_float() && streams == Streams::kNone && is_near,
          .streams = streams,
          .rows_outer = gemm.rows_outer};
}

Blocking ChooseBlocking(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows) {
  const bool rows_outer = PrefersRowsOuter(codegen, gemm, rows);
  const BoxShape box = rows_outer ? ChooseBoxForRowsOuter(codegen, gemm, rows)
                                  : ChooseBox(codegen, gemm, batches, rows);
  Blocking blocking = BlockingOfBox(codegen, gemm, box.rows, box.columns);
  blocking.rows_outer = rows_outer;
  return blocking;
}

}  // namespace runir::plan
