// Winograd's F(2x2, 3x3). In one dimension, two outputs of the filter g over the pixels d are
//
//   m0 = (d0 - d2) * g0                       y0 = m0 + m1 + m2
//   m1 = (d1 + d2) * (g0 + g1 + g2) / 2       y1 = m1 - m2 - m3
//   m2 = (d2 - d1) * (g0 - g1 + g2) / 2
//   m3 = (d1 - d3) * g2
//
// In two, a tile of 2x2 outputs has 16 such products. Each is summed over the channels, and so is a
// matmul of tiles by filters. An output depends on no pixel outside its own window, and the only
// constant is a half. Larger tiles would save more, but have neither property.
//
// The differences would turn an infinity into NaN, so an image that is not finite, or that might
// overflow, is summed directly.
#include "src/plan/kernels/winograd.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/key.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/kernels/contraction.h"
#include "src/plan/kernels/magnitude.h"
#include "src/plan/kernels/weights.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using jit::kPanelColumns;
using prim::BodyBuilder;

using Signs = std::array<int, 4>;
constexpr Signs kPixelSigns[] = {{1, 0, -1, 0}, {0, 1, 1, 0}, {0, -1, 1, 0}, {0, 1, 0, -1}};
constexpr Signs kProductSigns[] = {{1, 1, 1, 0}, {0, 1, -1, -1}};
constexpr int kProducts = 16;

// Of a pixel or a weight. No sum of their products overflows.
constexpr float kLargestPixel = 0x1p40;
// With fewer channels the transforms cost what the products save. With fewer tiles the time goes to
// reading the filters, which have grown by 16/9.
constexpr int64_t kLeastChannels = 32;
constexpr int64_t kLeastTiles = 36;
// An odd side leaves a strip to the direct sum, with filters of its own.
constexpr int64_t kLeastOddSide = 15;
constexpr int64_t kTilesInBox = 8 * jit::kTileRows;
constexpr int64_t kMostFiltersInBox = 256;

// The last axes of the nest, counted back from its end. Any before them are batches.
enum AxisFromEnd {
  kHeight = 6,
  kWidth = 5,
  kFilters = 4,
  kTapRows = 3,
  kTapColumns = 2,
  kChannels = 1
};

// Gives the nest those axes.
bool ArrangeAsConvolution(Nest& nest, Contraction& roles) {
  SortAxesByStride(nest, roles.lhs, nest.parallel_rank(), nest.rank());
  if (nest.reduction_rank == 2 && nest.extents.back() % 3 == 0) {
    SplitAxis(nest, nest.rank() - 1, nest.extents.back() / 3);  // The taps of a row had merged.
  }
  if (nest.reduction_rank != 3) return false;
  const int rank = nest.rank();
  std::vector<int> order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.end() - 3, order.end(),
                        [&](int axis) { return nest.extents[axis] == 3; });
  ReorderAxes(nest, order, nest.parallel_rank());
  if (nest.extents[rank - kTapColumns] != 3) return false;

  const Dims strides = nest.inputs[roles.lhs].layout.strides;
  order.clear();
  for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
    if (axis == roles.column_axis) continue;
    if (nest.inputs[roles.rhs].layout.strides[axis] != 0 || strides[axis] == 0) return false;
    order.push_back(axis);
  }
  if (order.size() < 2) return false;
  for (const int taps : {kTapRows, kTapColumns}) {
    const auto end = order.end() - (taps == kTapColumns);
    const auto found = std::find_if(
        order.begin(), end, [&](int axis) { return strides[axis] == strides[rank - taps]; });
    if (found == end) return false;
    std::rotate(found, found + 1, order.end());
  }
  order.push_back(std::exchange(roles.column_axis, rank - kFilters));
  for (int axis = rank - kTapRows; axis < rank; ++axis) order.push_back(axis);
  ReorderAxes(nest, order, nest.parallel_rank());
  return true;
}

Dims TileExtents(const Nest& nest) {
  Dims tiles(nest.extents.begin(), nest.extents.end() - kFilters);
  for (int64_t& side : std::span(tiles).last(2)) side /= 2;
  return tiles;
}

bool Gains(const Nest& nest) {
  const auto extent = [&](int axis) { return nest.extents[nest.rank() - axis]; };
  const auto suits = [](int64_t side) { return side % 2 == 0 || side >= kLeastOddSide; };
  return std::min(extent(kChannels), extent(kFilters)) >= kLeastChannels &&
         ElementCount(TileExtents(nest)) >= kLeastTiles && suits(extent(kHeight)) &&
         suits(extent(kWidth));
}

