#include <algorithm>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

// One trip of a reduction of `count` terms. Some depend on the order, and must keep it.
Value Accumulate(Writer& w, const Value& so_far, const Value& term, int64_t count) {
  Dice& dice = w.dice();
  const ElementType type = term.element();
  if (type.is_integer()) {
    if (dice.Percent(15)) return RandomExpression(w, {so_far, term}, type, 1);
    return Binary(
        w,
        dice.OneOf({"arith.addi", "arith.addi", "arith.addi", "arith.muli", "arith.subi",
                    "arith.xori", "arith.andi", "arith.ori", "arith.maxsi", "arith.minui"}),
        so_far, term);
  }
  const auto total = [&](const Bounds& start, const Bounds& each) {
    const Bounds all = Total(start, each, count, type);
    return Union(all, all.Within(start.low, start.high));
  };
  const auto either_sign = [](const Bounds& x) { return Union(x, Negated(x)); };
  switch (dice.Below(12)) {
    case 0:
      return Subtract(w, so_far, term).With(total(so_far.bounds, Negated(term.bounds)));
    case 1:
      return Subtract(w, term, so_far)
          .With(total(either_sign(so_far.bounds), either_sign(term.bounds)));
    case 2:
      return term;
    case 3:
    case 4:
    case 5:
      return Extreme(w, dice.Percent(60), term, so_far);
    case 6:
      return Add(w, so_far, term).With(total(so_far.bounds, term.bounds));
    default:
      return Add(w, term, so_far).With(total(so_far.bounds, term.bounds));
  }
}

}  // namespace

Value ReductionStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = Tame(w, w.Subject(1, 5));
  const int rank = x.rank();
  const int64_t surely_reduced = dice.Percent(50) ? rank - 1 : dice.Below(rank);
  Dims kept;
  Dims reduced;
  for (int axis = 0; axis < rank; ++axis) {
    (axis == surely_reduced || dice.Percent(20) ? reduced : kept).push_back(axis);
  }
  const int64_t count = ElementCount(Permuted(x.shape(), reduced));
  const auto init = [&](ElementType element) {
    const Type type = {element, Permuted(x.shape(), kept)};
    return dice.Percent(75) ? Filled(w, type, dice.OneOf({0, 0, 0, 1, -2})) : Operand(w, type);
  };

  if (dice.Percent(15)) {
    const Value start = init(x.element());
    Value result =
        w.Op(start.type, {}, "linalg.reduce ins({} : {}) outs({} : {}) dimensions = [{}]", x,
             x.type, start, start.type, List(reduced));
    const Value term = w.Declare(Type::Scalar(x.element()), x.bounds);
    const Value so_far = w.Declare(term.type, start.bounds);
    w.Line("({}: {}, {}: {}) {{", term, term.type, so_far, term.type);
    w.Region([&] {
      const Value next = Accumulate(w, so_far, term, count);
      w.Line("linalg.yield {} : {}", next, next.type);
      result.bounds = next.bounds;
    });
    w.Line("}}");
    return result;
  }

  if (dice.Percent(15)) dice.Shuffle(kept);
  std::vector<Access> inputs = {Along(x, Iota(rank))};
  if (dice.Percent(30)) {
    const Dims axes = dice.OneOf({kept, reduced, Iota(rank)});
    inputs.push_back(Along(Operand(w, x.type.With(Permuted(x.shape(), axes))), axes));
  }
  std::vector<Access> outputs;
  for (int64_t i = dice.Percent(85) ? 1 : 2; i > 0; --i) {
    outputs.push_back(Along(init(dice.Percent(85) ? x.element() : w.FloatType()), kept));
  }
  const Values results = Generic(w, rank, inputs, outputs, [&](const Values& elements) {
    Values leaves(elements.begin(), elements.begin() + std::ssize(inputs));
    if (dice.Percent(8)) leaves.push_back(LinalgIndex(w, dice.Below(rank)));
    Values next;
    for (size_t i = inputs.size(); i < elements.size(); ++i) {
      const Value term =
          RandomExpression(w, leaves, elements[i].element(), dice.OneOf({0, 0, 1, 2}));
      next.push_back(Accumulate(w, elements[i], Tame(w, term), count));
    }
    return next;
  });
  if (results.size() > 1) w.Offer(results[1]);
  if (dice.Percent(60)) return RandomEpilogue(w, results[0]);
  return Map(w, x.type, {inputs[0], Along(results[0], kept)},
             [&](const Values& in) { return RandomExpression(w, in, x.element(), 0); });
}

Value OverlappingSumStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = Tame(w, w.Subject(2, 2));
  const Dims& shape = x.shape();
  std::vector<Access> outputs;
  for (int64_t i = dice.Between(1, 2); i > 0; --i) {
    const auto [coordinate, extent] = dice.OneOf<std::pair<const char*, int64_t>>({
        {"d0", shape[0]},
        {"d1", shape[1]},
        {"d0 + d1", shape[0] + shape[1] - 1},
        {"d0 * 2 + d1", 2 * shape[0] + shape[1] - 2},
    });
    outputs.push_back({Operand(w, x.type.With(Dims{extent})), {coordinate}});
  }
  const Values results = Generic(w, 2, {Along(x, Iota(2))}, outputs, [&](const Values& in) {
    Values next;
    for (size_t i = 1; i < in.size(); ++i) {
      const Value term = x.is_float() || dice.Percent(70) ? in[0] : Add(w, in[0], in[1]);
      next.push_back(Accumulate(w, in[i], term, std::max(shape[0], shape[1])));
    }
    return next;
  });
  if (results.size() > 1) w.Offer(results[1]);
  return results[0];
}

Value ArgmaxStep(Writer& w) {
  Dice& dice = w.dice();
  Value x = w.Subject(1, 4, true);
  if (!x.exact()) x = w.Fresh(x.type);
  const int axis = static_cast<int>(dice.Below(x.rank()));
  Dims kept = Iota(x.rank());
  kept.erase(kept.begin() + axis);
  const Type type = x.type.With(Permuted(x.shape(), kept));
  const Values results =
      Generic(w, x.rank(), {Along(x, Iota(x.rank()))},
              {Along(Filled(w, type, -8), kept),
               Along(Filled(w, type.With(dice.OneOf({kI32, kI64})), 0), kept)},
              [&](const Values& in) {
                const Value position = Convert(w, LinalgIndex(w, axis), in[2].element());
                const Value wins = Compare(w, dice.OneOf({"ogt", "ogt", "oge"}), in[0], in[1]);
                return Values{Extreme(w, true, in[0], in[1]), Select(w, wins, position, in[2])};
              });
  if (dice.Percent(50)) w.Offer(results[0]);
  return results[1];
}

}  // namespace runir::random
