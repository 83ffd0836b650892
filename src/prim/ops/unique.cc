#include "src/prim/ops/unique.h"

#include <array>

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/scatter.h"
#include "src/prim/ops/sort.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// Each sort is stable, so the columns after its own break its ties.
View LexicalOrder(Builder& b, const View& rows) {
  const int64_t count = rows.shape()[0];
  const int64_t width = rows.shape()[1];
  if (rows.count() == 0) return Iota(b, count);
  const auto by_column = [&](const Scalar& trip, Values carried) {
    const View& order = std::get<View>(carried[0]);
    const View column = Reorder(b, Squeeze(b.Slice(rows, 1, width - 1 - trip, 1), {1}), 0, order);
    return Values{Reorder(b, order, 0, OrderByKey(b, SortKeys(b, column, false), 0, count))};
  };
  return std::get<View>(b.For(Scalar::Index(width), {Iota(b, count)}, by_column)[0]);
}

}  // namespace

SliceGroups GroupSlices(Builder& b, const View& x, int axis, Grouping grouping) {
  const View rows = Merge(b, MoveAxes(x, {axis}, {0}), 1, x.rank());
  const int64_t count = rows.shape()[0];
  const View order = grouping.sorts ? LexicalOrder(b, rows) : Iota(b, count);
  const View previous = Generate(b, {count}, kSignedI64, [&](Scalars at) {
    return b.Extract(order, std::array{Max(at[0] - 1, 0)});
  });
  const View differs =
      Reduce(b, Views{Take(b, rows, 0, order), Take(b, rows, 0, previous)}, {1},
             Scalar::Bool(false), [&](const Scalar& any, Scalars e) {
               return any | (grouping.equates_nans ? SortsAfter(e[0], e[1]) | SortsAfter(e[1], e[0])
                                                   : Ne(e[0], e[1]));
             });
  const View starts = MapIndexed(b, {count}, {Squeeze(differs, {1})}, kI1,
                                 [](Scalars e, Scalars at) { return Eq(at[0], 0) | e[0]; });
  const View begins = RepeatIndices(b, starts);
  const View ends = Pad(b, begins, {0}, {1}, Scalar::Int(begins.type, count));
  const View runs =
      MapTo(b, {CumulativeSum(b, starts, 0)}, kSignedI64, [](Scalars e) { return e[0] - 1; });
  return {Take(b, order, 0, begins),
          MapTo(b, {Narrow(ends, 0, 1, begins.count()), begins}, kSignedI64,
                [](Scalars e) { return e[0] - e[1]; }),
          grouping.sorts ? PutAlong(b, runs, 0, order, runs, nullptr) : runs};
}

}  // namespace runir::prim
