#include "src/tools/diff/weights.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "runir/words.h"
#include "src/analysis/constants.h"
#include "src/analysis/graph.h"
#include "src/analysis/value_flow.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/tools/diff/renamed_constants.h"
#include "src/tools/invocation.h"

namespace runir::tools {
namespace {

using made_up::HeldWeight;
using made_up::HeldWeights;

bool IsValuelessGlobal(const HeldWeight& held) { return held.name.starts_with('@'); }

// A lone integer that functions write is a position or a flag, which must start as zero.
bool ShouldMakeUp(const api::LoadedProgram& loaded, const lower::MissingData& global) {
  const lower::ModuleLowering& lowering = loaded.lowering();
  if (!loaded.options().make_up_missing || std::ranges::count(global.shape, ir::kDynamic) > 0)
    return false;
  const auto& globals = lowering.globals();
  const auto own = std::ranges::find(globals, global.op, &lower::Global::op);
  if (!own->is_state) return true;
  if (global.type.is_integer() && ElementCount(global.shape) == 1) return false;
  return std::ranges::none_of(lowering.initializers(), [&](const ir::Function* initializer) {
    return std::ranges::count(lowering.EffectsOf(*initializer).globals_written,
                              own - globals.begin()) > 0;
  });
}

HeldWeights WeightsOf(const Function& function, const DiffOptions& settings) {
  const Program program = api::Access::ProgramOf(function);
  const api::LoadedProgram& loaded = api::Access::StateOf(program);
  std::vector<Function> called = {function};
  for (const CallRequest& request :
       std::span(settings.requests).first(settings.requests.size() - 1)) {
    called.push_back(Take(program.GetFunction(request.function)));
  }
  std::vector<lower::MissingData> lacking;
  std::set<const ir::Op*> seen;
  for (const Function& each : called) {
    for (lower::MissingData& missing : api::Access::StateOf(each).NeededData()) {
      if (!seen.insert(missing.op).second || loaded.supplier().Describe(missing).is_supplied)
        continue;
      if (missing.elements != nullptr || ShouldMakeUp(loaded, missing))
        lacking.push_back(std::move(missing));
    }
  }
  return made_up::Hold(loaded.supplier().data_maker(), lacking);
}

WeightedVersion Pin(const Function& function, HeldWeights weights, const DiffOptions& settings) {
  made_up::WeightData data;
  for (const HeldWeight& held : weights) data[held.op] = held.data;
  api::Access::DataMakerOf(api::Access::ProgramOf(function)).Assign(data);
  return {std::make_shared<FunctionVersion>(function, settings.call_options), std::move(weights)};
}

// How many constants with data there are of each size.
std::map<int64_t, int> CountInlineConstants(const ir::Module& module) {
  std::map<int64_t, int> counts;
  ir::Walk(module.root(), [&](const ir::Op& op) {
    for (const ir::NamedAttribute& attribute : op.attributes) {
      if (!attribute.value.is(ir::AttributeKind::kElements) || !op.operands.empty()) continue;
      const ir::Elements& elements = attribute.value.AsElements();
      if (elements.data != nullptr) ++counts[elements.data->count()];
    }
  });
  return counts;
}

// The ops that compute from weights and from nothing but constants, which a pass could fold.
int64_t CountFoldableOps(const Program& program, const HeldWeights& weights) {
  const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
  enum class Source : uint8_t { kConstants, kWeights, kInputs };
  absl::flat_hash_map<const void*, Source> sources;  // By value, or by global.
  const auto source_of = [&](const void* holder) {
    const auto found = sources.find(holder);
    return found == sources.end() ? Source::kInputs : found->second;
  };
  std::set<const ir::Op*> holders;
  for (const HeldWeight& held : weights) holders.insert(held.op);
  int64_t count = 0;
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    if (op.is_guessed || (op.results.empty() && !op.regions.empty())) return;
    Source source =
        analysis::LacksData(op) && holders.contains(&op) ? Source::kWeights : Source::kConstants;
    for (const ir::Value* use : analysis::DataUses(facts, op))
      source = std::max(source, source_of(use));
    if (facts.UsesGlobal(op) && op.operands.empty()) source = source_of(facts.GlobalNamedBy(op));
    if (op.results.empty()) sources[facts.UsesGlobal(op) ? facts.GlobalNamedBy(op) : &op] = source;
    for (const ir::Value* result : op.results) sources[result] = source;
    if (facts.MapsElements(op)) {
      for (const ir::Value* argument : op.body().arguments)
        sources[argument] = source_of(op.operands[argument->index]);
    }
    // A cast between integers may be lowered to an op that only picks bits.
    const bool is_integer_cast = facts.Of(op).role == lower::Role::kConvert &&
                                 !op.results.empty() && analysis::HoldsIntegers(op.result().type);
    count += source == Source::kWeights && analysis::Computes(facts, op) && !is_integer_cast;
  });
  return count;
}

}  // namespace

