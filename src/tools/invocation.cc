#include "src/tools/invocation.h"

#include "runir/errors.h"
#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/api/made_up_inputs.h"
#include "src/tools/golden/case_parameters.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

Tensor Fit(const Tensor& tensor, bool from_file, const ValueInfo& argument,
           const Options& options) {
  const ElementType given = tensor.type();
  const ElementType wanted = argument.element_type.value_or(given);
  if (given.signless() == wanted.signless()) return Take(ConvertTensor(tensor, wanted));
  // IREE's tools pass an index as an i32, and an i1 as an i8.
  const bool is_stand_in = (wanted == kIndex && given == kI32) || (wanted == kI1 && given == kI8);
  if (!from_file && !is_stand_in) return tensor;
  absl::StatusOr<Tensor> converted = ConvertTensor(tensor, wanted);
  if (!converted.ok()) {
    FailInvalid("the input for {} is {}, but must be {}: {}", argument.name, tensor.TypeString(),
                argument.type, std::string(converted.status().message()));
  }
  Note(options, fmt::format("converted the input for {} from {} to {}", argument.name,
                            given.ToString(), wanted.ToString()));
  return *std::move(converted);
}

// iree-run-module takes a value for each fence and storage buffer too, such as (null) or &4xf32.
// These hold no data, and so are not among the inputs.
std::vector<std::string> WithoutHandles(const Function& function,
                                        const std::vector<std::string>& texts) {
  const api::CompiledFunction& state = api::Access::StateOf(function);
  if (texts.size() <= function.info().arguments.size() ||
      texts.size() != state.graph().body->entry().arguments.size()) {
    return texts;
  }
  std::vector<std::string> kept;
  for (const auto& input : state.program().lowering().SignatureOf(state.graph()).inputs) {
    kept.push_back(texts[input.argument]);
  }
  return kept;
}

// `like` is the type before "=random", if there is one.
made_up::InputWish WishFor(const Tensor& like, const ValueInfo& argument) {
  if (!like.has_value()) return {};
  if (argument.element_type && argument.element_type->signless() != like.type().signless()) {
    FailInvalid("the input for {} is {}, but must be {}", argument.name, like.TypeString(),
                argument.type);
  }
  return {.shape = like.shape(), .type = like.type()};
}

std::string ListMadeUpTypes(const Invocation& call) {
  constexpr size_t kMostListed = 4;
  std::string types;
  for (size_t place = 0; place < call.made_up_inputs.size(); ++place) {
    if (place == kMostListed) return types + ", ...";
    types += (place == 0 ? "" : ", ") + call.inputs[call.made_up_inputs[place]].TypeString();
  }
  return types;
}

std::vector<made_up::InputWish> WishesOf(const Function& function, const CallRequest& request,
                                         const Options& options) {
  const FunctionInfo& info = function.info();
  std::vector<GivenValue> values =
      Take(ReadValues("--input", WithoutHandles(function, request.inputs), info.arguments));
  for (const Tensor& array : request.arrays) values.push_back({GivenValue::Kind::kArray, array});
  if (values.empty()) values.resize(info.arguments.size(), {GivenValue::Kind::kRandom});
  if (values.size() != info.arguments.size()) {
    FailInvalid("@{} takes {}, but got {}{}", info.name, Counted(info.arguments.size(), "input"),
                values.size(),
                values.size() < info.arguments.size() ? "; --input=random makes one up" : "");
  }
  std::vector<made_up::InputWish> wishes;
  for (int index = 0; index < std::ssize(values); ++index) {
    const auto& [kind, tensor] = values[index];
    if (kind == GivenValue::Kind::kIgnored) FailInvalid("an input cannot be ignored");
    const ValueInfo& argument = info.arguments[index];
    wishes.push_back(
        kind == GivenValue::Kind::kRandom
            ? WishFor(tensor, argument)
            : made_up::InputWish{Fit(tensor, kind == GivenValue::Kind::kArray, argument, options)});
  }
  return wishes;
}

