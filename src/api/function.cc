#include "runir/function.h"

#include "runir/words.h"
#include "src/api/compiled_function.h"
#include "src/api/describe.h"
#include "src/api/made_up_inputs.h"
#include "src/plan/jit_executable.h"

namespace runir {

const FunctionInfo& Function::info() const { return state_->info(); }

absl::StatusOr<std::vector<Tensor>> Function::Call(absl::Span<const Tensor> inputs,
                                                   const CallOptions& options) const {
  std::vector<Tensor> results;
  if (absl::Status status = CallInto(inputs, results, options); !status.ok()) return status;
  return results;
}

absl::StatusOr<std::vector<Tensor>> Function::CallByName(
    const std::map<std::string, Tensor>& inputs, const CallOptions& options) const {
  const absl::StatusOr<std::vector<Tensor>> ordered = api::Guard(nullptr, [&] {
    std::vector<Tensor> tensors(info().arguments.size());
    for (const auto& [name, tensor] : inputs) {
      const absl::StatusOr<int> index = FindInput(name);
      api::ThrowIfError(index.status());
      if (tensors[*index].has_value()) FailInvalid("there are two inputs for '{}'", name);
      tensors[*index] = tensor;
    }
    for (size_t index = 0; index < tensors.size(); ++index) {
      if (tensors[index].has_value()) continue;
      FailInvalid("@{} needs an input for {}", info().name, info().arguments[index].name);
    }
    return tensors;
  });
  return ordered.ok() ? Call(*ordered, options) : ordered.status();
}

absl::StatusOr<int> Function::FindInput(std::string_view name) const {
  return api::Guard(nullptr, [&] {
    const std::string wanted = (name.starts_with('%') ? "" : "%") + std::string(name);
    std::vector<std::string> names;
    for (const ValueInfo& argument : info().arguments) {
      if (argument.name == wanted) return static_cast<int>(names.size());
      names.push_back(argument.name);
    }
    if (names.empty()) FailInvalid("@{} has no arguments", info().name);
    FailInvalid("@{} has no argument {}; did you mean {}?", info().name, wanted,
                NearestName(wanted, names));
  });
}

absl::Status Function::CallInto(absl::Span<const Tensor> inputs, std::vector<Tensor>& results,
                                const CallOptions& options) const {
  const auto call = [&] {
    state_->Call({inputs.data(), inputs.size()}, results, options, globals_.get());
    state_->MarkComplex(results);
  };
  return api::NameDeadline(state_->program().Guard(call), options);
}

absl::Status Function::Compile(absl::Span<const Tensor> inputs, const CallOptions& options) const {
  const auto compile = [&] {
    state_->Compile({inputs.data(), inputs.size()}, options, globals_.get());
  };
  return api::NameDeadline(state_->program().Guard(compile), options);
}

absl::StatusOr<std::vector<Tensor>> Function::MakeUpInputs(InputSet set) const {
  return state_->program().Guard([&] {
    return api::MakeUpRounds(*state_, set, std::vector<made_up::InputWish>(info().arguments.size()),
                             made_up::Rounds::kFirst)
        .front()
        .tensors;
  });
}

absl::StatusOr<Tensor> Function::MakeUpInput(
    int index, const std::optional<std::vector<int64_t>>& shape) const {
  return state_->program().Guard([&] { return api::MakeUpInputAlone(*state_, index, shape); });
}

const std::vector<ConstantInfo>& Function::made_up_constants() const {
  return state_->made_up_constants();
}

CompileStatistics Function::statistics() const {
  if (state_->jit() == nullptr) return {};
  return state_->jit()->statistics();
}

absl::StatusOr<std::vector<PlanInfo>> Function::DescribePlans() const {
  if (state_->jit() == nullptr) return std::vector<PlanInfo>();
  return state_->program().Guard(
      [&] { return api::DescribePlans(state_->program(), *state_->jit()); });
}

void Function::SetProfiling(bool on) const {
  if (state_->jit() != nullptr) state_->jit()->SetProfiling(on);
}

}  // namespace runir
