// The JSON files of a golden case.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace runir::tools {

using Json = nlohmann::ordered_json;

// The file must hold an object, with no key twice. Throws an Error that names it.
Json ReadJson(const std::string& path);

// The message without the library's prefix.
std::string_view CauseOf(const Json::exception& error);

}  // namespace runir::tools
