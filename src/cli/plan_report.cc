#include "src/cli/plan_report.h"

#include <algorithm>
#include <map>
#include <set>

#include "runir/outputs.h"
#include "runir/tensor_io.h"
#include "src/cli/console.h"

namespace runir::cli {
namespace {

constexpr int kMostLineRanges = 4;
// Below this many operations for each byte, memory sets a kernel's speed.
constexpr double kComputeBoundIntensity = 4;

// Such as "12-15, 20". Close lines share a range, since the ones between hold the ops' bodies.
std::string FormatLines(const std::vector<int64_t>& lines) {
  constexpr int64_t kWidestGap = 8;
  std::string text;
  int ranges = 0;
  for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    if (ranges++ == kMostLineRanges) return text + ", ...";
    while (last + 1 < lines.size() && lines[last + 1] - lines[last] <= kWidestGap) ++last;
    text += fmt::format("{}{}", first > 0 ? ", " : "", lines[first]);
    if (last > first) text += fmt::format("-{}", lines[last]);
  }
  return text;
}

std::string FormatArrays(const std::vector<int>& arrays) {
  std::string text;
  for (const int array : arrays) text += fmt::format(" a{}", array);
  return text;
}

void PrintPlan(const PlanInfo& plan) {
  PrintLine("plan for ({}): {}", plan.signature, Counted(plan.steps.size(), "step"));
  for (size_t index = 0; index < plan.steps.size(); ++index) {
    const PlanInfo::Step& step = plan.steps[index];
    PrintLine("{:>5}  {:{}}{:<12} {}{}{}{}", index, "", 2 * step.depth + 1, step.kind,
              step.description,
              step.is_control
                  ? ""
                  : fmt::format("  {} <-{}", FormatArrays(step.writes), FormatArrays(step.reads)),
              step.lines.empty() ? "" : "  line ", FormatLines(step.lines));
  }
  std::map<std::string, double> bytes_by_home;
  for (const PlanInfo::Array& array : plan.arrays) bytes_by_home[array.home] += array.bytes;
  PrintLine("memory: {} of constants; an arena of {} for {} of temporaries; {} of scratch a thread",
            FormatBytes(bytes_by_home["constant"]), FormatBytes(plan.arena_bytes),
            FormatBytes(bytes_by_home["arena"]), FormatBytes(plan.scratch_bytes));
  for (size_t index = 0; index < plan.arrays.size(); ++index) {
    const PlanInfo::Array& array = plan.arrays[index];
    if (array.home == "constant") continue;
    PrintLine("{:>7}  {:<16} {}", fmt::format("a{}", index), array.type,
              array.home != "arena" ? array.home
                                    : fmt::format("arena+{:<10} steps {}-{}", array.arena_offset,
                                                  array.first_step, array.last_step));
  }
}

Json StepToJson(const PlanInfo::Step& step) {
  return Json::Object({{"kind", step.kind},
                       {"description", step.description},
                       {"depth", step.depth},
                       {"vectorized", step.is_vectorized},
                       {"flops", step.flops},
                       {"bytes", step.bytes},
                       {"lines", step.lines},
                       {"reads", step.reads},
                       {"writes", step.writes}});
}

Json ArrayToJson(const PlanInfo::Array& array) {
  return Json::Object({{"type", array.type},
                       {"home", array.home},
                       {"bytes", array.bytes},
                       {"arena_offset", array.arena_offset},
                       {"first_step", array.first_step},
                       {"last_step", array.last_step}});
}

struct ProfileRow {
  const PlanInfo::Step* first = nullptr;
  int64_t steps = 0;
  double seconds = 0;
  double share = 0;
  double flops = 0;
  double bytes = 0;
  std::vector<int64_t> lines;
};

std::vector<ProfileRow> SumSteps(const std::vector<PlanInfo>& plans) {
  std::map<std::pair<std::string, std::string>, ProfileRow> by_kernel;
  double total = 0;
  for (const PlanInfo& plan : plans) {
    for (const PlanInfo::Step& step : plan.steps) {
      if (step.is_control || step.runs == 0) continue;
      ProfileRow& row = by_kernel[{step.kind, step.description}];
      if (row.steps++ == 0) row.first = &step;
      row.seconds += step.seconds;
      row.flops += step.flops * step.runs;
      row.bytes += step.bytes * step.runs;
      row.lines.insert(row.lines.end(), step.lines.begin(), step.lines.end());
      total += step.seconds;
    }
  }
  std::vector<ProfileRow> rows;
  for (auto& [kernel, row] : by_kernel) {
    const std::set<int64_t> lines(row.lines.begin(), row.lines.end());
    row.lines.assign(lines.begin(), lines.end());
    row.share = total > 0 ? row.seconds / total : 0;
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, std::greater(), &ProfileRow::seconds);
  return rows;
}

std::string FormatRate(const ProfileRow& row) {
  if (row.seconds <= 0 || row.flops + row.bytes == 0) return "";
  return row.flops >= kComputeBoundIntensity * row.bytes
             ? fmt::format("{:.1f} GFLOP/s", row.flops / row.seconds / 1e9)
             : fmt::format("{:.1f} GB/s   ", row.bytes / row.seconds / 1e9);
}

}  // namespace

