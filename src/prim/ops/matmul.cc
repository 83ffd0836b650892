#include "src/prim/ops/matmul.h"

#include <algorithm>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// The view of `x` with an axis for each of `order`.
View AlignLabels(const View& x, const Dims& labels, const Dims& order) {
  Dims extents(order.size(), 1);
  std::vector<Layout::Affine> coordinates(x.rank(), {Dims(order.size())});
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t place = std::ranges::find(order, labels[axis]) - order.begin();
    const int64_t first = std::ranges::find(labels, labels[axis]) - labels.begin();
    if (x.shape()[first] != x.shape()[axis]) FailInvalid("a repeated label has two extents");
    extents[place] = x.shape()[axis];
    coordinates[axis].coefficients[place] = 1;
  }
  return x.With(x.layout.Reindex(extents, coordinates));
}

}  // namespace

View Contract(Builder& b, const View& lhs, const View& rhs, const Dims& axes, ElementType type,
              const std::optional<View>& init) {
  const ElementType wide = type.is_bool() ? kSignedI64 : ComputeType(type);
  const Dims extents = BroadcastShapes(lhs.shape(), rhs.shape());
  return b.BuildNest(
      extents, {Broadcast(lhs, extents), Broadcast(rhs, extents)},
      {ReducedOutput(init ? To(b, *init, wide) : Full(b, {}, wide, 0), extents, axes)},
      [&](const Builder::Point& point) {
        const std::vector<Scalar> factors = CastAll(point.inputs, wide);
        return std::vector{point.accumulators[0] + factors[0] * factors[1]};
      })[0];
}

View BatchMatmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
                 const std::optional<View>& init) {
  if (Last(lhs.shape(), 2)[1] != Last(rhs.shape(), 2)[0]) {
    FailInvalid("cannot multiply matrices of shapes {} and {}", DimsToString(lhs.shape()),
                DimsToString(rhs.shape()));
  }
  const View rows = Unsqueeze(lhs, lhs.rank() - 1);
  const View columns = Unsqueeze(TransposeMatrices(rhs), rhs.rank() - 2);
  const Dims depth = {std::max(lhs.rank(), rhs.rank())};
  const auto start = init ? std::optional(Unsqueeze(*init, init->rank())) : std::nullopt;
  return Squeeze(Contract(b, rows, columns, depth, type, start), depth);
}

View Matmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
            std::optional<View> init) {
  const bool left_is_vector = lhs.rank() == 1;
  const bool right_is_vector = rhs.rank() == 1;
  if (init && right_is_vector) init = Unsqueeze(*init, init->rank());
  if (init && left_is_vector && init->rank() > 0) init = Unsqueeze(*init, init->rank() - 1);
  View product = BatchMatmul(b, left_is_vector ? Unsqueeze(lhs, 0) : lhs,
                             right_is_vector ? Unsqueeze(rhs, 1) : rhs, type, init);
  if (left_is_vector) product = Squeeze(product, {product.rank() - 2});
  return right_is_vector ? Squeeze(product, {product.rank() - 1}) : product;
}

View TensorDot(Builder& b, View lhs, View rhs, const Dims& left_axes, const Dims& right_axes,
               ElementType type) {
  if (left_axes.size() != right_axes.size()) FailInvalid("the lists of dims must have one length");
  const int summed = static_cast<int>(left_axes.size());
  const int left_free = lhs.rank() - summed;
  const int right_free = rhs.rank() - summed;
  lhs = MoveAxes(lhs, left_axes, AxisRange(left_free, lhs.rank()));
  rhs = MoveAxes(rhs, right_axes, AxisRange(right_free, rhs.rank()));
  for (int i = 0; i < right_free; ++i) lhs = Unsqueeze(lhs, left_free);
  const Dims axes = AxisRange(left_free + right_free, lhs.rank());
  return Squeeze(Contract(b, lhs, rhs, axes, type), axes);
}

View ContractAll(Builder& b, const Views& factors, const Dims& summed, ElementType type) {
  View result = To(b, factors[0], type);
  if (factors.size() == 1 && !summed.empty()) result = Sum(b, result, summed);
  for (int next = 1; next < std::ssize(factors); ++next) {
    Dims axes = summed;
    std::erase_if(axes, [&](int64_t axis) {
      return std::any_of(factors.begin() + next + 1, factors.end(),
                         [&](const View& later) { return later.shape()[axis] != 1; });
    });
    result = Contract(b, result, factors[next], axes, type);
  }
  return To(b, Squeeze(result, summed), type);
}

View Einsum(Builder& b, Views operands, const std::vector<Dims>& labels, const Dims& result,
            ElementType type) {
  Dims order = result;
  for (const Dims& own : labels) {
    for (int64_t label : own) {
      if (std::ranges::count(order, label) == 0) order.push_back(label);
    }
  }
  for (size_t i = 0; i < operands.size(); ++i)
    operands[i] = AlignLabels(operands[i], labels[i], order);
  return ContractAll(b, operands, AxisRange(std::ssize(result), std::ssize(order)), type);
}

}  // namespace runir::prim
