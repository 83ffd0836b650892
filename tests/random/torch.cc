// torch ops, between casts from and to builtin tensors so that they mix with the other steps.
#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

std::string TorchType(const Type& type) {
  const bool is_signed = type.element.is_integer() && !type.element.is_bool();
  return fmt::format("!torch.vtensor<[{}],{}{}>", fmt::join(type.shape, ","), is_signed ? "s" : "",
                     type.element.ToString());
}

// An op's operands, written one by one.
class Call {
 public:
  Call(Writer& w, std::string op) : w_(w), op_(std::move(op)) {}

  Call& Tensor(const Value& x) {
    const std::string type = TorchType(x.type);
    return Add(type, fmt::format("torch_c.from_builtin_tensor {} : {} -> {}", x, x.type, type));
  }
  Call& Int(int64_t value) {
    return Add("!torch.int", fmt::format("torch.constant.int {}", value));
  }
  Call& Float(double value) {
    return Add("!torch.float", fmt::format("torch.constant.float {:e}", value));
  }
  Call& Bool(bool value) {
    return Add("!torch.bool", fmt::format("torch.constant.bool {}", value));
  }
  Call& Text(std::string_view text) {
    return Add("!torch.str", fmt::format("torch.constant.str \"{}\"", text));
  }
  Call& None() { return Add("!torch.none", "torch.constant.none"); }
  Call& Ints(const Dims& values) {
    Call items(w_, "");
    for (const int64_t value : values) items.Int(value);
    return AddList("!torch.list<int>", items);
  }
  Call& Tensors(const Values& values) {
    Call items(w_, "");
    for (const Value& value : values) items.Tensor(value);
    return AddList("!torch.list<vtensor>", items);
  }

  Value Gives(const Type& type, const Bounds& bounds) {
    const Value result =
        w_.Op(type, {}, "torch.aten.{} {} : {} -> {}", op_, names_, types_, TorchType(type));
    return w_.Op(type, bounds, "torch_c.to_builtin_tensor {} : {} -> {}", result, TorchType(type),
                 type);
  }

 private:
  Call& Add(const std::string& type, const std::string& definition) {
    const char* separator = names_.empty() ? "" : ", ";
    names_ += separator + w_.Op({}, {}, "{}", definition).name;
    types_ += separator + type;
    return *this;
  }
  Call& AddList(const std::string& type, const Call& items) {
    return Add(type, fmt::format("torch.prim.ListConstruct {} : ({}) -> {}", items.names_,
                                 items.types_, type));
  }

  Writer& w_;
  std::string op_;
  std::string names_;
  std::string types_;
};

// Allows for an op that is computed in a wider type, or in several parts.
Bounds Loosely(const Bounds& bounds, ElementType type) {
  return Smooth(bounds, bounds.low, bounds.high, 1, type);
}

Value FloatSubject(Writer& w, int min_rank, int max_rank, double magnitude = 256) {
  const Value x = w.Subject(min_rank, max_rank, true);
  return Limit(w, x, x.element() == kF16 ? 2 : magnitude);
}

Value Broadcastable(Writer& w, Type type) {
  if (w.dice().Percent(40))
    type.shape.erase(type.shape.begin(), type.shape.begin() + w.dice().Below(type.rank() + 1));
  for (int64_t& extent : type.shape) extent = w.dice().Percent(20) ? 1 : extent;
  return Operand(w, type);
}

Value Activation(Writer& w) {
  const Value x = FloatSubject(w, 0, 5);
  const ElementType type = x.element();
  const auto apply = [&](const char* op, const Bounds& bounds) {
    return Call(w, op).Tensor(x).Gives(x.type, bounds);
  };
  switch (w.dice().Below(6)) {
    case 0:
      return apply("relu", Greater(x.bounds, Bounds::Of(0)));
    case 1:
      return apply("neg", Negated(x.bounds));
    case 2:
      return apply(w.dice().OneOf({"tanh", "sigmoid", "erf", "cos"}),
                   Smooth(x.bounds, -1, 1, 1.2, type));
    case 3:
      return apply("silu", Gelu(x.bounds, type));
    default:
      return Call(w, "gelu")
          .Tensor(x)
          .Text(w.dice().OneOf({"none", "tanh"}))
          .Gives(x.type, Gelu(x.bounds, type));
  }
}

