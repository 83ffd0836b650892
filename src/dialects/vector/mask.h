// vector.mask holds one op, which leaves out the lanes where the mask is false.
#pragma once

#include <optional>

#include "src/dialects/support.h"

namespace runir::dialects {

// Of the vector.mask around the op, if there is one. It must have the shape `lanes`.
std::optional<View> MaskAround(const OpContext& c, const Dims& lanes);

// Each lane from `active` where the mask holds, and from `otherwise` elsewhere.
View Blend(Builder& b, const View& mask, const View& active, const View& otherwise);

}  // namespace runir::dialects
