#pragma once

#include <string>

#include "src/tools/extract/slice.h"

namespace runir::tools {

struct SliceText {
  std::string function;  // Its name.
  std::string text;
};

// A module whose one public function computes the slice. The ops are copied as they were written,
// less their locations, so that the tool that printed them reads them back.
SliceText PrintSlice(const ir::Module& module, const Slice& slice);

}  // namespace runir::tools
