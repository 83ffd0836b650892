#include "src/dialects/vector/mask.h"

#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/shapes.h"

namespace runir::dialects {
namespace {

constexpr std::string_view kMaskable[] = {
    "vector.contract",  "vector.gather",        "vector.multi_reduction", "vector.outerproduct",
    "vector.reduction", "vector.transfer_read", "vector.transfer_write"};

// True where each coordinate is below its bound. A 0-d mask has one bound.
void SetMask(OpContext& c, const ScalarList& bounds) {
  const Dims shape = ResultShape(c);
  if (bounds.size() != std::max<size_t>(shape.size(), 1))
    FailInvalid("a mask needs a size for each dimension");
  c.SetResult(prim::Generate(c.builder(), shape, kI1, [&](Scalars point) {
    Scalar inside = Scalar::Bool(true);
    for (size_t axis = 0; axis < bounds.size(); ++axis) {
      inside = inside & Lt(point.empty() ? Scalar() : point[axis], bounds[axis]);
    }
    return inside;
  }));
}

void CreateMask(OpContext& c) { SetMask(c, ScalarOperandsFrom(c, 0)); }

Handler PrepareConstantMask(const ir::Op& op) {
  ScalarList bounds;
  for (const int64_t size : op.attribute("mask_dim_sizes").AsInts())
    bounds.push_back(Scalar::Index(size));
  return [bounds](OpContext& c) { SetMask(c, bounds); };
}

void CheckMasked(const ir::Op& op) {
  const std::span<const ir::Op* const> ops = op.body().ops;
  if (ops.size() > 2 || (ops.size() == 2 && std::ranges::count(kMaskable, ops[0]->name) == 0)) {
    FailInvalid("'{}' cannot be masked", ops[ops.size() - 2]->name);
  }
}

void RunMasked(OpContext& c) {
  Values results = c.RunRegion(0);
  if (c.operand_count() > 1) {
    if (results.size() != 1) FailInvalid("a passthru needs one result");
    results[0] = Blend(c.builder(), c.tensor(0), results[0].tensor(), c.tensor(1));
  }
  c.SetResults(std::move(results));
}

}  // namespace

std::optional<View> MaskAround(const OpContext& c, const Dims& lanes) {
  const ir::Op* parent = c.op().parent_op();
  if (parent == nullptr || parent->name != "vector.mask") return std::nullopt;
  const View& mask = c.ValueOf(parent->operand(0)).tensor();
  if (lanes.empty() && mask.count() == 1) return c.builder().Reshape(mask, {});
  prim::CheckShape("the shape of the mask", mask.shape(), lanes);
  return mask;
}

View Blend(Builder& b, const View& mask, const View& active, const View& otherwise) {
  return prim::Map(b, std::array{mask, active, otherwise}, active.type,
                   [](Scalars x) { return Select(x[0], x[1], x[2]); });
}

void AddVectorMasks(OpTable& table) {
  table.Add("vector.create_mask", CreateMask, {.role = Role::kCompare, .addresses = true})
      .Expect("index... -> tensor");
  table.AddPrepared("vector.constant_mask", PrepareConstantMask, kGivesNoData)
      .Expect("-> tensor", "mask_dim_sizes");
  table
      .Add("vector.mask", RunMasked,
           {.role = Role::kNone, .ties = Ties::kResults, .runs_once = true})
      .Expect("tensor, tensor? -> any...", {}, CheckMasked);
  table.AddYield("vector.yield");
}

}  // namespace runir::dialects
