#include "src/tools/compare/version.h"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "runir/tensor_io.h"
#include "runir/words.h"
#include "runtime/convert.h"
#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/prim/ops/constants.h"
#include "src/tools/compare/op_census.h"
#include "src/tools/compare/printed.h"
#include "src/tools/compare/results.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using Clock = std::chrono::steady_clock;

// Loops that have been lowered to branches run some hundred times slower than their kernels.
constexpr double kEndlessSlowdown = 1000;
constexpr double kLeastEndlessSeconds = 10;

Tensor FitInput(const Tensor& input, const ValueInfo& argument) {
  const ElementType type = argument.element_type.value_or(input.type());
  const absl::StatusOr<Tensor> converted = ConvertTensor(input, type);
  if (!converted.ok() || type.is_float() != input.type().is_float() ||
      !FitsShape(argument, input.shape())) {
    FailInvalid("its {} is {}, but the input is {}", argument.name, argument.type,
                input.TypeString());
  }
  return *converted;
}

Tensor UnsetBuffer(ElementType type, const Dims& shape, prim::UnsetFill fill) {
  const Tensor buffer = AllocateTensor(type, shape);
  const uint64_t bits = prim::UnsetElement(buffer.type(), fill).bits();
  for (int64_t position = 0; position < buffer.element_count(); ++position) {
    StoreBits(buffer.data(), position, buffer.type().bytes(), bits);
  }
  return buffer;
}

// Its elements suit whatever the original's do.
Tensor Rotated(const Tensor& tensor, int places) {
  if (tensor.element_count() == 0) return tensor;
  const Tensor rotated = AllocateTensor(tensor.type(), tensor.shape());
  const std::string_view bytes = BytesOf(tensor);
  std::ranges::rotate_copy(bytes,
                           bytes.begin() + places % tensor.element_count() * tensor.type().bytes(),
                           static_cast<char*>(rotated.data()));
  return rotated;
}

}  // namespace

bool FitsShape(const ValueInfo& argument, const Dims& shape) {
  return !argument.shape || std::ranges::equal(*argument.shape, shape, [](int64_t a, int64_t b) {
    return a == ValueInfo::kDynamic || a == b;
  });
}

Tensor Observation::Call::Buffer(int argument) const {
  const auto written = effects.written_inputs.find(argument);
  return written != effects.written_inputs.end() ? written->second : arguments[argument];
}

Trial Trial::Of(std::span<const Invocation> calls, InputSet set) {
  Trial trial = {
      .inputs = calls.back().inputs, .made_up_inputs = calls.back().made_up_inputs, .set = set};
  for (const Invocation& call : calls.first(calls.size() - 1)) {
    trial.earlier_calls.push_back({call.function.info().name, call.inputs});
  }
  return trial;
}

bool Trial::HasInputsOf(const Trial& other) const {
  return earlier_calls.size() == other.earlier_calls.size() && placement == other.placement &&
         std::ranges::equal(inputs, other.inputs, HaveSameBits);
}

const Observation& TrialRun::observation() const { return version->Observe(*this); }

Tensor TrialRun::Read(const Output& output) const {
  Output place = output;
  const auto& shared = mode.placement.shared;
  if (shared && place.kind == Output::Kind::kArgument && place.index == shared->second)
    place.index = shared->first;
  return version->Read(observation(), place);
}

Observation TrialRun::Watch(int call, const api::Watcher& watcher) const {
  TrialRun run = On(Engine::kInterpreter);
  run.call_count = call + 1;
  run.time_limit = INFINITY;
  api::InstrumentedRun runner(version->program(), run.mode);
  return version->MakeCalls(run, runner, call, watcher);
}

Observation TrialRun::With(lower::Hooks hooks) const {
  TrialRun run = On(Engine::kInterpreter);
  run.time_limit = EndlessAfter(observation().seconds);
  api::InstrumentedRun runner(version->program(), run.mode, std::move(hooks));
  return version->MakeCalls(run, runner, -1, nullptr);
}

