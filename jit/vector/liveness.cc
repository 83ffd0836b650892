#include "jit/vector/liveness.h"

#include <algorithm>
#include <utility>

namespace runir::jit::vec {

Liveness::Liveness(const Program& program)
    : program_(program), values_(program.nodes.size()), loops_(program.loops.size()) {
  FindDefinitions();
  FindUses();
  FindDeferredLoads();
  for (const Loop& loop : program.loops) FindHomes(loop);
}

void Liveness::FindDefinitions() {
  for (int position = 0; position < std::ssize(program_.schedule); ++position) {
    const Reg reg = program_.schedule[position];
    const Node& node = program_.nodes[reg];
    values_[reg].definition = position;
    ForEachUse(program_, node, [&](Reg used) { ++values_[used].use_count; });
    if (node.op != Op::kLoopBegin && node.op != Op::kLoopEnd) continue;
    const bool begins = node.op == Op::kLoopBegin;
    (begins ? loops_[node.payload].begin : loops_[node.payload].end) = position;
    for (const Loop::Carried& carried : program_.loops[node.payload].carried) {
      values_[begins ? carried.current : carried.result].definition = position;
    }
  }
}

void Liveness::FindUses() {
  int total = 0;
  for (ValueInfo& value : values_) {
    value.first_entry = total;
    total += std::exchange(value.use_count, 0);
  }
  uses_.resize(total);
  std::vector<Range> open;
  for (int position = 0; position < std::ssize(program_.schedule); ++position) {
    const Node& node = program_.nodes[program_.schedule[position]];
    ForEachUse(program_, node, [&](Reg used) {
      ValueInfo& value = values_[used];
      uses_[value.first_entry + value.use_count++] = position;
      const auto around = std::ranges::find_if(
          open, [&](const Range& loop) { return loop.begin > value.definition; });
      value.last_use = std::max(value.last_use, around == open.end() ? position : around->end);
    });
    if (node.op == Op::kLoopBegin) open.push_back(loops_[node.payload]);
    if (node.op == Op::kLoopEnd) open.pop_back();
  }
}

void Liveness::FindDeferredLoads() {
  // A store may overwrite what a load reads, and a loop moves its cursor.
  int next_barrier = kNever;
  for (int position = std::ssize(program_.schedule) - 1; position >= 0; --position) {
    const Node& node = program_.nodes[program_.schedule[position]];
    ValueInfo& value = values_[program_.schedule[position]];
    if (IsStore(node.op) || node.op >= Op::kLoopBegin) next_barrier = position;
    if (node.op != Op::kLoad || node.place().index != kNoReg || value.use_count != 1) continue;
    const int use = uses_[value.first_entry];
    value.is_deferred = use < next_barrier && program_.nodes[program_.schedule[use]].cursor < 0;
  }
}

void Liveness::FindHomes(const Loop& loop) {
  for (int home = 0; home < std::ssize(loop.carried); ++home) {
    values_[loop.carried[home].next].home = home;
  }
  // Follows a chain such as c + x + y back to the carried value, so that it all stays in place.
  for (int home = 0; home < std::ssize(loop.carried); ++home) {
    const Reg current = loop.carried[home].current;
    const int last = values_[loop.carried[home].next].definition;
    Reg link = current;
    std::vector<Reg> chain;
    while (values_[link].use_count > 0) {
      const int use = uses_[values_[link].first_entry + values_[link].use_count - 1];
      link = program_.schedule[use];
      if (use >= last || values_[link].home >= 0) break;
      chain.push_back(link);
    }
    if (link != loop.carried[home].next) continue;
    for (Reg reg : chain) values_[reg].home = program_.IsMask(reg) ? -1 : home;
  }
}

int Liveness::NextUse(Reg reg, int position) const {
  const ValueInfo& value = values_[reg];
  const auto uses = std::span(uses_).subspan(value.first_entry, value.use_count);
  if (uses.empty() || uses.back() <= position) return kNever;
  return *std::ranges::upper_bound(uses, position);
}

std::span<const Reg> Liveness::Body(int loop) const {
  const auto [begin, end] = loops_[loop];
  return std::span(program_.schedule).subspan(begin + 1, end - begin - 1);
}

int Liveness::Pressure(int loop, bool of_masks) const {
  const std::span<const Reg> body = Body(loop);
  std::vector<int> deaths(body.size() + 1);
  int live = 0;
  int most = 0;
  for (size_t i = 0; i < body.size(); ++i) {
    const ValueInfo& value = values_[body[i]];
    live -= deaths[i];
    if (value.use_count == 0 || value.is_deferred || value.home >= 0) continue;
    if (program_.IsMask(body[i]) != of_masks) continue;
    most = std::max(most, ++live);
    ++deaths[value.last_use - loops_[loop].begin - 1];
  }
  return most;
}

std::vector<Reg> Liveness::Invariants(int loop,
                                      absl::FunctionRef<int(const Node&, int)> cost_of) const {
  std::vector<Reg> invariants;
  std::vector<int> costs(values_.size());
  for (Reg reg : Body(loop)) {
    const Node& user = program_.nodes[reg];
    for (int i = 0; i < std::ssize(user.operands); ++i) {
      const Reg operand = user.operands[i];
      if (operand == kNoReg || values_[operand].definition >= loops_[loop].begin) continue;
      const int cost = cost_of(user, i);
      if (cost > 0 && costs[operand] == 0) invariants.push_back(operand);
      costs[operand] += cost;
    }
  }
  std::ranges::stable_sort(invariants, [&](Reg a, Reg b) { return costs[a] > costs[b]; });
  return invariants;
}

}  // namespace runir::jit::vec
