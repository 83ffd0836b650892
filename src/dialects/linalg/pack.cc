// linalg.pack and unpack, as a pad or a crop, a reshape and a transpose.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/support.h"

namespace runir::dialects {
namespace {

// How a packed shape relates to the plain one. Its last extents are the tile sizes.
struct Tiling {
  Dims padded;  // The plain shape, in whole tiles.
  Dims split;   // The same, with each tiled axis followed by its tile's.
  Dims order;   // Axis i of the packed shape is axis order[i] of `split`.
};

class Packing {
 public:
  explicit Packing(const ir::Op& op)
      : tiled_axes_(op.attribute("inner_dims_pos").AsInts()),
        outer_order_(OptionalInts(op, "outer_dims_perm")),
        tiles_(op.attribute("static_inner_tiles").AsInts()) {}

  // `rank` is the plain shape's.
  Tiling TilingOf(OpContext& c, int rank, const Dims& packed) const {
    const Dims outer_order = outer_order_.empty() ? Iota(rank) : outer_order_;
    if (packed.size() != rank + tiled_axes_.size() ||
        !std::ranges::is_permutation(outer_order, Iota(rank))) {
      FailInvalid("the packed shape {} does not suit the op's attributes", DimsToString(packed));
    }
    const ScalarList dynamic = TrailingScalars(c, DynamicCount(tiles_));
    Scalars rest = dynamic;
    CheckSameShape(c, MixedInts(c.builder(), tiles_, rest), {packed.begin() + rank, packed.end()});

    Tiling tiling = {.order = Dims(packed.size(), -1)};
    const auto add = [&](size_t packed_axis) {
      tiling.order[packed_axis] = tiling.split.size();
      tiling.split.push_back(packed[packed_axis]);
      return packed[packed_axis];
    };
    for (int axis = 0; axis < rank; ++axis) {
      Dims factors = {add(std::ranges::find(outer_order, axis) - outer_order.begin())};
      const auto tile = std::ranges::find(tiled_axes_, axis);
      if (tile != tiled_axes_.end()) factors.push_back(add(rank + (tile - tiled_axes_.begin())));
      tiling.padded.push_back(ElementCount(factors));
    }
    if (tiling.split.size() != packed.size()) {
      FailInvalid("inner_dims_pos must name different dimensions of the unpacked shape");
    }
    return tiling;
  }

  bool HasPadding(const OpContext& c) const { return c.operand_count() > 2 + DynamicCount(tiles_); }

 private:
  Dims tiled_axes_;
  Dims outer_order_;
  Dims tiles_;
};

// How much longer the whole tiles are, along each axis.
Dims Excess(const OpContext& c, const Tiling& tiling, const Dims& plain) {
  Dims excess;
  for (size_t axis = 0; axis < plain.size(); ++axis) {
    excess.push_back(tiling.padded[axis] - plain[axis]);
    if (excess.back() < 0) {
      FailShapes(c, fmt::format("tiles that cover {} are too few for the shape {}",
                                DimsToString(tiling.padded), DimsToString(plain)));
    }
  }
  return excess;
}

Handler PreparePack(const ir::Op& op) {
  return [packing = Packing(op)](OpContext& c) {
    Builder& b = c.builder();
    View source = TensorOperand(c, 0);
    const Tiling tiling = packing.TilingOf(c, source.rank(), c.operand(1).shape());
    if (tiling.padded != source.shape()) {
      const Dims excess = Excess(c, tiling, source.shape());
      if (!packing.HasPadding(c)) {
        FailShapes(c, fmt::format("the shape {} needs a padding_value to fill its tiles",
                                  DimsToString(source.shape())));
      }
      source = prim::Pad(b, source, Dims(source.rank()), excess, c.scalar(2));
    }
    const View split = b.Reshape(source, tiling.split);
    DeliverOutputs(c, 1, {split.With(split.layout.Permute(tiling.order))});
  };
}

Handler PrepareUnpack(const ir::Op& op) {
  return [packing = Packing(op)](OpContext& c) {
    const View source = TensorOperand(c, 0);
    const Dims& shape = c.operand(1).shape();
    const Tiling tiling = packing.TilingOf(c, shape.size(), source.shape());
    Excess(c, tiling, shape);
    Dims inverse(tiling.order.size());
    for (size_t i = 0; i < inverse.size(); ++i) inverse[tiling.order[i]] = i;
    View plain = c.builder().Reshape(source.With(source.layout.Permute(inverse)), tiling.padded);
    plain.layout.shape = shape;
    DeliverOutputs(c, 1, {std::move(plain)});
  };
}

}  // namespace

void AddLinalgPackOps(OpTable& table) {
  constexpr std::string_view kAttributes = "inner_dims_pos outer_dims_perm static_inner_tiles";
  table.AddPrepared("linalg.pack", PreparePack, kCopiesIntoSecond)
      .Expect("shaped<T>, shaped<T>, scalar?, index... -> tensor<T>?", kAttributes);
  table.AddPrepared("linalg.unpack", PrepareUnpack, kCopiesIntoSecond)
      .Expect("shaped<T>, shaped<T>, index... -> tensor<T>?", kAttributes);
}

}  // namespace runir::dialects
