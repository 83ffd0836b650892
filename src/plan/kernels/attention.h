// A contraction, a row and a contraction, run together over a block of rows at a time, so that the
// matrices between them never exist whole, unless something else reads them. Any row will do:
// softmax, masked, guarded or otherwise.
#pragma once

#include <optional>
#include <vector>

#include "src/plan/fuse/softmax.h"
#include "src/plan/kernels/contraction.h"

namespace runir::plan {

// This decides the order of sums, so it is the same on every CPU.
inline constexpr int64_t kFewQueries = 32;

// The three share their first axes: batches, then rows.
struct Attention {
  Gemm scores;
  Nest weights;
  Gemm values;
  int first_row = 0;
  int shared_rank = 0;
  // The numbers of the nests that it replaces, but for that of `values`.
  std::vector<int> absorbed;
  // The arrays between the three, if nothing else reads them.
  ArrayId private_scores = kNoArray;
  ArrayId private_weights = kNoArray;
  // If that is what `weights` is, and only `values` stores anything.
  std::optional<Softmax> softmax;

  Dims shared_extents() const { return {weights.extents.begin(), weights.extents.end() - 1}; }
  int64_t keys() const { return weights.extents.back(); }
  // In one batch.
  int64_t queries() const {
    return ElementCount(std::span(weights.extents).subspan(first_row, shared_rank - first_row));
  }
  // As in decoding, where the time goes to reading the keys and values.
  bool has_few_queries() const { return queries() <= kFewQueries; }
};

// Whether nest `number` is the last of such a chain, and the first reader of the others.
std::optional<Attention> MatchAttention(const Graph& graph, const Uses& uses, int number);

void AddAttentionSteps(Codegen& codegen, Attention attention);

}  // namespace runir::plan
