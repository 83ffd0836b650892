// Runs computations that are written against the builder on the JIT engine.
#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/memory.h"
#include "src/interp/interpreter.h"
#include "src/plan/jit_executable.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/shapes.h"
#include "src/prim/scalar_math.h"
#include "tests/support/catch.h"

namespace runir::plan::testing {

using prim::Builder;
using prim::Scalar;
using prim::Scalars;
using prim::Values;
using prim::View;
using Ints = std::vector<int64_t>;
using Views = std::vector<View>;

inline Tensor TensorOf(const Dims& shape, const Ints& elements) {
  Tensor tensor = AllocateTensor(kI64, shape);
  std::ranges::copy(elements, tensor.elements<int64_t>().begin());
  return tensor;
}
inline Tensor Vector(const Ints& elements) { return TensorOf({std::ssize(elements)}, elements); }
inline Tensor Number(int64_t value) { return TensorOf({}, {value}); }

inline Tensor Iota(const Dims& shape) {
  Ints elements(ElementCount(shape));
  std::iota(elements.begin(), elements.end(), 0);
  return TensorOf(shape, elements);
}

inline Ints IntsOf(const Tensor& tensor) {
  const std::span<int64_t> elements = tensor.elements<int64_t>();
  return {elements.begin(), elements.end()};
}

inline Scalar Index(int64_t value) { return Scalar::Index(value); }
inline View TakeView(prim::Value& value) { return std::get<View>(std::move(value)); }
inline Scalar ScalarIn(const prim::Value& value) { return std::get<Scalar>(value); }

inline Scalar At(Builder& b, const View& view, const std::vector<Scalar>& indices = {}) {
  return b.Extract(view, indices);
}
inline View Put(Builder& b, View into, const Scalar& index, const Scalar& element) {
  return b.Insert(std::move(into), {&index, 1}, element);
}
inline View Plus(Builder& b, const View& view, const Scalar& amount) {
  return prim::Map(b, {&view, 1}, kI64, [&](Scalars x) { return x[0] + amount; });
}
inline Scalar Sum(Builder& b, const View& vector) {
  const View sum = prim::Reduce(b, {&vector, 1}, Dims{0}, Scalar::Int(kI64, 0),
                                [](const Scalar& so_far, Scalars x) { return so_far + x[0]; });
  return At(b, sum, {Index(0)});
}

// Appends the scalar to `log` when the program runs.
inline void Log(Builder& b, Ints& log, const Scalar& scalar) {
  const View input = b.Splat(scalar, {});
  b.Call({.name = "log",
          .function = [&log](std::span<const Tensor> inputs, std::span<const Tensor>,
                             const CallEnvironment&) { log.push_back(IntsOf(inputs[0])[0]); }},
         {&input, 1});
}

class Engine {
 public:
  explicit Engine(const prim::Computation& computation, JitOptions options = {})
      : interpreter_(interp::MakeExecutable(computation)),
        jit_(
            [this, computation](Builder& b, Views arguments) {
              ++walks_;
              return computation(b, std::move(arguments));
            },
            std::make_shared<GraphCompiler>(), WatchingPasses(std::move(options))) {}

  JitExecutable& jit() { return jit_; }
  int walks() const { return walks_; }
  // What the pass printed when it last ran.
  const std::string& TextAfter(const std::string& pass) const { return passes_.at(pass); }

  std::vector<Tensor> Run(const std::vector<Tensor>& arguments,
                          const CallEnvironment& environment = {}) {
    std::vector<Tensor> results;
    jit_.Run(arguments, results, environment);
    return results;
  }

  // Gives the first result, having checked them all against the interpreter's.
  Ints Check(const std::vector<Tensor>& arguments) {
    std::vector<Tensor> expected;
    interpreter_->Run(arguments, expected, {});
    std::vector<Ints> before;
    for (const Tensor& argument : arguments) before.push_back(IntsOf(argument));
    const std::vector<Tensor> actual = Run(arguments);
    REQUIRE(actual.size() == expected.size());
    for (size_t i = 0; i < actual.size(); ++i) {
      REQUIRE(actual[i].shape() == expected[i].shape());
      REQUIRE(IntsOf(actual[i]) == IntsOf(expected[i]));
    }
    for (size_t i = 0; i < arguments.size(); ++i) REQUIRE(IntsOf(arguments[i]) == before[i]);
    CHECK(jit_.statistics().fallback_steps == 0);
    return IntsOf(actual[0]);
  }

  // Empty if the call succeeds.
  std::string ErrorOf(const std::vector<Tensor>& arguments,
                      const CallEnvironment& environment = {}) {
    try {
      Run(arguments, environment);
    } catch (const Error& error) {
      return error.message();
    }
    return "";
  }

  int CountSteps(std::string_view kind) const {
    int count = 0;
    for (const PlanDescription& plan : jit_.Describe()) {
      for (const StepDescription& step : plan.steps) count += NameOf(step.info.kind) == kind;
    }
    return count;
  }

 private:
  // This also has every pass verified.
  JitOptions WatchingPasses(JitOptions options) {
    options.passes.on_pass = [this](std::string_view pass, std::string_view text) {
      const std::lock_guard lock(mutex_);
      passes_[std::string(pass)] = text;
    };
    return options;
  }

  std::mutex mutex_;
  std::map<std::string, std::string> passes_;
  std::atomic<int> walks_ = 0;
  std::unique_ptr<prim::Executable> interpreter_;
  JitExecutable jit_;
};

}  // namespace runir::plan::testing
