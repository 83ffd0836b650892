#include "src/plan/fuse/gathers.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "src/plan/fuse/axes.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

constexpr int64_t kLongestCount = 1 << 16;
// Keeps the arithmetic on offsets far from overflow.
constexpr int64_t kLargestTerm = int64_t{1} << 30;

// An offset, as layout.offset plus the sum of ids[k] * layout.strides[k].
struct OffsetTerms {
  std::vector<BodyBuilder::Id> ids;
  prim::Layout layout;

  // Adds `id` times `factor`. Returns false if it has a term with no bounds.
  bool Add(const BodyBuilder& b, BodyBuilder::Id id, int64_t factor) {
    const Instruction& value = b[id];
    const auto [left, right, unused] = value.operands;
    const prim::Range range = b.RangeOf(id);
    if (!range.IsIndexFor(kLargestTerm) || factor >= kLargestTerm) return false;
    if (range.is_single()) {
      layout.offset += range.low * factor;
      return true;
    }
    if (value.applies(ScalarOp::kAddI)) return Add(b, left, factor) && Add(b, right, factor);
    if (value.applies(ScalarOp::kMulI) && b[right].kind == Kind::kConstant &&
        b[right].immediate > 0) {
      return Add(b, left, factor * b[right].immediate);
    }
    ids.push_back(id);
    layout.shape.push_back(range.high + 1);
    layout.strides.push_back(factor);
    return true;
  }
};

// The one axis along which a constant input is 0, 1, 2 and so on, or -1.
int CountedAxis(const Graph& graph, const Access& input) {
  const int axis = InnermostAxis(input.layout, input.layout.rank());
  const int64_t count = input.layout.Footprint();
  if (!graph.is_constant(input) || graph.type(input) != kI64 || axis < 0 || count > kLongestCount ||
      input.layout.shape[axis] != count || input.layout.strides[axis] != 1) {
    return -1;
  }
  Dims elements(count);
  graph.arrays[input.array].constant->Read(input.layout.offset, count, elements.data());
  int64_t next = 0;
  return std::ranges::all_of(elements, [&](int64_t element) { return element == next++; }) ? axis
                                                                                           : -1;
}

}  // namespace

void ReadCountsAsIndices(const Graph& graph, Nest& nest) {
  if (nest.tables.empty() || !nest.is_map()) return;
  for (Instruction& instruction : nest.body.instructions) {
    if (instruction.kind != Kind::kInput) continue;
    if (const int axis = CountedAxis(graph, nest.inputs[instruction.immediate]); axis >= 0) {
      instruction = {.kind = Kind::kIndex, .type = kI64, .immediate = axis};
    }
  }
}

std::optional<Body> MoveLoads(const Nest& nest, ArrayId array, LoadMover move) {
  if (!nest.is_map()) return std::nullopt;
  BodyBuilder b(nest.extents);
  bool moves_all = true;
  const std::vector<BodyBuilder::Id> results = b.Append(nest.body, [&](Instruction& load) {
    if (load.kind != Kind::kLoad || nest.tables[load.immediate].array != array)
      return BodyBuilder::kNone;
    const Access& table = nest.tables[load.immediate];
    OffsetTerms terms;
    const bool is_plain =
        table.shift == kNoArray && table.layout.offset == 0 && terms.Add(b, load.operands[0], 1);
    const std::optional<prim::Layout> moved = is_plain ? move(terms.layout) : std::nullopt;
    moves_all &= moved.has_value();
    if (!moved) return BodyBuilder::kNone;
    BodyBuilder::Id& offset = load.operands[0] = b.Constant(kI64, moved->offset);
    for (size_t k = 0; k < terms.ids.size(); ++k) {
      offset = b.Apply(ScalarOp::kAddI, offset,
                       b.Apply(ScalarOp::kMulI, terms.ids[k], b.Constant(kI64, moved->strides[k])));
    }
    return BodyBuilder::kNone;
  });
  return moves_all ? std::optional(b.Finish(results)) : std::nullopt;
}

int ContiguousAxisOfLoads(const Graph& graph, const Nest& nest) {
  if (nest.tables.empty() || !nest.is_map()) return -1;
  BodyBuilder b(nest.extents);
  int axis = -1;
  b.Append(nest.body, [&](const Instruction& load) {
    OffsetTerms terms;
    if (load.kind == Kind::kLoad && !graph.is_constant(nest.tables[load.immediate]) &&
        terms.Add(b, load.operands[0], 1)) {
      for (size_t k = 0; k < terms.ids.size(); ++k) {
        const Instruction& term = b[terms.ids[k]];
        if (term.kind == Kind::kIndex && terms.layout.strides[k] == 1)
          axis = static_cast<int>(term.immediate);
      }
    }
    return BodyBuilder::kNone;
  });
  return axis;
}

}  // namespace runir::plan