WeightedVersion WithOwnWeights(const Function& function, const DiffOptions& settings) {
  return Pin(function, WeightsOf(function, settings), settings);
}

VersionPtr Transplant(const FunctionVersion& version, const Program& program,
                      const DiffOptions& settings) {
  const WeightedVersion earlier = WithOwnWeights(version.function(), settings);
  const Function function = Take(program.GetFunction(version.info().name));
  const Inheritance inheritance(earlier, function, settings);
  return inheritance.Apply(inheritance.readings().front()).version;
}

Inheritance::Inheritance(const WeightedVersion& earlier, const Function& function,
                         const DiffOptions& settings)
    : earlier_(earlier),
      function_(function),
      settings_(settings),
      weights_(WeightsOf(function, settings)),
      sources_(earlier.weights) {
  // A pass that adds a global may count on its zeros.
  std::erase_if(weights_, [&](const HeldWeight& held) {
    return IsValuelessGlobal(held) &&
           std::ranges::count(earlier.weights, held.name, &HeldWeight::name) == 0;
  });
  const Renaming renaming = FindRenaming(api::Access::ModuleOf(earlier.version->program()),
                                         api::Access::ModuleOf(api::Access::ProgramOf(function)));
  has_guessed_names_ = renaming.is_guess;
  // A real weight that is now elided is matched by the name that it had.
  HeldWeights named = weights_;
  for (const auto& [source, op] : renaming.hidden) {
    const auto held = std::ranges::find(named, op, &HeldWeight::op);
    if (held == named.end()) continue;
    held->name = source->key;
    sources_.emplace_back(*held).data = source->data;
  }
  matching_ = made_up::MatchWeights(sources_, named);
}

WeightedVersion Inheritance::Apply(const made_up::Reading& reading) const {
  const Program program = api::Access::ProgramOf(function_);
  const made_up::WeightData data = made_up::CarryOver(sources_, weights_, reading);
  HeldWeights weights = weights_;
  bool is_taken = false;
  for (HeldWeight& held : weights) {
    if (const auto carried = data.find(held.op); carried != data.end()) held.data = carried->second;
    const ConstantPtr assigned = api::Access::DataMakerOf(program).AssignedTo(*held.op);
    is_taken = is_taken || (assigned != nullptr && assigned != held.data);
  }
  if (!is_taken) return Pin(function_, std::move(weights), settings_);
  const Program another = Take(api::Access::Reload(program, OptionsOf(program)));
  return Pin(Take(another.GetFunction(function_.info().name)), std::move(weights), settings_);
}

std::string Inheritance::Doubt() const {
  if (has_guessed_names_)
    return "its constants have lost their names, and may have been moved or folded";
  const HeldWeights& before = sources_;
  std::vector<bool> is_kept(before.size());
  size_t added = 0;
  for (const made_up::Reading::Link& link : readings().front().links) {
    link.from < 0 ? void(++added) : void(is_kept[link.from] = true);
  }
  if (added > 0)
    return fmt::format("it has {} without data, as when a pass folds weights",
                       Counted(added, "new constant"));

  const Program& old_program = earlier_.version->program();
  const Program program = api::Access::ProgramOf(function_);
  const auto has_name = [&](const HeldWeight& held) {
    return std::ranges::count(weights_, held.name, &HeldWeight::name) > 0;
  };
  bool has_lost = false;
  for (size_t place = 0; place < before.size(); ++place) {
    const HeldWeight& lost = before[place];
    if (is_kept[place] || (!lost.name.empty() && has_name(lost))) continue;
    has_lost = true;
    if (IsValuelessGlobal(lost))
      return fmt::format("{} had no value, and is now set or gone", lost.name);
    const auto is_twin = [&](const HeldWeight& held) {
      return held.name.empty() && held.type == lost.type && held.shape == lost.shape;
    };
    if (lost.name.empty() && std::ranges::any_of(weights_, is_twin)) {
      return "it has fewer constants without data, as when a pass merges equal weights";
    }
  }
  if (has_lost) {
    std::map<int64_t, int> old_counts = CountInlineConstants(api::Access::ModuleOf(old_program));
    for (const auto& [size, count] : CountInlineConstants(api::Access::ModuleOf(program))) {
      if (count > old_counts[size])
        return "weights that had no data have been folded into constants";
    }
  }
  if (!matching_.is_complete)
    return "its nameless weights have been moved, and nothing tells which is which";
  if (std::ranges::count(weights_, "", &HeldWeight::name) > 0 &&
      CountFoldableOps(program, weights_) < CountFoldableOps(old_program, earlier_.weights)) {
    return "ops have been folded into its nameless weights";
  }
  return "";
}

}  // namespace runir::tools
