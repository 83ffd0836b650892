#include "src/tools/compare/baseline.h"

#include <algorithm>
#include <cmath>

#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/api/access.h"
#include "src/api/named_constants.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// A result such as a class's number may be the same for two inputs by chance.
constexpr int kOtherInputsTried = 4;

bool Fits(const ValueInfo& argument, const std::vector<int64_t>& shape) {
  return !argument.shape || std::ranges::equal(*argument.shape, shape, [](int64_t a, int64_t b) {
    return a == ValueInfo::kDynamic || a == b;
  });
}

bool IsOpen(const ValueInfo& argument) {
  return !argument.shape || std::ranges::count(*argument.shape, ValueInfo::kDynamic) > 0;
}

bool IsBuffer(const ValueInfo& value) {
  return value.type.starts_with("memref") || value.type.starts_with("!torch.tensor");
}

Tensor FitInput(const Tensor& input, const ValueInfo& argument) {
  const ElementType type = argument.element_type.value_or(input.type());
  const absl::StatusOr<Tensor> converted = ConvertTensor(input, type);
  if (!converted.ok() || type.is_float() != input.type().is_float() ||
      !Fits(argument, input.shape())) {
    FailInvalid("its {} is {}, but the input is {}", argument.name, argument.type,
                input.TypeString());
  }
  return *converted;
}

double LargestError(const Tensor& actual, const Tensor& expected) {
  if (actual.shape() != expected.shape()) return 0;
  double largest = 0;
  for (int64_t position = 0; position < actual.element_count(); ++position) {
    const double wanted = expected.GetDouble(position);
    if (std::abs(wanted) >= StandInForInfinity(expected.type())) continue;
    const double error = std::abs(actual.GetDouble(position) - wanted);
    if (!std::isnan(wanted)) largest = std::isnan(error) ? INFINITY : std::max(largest, error);
  }
  return largest > 0 ? largest / ScaleOf(expected) : 0;
}

std::string ListResults(const std::vector<int>& indices) {
  std::string list = indices.size() == 1 ? "result" : "results";
  for (const int index : indices)
    list += fmt::format("{} {}", index == indices[0] ? "" : ",", index);
  return list;
}

// With no inputs yet, but after the calls that are to come first.
ReadyCall Open(const Subject& subject, const std::string& function, const DiffOptions& settings) {
  const Program program = Load(subject, settings);
  Options quiet = settings.options;
  quiet.on_note = nullptr;
  for (const CallRequest& request :
       std::span(settings.requests).first(settings.requests.size() - 1)) {
    const Invocation earlier = Prepare(program, request, quiet);
    Take(earlier.function.Call(earlier.inputs, settings.call_options));
  }
  return {program, {Take(program.GetFunction(function))}};
}

}  // namespace

std::vector<Tensor> ReadyCall::Run(const DiffOptions& settings) const {
  return Take(call.function.Call(call.inputs, settings.call_options));
}

Program Load(const Subject& subject, const DiffOptions& settings) {
  Options options = settings.options;
  options.dump = subject.dump;
  options.on_note = nullptr;
  options.on_print = nullptr;
  return Take(Program::Load(subject.document, std::move(options)));
}

Baseline::Baseline(const Subject& subject, const std::string& function,
                   std::span<const Subject> later, const DiffOptions& settings)
    : settings_(settings) {
  ReadyCall ready = Open(subject, function, settings);
  CallRequest request = settings.requests.back();
  request.function = function;
  // The notes hold only if this version runs.
  std::vector<std::string> notes;
  Options options = settings.options;
  options.on_note = [&notes](std::string_view text) { notes.emplace_back(text); };
  ready.call = tools::Prepare(ready.program, request, options);
  if (request.inputs.empty() && AdoptShapes(ready.call, later)) {
    notes = {fmt::format("made up the inputs for @{}, in the shapes that a later version fixes",
                         ready.call.function.info().name)};
  }
  expected_ = ready.Run(settings);
  for (const std::string& note : notes) Note(settings.options, note);

  data_ = CallData::Of(ready.call);
  // A weight that keeps its name keeps its data, whatever a pass does to its uses.
  for (auto& [key, tensor] : Take(api::MadeUpNamedConstants(ready.program, ready.call.function))) {
    settings_.options.parameters.emplace(key, std::move(tensor));
  }
  share_ = RoundingShare(ready.program);
  for (const Tensor& result : expected_) {
    tolerances_.push_back(ScaledTolerance(result, share_, settings.tolerance));
  }
  FindWeakness(subject, ready);
}

bool Baseline::AdoptShapes(Invocation& call, std::span<const Subject> later) const {
  std::vector<ValueInfo> arguments = call.function.info().arguments;
  bool has_adopted = false;
  for (const Subject& subject : later) {
    if (std::ranges::none_of(arguments, IsOpen)) break;
    std::vector<ValueInfo> theirs;
    Attempt([&] {
      const Program program = Load(subject, settings_);
      absl::StatusOr<Function> function = program.GetFunction(call.function.info().name);
      theirs = Take(function.ok() ? function : program.GetFunction()).info().arguments;
    }).IgnoreError();
    if (theirs.size() != arguments.size()) continue;
    for (int index = 0; index < std::ssize(arguments); ++index) {
      const ValueInfo& other = theirs[index];
      if (!other.shape || Fits(other, call.inputs[index].shape())) continue;
      std::vector<int64_t> shape = call.inputs[index].shape();
      shape.resize(other.shape->size(), shape.empty() ? 1 : shape.back());
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        if ((*other.shape)[axis] != ValueInfo::kDynamic) shape[axis] = (*other.shape)[axis];
      }
      if (!Fits(arguments[index], shape)) continue;
      call.inputs[index] = Take(call.function.MakeUpInput(index, shape));
      arguments[index].shape = other.shape;
      has_adopted = true;
    }
  }
  return has_adopted;
}

