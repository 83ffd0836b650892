// Softmax, attention and rotary embeddings.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "src/analysis/constants.h"
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/lower/op_context.h"
#include "src/prim/ops/attention.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/softmax.h"

namespace runir::torch {
namespace {

using prim::SoftmaxKind;

Results SoftmaxOp(Call& c, int kind) {
  const View self = c["self"].Tensor();
  const ElementType type = FloatType(c.ResultType(c["half_to_float"].Bool() ? kF32 : self.type));
  const View x = To(c.b, AtLeast1d(self), type);
  const View result = Softmax(c.b, x, {c["dim"].Axis(self.rank())}, SoftmaxKind(kind));
  return c.b.Reshape(To(c.b, result, type), self.shape());
}

Results SoftmaxBackward(Call& c, int is_log) {
  const View grad = c["grad_output"].FloatTensor();
  const View output = c["output"].Tensor();
  const Dims axes = c["dim"].Axes(grad.rank());
  const View sum =
      SumOf(c.b, {grad, output}, axes, [&](Scalars e) { return is_log ? e[0] : e[0] * e[1]; });
  return Compute(c.b, {grad, output, sum}, c.ResultType(grad.type), [&](Scalars e) {
    return is_log ? e[0] - Exp(e[1]) * e[2] : e[1] * (e[0] - e[2]);
  });
}

Scalar ScoreScale(Call& c, const View& query) {
  const auto width = static_cast<double>(std::max<int64_t>(query.shape().back(), 1));
  return c["scale"].NumberOr(ComputeType(query.type), 1 / std::sqrt(width));
}

// What the forward and the backward pass share. The scores and the weights are [..., M, N].
struct AttentionCall {
  explicit AttentionCall(Call& c)
      : query(c["query"].FloatTensor(2)),
        key(c["key"].Tensor(2, kAnyRank)),
        value(c["value"].Tensor(2, kAnyRank)) {
    if (c["dropout_mask"]) c["dropout_mask"].Unimplemented("a tensor");
    // Only the public op must be told of grouped heads.
    if (!c["enable_gqa"] || c["enable_gqa"].Bool()) heads = prim::HeadGroups::Of(query, key);
    if (heads.count > 0 && (value.rank() < 3 || Last(value.shape(), 3)[0] != heads.count)) {
      c["value"].Unimplemented("a tensor with other heads than the key has");
    }
    std::optional<View> mask = c["attn_mask"].OptionalTensor();
    if (mask) mask = heads.ForMask(*mask);
    attention = prim::Attention::OfMatrices(heads.ForQueries(query), heads.ForKeys(key),
                                            heads.ForKeys(value), mask, ScoreScale(c, query));
    const int rank = attention.query.rank();
    if (c["is_causal"].Bool()) attention.causal_query_axis = rank - 4;
    const View all_scores = attention.Scores(c.b);
    spread_weights = DropElements(c, attention.Weights(c.b, all_scores), c["dropout_p"]);
    scores = Squeeze(all_scores, {rank - 3, rank - 1});
    weights = Squeeze(spread_weights, {rank - 3, rank - 1});
  }

  View Output(Builder& b) const {
    const View mixed = attention.Mix(b, spread_weights);
    return Squeeze(mixed, {mixed.rank() - 2, mixed.rank() - 1});
  }

