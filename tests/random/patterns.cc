// What the planner looks for, spelled out in generics as compilers write it.
#include <algorithm>
#include <cmath>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

using UnaryOp = std::function<Value(const Value&)>;
using BinaryOp = Value (*)(Writer&, const Value&, const Value&);

// A reduction's result, and how to read it back beside its operand.
struct Statistic : Access {
  int64_t count;
};

Value Apply(Writer& w, const Value& x, const UnaryOp& op) {
  return Map(w, x.type, {Along(x, Iota(x.rank()))}, [&](const Values& in) { return op(in[0]); });
}

Value Apply(Writer& w, BinaryOp op, const Value& x, const Access& other) {
  return Map(w, x.type, {Along(x, Iota(x.rank())), other},
             [&](const Values& in) { return op(w, in[0], in[1]); });
}

Value Scale(Writer& w, const Value& x, BinaryOp op, double constant) {
  return Apply(w, x, [&](const Value& e) { return op(w, e, w.Constant(e.type, constant)); });
}

Statistic Reduce(Writer& w, const Value& x, int axis, bool takes_maximum) {
  Dims shape = x.shape();
  const int64_t count = shape[axis];
  Access output = Along({}, Iota(x.rank()));
  if (w.dice().Percent(50)) {
    shape[axis] = 1;
    output.coordinates[axis] = "0";
  } else {
    shape.erase(shape.begin() + axis);
    output.coordinates.erase(output.coordinates.begin() + axis);
  }
  output.tensor = Filled(w, x.type.With(shape), takes_maximum ? -6e4 : 0);
  output.tensor = Generic(w, x.rank(), {Along(x, Iota(x.rank()))}, {output}, [&](const Values& in) {
    if (takes_maximum) return Values{Binary(w, "arith.maximumf", in[0], in[1], x.bounds)};
    return Values{Add(w, in[0], in[1]).With(Total(in[1].bounds, x.bounds, count, x.element()))};
  })[0];
  return {output, count};
}

Statistic Mean(Writer& w, const Value& x, int axis) {
  Statistic sum = Reduce(w, x, axis, false);
  sum.tensor = Scale(w, sum.tensor, Divide, static_cast<double>(sum.count));
  return sum;
}

// Reads a statistic of a square tensor along the wrong axis.
void Misread(Access& access, const Value& x, int axis) {
  for (int other = 0; other < x.rank(); ++other) {
    if (other == axis || x.shape()[other] != x.shape()[axis]) continue;
    std::ranges::replace(access.coordinates, fmt::format("d{}", other), fmt::format("d{}", axis));
    return;
  }
}

Value SubjectOfPattern(Writer& w) {
  if (w.dice().Percent(75)) return w.Subject(1, 4, true);
  const int64_t side = w.Extent(static_cast<int64_t>(std::sqrt(w.max_elements())));
  return Operand(w, {w.FloatType(), {side, side}});
}

int AxisOfPattern(Writer& w, const Value& x) {
  return w.dice().Percent(75) ? x.rank() - 1 : static_cast<int>(w.dice().Below(x.rank()));
}

// `mask`, if there is one, is added to `x` first. It leaves each row an element that is not masked.
Value WriteSoftmax(Writer& w, Value x, int axis, bool misses, const Access* mask = nullptr) {
  Dice& dice = w.dice();
  const int64_t miss = misses ? dice.Below(7) : -1;
  x = Limit(w, x, misses ? 1 : 200);
  if (mask) x = Apply(w, Add, x, *mask);
  const Bounds ideal = Softmax(x.bounds, x.shape()[axis], x.element());
  if (!misses && dice.Percent(15)) {
    const Value init = Empty(w, x.type);
    return w.Op(x.type, ideal, "linalg.softmax dimension({}) ins({} : {}) outs({} : {}) -> {}",
                axis, x, x.type, init, x.type, x.type);
  }
  const int other_axis = (axis + 1) % x.rank();
  const auto share = [&](const Value& value) {
    if (dice.Percent(6)) w.Offer(value);
    return value;
  };
  Statistic maximum = Reduce(w, miss == 0 ? Limit(w, Operand(w, x.type), 1) : x,
                             miss == 1 ? other_axis : axis, true);
  if (miss == 2) Misread(maximum, x, axis);
  Value shifted = Apply(w, miss == 3 ? Add : Subtract, x, maximum);
  if (!misses) shifted.bounds.high = 0;
  const Value powers = share(Apply(w, shifted, [&](const Value& e) { return Exp(w, e); }));
  const Value summed = miss == 4 ? Apply(w, x, [&](const Value& e) { return Exp(w, e); }) : powers;
  Statistic sum = Reduce(w, summed, miss == 5 ? other_axis : axis, false);
  if (miss == 6) Misread(sum, x, axis);
  if (!misses) sum.tensor.bounds.low = 1;
  share(sum.tensor);
  return Apply(w, Divide, powers, sum);
}

