// Undoes the compression of gzip, and throws if the result grows past the memory limit.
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

}  // namespace runir
