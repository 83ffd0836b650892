// DMA transfers between memrefs. Each is complete when it starts, so there is nothing to wait for.
#include <string_view>

#include "src/dialects/control/affine_map.h"
#include "src/dialects/dialects.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

// The target's place among the operands varies, so the tag counts as written too.
constexpr OpFacts kWritesAllButSource = {.role = Role::kPick, .writes = OperandSet::From(1)};

// Steps through the operands, in which each memref is followed by what gives its indices.
class DmaOperands {
 public:
  struct Place {
    MemRef memref;
    ScalarList indices;
  };

  explicit DmaOperands(OpContext& c) : c_(c) {}

  // Only the affine ops have the map.
  Place NextPlace(std::string_view map_name) {
    const MemRef& memref = c_.memref(next_++);
    const ir::Attribute map = c_.op().Find(map_name);
    const int count = map ? map.AsAffineMap().operand_count() : memref.rank();
    const ScalarList operands = ScalarOperands(c_, next_, count);
    next_ += count;
    return {memref, map ? ApplyMap(c_.builder(), map.AsAffineMap(), operands) : operands};
  }

  int64_t NextCount() { return c_.builder().ReadInt(c_.scalar(next_++)); }
  bool AtEnd() const { return next_ == c_.operand_count(); }

 private:
  OpContext& c_;
  int next_ = 0;
};

// The `count` elements that follow a place, in row-major order.
MemRef ElementsFrom(Builder& b, const DmaOperands::Place& place, int64_t count) {
  const MemRef& memref = place.memref;
  if (!memref.layout.IsContiguous() || place.indices.size() != memref.rank()) {
    FailUnsupported("a DMA needs contiguous memrefs, with an index for each dimension");
  }
  Scalar start;
  for (int axis = 0; axis < memref.rank(); ++axis) {
    const int64_t extent = memref.shape()[axis];
    start = start * extent + b.CheckIndex(place.indices[axis], extent);
  }
  const MemRef flat = memref.With({{memref.layout.count()}, {1}, memref.layout.offset});
  return SubView(b, flat, {{start}, {count}, {1}});
}

void StartDma(OpContext& c) {
  Builder& b = c.builder();
  DmaOperands operands(c);
  const DmaOperands::Place from = operands.NextPlace("src_map");
  const DmaOperands::Place to = operands.NextPlace("dst_map");
  const bool tag_is_first = c.op().name == "affine.dma_start";
  if (tag_is_first) operands.NextPlace("tag_map");
  const int64_t count = operands.NextCount();
  if (!tag_is_first) operands.NextPlace("tag_map");
  if (!operands.AtEnd()) FailUnsupported("a DMA with a stride is not supported");
  CheckNotNegative({count});
  lower::Store(b, ElementsFrom(b, to, count), lower::Load(b, ElementsFrom(b, from, count)));
}

}  // namespace

void AddDmaOps(OpTable& table) {
  for (const char* dialect : {"memref", "affine"}) {
    table.Add(fmt::format("{}.dma_start", dialect), StartDma, kWritesAllButSource)
        .Expect("memref<T>, index..., memref<T>, index..., memref, index... ->",
                "src_map dst_map tag_map");
    table.Add(fmt::format("{}.dma_wait", dialect), DoNothing, kGivesNoData)
        .Expect("memref, index... ->", "tag_map");
  }
}

}  // namespace runir::dialects