// The product over `left`'s last axis. Both have their batch axes first.
Value BatchMatmul(Writer& w, const Value& left, const Value& right, bool transposes_right) {
  const int batch = left.rank() - 2;
  const auto axes = [&](int first, int second) {
    Dims all = Iota(batch);
    all.insert(all.end(), {batch + first, batch + second});
    return all;
  };
  Type type = left.type;
  type.shape.back() = right.shape()[transposes_right ? batch : batch + 1];
  const Value init = Filled(w, type, 0);
  const Bounds bounds = Total(init.bounds, Product(left.bounds, right.bounds, type.element),
                              left.shape().back(), type.element);
  if (batch <= 1 && w.dice().Percent(70)) {
    const Values operands = {left, transposes_right ? Transpose(w, right, axes(1, 0)) : right};
    return w.Op(type, bounds, "linalg.{} ins({} : {}) outs({} : {}) -> {}",
                batch == 0 ? "matmul" : "batch_matmul", Names(operands), Types(operands), init,
                type, type);
  }
  return Generic(
      w, batch + 3,
      {Along(left, axes(0, 2)), Along(right, transposes_right ? axes(1, 2) : axes(2, 1))},
      {Along(init, axes(0, 1))}, [&](const Values& in) {
        return Values{Add(w, in[2], Multiply(w, in[0], in[1])).With(bounds)};
      })[0];
}

// Zero where a query may see a key, else minus infinity.
Access CausalMask(Writer& w, const Value& scores) {
  const int rank = scores.rank();
  const Dims axes = {rank - 2, rank - 1};
  const Type type = scores.type.With(Permuted(scores.shape(), axes));
  const Value mask = Map(w, type, {}, [&](const Values&) {
    const Value zero = w.Constant(Type::Scalar(type.element), 0);
    const Value lowest = Binary(w, "arith.divf", w.Constant(zero.type, -1), zero, zero.bounds);
    return Select(w, Compare(w, "ule", LinalgIndex(w, 1), LinalgIndex(w, 0)), zero, lowest);
  });
  return Along(mask, axes);
}

}  // namespace

Value SoftmaxStep(Writer& w) {
  const Value x = SubjectOfPattern(w);
  return RandomEpilogue(w, WriteSoftmax(w, x, AxisOfPattern(w, x), w.dice().Percent(50)));
}

