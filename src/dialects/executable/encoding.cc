#include "src/dialects/executable/encoding.h"

#include <algorithm>
#include <set>

#include "src/dialects/bytes.h"
#include "src/prim/ops/assemble.h"

namespace runir::dialects {

Encoding::Encoding(ir::Type tensor) : type_(tensor.ScalarOrThrow()) {
  const ir::Attribute encoding = tensor.layout();
  if (!encoding.is(ir::AttributeKind::kDialect)) return;
  const auto refuse = [&] {
    FailUnsupported("the encoding {} is not supported", encoding.ToString());
  };
  if (encoding.dialect_name() == "iree_encoding.padding") refuse();
  if (encoding.dialect_name() != "iree_encoding.layout") return;

  const ir::Attribute layouts = encoding.Parameter(size_t{0});
  if (!layouts.is(ir::AttributeKind::kArray) || layouts.AsArray().size() != 1) refuse();
  const ir::Attribute layout = layouts.AsArray()[0];
  if (layout.dialect_name().starts_with("iree_encoding.identity")) return;
  const ir::Attribute configuration = layout.Parameter("configuration");
  const ir::Attribute info =
      configuration ? configuration.Parameter("encoding_info") : configuration;
  if (!info) refuse();
  for (const ir::NamedAttribute& field : info.AsDictionary()) {
    Dims* list = field.name == "innerDimsPos"     ? &tiled_axes_
                 : field.name == "innerTileSizes" ? &tiles_
                 : field.name == "outerDimsPerm"  ? &outer_order_
                                                  : nullptr;
    list != nullptr ? void(*list = field.value.AsInts()) : refuse();
  }
  for (const int64_t axis : tiled_axes_) CheckedAxis(axis, tensor.rank());
  if (tiles_.size() != std::set(tiled_axes_.begin(), tiled_axes_.end()).size() ||
      tiles_.size() != tiled_axes_.size() ||
      std::ranges::any_of(tiles_, [](int64_t tile) { return tile < 1 || tile > INT32_MAX; }) ||
      (!outer_order_.empty() && !std::ranges::is_permutation(outer_order_, Iota(tensor.rank())))) {
    refuse();
  }
}

Dims Encoding::Padded(const Dims& shape) const {
  ElementCount(shape);  // Throws for extents too large to round up.
  Dims padded = shape;
  for (size_t i = 0; i < tiles_.size(); ++i)
    padded[tiled_axes_[i]] = RoundUp(shape[tiled_axes_[i]], tiles_[i]);
  return padded;
}

Layout Encoding::Tiles(const Dims& shape) const {
  const Dims padded = Padded(shape);
  Layout split = {.shape = Dims(2 * shape.size(), 1), .strides = Dims(2 * shape.size())};
  int64_t stride = 1;
  const auto add = [&](int64_t axis, int64_t extent) {
    split.shape[axis] = extent;
    split.strides[axis] = std::exchange(stride, ElementCount(Dims{stride, extent}));
  };
  for (size_t i = tiles_.size(); i-- > 0;) add(2 * tiled_axes_[i] + 1, tiles_[i]);
  for (size_t i = shape.size(); i-- > 0;) {
    const int64_t axis = outer_order_.empty() ? i : outer_order_[i];
    add(2 * axis, padded[axis] / split.shape[2 * axis + 1]);
  }
  return split;
}

int64_t Encoding::ByteCount(const Dims& shape) const {
  return ElementCount(Padded(shape)) * UnpackedType(type_).bytes();
}

MemRef Encoding::In(Builder& b, const MemRef& bytes, const Scalar& start, const Dims& shape) const {
  return ElementsIn(b, bytes, start, UnpackedType(type_), Padded(shape))
      .With(Layout::RowMajor(shape));
}

View Encoding::Load(Builder& b, const MemRef& tensor) const {
  if (!is_tiled() || !tensor.bytes) return lower::Load(b, tensor);
  View values =
      b.Reshape(lower::Load(b, tensor.With(Tiles(tensor.shape()))), Padded(tensor.shape()));
  values.layout.shape = tensor.shape();
  return values;
}

void Encoding::Store(Builder& b, const MemRef& tensor, const View& values) const {
  if (!is_tiled() || !tensor.bytes) return lower::Store(b, tensor, values);
  Dims excess = Padded(tensor.shape());
  for (size_t axis = 0; axis < excess.size(); ++axis) excess[axis] -= tensor.shape()[axis];
  const View padded =
      prim::Pad(b, values, Dims(excess.size()), excess, Scalar::FromBits(values.type, 0));
  const MemRef tiles = tensor.With(Tiles(tensor.shape()));
  lower::Store(b, tiles, b.Reshape(padded, tiles.shape()));
}

}  // namespace runir::dialects
