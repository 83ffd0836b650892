#include "jit/vector/sweeps.h"

#include <algorithm>

#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Kind = prim::Instruction::Kind;

// A value that costs more than this to compute again is kept in scratch.
constexpr int kMostRecomputedCost = 4;

class SweepPlanner {
 public:
  SweepPlanner(const Expression& expression, const Domain& domain)
      : expression_(expression),
        steps_(expression.steps),
        domain_(domain),
        first_sweeps_(steps_.size(), -1),
        is_kept_(steps_.size()) {}

  std::vector<Sweep> Plan(std::span<const Operand> outputs) && {
    std::vector<int> stored;
    for (int i = 0; i < std::ssize(outputs); ++i) {
      const Step& result = steps_[expression_.results[i]];
      if (domain_.LaneStride(outputs[i]) != 0) {
        stored.push_back(i);
        Reach(result.level);
      } else if (result.varies) {
        FailInternal("output {} takes one value for each row, but its value varies", i);
      }
    }
    for (int32_t i = 0; i < std::ssize(steps_); ++i) {
      const Step& step = steps_[i];
      if (step.varies && step.can_fail()) Reach(step.level);
      if (step.kind != Kind::kReduce) continue;
      Sweep& sweep = Reach(step.level - 1);
      sweep.reductions.push_back(i);
      sweep.partial_registers += RegisterCount(step.type);
    }
    if (!stored.empty()) sweeps_.back().outputs = std::move(stored);
    for (int number = 0; number < std::ssize(sweeps_); ++number) ChooseSteps(number);
    return std::move(sweeps_);
  }

 private:
  Sweep& Reach(int number) {
    sweeps_.resize(std::max<size_t>(sweeps_.size(), number + 1));
    return sweeps_[number];
  }

  std::vector<int> CostsFromScratch() const {
    std::vector<int> costs(steps_.size());
    for (size_t i = 0; i < steps_.size(); ++i) {
      if (!steps_[i].varies) continue;
      int cost = CostOf(expression_, steps_[i], domain_);
      ForEachOperand(steps_[i], [&](int32_t operand) { cost += costs[operand]; });
      costs[i] = is_kept_[i] ? 1 : std::min(cost, kMostRecomputedCost + 1);
    }
    return costs;
  }

  void ChooseSteps(int number) {
    Sweep& sweep = sweeps_[number];
    std::vector<uint8_t> needed(steps_.size());
    const auto need = [&](int32_t i) { needed[i] = true; };
    for (int32_t reduction : sweep.reductions) ForEachOperand(steps_[reduction], need);
    for (int output : sweep.outputs) need(expression_.results[output]);
    sweep.cost = sweep.partial_registers + static_cast<int>(sweep.outputs.size());

    const std::vector<int> costs = CostsFromScratch();
    for (int32_t i = std::ssize(steps_) - 1; i >= 0; --i) {
      const Step& step = steps_[i];
      if (!step.varies || !(needed[i] || (step.can_fail() && step.level == number))) continue;
      if (first_sweeps_[i] < 0) {
        first_sweeps_[i] = number;
      } else if (costs[i] > kMostRecomputedCost) {
        is_kept_[i] = true;
        sweeps_[first_sweeps_[i]].saved.push_back(i);
      }
      (is_kept_[i] ? sweep.restored : sweep.steps).push_back(i);
      sweep.cost += is_kept_[i] ? 1 : CostOf(expression_, step, domain_);
      if (!is_kept_[i]) ForEachOperand(step, need);
    }
    std::ranges::reverse(sweep.steps);
    sweep.pressure = PressureOf(expression_, sweep.steps);
  }

  const Expression& expression_;
  const std::vector<Step>& steps_;
  const Domain& domain_;
  std::vector<Sweep> sweeps_;
  std::vector<int> first_sweeps_;
  std::vector<uint8_t> is_kept_;
};

}  // namespace

std::vector<Sweep> PlanSweeps(const Expression& expression, const Domain& domain,
                              std::span<const Operand> outputs) {
  return SweepPlanner(expression, domain).Plan(outputs);
}

}  // namespace runir::jit::vec
