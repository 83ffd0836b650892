#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace runir {

// Gives each member of a zip archive, in order. The views last until `visit` returns. Throws.
void ForEachZipMember(
    std::string_view archive,
    absl::FunctionRef<void(std::string_view name, std::string_view contents)> visit);

// Each has its name, then its contents.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

// The bytes of an archive, without compression. Throws.
std::string EncodeZip(const ZipMembers& members);

}  // namespace runir
