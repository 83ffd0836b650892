// A golden case's case.json. docs/golden-cases.md describes it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runir/compare.h"
#include "runir/options.h"

namespace runir::tools {

inline constexpr char kManifestName[] = "case.json";
inline constexpr int kFormatVersion = 2;

// The forms that `record` and `extract` write.
inline constexpr char kRecordedForm[] = "program.mlir";
inline constexpr char kExtractedForm[] = "cut.mlir";

inline constexpr char kEffectPrefix[] = "effect_";

// Something that a call must do besides giving its results. Its file holds the printed text, a
// global after the call, or a result of a later call on the same inputs.
struct Effect {
  bool is_text() const { return file.ends_with(".txt"); }

  std::string file;
  int set = 0;
  std::string global;
  int call = 1;  // From 1.
  int result = 0;
  Tolerance tolerance;
};

struct Manifest {
  // Whether run-ir computed the results. Others are answers that it cannot write again.
  bool is_recorded() const { return source.starts_with("run-ir "); }
  // Release 0.1.0 named no form, and said neither how whole it was nor which flags it wrote.
  bool is_of_first_release() const { return format_version == 1 && form.empty(); }

  int format_version = 1;
  std::string source;
  std::string form;  // The file that gave the results, if run-ir computed them.
  std::string function;
  std::optional<double> atol;
  std::optional<double> rtol;
  std::vector<double> result_atol;  // If not empty, these stand in for `atol` and `rtol`.
  std::vector<double> result_rtol;
  // For each set of inputs after the first, and each of its results.
  std::vector<std::vector<Tolerance>> set_tolerances;
  std::vector<Effect> effects;
  std::vector<Engine> engines = {Engine::kInterpreter, Engine::kJit};
  std::map<std::string, std::string> parameter_scopes;  // By file name.
  std::vector<std::string>
      parameters;           // Files outside the case, as "[SCOPE=]PATH" from its folder.
  bool incomplete = false;  // Whether `form` was cut short, or in an error's text, from the start.
  bool self_checking = false;
  bool must_fail = false;
  std::vector<std::string> unknown_keys;
};

// These throw an Error.
Manifest ReadManifest(const std::string& folder);
// Such as "run-ir 0.1.0, interp, from model.mlir".
std::string RecordedSource(Engine engine, std::string_view origin);
// Writes what a recorded case needs. Other keys of a file that is there already stay as they are.
void WriteManifest(const std::string& folder, const Manifest& manifest);

}  // namespace runir::tools