// Writes what multiplies each product, `pitch` apart. It rounds once.
void TransformFilter(const double (&taps)[3][3], float* out, int64_t pitch) {
  const auto transform = [](double a, double b, double c) {
    return std::array{a, (a + b + c) / 2, (a - b + c) / 2, c};
  };
  std::array<double, 4> rows[3];
  for (int i = 0; i < 3; ++i) rows[i] = transform(taps[i][0], taps[i][1], taps[i][2]);
  for (int j = 0; j < 4; ++j) {
    const std::array<double, 4> column = transform(rows[0][j], rows[1][j], rows[2][j]);
    for (int i = 0; i < 4; ++i) out[(4 * i + j) * pitch] = static_cast<float>(column[i]);
  }
}

// For each product, panels of filters. Null if a weight is too large.
ConstantPtr TransformFilters(const Constant& source, const prim::Layout& layout, ThreadPool* pool) {
  const auto stride = [&](int axis) { return layout.strides[layout.rank() - axis]; };
  const int64_t filters = layout.shape[layout.rank() - kFilters];
  const int64_t channels = layout.shape.back();
  const int64_t pitch = RoundUp(filters, kPanelColumns) * channels;
  const Tensor transformed = AllocateTensor(kF32, {{kProducts * pitch}});
  const ElementType type = source.type();
  std::atomic<bool> is_moderate = true;
  ParallelFor(pool, CeilDiv(filters, kPanelColumns), [&](int64_t panel, int) {
    const int64_t first = panel * kPanelColumns;
    const int64_t width = std::min<int64_t>(kPanelColumns, filters - first);
    // A panel's filters are decoded together, and not kept.
    const prim::Layout part = layout.Slice(layout.rank() - kFilters, first, width);
    const auto [lowest, highest] = part.Span();
    const Tensor weights = AllocateTensor(type, {{highest - lowest + 1}});
    source.Read(lowest, weights.element_count(), weights.data());
    const void* const data = weights.data();
    for (int64_t channel = 0; channel < channels; ++channel) {
      float block[kProducts][kPanelColumns] = {};
      for (int64_t filter = 0; filter < width; ++filter) {
        const int64_t corner =
            part.offset - lowest + filter * stride(kFilters) + channel * stride(kChannels);
        double taps[3][3];
        for (int k = 0; k < 9; ++k) {
          const int64_t at = corner + k / 3 * stride(kTapRows) + k % 3 * stride(kTapColumns);
          const double tap = type == kF32 ? static_cast<const float*>(data)[at]
                                          : BitsToDouble(type, LoadBits(data, at, type.bytes()));
          if (!(std::abs(tap) <= kLargestPixel)) is_moderate = false;
          taps[k / 3][k % 3] = tap;
        }
        TransformFilter(taps, &block[0][0] + filter, kPanelColumns);
      }
      float* const out =
          transformed.elements<float>().data() + first * channels + channel * kPanelColumns;
      for (int k = 0; k < kProducts; ++k) std::ranges::copy(block[k], out + k * pitch);
    }
  });
  return is_moderate ? std::make_shared<Constant>(transformed) : nullptr;
}

// The nest's access to the filters of the first product.
std::optional<Access> RequestFilters(Codegen& codegen, const Access& weights) {
  const prim::Layout& layout = weights.layout;
  const ConstantPtr source = codegen.graph.arrays[weights.array].constant;
  Key key;
  key << reinterpret_cast<int64_t>(source.get()) << layout.offset;
  for (int axis = layout.rank() - kFilters; axis < layout.rank(); ++axis) {
    key << layout.shape[axis] << layout.strides[axis];
  }
  const ConstantPtr filters = codegen.weights.Derive(
      "winograd " + key.bytes(), source,
      [&](ThreadPool* pool) { return TransformFilters(*source, layout, pool); });
  if (!filters) return std::nullopt;
  Dims strides(layout.rank());
  strides[layout.rank() - kFilters] = layout.shape.back();
  strides.back() = kPanelColumns;
  return Access{codegen.graph.AddArray({kF32, filters->count(), filters}), {layout.shape, strides}};
}

// Each pixel that the windows cover, once.
Access ImageOf(Access windows) {
  prim::Layout& layout = windows.layout;
  const int rank = layout.rank();
  layout.shape[rank - kHeight] += 2;
  layout.shape[rank - kWidth] += 2;
  for (const int axis : {kTapColumns, kTapRows, kFilters}) layout = layout.Select(rank - axis, 0);
  return windows;
}

// The transforms' lanes run along the channels, in f32.
void PutChannelsLast(Codegen& codegen, const Nest& nest, Access& windows) {
  if (windows.layout.strides.back() == 1 && codegen.graph.type(windows) == kF32) return;
  Access image = ImageOf(windows);
  AddPackingStep(codegen, RedirectToDenseCopy(codegen.graph, image, kF32), nest);
  Dims strides = image.layout.strides;
  const int64_t filters_and_taps[] = {0, strides.end()[-3], strides.end()[-2]};
  strides.insert(strides.end() - 1, std::begin(filters_and_taps), std::end(filters_and_taps));
  windows = {image.array, {nest.extents, std::move(strides)}};
}

