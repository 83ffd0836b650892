// Each operand of these ops is described by a letter for each of its axes.
#include <algorithm>
#include <cctype>
#include <map>
#include <string>
#include <string_view>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

struct Signature {
  std::string op;
  std::string left;
  std::string right;
  std::string result;
};

const Signature kMatmuls[] = {
    {"matmul", "mk", "kn", "mn"},
    {"matmul", "mk", "kn", "mn"},
    {"matmul", "mk", "kn", "mn"},
    {"batch_matmul", "bmk", "bkn", "bmn"},
    {"batch_matmul", "bmk", "bkn", "bmn"},
    {"batch_reduce_matmul", "bmk", "bkn", "mn"},
    {"matvec", "mk", "k", "m"},
    {"vecmat", "k", "kn", "n"},
    {"dot", "k", "k", ""},
};

// D, H and W are the spatial axes, each of which has three extents.
const Signature kConvolutions[] = {
    {"conv_2d_nchw_fchw", "ncHW", "fcHW", "nfHW"},
    {"conv_2d_nchw_fchw", "ncHW", "fcHW", "nfHW"},
    {"conv_2d_nchw_fchw", "ncHW", "fcHW", "nfHW"},
    {"conv_2d_nhwc_hwcf", "nHWc", "HWcf", "nHWf"},
    {"conv_2d_nhwc_hwcf", "nHWc", "HWcf", "nHWf"},
    {"conv_2d_nhwc_fhwc", "nHWc", "fHWc", "nHWf"},
    {"conv_2d_ngchw_gfchw", "ngcHW", "gfcHW", "ngfHW"},
    {"depthwise_conv_2d_nchw_chw", "ncHW", "cHW", "ncHW"},
    {"depthwise_conv_2d_nhwc_hwc", "nHWc", "HWc", "nHWc"},
    {"depthwise_conv_2d_nhwc_hwcm", "nHWc", "HWcg", "nHWcg"},
    {"conv_1d_ncw_fcw", "ncW", "fcW", "nfW"},
    {"conv_1d_nwc_wcf", "nWc", "Wcf", "nWf"},
    {"conv_3d_ncdhw_fcdhw", "ncDHW", "fcDHW", "nfDHW"},
};

const Signature kPools[] = {
    {"pooling_nchw_max", "ncHW", "HW", "ncHW"}, {"pooling_nchw_sum", "ncHW", "HW", "ncHW"},
    {"pooling_nhwc_max", "nHWc", "HW", "nHWc"}, {"pooling_nhwc_min", "nHWc", "HW", "nHWc"},
    {"pooling_nhwc_sum", "nHWc", "HW", "nHWc"}, {"pooling_ncw_max", "ncW", "W", "ncW"},
};

using Extents = std::map<char, int64_t>;

Dims ShapeOf(std::string_view letters, const Extents& extents) {
  Dims shape;
  for (const char letter : letters) shape.push_back(extents.at(letter));
  return shape;
}

// The left operand, which is not an i1.
Value Left(Writer& w, const Signature& signature, Extents& extents) {
  const int rank = static_cast<int>(signature.left.size());
  Value x = w.Subject(rank, rank);
  if (x.element().is_bool()) x = Convert(w, x, w.FloatType());
  for (int i = 0; i < rank; ++i) extents[signature.left[i]] = x.shape()[i];
  return Limit(w, x, x.element() == kF16 ? 2 : 256);
}

// Chooses the extents that are still open, and gives the number of terms in each sum.
int64_t ChooseRest(Writer& w, const Signature& signature, Extents& extents) {
  const auto size = [&](const std::string& letters) {
    int64_t count = 1;
    for (const char letter : letters) count *= extents.contains(letter) ? extents[letter] : 1;
    return count;
  };
  int64_t work = size(signature.left);
  for (const char letter : signature.right + signature.result) {
    if (extents.contains(letter)) continue;
    const int64_t largest = std::max(size(signature.right), size(signature.result));
    const int64_t room = std::min(w.max_work() / work, 2 * w.max_elements() / largest);
    work *= extents[letter] = w.Extent(room);
  }
  return work / size(signature.result);
}

ElementType AccumulatorFor(Writer& w, ElementType type) {
  if (type.bits >= 32) return type;
  return w.dice().Percent(25) ? type : type.is_float() ? kF32 : kI32;
}

Value Init(Writer& w, const Type& type) {
  return w.dice().Percent(70) ? Filled(w, type, 0) : Operand(w, type);
}

