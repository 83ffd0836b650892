#include "src/tools/invocation.h"

#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/api/access.h"
#include "src/api/loaded_program.h"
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

}  // namespace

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
  std::vector<GivenValue> values = Take(ReadValues("--input", request.inputs, info.arguments));
  for (const Tensor& array : request.arrays) values.push_back({GivenValue::Kind::kArray, array});
  if (values.empty()) values.resize(info.arguments.size(), {GivenValue::Kind::kRandom});
  if (values.size() != info.arguments.size()) {
    FailInvalid("@{} takes {}, but got {}{}", info.name, Counted(info.arguments.size(), "input"),
                values.size(),
                values.size() < info.arguments.size() ? "; --input=random makes one up" : "");
  }
  std::string types;
  for (int index = 0; index < std::ssize(values); ++index) {
    auto [kind, tensor] = values[index];
    if (kind == GivenValue::Kind::kIgnored) FailInvalid("an input cannot be ignored");
    if (kind == GivenValue::Kind::kRandom) {
      const Tensor like = tensor;
      tensor = Take(invocation.function.MakeUpInput(
          index, like.has_value() ? std::optional(like.shape()) : std::nullopt));
      if (like.has_value() && like.type().signless() != tensor.type().signless()) {
        if (info.arguments[index].element_type) {
          FailInvalid("the input for {} is {}, but must be {}", info.arguments[index].name,
                      like.TypeString(), info.arguments[index].type);
        }
        tensor = Take(ConvertTensor(tensor, like.type()));
      }
      if (invocation.made_up_inputs.size() <= 4) {
        types += invocation.made_up_inputs.size() == 4 ? ", ..." : ", " + tensor.TypeString();
      }
      invocation.made_up_inputs.push_back(index);
    }
    invocation.inputs.push_back(
        Fit(tensor, kind == GivenValue::Kind::kArray, info.arguments[index], options));
  }
  if (!types.empty()) {
    Note(options, fmt::format("made up {} for @{} ({}), from seed {}",
                              Counted(invocation.made_up_inputs.size(), "input"), info.name,
                              types.substr(2), options.seed));
  }
  return invocation;
}

Invocation RunUpToLast(const Program& program, const std::vector<CallRequest>& requests,
                       const Options& options, const CallOptions& call_options) {
  for (size_t index = 0; index + 1 < requests.size(); ++index) {
    const Invocation earlier = Prepare(program, requests[index], options);
    Take(earlier.function.Call(earlier.inputs, call_options));
  }
  return Prepare(program, requests.back(), options);
}

const Options& OptionsOf(const Program& program) { return api::Access::StateOf(program).options(); }

void Note(const Options& options, std::string_view text) {
  if (options.on_note) options.on_note(text);
}

}  // namespace runir::tools

namespace runir {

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