void PrintPlans(const std::vector<PlanInfo>& plans) { std::ranges::for_each(plans, PrintPlan); }

Json PlansToJson(const std::vector<PlanInfo>& plans) {
  return Json::Array(plans, [](const PlanInfo& plan) {
    return Json::Object({{"signature", plan.signature},
                         {"arena_bytes", plan.arena_bytes},
                         {"scratch_bytes", plan.scratch_bytes},
                         {"steps", Json::Array(plan.steps, StepToJson)},
                         {"arrays", Json::Array(plan.arrays, ArrayToJson)}});
  });
}

void PrintProfile(const std::vector<PlanInfo>& plans, int64_t calls) {
  PrintLine("\n{:>10} {:>6} {:>5} {:>14}  {}", "ms", "share", "steps", "rate   ", "kernel");
  for (const ProfileRow& row : SumSteps(plans)) {
    PrintLine("{:>10.4f} {:>5.1f}% {:>5} {:>14}  {} {}{}{}", 1e3 * row.seconds / calls,
              100 * row.share, row.steps, FormatRate(row), row.first->kind, row.first->description,
              row.lines.empty() ? "" : "  line ", FormatLines(row.lines));
  }
}

Json ProfileToJson(const std::vector<PlanInfo>& plans, int64_t calls) {
  return Json::Array(SumSteps(plans), [calls](const ProfileRow& row) {
    return Json::Object({{"kind", row.first->kind},
                         {"description", row.first->description},
                         {"vectorized", row.first->is_vectorized},
                         {"steps", row.steps},
                         {"ms", 1e3 * row.seconds / calls},
                         {"share", row.share},
                         {"gflops", row.flops / row.seconds / 1e9},
                         {"gb_per_s", row.bytes / row.seconds / 1e9},
                         {"lines", row.lines}});
  });
}

int WriteMachineCode(const std::vector<PlanInfo>& plans, const std::string& folder) {
  int files = 0;
  Check(WriteFolder(folder, [&](const std::string& draft) {
    absl::Status status;
    for (size_t plan = 0; plan < plans.size(); ++plan) {
      for (size_t index = 0; index < plans[plan].steps.size(); ++index) {
        const PlanInfo::Step& step = plans[plan].steps[index];
        for (size_t routine = 0; routine < step.machine_code.size(); ++routine, ++files) {
          status.Update(WriteFile(
              fmt::format("{}/plan{}_step{:03}_{}_{}.bin", draft, plan, index, step.kind, routine),
              step.machine_code[routine]));
        }
      }
    }
    return status;
  }));
  return files;
}

}  // namespace runir::cli
