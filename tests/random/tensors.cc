#include "tests/random/tensors.h"

#include <algorithm>
#include <numeric>

#include "tests/random/expressions.h"

namespace runir::random {
namespace {

std::string GroupOfAll(int rank) {
  return rank == 0 ? "[]" : fmt::format("[[{}]]", List(Iota(rank)));
}

// The offsets, sizes and strides of a box of shape `part` in one of shape `whole`.
std::string RandomWindow(Dice& dice, const Dims& part, const Dims& whole) {
  Dims offsets;
  Dims strides;
  for (size_t i = 0; i < part.size(); ++i) {
    const int64_t widest = part[i] > 1 ? (whole[i] - 1) / (part[i] - 1) : 1;
    strides.push_back(dice.Percent(60) ? 1 : dice.Between(1, std::min<int64_t>(widest, 3)));
    offsets.push_back(dice.Below(whole[i] - (part[i] - 1) * strides.back()));
  }
  return fmt::format("[{}] [{}] [{}]", List(offsets), List(part), List(strides));
}

Value Broadcast(Writer& w, const Type& type) {
  Dims kept;
  Dims added;
  for (int axis = 0; axis < type.rank(); ++axis) {
    (w.dice().Percent(50) ? kept : added).push_back(axis);
  }
  const Value x = Operand(w, type.With(Permuted(type.shape, kept)));
  if (added.empty()) return x;
  if (w.dice().Percent(50)) {
    return Map(w, type, {Along(x, kept)}, [](const Values& elements) { return elements[0]; });
  }
  const Value init = Empty(w, type);
  return w.Op(type, x.bounds, "linalg.broadcast ins({} : {}) outs({} : {}) dimensions = [{}]", x,
              x.type, init, type, List(added));
}

Value RandomView(Writer& w, const Type& type) {
  Dice& dice = w.dice();
  const int axis = static_cast<int>(dice.Below(type.rank()));
  Dims shape = type.shape;
  switch (dice.Below(8)) {
    case 0:
    case 1: {
      const Dims order = dice.Permutation(type.rank());
      for (int i = 0; i < type.rank(); ++i) shape[order[i]] = type.shape[i];
      return Transpose(w, Operand(w, type.With(shape)), order);
    }
    case 2:
      shape[axis] += dice.OneOf<int64_t>({1, 3, shape[axis]});
      return RandomSlice(w, Operand(w, type.With(shape)), type.shape);
    case 3:
      return Reshape(w, Operand(w, type.With(RandomReshaping(w, shape))), type.shape);
    case 4: {
      if (shape[axis] == 1) break;
      Dims rest = shape;
      shape[axis] = dice.Between(1, shape[axis] - 1);
      rest[axis] -= shape[axis];
      return Concat(w, {Operand(w, type.With(shape)), Operand(w, type.With(rest))}, axis);
    }
    case 5:
      return Tame(w, Convert(w, Operand(w, type.With(w.AnyType())), type.element));
    case 6:
      return Broadcast(w, type);
  }
  return w.Fresh(type);
}

std::string MapOf(int rank, const Access& access) {
  return fmt::format("affine_map<({}) -> ({})>", fmt::join(Along({}, Iota(rank)).coordinates, ", "),
                     fmt::join(access.coordinates, ", "));
}

}  // namespace

Dims Iota(int count) {
  Dims numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

Dims Permuted(const Dims& list, const Dims& order) {
  Dims result;
  for (const int64_t position : order) result.push_back(list[position]);
  return result;
}

Value Empty(Writer& w, const Type& type) { return w.Op(type, {}, "tensor.empty() : {}", type); }

Value Filled(Writer& w, const Type& type, double value) {
  if (w.dice().Percent(15)) return w.Constant(type, value);
  const Value element = w.Constant(Type::Scalar(type.element), value);
  const Value init = Empty(w, type);
  return w.Op(type, element.bounds, "linalg.fill ins({} : {}) outs({} : {}) -> {}", element,
              element.type, init, type, type);
}

Value Transpose(Writer& w, const Value& x, const Dims& order) {
  const Type type = x.type.With(Permuted(x.shape(), order));
  const Value init = Empty(w, type);
  if (x.rank() == 0 || w.dice().Percent(30)) {
    return Generic(w, x.rank(), {Along(x, Iota(x.rank()))}, {Along(init, order)},
                   [](const Values& elements) { return Values{elements[0]}; })[0];
  }
  return w.Op(type, x.bounds, "linalg.transpose ins({} : {}) outs({} : {}) permutation = [{}]", x,
              x.type, init, type, List(order));
}

Value Reshape(Writer& w, const Value& x, const Dims& shape) {
  if (x.shape() == shape) return x;
  const Type flat_type = x.type.With(x.type.count() == 1 ? Dims{} : Dims{x.type.count()});
  const auto groups = [&](int rank) { return GroupOfAll(flat_type.rank() == 0 ? 0 : rank); };
  const Value flat = x.type == flat_type
                         ? x
                         : w.Op(flat_type, x.bounds, "tensor.collapse_shape {} {} : {} into {}", x,
                                groups(x.rank()), x.type, flat_type);
  if (flat.shape() == shape) return flat;
  const Type type = x.type.With(shape);
  return w.Op(type, x.bounds, "tensor.expand_shape {} {} output_shape [{}] : {} into {}", flat,
              groups(type.rank()), List(shape), flat_type, type);
}

Dims RandomReshaping(Writer& w, const Dims& shape) {
  Dice& dice = w.dice();
  Dims result;
  for (const int64_t extent : shape) {
    int64_t factor = dice.Between(1, 8);
    while (extent % factor != 0) --factor;
    if (!result.empty() && dice.Percent(45)) {
      result.back() *= extent;
    } else if (dice.Percent(45)) {
      result.insert(result.end(), {factor, extent / factor});
    } else {
      result.push_back(extent);
    }
  }
  if (dice.Percent(15)) dice.Shuffle(result);
  return result.size() > 5 ? Dims{ElementCount(shape)} : result;
}

Value RandomSlice(Writer& w, const Value& x, const Dims& shape) {
  const Type type = x.type.With(shape);
  return w.Op(type, x.bounds, "tensor.extract_slice {}{} : {} to {}", x,
              RandomWindow(w.dice(), shape, x.shape()), x.type, type);
}

Value RandomInsertion(Writer& w, const Value& part, const Value& x) {
  return w.Op(x.type, Union(part.bounds, x.bounds), "tensor.insert_slice {} into {}{} : {} into {}",
              part, x, RandomWindow(w.dice(), part.shape(), x.shape()), part.type, x.type);
}

Value Pad(Writer& w, const Value& x, const Dims& low, const Dims& high, const Value& padding) {
  Type type = x.type;
  std::vector<std::string> indices;
  for (int axis = 0; axis < x.rank(); ++axis) {
    type.shape[axis] += low[axis] + high[axis];
    indices.push_back(w.Declare(Type::Scalar(kIndex)).name + ": index");
  }
  const Value result = w.Op(type, Union(x.bounds, padding.bounds),
                            "tensor.pad {} low[{}] high[{}] {{", x, List(low), List(high));
  w.Line("^bb0({}):", fmt::format("{}", fmt::join(indices, ", ")));
  w.Line("  tensor.yield {} : {}", padding, padding.type);
  w.Line("}} : {} to {}", x.type, type);
  return result;
}

Value Concat(Writer& w, const Values& parts, int axis) {
  Type type = parts[0].type;
  Bounds bounds = parts[0].bounds;
  type.shape[axis] = 0;
  for (const Value& part : parts) {
    type.shape[axis] += part.shape()[axis];
    bounds = Union(bounds, part.bounds);
  }
  return w.Op(type, bounds, "tensor.concat dim({}) {} : ({}) -> {}", axis, Names(parts),
              Types(parts), type);
}

Value Extract(Writer& w, const Value& x, const Values& indices) {
  return w.Op(Type::Scalar(x.element()), x.bounds, "tensor.extract {}[{}] : {}", x, Names(indices),
              x.type);
}

Value Operand(Writer& w, const Type& type) {
  if (w.dice().Percent(60)) {
    const std::optional<Value> earlier = w.Take([&](const Value& x) { return x.type == type; });
    if (earlier) return Tame(w, *earlier);
  }
  return type.rank() > 0 && w.dice().Percent(30) ? RandomView(w, type) : w.Fresh(type);
}

Access Along(const Value& tensor, const Dims& axes) {
  Access access = {tensor};
  for (const int64_t axis : axes) access.coordinates.push_back(fmt::format("d{}", axis));
  return access;
}

Values Generic(Writer& w, int rank, const std::vector<Access>& inputs,
               const std::vector<Access>& outputs, const Body& body) {
  std::vector<std::string> maps;
  std::vector<std::string> parameters;
  Values elements;
  const auto add = [&](const std::vector<Access>& accesses) {
    Values tensors;
    for (const Access& access : accesses) {
      const Value& tensor = tensors.emplace_back(access.tensor);
      maps.push_back(MapOf(rank, access));
      elements.push_back(w.Declare(Type::Scalar(tensor.element()), tensor.bounds));
      parameters.push_back(fmt::format("{}: {}", elements.back(), elements.back().type));
    }
    return tensors;
  };
  const Values ins = add(inputs);
  const Values outs = add(outputs);
  std::vector<std::string> iterators;
  for (const std::string& axis : Along({}, Iota(rank)).coordinates) {
    const bool is_kept = std::ranges::count(outputs[0].coordinates, axis) > 0;
    iterators.emplace_back(is_kept ? "\"parallel\"" : "\"reduction\"");
  }
  Values results;
  for (const Value& out : outs) results.push_back(w.Declare(out.type));
  w.Line(
      "{}",
      fmt::format(
          "{} = linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} {}outs({} : {}) {{",
          Names(results), fmt::join(maps, ", "), fmt::join(iterators, ", "),
          ins.empty() ? "" : fmt::format("ins({} : {}) ", Names(ins), Types(ins)), Names(outs),
          Types(outs)));
  w.Line("^bb0({}):", fmt::format("{}", fmt::join(parameters, ", ")));
  w.Region([&] {
    const Values yielded = body(elements);
    w.Line("linalg.yield {} : {}", Names(yielded), Types(yielded));
    for (size_t i = 0; i < results.size(); ++i) results[i].bounds = yielded[i].bounds;
  });
  w.Line("}} -> ({})", Types(results));
  return results;
}

Value Map(Writer& w, const Type& type, const std::vector<Access>& inputs,
          const std::function<Value(const Values& elements)>& body) {
  return Generic(w, type.rank(), inputs, {Along(Empty(w, type), Iota(type.rank()))},
                 [&](const Values& elements) {
                   return Values{body({elements.begin(), elements.end() - 1})};
                 })[0];
}

Value LinalgIndex(Writer& w, int axis) {
  return w.Op(Type::Scalar(kIndex), {}, "linalg.index {} : index", axis);
}

}  // namespace runir::random
