// Ops that depend on the order along one dim: sorts and scans.
#include <algorithm>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/scatter.h"
#include "src/prim/ops/sort.h"
#include "src/prim/ops/unique.h"

namespace runir::torch {
namespace {

using prim::Combine;

// The arguments self and dim, with a 0-d tensor seen as a vector.
struct Rows {
  explicit Rows(Call& c) : Rows(c["self"].Tensor(), c["dim"]) {}
  Rows(const View& self, const Argument& dim)
      : x(AtLeast1d(self)),
        axis(dim ? dim.Axis(self.rank()) : x.rank() - 1),
        is_0d(self.rank() == 0) {}

  int64_t length() const { return x.shape()[axis]; }
  View Positions(Builder& b) const {
    return Broadcast(AlongAxis(Iota(b, length()), axis, x.rank()), x.shape());
  }
  View Finish(const View& result) const {
    return is_0d && result.count() == 1 ? Squeeze(result, {0}) : result;
  }

  View x;
  int axis;
  bool is_0d;
};

// The first `count` values, and their old positions. It is always stable.
Views SortRows(Builder& b, const Rows& rows, bool descending, int64_t count) {
  const View order = OrderByKey(b, SortKeys(b, rows.x, descending), rows.axis, count);
  return {Reorder(b, rows.x, rows.axis, order), To(b, order, kLong)};
}

enum Wanted { kIndices, kBoth };

Results Sort(Call& c, int wanted) {
  const Rows rows(c);
  const Views sorted = SortRows(c.b, rows, c["descending"].Bool(), rows.length());
  if (wanted == kIndices) return rows.Finish(sorted[1]);
  return {rows.Finish(sorted[0]), rows.Finish(sorted[1])};
}

Results TopK(Call& c) {
  const Rows rows(c);
  const int64_t k = c["k"].Size();
  if (k > rows.length()) c["k"].Invalid("must be at most {}, but is {}", rows.length(), k);
  const Views sorted = SortRows(c.b, rows, c["largest"].Bool(), k);
  return {rows.Finish(sorted[0]), rows.Finish(sorted[1])};
}

Results OrderStatistic(Call& c) {
  const Rows rows(c["dim"] ? c["self"].Tensor() : Flatten(c.b, c["self"].Tensor()), c["dim"]);
  const bool is_median = !c["k"];
  if (!c["dim"] && rows.length() == 0) return Full(c.b, {}, rows.x.type, kInfinity - kInfinity);
  const int64_t k = is_median ? (rows.length() + 1) / 2 : c["k"].Size(1);
  if (k < 1 || k > rows.length()) c["self"].Invalid("has too few elements along that dim");
  Views picked;
  for (const View& sorted : SortRows(c.b, rows, false, k))
    picked.push_back(Narrow(sorted, rows.axis, k - 1, 1));
  if (is_median && rows.x.type.is_float()) {
    // The median of a row with a NaN is its first NaN.
    const View first = Least(
        c.b,
        MapTo(c.b, {rows.x, rows.Positions(c.b)}, kLong,
              [&](Scalars e) { return Select(IsNan(e[0]), e[1], Like(e[1], rows.length())); }),
        {rows.axis});
    const View greatest = Greatest(c.b, rows.x, {rows.axis});
    for (int i = 0; i < 2; ++i) {
      picked[i] = MapTo(c.b, {greatest, first, picked[i]}, picked[i].type,
                        [&](Scalars e) { return Select(IsNan(e[0]), e[i], e[2]); });
    }
  }
  if (!c["keepdim"].Bool() || rows.is_0d) {
    for (View& result : picked) result = Squeeze(result, {rows.axis});
  }
  if (!c["dim"]) return picked[0];
  return {picked[0], picked[1]};
}

enum ScanKind { kScanSum, kScanProduct, kScanLogSumExp };

// Like PyTorch, this accumulates floats in f64.
Results Cumulative(Call& c, int kind) {
  constexpr Combine kSteps[] = {Accumulate, [](const Scalar& a, const Scalar& b) { return a * b; },
                                LogAddExp};
  const Rows rows(c);
  const ElementType type =
      c.ResultType(kind == kScanLogSumExp ? FloatType(rows.x.type) : SumType(rows.x.type));
  const ElementType wide = type.is_float() || kind == kScanLogSumExp ? kF64 : kLong;
  return rows.Finish(prim::Scan(c.b, To(c.b, rows.x, type), rows.axis, wide, type, kSteps[kind]));
}

// The index is that of the last element to equal the running extreme.
Results CumulativeExtreme(Call& c, int is_max) {
  const Rows rows(c);
  const auto greater = [](const Scalar& a, const Scalar& b) { return Max(a, b); };
  const View values = prim::Scan(c.b, rows.x, rows.axis, [&](const Scalar& a, const Scalar& b) {
    return is_max ? Max(a, b) : Min(a, b);
  });
  const View records = MapTo(c.b, {rows.x, values, rows.Positions(c.b)}, kLong, [](Scalars e) {
    return OrZero(Eq(e[0], e[1]) | Ne(e[0], e[0]), e[2]);
  });
  return {rows.Finish(values), rows.Finish(prim::Scan(c.b, records, rows.axis, greater))};
}

Results Unique(Call& c, int sorts) {
  const bool has_dim = static_cast<bool>(c["dim"]);
  const View self = c["self"].Tensor(has_dim ? 1 : 0, kAnyRank);
  const View x = has_dim ? self : Flatten(c.b, self);
  const int axis = has_dim ? c["dim"].Axis(x.rank()) : 0;
  const auto [firsts, counts, places] = prim::GroupSlices(c.b, x, axis, {.sorts = sorts != 0});
  const View values = Take(c.b, x, axis, firsts);
  // Without a dim, what is not asked for is empty, unless the text declares otherwise.
  const auto optional = [&](int result, const char* flag, const View& value) {
    const bool is_given = c.DeclaredShape(result) ? c.DeclaredShape(result) != Dims{0} : has_dim;
    return c[flag].Bool() || is_given ? value : Full(c.b, {0}, kLong, 0);
  };
  const View inverse =
      optional(1, "return_inverse", has_dim ? places : c.b.Reshape(places, self.shape()));
  if (!c["return_counts"]) return {values, inverse};
  return {values, inverse, optional(2, "return_counts", counts)};
}

constexpr OpRow kSortOps[] = {
    {"sort", "self dim descending", {Sort, kBoth}},
    {"sort.stable", "self stable dim descending", {Sort, kBoth}},
    {"msort", "self",
     [](Call& c) {
       const View self = c["self"].Tensor();
       const int last = std::max(self.rank() - 1, 0);
       const Rows rows(Transpose(self, 0, last), c["dim"]);
       return Transpose(rows.Finish(SortRows(c.b, rows, false, rows.length())[0]), 0, last);
     }},
    {"argsort", "self dim descending", {Sort, kIndices}},
    {"argsort.stable", "self stable dim descending", {Sort, kIndices}},
    {"topk", "self k dim largest sorted", TopK},
    {"kthvalue", "self k dim keepdim", OrderStatistic},
    {"median", "self", OrderStatistic},
    {"median.dim", "self dim keepdim", OrderStatistic},
    {"cumsum[_]", "self dim dtype", {Cumulative, kScanSum}, kSums, Strides::kRowMajor},
    {"cumprod[_]", "self dim dtype", {Cumulative, kScanProduct}},
    {"logcumsumexp", "self dim", {Cumulative, kScanLogSumExp}},
    {"cummax", "self dim", {CumulativeExtreme, true}},
    {"cummin", "self dim", {CumulativeExtreme, false}},
    {"_unique", "self sorted return_inverse", {Unique, true}},
    {"_unique2", "self sorted return_inverse return_counts", {Unique, true}},
    {"unique_dim",
     "self dim sorted return_inverse return_counts",
     {Unique, true},
     Strides::kUnknown},
    {"unique_consecutive",
     "self return_inverse return_counts dim",
     {Unique, false},
     Strides::kUnknown},
};

}  // namespace

void AddSortOps(OpSet& ops) { ops.Add(kSortOps, kComputes); }

}  // namespace runir::torch
