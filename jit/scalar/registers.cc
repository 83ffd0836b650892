// Dead code, and linear-scan register allocation.
#include <algorithm>
#include <cmath>
#include <queue>

#include "jit/scalar/code.h"

namespace runir::jit::scalar {
namespace {

using Kind = Statement::Kind;

// From a register's first mention to the last statement that may need it.
struct Interval {
  int start = -1;
  int end = -1;
  double uses = 0;  // Those in loops count for more.

  double density() const { return uses / (end - start + 1); }
};

std::vector<int> FindLoopEnds(const std::vector<Statement>& statements) {
  std::vector<int> ends(statements.size());
  std::vector<int> open;
  for (int at = 0; at < std::ssize(statements); ++at) {
    if (statements[at].kind == Kind::kLoopStart) open.push_back(at);
    if (statements[at].kind != Kind::kLoopEnd) continue;
    ends[open.back()] = at;
    open.pop_back();
  }
  return ends;
}

std::vector<Interval> FindIntervals(const Program& program) {
  const std::vector<int> loop_ends = FindLoopEnds(program.statements);
  std::vector<Interval> intervals(program.registers.size());
  std::vector<int> open_loops;
  for (int at = 0; at < std::ssize(program.statements); ++at) {
    const Statement& statement = program.statements[at];
    if (statement.kind == Kind::kLoopStart) open_loops.push_back(at);
    if (statement.kind == Kind::kLoopEnd) open_loops.pop_back();
    const auto mention = [&](Value value) {
      if (value == kNone || program.registers[value].constant) return;
      Interval& interval = intervals[value];
      if (interval.start < 0) interval.start = at;
      // What enters a loop must last through all its trips.
      const auto entered = std::ranges::upper_bound(open_loops, interval.start);
      interval.end = std::max(interval.end, entered == open_loops.end() ? at : loop_ends[*entered]);
      interval.uses += std::ldexp(1.0, 4 * std::min<int>(open_loops.size(), 100));
    };
    for (const Value operand : statement.operands) mention(operand);
    mention(statement.result);
  }
  return intervals;
}

class LinearScan {
 public:
  explicit LinearScan(const Program& program)
      : program_(program), intervals_(FindIntervals(program)) {
    allocation_.homes.resize(program.registers.size());
    holders_.fill(kNone);
  }

  Allocation Run() && {
    for (int at = 0; at < std::ssize(program_.statements); ++at) {
      const Statement& statement = program_.statements[at];
      uint32_t live = 0;
      for (size_t i = 0; i < holders_.size(); ++i) {
        if (holders_[i] != kNone && intervals_[holders_[i]].end <= at) holders_[i] = kNone;
        if (holders_[i] != kNone) live |= 1u << i;
      }
      allocation_.live_across.push_back(live);
      if (Starts(statement, at)) Assign(statement.result, statement.operands[0]);
    }
    AssignStackSlots();
    return std::move(allocation_);
  }

 private:
  bool Starts(const Statement& statement, int at) const {
    return statement.result != kNone && intervals_[statement.result].start == at;
  }

  // Takes the register of `hint` if that has just come free, which saves a move. With none free,
  // the value that is used most sparsely goes to the stack, for its whole life.
  void Assign(Value value, Value hint) {
    const bool vector = program_.registers[value].is_vector();
    const int first = vector ? kGeneralRegisters : 0;
    const int last = vector ? kGeneralRegisters + kVectorRegisters : kGeneralRegisters;
    const auto cost_of_taking = [&](int i) {
      return holders_[i] == kNone ? 0 : intervals_[holders_[i]].density();
    };
    const int hinted = hint == kNone ? -1 : allocation_.homes[hint].machine_register;
    int best = hinted >= first && hinted < last ? hinted : first;
    for (int i = first; i < last; ++i) {
      if (cost_of_taking(i) < cost_of_taking(best)) best = i;
    }
    if (cost_of_taking(best) >= intervals_[value].density()) return;
    if (holders_[best] != kNone) allocation_.homes[holders_[best]].machine_register = -1;
    holders_[best] = value;
    allocation_.homes[value].machine_register = best;
  }

  void AssignStackSlots() {
    using EndAndSlot = std::pair<int, int>;
    std::priority_queue<EndAndSlot, std::vector<EndAndSlot>, std::greater<>> slots;
    for (int at = 0; at < std::ssize(program_.statements); ++at) {
      const Statement& statement = program_.statements[at];
      if (!Starts(statement, at)) continue;
      Allocation::Home& home = allocation_.homes[statement.result];
      if (home.machine_register >= 0) continue;
      if (!slots.empty() && slots.top().first < at) {
        home.stack_slot = slots.top().second;
        slots.pop();
      } else {
        home.stack_slot = allocation_.stack_slots++;
      }
      slots.emplace(intervals_[statement.result].end, home.stack_slot);
    }
  }

  const Program& program_;
  const std::vector<Interval> intervals_;
  std::array<Value, kGeneralRegisters + kVectorRegisters> holders_;
  Allocation allocation_;
};

}  // namespace

void RemoveDeadStatements(Program& program) {
  std::vector<std::vector<const Statement*>> definitions(program.registers.size());
  std::vector<const Statement*> needed;
  for (const Statement& statement : program.statements) {
    (statement.result == kNone ? needed : definitions[statement.result]).push_back(&statement);
  }
  std::vector<bool> live(program.registers.size());
  while (!needed.empty()) {
    const Statement* statement = needed.back();
    needed.pop_back();
    for (const Value operand : statement->operands) {
      if (operand == kNone || live[operand]) continue;
      live[operand] = true;
      needed.insert(needed.end(), definitions[operand].begin(), definitions[operand].end());
    }
  }
  std::erase_if(program.statements, [&](const Statement& statement) {
    return statement.result != kNone && !live[statement.result];
  });
}

Allocation AllocateRegisters(const Program& program) { return LinearScan(program).Run(); }

}  // namespace runir::jit::scalar
