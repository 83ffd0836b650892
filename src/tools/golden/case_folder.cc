#include "src/tools/golden/case_folder.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/numbers.h"
#include "runir/tensor_io.h"
#include "runir/words.h"
#include "runtime/float_format.h"
#include "src/api/access.h"
#include "src/tools/golden/case_parameters.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/one_array.h"
#include "src/tools/staged_folder.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

constexpr Tolerance kDefaultTolerance = {.atol = 1e-5, .rtol = 1e-4};
constexpr auto kSure = made_up::Reading::Agreement::kIsSameness;

// A case must run from any working folder, so the files that its flags name are beside it.
std::string Resolve(const std::string& folder, const std::string& text, size_t path_start) {
  return text.substr(0, path_start) + (fs::path(folder) / text.substr(path_start)).string();
}

std::string ResolveInput(const std::string& folder, const std::string& value) {
  if (const size_t raw = value.find("=@"); raw != std::string::npos && !value.starts_with('@')) {
    return Resolve(folder, value, raw + 2);
  }
  const bool names_file = value.find_first_of("@+*") == 0 && !ParseTensor(value).ok();
  return names_file ? Resolve(folder, value, 1) : value;
}

template <typename Integer>
bool ReadInteger(const std::string& text, Integer least, Integer& target) {
  return absl::SimpleAtoi(text, &target) && target >= least;
}

// Whether it is a flag that a case may have, with a valid value.
bool ApplyFlag(const std::string& folder, std::string_view name, const std::string& value,
               Setup& setup) {
  Options& options = setup.options;
  if (name == "--function") {
    AddFunction(setup.requests, value);
  } else if (name == "--input") {
    setup.requests.back().inputs.push_back(ResolveInput(folder, value));
  } else if (name == "--parameters") {
    options.parameter_files.push_back(Resolve(folder, value, value.find('=') + 1));
  } else if (name == "--parameter_alias") {
    Check(AddParameterAlias(options, value));
  } else if (name == "--parameter_value") {
    const size_t start = value.find('=') + 1;
    Check(AddParameterValue(options,
                            value.substr(0, start) + ResolveInput(folder, value.substr(start))));
  } else if (name == "--make_up_missing") {
    options.make_up_missing = value != "false";
  } else if (name == "--dump") {
    options.dump = Options::kLastDump;
    return value == "last" || ReadInteger(value, 1, options.dump);
  } else if (name == "--seed") {
    return ReadInteger(value, uint64_t{0}, options.seed);
  } else {
    return name == "--output_max_element_count";
  }
  return true;
}

Setup ReadFlags(const std::string& form, const Options& base) {
  Setup setup = {base};
  setup.options.dump = Options::kFirstRunnableDump;
  setup.options.seed = 0;
  const std::string path = fs::path(form).replace_extension(".flags");
  if (!fs::exists(path)) return setup;
  const TranslatedFlags flags = TranslateFlags(Take(ExpandFlagFiles({"--flagfile", path})));
  for (const std::string& word : flags.words) {
    const size_t equals = word.find('=');
    const std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
    // The caller's value replaces the case's, as it does one in the case's files.
    if (word.starts_with("--parameter_value=") &&
        base.parameters.contains(value.substr(0, value.find('=')))) {
      continue;
    }
    if (!ApplyFlag(FolderOf(form), word.substr(0, equals), value, setup)) {
      FailInvalid(
          "'{}' has '{}', but a case takes only --dump=N, --function=NAME, --input=VALUE, "
          "--parameters=FILE, --parameter_alias=KEY=NAME, --parameter_value=KEY=VALUE, "
          "--make_up_missing and --seed=N",
          path, word);
    }
  }
  return setup;
}

Setup Finish(Setup setup) {
  Options& options = setup.options;
  options.make_up_missing |= options.parameter_files.empty() && options.parameters.empty();
  options.dump_with_function = setup.requests.back().function;
  return setup;
}

}  // namespace

