// GraphCompiler: the passes in order, and constant folding, which runs their own kernels.
#include "src/plan/kernels/compiler.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "runtime/thread_pool.h"
#include "src/plan/fuse/classify.h"
#include "src/plan/fuse/constants.h"
#include "src/plan/fuse/fuse.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/print.h"
#include "src/plan/fuse/simplify.h"
#include "src/plan/fuse/verify.h"
#include "src/plan/kernels/attention.h"
#include "src/plan/kernels/code_cache.h"
#include "src/plan/kernels/deferred.h"
#include "src/plan/kernels/deferred_gathers.h"
#include "src/plan/kernels/groups.h"
#include "src/plan/kernels/partial_outputs.h"
#include "src/plan/kernels/phases.h"
#include "src/plan/kernels/stopwatch.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/plan/kernels/weights.h"
#include "src/plan/kernels/winograd.h"

namespace runir::plan {
namespace {

// Each walk makes its small constants anew, so a fold knows those by their elements.
constexpr int64_t kMostKeyedElements = 64;

bool IsWeights(const ConstantPtr& constant) {
  return constant && (constant->count() > kMostKeyedElements || ConstantFamily::Of(constant));
}

void AddNestSteps(Codegen& codegen, Nest nest) {
  if (nest.sequential) return AddSequentialStep(codegen, std::move(nest));
  if (const std::optional<Contraction> roles = MatchContraction(codegen.graph, nest)) {
    if (AddWinogradSteps(codegen, nest, *roles)) return;
    return AddContractionSteps(codegen, std::move(nest), *roles);
  }
  if (!AddIntegerContractionSteps(codegen, nest)) AddVectorStep(codegen, std::move(nest));
}

void AddGraphSteps(Codegen& codegen) {
  std::vector<Nest>& nests = codegen.graph.nests;
  const Uses uses(codegen.graph);
  absl::flat_hash_map<int, Attention> attentions;
  for (int number = static_cast<int>(nests.size()); number-- > 0;) {
    if (nests[number].removed) continue;
    std::optional<Attention> attention = MatchAttention(codegen.graph, uses, number);
    if (!attention) continue;
    for (const int absorbed : attention->absorbed) nests[absorbed].removed = true;
    attentions.emplace(number, *std::move(attention));
  }
  const SpreadArrays spread = FindSpreadArrays(codegen.graph);
  for (int number = 0; number < std::ssize(nests); ++number) {
    if (const auto found = attentions.find(number); found != attentions.end()) {
      AddAttentionSteps(codegen, std::move(found->second));
    } else if (!nests[number].removed) {
      AddInitSteps(codegen, nests[number]);
      for (Nest& phase : SplitIntoPhases(codegen, spread, std::move(nests[number]))) {
        AddNestSteps(codegen, std::move(phase));
      }
    }
  }
}

}  // namespace

struct GraphCompiler::State {
  bool FoldConstant(Graph& graph, const Nest& nest, ThreadPool* pool) {
    std::vector<ConstantPtr> sources;
    std::string elements;
    const Key key = KeyOf(graph, nest, [&](ArrayId array) {
      const ConstantPtr& constant = graph.arrays[array].constant;
      if (IsWeights(constant))
        return reinterpret_cast<int64_t>(sources.emplace_back(constant).get());
      const int64_t bytes = constant->count() * constant->type().bytes();
      elements.append(static_cast<const char*>(constant->Data()), bytes);
      return bytes;
    });
    const auto key_of = [&](size_t output) {
      return fmt::format("{}{}{:8}", key.bytes(), elements, output);
    };
    std::vector<ConstantPtr> results;
    for (size_t k = 0; k < nest.outputs.size(); ++k) results.push_back(folded.Find(key_of(k)));
    if (results.empty() || std::ranges::count(results, nullptr) > 0) {
      if (std::ranges::any_of(sources, &ConstantFamily::Of)) {
        if (!FoldMembers(graph, nest, pool, results)) return false;
      } else if (DeferredConstant::Suits(graph, nest)) {
        results[0] = std::make_shared<DeferredConstant>(graph, nest, code);
      } else if (const std::optional<Buffers> buffers = Evaluate(graph, nest, pool)) {
        for (size_t k = 0; k < results.size(); ++k)
          results[k] = std::make_shared<Constant>(buffers->at(nest.outputs[k].window.array));
      } else {
        return false;
      }
      for (size_t k = 0; k < results.size(); ++k) folded.Add(key_of(k), results[k], sources);
    }
    for (size_t k = 0; k < results.size(); ++k) {
      graph.arrays[nest.outputs[k].window.array].constant = std::move(results[k]);
    }
    return true;
  }

