// Gives each op of a block a phase, odd for nests and even for the rest, and sorts by it.
#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/record/trace.h"

namespace runir::plan {
namespace {

bool IsNest(const TraceOp& op) { return op.kind == TraceOp::Kind::kNest; }

// Whether an earlier check may be what keeps the op's accesses in range.
bool ReliesOnChecks(const Trace& trace, const TraceOp& op) {
  if (!IsNest(op))
    return op.control || op.kind == TraceOp::Kind::kExtract || op.kind == TraceOp::Kind::kInsert;
  const Nest& nest = trace.nests[op.detail];
  bool shifted = false;
  ForEachOperandAccess(nest, [&](const Access& access) { shifted |= access.shift != kNoValue; });
  for (const Nest::Output& output : nest.outputs) shifted |= output.window.shift != kNoValue;
  return shifted || !nest.tables.empty();
}

// Whether the op could take over the memory of `array`, if it were the last to read it.
bool MayOverwrite(const Trace& trace, const TraceOp& op, ValueId array) {
  if (!IsNest(op)) return op.control || op.kind == TraceOp::Kind::kInsert;
  return std::ranges::any_of(trace.nests[op.detail].outputs, [&](const Nest::Output& output) {
    return trace.Resolve(output.init.array) == array;
  });
}

// For each op, the earlier ones that must stay before it.
std::vector<std::vector<int32_t>> FindDependencies(const Trace& trace, const TraceBlock& block) {
  std::vector<std::vector<int32_t>> before(block.ops.size());
  absl::flat_hash_map<ValueId, int32_t> producers;
  absl::flat_hash_map<ValueId, std::vector<int32_t>> readers;
  int32_t last_effect = -1;
  for (int32_t i = 0; i < block.ops.size(); ++i) {
    const TraceOp& op = block.ops[i];
    ForEachOperand(op, [&](ValueId id) {
      const TraceValue& value = trace.values[id];
      if (value.known() || value.home == TraceValue::Home::kInput) return;
      if (const auto it = producers.find(id); it != producers.end()) {
        before[i].push_back(it->second);
      }
      if (!value.is_scalar()) readers[id].push_back(i);
    });
    bool has_effect = false;
    ForEachOp(op, [&](const TraceOp& inner) { has_effect |= trace.HasEffect(inner); });
    if (last_effect >= 0 && (has_effect || ReliesOnChecks(trace, op))) {
      before[i].push_back(last_effect);
    }
    if (has_effect) last_effect = i;
    ForEachDefinition(op, [&](ValueId id) { producers[id] = i; });
  }
  for (const auto& [array, ops] : readers) {
    const int32_t last = ops.back();
    if (!MayOverwrite(trace, block.ops[last], array)) continue;
    for (const int32_t reader : ops) {
      if (reader != last) before[last].push_back(reader);
    }
  }
  return before;
}

std::vector<int32_t> AssignPhases(const Trace& trace, const TraceBlock& block) {
  const std::vector<std::vector<int32_t>> before = FindDependencies(trace, block);
  const auto count = static_cast<int32_t>(block.ops.size());
  const auto misfit = [&](int32_t i, int32_t phase) { return phase % 2 != IsNest(block.ops[i]); };

  std::vector<int32_t> phases(count);
  for (int32_t i = 0; i < count; ++i) {
    for (const int32_t earlier : before[i]) phases[i] = std::max(phases[i], phases[earlier]);
    phases[i] += misfit(i, phases[i]);
  }
  // What makes an array then sinks to its first reader, to fuse with it and to shorten its life.
  std::vector<int32_t> latest(count, INT32_MAX);
  for (int32_t i = count - 1; i >= 0; --i) {
    const bool sinks = IsNest(block.ops[i]) || block.ops[i].kind == TraceOp::Kind::kFill;
    if (sinks && latest[i] != INT32_MAX) phases[i] = latest[i] - misfit(i, latest[i]);
    for (const int32_t earlier : before[i]) latest[earlier] = std::min(latest[earlier], phases[i]);
  }
  return phases;
}

}  // namespace

void ScheduleBlock(const Trace& trace, TraceBlock& block) {
  const auto first = std::ranges::find_if(block.ops, IsNest);
  const auto stretch_end = std::find_if_not(first, block.ops.end(), IsNest);
  if (std::none_of(stretch_end, block.ops.end(), IsNest)) return;

  const std::vector<int32_t> phases = AssignPhases(trace, block);
  std::vector<int32_t> order(phases.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int32_t i) { return phases[i]; });
  std::vector<TraceOp> sorted;
  sorted.reserve(order.size());
  for (const int32_t i : order) sorted.push_back(std::move(block.ops[i]));
  block.ops = std::move(sorted);
}

}  // namespace runir::plan
