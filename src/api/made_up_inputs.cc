#include "src/api/made_up_inputs.h"

#include <algorithm>

#include "src/analysis/causes.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/api/trial.h"

namespace runir::api {
namespace {

lower::Signature SignatureOf(const CompiledFunction& function) {
  return function.program().lowering().SignatureOf(function.graph());
}

// Wishes for the extents that the signature leaves open and another version fixes. Tells whether
// there are any.
bool AdoptExtents(const lower::Signature& signature, std::span<const Function> versions,
                  std::vector<made_up::InputWish>& wishes) {
  bool has_adopted = false;
  for (const Function& version : versions) {
    const lower::Signature theirs = SignatureOf(Access::StateOf(version));
    // Bufferizing may turn results into further arguments.
    if (theirs.inputs.size() < wishes.size()) continue;
    for (size_t index = 0; index < wishes.size(); ++index) {
      const std::optional<Dims>& other = theirs.inputs[index].shape;
      std::optional<Dims>& wished = wishes[index].shape;
      const std::optional<Dims> before = wished ? wished : signature.inputs[index].shape;
      if (!other) continue;
      Dims shape = before.value_or(*other);
      made_up::NarrowShape(shape, *other);
      if (shape == before) continue;
      wished = shape;
      has_adopted = true;
    }
  }
  return has_adopted;
}

}  // namespace

std::vector<made_up::Round> MakeUpRounds(const CompiledFunction& function, InputSet set,
                                         std::span<const made_up::InputWish> wishes,
                                         made_up::Rounds wanted,
                                         std::span<const Function> versions) {
  const LoadedProgram& program = function.program();
  made_up::Landmarks landmarks;
  if (set != InputSet::kTame) {
    landmarks.Add(program.facts(), function.graph());
    for (const Function& version : versions) {
      const CompiledFunction& other = Access::StateOf(version);
      landmarks.Add(other.program().facts(), other.graph());
    }
  }
  const lower::Signature signature = SignatureOf(function);
  const made_up::InputMaker maker(program.supplier().data_maker(), function.graph(), signature, set,
                                  std::move(landmarks));
  std::optional<TrialRunner> runner;
  const auto attempt = [&](std::vector<prim::View> inputs) {
    if (!runner) runner.emplace(program.lowering(), function.graph());
    return runner->Run(std::move(inputs));
  };
  std::vector<made_up::InputWish> narrowed(wishes.begin(), wishes.end());
  if (AdoptExtents(signature, versions, narrowed)) {
    made_up::InputMaker::Inputs inputs = maker.Make(narrowed, wanted, attempt, program.pool());
    if (inputs.may_fit) return std::move(inputs.rounds);
  }
  return maker.Make(wishes, wanted, attempt, program.pool()).rounds;
}

Tensor MakeUpInputAlone(const CompiledFunction& function, int index,
                        const std::optional<Dims>& shape) {
  const lower::Signature signature = SignatureOf(function);
  if (index < 0 || index >= std::ssize(signature.inputs)) {
    FailInvalid("@{} has no input {}", function.info().name, index);
  }
  const LoadedProgram& program = function.program();
  return made_up::InputMaker(program.supplier().data_maker(), function.graph(), signature)
      .MakeAlone(index, shape, program.pool());
}

bool MayBeDueTo(const CompiledFunction& function, std::span<const int> inputs, int64_t offset) {
  if (inputs.empty()) return false;
  const lower::Signature signature = SignatureOf(function);
  const analysis::Causes causes =
      analysis::FindCauses(function.program().facts(), function.graph(), offset);
  return std::ranges::any_of(
      inputs, [&](int index) { return causes.MayInclude(signature.inputs[index].value); });
}

}  // namespace runir::api
