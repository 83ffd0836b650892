#pragma once

#include <span>
#include <string>
#include <string_view>

namespace runir {

// The candidate that is fewest edits from `word`. Empty if none is within `max_edits`.
std::string NearestName(std::string_view word, std::span<const std::string> candidates,
                        size_t max_edits = std::string::npos);

}  // namespace runir
