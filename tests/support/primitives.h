// Running primitives on the interpreter, with small tensors of i64.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "runtime/memory.h"
#include "src/interp/interpreter.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/shapes.h"
#include "src/prim/ops/sort.h"
#include "src/prim/scalar_math.h"

namespace runir::primitives {

using Ints = std::vector<int64_t>;

inline prim::View IntView(const Dims& shape, const Ints& elements) {
  const Tensor tensor = AllocateTensor(kI64, shape);
  std::ranges::copy(elements, tensor.elements<int64_t>().begin());
  return interp::ViewOf(tensor);
}

inline Ints IntsOf(const prim::View& view) {
  const Tensor tensor = interp::ToTensor(view);
  Ints elements;
  for (int64_t i = 0; i < tensor.element_count(); ++i) {
    elements.push_back(static_cast<int64_t>(tensor.GetDouble(i)));
  }
  return elements;
}

inline Ints Interpret(const std::function<prim::View(prim::Builder&)>& build,
                      const CallEnvironment& environment = {}) {
  std::vector<Tensor> results;
  interp::MakeExecutable([&](prim::Builder& b, const std::vector<prim::View>&) {
    return std::vector{build(b)};
  })->Run({}, results, environment);
  return IntsOf(interp::ViewOf(results[0]));
}

}  // namespace runir::primitives
