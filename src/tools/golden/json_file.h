// The JSON files of a golden case.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace runir::tools {

using Json = nlohmann::ordered_json;

// The file must hold an object, with no key twice. Throws an Error that names it.
Json ReadJson(const std::string& path);

}  // namespace runir::tools
