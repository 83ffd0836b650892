#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"

namespace runir {

// Gives the contents of each member of a zip archive, stored or deflated, in order. Throws.
void ForEachZipMember(std::string_view archive,
                      absl::FunctionRef<void(std::string_view contents)> visit);

}  // namespace runir
