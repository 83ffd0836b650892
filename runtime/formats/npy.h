// NumPy's file formats.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runir/tensor.h"

namespace runir {

// The arrays of an npy file, which may hold several one after another, or of an npz file, in the
// order stored. Takes versions 1 to 3, either byte order and either axis order. Throws.
std::vector<Tensor> DecodeNpy(std::string_view bytes);

// Writes arrays one after another, following `prefix`. NumPy has no bf16 or odd integer widths, so
// those widen.
void WriteNpyFile(const std::string& path, std::span<const Tensor> tensors,
                  std::string_view prefix = {});

}  // namespace runir
