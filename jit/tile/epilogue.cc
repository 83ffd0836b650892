#include "jit/tile/epilogue.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "jit/vector/conversions.h"
#include "jit/vector/expression.h"
#include "jit/vector/site.h"
#include "jit/vector/tiling.h"

namespace runir::jit {
namespace {

// In estimated instructions. A tile has a copy for each of its vectors, where a separate kernel has
// a loop.
constexpr int kMostEpilogueCost = 40;

// The sums of one row, which are the program's next arguments.
std::vector<vec::Value> TakeSums(vec::Builder& builder, const ContractionKernel& kernel) {
  const bool wide = vec::IsWide(kernel.type);
  std::vector<vec::Value> sums;
  for (int vector = 0; vector * kernel.lanes < kernel.columns; ++vector) {
    const vec::Vec argument = {&builder, builder.AddArgument(), wide};
    if (wide && vector % 2 == 1) {
      sums.back().high = argument;
    } else {
      sums.push_back({argument, wide ? argument : vec::Vec{}});
    }
  }
  return sums;
}

}  // namespace

bool FitsInTile(const prim::Body& epilogue) {
  using enum prim::Instruction::Kind;
  int cost = 0;
  for (const prim::Instruction& step : epilogue.instructions) {
    if (step.kind == kApply) {
      cost += vec::CostOfOp(step.op, step.type, epilogue.instructions[step.operands[0]].type);
    } else if (step.kind != kConstant && step.kind != kInput && step.kind != kAccumulator) {
      return false;
    }
  }
  return cost <= kMostEpilogueCost;
}

vec::Program BuildEpilogue(const ContractionKernel& kernel, int rows) {
  std::vector<Operand> operands;
  for (const ContractionKernel::Operand& operand : kernel.operands) {
    operands.push_back({operand.type, {operand.repeats_along_row ? 0 : 1}});
  }
  const size_t input_count = operands.size() - kernel.epilogue.results.size();
  const vec::Domain domain = {0, kernel.columns, std::span(operands).first(input_count)};
  const vec::Expression expression = vec::Prepare(kernel.epilogue, domain);
  vec::Builder builder(kernel.unit());
  vec::Operands memory(builder, domain, 1, {}, std::span(operands).subspan(input_count));

  std::vector<int32_t> terms(expression.terms.size());
  std::iota(terms.begin(), terms.end(), 0);
  const int pressure = vec::PressureOf(expression, terms);
  const int lanes = kernel.unit().lanes;
  const int vectors = static_cast<int>(CeilDiv(kernel.columns, lanes));
  std::vector<vec::Value> sums;
  const int held = rows * vectors * vec::RegisterCount(kernel.type);
  const int width = vec::InterleaveWidth(pressure, kernel.unit().registers - held);
  builder.Interleave(rows * vectors, width, [&](int strand) {
    const int row = strand / vectors;
    const int vector = strand % vectors;
    if (vector == 0) sums = TakeSums(builder, kernel);
    for (int k = 0; vector == 0 && row > 0 && k < std::ssize(operands); ++k) {
      if (kernel.operands[k].is_shared_by_rows()) continue;
      memory.Redirect(k,
                      builder.AddCursor(vec::CursorOf(operands[k], row * operands.size() + k, 1)));
    }
    const vec::Point point = {{vector * lanes}, std::min(lanes, kernel.columns - vector * lanes)};
    vec::Site site(memory, expression, point);
    site.SetAccumulators({&sums[vector], 1});
    const std::vector<vec::Value> results = site.EvaluateResults();
    for (int k = 0; k < std::ssize(results); ++k) vec::Store(memory.Output(k, point), results[k]);
  });
  return std::move(builder).Finish();
}

}  // namespace runir::jit
