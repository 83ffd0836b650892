#include "src/dialects/torch/indexing.h"
#include "src/prim/ops/gather.h"

#include <algorithm>

namespace runir::torch {

AdvancedIndex::AdvancedIndex(Builder& b, const View& x, const Argument& list) {
  int axis = 0;
  for (const Argument& item : list.Items()) {
    const std::optional<View> index = item ? std::optional(item.IndexTensor()) : std::nullopt;
    const bool is_mask = index && index->type.is_unsigned() && index->type.bits <= 8;
    if (is_mask && index->rank() == 0) item.Unimplemented("a 0-d mask");
    if (axis + (is_mask ? index->rank() : 1) > x.rank()) {
      list.Invalid("has too many items for the shape {}", DimsToString(x.shape()));
    }
    if (is_mask) {
      CheckShape("a mask's shape", index->shape(), Part(x.shape(), axis, axis + index->rank()));
      for (const View& coordinates : NonzeroCoordinates(b, *index)) {
        indices.push_back(coordinates);
        axes.push_back(axis++);
      }
      continue;
    }
    if (index) {
      const int64_t extent = x.shape()[axis];
      indices.push_back(
          MapTo(b, {*index}, kLong, [&](Scalars e) { return WrapIndex(e[0], extent); }));
      axes.push_back(axis);
    }
    ++axis;
  }

  Dims shape;
  for (const View& index : indices) shape = prim::BroadcastShapes(shape, index.shape());
  for (View& index : indices) index = Broadcast(index, shape);
  const bool are_adjacent = !axes.empty() && axes.back() - axes[0] + 1 == std::ssize(axes);
  first = are_adjacent ? static_cast<int>(axes[0]) : 0;
  for (int kept = 0; kept < x.rank(); ++kept) {
    if (std::ranges::count(axes, kept) == 0) result_shape.push_back(x.shape()[kept]);
  }
  result_shape.insert(result_shape.begin() + first, shape.begin(), shape.end());
}

}  // namespace runir::torch
