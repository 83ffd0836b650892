#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace runir::ir {

// Several times as quick on short text as the standard hash, to which Abseil may defer.
struct TextHash {
  size_t operator()(std::string_view text) const {
    uint64_t hash = text.size();
    const auto mix = [&hash](uint64_t word) {
      hash = (hash ^ word) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    };
    uint64_t word = 0;
    if (text.size() < sizeof(word)) {
      for (const char c : text) word = std::rotl(word, 8) ^ static_cast<unsigned char>(c);
    } else {
      for (size_t i = 0; i + sizeof(word) < text.size(); i += sizeof(word)) {
        std::memcpy(&word, text.data() + i, sizeof(word));
        mix(word);
      }
      std::memcpy(&word, text.data() + text.size() - sizeof(word), sizeof(word));
    }
    mix(word);
    mix(0);
    return hash;
  }
};

// For the tables that are consulted at every op.
template <typename T>
using TextMap = absl::flat_hash_map<std::string_view, T, TextHash>;

}  // namespace runir::ir
