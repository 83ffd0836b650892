// Take the sums of 1 2 3 4 5 6 7, in lines of three.
//
//   Each line's total                                6          15
//   The scan of those                                6          21
//   Each line's own scan, joined to the line before  1 3 6      6+4 6+9 6+15
//   The rest, from where the lines end                                          21+7
//
// A line thus ends with the very value that the next starts from, so the sums of positive floats
// never fall.
#include "src/plan/fuse/long_scans.h"

#include <optional>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/patterns.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

constexpr int64_t kLeastSplitScan = 1 << 16;
constexpr int64_t kMostSplitScanRows = 3;
constexpr int64_t kScanLines = 64;
// In elements. Totals lie this far apart, and lines an odd multiple of it, so that no two threads
// write one cache line, and the lanes use different sets of the cache.
constexpr int64_t kScanSpacing = 16;

// An update of `next = index == 0 ? element : op(element, accumulator)`, taken apart.
struct AssociativeScan {
  ScalarOp op;
  Body element;
  Body stored;  // What each step stores, with `next` as its accumulator 1.
};

bool IsFirstStep(const Nest& scan, int32_t id) {
  const std::vector<Instruction>& code = scan.update.instructions;
  if (!code[id].applies(ScalarOp::kEqI)) return false;
  const Instruction& index = code[code[id].operands[0]];
  const Instruction& first = code[code[id].operands[1]];
  return index.kind == Kind::kIndex && index.immediate == scan.rank() - 1 &&
         first.kind == Kind::kConstant && first.immediate == 0;
}

std::optional<AssociativeScan> MatchAssociativeScan(const Nest& scan) {
  const Instruction& next = scan.update.instructions[scan.update.results[0]];
  if (scan.body.results.size() != 1 || scan.can_fail() || !next.applies(ScalarOp::kSelect) ||
      !IsFirstStep(scan, next.operands[0])) {
    return std::nullopt;
  }
  Body later = scan.update;
  later.results = {next.operands[2]};
  std::optional<Body> element = ReducedElements(later);
  const ScalarOp op = later.instructions[next.operands[2]].op;
  // A line's product may overflow after the row's has fallen to zero.
  if (!element || element->results[0] != next.operands[1] || !prim::IsCommutative(op) ||
      op == ScalarOp::kMulF) {
    return std::nullopt;
  }
  Body marked = scan.update;
  marked.instructions[marked.results[0]] = {
      .kind = Kind::kAccumulator, .type = next.type, .immediate = 1};
  marked.results.erase(marked.results.begin());
  BodyBuilder b;
  Body stored = b.Finish(b.Append(marked));
  if (Contains(stored, Kind::kAccumulator, 0)) return std::nullopt;
  return AssociativeScan{op, *std::move(element), std::move(stored)};
}

BodyBuilder::Id JoinUnlessFirst(BodyBuilder& b, ScalarOp op, int axis, BodyBuilder::Id own,
                                BodyBuilder::Id before) {
  const auto is_first = b.Apply(ScalarOp::kEqI, b.Index(axis), b.Constant(kI64, 0));
  return b.Apply(ScalarOp::kSelect, is_first, own, b.Apply(op, own, before));
}

// Gives a nest that has its update the one accumulator, whose first value is never used.
void FinishScan(Nest& nest, ElementType type) {
  BodyBuilder start;
  nest.start = start.Finish({{start.Constant(type, 0)}});
  nest.body = prim::AccumulatorBody(type);
  nest.reduction_rank = 1;
  nest.DropUnusedOperands();
}

}  // namespace

std::vector<Nest> SplitLongScan(Graph& graph, Nest scan) {
  const int64_t length = scan.extents.back();
  const int64_t rows = ElementCount(scan.parallel_extents());
  if (scan.reduction_rank != 1 || length < kLeastSplitScan || rows > kMostSplitScanRows) {
    return {std::move(scan)};
  }
  const std::optional<AssociativeScan> parts = MatchAssociativeScan(scan);
  if (!parts) return {std::move(scan)};
  const ElementType type = SumType(scan);
  const int line_axis = scan.rank() - 1;
  const int64_t line = ((((length - 1) / kScanLines / kScanSpacing) - 1) | 1) * kScanSpacing;

  // Each row has a place before its first line, and one for each line.
  Dims strides = RowMajorStrides(scan.parallel_extents());
  for (int64_t& stride : strides) stride *= (kScanLines + 1) * kScanSpacing;
  const Array places = {type, rows * (kScanLines + 1) * kScanSpacing};
  const ArrayId totals = graph.AddArray(places);
  const ArrayId prefixes = graph.AddArray(places);
  const auto at = [&](const Nest& nest, ArrayId array, int64_t first, bool moves) {
    Access access = {array, {nest.extents, strides, first * kScanSpacing}};
    access.layout.strides.push_back(moves ? kScanSpacing : 0);
    access.layout.strides.resize(nest.rank());
    return access;
  };

  Nest lines = scan;
  lines.update = parts->element;
  lines.body = parts->stored;
  KeepRange(lines, line_axis, 0, kScanLines * line);
  SplitAxis(lines, line_axis, line);
  lines.outputs[0].window = at(lines, totals, 0, true);
  lines.inputs.push_back(at(lines, prefixes, 0, true));
  BodyBuilder b;
  const auto element = b.Append(lines.update)[0];
  const auto own = JoinUnlessFirst(b, parts->op, line_axis + 1, element, b.Accumulator(type, 0));
  const auto next =
      JoinUnlessFirst(b, parts->op, line_axis, own, b.Input(type, std::ssize(lines.inputs) - 1));
  std::vector<BodyBuilder::Id> results = b.Append(lines.body, [&](const Instruction& i) {
    return i.kind == Kind::kAccumulator ? next : BodyBuilder::kNone;
  });
  results.insert(results.begin(), own);

  Nest sums = lines;
  sums.outputs.resize(1);
  sums.update = BodyBuilder(b).Finish({{own}});
  lines.update = b.Finish(results);

  Nest joined;
  joined.extents = scan.extents;
  joined.extents.back() = kScanLines;
  joined.origins = scan.origins;
  joined.inputs = {at(joined, totals, 0, true)};
  joined.outputs = {{.window = at(joined, prefixes, 0, false)},
                    {.window = at(joined, prefixes, 1, true)}};
  BodyBuilder join;
  const auto total = join.Input(type, 0);
  const auto prefix = JoinUnlessFirst(join, parts->op, line_axis, total, join.Accumulator(type, 0));
  joined.update = join.Finish({{prefix, prefix}});
  for (Nest* nest : {&sums, &joined, &lines}) FinishScan(*nest, type);

  KeepRange(scan, line_axis, kScanLines * line, length - kScanLines * line);
  BodyBuilder start;
  scan.start = start.Finish({{start.Input(type, std::ssize(scan.inputs))}});
  scan.inputs.push_back(at(scan, prefixes, kScanLines, false));
  scan.DropUnusedOperands();
  return {std::move(sums), std::move(joined), std::move(lines), std::move(scan)};
}

}  // namespace runir::plan