  // Folds a nest that reads families once for each member. Sets `results` to the new families.
  bool FoldMembers(const Graph& graph, const Nest& nest, ThreadPool* pool,
                   std::vector<ConstantPtr>& results) {
    Graph own;
    Nest moved = nest;
    absl::flat_hash_map<ArrayId, ArrayId> numbers;
    std::vector<std::pair<ArrayId, const ConstantFamily*>> families;
    ForEachRead(moved, [&](ArrayId& id, bool) {
      const auto [entry, is_new] = numbers.try_emplace(id);
      if (is_new) entry->second = own.AddArray(graph.arrays[id]);
      if (const ConstantFamily* family = ConstantFamily::Of(graph.arrays[id].constant))
        families.emplace_back(entry->second, family);
      id = entry->second;
    });
    for (Output& output : moved.outputs)
      output.window.array = own.AddArray(graph.arrays[output.window.array]);

    std::vector<std::vector<ConstantPtr>> members(results.size());
    for (size_t member = 0; member < families[0].second->members().size(); ++member) {
      for (const auto& [id, family] : families) own.arrays[id].constant = family->members()[member];
      if (!FoldConstant(own, moved, pool)) return false;
      for (size_t k = 0; k < results.size(); ++k)
        members[k].push_back(std::exchange(own.arrays[moved.outputs[k].window.array].constant, {}));
    }
    for (size_t k = 0; k < results.size(); ++k) {
      results[k] = DeferredConstant::Of(members[k][0])
                       ? std::make_shared<DeferredFamily>(std::move(members[k]), graph, nest)
                       : ConstantFamily::Join(std::move(members[k]));
    }
    return true;
  }

  // Nothing if a check fails. The nest then stays, and fails in its turn.
  std::optional<Buffers> Evaluate(Graph& graph, Nest nest, ThreadPool* pool) {
    WeightPacker weights(packed, pool);
    const auto fold = [&](const Nest& part) { return FoldConstant(graph, part, pool); };
    Codegen codegen = {graph, *code, weights, ThreadCount(pool), target, fold};
    AddInitSteps(codegen, nest);
    AddNestSteps(codegen, std::move(nest));
    std::optional<Buffers> buffers;
    double seconds = 0;
    try {
      weights.Pack(graph);
      const Stopwatch stopwatch(seconds);
      buffers = RunSteps(graph, codegen.steps, pool);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kFault) throw;
    }
    packing_seconds += seconds + weights.seconds();
    return buffers;
  }

  jit::Target target;
  std::mutex mutex;
  std::shared_ptr<CodeCache> code;
  DerivedConstants folded;
  DerivedConstants packed;
  std::atomic<double> packing_seconds = 0;
};

GraphCompiler::GraphCompiler(jit::Target target) : state_(std::make_unique<State>()) {
  state_->target = target;
  state_->code = std::make_shared<CodeCache>(target.unit);
}
GraphCompiler::~GraphCompiler() = default;

std::vector<Step> GraphCompiler::Compile(Graph& graph, ThreadPool* pool, PassLog& log) {
  // Two threads would otherwise fold and pack the same weights twice.
  std::unique_lock lock(state_->mutex, std::defer_lock);
  if (log.enabled() || std::ranges::any_of(graph.arrays, IsWeights, &Array::constant)) lock.lock();
  ClassifyNests(graph);
  log.After("classify", graph);
  const auto fold = [&](const Nest& nest) { return state_->FoldConstant(graph, nest, pool); };
  Simplify(graph, fold);
  DecodeGatheredCodes(graph);
  log.After("simplify", graph);
  ChooseLayouts(graph);
  log.After("layouts", graph);
  Fuse(graph, log);
  log.After("fuse", graph);
  ArrangeConstants(graph, fold);
  log.After("constants", graph);

  WeightPacker weights(state_->packed, pool);
  Codegen codegen = {graph, *state_->code, weights, ThreadCount(pool), state_->target, fold};
  AddGraphSteps(codegen);
  weights.Pack(graph);
  state_->packing_seconds += weights.seconds();
  GroupProjections(codegen);
  return std::move(codegen.steps);
}

double GraphCompiler::packing_seconds() const { return state_->packing_seconds; }

}  // namespace runir::plan