std::string FolderOf(const std::string& file) {
  const fs::path folder = fs::path(file).parent_path();
  return folder.empty() ? "." : folder;
}

std::vector<std::string> FilesIn(const std::string& folder, std::string_view extension) {
  std::vector<std::string> paths;
  for (const std::string& name : NamesIn(folder)) {
    if (name.ends_with(extension)) paths.push_back(fs::path(folder) / name);
  }
  return paths;
}

std::string NumberedPath(const std::string& folder, std::string_view stem, size_t index) {
  return fs::path(folder) / fmt::format("{}_{}.npy", stem, index);
}

std::vector<Tensor> ReadNumbered(const std::string& folder, std::string_view stem) {
  const size_t count = std::ranges::count_if(FilesIn(folder, ".npy"), [&](const fs::path& path) {
    return path.filename().string().starts_with(fmt::format("{}_", stem));
  });
  std::vector<Tensor> tensors;
  for (size_t index = 0; index < count; ++index) {
    const std::string path = NumberedPath(folder, stem, index);
    if (!fs::exists(path)) {
      FailInvalid("'{}' is missing: the {} files must count from 0 with no gaps", path, stem);
    }
    tensors.push_back(ReadOneArray(path));
  }
  return tensors;
}

std::string StemOfSet(std::string_view stem, int set) {
  return set == 0 ? std::string(stem) : fmt::format("set{}_{}", set, stem);
}

int SetOfFile(std::string_view name) {
  int set = 0;
  const bool is_numbered = name.starts_with("set") && name.ends_with(".npy") &&
                           ReadInteger(std::string(name.substr(3, name.find('_') - 3)), 1, set);
  const auto has_stem = [&](const char* stem) { return name.starts_with(StemOfSet(stem, set)); };
  return is_numbered && (has_stem("input_") || has_stem("expected_")) ? set : 0;
}

int CountSets(const std::string& folder, const Manifest& manifest) {
  std::set<int> sets = {0};
  for (const std::string& name : NamesIn(folder)) sets.insert(SetOfFile(name));
  if (*sets.rbegin() >= std::ssize(sets)) {
    FailInvalid("the sets of '{}' must count from set1 with no gaps", folder);
  }
  if (sets.size() <= manifest.set_tolerances.size()) {
    FailInvalid("'{}' has no files of set{}, which \"set_tolerances\" lists", folder, sets.size());
  }
  return std::ssize(sets);
}

Setup SetUpFile(const std::string& form, const Options& base) {
  return Finish(ReadFlags(form, base));
}

Setup SetUpCase(const std::string& form, const Manifest& manifest, const Options& base) {
  const std::string folder = FolderOf(form);
  Setup setup = ReadFlags(form, base);
  if (!manifest.function.empty()) AddFunction(setup.requests, manifest.function);
  setup.requests.back().arrays = ReadNumbered(folder, "input");
  AddCaseParameters(folder, manifest, setup.options);
  for (const std::string& shared : manifest.parameters) {
    setup.options.parameter_files.push_back(Resolve(folder, shared, shared.find('=') + 1));
  }
  return Finish(std::move(setup));
}

Setup SetUpStandIn(const std::string& form, const Manifest& manifest, const Options& base) {
  const bool has_parameters = !base.parameter_files.empty() || !base.parameters.empty();
  Setup setup = SetUpCase(form, manifest, has_parameters ? WithoutParameters(base) : base);
  Options& options = setup.options;
  options.dump = base.dump;
  if (!has_parameters) return setup;
  options.parameter_files = base.parameter_files;
  options.parameters = base.parameters;
  options.parameter_aliases = base.parameter_aliases;
  options.make_up_missing = base.make_up_missing || HasRecipes(FolderOf(form), manifest);
  return setup;
}

