// Each of these gives nothing if the bytes are not in its encoding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace runir::parser {

struct Unzipped {
  std::string bytes;
  bool is_cut = false;
};

// Throws if the data is damaged, or grows past the memory limit.
std::optional<Unzipped> Gunzip(std::string_view name, std::string_view bytes);

// From UTF-16 or UTF-32 of either byte order, with or without a byte-order mark.
std::optional<std::string> WideToUtf8(std::string_view bytes);

}  // namespace runir::parser
