// A contraction, a row and a contraction, run together over a block of rows at a time, so that the
// matrices between them never exist whole. Any row will do: softmax, masked, guarded or otherwise.
#pragma once

#include <optional>

#include "src/plan/fuse/softmax.h"
#include "src/plan/kernels/contraction.h"

namespace runir::plan {

// The three share their first axes: batches, then rows.
struct Attention {
  Gemm scores;
  Nest weights;
  Gemm values;
  int first_row = 0;
  int shared_rank = 0;
  int absorbed[2] = {};            // The numbers of the nests that `scores` and `weights` replace.
  std::optional<Softmax> softmax;  // If that is what `weights` is.

  Dims shared_extents() const { return {weights.extents.begin(), weights.extents.end() - 1}; }
  // In one batch.
  int64_t queries() const {
    return ElementCount(std::span(weights.extents).subspan(first_row, shared_rank - first_row));
  }
};

// Whether nest `number` is the last of such a chain, and the only reader of the others.
std::optional<Attention> MatchAttention(const Graph& graph, const Uses& uses, int number);

void AddAttentionSteps(Codegen& codegen, Attention attention);

}  // namespace runir::plan