TrialRun TrialRun::In(std::optional<ElementType> float_type) const {
  TrialRun run = *this;
  run.mode.float_type = float_type;
  run.mode.echoes = false;
  run.time_limit = EndlessAfter(observation().seconds);
  return run;
}

TrialRun TrialRun::On(Engine engine) const {
  TrialRun run = *this;
  run.mode.engine = engine;
  run.mode.echoes = false;
  return run;
}

TrialRun TrialRun::WithOtherFill() const {
  using prim::UnsetFill;
  TrialRun run = *this;
  run.mode.unset_fill = mode.unset_fill == UnsetFill::kHigh ? UnsetFill::kLow : UnsetFill::kHigh;
  run.mode.echoes = false;
  run.time_limit = std::min(time_limit, EndlessAfter(observation().seconds));
  return run;
}

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

CallOptions WithTimeLimit(CallOptions options, double seconds) {
  if (!std::isfinite(seconds)) return options;
  const auto limit = std::chrono::duration<double>(seconds);
  options.deadline = std::min(options.deadline.value_or(Clock::time_point::max()),
                              Clock::now() + std::chrono::duration_cast<Clock::duration>(limit));
  return options;
}

double EndlessAfter(double seconds) { return kLeastEndlessSeconds + kEndlessSlowdown * seconds; }

bool IsSlowCode(const Function& function) {
  return api::Access::StateOf(function).effects().keeps_state;
}

Engine FasterEngineOf(const Function& function) {
  return IsSlowCode(function) ? Engine::kInterpreter : api::Access::ProgramOf(function).engine();
}

FunctionVersion::FunctionVersion(Function function, CallOptions options)
    : program_(api::Access::ProgramOf(function)),
      function_(std::move(function)),
      options_(std::move(options)) {}

const ir::Function& FunctionVersion::graph() const {
  return api::Access::StateOf(function_).graph();
}

const Latitude& FunctionVersion::latitude() const {
  if (!latitude_) latitude_.emplace(api::Access::FactsOf(program_), OpsOf(function_));
  return *latitude_;
}

bool FunctionVersion::has_separate_results() const {
  if (!has_separate_results_) has_separate_results_ = HasSeparateResults(function_);
  return *has_separate_results_;
}

const Latitude& FunctionVersion::LatitudeOf(int result) const {
  if (!result_latitudes_.contains(result)) {
    result_latitudes_.try_emplace(result, api::Access::FactsOf(program_),
                                  OpsBehind(function_, result));
  }
  return result_latitudes_.at(result);
}

bool FunctionVersion::has_state() const {
  return !api::Access::StateOf(function_).effects().globals_written.empty();
}

bool FunctionVersion::IsBuffer(int argument) const {
  return api::Access::StateOf(function_).signature().inputs[argument].is_mutable;
}

std::vector<Tensor> FunctionVersion::Fit(const std::vector<Tensor>& inputs, prim::UnsetFill fill,
                                         std::span<const Dims> result_shapes) const {
  const std::vector<ValueInfo>& arguments = info().arguments;
  const auto fail = [&] {
    FailInvalid("its @{} takes {}, not {}", info().name, Counted(arguments.size(), "input"),
                inputs.size());
  };
  if (arguments.size() < inputs.size()) fail();
  std::vector<Tensor> fitted;
  for (int index = 0; index < std::ssize(arguments); ++index) {
    const ValueInfo& argument = arguments[index];
    if (index < std::ssize(inputs)) {
      fitted.push_back(FitInput(inputs[index], argument));
      continue;
    }
    const size_t result = index - inputs.size();
    const std::optional<Dims> shape =
        result < result_shapes.size() ? result_shapes[result] : argument.shape;
    if (!IsBuffer(index) || !argument.element_type || !shape ||
        std::ranges::count(*shape, ValueInfo::kDynamic) > 0)
      fail();
    fitted.push_back(UnsetBuffer(*argument.element_type, *shape, fill));
  }
  return fitted;
}

