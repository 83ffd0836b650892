#include "tests/random/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/element_bits.h"
#include "tests/random/guarded.h"

namespace runir::random {
namespace {

using Outcome = absl::StatusOr<std::vector<Tensor>>;

constexpr int kMaxThreads = 4;
// Either side may err, and the bounds are only of the first order.
constexpr double kToleranceInErrors = 4;

absl::StatusOr<Function> Compile(const RandomProgram& program, Options options) {
  // Has each pass of the JIT verified.
  options.on_pass = [](std::string_view, std::string_view) {};
  const absl::StatusOr<Program> loaded = Program::FromText(program.text, options);
  return loaded.ok() ? loaded->GetFunction() : loaded.status();
}

const std::shared_ptr<ThreadPool>& PoolOf(int threads) {
  static std::shared_ptr<ThreadPool> pools[kMaxThreads + 1];
  if (!pools[threads]) pools[threads] = MakeThreadPool(threads).value();
  return pools[threads];
}

// The position of the first element whose bits differ, or -1.
int64_t FirstDifference(const Tensor& a, const Tensor& b, bool nans_are_alike) {
  if (a.byte_count() == 0 || std::memcmp(a.data(), b.data(), a.byte_count()) == 0) return -1;
  const int bytes = a.type().bytes();
  for (int64_t i = 0; i < a.element_count(); ++i) {
    if (nans_are_alike && std::isnan(a.GetDouble(i)) && std::isnan(b.GetDouble(i))) continue;
    if (LoadBits(a.data(), i, bytes) != LoadBits(b.data(), i, bytes)) return i;
  }
  return -1;
}

std::string CompareBits(size_t number, const Tensor& actual, const Tensor& expected,
                        bool nans_are_alike) {
  const int64_t at = FirstDifference(actual, expected, nans_are_alike);
  if (at < 0) return {};
  return fmt::format("result {} has {} for {} at position {}", number, FormatElement(actual, at),
                     FormatElement(expected, at), at);
}

// Runs on guarded memory, into buffers like `shapes` if that is a success.
Outcome CallGuarded(const Function& function, const std::vector<Tensor>& arguments,
                    const Outcome& shapes, bool guard_before) {
  std::vector<Tensor> inputs;
  std::vector<Tensor> results;
  for (const Tensor& argument : arguments) inputs.push_back(GuardedInput(argument, guard_before));
  if (shapes.ok()) {
    for (const Tensor& like : *shapes) results.push_back(GuardedOutput(like, guard_before));
  }
  const absl::Status status = function.CallInto(inputs, results);
  return status.ok() ? Outcome(results) : status;
}

std::string CompareWithInterpreter(const RandomProgram& program, const Outcome& actual,
                                   const Outcome& expected, Tally& tally) {
  if (actual.ok() && expected.ok()) return CompareResults(program, *actual, *expected, tally);
  // Of several faults, a fused kernel may meet another one first.
  if (program.may_fault && absl::IsAborted(actual.status()) && absl::IsAborted(expected.status())) {
    ++tally.faults;
    return {};
  }
  return fmt::format("the JIT gives {}\nthe interpreter gives {}", actual.status().ToString(),
                     expected.status().ToString());
}

std::string CompareIdentical(const Outcome& actual, const Outcome& expected) {
  if (actual.status() != expected.status()) {
    return fmt::format("{}\ninstead of {}", actual.status().ToString(),
                       expected.status().ToString());
  }
  for (size_t i = 0; actual.ok() && i < actual->size(); ++i) {
    std::string problem = CompareBits(i, (*actual)[i], (*expected)[i], false);
    if (!problem.empty()) return problem;
  }
  return {};
}

}  // namespace

std::string CompareResults(const RandomProgram& program, const std::vector<Tensor>& actual,
                           const std::vector<Tensor>& expected, Tally& tally) {
  for (size_t i = 0; i < program.results.size(); ++i) {
    const auto& [type, bounds, keeps_sign_of_zero] = program.results[i];
    const Tolerance tolerance = {kToleranceInErrors * bounds.absolute,
                                 kToleranceInErrors * bounds.relative};
    const bool is_exact = type.element.is_integer() || bounds.exact();
    ++tally.results;
    tally.exact_results += is_exact;
    // A program may overflow f16, at a point that depends on the order of a sum.
    if (!is_exact && !(std::isfinite(tolerance.atol) && tolerance.rtol < 1)) {
      ++tally.loose_results;
      continue;
    }
    const Comparison comparison =
        Compare(actual[i], expected[i], is_exact ? Tolerance{} : tolerance);
    tally.loose_results += !is_exact && comparison.zeros_would_match;
    if (!comparison.matches) return fmt::format("result {}: {}", i, comparison.explanation);
    std::string problem = keeps_sign_of_zero ? CompareBits(i, actual[i], expected[i], true) : "";
    if (!problem.empty()) return problem;
  }
  return {};
}

std::string CheckEngines(const RandomProgram& program, uint64_t seed, Tally& tally) {
  ++tally.programs;
  const absl::StatusOr<Function> reference =
      Compile(program, {.engine = Engine::kInterpreter, .pool = PoolOf(1)});
  if (!reference.ok()) return reference.status().ToString();
  const Function jit = Compile(program, {.pool = PoolOf(1)}).value();

  // The second call shows whether the plan has kept anything of the first.
  std::vector<Tensor> arguments;
  Outcome first;
  for (int call = 0; call < (program.is_large ? 1 : 2); ++call) {
    arguments = MakeArguments(program, 2 * seed + call);
    const Outcome expected = reference->Call(arguments);
    first = CallGuarded(jit, arguments, expected, call == 1);
    const std::string problem = CompareWithInterpreter(program, first, expected, tally);
    if (!problem.empty()) return fmt::format("call {}: {}", call, problem);
  }
  tally.steps += jit.statistics().steps;
  tally.fallback_steps += jit.statistics().fallback_steps;

  for (int threads = 2; threads <= kMaxThreads; ++threads) {
    // Little of a small program is split, so one other count of threads is enough.
    if (!program.is_large && threads != 2 + static_cast<int>(seed % (kMaxThreads - 1))) continue;
    const Function threaded = Compile(program, {.pool = PoolOf(threads)}).value();
    const std::string problem = CompareIdentical(
        threads == 3 ? CallGuarded(threaded, arguments, first, true) : threaded.Call(arguments),
        first);
    if (!problem.empty()) return fmt::format("on {} threads, unlike on 1, {}", threads, problem);
  }
  return {};
}

}  // namespace runir::random