  View query;
  View key;
  View value;
  prim::HeadGroups heads;
  prim::Attention attention;
  View spread_weights;
  View scores;
  View weights;
};

enum SecondResult { kNothing, kLogSums, kWeights };

Results Attend(Call& c, int second) {
  const AttentionCall a(c);
  Results results = To(c.b, a.heads.Join(c.b, a.Output(c.b), 2), a.query.type);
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
  if (c["dropout_p"].Float() != 0) c["dropout_p"].Unimplemented("not zero");
  const AttentionCall a(c);
  Builder& b = c.b;
  const ElementType type = a.weights.type;
  const auto for_keys = [&](const View& factors, const View& rows) {
    const View product = BatchMatmul(b, TransposeMatrices(factors), rows, type);
    const Dims group = a.heads.count > 0 ? Dims{product.rank() - 3} : Dims();
    return To(b, Squeeze(Sum(b, product, group), group), a.query.type);
  };
  const View grad = a.heads.ForQueries(c["grad_out"].Tensor(a.query.rank()));
  const View of_weights = BatchMatmul(b, grad, a.heads.ForKeys(TransposeMatrices(a.value)), type);
  const View mean = SumOf(b, {a.weights, of_weights}, {a.weights.rank() - 1},
                          [](Scalars e) { return e[0] * e[1]; });
  const Scalar& scale = a.attention.scale;
  const View of_scores = MapTo(b, {a.weights, of_weights, mean}, type,
                               [&](Scalars e) { return e[0] * (e[1] - e[2]) * scale; });
  const View of_query = BatchMatmul(b, of_scores, a.heads.ForKeys(a.key), type);
  return {To(b, a.heads.Join(b, of_query, 2), a.query.type),
          for_keys(of_scores, a.heads.ForQueries(a.query)), for_keys(a.weights, grad)};
}

// What a function of flex attention gives for all the scores, which are [B, heads, M, N]. It takes
// `leading`, and then a score's four indices.
View MapOverScores(Call& c, std::string_view function, const Dims& shape, lower::Values leading) {
  for (int axis = 0; axis < 4; ++axis)
    leading.emplace_back(AlongAxis(To(c.b, Iota(c.b, shape[axis]), kInt), axis, 4));
  const lower::Values results = c.context().MapFunction(function, std::move(leading));
  if (results.size() != 1) FailInvalid("{} must give one value", function);
  return Broadcast(results[0].tensor(), shape);
}

// As in PyTorch's operator, the further results are in units of log 2.
Results AttendFlexibly(Call& c) {
  Builder& b = c.b;
  const ir::Op& op = c.context().op();
  const View query = c["query"].FloatTensor(4, 4);
  const View key = c["key"].Tensor(4);
  const prim::HeadGroups heads = prim::HeadGroups::Of(query, key);
  const Scalar scale = ScoreScale(c, query);
  const View products = heads.Join(
      b,
      BatchMatmul(b, heads.ForQueries(query), heads.ForKeys(TransposeMatrices(key)), scale.type()),
      2);
  View scores = MapTo(b, {products}, scale.type(), [&](Scalars e) { return e[0] * scale; });
  if (op.Find("score_mod_fn")) scores = MapOverScores(c, "score_mod_fn", scores.shape(), {scores});
  const View mask = op.Find("mask_mod_fn") ? MapOverScores(c, "mask_mod_fn", scores.shape(), {})
                                           : Full(b, {}, kBool, 1);
  scores = Compute(b, {scores, mask}, scale.type(),
                   [](Scalars e) { return Select(Ne(e[1], 0), e[0], Lowest(e[0].type())); });
  const View weights = heads.ForQueries(Softmax(b, scores, {3}, SoftmaxKind::kGuarded));
  const View output =
      heads.Join(b, BatchMatmul(b, weights, heads.ForKeys(c["value"].Tensor(4)), scale.type()), 2);
  const auto further = [&](int result,
                           View (*reduce)(Builder&, const View&, const Dims&)) -> lower::Value {
    if (!c.Uses(result)) return c.StandIn(result);
    return MapTo(b, {Squeeze(reduce(b, scores, {3}), {3})}, scores.type,
                 [](Scalars e) { return e[0] * std::numbers::log2e; });
  };
  return {To(b, output, query.type), further(1, prim::LogSumExp), further(2, Greatest)};
}

Results EmbedPositions(Call& c) {
  if (c["is_packed_batching"].Bool()) c["is_packed_batching"].Unimplemented("true");
  if (c["scale"].Float() != 1) c["scale"].Unimplemented("not 1");
  const prim::Rotation rotation = {
      c["cos_cache"].Tensor(2), c["sin_cache"].Tensor(2), c["position_ids"].IndexTensor(),
      c["interleaved"].Bool(),  c["num_heads"].Size(),    c["rotary_embedding_dim"].Size()};
  return rotation.Apply(c.b, c["input"].FloatTensor());
}

constexpr OpRow kAttentionOps[] = {
    {"softmax.int special_softmax",
     "self dim dtype",
     {SoftmaxOp, SoftmaxKind::kPlain},
     Strides::kRowMajor},
    {"_softmax", "self dim half_to_float", {SoftmaxOp, SoftmaxKind::kPlain}, Strides::kRowMajor},
    {"_safe_softmax", "self dim dtype", {SoftmaxOp, SoftmaxKind::kGuarded}},
    {"log_softmax.int special_log_softmax",
     "self dim dtype",
     {SoftmaxOp, SoftmaxKind::kLog},
     Strides::kRowMajor},
    {"_log_softmax", "self dim half_to_float", {SoftmaxOp, SoftmaxKind::kLog}, Strides::kRowMajor},
    {"_softmax_backward_data", "grad_output output dim input_dtype", {SoftmaxBackward, false}},
    {"_log_softmax_backward_data", "grad_output output dim input_dtype", {SoftmaxBackward, true}},
    {"scaled_dot_product_attention",
     "query key value attn_mask dropout_p is_causal scale? enable_gqa?",
     {Attend, kNothing},
     Strides::kUnknown},
    {"_scaled_dot_product_flash_attention_for_cpu",
     "query key value dropout_p is_causal attn_mask scale",
     {Attend, kLogSums},
     Strides::kUnknown},
    {"_scaled_dot_product_flash_attention",
     "query key value dropout_p is_causal return_debug_mask scale?",
     {Attend, kLogSums},
     Strides::kUnknown},
    {"_scaled_dot_product_efficient_attention",
     "query key value attn_mask compute_log_sumexp dropout_p is_causal scale",
     {Attend, kNothing},
     Strides::kUnknown},
    {"_scaled_dot_product_cudnn_attention",
     "query key value attn_mask compute_log_sumexp dropout_p is_causal return_debug_mask scale",
     {Attend, kNothing},
     Strides::kUnknown},
    {"_scaled_dot_product_attention_math",
     "query key value attn_mask dropout_p is_causal dropout_mask scale? enable_gqa?",
     {Attend, kWeights}},
    {"_scaled_dot_product_flash_attention_for_cpu_backward",
     "grad_out query key value out logsumexp dropout_p is_causal attn_mask scale", AttendBackward,
     Strides::kUnknown},
    {"torch.hop_flex_attention",
     "query key value scale return_lse return_max_scores",
     AttendFlexibly,
     {.role = Role::kCompute, .callbacks = "score_mod_fn mask_mod_fn"},
     Strides::kUnknown},
    {"torch.onnx.rotary_embedding",
     "input position_ids cos_cache sin_cache interleaved is_packed_batching num_heads "
     "rotary_embedding_dim scale",
     EmbedPositions,
     {.role = Role::kCompute, .indices = dialects::PositionsOfAngles},
     Strides::kUnknown},
};

// An op's dropout_p, if it has one, is its first float.
void DrawsIfItDrops(const ir::Op& op, OpFacts& facts) {
  const auto rate = std::ranges::find_if(op.operands, [](const ir::Value* operand) {
    return operand->type.name() == "torch.float" || operand->type.text() == "f64";
  });
  facts.draws = rate != op.operands.end() && analysis::ConstantNumber(**rate) != 0.0;
}

}  // namespace

void AddAttentionOps(OpSet& ops) {
  ops.Add(kAttentionOps, {.role = Role::kCompute, .draws = true, .refine = DrawsIfItDrops});
}

}  // namespace runir::torch
