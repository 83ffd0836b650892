// Attention and rotary embeddings, as ONNX has them and as ONNX Runtime does.
#include "src/prim/ops/attention.h"

#include <cmath>

#include "src/dialects/onnx/onnx.h"

namespace runir::dialects::onnx {
namespace {

// Which keys a query sees. Query i of a sequence lies at the position offsets + i.
struct Visibility {
  std::optional<View> mask;
  View offsets;
  std::optional<View> key_counts;  // This and the offsets broadcast to [B, 1, 1, 1].
  int64_t behind = -1;             // How far a key may lie from the query, unless negative.
  int64_t ahead = -1;
};

std::optional<View> MaskOf(Builder& b, const Visibility& v, int64_t queries, int64_t keys) {
  if (v.behind < 0 && v.ahead < 0 && !v.key_counts) return v.mask;
  Views inputs = {v.offsets, v.key_counts.value_or(Full(b, {}, kIndex, static_cast<double>(keys))),
                  v.mask.value_or(Full(b, {}, kI1, 1))};
  const ElementType type = inputs[2].type;
  const Dims shape = prim::BroadcastShapes(CommonShape(inputs), {1, 1, queries, keys});
  return MapIndexed(b, shape, inputs, type, [&](Scalars e, Scalars at) {
    const Scalar lead = at[3] - at[2] - Cast(e[0], kIndex);
    Scalar is_seen = Lt(at[3], Cast(e[1], kIndex));
    if (v.behind >= 0) is_seen = is_seen & Ge(lead, -v.behind);
    if (v.ahead >= 0) is_seen = is_seen & Le(lead, v.ahead);
    return Select(is_seen, e[2], type.is_bool() ? Scalar::Bool(false) : prim::Lowest(type));
  });
}

// Of [B, heads, S, D]. Gives the output, and the scores at the stage `qk_matmul_output_mode`.
std::pair<View, View> Attend(const TensorCall& c, const View& query, const View& key,
                             const View& value, const Visibility& visibility) {
  Builder& b = c.b;
  const prim::HeadGroups heads = prim::HeadGroups::Of(query, key);
  const std::optional<View> mask = MaskOf(b, visibility, query.shape()[2], key.shape()[2]);
  // ONNX Runtime's default is a scale of 0.
  const double stated = c.Float("scale", 0);
  const double scale = stated != 0 ? stated : 1 / std::sqrt(static_cast<double>(query.shape()[3]));
  prim::Attention attention =
      prim::Attention::OfMatrices(heads.ForQueries(query), heads.ForKeys(key), heads.ForKeys(value),
                                  mask ? std::optional(heads.ForMask(*mask)) : std::nullopt,
                                  Scalar::Float(prim::ComputeType(query.type), scale));
  const double cap = c.Float("softcap", 0);
  if (cap > 0)
    attention.modify_score = [cap](const Scalar& score, Scalars) {
      return Tanh(score / cap) * cap;
    };
  const View scores = attention.Scores(b);
  const View weights = attention.Weights(b, scores);
  const int rank = scores.rank();
  const View output = heads.Join(b, Squeeze(attention.Mix(b, weights), {rank - 2, rank - 1}), 2);
  if (c.context.result_count() < 4) return {output, output};
  const int stage = CheckedAxis(c.Int("qk_matmul_output_mode", 0), 4);
  attention.mask.reset();
  if (stage == 0) attention.modify_score = nullptr;
  const View shown = stage == 3 ? weights : stage == 2 ? scores : attention.Scores(b);
  return {output, heads.Join(b, Squeeze(shown, {rank - 3, rank - 1}), 2)};
}

View HeadsAt(const TensorCall& c, int operand, std::string_view count) {
  return c[operand].rank() == 3 ? SplitHeads(c[operand], c.Int(count)) : c.Ranked(operand, 4);
}

View AfterPast(const TensorCall& c, int past, const View& x) {
  return c.Has(past) ? Concat(c.b, Views{c[past], x}, 2) : x;
}

View PerSequence(const TensorCall& c, int operand) {
  return AlongAxis(Flatten(c.b, c[operand]), 0, 4);
}

TensorResults AttentionOp(TensorCall& c) {
  const View query = HeadsAt(c, 0, "q_num_heads");
  const View key = AfterPast(c, 4, HeadsAt(c, 1, "kv_num_heads"));
  const View value = AfterPast(c, 5, HeadsAt(c, 2, "kv_num_heads"));
  Visibility visibility = {.offsets = c.b.Splat(Scalar::Index(c.Has(4) ? c[4].shape()[2] : 0), {}),
                           .behind = c.Int("left_window_size", -1),
                           .ahead = c.Flag("is_causal") ? 0 : c.Int("right_window_size", -1)};
  if (c.Has(3)) {
    const View mask = AtLeast1d(c[3]);
    const int last = CheckedAxis(mask.rank() - 1, 4);
    visibility.mask = Pad(c.b, mask, Dims(mask.rank()),
                          Replaced(Dims(mask.rank()), last, key.shape()[2] - mask.shape()[last]),
                          mask.type.is_bool() ? Scalar::Bool(false) : prim::Lowest(mask.type));
  }
  if (c.Has(6)) {
    visibility.key_counts = PerSequence(c, 6);
    visibility.offsets = MapTo(c.b, {*visibility.key_counts}, kIndex,
                               [&](Scalars e) { return e[0] - query.shape()[2]; });
  }
  const auto [output, scores] = Attend(c, query, key, value, visibility);
  return Views{c[0].rank() == 3 ? MergeHeads(c.b, output) : output, key, value, scores};
}

TensorResults MultiHeadAttention(TensorCall& c) {
  if (c[0].rank() != 3 || !c.Has(2) || c.Has(3) || c.Has(4))
    FailUnsupported("packed operands, a bias and a key padding mask are not supported");
  const View key = AfterPast(c, 6, HeadsAt(c, 1, "num_heads"));
  const View value = AfterPast(c, 7, HeadsAt(c, 2, "num_heads"));
  const Visibility visibility = {
      .mask = c.Has(5) ? std::optional(c.Ranked(5, 4)) : std::nullopt,
      .offsets = c.b.Splat(Scalar::Index(c.Has(6) ? c[6].shape()[2] : 0), {}),
      .ahead = c.Flag("unidirectional") ? 0 : -1};
  return Views{MergeHeads(c.b, Attend(c, HeadsAt(c, 0, "num_heads"), key, value, visibility).first),
               key, value};
}

// Each sequence has a length of its own in the caches. Operand 5 holds its last position, and
// operand 6 the greatest length.
TensorResults GroupQueryAttention(TensorCall& c) {
  Builder& b = c.b;
  const int64_t heads = c.Int("num_heads");
  const int64_t groups = c.Int("kv_num_heads");
  Views qkv = c.Has(1) ? Views{HeadsAt(c, 0, "num_heads"), HeadsAt(c, 1, "kv_num_heads"),
                               HeadsAt(c, 2, "kv_num_heads")}
                       : SplitBySizes(SplitHeads(c.Ranked(0, 3), heads + 2 * groups), 1,
                                      {heads, groups, groups});
  const int64_t count = qkv[0].shape()[2];
  const int64_t longest = b.ReadInt(c.Sole(6));
  const View offsets = MapTo(b, {PerSequence(c, 5)}, kIndex, [&](Scalars e) {
    return longest == count ? Like(e[0], 0) : e[0] + 1 - count;
  });
  if (c.Flag("do_rotary")) {
    const View positions = MapIndexed(b, {offsets.count(), count}, {Squeeze(offsets, {2, 3})},
                                      kIndex, [](Scalars e, Scalars at) { return e[0] + at[1]; });
    const prim::Rotation rotation = {
        c[7], c[8], positions, c.Flag("rotary_interleaved"), 0, 2 * c.Ranked(7, 2).shape()[1]};
    for (int i = 0; i < 2; ++i) qkv[i] = rotation.Apply(b, qkv[i]);
  }
  for (int i = 1; i < 3; ++i) {
    const View past = c.Has(2 + i) ? c.Ranked(2 + i, 4) : Narrow(qkv[i], 2, 0, 0);
    const View cache = WithExtent(b, past, 2, std::max(longest, past.shape()[2]));
    qkv[i] = MapIndexed(b, cache.shape(), {cache, offsets}, cache.type, [&](Scalars e, Scalars at) {
      const Scalar token = at[2] - e[1];
      return Select(Lt(token, 0), e[0],
                    ExtractOr(b, qkv[i], std::array{at[0], at[1], token, at[3]},
                              [&] { return Like(e[0], 0); }));
    });
  }
  const int64_t window = c.Int("local_window_size", -1);
  const Visibility visibility = {
      .offsets = offsets, .behind = window < 0 ? -1 : window - 1, .ahead = 0};
  return Views{MergeHeads(b, Attend(c, qkv[0], qkv[1], qkv[2], visibility).first), qkv[1], qkv[2]};
}

// ONNX Runtime's op of this name has the positions before the angles.
TensorResults RotaryEmbedding(TensorCall& c) {
  if (c.Float("scale", 1) != 1 || c.Flag("is_packed_batching"))
    FailUnsupported("a scale and packed batches are not supported");
  const int angles = c[1].type.is_float() ? 1 : 2;
  const prim::Rotation rotation = {c[angles],
                                   c[angles + 1],
                                   c.Optional(angles == 1 ? 3 : 1),
                                   c.Flag("interleaved"),
                                   c.Int("num_heads", 0),
                                   c.Int("rotary_embedding_dim", 0)};
  return rotation.Apply(c.b, c[0]);
}

constexpr TensorOpRow kAttentionOps[] = {
    {"Attention", 7,
     "is_causal kv_num_heads left_window_size q_num_heads qk_matmul_output_mode right_window_size "
     "scale softcap softmax_precision",
     AttentionOp},
    {"MultiHeadAttention", 8, "num_heads scale unidirectional", MultiHeadAttention},
    {"GroupQueryAttention",
     9,
     "do_rotary kv_num_heads local_window_size num_heads rotary_interleaved scale softcap",
     GroupQueryAttention,
     {.role = Role::kCompute, .shapes = {5, 6}}},
    {"RotaryEmbedding",
     4,
     "interleaved is_packed_batching num_heads rotary_embedding_dim scale",
     RotaryEmbedding,
     {.role = Role::kCompute, .indices = PositionsOfAngles}},
};

}  // namespace

void AddAttentionOps(OpTable& table) { AddOps(table, kAttentionOps); }

}  // namespace runir::dialects::onnx
