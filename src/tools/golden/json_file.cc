#include "src/tools/golden/json_file.h"

#include <set>

#include "runtime/formats/json_error.h"
#include "runtime/text.h"
#include "src/tools/status.h"

namespace runir::tools {

Json ReadJson(const std::string& path) {
  constexpr int kDeepestNesting = 64;
  const std::string text = ReadTextFile(path);
  std::set<std::string> keys;
  const auto review = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepestNesting) FailInvalid("'{}' is nested too deeply", path);
    if (depth == 1 && event == Json::parse_event_t::key &&
        !keys.insert(parsed.get<std::string>()).second) {
      FailInvalid("'{}' has the key {} twice", path, parsed.dump());
    }
    return true;
  };
  try {
    Json json = Json::parse(text, review);
    if (!json.is_object()) FailInvalid("'{}' must hold a JSON object", path);
    return json;
  } catch (const Json::exception& error) {
    FailInvalid("'{}' is not valid JSON: {}", path, CauseOf(error));
  }
}

}  // namespace runir::tools
