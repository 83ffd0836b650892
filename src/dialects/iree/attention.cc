// linalg.softmax, and the attention ops of iree_linalg_ext and tm_tensor.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"
#include "src/prim/ops/attention.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/softmax.h"

namespace runir::dialects {
namespace {

Handler PrepareSoftmax(const ir::Op& op) {
  return [axis = op.attribute("dimension").AsInt()](OpContext& c) {
    Builder& b = c.builder();
    const View input = TensorOperand(c, 0);
    CheckSameShape(c, input.shape(), c.operand(1).shape());
    if (!input.type.is_float())
      FailInvalid("softmax needs floats, but got {}", input.type.ToString());
    DeliverOutputs(c, 1, {To(b, Softmax(b, input, {axis}), c.operand(1).element_type())});
  };
}

bool Has(const Dims& loops, int64_t loop) { return std::ranges::count(loops, loop) != 0; }

// Works out which loop each axis of each operand runs along, and leaves the rest to
// prim::Attention.
class AttentionOp {
 public:
  explicit AttentionOp(const ir::Op& op) : output_(InputCount(op)) {
    is_online_ = op.name == "iree_linalg_ext.online_attention";
    if (output_ < 3 || op.operands.size() != output_ + (is_online_ ? 3 : 1) ||
        (is_online_ && !op.Find("indexing_maps"))) {
      FailInvalid(
          "attention takes a query, a key, a value and one output, or three if it is online");
    }
    for (int i = 3; i < output_; ++i) (op.operands[i]->type.is_shaped() ? mask_ : scale_) = i;
    if (const ir::Attribute maps = op.Find("indexing_maps")) {
      ReadMaps(op, maps);
    } else {
      UseBatchedMatrices(op);
    }
    for (const int64_t loop : loops_[1]) {
      if (!Has(loops_[output_], loop)) (Has(loops_[0], loop) ? features_ : keys_).push_back(loop);
    }
    if (const ir::Attribute scale = op.Find("scale")) stated_scale_ = scale.AsDouble();
    scales_by_default_ = op.name.starts_with("tm_tensor");
    if (HasRegion(op)) ReadRegion(op);
    if (OptionalFlag(op, "is_causal")) FindCausalLoops();
  }

  void operator()(OpContext& c) const {
    Builder& b = c.builder();
    CheckExtents(c);
    const prim::Attention attention = Describe(c);
    std::vector<View> outputs =
        is_online_ ? Update(c, attention) : std::vector{attention.Output(b)};
    for (int i = 0; i < std::ssize(outputs); ++i) {
      Layout layout = {.offset = outputs[i].layout.offset};
      for (const int64_t loop : loops_[output_ + i]) {
        layout.shape.push_back(outputs[i].shape()[loop]);
        layout.strides.push_back(outputs[i].layout.strides[loop]);
      }
      CheckSameShape(c, layout.shape, c.operand(output_ + i).shape());
      outputs[i] = To(b, outputs[i].With(layout), c.operand(output_ + i).element_type());
    }
    DeliverOutputs(c, output_, std::move(outputs));
  }

 private:
  // Adds these keys to a sum of weighted values, the greatest score, and the sum of the weights.
  // The weights are relative to that score, which is in the region's unit.
  std::vector<View> Update(OpContext& c, const prim::Attention& attention) const {
    Builder& b = c.builder();
    const ElementType type = attention.scale.type();
    const View scores = attention.Scores(b);
    const View old_greatest = Spread(c, output_ + 1);
    const View greatest = prim::Compute(b, {prim::Greatest(b, scores, keys_), old_greatest}, type,
                                        [&](Scalars x) { return Max(x[0] / region_unit_, x[1]); });
    const View weights = prim::Compute(b, {scores, greatest}, type, [&](Scalars x) {
      return prim::Exp((x[0] / region_unit_ - x[1]) * region_unit_);
    });
    const auto add_to = [&](int operand, const View& more) {
      return prim::Compute(
          b, {Spread(c, operand), old_greatest, greatest, more}, type,
          [&](Scalars x) { return x[0] * prim::Exp((x[1] - x[2]) * region_unit_) + x[3]; });
    };
    return {add_to(output_, attention.Mix(b, weights)), greatest,
            add_to(output_ + 2, prim::Sum(b, weights, keys_))};
  }

