#include "src/tools/golden/recipes.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "runir/tensor_io.h"
#include "runtime/formats/json_error.h"
#include "src/api/access.h"
#include "src/made_up/data_maker.h"
#include "src/tools/golden/json_file.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

std::string RecipesPath(const std::string& folder) {
  return std::filesystem::path(folder) / kRecipesName;
}

Json RecipeToJson(const std::string& name, const RandomSpec& spec) {
  Json json = Json::object();
  if (!name.empty()) json["name"] = name;
  json["type"] = Tensor::Wrap(spec.type, spec.shape, nullptr).TypeString();
  if (!spec.strides.empty()) json["strides"] = spec.strides;
  json["key"] = fmt::format("{:016x}", spec.key);
  if (spec.type.is_float()) {
    json["center"] = spec.center;
    json["radius"] = spec.radius;
  } else {
    json["lowest"] = spec.lowest;
    json["choices"] = spec.choices;
  }
  return json;
}

RandomSpec RecipeFromJson(const Json& json, const std::string& path) {
  const absl::StatusOr<Tensor> like = ParseTensorType(json.at("type").get<std::string>());
  if (!like.ok()) FailInvalid("in '{}', {} is not a tensor's type", path, json["type"].dump());
  RandomSpec spec = {like->type(), like->shape(), json.value("strides", Dims())};
  if (!absl::SimpleHexAtoi(json.at("key").get<std::string>(), &spec.key)) {
    FailInvalid("in '{}', the key {} is not 16 hex digits", path, json["key"].dump());
  }
  const auto is_inside = [&](int64_t stride) {
    return stride >= 0 && stride <= like->element_count();
  };
  if (!spec.strides.empty() &&
      (spec.strides.size() != spec.shape.size() || !std::ranges::all_of(spec.strides, is_inside))) {
    FailInvalid("in '{}', the strides {} do not suit {}", path, DimsToString(spec.strides),
                like->TypeString());
  }
  if (spec.type.is_float()) {
    spec.center = json.at("center");
    spec.radius = json.at("radius");
  } else {
    spec.lowest = json.at("lowest");
    spec.choices = json.at("choices");
  }
  return spec;
}

// By name. The nameless ones are under "", in order.
std::map<std::string, std::vector<RandomSpec>> ReadRecipes(const std::string& path) {
  std::map<std::string, std::vector<RandomSpec>> recipes;
  const Json file = ReadJson(path);
  try {
    for (const Json& json : file.at("weights")) {
      recipes[json.value("name", "")].push_back(RecipeFromJson(json, path));
    }
  } catch (const Json::exception& error) {
    FailInvalid("'{}' is damaged: {}", path, CauseOf(error));
  }
  return recipes;
}

}  // namespace

bool HasRecipes(const std::string& folder, const Manifest& manifest) {
  return manifest.format_version > 1 && !manifest.form.empty() &&
         std::filesystem::exists(RecipesPath(folder));
}

void WriteRecipes(const std::string& folder, const Program& program) {
  const made_up::DataMaker& data_maker = api::Access::DataMakerOf(program);
  std::vector<std::string> lines;
  for (const lower::MissingData& constant : data_maker.Constants()) {
    lines.push_back(RecipeToJson(made_up::NameOf(constant), data_maker.RecipeOf(constant))
                        .dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  Check(WriteFile(RecipesPath(folder),
                  fmt::format("{{\"weights\": [\n{}\n]}}\n", absl::StrJoin(lines, ",\n"))));
}

void ApplyRecipes(const std::string& folder, const Program& source) {
  const std::string path = RecipesPath(folder);
  auto recipes = ReadRecipes(path);
  made_up::DataMaker& data_maker = api::Access::DataMakerOf(source);
  made_up::WeightData data;
  std::map<std::string, size_t> taken;
  for (const lower::MissingData& constant : data_maker.Constants()) {
    const std::string name = made_up::NameOf(constant);
    const std::vector<RandomSpec>& candidates = recipes[name];
    // A name may stand more often than it did.
    size_t index = taken[name]++;
    if (!name.empty() && !candidates.empty()) index = std::min(index, candidates.size() - 1);
    if (index >= candidates.size() || candidates[index].type != constant.type ||
        ElementCount(candidates[index].shape) != ElementCount(constant.shape)) {
      FailInvalid(
          "{}: '{}' has no recipe for this constant; `test --update` records the case again",
          api::Access::ModuleOf(source).source().Describe(constant.op->offset), path);
    }
    data[constant.op] = RandomConstant(candidates[index]);
  }
  data_maker.Assign(std::move(data));
}

}  // namespace runir::tools