Value Arithmetic(Writer& w) {
  const Value a = FloatSubject(w, 0, 5);
  const Value b = Broadcastable(w, a.type);
  const ElementType type = a.element();
  switch (w.dice().Below(6)) {
    case 0:
      return Call(w, "mul.Tensor")
          .Tensor(a)
          .Tensor(b)
          .Gives(a.type, Product(a.bounds, b.bounds, type));
    case 1: {
      const Value divisor = Positive(w, b);
      return Call(w, "div.Tensor")
          .Tensor(a)
          .Tensor(divisor)
          .Gives(a.type, Quotient(a.bounds, divisor.bounds, type));
    }
    case 2:
      return Call(w, "maximum").Tensor(a).Tensor(b).Gives(a.type, Greater(a.bounds, b.bounds));
    case 3: {
      const Value condition = Broadcastable(w, a.type.With(kI1));
      return Call(w, "where.self")
          .Tensor(condition)
          .Tensor(a)
          .Tensor(b)
          .Gives(a.type, Union(a.bounds, b.bounds));
    }
    default: {
      const int alpha = w.dice().OneOf({1, 1, -1, 2});
      return Call(w, "add.Tensor")
          .Tensor(a)
          .Tensor(b)
          .Int(alpha)
          .Gives(a.type, Sum(a.bounds, Product(b.bounds, Bounds::Of(alpha), type), type));
    }
  }
}

Value Reduction(Writer& w) {
  const Value x = FloatSubject(w, 1, 5);
  const int64_t axis = w.dice().Below(x.rank());
  const int64_t count = x.shape()[axis];
  const bool keeps_axis = w.dice().Percent(50);
  Type type = x.type;
  type.shape[axis] = 1;
  if (!keeps_axis) type.shape.erase(type.shape.begin() + axis);
  const Bounds sum = Total(Bounds::Of(0), x.bounds, count, x.element());
  const auto call = [&](const char* op) {
    return Call(w, op).Tensor(x).Ints({axis - x.rank()}).Bool(keeps_axis);
  };
  switch (w.dice().Below(4)) {
    case 0:
      return call("amax").Gives(type, x.bounds);
    case 1:
      return call("mean.dim")
          .None()
          .Gives(type, Quotient(sum, Bounds::Of(static_cast<double>(count)), x.element()));
    case 2:
      return Call(w, "cumsum").Tensor(x).Int(axis).None().Gives(x.type, Union(sum, x.bounds));
    default:
      return call("sum.dim_IntList").None().Gives(type, sum);
  }
}

Value Normalization(Writer& w) {
  if (w.dice().Percent(50)) {
    const Value x = FloatSubject(w, 1, 4, 100);
    const int64_t axis = w.dice().Percent(70) ? x.rank() - 1 : w.dice().Below(x.rank());
    return Call(w, "softmax.int")
        .Tensor(x)
        .Int(axis)
        .None()
        .Gives(x.type, Softmax(x.bounds, x.shape()[axis], x.element()));
  }
  const Value x = FloatSubject(w, 1, 4, 2);
  const ElementType type = x.element();
  const Dims last(x.shape().end() - (x.rank() > 1 && w.dice().Percent(20) ? 2 : 1),
                  x.shape().end());
  const Value weight = Operand(w, {type, last});
  const Value bias = Operand(w, {type, last});
  const Bounds scaled =
      Product(Normalized(x.bounds, ElementCount(last), 0.5, type), weight.bounds, type);
  return Call(w, "layer_norm")
      .Tensor(x)
      .Ints(last)
      .Tensor(weight)
      .Tensor(bias)
      .Float(0.5)
      .Bool(true)
      .Gives(x.type, Sum(scaled, bias.bounds, type));
}

