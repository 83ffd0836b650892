#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace runir {

struct Unzipped {
  std::string bytes;
  bool is_cut = false;
};

// Nothing unless the bytes are gzip data. Throws if they are damaged, or grow past the memory
// limit.
std::optional<Unzipped> Gunzip(std::string_view name, std::string_view bytes);

}  // namespace runir