std::vector<bool> Baseline::ResultsThatVary(const Subject& subject, const ReadyCall& ready) const {
  std::vector<bool> varies(expected_.size());
  const bool has_globals = !api::Access::ModuleOf(ready.program).globals().empty();
  DiffOptions other = settings_;
  for (int trial = 0; trial < kOtherInputsTried && std::ranges::count(varies, true) == 0; ++trial) {
    ++other.options.seed;
    const Function maker = Take(Load(subject, other).GetFunction(info().name));
    ReadyCall again = has_globals ? Prepare(subject, info().name) : ready;
    for (int index = 0; index < std::ssize(data_.inputs); ++index) {
      const Tensor input = Take(maker.MakeUpInput(index, data_.inputs[index].shape()));
      again.call.inputs[index] = ConvertTensor(input, data_.inputs[index].type()).value_or(input);
    }
    std::vector<Tensor> results;
    const absl::Status status = Attempt([&] { results = again.Run(settings_); });
    if (absl::IsDeadlineExceeded(status)) Check(status);
    for (size_t index = 0; index < varies.size(); ++index) {
      varies[index] = results.size() != varies.size() ||
                      !Compare(results[index], expected_[index], tolerances_[index]).matches;
    }
  }
  return varies;
}

void Baseline::FindWeakness(const Subject& subject, const ReadyCall& ready) {
  // With no inputs, a function has only one behaviour to compare.
  const std::vector<bool> varies =
      data_.inputs.empty() ? std::vector(expected_.size(), true) : ResultsThatVary(subject, ready);
  std::vector<int> not_finite;
  std::vector<int> constant;
  bool any_is_telling = false;
  for (int index = 0; index < std::ssize(expected_); ++index) {
    const int64_t finite = CountFinite(expected_[index]);
    if (finite < expected_[index].element_count()) not_finite.push_back(index);
    if (finite > 0 && !varies[index]) constant.push_back(index);
    any_is_telling = any_is_telling || (finite > 0 && varies[index]);
  }
  if (!any_is_telling) {
    weakness_ = fmt::format("the results of @{} {}", info().name,
                            !constant.empty()     ? "do not depend on its inputs"
                            : !not_finite.empty() ? "are not finite"
                                                  : "hold no elements");
    return;
  }
  for (const auto& [indices, what] :
       {std::pair(&not_finite, "NaNs or infinities, which show nothing"),
        {&constant, "the same for other inputs, which shows little"}}) {
    if (indices->empty()) continue;
    Note(settings_.options,
         fmt::format("in {} of @{}, elements are {}", ListResults(*indices), info().name, what));
  }
}

ReadyCall Baseline::Prepare(const Subject& subject, const std::string& function,
                            std::optional<Engine> engine) const {
  DiffOptions settings = settings_;
  settings.options.engine = engine.value_or(settings.options.engine);
  ReadyCall ready = Open(subject, function, settings);
  const std::vector<ValueInfo>& arguments = ready.call.function.info().arguments;
  // Bufferizing may turn results into further arguments.
  const auto is_place_for_result = [](const ValueInfo& argument) {
    return IsBuffer(argument) && argument.element_type && !IsOpen(argument);
  };
  if (arguments.size() < data_.inputs.size() ||
      !std::all_of(arguments.begin() + data_.inputs.size(), arguments.end(), is_place_for_result)) {
    FailInvalid("its @{} takes {}, not {}", function, Counted(arguments.size(), "input"),
                data_.inputs.size());
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    const ValueInfo& argument = arguments[index];
    ready.call.inputs.push_back(index < data_.inputs.size()
                                    ? FitInput(data_.inputs[index], argument)
                                    : Take(Tensor::Zeros(*argument.element_type, *argument.shape)));
  }
  return ready;
}

Baseline::Judgement Baseline::Judge(const FunctionInfo& info, std::vector<Tensor> results) const {
  // Bufferizing may also make an input into scratch space, which then shows among the results.
  const auto inputs = std::span(info.arguments).first(data_.inputs.size());
  for (int index = std::ssize(info.results) - 1;
       index >= 0 && results.size() > expected_.size() && index < std::ssize(results); --index) {
    const ValueInfo& result = info.results[index];
    if (IsBuffer(result) && std::ranges::count(inputs, result.name, &ValueInfo::name) > 0) {
      results.erase(results.begin() + index);
    }
  }
  if (results.size() != expected_.size()) {
    return {
        fmt::format("it gives {}, not {}", Counted(results.size(), "result"), expected_.size())};
  }
  Judgement judgement = {.mismatches = CompareResults(results, expected_, tolerances_)};
  for (size_t index = 0; index < results.size(); ++index) {
    if (!expected_[index].type().is_float()) continue;
    judgement.error = std::max(judgement.error, LargestError(results[index], expected_[index]));
  }
  return judgement;
}

}  // namespace runir::tools
