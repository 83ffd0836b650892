#include <algorithm>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

Dims SmallerShape(Dice& dice, Dims shape) {
  for (int64_t& extent : shape) {
    if (dice.Percent(50)) extent = dice.Between(CeilDiv(extent, 3), extent);
  }
  return shape;
}

Value RandomPad(Writer& w, const Value& x) {
  Dice& dice = w.dice();
  Dims low(x.rank());
  Dims high(x.rank());
  for (int i = 0; i < 2; ++i) {
    const int64_t axis = dice.Below(x.rank());
    low[axis] = dice.Below(3);
    high[axis] = dice.Below(3);
  }
  const Type element = Type::Scalar(x.element());
  return Pad(w, x, low, high, dice.Percent(50) ? w.Constant(element, 0) : w.Fresh(element));
}

Value RandomConcat(Writer& w, const Value& x) {
  const int axis = static_cast<int>(w.dice().Below(x.rank()));
  Values parts = {x};
  for (int64_t i = w.dice().Between(1, 2); i > 0; --i) {
    Type type = x.type;
    if (w.dice().Percent(60)) type.shape[axis] = w.Extent(type.shape[axis]);
    parts.push_back(Operand(w, type));
  }
  w.dice().Shuffle(parts);
  return Concat(w, parts, axis);
}

// Passes a slice with no elements through a map and a sum, and adds that to `x`.
Value ThroughNothing(Writer& w, const Value& x) {
  Type none = x.type;
  none.shape[0] = 0;
  const Value slice =
      w.Op(none, x.bounds, "tensor.extract_slice {}[{}] [{}] [{}] : {} to {}", x,
           List(Dims(x.rank(), 0)), List(none.shape), List(Dims(x.rank(), 1)), x.type, none);
  const Dims all = Iota(x.rank());
  const Dims kept(all.begin() + 1, all.end());
  const Value init = Filled(w, x.type.With(Permuted(x.shape(), kept)), 1);
  const Value sum =
      Generic(w, x.rank(), {Along(Add(w, slice, slice), all)}, {Along(init, kept)},
              [&](const Values& in) { return Values{Add(w, in[0], in[1]).With(init.bounds)}; })[0];
  return Map(w, x.type, {Along(x, all), Along(sum, kept)},
             [&](const Values& in) { return Add(w, in[0], in[1]); });
}

// A slice whose offset, and perhaps whose size, is known only when running.
Value SliceByData(Writer& w, const Value& x) {
  Dice& dice = w.dice();
  const int64_t axis = dice.Below(x.rank());
  const int64_t size = dice.Between(1, x.shape()[axis]);
  const Value source = w.Argument({Type::Scalar(kI32)});
  const int64_t starts = x.shape()[axis] - size + 1 + (w.program().may_fault ? 1 : 0);
  Type part = x.type;
  part.shape[axis] = size;
  std::vector<std::string> offsets(x.rank(), "0");
  std::vector<std::string> sizes;
  for (const int64_t extent : part.shape) sizes.push_back(std::to_string(extent));
  offsets[axis] = IndexBelow(w, source, starts).name;
  const bool size_varies = dice.Percent(30);
  if (size_varies) {
    sizes[axis] = IndexBelow(w, source, size + 1).name;
    part.shape[axis] = -1;
  }
  const auto window = [&] {
    return fmt::format("[{}] [{}] [{}]", fmt::join(offsets, ", "), fmt::join(sizes, ", "),
                       List(Dims(x.rank(), 1)));
  };
  const Value slice =
      w.Op(part, x.bounds, "tensor.extract_slice {}{} : {} to {}", x, window(), x.type, part);
  if (!size_varies && dice.Percent(50)) return slice;
  const Value doubled = Add(w, slice, slice);
  if (dice.Percent(50)) offsets[axis] = "0";
  return w.Op(x.type, Union(x.bounds, doubled.bounds),
              "tensor.insert_slice {} into {}{} : {} into {}", doubled, x, window(), part, x.type);
}

}  // namespace

Value ViewStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = w.Subject(1, 5);
  switch (dice.Below(21) / 2) {
    case 0:
    case 1:
      return Transpose(w, x, dice.Permutation(x.rank()));
    case 2:
    case 3:
      return Reshape(w, x, RandomReshaping(w, x.shape()));
    case 4:
      return RandomSlice(w, x, SmallerShape(dice, x.shape()));
    case 5:
      return RandomInsertion(w, Operand(w, x.type.With(SmallerShape(dice, x.shape()))), x);
    case 6: {
      const Value part = RandomSlice(w, x, SmallerShape(dice, x.shape()));
      return RandomInsertion(w, dice.Percent(50) ? part : RandomEpilogue(w, Tame(w, part)), x);
    }
    case 7:
      return RandomPad(w, x);
    case 8:
      return RandomConcat(w, x);
    case 9:
      return SliceByData(w, Tame(w, x));
    default:
      return ThroughNothing(w, Tame(w, x));
  }
}

}  // namespace runir::random