Value Linear(Writer& w) {
  const Value x = FloatSubject(w, 2, 4);
  const ElementType element = x.element();
  const int64_t depth = x.shape().back();
  Type type = x.type;
  const int64_t columns = type.shape.back() =
      w.Extent(std::min(w.max_work(), 2 * w.max_elements() * depth) / x.type.count());
  const auto bounds = [&](const Bounds& start, const Value& weight) {
    return Total(start, Product(x.bounds, weight.bounds, element), depth, element);
  };
  if (w.dice().Percent(50)) {
    const Value weight = Operand(w, {element, {columns, depth}});
    const Value bias = Operand(w, {element, {columns}});
    return Call(w, "linear")
        .Tensor(x)
        .Tensor(weight)
        .Tensor(bias)
        .Gives(type, bounds(bias.bounds, weight));
  }
  Dims shape(x.shape().begin() + w.dice().Below(x.rank() - 1), x.shape().end() - 2);
  shape.insert(shape.end(), {depth, columns});
  const Value right = Operand(w, {element, shape});
  return Call(w, "matmul").Tensor(x).Tensor(right).Gives(type, bounds(Bounds::Of(0), right));
}

Value Attention(Writer& w) {
  Dice& dice = w.dice();
  const Value query = FloatSubject(w, 3, 4, 2);
  const ElementType element = query.element();
  const int rank = query.rank();
  const int64_t depth = query.shape().back();
  Type type = query.type;
  const int64_t keys = type.shape[rank - 2] =
      w.Extent(std::min(w.max_work(), 2 * w.max_elements() * depth) / query.type.count());
  const bool is_grouped = rank == 4 && type.shape[1] % 2 == 0 && dice.Percent(40);
  if (is_grouped) type.shape[1] /= 2;
  const Value key = Limit(w, Operand(w, type), 2);
  const Value value = Operand(w, type);
  Bounds scores = Total(Bounds::Of(0), Product(query.bounds, key.bounds, element), depth, element);
  scores = Product(scores, Bounds::Of(1 / std::sqrt(depth)), element);
  Call call(w, "scaled_dot_product_attention");
  call.Tensor(query).Tensor(key).Tensor(value);
  const bool is_masked = dice.Percent(40);
  if (is_masked) {
    const Value mask = Limit(
        w, Operand(w, {dice.Percent(50) ? kI1 : element, {query.shape()[rank - 2], keys}}), 4);
    if (mask.is_float()) scores = Sum(scores, mask.bounds, element);
    call.Tensor(mask);
  } else {
    call.None();
  }
  Bounds bounds = Loosely(Union(value.bounds, Bounds::Of(0)), element);
  bounds.absolute += bounds.magnitude() * Softmax(scores, keys, element).error() * 2;
  return call.Float(0)
      .Bool(!is_masked && dice.Percent(50))
      .None()
      .Bool(is_grouped)
      .Gives(query.type, bounds);
}

Value Window(Writer& w) {
  Dice& dice = w.dice();
  const Value x = FloatSubject(w, 4, 4);
  const ElementType element = x.element();
  const int64_t kind = dice.Below(5);
  Type type = x.type;
  Dims window;
  Dims strides;
  Dims padding;
  Dims dilations;
  for (const int axis : {2, 3}) {
    const int64_t size =
        window.emplace_back(std::min<int64_t>(dice.OneOf({1, 2, 3, 3, 5}), type.shape[axis]));
    const int64_t stride = strides.emplace_back(dice.OneOf({1, 1, 2}));
    const int64_t room = type.shape[axis] + 2 * padding.emplace_back(dice.Between(0, size / 2));
    const int64_t dilation =
        dilations.emplace_back(kind > 1 && 2 * size <= room && dice.Percent(20) ? 2 : 1);
    type.shape[axis] = (room - 1 - (size - 1) * dilation) / stride + 1;
  }
  if (kind == 0) {
    return Call(w, "max_pool2d")
        .Tensor(x)
        .Ints(window)
        .Ints(strides)
        .Ints(padding)
        .Ints(dilations)
        .Bool(false)
        .Gives(type, x.bounds);
  }
  if (kind == 1) {
    return Call(w, "avg_pool2d")
        .Tensor(x)
        .Ints(window)
        .Ints(strides)
        .Ints(padding)
        .Bool(false)
        .Bool(dice.Percent(50))
        .None()
        .Gives(type, Loosely(Union(x.bounds, Bounds::Of(0)), element));
  }
  const int64_t channels = x.shape()[1];
  const int64_t groups = dice.Percent(25)                        ? channels
                         : channels % 2 == 0 && dice.Percent(30) ? 2
                                                                 : 1;
  const int64_t filters = type.shape[1] =
      groups * (groups > 2 ? dice.Between(1, 2)
                           : w.Extent(std::min<int64_t>(w.max_work() / 3 / x.type.count(), 130)));
  const Value weight = Operand(w, {element, {filters, channels / groups, window[0], window[1]}});
  const Value bias = Operand(w, {element, {filters}});
  const Value y = Call(w, "convolution")
                      .Tensor(x)
                      .Tensor(weight)
                      .Tensor(bias)
                      .Ints(strides)
                      .Ints(padding)
                      .Ints(dilations)
                      .Bool(false)
                      .Ints({0, 0})
                      .Int(groups)
                      .Gives(type, Total(bias.bounds, Product(x.bounds, weight.bounds, element),
                                         weight.type.count() / filters, element));
  if (dice.Percent(50)) return y;

  const Values p = {w.Fresh(bias.type), w.Fresh(bias.type), w.Fresh(bias.type),
                    Positive(w, w.Fresh(bias.type))};
  const Bounds factor = Product(p[0].bounds, Smooth(p[3].bounds, 0, 1.5, 1.5, element), element);
  Bounds bounds = Sum(Product(Sum(y.bounds, Negated(p[2].bounds), element), factor, element),
                      p[1].bounds, element);
  // With the factor folded into the weights, the sum is no longer exact.
  bounds.absolute += Total({}, Product(Product(x.bounds, weight.bounds, element), factor, element),
                           weight.type.count() / filters, element)
                         .error();
  return Call(w, "batch_norm")
      .Tensor(y)
      .Tensor(p[0])
      .Tensor(p[1])
      .Tensor(p[2])
      .Tensor(p[3])
      .Bool(false)
      .Float(0.1)
      .Float(1e-5)
      .Bool(false)
      .Gives(type, bounds);
}

