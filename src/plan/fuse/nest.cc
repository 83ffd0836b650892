#include "src/plan/fuse/nest.h"

#include <algorithm>
#include <utility>

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

}  // namespace

bool Nest::is_row() const {
  if (sequential || is_reduction() || extents.empty()) return false;
  const auto is_per_row = [](const Output& o) { return o.window.layout.strides.back() == 0; };
  return Contains(body, Kind::kReduce) ||
         (extents.back() > 1 && std::ranges::any_of(outputs, is_per_row));
}

bool Nest::is_copy() const {
  return is_map() && outputs.size() == 1 && body.instructions.size() == 1 &&
         (body.instructions[0].kind == Kind::kInput ||
          body.instructions[0].kind == Kind::kConstant);
}

bool Nest::can_fail() const {
  return !start.checks.empty() || !update.checks.empty() || !body.checks.empty();
}

bool Nest::can_be_inlined() const {
  return !sequential && std::ranges::none_of(outputs, &Output::is_partial);
}

bool Nest::uses_index(int axis) const {
  return std::ranges::any_of(bodies(),
                             [&](const Body* part) { return Contains(*part, Kind::kIndex, axis); });
}

int Nest::Mentions(ArrayId array) const {
  int count = 0;
  ForEachRead(*this, [&](ArrayId read, bool) { count += read == array; });
  return count;
}

const Access& Nest::WindowOf(ArrayId array) const {
  return std::ranges::find(outputs, array, [](const Output& o) { return o.window.array; })->window;
}

Nest SequentialNest(Dims extents, Origin origin) {
  Nest nest;
  nest.extents = std::move(extents);
  nest.sequential = true;
  nest.origins = {origin};
  return nest;
}

}  // namespace runir::plan
