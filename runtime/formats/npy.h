// NumPy's file formats.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runir/tensor.h"
#include "runtime/file.h"

namespace runir {

struct NamedArray {
  std::string name;  // Empty in an npy file.
  Tensor tensor;
};

// The arrays of an npy file, which may hold several one after another, or of an npz file, in the
// order stored. Takes versions 1 to 3, either byte order and either axis order. Large arrays share
// the memory of `owner`, if there is one. Throws.
std::vector<NamedArray> DecodeNpy(std::string_view bytes,
                                  const std::shared_ptr<const void>& owner = nullptr);

// Maps a file of bare elements. Throws if it is an npy file, whose header would be read as some.
FileBytes MapRawFile(const std::string& path);

// Writes arrays one after another, following `prefix`, which is an earlier file. A path that ends
// in ".npz" gets an archive, whose arrays are arr_0, arr_1 and so on. NumPy has no bf16 or odd
// integer widths, so those widen.
void WriteNpyFile(const std::string& path, std::span<const Tensor> tensors,
                  std::string_view prefix = {});

}  // namespace runir
