#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace runir {

// The message, with its line and column, but without the JSON library's prefix.
inline std::string_view CauseOf(const nlohmann::json::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find("] ") + 2);
}

}  // namespace runir