std::vector<made_up::Round> Grant(std::span<const made_up::InputWish> wishes,
                                  const Function& function, const CallRequest& request,
                                  made_up::Rounds wanted) {
  const api::CompiledFunction& compiled = api::Access::StateOf(function);
  return Take(compiled.program().Guard([&] {
    return api::MakeUpRounds(compiled, request.input_set, wishes, wanted, request.versions);
  }));
}

}  // namespace

std::vector<made_up::Round> PrepareRounds(const Function& function, const CallRequest& request,
                                          made_up::Rounds wanted) {
  return Grant(WishesOf(function, request, {}), function, request, wanted);
}

Invocation Prepare(const Program& program, const CallRequest& request, const Options& options) {
  Invocation invocation = {Take(program.GetFunction(request.function))};
  const FunctionInfo& info = invocation.function.info();
  if (info.is_cut) {
    Note(options, fmt::format("@{} is cut short: it runs up to its last whole op, and its results "
                              "are the tensors that nothing uses",
                              info.name));
  } else if (info.is_fragment) {
    Note(options,
         "these ops are in no function: values that they do not define are the inputs, and tensors "
         "that nothing uses are the results");
  }
  const std::vector<made_up::InputWish> wishes = WishesOf(invocation.function, request, options);
  for (int index = 0; index < std::ssize(wishes); ++index) {
    if (!wishes[index].given.has_value()) invocation.made_up_inputs.push_back(index);
  }
  invocation.inputs =
      Grant(wishes, invocation.function, request, made_up::Rounds::kFirst).front().tensors;
  if (invocation.made_up_inputs.empty()) return invocation;
  const std::string set = request.input_set == InputSet::kTame
                              ? ""
                              : fmt::format(" and the set {}", InputSetName(request.input_set));
  Note(options, fmt::format("made up {} for @{} ({}), from seed {}{}",
                            Counted(invocation.made_up_inputs.size(), "input"), info.name,
                            ListMadeUpTypes(invocation), options.seed, set));
  return invocation;
}

absl::Status MentionMadeUpInputs(const Invocation& call, const absl::Status& status) {
  const std::optional<ErrorPlace> place = PlaceOfError(status);
  if (!place || !(absl::IsAborted(status) || absl::IsInvalidArgument(status)) ||
      !api::MayBeDueTo(api::Access::StateOf(call.function), call.made_up_inputs, place->offset)) {
    return status;
  }
  return api::Reworded(
      status, status.code(), "",
      fmt::format(
          "\nThe made-up inputs ({}) may be the cause, and not the program. Give others with "
          "one --input for each argument, such as --input=@x.npy or --input=4x8xf32=random.",
          ListMadeUpTypes(call)));
}

const Options& OptionsOf(const Program& program) { return api::Access::StateOf(program).options(); }

Options OptionsForCut(Options options) {
  options = WithoutParameters(std::move(options));
  options.make_up_missing = true;
  options.dump = Options::kFirstRunnableDump;
  options.dump_with_function.clear();
  options.on_note = nullptr;
  options.on_print = nullptr;
  return options;
}

void Note(const Options& options, std::string_view text) {
  if (options.on_note) options.on_note(text);
}

}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<Tensor>> Invocation::Call(const CallOptions& options) const {
  absl::StatusOr<std::vector<Tensor>> results = function.Call(inputs, options);
  if (results.ok()) return results;
  return tools::MentionMadeUpInputs(*this, results.status());
}

CallData CallData::Of(const Invocation& call) {
  return {call.function.info(), call.inputs, call.made_up_inputs,
          call.function.made_up_constants()};
}

void AddFunction(std::vector<CallRequest>& requests, const std::string& name) {
  if (!requests.back().function.empty()) requests.emplace_back();
  requests.back().function = name;
}

absl::StatusOr<Invocation> PrepareCall(const Program& program, const CallRequest& request) {
  return tools::Attempt(
      [&] { return tools::Prepare(program, request, tools::OptionsOf(program)); });
}

}  // namespace runir
