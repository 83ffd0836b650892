#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"

namespace runir {

// Gives each member of a zip archive, in order. The views last until `visit` returns. Throws.
void ForEachZipMember(
    std::string_view archive,
    absl::FunctionRef<void(std::string_view name, std::string_view contents)> visit);

}  // namespace runir