Value NamedOp(Writer& w, const std::string& head, const Value& a, const Value& b, const Value& init,
              const Bounds& bounds) {
  return w.Op(init.type, bounds, "linalg.{} ins({} : {}) outs({} : {}) -> {}", head, Names({a, b}),
              Types({a, b}), init, init.type, init.type);
}

Value NamedContraction(Writer& w, const std::string& head, const Value& a, const Value& b,
                       const Value& init, int64_t terms) {
  const ElementType type = init.element();
  return NamedOp(w, head, a, b, init,
                 Total(init.bounds, Product(a.bounds, b.bounds, type), terms, type));
}

// The operands of an op that slides a window.
struct Windowed {
  std::string head;
  Value input;
  Extents window;
  Extents result;
};

// Puts gaps between the pixels, as a transposed convolution does.
Value Spread(Writer& w, const Value& x, std::string_view letters, double filling) {
  Type type = x.type;
  Dims offsets(x.rank());
  Dims strides(x.rank(), 1);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (!std::isupper(letters[axis])) continue;
    offsets[axis] = w.dice().Below(4);
    strides[axis] = w.dice().OneOf({1, 2, 2, 2, 3});
    type.shape[axis] =
        offsets[axis] + (x.shape()[axis] - 1) * strides[axis] + w.dice().Between(1, 3);
  }
  if (type.count() > 2 * w.max_elements()) return x;
  const Value around = Filled(w, type, filling);
  return w.Op(type, Union(x.bounds, around.bounds),
              "tensor.insert_slice {} into {}[{}] [{}] [{}] : {} into {}", x, around, List(offsets),
              List(x.shape()), List(strides), x.type, type);
}

Windowed SlideWindow(Writer& w, const Signature& signature, double padding) {
  Dice& dice = w.dice();
  Windowed op;
  op.input = Left(w, signature, op.window);
  op.result = op.window;
  const int rank = op.input.rank();
  const bool is_spread = dice.Percent(25);
  if (is_spread) op.input = Spread(w, op.input, signature.left, padding);
  const bool is_padded = dice.Percent(is_spread ? 10 : 60);
  const bool is_pointwise = dice.Percent(15);
  Dims low(rank);
  Dims high(rank);
  Dims strides;
  Dims dilations;
  for (int axis = 0; axis < rank; ++axis) {
    const char letter = signature.left[axis];
    if (!std::isupper(letter)) continue;
    if (is_padded) {
      low[axis] = dice.OneOf({0, 1, 1, 1, 2, 3});
      high[axis] = dice.Percent(70) ? low[axis] : dice.Below(3);
    }
    const int64_t extent = op.input.shape()[axis] + low[axis] + high[axis];
    strides.push_back(dice.OneOf({1, 1, 1, 2, 2, 3}));
    dilations.push_back(dice.OneOf({1, 1, 1, 1, 2, 3}));
    const int64_t wanted = is_pointwise ? 1 : dice.OneOf({1, 2, 3, 3, 3, 5});
    op.window[letter] = std::min(wanted, (extent - 1) / dilations.back() + 1);
    op.result[letter] =
        (extent - 1 - (op.window[letter] - 1) * dilations.back()) / strides.back() + 1;
  }
  if (is_padded) {
    op.input = Pad(w, op.input, low, high, w.Constant(Type::Scalar(op.input.element()), padding));
  }
  op.head = fmt::format(
      "{0} {{dilations = dense<[{1}]> : vector<{3}xi64>, strides = dense<[{2}]> : "
      "vector<{3}xi64>}}",
      signature.op, List(dilations), List(strides), strides.size());
  return op;
}

}  // namespace

Value MatmulStep(Writer& w) {
  const Signature& signature = w.dice().From(kMatmuls);
  Extents extents;
  Value left = Left(w, signature, extents);
  const int64_t terms = ChooseRest(w, signature, extents);
  // MLIR 19 rejects this one op on mixed types.
  const ElementType type =
      signature.op == "batch_reduce_matmul" ? left.element() : AccumulatorFor(w, left.element());
  const auto multiply = [&] {
    const Value right = Operand(w, left.type.With(ShapeOf(signature.right, extents)));
    const Value init = Init(w, {type, ShapeOf(signature.result, extents)});
    return RandomEpilogue(w, NamedContraction(w, signature.op, left, right, init, terms));
  };
  // Several projections of one input.
  while (w.dice().Percent(15)) w.Offer(multiply());
  return multiply();
}

