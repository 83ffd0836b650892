// Compiles a nest with reduction axes, whose accumulators stay in registers.
#include <algorithm>
#include <vector>

#include "jit/vector/emit_code.h"
#include "jit/vector/expression.h"
#include "jit/vector/kernel.h"
#include "jit/vector/reduction_kernel.h"
#include "jit/vector/site.h"
#include "jit/vector/tiling.h"

namespace runir::jit::vec {
namespace {

// Enough independent accumulators to hide the latency of a multiply-add.
constexpr int kAccumulatorRegisters = 8;
// The estimated instructions of a tile's unrolled steps.
constexpr int kMostUnrolledCost = 256;
constexpr int kMostUnrolledSteps = 4;  // Of an axis that also has a loop.

// With no parallel axis, the lane runs along an added last one.
Dims WithLaneAxis(const VectorNest& nest) {
  Dims extents = nest.extents;
  if (nest.parallel_rank() == 0) extents.push_back(1);
  return extents;
}

Domain DomainOf(const VectorNest& nest, const Dims& extents) {
  const int axis = nest.parallel_rank() > 0 ? nest.parallel_rank() - 1 : std::ssize(extents) - 1;
  return {axis, extents[axis], nest.inputs};
}

// A product that goes straight into its accumulator's sum may always be fused with it.
prim::Body AllowFmaInSums(prim::Body update) {
  using enum prim::ScalarOp;
  for (size_t k = 0; k < update.results.size(); ++k) {
    prim::Instruction& sum = update.instructions[update.results[k]];
    if (!sum.applies(kAddF) && !sum.applies(kSubF)) continue;
    for (int side = 0; side < (sum.applies(kAddF) ? 2 : 1); ++side) {
      const prim::Instruction& so_far = update.instructions[sum.operands[side]];
      prim::Instruction& product = update.instructions[sum.operands[1 - side]];
      if (so_far.kind == prim::Instruction::Kind::kAccumulator && so_far.immediate == k &&
          product.applies(kMulF)) {
        sum.allows_fma = product.allows_fma = true;
      }
    }
  }
  return update;
}

class ReductionCompiler {
 public:
  ReductionCompiler(const VectorNest& nest, const VectorUnit& unit)
      : nest_(nest),
        extents_(WithLaneAxis(nest)),
        domain_(DomainOf(nest, extents_)),
        start_(Prepare(nest.start, domain_)),
        update_(Prepare(AllowFmaInSums(nest.update), domain_, std::ssize(nest.start.checks))),
        finish_(Prepare(nest.body, domain_,
                        std::ssize(nest.start.checks) + std::ssize(nest.update.checks))),
        builder_(UnitForRows(domain_.lane_extent, unit)),
        operands_(builder_, domain_, extents_.size(), nest.tables, nest.outputs) {
    for (const Term& term : update_.terms) update_cost_ += CostOf(update_, term, domain_);
    for (int32_t result : start_.results)
      state_registers_ += RegisterCount(start_.terms[result].type);
    for (int axis = nest.parallel_rank(); axis < std::ssize(nest.extents); ++axis) {
      if (extents_[axis] > 1) reduction_axes_.push_back(axis);
    }
    ChooseTile();
    ChooseUnrolling();
  }

  VectorKernel Compile() && {
    const RowSplit split(domain_, builder_.unit(), vectors_);
    const int last_parallel_axis = std::max(nest_.parallel_rank() - 1, 0);
    ForEachRowGroup(
        builder_, extents_, last_parallel_axis, rows_, [&](std::span<const Point> rows) {
          if (split.iterations > 0) {
            builder_.Repeat({split.level()}, [&] { EmitTile(split.LoopPoints(rows)); });
          }
          const std::vector<Point> rest = split.RestPoints(rows);
          const size_t per_tile = rows.size() * vectors_;
          for (size_t first = 0; first < rest.size(); first += per_tile) {
            EmitTile(std::span(rest).subspan(first, std::min(per_tile, rest.size() - first)));
          }
        });
    const bool is_tiny = ElementCount(extents_) < kNarrowUnit.lanes;
    return {EmitCode(std::move(builder_).Finish()), 0, is_tiny || IsMostlyVector(update_, domain_)};
  }

 private:
  // Whether two rows share a vector that they load, as those of a matmul do.
  bool RowsShareLoads(int row_axis) const {
    return std::ranges::any_of(nest_.inputs, [&](const Operand& input) {
      const auto moves = [&](int axis) { return input.strides[axis] != 0; };
      return !moves(row_axis) && domain_.LaneStride(input) != 0 &&
             std::ranges::any_of(reduction_axes_, moves);
    });
  }

  void ChooseTile() {
    // The lines of a scan that lie apart are as many streams as the cache can follow.
    if (update_.results.size() > start_.results.size() &&
        domain_.LaneStride(nest_.outputs.back()) != 1) {
      return;
    }
    int64_t steps = 1;
    for (int axis : reduction_axes_) steps *= extents_[axis];
    const int row_axis = FindRowAxis(extents_, nest_.parallel_rank() - 1);
    const bool shares = row_axis >= 0 && extents_[row_axis] >= 4 && RowsShareLoads(row_axis);
    // Short chains overlap from tile to tile, so they need few accumulators. Rows that share their
    // loads gain from as many as there is room for.
    const int registers = steps <= 16 ? kAccumulatorRegisters / 2
                          : shares    ? builder_.unit().registers / 2
                                      : kAccumulatorRegisters;
    const int affordable = kMostUnrolledCost / (2 * update_cost_);
    const int points = PowerOfTwoWithin(
        std::min(registers / std::max(state_registers_, 1), affordable), registers);
    const int64_t row_vectors = CeilDiv(domain_.lane_extent, builder_.unit().lanes);
    vectors_ =
        static_cast<int>(std::min<int64_t>(row_vectors, shares ? std::max(points / 4, 1) : points));
    rows_ = points / vectors_;
  }

