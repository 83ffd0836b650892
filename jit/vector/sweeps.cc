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
        terms_(expression.terms),
        domain_(domain),
        first_sweeps_(terms_.size(), -1),
        is_kept_(terms_.size()) {}

  std::vector<Sweep> Plan(std::span<const Operand> outputs) && {
    std::vector<int> stored;
    for (int i = 0; i < std::ssize(outputs); ++i) {
      const Term& result = terms_[expression_.results[i]];
      if (domain_.LaneStride(outputs[i]) != 0) {
        stored.push_back(i);
        Reach(result.level);
      } else if (result.varies) {
        FailInternal("output {} takes one value for each row, but its value varies", i);
      }
    }
    for (int32_t i = 0; i < std::ssize(terms_); ++i) {
      const Term& term = terms_[i];
      if (term.varies && term.can_fail()) Reach(term.level);
      if (term.kind != Kind::kReduce) continue;
      Sweep& sweep = Reach(term.level - 1);
      sweep.reductions.push_back(i);
      sweep.partial_registers += RegisterCount(term.type);
    }
    if (!stored.empty()) sweeps_.back().outputs = std::move(stored);
    for (int number = 0; number < std::ssize(sweeps_); ++number) ChooseTerms(number);
    return std::move(sweeps_);
  }

 private:
  Sweep& Reach(int number) {
    sweeps_.resize(std::max<size_t>(sweeps_.size(), number + 1));
    return sweeps_[number];
  }

  std::vector<int> CostsFromScratch() const {
    std::vector<int> costs(terms_.size());
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (!terms_[i].varies) continue;
      int cost = CostOf(expression_, terms_[i], domain_);
      ForEachOperand(terms_[i], [&](int32_t operand) { cost += costs[operand]; });
      costs[i] = is_kept_[i] ? 1 : std::min(cost, kMostRecomputedCost + 1);
    }
    return costs;
  }

  void ChooseTerms(int number) {
    Sweep& sweep = sweeps_[number];
    std::vector<uint8_t> needed(terms_.size());
    const auto need = [&](int32_t i) { needed[i] = true; };
    for (int32_t reduction : sweep.reductions) ForEachOperand(terms_[reduction], need);
    for (int output : sweep.outputs) need(expression_.results[output]);
    sweep.cost = sweep.partial_registers + static_cast<int>(sweep.outputs.size());

    const std::vector<int> costs = CostsFromScratch();
    for (int32_t i = std::ssize(terms_) - 1; i >= 0; --i) {
      const Term& term = terms_[i];
      if (!term.varies || !(needed[i] || (term.can_fail() && term.level == number))) continue;
      if (first_sweeps_[i] < 0) {
        first_sweeps_[i] = number;
      } else if (costs[i] > kMostRecomputedCost) {
        is_kept_[i] = true;
        sweeps_[first_sweeps_[i]].saved.push_back(i);
      }
      (is_kept_[i] ? sweep.restored : sweep.terms).push_back(i);
      sweep.cost += is_kept_[i] ? 1 : CostOf(expression_, term, domain_);
      if (!is_kept_[i]) ForEachOperand(term, need);
    }
    std::ranges::reverse(sweep.terms);
    sweep.pressure = PressureOf(expression_, sweep.terms);
  }

  const Expression& expression_;
  const std::vector<Term>& terms_;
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
