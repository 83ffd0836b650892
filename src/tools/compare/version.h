// Running one version of a function so that all it does can be seen. Everything here throws an
// Error, but not for a fault of the function's, which is one of the things to see.
#pragma once

#include <cmath>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runir/requests.h"
#include "src/api/instrumented_run.h"
#include "src/tools/compare/latitude.h"

namespace runir::tools {

// State that is written wrongly shows in the second call, and state that is kept too long in the
// third.
inline constexpr int kCallsWithState = 3;

// One set of inputs.
struct Trial {
  struct EarlierCall {
    std::string function;
    std::vector<Tensor> inputs;
  };

  // The last of the calls is the one to observe.
  static Trial Of(std::span<const Invocation> calls, InputSet set = InputSet::kTame);

  // A probe may be beyond what the function is meant for, so only finite results count.
  bool is_probe() const { return set != InputSet::kTame; }
  bool has_odd_floats() const {
    return oddity == made_up::Oddity::kNonFinite || oddity == made_up::Oddity::kHuge;
  }
  bool HasInputsOf(const Trial& other) const;

  std::vector<EarlierCall> earlier_calls;
  std::vector<Tensor> inputs;
  std::vector<int> made_up_inputs;  // Positions in `inputs`.
  InputSet set = InputSet::kTame;
  bool is_further = false;  // It is a round after the first, or one of the extremes.
  made_up::Oddity oddity = made_up::Oddity::kNone;
  api::Placement placement;
  // Of the buffers that a version may take for its results, where its types leave them open.
  std::vector<Dims> result_shapes;
};

using TrialPtr = std::shared_ptr<const Trial>;

// Where a tensor that a caller could observe is to be found.
struct Output {
  enum class Kind : uint8_t { kResult, kArgument, kGlobal, kPrintedNumbers };

  Kind kind = Kind::kResult;
  int call = 0;
  int index = 0;  // Of the result or the argument.
  std::string global;
};

struct Observation {
  struct Call {
    // What an argument holds afterwards.
    Tensor Buffer(int argument) const;

    std::vector<Tensor> arguments;  // As they were passed.
    api::CallEffects effects;
  };

  std::vector<Call> calls;  // Those that ended well.
  absl::Status end;         // Of the next. kDeadlineExceeded if it used up its own time limit.
  prim::Roundings roundings;
  double seconds = 0;  // Of the clock, or of CPU time if that is less.
};

class FunctionVersion;

// A version, with a trial and a way to run it. It runs when first asked, and the version remembers.
struct TrialRun {
  const Observation& observation() const;
  Tensor Read(const Output& output) const;
  // Runs it anew on the interpreter, and shows one of the calls to `watcher`.
  Observation Watch(int call, const api::Watcher& watcher) const;
  // Runs it anew on the interpreter, with hooks that see all the calls and the initializers.
  Observation With(lower::Hooks hooks) const;

  // The same with one thing changed.
  TrialRun In(std::optional<ElementType> float_type) const;
  TrialRun On(Engine engine) const;
  TrialRun WithOtherFill() const;

  std::shared_ptr<FunctionVersion> version;
  TrialPtr trial;
  api::RunMode mode;
  // After the first, made-up inputs are rotated, so that stale state shows.
  int call_count = 1;
  double time_limit = INFINITY;  // In seconds of CPU time, at least.
  // Only a gross error counts, which spares the runs that measure rounding.
  bool is_coarse = false;
};

bool FitsShape(const ValueInfo& argument, const Dims& shape);

// Of the whole process so far.
double CpuSeconds();
// They end `seconds` from now, which may be infinite, unless they end sooner.
CallOptions WithTimeLimit(CallOptions options, double seconds);
// Far longer than any pass could slow a run that took `seconds`.
double EndlessAfter(double seconds);

// Whether the JIT would compile none of its loops, which then take ten thousand times as long.
bool IsSlowCode(const Function& function);
// How long one `diff` waits for such code. Once some has taken longer, the rest gets far less.
class Patience {
 public:
  double seconds() const { return has_run_out_ ? 2 : 60; }
  void RunOut() { has_run_out_ = true; }

 private:
  bool has_run_out_ = false;
};
inline constexpr char kTooSlow[] =
    "it is too large to interpret, and the JIT compiles no code that uses pointers";
// That of its program, unless it is slow code.
Engine FasterEngineOf(const Function& function);

class FunctionVersion {
 public:
  FunctionVersion(Function function, CallOptions options);

  const Program& program() const { return program_; }
  const Function& function() const { return function_; }
  const FunctionInfo& info() const { return function_.info(); }
  const ir::Function& graph() const;
  const Latitude& latitude() const;
  bool has_separate_results() const;
  // Of the ops behind one of those results alone.
  const Latitude& LatitudeOf(int result) const;
  bool has_state() const;
  bool IsBuffer(int argument) const;

  // The inputs in the types that the function takes, and a buffer of unset memory for each further
  // argument, since bufferizing may turn results into arguments. Throws if they do not fit.
  std::vector<Tensor> Fit(const std::vector<Tensor>& inputs, prim::UnsetFill fill,
                          std::span<const Dims> result_shapes = {}) const;

  // No tensor if the calls did not get so far.
  Tensor Read(const Observation& observation, const Output& output) const;

  // Frees what has been compiled, and the observations of other trials than `kept`.
  void Rest(std::span<const TrialPtr> kept);

 private:
  friend struct TrialRun;

  struct Memory {
    TrialPtr trial;
    api::RunMode mode;
    int call_count = 0;
    Observation observation;
  };

  const Observation& Observe(const TrialRun& run);
  Observation MakeCalls(const TrialRun& run, api::InstrumentedRun& runner, int watched_call,
                        const api::Watcher& watcher) const;

  Program program_;
  Function function_;
  CallOptions options_;
  mutable std::optional<Latitude> latitude_;
  mutable std::optional<bool> has_separate_results_;
  mutable std::map<int, Latitude> result_latitudes_;
  std::list<api::InstrumentedRun> runners_;
  std::list<Memory> memories_;
};

}  // namespace runir::tools
