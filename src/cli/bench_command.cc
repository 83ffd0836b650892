#include <algorithm>
#include <numeric>

#include "src/cli/console.h"
#include "src/cli/plan_report.h"
#include "src/cli/session.h"

namespace runir::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kDefaultMilliseconds = 1000;
constexpr size_t kFewestDefaultRuns = 3;
constexpr int64_t kMostRuns = 10'000'000;

double MillisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

struct Timings {
  double load = 0;
  double first_result = 0;
  std::vector<double> runs;  // Ascending.

  double median() const { return (runs[(runs.size() - 1) / 2] + runs[runs.size() / 2]) / 2; }
  double mean() const { return std::accumulate(runs.begin(), runs.end(), 0.0) / runs.size(); }
};

class BenchCommand final : public Command {
 public:
  Flags MakeFlags() override {
    Flags flags = session_.CallFlags();
    flags.push_back(
        {"--iterations", "N", "Timed runs, after one to warm up. Default: for a second",
         [this](const std::string& v) { iterations_ = ParseInteger(v, 1, kMostRuns); }});
    flags.push_back(
        Switch("--profile", profile_, "Runs again, and shows each kernel's time and rate"));
    return flags;
  }

  int Run(const std::vector<std::string>& operands) override {
    const Clock::time_point start = Clock::now();
    const Program& program = session_.Load(operands);
    const Invocation& call = session_.RunUpToLast();
    Timings timings = {.load = MillisecondsSince(start)};
    results_ = Take(call.Call(session_.call_options()));
    timings.first_result = MillisecondsSince(start);
    timings.runs = TimeRuns(call);

    std::vector<PlanInfo> plans;
    int64_t profiled_runs = 0;
    if (profile_ && program.engine() != Engine::kJit) {
      session_.Note("the interpreter has no kernels to profile");
    } else if (profile_) {
      call.function.SetProfiling(true);
      profiled_runs = std::ssize(TimeRuns(call));
      plans = Take(call.function.DescribePlans());
    }
    if (session_.wants_json()) {
      Json report = ToJson(timings, call.function.statistics());
      if (profile_) report.Set("profile", ProfileToJson(plans, profiled_runs));
      report.Print();
    } else {
      Print(program, timings, call.function.statistics());
      if (profiled_runs > 0) PrintProfile(plans, profiled_runs);
    }
    return kExitSuccess;
  }

 private:
  std::vector<double> TimeRuns(const Invocation& call) {
    std::vector<double> runs;
    runs.reserve(iterations_);
    const Clock::time_point began = Clock::now();
    const auto is_done = [&] {
      if (iterations_ > 0) return std::ssize(runs) == iterations_;
      return runs.size() >= kFewestDefaultRuns && MillisecondsSince(began) > kDefaultMilliseconds;
    };
    while (!is_done()) {
      const Clock::time_point start = Clock::now();
      const absl::Status status =
          call.function.CallInto(call.inputs, results_, session_.call_options());
      runs.push_back(MillisecondsSince(start));
      Check(status);
    }
    std::ranges::sort(runs);
    return runs;
  }

  Json ToJson(const Timings& timings, const CompileStatistics& compiled) const {
    return session_.Summary()
        .Set("load_ms", timings.load)
        .Set("compile_ms", 1e3 * compiled.seconds)
        .Set("packing_ms", 1e3 * compiled.packing_seconds)
        .Set("first_result_ms", timings.first_result)
        .Set("iterations", timings.runs.size())
        .Set("run_ms", Json::Object({{"min", timings.runs.front()},
                                     {"median", timings.median()},
                                     {"mean", timings.mean()},
                                     {"max", timings.runs.back()}}))
        .Set("steps", compiled.steps)
        .Set("fallback_steps", compiled.fallback_steps)
        .Set("scalar_steps", compiled.scalar_steps)
        .Set("arena_bytes", compiled.arena_bytes);
  }

  static void Print(const Program& program, const Timings& timings,
                    const CompileStatistics& compiled) {
    const bool is_compiled = program.engine() == Engine::kJit;
    PrintLine("load         {:10.3f} ms", timings.load);
    if (is_compiled) {
      PrintLine("compile      {:10.3f} ms, of which {:.3f} packing weights", 1e3 * compiled.seconds,
                1e3 * compiled.packing_seconds);
    }
    PrintLine("first result {:10.3f} ms from the start", timings.first_result);
    PrintLine("run          {:10.4f} ms median, {:.4f} min, {:.4f} max ({}, {}, {})",
              timings.median(), timings.runs.front(), timings.runs.back(),
              Counted(timings.runs.size(), "run"), EngineName(program.engine()),
              Counted(program.threads(), "thread"));
    if (!is_compiled) return;
    PrintLine("{}: {} scalar, {} left to the interpreter; an arena of {}",
              Counted(compiled.steps, "step"), compiled.scalar_steps, compiled.fallback_steps,
              FormatBytes(compiled.arena_bytes));
  }

  Session session_;
  int64_t iterations_ = 0;
  bool profile_ = false;
  std::vector<Tensor> results_;
};

}  // namespace

Subcommand BenchSubcommand() {
  return {"bench", "FILE", "Times loading, compiling and repeated runs",
          "  run-ir bench model.mlir --threads=2\n"
          "  run-ir bench model.mlir --input=@x.npy --iterations=100 --profile",
          MakeCommand<BenchCommand>};
}

}  // namespace runir::cli
