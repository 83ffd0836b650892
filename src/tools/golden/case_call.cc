#include "src/tools/golden/case_call.h"

#include <algorithm>

#include "src/tools/golden/checked_run.h"

namespace runir::tools {
namespace {

// Empty unless each argument after the `given` ones is a buffer that one of the results fits.
// Scalars are still returned.
std::vector<size_t> FindPassedResults(const FunctionVersion& form, size_t given,
                                      const std::vector<Tensor>& expected) {
  const std::vector<ValueInfo>& arguments = form.info().arguments;
  std::vector<size_t> places;
  size_t next = given;
  for (size_t place = 0; place < expected.size() && next < arguments.size(); ++place) {
    if (!form.IsBuffer(static_cast<int>(next)) ||
        !FitsShape(arguments[next], expected[place].shape()))
      continue;
    places.push_back(place);
    ++next;
  }
  return next == arguments.size() ? places : std::vector<size_t>();
}

// An argument counts as written if an op might write it, as in the LLVM dialect any might.
bool LeavesInputsUnchanged(const Observation::Call& call) {
  return std::ranges::all_of(call.effects.written_inputs, [&](const auto& written) {
    return HaveSameBits(written.second, call.arguments[written.first]);
  });
}

}  // namespace

CaseCall::CaseCall(const Program& program, Setup setup, const Manifest& manifest,
                   const std::vector<Tensor>& expected, const CallOptions& options)
    : manifest_(manifest), expected_(expected) {
  CallRequest& request = setup.requests.back();
  const size_t given = request.arrays.size();
  // Without input files, a case that was written by hand has all its inputs made up.
  if (request.inputs.empty() && (given > 0 || manifest.is_recorded()))
    passed_results_ =
        FindPassedResults({Take(program.GetFunction(request.function)), options}, given, expected);
  for (const size_t place : passed_results_) request.arrays.push_back(expected[place]);
  calls_ = PrepareRequests(program, setup);
  run_ = RunCalls(calls_, options);
  if (passed_results_.empty()) return;
  // Such a buffer starts unset, and only its shape comes from the expected result.
  const auto trial = std::make_shared<Trial>(*run_.trial);
  trial->inputs.resize(given);
  for (const size_t place : passed_results_)
    trial->result_shapes.push_back(expected[place].shape());
  run_.trial = trial;
}

std::vector<Tensor> CaseCall::Results() const {
  ResultsOf(run_, calls_.back());
  return ResultsIn(run_.observation().calls[0]);
}

std::vector<Tensor> CaseCall::ResultsIn(const Observation::Call& call) const {
  const api::CallEffects& effects = call.effects;
  const int given = static_cast<int>(run_.trial->inputs.size());
  const size_t wanted = expected_.size() - passed_results_.size();
  // Format 1 may list a written argument although the function returns it too.
  const bool is_rebuilt = !passed_results_.empty() ||
                          (manifest_.format_version == 1 && effects.results.size() < wanted);
  std::vector<Tensor> results = effects.results;
  if (effects.written_inputs.empty() && passed_results_.empty()) return results;
  if (is_rebuilt) {
    results.resize(effects.returned_count);
    for (const auto& [index, contents] : effects.written_inputs) {
      if (index < given && results.size() < wanted) results.push_back(contents);
    }
  } else if (wanted > 0 && results.size() > wanted && LeavesInputsUnchanged(call)) {
    results.resize(effects.returned_count);
  }
  int argument = given;
  for (const size_t place : passed_results_) {
    results.insert(results.begin() + static_cast<int64_t>(std::min(place, results.size())),
                   call.Buffer(argument++));
  }
  return results;
}

}  // namespace runir::tools
