// Builds contractions, and runs them between guard pages beside the interpreter.
#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "src/plan/run/description.h"
#include "src/prim/builder.h"

namespace runir::plan {

using prim::Builder;
using prim::Layout;
using prim::Scalar;
using prim::ScalarOp;
using prim::Scalars;
using prim::View;
using Views = std::vector<View>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

using Build = std::function<View(Builder&, const Views&)>;

Tensor Guarded(const Dims& shape, bool guard_after, ElementType type = kF32);
void Set(const Tensor& tensor, int64_t position, double value);
// Quarters, whose sums of products are exact in any order, or any integers.
Tensor Sample(const Dims& shape, ElementType type = kF32);

View Weights(const Tensor& tensor);
View Transposed(const View& view);
// Sums the products of two broadcast views over `axes`, which it drops.
View SumOfProducts(Builder& b, const View& x, const View& y, const Dims& axes);
View Matmul(Builder& b, const View& x, const View& y);

// Compares the JIT, on one thread and on three and at each vector width, with the interpreter.
// All its results must be the same bits. Returns the kinds of its steps, less those that only pack.
std::string Check(const std::vector<Tensor>& arguments, const Build& build, double tolerance = 0);
std::vector<StepDescription> StepsOf(const std::vector<Tensor>& arguments, const Build& build);

}  // namespace runir::plan