Value Movement(Writer& w) {
  Dice& dice = w.dice();
  const Value x = w.Subject(1, 5);
  const int64_t axis = dice.Below(x.rank());
  const int64_t extent = x.shape()[axis];
  Type type = x.type;
  switch (dice.Below(8)) {
    case 0: {
      const Dims order = dice.Permutation(x.rank());
      return Call(w, "permute")
          .Tensor(x)
          .Ints(order)
          .Gives(type.With(Permuted(x.shape(), order)), x.bounds);
    }
    case 1:
      type.shape = RandomReshaping(w, x.shape());
      return Call(w, "reshape").Tensor(x).Ints(type.shape).Gives(type, x.bounds);
    case 2: {
      const int64_t start = dice.Below(extent);
      const int64_t step = dice.OneOf({1, 1, 2, 3});
      type.shape[axis] = CeilDiv(extent - start, step);
      return Call(w, "slice.Tensor")
          .Tensor(x)
          .Int(axis)
          .Int(start)
          .Int(INT64_MAX)
          .Int(step)
          .Gives(type, x.bounds);
    }
    case 3: {
      const Value other = Operand(w, type);
      type.shape[axis] *= 2;
      return Call(w, "cat")
          .Tensors({x, other})
          .Int(axis)
          .Gives(type, Union(x.bounds, other.bounds));
    }
    case 4:
      return Call(w, "flip").Tensor(x).Ints({axis}).Gives(type, x.bounds);
    case 5:
      return Call(w, "roll")
          .Tensor(x)
          .Ints({dice.Between(-5, 5)})
          .Ints({axis})
          .Gives(type, x.bounds);
    case 6: {
      const Dims padding = {dice.Below(3), dice.Below(3)};
      type.shape.back() += padding[0] + padding[1];
      return Call(w, "constant_pad_nd")
          .Tensor(x)
          .Ints(padding)
          .Int(1)
          .Gives(type, Union(x.bounds, Bounds::Of(1)));
    }
    default: {
      const Value chosen = Operand(w, {kI64, {type.shape[axis] = w.Extent(2 * extent)}});
      const Value indices =
          Binary(w, "arith.remui", chosen, w.Integer(chosen.type, extent + w.program().may_fault));
      return Call(w, "index_select").Tensor(x).Int(axis).Tensor(indices).Gives(type, x.bounds);
    }
  }
}

}  // namespace

Value TorchStep(Writer& w) {
  return w.dice().OneOf({Activation, Arithmetic, Arithmetic, Reduction, Normalization, Linear,
                         Linear, Attention, Window, Movement, Movement})(w);
}

}  // namespace runir::random
