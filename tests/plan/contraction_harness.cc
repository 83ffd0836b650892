#include "tests/plan/contraction_harness.h"

#include <cmath>
#include <cstring>
#include <numeric>
#include <random>

#include "runtime/element_bits.h"
#include "runtime/thread_pool.h"
#include "src/interp/interpreter.h"
#include "src/plan/jit_executable.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/scalar_math.h"
#include "tests/support/catch.h"
#include "tests/support/guarded_bytes.h"

namespace runir::plan {

Tensor Guarded(const Dims& shape, bool guard_after, ElementType type) {
  const std::shared_ptr<void> bytes = GuardedBytes(ElementCount(shape) * type.bytes(), guard_after);
  return Tensor::Wrap(type, shape, bytes.get(), bytes);
}

void Set(const Tensor& tensor, int64_t position, double value) {
  const uint64_t bits = Scalar::Float(tensor.type(), value).bits();
  const int bytes = tensor.type().bytes();
  std::memcpy(static_cast<char*>(tensor.data()) + position * bytes, &bits, bytes);
}

Tensor Sample(const Dims& shape, ElementType type) {
  static std::minstd_rand random(1);
  const Tensor tensor = Guarded(shape, random() % 2 == 0, type);
  for (int64_t i = 0; i < tensor.element_count(); ++i) {
    Set(tensor, i,
        type.is_float() ? (static_cast<double>(random() % 9) - 4) / 4
                        : static_cast<double>(SignExtend(random(), type.bits)));
  }
  return tensor;
}

View Weights(const Tensor& tensor) {
  return View::Of(std::make_shared<Constant>(tensor), tensor.shape());
}

View Transposed(const View& view) {
  Dims order(view.rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[view.rank() - 2], order.back());
  return view.With(view.layout.Permute(order));
}

View SumOfProducts(Builder& b, const View& x, const View& y, const Dims& axes) {
  const ElementType type = x.type.is_integer() ? kI32 : x.type == kF64 ? kF64 : kF32;
  View sum = prim::Reduce(b, Views{x, y}, axes, Scalar::Int(type, type == kF32 ? 0 : 3),
                          [&](const Scalar& so_far, Scalars factors) {
                            return so_far + Cast(factors[0], type) * Cast(factors[1], type);
                          });
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    sum = sum.With(sum.layout.Select(static_cast<int>(*axis), 0));
  }
  return sum;
}

View Matmul(Builder& b, const View& x, const View& y) {
  const int rank = x.rank();
  return SumOfProducts(b, x.With(x.layout.InsertAxis(rank)), y.With(y.layout.InsertAxis(rank - 2)),
                       {rank - 1});
}

std::string Check(const std::vector<Tensor>& arguments, const Build& build, double tolerance) {
  const prim::Computation computation = [&](Builder& b, const Views& x) {
    return Views{build(b, x)};
  };
  std::vector<Tensor> expected;
  interp::MakeExecutable(computation)->Run(arguments, expected, {});
  static ThreadPool three(3);
  std::string kinds;
  std::string first_bits;
  const std::vector<jit::Target> targets = jit::HostTargets();
  for (size_t trial = 0; trial < 2 * targets.size(); ++trial) {
    ThreadPool* pool = trial % 2 == 0 ? nullptr : &three;
    const jit::Target& target = targets[trial / 2];
    CAPTURE(target.unit.lanes);
    const PassObserver verify = {[](std::string_view, std::string_view) {}};
    JitExecutable jit(computation, std::make_shared<GraphCompiler>(target),
                      {.threads = 3, .passes = verify});
    std::vector<Tensor> actual = {
        Guarded(expected[0].shape(), pool == nullptr, expected[0].type())};
    jit.Run(arguments, actual, {.pool = pool});
    for (int64_t i = 0; i < expected[0].element_count(); ++i) {
      const double want = expected[0].GetDouble(i);
      const double got = actual[0].GetDouble(i);
      if (got == want || (std::isnan(got) && std::isnan(want))) continue;
      CAPTURE(i, got, want);
      REQUIRE(std::abs(got - want) <= tolerance * std::max(1.0, std::abs(want)));
    }
    const std::string bits(static_cast<const char*>(actual[0].data()), actual[0].byte_count());
    if (trial == 0) first_bits = bits;
    REQUIRE((bits == first_bits));
    kinds.clear();
    for (const PlanDescription& plan : jit.Describe()) {
      for (const StepDescription& step : plan.steps) {
        if (step.info.kind == StepKind::kPack) continue;
        kinds += fmt::format("{}{}", kinds.empty() ? "" : " ", NameOf(step.info.kind));
      }
    }
  }
  return kinds;
}

std::vector<StepDescription> StepsOf(const std::vector<Tensor>& arguments, const Build& build) {
  JitExecutable jit([&](Builder& b, const Views& x) { return Views{build(b, x)}; },
                    std::make_shared<GraphCompiler>(), {});
  std::vector<Tensor> results;
  jit.Run(arguments, results, {});
  return jit.Describe()[0].steps;
}

}  // namespace runir::plan
