// Softmax and attention.
#include <cmath>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {
namespace {

Results SoftmaxOp(Call& c, int kind) {
  const View self = c["self"].Tensor();
  const ElementType type = FloatType(c.ResultType(c["half_to_float"].Bool() ? kF32 : self.type));
  const View x = To(c.b, AtLeast1d(self), type);
  const View result = Softmax(c.b, x, c["dim"].Axis(self.rank()), SoftmaxKind(kind));
  return c.b.Reshape(To(c.b, result, type), self.shape());
}

Results SoftmaxBackward(Call& c, int kind) {
  const View grad = c["grad_output"].FloatTensor();
  const View output = c["output"].Tensor();
  const Dims axes = c["dim"].Axes(grad.rank());
  const View sum = SumOf(c.b, {grad, output}, axes,
                         [&](Scalars e) { return kind == kSoftmax ? e[0] * e[1] : e[0]; });
  return Compute(c.b, {grad, output, sum}, c.ResultType(grad.type), [&](Scalars e) {
    return kind == kSoftmax ? e[1] * (e[0] - e[2]) : e[0] - Exp(e[1]) * e[2];
  });
}

// Grouped-query attention gives the queries' heads two axes, so that the keys only broadcast.
struct Heads {
  View ForQueries(const View& x) const {
    return groups > 0 ? SplitAxis(x, x.rank() - 3, {groups, -1}) : x;
  }
  View ForKeys(const View& x) const { return groups > 0 ? Unsqueeze(x, x.rank() - 2) : x; }
  // Merges the heads of a result again. It has `trailing` axes after them.
  View Join(Builder& b, const View& x, int trailing) const {
    return groups > 0 ? Merge(b, x, x.rank() - trailing - 2, x.rank() - trailing) : x;
  }

  int64_t groups = 0;
};

Heads FindHeads(const View& query, const View& key, bool may_group) {
  if (!may_group || query.rank() < 3 || key.rank() < 3) return {};
  const int64_t key_heads = Last(key.shape(), 3)[0];
  return {key_heads == Last(query.shape(), 3)[0] ? 0 : key_heads};
}

View Scores(Call& c, const View& query, const View& key, const Heads& heads) {
  const View products =
      BatchMatmul(c.b, heads.ForQueries(query),
                  heads.ForKeys(Transpose(key, key.rank() - 2, key.rank() - 1)), query.type);
  const ElementType type = products.type;
  const Scalar scale =
      c["scale"].NumberOr(type, 1 / std::sqrt(static_cast<double>(query.shape().back())));
  const Scalar hidden = Scalar::Float(type, -kInfinity);
  const bool is_causal = c["is_causal"].Bool();
  Views inputs = {products};
  if (std::optional<View> mask = c["attn_mask"].OptionalTensor()) {
    if (heads.groups > 0 && mask->rank() >= 3) {
      mask = Last(mask->shape(), 3)[0] == 1 ? heads.ForKeys(*mask) : heads.ForQueries(*mask);
    }
    inputs.push_back(*mask);
  }
  const Dims shape = prim::BroadcastShapes(products.shape(), inputs.back().shape());
  return MapIndexed(c.b, shape, inputs, type, [&](Scalars e, Scalars at) {
    Scalar score = Scaled(e[0], scale);
    if (e.size() > 1)
      score = e[1].type().is_bool() ? Select(e[1], score, hidden) : score + Cast(e[1], type);
    return is_causal ? Select(Le(at.back(), at[at.size() - 2]), score, hidden) : score;
  });
}

Results Attention(Call& c, int is_flash) {
  if (const double p = c["dropout_p"].Float(); p != 0) {
    c["dropout_p"].Unimplemented(fmt::format("{}, so the result is random", p));
  }
  c["query"].FloatTensor();
  const View query = c["query"].Tensor(2, kAnyRank);
  const View key = c["key"].Tensor(2, kAnyRank);
  View value = c["value"].Tensor(2, kAnyRank);
  const Heads heads = FindHeads(query, key, is_flash || c["enable_gqa"].Bool());
  if (heads.groups > 0 && (value.rank() < 3 || Last(value.shape(), 3)[0] != heads.groups)) {
    c["value"].Unimplemented("a tensor with other heads than the key has");
  }
  const View scores = Scores(c, query, key, heads);
  const int last = scores.rank() - 1;
  const View weights = Softmax(c.b, scores, last, kGuardedSoftmax);
  const View mixed = BatchMatmul(c.b, weights, heads.ForKeys(value), query.type);
  const View output = To(c.b, heads.Join(c.b, mixed, 2), query.type);
  if (!is_flash) return output;
  const View log_sums = MapTo(c.b, {Squeeze(LogSumExp(c.b, scores, {last}), {last})}, scores.type,
                              [](Scalars e) { return OrZero(Ne(e[0], -kInfinity), e[0]); });
  return {output, heads.Join(c.b, log_sums, 1)};
}

constexpr OpRow kOps[] = {
    {"softmax.int special_softmax", "self dim dtype", {SoftmaxOp, kSoftmax}},
    {"_softmax", "self dim half_to_float", {SoftmaxOp, kSoftmax}},
    {"_safe_softmax", "self dim dtype", {SoftmaxOp, kGuardedSoftmax}},
    {"log_softmax.int special_log_softmax", "self dim dtype", {SoftmaxOp, kLogSoftmax}},
    {"_log_softmax", "self dim half_to_float", {SoftmaxOp, kLogSoftmax}},
    {"_softmax_backward_data", "grad_output output dim input_dtype", {SoftmaxBackward, kSoftmax}},
    {"_log_softmax_backward_data",
     "grad_output output dim input_dtype",
     {SoftmaxBackward, kLogSoftmax}},
    {"scaled_dot_product_attention",
     "query key value attn_mask dropout_p is_causal scale? enable_gqa?",
     {Attention, false}},
    {"_scaled_dot_product_flash_attention_for_cpu",
     "query key value dropout_p is_causal attn_mask scale",
     {Attention, true}},
};

}  // namespace

void AddAttentionOps(OpSet& ops) { ops.Add(kOps); }

}  // namespace runir::torch
