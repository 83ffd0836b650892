#include <algorithm>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

ElementType ResultTypeFor(Writer& w, const Value& x) {
  return w.dice().Percent(80) ? x.element() : x.exact() ? w.AnyType() : w.FloatType();
}

// Reads a new operand at each point of `shape`: broadcast, permuted, reversed or strided.
Access RandomAccess(Writer& w, const Dims& shape, ElementType type) {
  Dice& dice = w.dice();
  const int rank = static_cast<int>(shape.size());
  if (dice.Percent(35)) return Along(Operand(w, {type, shape}), Iota(rank));
  Access access;
  Dims extents;
  const auto add = [&](int64_t extent, std::string coordinate) {
    extents.push_back(extent);
    access.coordinates.push_back(std::move(coordinate));
  };
  for (const int64_t axis : dice.Percent(70) ? Iota(rank) : dice.Permutation(rank)) {
    const int64_t extent = shape[axis];
    const int64_t other = dice.Below(rank);
    switch (dice.Below(20)) {
      case 0:
        add(extent, fmt::format("{} - d{}", extent - 1, axis));
        break;
      case 1:
        add(2 * extent, fmt::format("d{} * 2 + 1", axis));
        break;
      case 2:
        add((extent + 2) / 3, fmt::format("d{} floordiv 3", axis));
        break;
      case 3:
        add((extent - 1) % 4 + 1 == extent ? extent : 4, fmt::format("d{} mod 4", axis));
        break;
      case 4:
        if (extents.empty() && rank <= 2) {
          add(extent + shape[other] - 1, fmt::format("d{} + d{}", axis, other));
        }
        break;
      case 5:
        add(1, "0");
        break;
      default:
        if (dice.Percent(60)) add(extent, fmt::format("d{}", axis));
    }
  }
  access.tensor = Operand(w, {type, extents});
  return access;
}

Value SpecialOperand(Writer& w, const Type& type) {
  if (w.dice().Percent(50)) return w.Argument({type, {}, DataSpec::Kind::kSpecial});
  return w.Constant(type, w.dice().OneOf({0.0, -0.0, 1.0, -1.0, 2.0, 3.0, 0.1}));
}

// An op that never rounds.
Value ExactSpecialOp(Writer& w, const Value& x) {
  Dice& dice = w.dice();
  if (dice.Percent(30)) {
    return Unary(w,
                 dice.OneOf({"arith.negf", "math.absf", "math.floor", "math.ceil", "math.trunc",
                             "math.round", "math.roundeven"}),
                 x);
  }
  const Value y = SpecialOperand(w, x.type);
  if (dice.Percent(40)) return Binary(w, dice.OneOf({"arith.maximumf", "arith.minimumf"}), x, y);
  const char* predicate = dice.OneOf({"ogt", "ugt", "ole", "ult", "oeq", "une", "one", "uno"});
  if (x.element() == kF64 || dice.Percent(50)) return Select(w, Compare(w, predicate, x, y), x, y);
  const Value wide = Convert(w, x, kF64);
  return Select(w, Compare(w, predicate, wide, SpecialOperand(w, wide.type)), x, y);
}

}  // namespace

Value MapStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = w.Subject(0, 5);
  const int rank = x.rank();
  std::vector<Access> inputs = {Along(x, Iota(rank))};
  for (int64_t i = dice.OneOf({0, 0, 1, 1, 1, 2, 4}); i > 0; --i) {
    inputs.push_back(RandomAccess(w, x.shape(), dice.Percent(80) ? x.element() : w.AnyType()));
  }
  Values captured;
  if (dice.Percent(8)) captured.push_back(w.Fresh(Type::Scalar(x.element())));
  const bool reads_outputs = dice.Percent(12);
  std::vector<Access> outputs;
  for (int64_t i = dice.Percent(88) ? 1 : 2; i > 0; --i) {
    const Dims order = dice.Percent(85) ? Iota(rank) : dice.Permutation(rank);
    const Type type = {ResultTypeFor(w, x), Permuted(x.shape(), order)};
    outputs.push_back(
        Along(reads_outputs || dice.Percent(8) ? Operand(w, type) : Empty(w, type), order));
  }
  const Values results = Generic(w, rank, inputs, outputs, [&](Values leaves) {
    if (!reads_outputs) leaves.resize(inputs.size());
    leaves.insert(leaves.end(), captured.begin(), captured.end());
    if (rank > 0 && dice.Percent(15)) leaves.push_back(LinalgIndex(w, dice.Below(rank)));
    Values yielded;
    for (const Access& output : outputs) {
      const int size = dice.Percent(3) ? 40 : dice.OneOf({0, 1, 1, 2, 3, 6});
      yielded.push_back(RandomExpression(w, leaves, output.tensor.element(), size));
    }
    return yielded;
  });
  if (results.size() > 1 && dice.Percent(70)) w.Offer(results[1]);
  return results[0];
}