Tensor FunctionVersion::Read(const Observation& observation, const Output& output) const {
  const std::vector<Observation::Call>& calls = observation.calls;
  if (output.call >= std::ssize(calls)) return {};
  const api::CallEffects& effects = calls[output.call].effects;
  switch (output.kind) {
    case Output::Kind::kResult:
      return output.index < std::ssize(effects.results) ? effects.results[output.index] : Tensor();
    case Output::Kind::kArgument:
      return calls[output.call].Buffer(output.index);
    case Output::Kind::kGlobal: {
      const auto written = effects.written_globals.find(output.global);
      if (written != effects.written_globals.end()) return written->second;
      return program_.GetGlobal(output.global).value_or(Tensor());
    }
    case Output::Kind::kPrintedNumbers:
      break;
  }
  return SplitPrinted(effects.printed).numbers;
}

void FunctionVersion::Rest(std::span<const TrialPtr> kept) {
  runners_.clear();
  memories_.remove_if(
      [&](const Memory& memory) { return std::ranges::count(kept, memory.trial) == 0; });
}

const Observation& FunctionVersion::Observe(const TrialRun& run) {
  for (Memory& memory : memories_) {
    memory.mode.echoes = run.mode.echoes;
    if (memory.trial == run.trial && memory.mode == run.mode &&
        memory.call_count == run.call_count) {
      return memory.observation;
    }
  }
  // A retyped run starts afresh, so that its roundings are those of this trial alone.
  std::optional<api::InstrumentedRun> retyped;
  const auto kept = std::ranges::find(runners_, run.mode, &api::InstrumentedRun::mode);
  api::InstrumentedRun& runner = run.mode.float_type ? retyped.emplace(program_, run.mode)
                                 : kept != runners_.end()
                                     ? *kept
                                     : runners_.emplace_back(program_, run.mode);
  // A process that was stopped, or starved, has not had the time that the clock says.
  const double start = CpuSeconds();
  TrialRun attempt = run;
  Observation observation = MakeCalls(attempt, runner, -1, nullptr);
  while (absl::IsDeadlineExceeded(observation.end) && CpuSeconds() - start < run.time_limit / 2) {
    attempt.time_limit *= 2;
    observation = MakeCalls(attempt, runner, -1, nullptr);
  }
  return memories_.emplace_back(Memory{run.trial, run.mode, run.call_count, std::move(observation)})
      .observation;
}

Observation FunctionVersion::MakeCalls(const TrialRun& run, api::InstrumentedRun& runner,
                                       int watched_call, const api::Watcher& watcher) const {
  const Clock::time_point start = Clock::now();
  const double cpu_start = CpuSeconds();
  const CallOptions options = WithTimeLimit(options_, run.time_limit);
  Observation observation;
  runner.Reset();
  observation.end = Attempt([&] {
    for (const Trial::EarlierCall& call : run.trial->earlier_calls) {
      const FunctionVersion earlier(Take(program_.GetFunction(call.function)), options);
      runner.Call(earlier.function(), earlier.Fit(call.inputs, run.mode.unset_fill), options);
    }
    for (int call = 0; call < run.call_count; ++call) {
      std::vector<Tensor> arguments = run.trial->inputs;
      for (const int index : run.trial->made_up_inputs) {
        if (call > 0) arguments[index] = Rotated(arguments[index], call);
      }
      arguments = Fit(arguments, run.mode.unset_fill, run.trial->result_shapes);
      api::CallEffects effects =
          runner.Call(function_, arguments, options, call == watched_call ? watcher : nullptr);
      observation.calls.push_back({std::move(arguments), std::move(effects)});
    }
  });
  const bool is_late = options_.deadline && Clock::now() >= *options_.deadline;
  if (absl::IsCancelled(observation.end) || (!observation.end.ok() && is_late)) {
    Check(observation.end);
  }
  observation.roundings = runner.roundings();
  observation.seconds = std::min(std::chrono::duration<double>(Clock::now() - start).count(),
                                 CpuSeconds() - cpu_start);
  return observation;
}

}  // namespace runir::tools