BodyBuilder::Id SignedSum(BodyBuilder& b, const Signs& signs,
                          absl::FunctionRef<BodyBuilder::Id(int)> term) {
  const int first = static_cast<int>(std::ranges::find(signs, 1) - signs.begin());
  BodyBuilder::Id sum = term(first);
  for (int k = 0; k < std::ssize(signs); ++k) {
    if (k == first || signs[k] == 0) continue;
    sum = b.Apply(signs[k] > 0 ? ScalarOp::kAddF : ScalarOp::kSubF, sum, term(k));
  }
  return sum;
}

// Accesses with the same strides, in rows and columns.
struct AccessTable {
  Access first;
  int64_t row_pitch;
  int64_t column_pitch;

  Access At(int row, int column) const {
    Access access = first;
    access.layout.offset += row * row_pitch + column * column_pitch;
    return access;
  }
};

// The calls for one box. Its nests have the axes of the box's tiles, then filters, then channels.
class WinogradBox {
 public:
  WinogradBox(StepBuilder& builder, const Gemm& direct, Nest box)
      : builder_(builder), roles_(direct.roles), tiles_(std::move(box)) {
    const int rank = tiles_.rank();
    const Dims& strides = tiles_.inputs[roles_.lhs].layout.strides;
    pixels_.row_pitch = strides[rank - kTapRows];
    pixels_.column_pitch = strides[rank - kTapColumns];
    for (const int axis : {kHeight, kWidth}) KeepEvery(tiles_, rank - axis, 0, 2);
    std::vector<int> order(tiles_.parallel_rank());
    std::iota(order.begin(), order.end(), 0);
    order.push_back(rank - 1);
    ReorderAxes(tiles_, order, tiles_.parallel_rank());
    pixels_.first = tiles_.inputs[roles_.lhs];
  }

  // `sums` is over the box's parallel axes.
  void Run(Access sums, int64_t filter_pitch) {
    const int filter_axis = tiles_.rank() - 2;
    const int channel_axis = tiles_.rank() - 1;
    const AccessTable filters = {tiles_.inputs.back(), 4 * filter_pitch, filter_pitch};
    const AccessTable mixed = AddBlocks(1, filter_axis);
    const AccessTable products = AddBlocks(4, channel_axis);
    for (int row = 0; row < 4; ++row) {
      AddTransform(pixels_, kPixelSigns, row, mixed, filter_axis);
      for (int column = 0; column < 4; ++column) {
        AddProduct(mixed.At(0, column), filters.At(row, column), products.At(row, column));
      }
    }
    Dims& strides = sums.layout.strides;
    const int64_t row_pitch = std::exchange(strides[filter_axis - 2], 2 * strides[filter_axis - 2]);
    const int64_t pitch = std::exchange(strides[filter_axis - 1], 2 * strides[filter_axis - 1]);
    strides.push_back(0);
    sums.layout.shape = tiles_.extents;
    for (int row = 0; row < 2; ++row) {
      AddTransform(products, kProductSigns, row, {sums, row_pitch, pitch}, channel_axis);
    }
  }

 private:
  // Dense arrays in scratch, in rows of four, that lack one axis. A single row serves for all.
  AccessTable AddBlocks(int rows, int lacking) {
    prim::Layout layout = {tiles_.extents, Dims(tiles_.rank())};
    int64_t count = 1;
    for (int axis = tiles_.rank(); axis-- > builder_.grid().rank();) {
      if (axis != lacking)
        layout.strides[axis] = std::exchange(count, count * tiles_.extents[axis]);
    }
    const int64_t pitch = OddLinesOfFloats(count);
    return {{builder_.AddScratch(kF32, 4 * rows * pitch), std::move(layout)},
            rows > 1 ? 4 * pitch : 0,
            pitch};
  }

  // Computes one row of `to`, which is signs * from * transpose(signs).
  void AddTransform(const AccessTable& from, std::span<const Signs> signs, int row,
                    const AccessTable& to, int lacking) {
    Nest map;
    map.extents = tiles_.extents;
    for (int k = 0; k < kProducts; ++k) map.inputs.push_back(from.At(k / 4, k % 4));
    BodyBuilder b;
    std::vector<BodyBuilder::Id> results;
    for (int column = 0; column < std::ssize(signs); ++column) {
      results.push_back(SignedSum(b, signs[column], [&](int j) {
        return SignedSum(b, signs[row], [&](int i) { return b.Input(kF32, 4 * i + j); });
      }));
      map.outputs.push_back({.window = to.At(row, column)});
    }
    map.body = b.Finish(results);
    map.DropUnusedOperands();
    std::vector<int> order(map.rank());
    std::iota(order.begin(), order.end(), 0);
    std::erase(order, lacking);
    ReorderAxes(map, order, map.rank() - 1);
    builder_.AddVector(std::move(map));
  }

