// Undoes the compression of gzip files and of zip archives. Both functions throw if the result
// grows past the memory limit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace runir {

struct Inflated {
  std::string bytes;
  bool is_cut = false;
  std::string damage;  // What zlib found wrong, if anything.
};

// Nothing unless the bytes are gzip data.
std::optional<Inflated> Gunzip(std::string_view bytes);

// For data with no header, which is expected to give `size` bytes.
Inflated InflateRaw(std::string_view bytes, size_t size);

}  // namespace runir