  // The oldest maps have none for the scale.
  void ReadMaps(const ir::Op& op, ir::Attribute maps) {
    for (const ir::Attribute attribute : maps.AsArray()) {
      if (std::ssize(loops_) == scale_ && !attribute.AsAffineMap().results.empty()) {
        loops_.emplace_back();
      }
      const int dim_count = attribute.AsAffineMap().dim_count;
      loop_count_ = std::max(loop_count_, dim_count);
      loops_.push_back(IndexMap::Of(attribute.AsAffineMap()).plain_loops);
      if (Has(loops_.back(), -1)) FailInvalid("attention's maps may only select dimensions");
    }
    if (loops_.size() != op.operands.size()) FailInvalid("each operand needs an indexing map");
  }

  void UseBatchedMatrices(const ir::Op& op) {
    const int batch_rank = op.operands[0]->type.rank() - 2;
    if (batch_rank < 0) FailInvalid("the query must have at least two dimensions");
    const auto matrix = [&](int row, int column) {
      Dims loops = Iota(batch_rank);
      loops.insert(loops.end(), {batch_rank + row, batch_rank + column});
      return loops;
    };
    enum { kQuery, kFeature, kKey, kColumn };
    loop_count_ = batch_rank + 4;
    loops_ = {matrix(kQuery, kFeature), matrix(kKey, kFeature),
              OptionalFlag(op, "transpose_v") ? matrix(kColumn, kKey) : matrix(kKey, kColumn)};
    loops_.resize(output_);
    if (mask_ >= 0) {
      // A mask may lack leading batch axes.
      const Dims all = matrix(kQuery, kKey);
      const int rank = std::min<int>(op.operands[mask_]->type.rank(), all.size());
      loops_[mask_].assign(all.end() - rank, all.end());
    }
    loops_.push_back(matrix(kQuery, kColumn));
  }

  // Unless told otherwise, IREE takes powers of 2 for those of e, and its region sees scores that
  // have been scaled for that.
  void ReadRegion(const ir::Op& op) {
    const ir::Block& body = op.body();
    if (body.arguments.size() != 1) {
      FailUnsupported("only the score is supported as an argument of attention's region");
    }
    has_score_region_ =
        body.ops.size() > 1 || !std::ranges::equal(body.terminator().operands, body.arguments);
    const ir::Attribute config = op.Find("decomposition_config");
    const ir::Attribute use_exp2 =
        config ? ir::FindAttribute(config.AsDictionary(), "use_exp2") : config;
    region_unit_ = !use_exp2 || use_exp2.AsBool() ? std::numbers::ln2 : 1;
  }

  void FindCausalLoops() {
    for (const int64_t loop : loops_[0]) {
      if (!Has(loops_[1], loop)) causal_query_ = loop;
    }
    if (!causal_query_ || keys_.size() != 1) {
      FailUnsupported("is_causal is supported only with one dimension of keys");
    }
  }

  // Only the mask may be broadcast along a loop that it has.
  void CheckExtents(const OpContext& c) const {
    Dims extents(loop_count_, -1);
    for (int operand = 0; operand <= output_; ++operand) {
      if (operand == scale_ || operand == mask_) continue;
      const Dims& shape = c.operand(operand).shape();
      Dims expected = shape;
      for (size_t axis = 0; axis < std::min(shape.size(), loops_[operand].size()); ++axis) {
        int64_t& extent = extents[loops_[operand][axis]];
        if (extent < 0) extent = shape[axis];
        expected[axis] = extent;
      }
      CheckSameShape(c, shape, expected);
    }
  }

  View Spread(OpContext& c, int operand) const {
    const View view = lower::ToTensor(c.builder(), c.operand(operand));
    const Dims& loops = loops_[operand];
    if (view.rank() != std::ssize(loops)) FailInvalid("operand {} has the wrong rank", operand);
    Dims extents(loop_count_, 1);
    for (size_t axis = 0; axis < loops.size(); ++axis) extents[loops[axis]] = view.shape()[axis];
    return view.With(view.layout.Reindex(extents, IndexMap::OfLoops(loops).linear));
  }