Value ContractionStep(Writer& w) {
  Dice& dice = w.dice();
  Signature signature = dice.OneOf<Signature>({{"", "mk", "kn", "mn"},
                                               {"", "bmk", "kn", "bmn"},
                                               {"", "bmk", "bkn", "bmn"},
                                               {"", "mkl", "kln", "mn"},
                                               {"", "mk", "khn", "mhn"},
                                               {"", "bhmk", "bhnk", "bhmn"},
                                               {"", "mkl", "kn", "mn"},
                                               {"", "mk", "mk", "m"},
                                               {"", "m", "n", "mn"}});
  std::string loops = signature.left;
  for (const char letter : signature.right) {
    if (loops.find(letter) == std::string::npos) loops += letter;
  }
  dice.Shuffle(loops);
  for (std::string* letters : {&signature.left, &signature.right, &signature.result}) {
    if (dice.Percent(35)) dice.Shuffle(*letters);
  }
  Extents extents;
  const Value left = Left(w, signature, extents);
  const int64_t terms = ChooseRest(w, signature, extents);
  const ElementType type = AccumulatorFor(w, left.element());
  const auto along = [&](const Value& tensor, const std::string& letters) {
    Dims axes;
    for (const char letter : letters) axes.push_back(static_cast<int64_t>(loops.find(letter)));
    return Along(tensor, axes);
  };
  const ElementType right_type = dice.Percent(80) ? left.element() : dice.OneOf({kF16, kBF16, kI8});
  const Value right = Operand(w, {right_type, ShapeOf(signature.right, extents)});
  const Value init = Init(w, {type, ShapeOf(signature.result, extents)});
  const auto body = [&](const Values& in) {
    Value a = Convert(w, in[0], type);
    Value b = Convert(w, in[1], type);
    // Each miss leaves the shape of a contraction, with another meaning.
    const int64_t miss = dice.Below(14);
    if (miss == 0) a = Tame(w, RandomExpression(w, {a}, type, 1));
    if (miss == 1) b = a;
    Value term = miss == 2 ? Add(w, a, b) : Multiply(w, a, b);
    if (miss == 3) term = Tame(w, RandomExpression(w, {term}, type, 1));
    if (miss == 4) return Values{Extreme(w, true, in[2], term)};
    const Bounds total =
        Total(in[2].bounds, miss == 5 ? Negated(term.bounds) : term.bounds, terms, type);
    return Values{(miss == 5 ? Subtract : Add)(w, in[2], term).With(total)};
  };
  return RandomEpilogue(w, Generic(w, static_cast<int>(loops.size()),
                                   {along(left, signature.left), along(right, signature.right)},
                                   {along(init, signature.result)}, body)[0]);
}

Value ConvolutionStep(Writer& w) {
  const Signature& signature = w.dice().From(kConvolutions);
  Value x;
  // Layouts are chosen across layers, so make some chains.
  for (bool more = true; more;
       more = signature.left.size() == signature.result.size() && w.dice().Percent(30)) {
    if (!x.name.empty()) w.Offer(x);
    Windowed op = SlideWindow(w, signature, w.dice().Percent(90) ? 0 : 1);
    int64_t terms = 1;
    for (const char letter : signature.right) {
      if (!op.window.contains(letter)) {
        op.result[letter] = op.window[letter] =
            w.Extent(std::min<int64_t>(w.max_work() / 3 / op.input.type.count(), 130));
      } else if (std::isupper(letter) || signature.result.find(letter) == std::string::npos) {
        terms *= op.window[letter];
      }
    }
    const Value filter = Operand(w, op.input.type.With(ShapeOf(signature.right, op.window)));
    const Value init =
        Init(w, {AccumulatorFor(w, filter.element()), ShapeOf(signature.result, op.result)});
    x = RandomEpilogue(w, NamedContraction(w, op.head, op.input, filter, init, terms));
  }
  return x;
}

Value PoolStep(Writer& w) {
  const Signature& signature = w.dice().From(kPools);
  const bool sums = signature.op.ends_with("sum");
  const double start = sums ? 0 : signature.op.ends_with("max") ? -8 : 8;
  const Windowed op = SlideWindow(w, signature, w.dice().Percent(70) ? start : 0.5);
  const Value window = Empty(w, op.input.type.With(ShapeOf(signature.right, op.window)));
  const Value init = Filled(w, op.input.type.With(ShapeOf(signature.result, op.result)), start);
  const Bounds bounds =
      sums ? Total(init.bounds, op.input.bounds, window.type.count(), init.element())
           : Union(init.bounds, op.input.bounds);
  return RandomEpilogue(w, NamedOp(w, op.head, op.input, window, init, bounds));
}

}  // namespace runir::random
