#include "src/tools/golden/manifest.h"

#include <filesystem>
#include <set>

#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/tools/golden/json_file.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

std::string PathIn(const std::string& folder) {
  return std::filesystem::path(folder) / kManifestName;
}

// Takes keys out one by one, so that those left over are unknown.
class Reader {
 public:
  explicit Reader(std::string path) : path_(std::move(path)), json_(ReadJson(path_)) {}

  Manifest Read() {
    Manifest manifest;
    if (Next("format_version")) {
      if (Number() != 1 && Number() != kFormatVersion) {
        FailInvalid("'{}' has format version {}, but this run-ir reads only versions 1 to {}",
                    path_, value_.dump(), kFormatVersion);
      }
      manifest.format_version = static_cast<int>(Number());
    }
    if (Next("form")) {
      manifest.form = Text(value_);
      Require(manifest.form.ends_with(".mlir") && manifest.form.find('/') == std::string::npos,
              "the name of one of the case's .mlir files");
    }
    if (Next("source")) manifest.source = Text(value_);
    if (Next("function")) manifest.function = Text(value_);
    if (Next("atol")) manifest.atol = Number();
    if (Next("rtol")) manifest.rtol = Number();
    if (Next("incomplete")) manifest.incomplete = Flag();
    if (Next("self_checking")) manifest.self_checking = Flag();
    if (Next("must_fail")) manifest.must_fail = Flag();
    if (Next("result_atol")) manifest.result_atol = Numbers();
    if (Next("result_rtol")) manifest.result_rtol = Numbers();
    if (Next("set_tolerances")) manifest.set_tolerances = SetTolerances();
    if (Next("effects")) manifest.effects = Effects();
    if (Next("parameters")) {
      Require(value_.is_array(), "a list of paths");
      for (const Json& path : value_) manifest.parameters.push_back(Text(path));
    }
    if (Next("engines")) manifest.engines = Engines();
    if (Next("parameter_scopes")) {
      Require(value_.is_object(), "an object");
      for (const auto& item : value_.items()) {
        manifest.parameter_scopes[item.key()] = Text(item.value());
      }
    }
    for (const auto& item : json_.items()) manifest.unknown_keys.push_back(item.key());
    if (manifest.must_fail && !manifest.self_checking) {
      FailInvalid("in '{}', \"must_fail\" needs \"self_checking\"", path_);
    }
    return manifest;
  }

 private:
  bool Next(const char* key) {
    if (!json_.contains(key)) return false;
    key_ = key;
    value_ = json_[key];
    json_.erase(key);
    return true;
  }

  void Require(bool holds, std::string_view kind) const {
    if (holds) return;
    FailInvalid("in '{}', \"{}\" must be {}, but is {}", path_, key_, kind, value_.dump());
  }

  std::string Text(const Json& value) const {
    Require(value.is_string(), "text");
    return value.get<std::string>();
  }

  double Number() const { return Number(value_); }
  double Number(const Json& value) const {
    Require(value.is_number() && value.get<double>() >= 0, "a number of zero or more");
    return value.get<double>();
  }

  std::vector<double> Numbers() const {
    Require(value_.is_array(), "a list of numbers");
    std::vector<double> numbers;
    for (const Json& item : value_) numbers.push_back(Number(item));
    return numbers;
  }

  std::vector<std::vector<Tolerance>> SetTolerances() const {
    constexpr std::string_view kKind = "a list of lists of objects with an atol and an rtol";
    Require(value_.is_array(), kKind);
    std::vector<std::vector<Tolerance>> sets;
    for (const Json& set : value_) {
      Require(set.is_array(), kKind);
      sets.emplace_back();
      for (const Json& item : set) {
        Require(item.contains("atol") && item.contains("rtol"), kKind);
        sets.back().push_back({Number(item["atol"]), Number(item["rtol"])});
      }
    }
    return sets;
  }