Setup WithSet(Setup setup, const std::string& folder, int set) {
  if (set == 0) return setup;
  setup.requests.back().inputs.clear();
  setup.requests.back().arrays = ReadNumbered(folder, StemOfSet("input", set));
  return setup;
}

Agreements GiveRecordedWeights(const Program& program, const std::string& form,
                               const Manifest& manifest, const Options& base, size_t reading) {
  const std::string folder = FolderOf(form);
  if (!HasRecipes(folder, manifest) || fs::path(form).filename() != manifest.form)
    return CarryRecordedWeights(program, folder, manifest, base, reading);
  ApplyRecipes(folder, program);
  return {kSure};
}

Agreements CarryRecordedWeights(const Program& program, const std::string& folder,
                                const Manifest& manifest, const Options& base, size_t reading) {
  made_up::DataMaker& data_maker = api::Access::DataMakerOf(program);
  if (manifest.format_version == 1) data_maker.Follow(made_up::Rules::kFormat1);
  if (!HasRecipes(folder, manifest) || data_maker.Constants().empty()) return {kSure};
  const std::string recorded = fs::path(folder) / manifest.form;
  if (!fs::exists(recorded)) {
    ApplyRecipes(folder, program);
    return {kSure};
  }
  Options quiet = base;
  quiet.on_note = nullptr;
  const Program source =
      Take(Program::Load(recorded, SetUpCase(recorded, manifest, quiet).options));
  ApplyRecipes(folder, source);
  const made_up::HeldWeights from = made_up::HoldUsed(api::Access::DataMakerOf(source));
  const made_up::HeldWeights to = made_up::HoldUsed(data_maker);
  const std::vector<made_up::Reading> readings = made_up::MatchWeights(from, to).readings;
  data_maker.Assign(made_up::CarryOver(from, to, readings.at(reading)));
  Agreements agreements;
  for (const made_up::Reading& each : readings) agreements.push_back(each.agreement);
  return agreements;
}

std::vector<Invocation> PrepareRequests(const Program& program, const Setup& setup) {
  std::vector<Invocation> calls;
  for (const CallRequest& request : setup.requests)
    calls.push_back(Prepare(program, request, setup.options));
  return calls;
}

std::vector<Tolerance> TolerancesOf(const Manifest& manifest, const std::vector<Tensor>& actual,
                                    const ToleranceOverride& override, int set) {
  const bool has_own = set > 0 && set <= std::ssize(manifest.set_tolerances);
  if (has_own && manifest.set_tolerances[set - 1].size() != actual.size()) {
    FailInvalid("\"set_tolerances\" has {} for set {}, but the function has {}",
                Counted(manifest.set_tolerances[set - 1].size(), "item"), set,
                Counted(actual.size(), "result"));
  }
  for (const auto& [key, list] :
       {std::pair("result_atol", &manifest.result_atol), {"result_rtol", &manifest.result_rtol}}) {
    if (list->empty() || list->size() == actual.size()) continue;
    FailInvalid("\"{}\" has {}, but the function has {}", key, Counted(list->size(), "number"),
                Counted(actual.size(), "result"));
  }
  std::vector<Tolerance> tolerances;
  for (size_t index = 0; index < actual.size(); ++index) {
    const ElementType type = actual[index].type();
    Tolerance tolerance = kDefaultTolerance;
    if (IsNarrowFloat(type)) {
      tolerance.atol = tolerance.rtol = Tolerance::For(type).atol;
    }
    tolerance.rtol = manifest.result_rtol.empty() ? manifest.rtol.value_or(tolerance.rtol)
                                                  : manifest.result_rtol[index];
    tolerance.atol = manifest.result_atol.empty() ? manifest.atol.value_or(tolerance.atol)
                                                  : manifest.result_atol[index];
    if (has_own) tolerance = manifest.set_tolerances[set - 1][index];
    tolerances.push_back(override ? override(type, tolerance) : tolerance);
  }
  return tolerances;
}

}  // namespace runir::tools