  void AddProduct(Access mixed, Access filters, Access sums) {
    Nest matmul = tiles_;
    matmul.inputs = {std::move(mixed), std::move(filters)};
    matmul.outputs = {{.window = std::move(sums)}};
    matmul.body = prim::AccumulatorBody(kF32);
    matmul.update = prim::AccumulatorBody(kF32);  // The tiles read only its type.
    AddGemm(builder_, {matmul, {0, 1, roles_.column_axis}, Gemm::Rhs::kPacked}, matmul);
  }

  StepBuilder& builder_;
  Contraction roles_;
  Nest tiles_;
  AccessTable pixels_;
};

// Threads take tiles of their own if there are enough to share evenly, and else filters.
Grid WinogradGrid(const Codegen& codegen, const Nest& nest) {
  const Dims tiles = TileExtents(nest);
  Dims chunks = ContiguousChunks(
      tiles, ElementCount(tiles) < 3 * kTilesInBox / 2 ? 2 * kTilesInBox : kTilesInBox);
  const bool splits_filters = Grid(tiles, chunks).boxes() < 4 * codegen.threads;
  for (int64_t& side : std::span(chunks).last(2)) side *= 2;
  const int filter_axis = nest.rank() - kFilters;
  const int64_t filters = nest.extents[filter_axis];
  const int64_t share = splits_filters ? CeilDiv(filters, codegen.threads) : filters;
  chunks.push_back(
      EvenChunk(filters, std::clamp(share, kLeastChannels, kMostFiltersInBox), kPanelColumns));
  return {nest.extents, chunks, filter_axis};
}

void AddEvenPart(Codegen& codegen, Nest nest, Contraction roles, Access filters) {
  const int64_t filter_pitch = codegen.graph.arrays[filters.array].count / kProducts;
  Gemm direct = MakeGemm(std::move(nest), roles);
  direct.rhs = Gemm::Rhs::kPackedInBox;
  const Nest described = direct.nest;
  const ArrayId too_large = AddMagnitudeSteps(codegen, ImageOf(direct.lhs_access()), kLargestPixel,
                                              described.origins.front());
  filters.layout.shape = described.extents;
  direct.nest.inputs.push_back(std::move(filters));

  StepBuilder builder(codegen, WinogradGrid(codegen, described));
  builder.ForEachVariant([&](int variant) {
    const Nest box = builder.grid().Box(direct.nest, variant);
    const auto add_sums = [&](const Access& sums) {
      builder.AddSwitch(too_large, 2, [&](int is_too_large) {
        if (!is_too_large) return WinogradBox(builder, direct, box).Run(sums, filter_pitch);
        // This is rare, so the plain weights are not kept in memory for it.
        Nest plain = box;
        plain.inputs[direct.roles.rhs] = builder.AddRead(box.inputs[direct.roles.rhs]);
        plain.outputs = {{.window = {sums.array, {box.extents, sums.layout.strides}}}};
        plain.outputs[0].window.layout.strides.resize(box.rank());
        plain.body = prim::AccumulatorBody(kF32);
        Gemm gemm = direct;
        gemm.nest = plain;
        AddGemm(builder, gemm, std::move(plain));
      });
    };
    AddEpilogue(builder, direct, box, add_sums);
  });
  const Nest* const nests[] = {&described};
  codegen.steps.push_back(std::move(builder).Finish(StepKind::kWinograd, nests));
}

}  // namespace

bool AddWinogradSteps(Codegen& codegen, const Nest& whole, Contraction roles) {
  const Graph& graph = codegen.graph;
  if (whole.reduction_rank < 2 || SumType(whole) != kF32 ||
      !graph.is_constant(whole.inputs[roles.rhs])) {
    return false;
  }
  Nest nest = whole;
  if (!ArrangeAsConvolution(nest, roles) || !Gains(nest)) return false;
  std::optional<Access> filters = RequestFilters(codegen, nest.inputs[roles.rhs]);
  if (!filters) return false;
  PutChannelsLast(codegen, nest, nest.inputs[roles.lhs]);
  for (const int axis : {nest.rank() - kHeight, nest.rank() - kWidth}) {
    const int64_t side = nest.extents[axis];
    if (side % 2 == 0) continue;
    Nest strip = nest;
    KeepRange(strip, axis, side - 1, 1);
    AddContractionSteps(codegen, std::move(strip), roles);
    KeepRange(nest, axis, 0, side - 1);
  }
  AddEvenPart(codegen, std::move(nest), roles, *std::move(filters));
  return true;
}

}  // namespace runir::plan