  std::vector<Effect> Effects() const {
    constexpr std::string_view kKind = "a list of objects that each name one of the case's files";
    constexpr int kLargestCount = 1 << 16;
    Require(value_.is_array(), kKind);
    std::vector<Effect> effects;
    for (const Json& item : value_) {
      Require(item.contains("file") && Text(item["file"]).find('/') == std::string::npos, kKind);
      const auto count = [&](const char* key, int least) {
        const double number = Number(item.value(key, Json(least)));
        Require(number >= least && number <= kLargestCount,
                fmt::format("a list in which each {} is from {} to {}", key, least, kLargestCount));
        return static_cast<int>(number);
      };
      effects.push_back(
          {Text(item["file"]),
           count("set", 0),
           Text(item.value("global", Json(""))),
           count("call", 1),
           count("result", 0),
           {Number(item.value("atol", Json(0))), Number(item.value("rtol", Json(0)))}});
    }
    return effects;
  }

  bool Flag() const {
    Require(value_.is_boolean(), "true or false");
    return value_.get<bool>();
  }

  std::vector<Engine> Engines() const {
    constexpr std::string_view kKind = R"(a list of "interp", "jit" or both)";
    Require(value_.is_array() && !value_.empty(), kKind);
    std::set<Engine> engines;
    for (const Json& name : value_) {
      const Engine engine = name == EngineName(Engine::kJit) ? Engine::kJit : Engine::kInterpreter;
      Require(name == EngineName(engine), kKind);
      engines.insert(engine);
    }
    return {engines.rbegin(), engines.rend()};
  }

  std::string path_;
  Json json_;
  const char* key_ = "";
  Json value_;
};

Json EffectToJson(const Effect& effect) {
  Json json = {{"file", effect.file}};
  if (effect.set > 0) json["set"] = effect.set;
  if (!effect.global.empty()) json["global"] = effect.global;
  if (effect.call > 1) json.update({{"call", effect.call}, {"result", effect.result}});
  json.update({{"atol", effect.tolerance.atol}, {"rtol", effect.tolerance.rtol}});
  return json;
}

}  // namespace

Manifest ReadManifest(const std::string& folder) { return Reader(PathIn(folder)).Read(); }

std::string RecordedSource(Engine engine, std::string_view origin) {
  return fmt::format("run-ir {}, {}, from {}", Version(), EngineName(engine), origin);
}

void WriteManifest(const std::string& folder, const Manifest& manifest) {
  const std::string path = PathIn(folder);
  Json json = std::filesystem::exists(path) ? ReadJson(path) : Json::object();
  json["format_version"] = manifest.format_version;
  json["source"] = manifest.source;
  const auto set = [&json](const char* key, bool is_present, const Json& value) {
    is_present ? void(json[key] = value) : void(json.erase(key));
  };
  set("form", !manifest.form.empty(), manifest.form);
  set("incomplete", manifest.incomplete, true);
  set("function", !manifest.function.empty(), manifest.function);
  set("rtol", manifest.rtol.has_value(), manifest.rtol.value_or(0));
  set("atol", manifest.atol.has_value(), manifest.atol.value_or(0));
  set("result_atol", !manifest.result_atol.empty(), manifest.result_atol);
  set("result_rtol", !manifest.result_rtol.empty(), manifest.result_rtol);
  Json sets = Json::array();
  for (const std::vector<Tolerance>& tolerances : manifest.set_tolerances) {
    sets.push_back(Json::array());
    for (const auto [atol, rtol] : tolerances)
      sets.back().push_back({{"atol", atol}, {"rtol", rtol}});
  }
  set("set_tolerances", !sets.empty(), sets);
  Json effects = Json::array();
  for (const Effect& effect : manifest.effects) effects.push_back(EffectToJson(effect));
  set("effects", !effects.empty(), effects);
  set("parameters", !manifest.parameters.empty(), manifest.parameters);
  set("parameter_scopes", !manifest.parameter_scopes.empty(), manifest.parameter_scopes);
  set("self_checking", manifest.self_checking, true);
  set("must_fail", manifest.must_fail, true);
  Check(WriteFile(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"));
}

}  // namespace runir::tools