  // Unrolls the innermost axes whole, and the next by a factor.
  void ChooseUnrolling() {
    int64_t budget = std::max(1, kMostUnrolledCost / (update_cost_ * rows_ * vectors_));
    looped_axes_ = reduction_axes_.size();
    for (; looped_axes_ > 0 && extents_[reduction_axes_[looped_axes_ - 1]] <= budget;
         --looped_axes_) {
      budget /= extents_[reduction_axes_[looped_axes_ - 1]];
    }
    if (looped_axes_ == 0 || looped_axes_ < reduction_axes_.size()) return;
    const int axis = reduction_axes_.back();
    if (operands_.TransposesAlong(axis)) budget = kMostUnrolledSteps;
    factor_ = std::min<int64_t>({budget, kMostUnrolledSteps, extents_[axis]});
    // What a loop leaves over can only follow it, so an inner loop must leave nothing.
    while (looped_axes_ > 1 && extents_[axis] % factor_ != 0) --factor_;
  }

  void EmitTile(std::span<const Point> points) {
    const size_t count = start_.results.size();
    std::vector<Value> states(points.size() * count);
    const auto state_of = [&](int point) {
      return std::span(states).subspan(point * count, count);
    };
    const auto advance = [&](const Expression& expression, const Point& point, int number) {
      Site site(operands_, expression, point);
      site.SetAccumulators(state_of(number));
      return site.EvaluateResults();
    };
    const int size = static_cast<int>(points.size());
    for (int i = 0; i < size; ++i)
      std::ranges::copy(advance(start_, points[i], i), state_of(i).begin());

    EmitSteps(states, [&](const Point& shift) {
      for (int i = 0; i < size; ++i) {
        Point point = shift;
        point.lanes = points[i].lanes;
        for (size_t axis = 0; axis < extents_.size(); ++axis) {
          point.offsets[axis] += points[i].offsets[axis];
        }
        const std::vector<Value> next = advance(update_, point, i);
        std::copy_n(next.begin(), count, state_of(i).begin());
        for (size_t k = count; k < next.size(); ++k) {
          Store(operands_.Output(static_cast<int>(finish_.results.size() + k - count), point),
                next[k]);
        }
      }
    });

    builder_.Interleave(size, 2, [&](int i) {
      const std::vector<Value> results = advance(finish_, points[i], i);
      for (int output = 0; output < std::ssize(results); ++output) {
        Store(operands_.Output(output, points[i]), results[output]);
      }
    });
  }

  // Calls `emit_step` with each unrolled point of the reduction axes, inside the loops over the
  // rest.
  void EmitSteps(std::span<Value> states, absl::FunctionRef<void(const Point&)> emit_step) {
    Point origin = {.offsets = Dims(extents_.size())};
    if (looped_axes_ == 0) return Unroll(0, origin, emit_step);

    std::vector<Loop::Level> levels;
    for (size_t i = 0; i < looped_axes_; ++i) {
      levels.push_back({reduction_axes_[i], extents_[reduction_axes_[i]]});
    }
    const int axis = levels.back().axis;
    const auto run = [&](int64_t count) {
      for (int64_t i = 0; i < count; ++i) {
        Unroll(looped_axes_, origin.Along(axis, i, count), emit_step);
      }
    };
    levels.back() = {axis, extents_[axis] / factor_, factor_};
    RepeatCarrying(builder_, std::move(levels), states, [&] { run(factor_); });
    const int64_t rest = extents_[axis] % factor_;
    origin.offsets[axis] = extents_[axis] - rest;
    run(rest);
  }

  void Unroll(size_t depth, const Point& point, absl::FunctionRef<void(const Point&)> emit_step) {
    if (depth == reduction_axes_.size()) return emit_step(point);
    const int axis = reduction_axes_[depth];
    for (int64_t i = 0; i < extents_[axis]; ++i) {
      Unroll(depth + 1, point.Along(axis, i, extents_[axis]), emit_step);
    }
  }

  const VectorNest& nest_;
  const Dims extents_;
  const Domain domain_;
  const Expression start_;
  const Expression update_;
  const Expression finish_;
  Builder builder_;
  Operands operands_;
  std::vector<int> reduction_axes_;  // Those with more than one point.
  int update_cost_ = 1;
  int state_registers_ = 0;
  int rows_ = 1;
  int vectors_ = 1;
  size_t looped_axes_ = 0;  // The first of the reduction axes; the others are unrolled.
  int64_t factor_ = 1;      // Unrolls the last looped axis.
};

}  // namespace

VectorKernel CompileReduction(const VectorNest& nest, const VectorUnit& unit) {
  return ReductionCompiler(nest, unit).Compile();
}

}  // namespace runir::jit::vec