  Scalar ScaleOf(OpContext& c, const View& query, ElementType type) const {
    if (scale_ >= 0) return CastNumber(c.builder(), c.scalar(scale_), type);
    if (stated_scale_ || !scales_by_default_) return Scalar::Float(type, stated_scale_.value_or(1));
    double depth = 1;
    for (const int64_t loop : features_) depth *= query.shape()[loop];
    return Scalar::Float(type, 1 / std::sqrt(depth));
  }

  prim::Attention Describe(OpContext& c) const {
    prim::Attention attention = {Spread(c, 0), Spread(c, 1), Spread(c, 2)};
    const ElementType element = attention.query.type;
    attention.scale =
        ScaleOf(c, attention.query, element.is_float() ? prim::ComputeType(element) : kF32);
    attention.feature_axes = features_;
    attention.key_axes = keys_;
    attention.causal_query_axis = causal_query_;
    attention.softmax = mask_ >= 0 ? prim::SoftmaxKind::kGuarded : prim::SoftmaxKind::kPlain;
    if (mask_ >= 0) attention.mask = Mask(c);
    if (has_score_region_) {
      attention.modify_score = [this, &c](const Scalar& score, Scalars indices) {
        Builder& b = c.builder();
        const ElementType stated = c.op().body().arguments[0]->type.ScalarOrThrow();
        const Scalar seen = CastNumber(b, score / region_unit_, stated);
        return CastNumber(b, SoleScalar(c.RunRegionAt(indices, 0, {seen})), score.type()) *
               region_unit_;
      };
    }
    return attention;
  }

  // An integer stands for the bool in its lowest bit.
  View Mask(OpContext& c) const {
    View mask = Spread(c, mask_);
    if (mask.type.is_float() || mask.type.is_bool()) return mask;
    Builder& b = c.builder();
    return prim::Map(b, {&mask, 1}, kI1, [&](Scalars x) { return CastNumber(b, x[0], kI1); });
  }

  // Operand numbers; -1 for none.
  int output_;
  int scale_ = -1;
  int mask_ = -1;

  int loop_count_ = 0;
  std::vector<Dims> loops_;  // For each operand, the loop of each axis.
  Dims features_;            // The loops that the first product sums over.
  Dims keys_;                // Those of the softmax and the second product.
  // The loop over the queries, if they may not see later keys.
  std::optional<int64_t> causal_query_;
  std::optional<double> stated_scale_;
  bool scales_by_default_ = false;
  bool is_online_ = false;
  bool has_score_region_ = false;  // One that does more than yield its argument.
  double region_unit_ = 1;         // What 1 in the region is as a score.
};

Handler PrepareIndex(const ir::Op& op) {
  const ir::Op* owner = op.parent_op();
  if (owner == nullptr || !owner->name.ends_with("attention")) {
    FailUnsupported("'{}' is supported only in the region of attention", op.name);
  }
  return [loop = op.attribute("dim").AsInt()](OpContext& c) {
    c.SetResult(c.point()[CheckedAxis(loop, c.point().size())]);
  };
}

}  // namespace

void AddAttentionOps(OpTable& table) {
  for (const char* name : {"linalg.softmax", "iree_linalg_ext.softmax"}) {
    table.AddPrepared(name, PrepareSoftmax, {.role = Role::kCompute, .unread = {1}, .writes = {1}})
        .Expect("shaped, shaped -> tensor?", "dimension", CheckOutputs);
  }
  table.AddPrepared("iree_linalg_ext.index", PrepareIndex, kGivesNoData).Expect("-> index", "dim");
  for (const char* name :
       {"iree_linalg_ext.attention", "iree_linalg_ext.online_attention", "tm_tensor.attention"}) {
    table.AddPrepared(
             name, [](const ir::Op& op) { return AttentionOp(op); }, kComputesOuts)
        .Expect({}, "indexing_maps scale transpose_v is_causal", CheckOutputs);
  }
}

}  // namespace runir::dialects
