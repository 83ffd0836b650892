// Softmax and attention.
#include <algorithm>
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
  return {key_heads < Last(query.shape(), 3)[0] ? key_heads : 0};
}

Scalar ScoreScale(Call& c, const View& query) {
  const auto width = static_cast<double>(std::max<int64_t>(query.shape().back(), 1));
  return c["scale"].NumberOr(ComputeType(query.type), 1 / std::sqrt(width));
}

View Scores(Call& c, const View& query, const View& key, const Heads& heads) {
  const View products =
      BatchMatmul(c.b, heads.ForQueries(query),
                  heads.ForKeys(Transpose(key, key.rank() - 2, key.rank() - 1)), query.type);
  const ElementType type = products.type;
  const Scalar scale = ScoreScale(c, query);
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

// What the forward and the backward pass share. Only the public op must be told of grouped heads.
struct Attention {
  explicit Attention(Call& c)
      : query(c["query"].FloatTensor(2)),
        key(c["key"].Tensor(2, kAnyRank)),
        value(c["value"].Tensor(2, kAnyRank)),
        heads(FindHeads(query, key, !c["enable_gqa"] || c["enable_gqa"].Bool())),
        scores(Scores(c, query, key, heads)),
        weights(Softmax(c.b, scores, scores.rank() - 1, kGuardedSoftmax)) {
    RequireNoDropout(c["dropout_p"]);
    if (c["dropout_mask"]) c["dropout_mask"].Unimplemented("a tensor");
    if (heads.groups > 0 && (value.rank() < 3 || Last(value.shape(), 3)[0] != heads.groups)) {
      c["value"].Unimplemented("a tensor with other heads than the key has");
    }
  }

  View query;
  View key;
  View value;
  Heads heads;
  View scores;
  View weights;
};

enum SecondResult { kNothing, kLogSums, kWeights };

Results Attend(Call& c, int second) {
  const Attention a(c);
  const View mixed = BatchMatmul(c.b, a.weights, a.heads.ForKeys(a.value), a.query.type);
  Results results = To(c.b, a.heads.Join(c.b, mixed, 2), a.query.type);
  if (second == kWeights) {
    results.values.emplace_back(To(c.b, a.heads.Join(c.b, a.weights, 2), a.query.type));
  } else if (second == kLogSums && c.Uses(1)) {
    const Dims last = {a.scores.rank() - 1};
    const View log_sums = MapTo(c.b, {Squeeze(LogSumExp(c.b, a.scores, last), last)}, a.scores.type,
                                [](Scalars e) { return OrZero(Ne(e[0], -kInfinity), e[0]); });
    results.values.emplace_back(a.heads.Join(c.b, log_sums, 1));
  }
  return WithoutInternals(c, std::move(results));
}

Results AttendBackward(Call& c) {
  const Attention a(c);
  Builder& b = c.b;
  const ElementType type = a.weights.type;
  const auto transposed = [](const View& x) { return Transpose(x, x.rank() - 2, x.rank() - 1); };
  const auto for_keys = [&](const View& factors, const View& rows) {
    const View product = BatchMatmul(b, transposed(factors), rows, type);
    const Dims group = a.heads.groups > 0 ? Dims{product.rank() - 3} : Dims();
    return To(b, Squeeze(Sum(b, product, group), group), a.query.type);
  };
  const View grad = a.heads.ForQueries(c["grad_out"].Tensor(a.query.rank()));
  const View of_weights = BatchMatmul(b, grad, a.heads.ForKeys(transposed(a.value)), type);
  const View mean = SumOf(b, {a.weights, of_weights}, {a.weights.rank() - 1},
                          [](Scalars e) { return e[0] * e[1]; });
  const Scalar scale = ScoreScale(c, a.query);
  const View of_scores = MapTo(b, {a.weights, of_weights, mean}, type,
                               [&](Scalars e) { return e[0] * (e[1] - e[2]) * scale; });
  const View of_query = BatchMatmul(b, of_scores, a.heads.ForKeys(a.key), type);
  return {To(b, a.heads.Join(b, of_query, 2), a.query.type),
          for_keys(of_scores, a.heads.ForQueries(a.query)), for_keys(a.weights, grad)};
}

constexpr OpRow kAttentionOps[] = {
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
     {Attend, kNothing}},
    {"_scaled_dot_product_flash_attention_for_cpu",
     "query key value dropout_p is_causal attn_mask scale",
     {Attend, kLogSums}},
    {"_scaled_dot_product_flash_attention",
     "query key value dropout_p is_causal return_debug_mask scale?",
     {Attend, kLogSums}},
    {"_scaled_dot_product_efficient_attention",
     "query key value attn_mask compute_log_sumexp dropout_p is_causal scale",
     {Attend, kNothing}},
    {"_scaled_dot_product_cudnn_attention",
     "query key value attn_mask compute_log_sumexp dropout_p is_causal return_debug_mask scale",
     {Attend, kNothing}},
    {"_scaled_dot_product_attention_math",
     "query key value attn_mask dropout_p is_causal dropout_mask scale? enable_gqa?",
     {Attend, kWeights}},
    {"_scaled_dot_product_flash_attention_for_cpu_backward",
     "grad_out query key value out logsumexp dropout_p is_causal attn_mask scale", AttendBackward},
};

}  // namespace

void AddAttentionOps(OpSet& ops) { ops.Add(kAttentionOps); }

}  // namespace runir::torch
