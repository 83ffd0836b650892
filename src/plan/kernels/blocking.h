// How a contraction is cut to suit the target's registers and caches. No choice here changes the
// order of a sum.
#pragma once

#include "src/plan/kernels/contraction.h"

namespace runir::plan {

// A box of `rows` by `columns` is a thread's task. It is summed `depth` steps at a time. Each such
// part goes through strips of columns, and each strip through tiles of rows.
struct Blocking {
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t depth = 0;
  int64_t strip = 0;  // Two vectors.
  // The same, or twice that where the registers and the cache allow it.
  int64_t widest_strip = 0;
  // Whether a last, single vector may join the strip before it.
  bool joins_last_vector = false;
  jit::Streams streams = jit::Streams::kNone;
  bool rows_outer = false;  // See ContractionKernel.
};

// For a contraction of `batches` times `rows` rows.
Blocking ChooseBlocking(const Codegen& codegen, const Gemm& gemm, int64_t batches, int64_t rows);

// For a box whose sides are already decided.
Blocking BlockingOfBox(const Codegen& codegen, const Gemm& gemm, int64_t rows, int64_t columns);

}  // namespace runir::plan