Value TensorArithmeticStep(Writer& w) {
  Values leaves = {w.Subject(0, 5)};
  if (w.dice().Percent(60)) leaves.push_back(Operand(w, leaves[0].type));
  return RandomExpression(w, leaves, ResultTypeFor(w, leaves[0]), w.dice().Between(1, 3));
}

Value NamedElementwiseStep(Writer& w) {
  const Value a = Tame(w, w.Subject(1, 5, true));
  const Value b = Operand(w, a.type);
  const Value init = Empty(w, a.type);
  const ElementType type = a.element();
  const auto [op, bounds] = w.dice().OneOf<std::pair<const char*, Bounds>>({
      {"linalg.add", Sum(a.bounds, b.bounds, type)},
      {"linalg.sub", Sum(a.bounds, Negated(b.bounds), type)},
      {"linalg.mul", Product(a.bounds, b.bounds, type)},
      {"linalg.max", Greater(a.bounds, b.bounds)},
  });
  return w.Op(a.type, bounds, "{} ins({} : {}) outs({} : {}) -> {}", op, Names({a, b}),
              Types({a, b}), init, a.type, a.type);
}

Value GatherStep(Writer& w) {
  Dice& dice = w.dice();
  const Value table = w.Subject(1, 4);
  const int axis = static_cast<int>(dice.Below(table.rank()));
  Type type = table.type;
  type.shape[axis] = w.Extent(w.max_elements() * table.shape()[axis] / type.count());
  const Dims axes = dice.Percent(60) ? Dims{axis} : Iota(type.rank());
  const Value chosen = Operand(w, {dice.OneOf({kI32, kI64}), Permuted(type.shape, axes)});
  return Map(w, type, {Along(chosen, axes)}, [&](const Values& elements) {
    Values indices;
    for (int i = 0; i < table.rank(); ++i) indices.push_back(LinalgIndex(w, i));
    const int64_t extent = table.shape()[axis];
    if (dice.Percent(20)) {
      // The load is out of range wherever it is not reached.
      const Value inside = Compare(w, "ult", indices[axis], w.Index(extent));
      const Value zero = w.Constant(Type::Scalar(type.element), 0);
      const Value result = w.Op(zero.type, Union(zero.bounds, table.bounds), "scf.if {} -> {} {{",
                                inside, zero.type);
      w.Region([&] { w.Line("scf.yield {} : {}", Extract(w, table, indices), zero.type); });
      w.Line("}} else {{");
      w.Region([&] { w.Line("scf.yield {} : {}", zero, zero.type); });
      w.Line("}}");
      return result;
    }
    const Value index = dice.Percent(80) ? elements[0] : Add(w, indices[axis], w.Index(3));
    indices[axis] = IndexBelow(w, index, extent + (w.program().may_fault ? 1 : 0));
    const Value element = Extract(w, table, indices);
    return dice.Percent(70) ? element : RandomExpression(w, {element}, type.element, 1);
  });
}

Value SpecialValuesStep(Writer& w) {
  Dice& dice = w.dice();
  const Type type = {w.FloatType(), w.Shape(dice.Between(1, 2), 300)};
  Value x = w.Argument({type, {}, DataSpec::Kind::kSpecial});
  if (dice.Percent(50)) x = ExactSpecialOp(w, x);
  if (dice.Percent(70)) {
    // No engine has any freedom in a lone operation.
    Values operands = {x, SpecialOperand(w, type)};
    dice.Shuffle(operands);
    x = Binary(w, dice.OneOf({"arith.addf", "arith.subf", "arith.mulf", "arith.divf"}), operands[0],
               operands[1]);
  }
  w.Return(ExactSpecialOp(w, x).With({}), true);
  return MapStep(w);
}

Value RandomEpilogue(Writer& w, Value x) {
  Dice& dice = w.dice();
  for (int64_t i = dice.OneOf({0, 0, 1, 1, 2, 3}); i > 0; --i) {
    if (dice.Percent(10)) w.Offer(x);
    const int rank = x.rank();
    std::vector<Access> inputs = {Along(x, Iota(rank))};
    if (dice.Percent(70)) {
      const Dims axes = rank > 0 && dice.Percent(70) ? Dims{dice.Below(rank)} : Iota(rank);
      inputs.push_back(Along(Operand(w, x.type.With(Permuted(x.shape(), axes))), axes));
    }
    x = Map(w, x.type, inputs, [&](const Values& in) {
      if (dice.Percent(25)) return RandomExpression(w, in, x.element(), 1);
      if (in.size() == 2) return (dice.Percent(65) ? Add : Multiply)(w, in[0], in[1]);
      if (x.is_float() && dice.Percent(50)) return Gelu(w, Tame(w, in[0]));
      return Extreme(w, true, in[0], w.Constant(in[0].type, 0));
    });
  }
  return x;
}

}  // namespace runir::random
