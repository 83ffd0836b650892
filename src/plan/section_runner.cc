#include "src/plan/section_runner.h"

#include <algorithm>
#include <utility>

#include "runtime/constant_family.h"
#include "runtime/memory.h"
#include "runtime/result_buffer.h"

namespace runir::plan {

using Section = prim::Sections::Section;

SectionRunner::SectionRunner(std::shared_ptr<const prim::Sections> cut, size_t argument_count,
                             const std::shared_ptr<GraphCompiler>& compiler, JitOptions options)
    : cut_(std::move(cut)),
      argument_count_(argument_count),
      needs_members_(cut_->computations.size()),
      lives_(cut_->value_count) {
  options.plans_ahead = !options.passes.on_pass;
  for (int number = 0; number < std::ssize(cut_->computations); ++number) {
    options.runs_in_call = std::ranges::count(cut_->sections, number, &Section::computation);
    executables_.push_back(
        std::make_unique<JitExecutable>(cut_->computations[number], compiler, options));
  }
  options.runs_in_call = 1;
  std::vector<int> sharers(cut_->computations.size());
  for (const Section& section : cut_->sections) {
    Member& member = members_.emplace_back(Member{sharers[section.computation]++});
    if (std::ranges::count(cut_->sections, section.computation, &Section::computation) == 1)
      continue;
    options.only_member = member.number;
    executables_.push_back(std::make_unique<JitExecutable>(cut_->computations[section.computation],
                                                           compiler, options));
    member.alone = executables_.back().get();
  }
  for (int number = 0; number < std::ssize(cut_->sections); ++number) {
    const std::vector<prim::Sections::Input>& inputs = cut_->sections[number].inputs;
    for (const auto [value, is_read] : inputs) {
      lives_[value].last_use = number;
      if (!is_read) continue;
      const bool is_given_twice =
          std::ranges::count(inputs, value, &prim::Sections::Input::value) > 1;
      lives_[value].last_read = is_given_twice ? -1 : number;
    }
  }
  for (int result = static_cast<int>(cut_->results.size()); result-- > 0;) {
    lives_[cut_->results[result]] = {.result = result};
  }
}

void SectionRunner::Run(std::span<const Tensor> arguments, const std::vector<bool>& donated,
                        std::vector<Tensor>& results, const CallEnvironment& environment) const {
  if (results.size() < cut_->results.size()) results.resize(cut_->results.size());
  const auto is_ours = [&](size_t value) {
    return value >= argument_count_ || (value < donated.size() && donated[value]);
  };
  std::vector<Tensor> values(arguments.begin(), arguments.end());
  values.resize(cut_->value_count);
  std::vector<Tensor> inputs;
  std::vector<bool> spent;
  std::vector<Tensor> outputs;
  const Section* running = nullptr;
  CallEnvironment relocating = environment;
  for (const auto report : {&CallEnvironment::note, &CallEnvironment::checked}) {
    if (!(environment.*report)) continue;
    relocating.*report = [&, report](Origin origin, std::string_view text) {
      (environment.*report)(Relocate(origin, *running), text);
    };
  }
  for (int number = 0; number < std::ssize(cut_->sections); ++number) {
    const Section& section = cut_->sections[number];
    running = &section;
    inputs.clear();
    spent.clear();
    outputs.clear();
    for (const auto [value, is_read] : section.inputs) {
      const Life& life = lives_[value];
      inputs.push_back(values[value]);
      spent.push_back(life.last_read == number && is_ours(value));
    }
    for (const int value : section.outputs) {
      outputs.push_back(lives_[value].result < 0 ? Tensor() : results[lives_[value].result]);
    }
    WithPlans(number, [&](JitExecutable& plans, int member) {
      plans.RunMember(member, inputs, spent, outputs, relocating);
    });
    for (size_t k = 0; k < outputs.size(); ++k) values[section.outputs[k]] = std::move(outputs[k]);
    for (const auto [value, is_read] : section.inputs) {
      if (lives_[value].last_use == number) values[value] = {};
    }
  }

  for (int number = 0; number < std::ssize(cut_->results); ++number) {
    const int value = cut_->results[number];
    const Tensor& made = values[value];
    Tensor& result = results[number];
    const bool is_donated = std::ranges::any_of(arguments, [&](const Tensor& argument) {
      return argument.data() == made.data() && is_ours(&argument - arguments.data());
    });
    if (lives_[value].result == number && is_ours(value) && (is_donated || !result.has_value())) {
      result = made;
      continue;
    }
    if (!result.has_value()) result = AllocateTensor(made.type(), made.shape());
    CheckResultBuffer(result, number, made.type(), made.shape());
    if (result.data() != made.data())
      CopyBytes(result.data(), made.data(), made.byte_count(), environment.pool);
  }
}

void SectionRunner::Prepare(std::span<const Tensor> arguments,
                            const CallEnvironment& environment) const {
  std::vector<Tensor> values(arguments.begin(), arguments.end());
  values.resize(cut_->value_count);
  for (int number = 0; number < std::ssize(cut_->sections); ++number) {
    const Section& section = cut_->sections[number];
    std::vector<Tensor> inputs;
    for (const prim::Sections::Input& input : section.inputs) inputs.push_back(values[input.value]);
    std::optional<std::vector<TensorType>> types;
    WithPlans(number,
              [&](JitExecutable& plans, int) { types = plans.Prepare(inputs, environment); });
    if (!types) return;
    for (size_t k = 0; k < types->size(); ++k) {
      values[section.outputs[k]] = Tensor::Wrap((*types)[k].type, (*types)[k].shape, nullptr);
    }
  }
}

void SectionRunner::WithPlans(int section, absl::FunctionRef<void(JitExecutable&, int)> use) const {
  const int computation = cut_->sections[section].computation;
  const Member& member = members_[section];
  const bool is_alone = needs_members_[computation];
  try {
    use(is_alone ? *member.alone : *executables_[computation], member.number);
  } catch (const ConstantFamily::NeedsMember&) {
    if (is_alone) FailInternal("a layer's own plan reads the weights of all");
    needs_members_[computation] = true;
    WithPlans(section, use);
  } catch (const Error& error) {
    throw Error(error.kind(), error.message(), Relocate(error.origin(), cut_->sections[section]));
  }
}

Origin SectionRunner::Relocate(Origin origin, const Section& section) const {
  const std::vector<Origin>& first =
      std::ranges::find(cut_->sections, section.computation, &Section::computation)->ops;
  const auto op = std::ranges::find(first, origin.offset, &Origin::offset);
  return op == first.end() ? origin : section.ops[op - first.begin()];
}

}  // namespace runir::plan
