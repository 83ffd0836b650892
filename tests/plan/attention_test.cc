// Attention with every kind of mask, and at the edges of its blocks and runs.
#include "src/prim/ops/attention.h"

#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "src/prim/ops/map.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"
#include "src/prim/scalar_math.h"
#include "tests/plan/contraction_harness.h"
#include "tests/support/catch.h"

namespace runir::plan {
namespace {

constexpr double kLowest = std::numeric_limits<float>::lowest();

View Softmax(Builder& b, const View& x) {
  const Dims last = {x.rank() - 1};
  const View most = prim::Reduce(b, {&x, 1}, last, Scalar::Float(kF32, -kInfinity),
                                 [](const Scalar& so_far, Scalars e) { return Max(so_far, e[0]); });
  const View powers = prim::Map(b, Views{x, most}, kF32,
                                [](Scalars e) { return Apply(ScalarOp::kExp, e[0] - e[1]); });
  const View total = prim::Reduce(b, {&powers, 1}, last, Scalar::Float(kF32, 0),
                                  [](const Scalar& so_far, Scalars e) { return so_far + e[0]; });
  return prim::Map(b, Views{powers, total}, kF32, [](Scalars e) { return e[0] / e[1]; });
}

TEST_CASE("masked attention is one kernel at any length") {
  const int64_t queries = GENERATE(2, 7, 48, 49);
  const int64_t keys = GENERATE(2, 8, 15, 17, 65);
  const int64_t width = GENERATE(8, 17);
  CAPTURE(queries, keys, width);
  const Tensor mask = Sample({queries, keys});
  Set(mask, 0, -kInfinity);
  Set(mask, keys + 1, 1e30);
  if (queries > 2) Set(mask, 2 * keys, std::nan(""));
  const auto attend = [](Builder& b, const Views& x) {
    const View scores = prim::Map(b, Views{Matmul(b, x[0], Transposed(x[1])), x[3]}, kF32,
                                  [](Scalars e) { return e[0] * 0.25 + e[1]; });
    return Matmul(b, Softmax(b, scores), x[2]);
  };
  const Tensor values = Sample({3, keys, width});
  CHECK(Check({Sample({3, queries, width}), Sample({3, keys, width}), values, mask}, attend,
              1e-5) == "attention");
}

// With no mask, it is causal.
View Attend(Builder& b, const Views& x, const std::optional<View>& mask) {
  auto attention = prim::Attention::OfMatrices(x[0], x[1], x[2], mask, Scalar::Float(kF32, 0.25));
  if (!mask) attention.causal_query_axis = 1;
  return attention.Output(b);
}

Tensor CausalMask(int64_t queries, int64_t keys, double hidden) {
  const Tensor mask = Sample({queries, keys});
  for (int64_t i = 0; i < queries * keys; ++i) {
    if (i % keys > i / keys + keys - queries) Set(mask, i, hidden);
  }
  return mask;
}

// The steps that look at the queries, the keys and the values come first.
bool SkipsKeys(const std::string& kinds) { return kinds.ends_with("reduction row attention"); }

TEST_CASE("attention leaves out the keys that a mask hides") {
  const auto [queries, keys] =
      GENERATE(std::pair(256, 256), std::pair(257, 257), std::pair(200, 289));
  const double hidden = GENERATE(-kInfinity, kLowest);
  CAPTURE(queries, keys, hidden);
  const Tensor mask = CausalMask(queries, keys, hidden);
  // One row sees nothing, and one sees far ahead.
  for (int64_t k = 0; k < keys; ++k) Set(mask, 50 * keys + k, hidden);
  Set(mask, 100 * keys + keys - 33, 0);
  const std::vector<Tensor> inputs = {Sample({2, queries, 8}), Sample({2, keys, 8}),
                                      Sample({2, keys, 17}), mask};
  CHECK(
      SkipsKeys(Check(inputs, [](Builder& b, const Views& x) { return Attend(b, x, {}); }, 1e-5)));
  CHECK(SkipsKeys(
      Check(inputs, [](Builder& b, const Views& x) { return Attend(b, x, x[3]); }, 1e-5)));
  CHECK(SkipsKeys(Check(
      inputs, [&](Builder& b, const Views& x) { return Attend(b, x, Weights(mask)); }, 1e-5)));
}

TEST_CASE("attention leaves out leading keys, and those between two that a mask shows") {
  const int64_t keys = GENERATE(257, 700, 1100, 16500);
  const int64_t sinks = GENERATE(0, 3);
  const double hidden = keys % 200 == 100 ? kLowest : -kInfinity;
  CAPTURE(keys, sinks);
  // The window of the last query ends at the last key, and is most of a long row.
  const int64_t queries = 53;
  const Tensor mask = CausalMask(queries, keys, hidden);
  for (int64_t query = 0; query < queries; ++query) {
    for (int64_t key = sinks; key < keys / 3 + query; ++key) Set(mask, query * keys + key, hidden);
  }
  // Two heads share their keys.
  const std::vector<Tensor> inputs = {Sample({2, queries, 4}), Sample({1, keys, 4}),
                                      Sample({1, keys, 9})};
  CHECK(SkipsKeys(Check(
      inputs, [&](Builder& b, const Views& x) { return Attend(b, x, Weights(mask)); }, 1e-5)));
}

TEST_CASE("a long softmax is the same in runs of keys, whatever each run holds") {
  const int64_t queries = GENERATE(7, 53);
  const int64_t keys = GENERATE(2049, 2560, 2689);
  CAPTURE(queries, keys);
  const Tensor bias = Sample({queries, keys});
  for (int64_t key = 0; key < keys; ++key) {
    Set(bias, key, static_cast<double>(key) / 8);  // Each run has a new maximum.
    Set(bias, keys + key, -static_cast<double>(key) / 8);
    if (key + 2 < keys) Set(bias, 2 * keys + key, -kInfinity);
    Set(bias, 3 * keys + key, -kInfinity);
    Set(bias, 4 * keys + key, kLowest);
  }
  Set(bias, 5 * keys, std::nan(""));
  Set(bias, 6 * keys + keys / 2, kInfinity);
  const std::vector<Tensor> inputs = {Sample({1, queries, 5}), Sample({1, keys, 5}),
                                      Sample({1, keys, 17}), bias};
  const auto unguarded = [](Builder& b, const Views& x) {
    const View scores = prim::Map(b, Views{Matmul(b, x[0], Transposed(x[1])), x[3]}, kF32,
                                  [](Scalars e) { return e[0] + e[1]; });
    return Matmul(b, Softmax(b, scores), x[2]);
  };
  const auto guarded = [](Builder& b, const Views& x) { return Attend(b, x, x[3]); };
  // Threads share the keys of a few queries, and two small steps join their runs.
  const std::string kinds = queries == 7 ? "attention row reduction" : "attention";
  CHECK(Check(inputs, unguarded, 1e-5) == kinds);
  CHECK(Check(inputs, guarded, 1e-5) == kinds);
}

TEST_CASE("the runs of a few queries' keys are joined before the epilogue") {
  const int64_t heads = GENERATE(1, 3, 17);
  const int64_t keys = GENERATE(769, 3137, 4096);
  CAPTURE(heads, keys);
  const auto attend = [](Builder& b, const Views& x) {
    const View mixed = Matmul(b, Softmax(b, Matmul(b, x[0], Transposed(x[1]))), x[2]);
    return prim::Map(b, Views{mixed, x[3]}, kF32, [](Scalars e) { return e[0] * e[1]; });
  };
  CHECK(Check({Sample({heads, 2, 4}), Sample({heads, keys, 4}), Sample({heads, keys, 9}, kBF16),
               Sample({heads, 2, 9})},
              attend, 1e-5) == (heads <= 16 ? "attention row reduction" : "attention"));
}

TEST_CASE("with few queries, the keys are scaled as they are packed") {
  const int64_t queries = GENERATE(3, 32, 33);
  const int64_t keys = GENERATE(17, 1025);
  const ElementType type = GENERATE(kF32, kF16);
  CAPTURE(queries, keys, type.bits);
  const auto attend = [](Builder& b, const Views& x) {
    const View scaled =
        prim::MapTo(b, {x[1]}, kF32, [](Scalars e) { return Cast(e[0], kF32) * 0.25; });
    return Matmul(b, Softmax(b, Matmul(b, x[0], Transposed(scaled))), x[2]);
  };
  CHECK(Check({Sample({2, queries, 9}), Sample({2, keys, 9}, type), Sample({2, keys, 8})}, attend,
              1e-5)
            .starts_with(queries <= 32 ? "attention" : "map attention"));
}

TEST_CASE("attention stores what a later nest reads of it, as gradients do") {
  const int64_t queries = GENERATE(7, 49, 200);
  const int64_t keys = GENERATE(17, 64);
  const int kept = GENERATE(0, 1, 2);
  CAPTURE(queries, keys, kept);
  const auto attend = [&](Builder& b, const Views& x) {
    const View scores = Matmul(b, x[0], Transposed(x[1]));
    const View powers =
        prim::Map(b, {&scores, 1}, kF32, [](Scalars e) { return Apply(ScalarOp::kExp, e[0]); });
    const View totals = prim::Reduce(b, {&powers, 1}, Dims{2}, Scalar::Float(kF32, 0),
                                     [](const Scalar& so_far, Scalars e) { return so_far + e[0]; });
    const View weights =
        prim::Map(b, Views{powers, totals}, kF32, [](Scalars e) { return e[0] / e[1]; });
    const View mixed = Matmul(b, weights, x[2]);
    return Matmul(b, Transposed(Views{scores, powers, weights}[kept]), mixed);
  };
  CHECK(Check({Sample({3, queries, 8}), Sample({3, keys, 8}), Sample({3, keys, 17})}, attend,
              1e-3) == "attention contraction");
}

TEST_CASE("weights that are read before they meet the values are computed first") {
  const auto attend = [](Builder& b, const Views& x) {
    const View weights = Softmax(b, Matmul(b, x[0], Transposed(x[1])));
    const View values = Matmul(b, Transposed(weights), x[0]);
    return Matmul(b, weights, values);
  };
  CHECK(Check({Sample({3, 20, 8}), Sample({3, 17, 8})}, attend, 1e-5) ==
        "contraction row contraction contraction");
}

TEST_CASE("what a hidden key holds reaches the result just as if nothing were left out") {
  const int operand = GENERATE(0, 1, 2);
  const double special = GENERATE(as<double>(), kInfinity, std::nan(""), 0x1p127);
  CAPTURE(operand, special);
  const std::vector<Tensor> inputs = {Sample({2, 256, 8}), Sample({2, 256, 8}),
                                      Sample({2, 256, 8})};
  Set(inputs[operand], operand == 0 ? 5 : inputs[operand].element_count() - 1, special);
  const Tensor mask = CausalMask(256, 256, GENERATE(-kInfinity, -0x1p101));
  CHECK(SkipsKeys(Check(
      inputs, [&](Builder& b, const Views& x) { return Attend(b, x, Weights(mask)); }, 1e-5)));
}

TEST_CASE("a mask that only makes keys unlikely hides none") {
  const Tensor mask = CausalMask(256, 256, -8);
  CHECK(Check(
            {Sample({2, 256, 8}), Sample({2, 256, 8}), Sample({2, 256, 8})},
            [&](Builder& b, const Views& x) { return Attend(b, x, Weights(mask)); },
            1e-5) == "attention");
}

TEST_CASE("huge values that a mask hides come to nothing, in whichever run of keys they lie") {
  const auto [queries, keys] =
      GENERATE(std::pair(2, 1024), std::pair(48, 512), std::pair(33, 2100));
  const bool hides_first = GENERATE(false, true);
  CAPTURE(queries, keys, hides_first);
  const Tensor mask = Sample({queries, keys});
  const Tensor values = Sample({2, keys, 9});
  for (int64_t key = 0; key < keys; ++key) {
    if (hides_first ? key >= keys - 9 : key < 9) continue;
    for (int64_t query = 0; query < queries; ++query) Set(mask, query * keys + key, kLowest);
    for (int64_t column = 0; column < 9; ++column) Set(values, key * 9 + column, 3e38);
  }
  const auto attend = [](Builder& b, const Views& x) { return Attend(b, x, x[3]); };
  CHECK(Check({Sample({2, queries, 4}), Sample({2, keys, 4}), values, mask}, attend, 1e-5)
            .find("attention") != std::string::npos);
}

}  // namespace
}  // namespace runir::plan