Value LayerNormStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = Limit(w, SubjectOfPattern(w), 2);
  const int axis = AxisOfPattern(w, x);
  const int other_axis = (axis + 1) % x.rank();
  const int64_t miss = dice.Below(14);
  const auto center = [&](const Value& value) {
    Statistic mean = Mean(w, value, miss == 0 ? other_axis : axis);
    if (miss == 1) Misread(mean, x, axis);
    return Apply(w, Subtract, value, mean);
  };
  const bool is_rms = dice.Percent(20);
  const Value centered = is_rms ? x : center(x);
  Value spread = centered;
  if (miss == 2) spread = x;
  if (miss == 3) spread = center(Limit(w, Operand(w, x.type), 2));
  // As torch-mlir takes the variance.
  if (miss > 9 && !is_rms) spread = center(Convert(w, x, kF64));
  Statistic scale = Mean(w, Multiply(w, spread, spread), miss == 4 ? other_axis : axis);
  if (miss == 5) Misread(scale, x, axis);
  const bool divides = dice.Percent(35);
  scale.tensor = Apply(w, Convert(w, scale.tensor, x.element()), [&](const Value& variance) {
    const Value guarded = Add(w, variance, w.Constant(variance.type, dice.OneOf({0.5, 1.0})));
    const double root = std::sqrt(guarded.bounds.high);
    return divides
               ? Unary(w, "math.sqrt", guarded, Smooth(guarded.bounds, 0.7, root, 1, x.element()))
               : Unary(w, "math.rsqrt", guarded, Smooth(guarded.bounds, 0, 1.5, 1.5, x.element()));
  });
  if (dice.Percent(10)) w.Offer(scale.tensor);
  Value result = Apply(w, divides ? Divide : Multiply, centered, scale);
  for (const BinaryOp op : {Multiply, Add}) {
    const int along = miss == 6 ? other_axis : axis;
    if (dice.Percent(75)) {
      result =
          Apply(w, op, result, Along(Operand(w, x.type.With(Dims{x.shape()[along]})), {along}));
    }
  }
  return result;
}

Value AttentionStep(Writer& w) {
  Dice& dice = w.dice();
  const Value query = Limit(w, w.Subject(2, 4, true), 2);
  const int rank = query.rank();
  const int64_t depth = query.shape().back();
  const int64_t rows = query.type.count() / depth;
  Type key_type = query.type;
  const int64_t room = std::min(2 * w.max_elements() / rows, w.max_work() / query.type.count());
  if (key_type.shape[rank - 2] > room || dice.Percent(50))
    key_type.shape[rank - 2] = w.Extent(room);
  const int64_t keys = key_type.shape[rank - 2];
  Type value_type = key_type;
  if (dice.Percent(30)) value_type.shape.back() = w.Extent(w.max_work() / rows / keys);

  Value scores = BatchMatmul(w, query, Operand(w, key_type), true);
  if (dice.Percent(70))
    scores = Scale(w, scores, dice.Percent(50) ? Multiply : Divide, dice.OneOf({0.125, 0.3, 8.0}));
  if (dice.Percent(30)) {
    const Dims axes =
        dice.OneOf({Dims{rank - 1}, Dims{rank - 2, rank - 1}, Dims{rank - 2}, Iota(rank)});
    scores = Apply(w, Add, scores,
                   Along(Operand(w, scores.type.With(Permuted(scores.shape(), axes))), axes));
  }
  if (dice.Percent(6)) w.Offer(scores);
  const int64_t miss = dice.Below(10);
  std::optional<Access> mask;
  if (miss > 2 && dice.Percent(30)) mask = CausalMask(w, scores);
  Value weights = WriteSoftmax(w, scores, miss == 0 ? rank - 2 : rank - 1, miss == 1 || miss == 2,
                               mask ? &*mask : nullptr);
  if (dice.Percent(6)) w.Offer(weights);
  if (miss == 3) weights = RandomEpilogue(w, weights);
  if (miss == 4 && keys == scores.shape()[rank - 2]) {
    Dims order = Iota(rank);
    std::swap(order[rank - 2], order[rank - 1]);
    weights = Transpose(w, weights, order);
  }
  const Value values = Operand(w, value_type);
  Value result = BatchMatmul(w, weights, values, false);
  if (miss > 4) {
    // Each row of weights sums to 1.
    const Bounds average = Product(weights.bounds.Within(0, 1), values.bounds, result.element());
    result.bounds = average.Within(values.bounds.low, values.bounds.high);
    result.bounds.absolute =
        average.absolute * static_cast<double>(keys) +
        values.bounds.magnitude() * (average.relative + (1 + keys) * RoundoffOf(result.element()));
  }
  return dice.Percent(30) ? Transpose(w, result, dice.Permutation(rank))
                          : RandomEpilogue(w, result);
}

}  // namespace runir::random
