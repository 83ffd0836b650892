// How IREE lays a tensor out in a buffer of bytes: row-major, or in tiles if its encoding is a
// layout. Any other encoding only promises that there will be one.
#pragma once

#include "src/dialects/support.h"

namespace runir::dialects {

class Encoding {
 public:
  // Throws for a layout that is not known.
  explicit Encoding(ir::Type tensor);

  ElementType type() const { return type_; }
  bool is_tiled() const { return !tiles_.empty() || !outer_order_.empty(); }
  int64_t ByteCount(const Dims& shape) const;
  // The tensor at `start`. If it is tiled, only Load and Store find its elements.
  MemRef In(Builder& b, const MemRef& bytes, const Scalar& start, const Dims& shape) const;

  // A memref that does not lie in bytes is never tiled. Store pads the tiles with zeros.
  View Load(Builder& b, const MemRef& tensor) const;
  void Store(Builder& b, const MemRef& tensor, const View& values) const;

 private:
  // The stored elements, with each axis split into its tiles and the places in one.
  Layout Tiles(const Dims& shape) const;
  Dims Padded(const Dims& shape) const;

  ElementType type_;
  Dims tiled_axes_;
  Dims tiles_;
  Dims outer_order_;
};

}  // namespace runir::dialects
