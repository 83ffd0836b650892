// DataflowCompiler: the passes in order, and constant folding, which runs their own kernels.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "runtime/memory.h"
#include "runtime/thread_pool.h"
#include "src/plan/dataflow.h"
#include "src/plan/fuse/constants.h"
#include "src/plan/fuse/fuse.h"
#include "src/plan/fuse/import.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/simplify.h"
#include "src/plan/kernels/attention.h"
#include "src/plan/kernels/backgrounds.h"
#include "src/plan/kernels/code_cache.h"
#include "src/plan/kernels/groups.h"
#include "src/plan/kernels/phases.h"
#include "src/plan/kernels/stopwatch.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/plan/kernels/weights.h"

namespace runir::plan {
namespace {

void LowerNode(Target& target, Node node) {
  if (node.sequential) return LowerSequential(target, std::move(node));
  if (const std::optional<Contraction> roles = MatchContraction(target.graph, node)) {
    return LowerContraction(target, std::move(node), *roles);
  }
  LowerVector(target, std::move(node));
}

void LowerGraph(Target& target) {
  std::vector<Node>& nodes = target.graph.nodes;
  const Uses uses(target.graph);
  absl::flat_hash_map<int, Attention> attentions;
  for (int number = static_cast<int>(nodes.size()); number-- > 0;) {
    if (nodes[number].removed) continue;
    std::optional<Attention> attention = MatchAttention(target.graph, uses, number);
    if (!attention) continue;
    for (const int absorbed : attention->absorbed) nodes[absorbed].removed = true;
    attentions.emplace(number, *std::move(attention));
  }
  const SpreadArrays spread = FindSpreadArrays(target.graph);
  for (int number = 0; number < std::ssize(nodes); ++number) {
    if (const auto found = attentions.find(number); found != attentions.end()) {
      LowerAttention(target, std::move(found->second));
    } else if (!nodes[number].removed) {
      LowerBackgrounds(target, nodes[number]);
      for (Node& phase : SplitIntoPhases(target, spread, std::move(nodes[number]))) {
        LowerNode(target, std::move(phase));
      }
    }
  }
}

using Buffers = absl::flat_hash_map<ArrayId, Tensor>;

// Runs steps that read only constants, and returns what they wrote.
Buffers RunSteps(const Graph& graph, const std::vector<Step>& steps, ThreadPool* pool) {
  Buffers buffers;
  const auto address = [&](ArrayId id) {
    const Array& array = graph.arrays[id];
    if (array.constant) return static_cast<char*>(const_cast<void*>(array.constant->Data(pool)));
    Tensor& buffer = buffers[id];
    if (!buffer.has_value()) buffer = AllocateTensor(array.type, {&array.count, 1});
    return static_cast<char*>(buffer.data());
  };
  for (const Step& step : steps) {
    std::vector<void*> pointers;
    for (const Step::Operand& operand : step.operands) {
      int64_t offset = operand.offset;
      if (operand.shift != kNoArray) offset += *reinterpret_cast<int64_t*>(address(operand.shift));
      pointers.push_back(address(operand.array) +
                         offset * graph.arrays[operand.array].type.bytes());
    }
    const int64_t stride = step.kernel->info().scratch_bytes;
    const std::shared_ptr<void> scratch = AllocateBytes(stride * ThreadCount(pool));
    step.kernel->Run(pointers.data(), {nullptr, pool, static_cast<char*>(scratch.get()), stride});
  }
  return buffers;
}

}  // namespace

struct DataflowCompiler::State {
  bool Fold(Graph& graph, const Node& node, ThreadPool* pool) {
    std::vector<ConstantPtr> sources;
    const Key key = KeyOf(graph, node, [&](ArrayId array) {
      return reinterpret_cast<int64_t>(sources.emplace_back(graph.arrays[array].constant).get());
    });
    const auto key_of = [&](size_t output) { return fmt::format("{}{:8}", key.bytes(), output); };
    std::vector<ConstantPtr> results;
    for (size_t k = 0; k < node.outputs.size(); ++k) results.push_back(folded.Find(key_of(k)));
    if (results.empty() || std::ranges::count(results, nullptr) > 0) {
      std::optional<Buffers> buffers = Evaluate(graph, node, pool);
      if (!buffers) return false;
      for (size_t k = 0; k < results.size(); ++k) {
        results[k] = std::make_shared<Constant>(buffers->at(node.outputs[k].window.array));
        folded.Add(key_of(k), results[k], sources);
      }
    }
    for (size_t k = 0; k < results.size(); ++k) {
      graph.arrays[node.outputs[k].window.array].constant = std::move(results[k]);
    }
    return true;
  }

  // Nothing if a check fails. The node then stays, and fails in its turn.
  std::optional<Buffers> Evaluate(Graph& graph, Node node, ThreadPool* pool) {
    WeightPacker weights(packed, pool);
    Target target = {graph, code, weights, ThreadCount(pool), lanes};
    LowerBackgrounds(target, node);
    LowerNode(target, std::move(node));
    std::optional<Buffers> buffers;
    double seconds = 0;
    try {
      weights.Pack(graph);
      const Stopwatch stopwatch(seconds);
      buffers = RunSteps(graph, target.steps, pool);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kFault) throw;
    }
    packing_seconds += seconds + weights.seconds();
    return buffers;
  }

  int lanes = 0;
  std::mutex mutex;
  CodeCache code;
  DerivedConstants folded;
  DerivedConstants packed;
  std::atomic<double> packing_seconds = 0;
};

DataflowCompiler::DataflowCompiler(int lanes) : state_(std::make_unique<State>()) {
  state_->lanes = lanes;
}
DataflowCompiler::~DataflowCompiler() = default;

CompiledDataflow DataflowCompiler::Compile(Dataflow dataflow, ThreadPool* pool) {
  const std::lock_guard lock(state_->mutex);
  Graph graph = Import(std::move(dataflow));
  const auto fold = [&](const Node& node) { return state_->Fold(graph, node, pool); };
  Simplify(graph, fold);
  ChooseLayouts(graph);
  Fuse(graph);
  ArrangeConstants(graph, fold);

  WeightPacker weights(state_->packed, pool);
  Target target = {graph, state_->code, weights, ThreadCount(pool), state_->lanes};
  LowerGraph(target);
  weights.Pack(graph);
  state_->packing_seconds += weights.seconds();
  GroupProjections(target);
  return {std::move(graph.arrays), std::move(target.steps)};
}

double DataflowCompiler::packing_seconds() const { return state_->packing_seconds; }

}  // namespace runir::plan
