#include "src/tools/compare/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runir/words.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/loaded_program.h"
#include "src/tools/compare/printed.h"
#include "src/tools/compare/results.h"
#include "src/tools/compare/yardstick.h"

namespace runir::tools {
namespace {

using OutputKind = Output::Kind;

// One version's side of one call.
struct CallSide {
  CallSide(const TrialRun& run, int call)
      : run(run), effects(run.observation().calls[call].effects) {
    for (int index = 0; index < static_cast<int>(effects.returned_count); ++index) {
      results.push_back({OutputKind::kResult, call, index});
    }
    for (int index = std::ssize(run.trial->inputs);
         index < std::ssize(run.version->info().arguments); ++index) {
      results.push_back({OutputKind::kArgument, call, index});
    }
  }

  const TrialRun& run;
  const api::CallEffects& effects;
  std::vector<Output> results;  // Those that it returns, then the buffers that were added for some.
  // The inputs that it writes, and that the other version takes as values. Bufferizing makes them
  // scratch space, or leaves results in them.
  std::vector<Output> overwritten;
};

class OutputPairer {
 public:
  OutputPairer(const TrialRun& good, const TrialRun& bad, int call, OutputPairs& found)
      : good_(good, call), bad_(bad, call), call_(call), found_(found) {}

  void Pair() {
    const std::vector<int> buffers = SortOutInputs();
    FillUp(bad_, good_);
    FillUp(good_, bad_);
    if (bad_.results.size() != good_.results.size()) {
      found_.difference = fmt::format("it gives {}, not {}", Counted(bad_.results.size(), "result"),
                                      good_.results.size());
      return;
    }
    for (size_t index = 0; index < good_.results.size(); ++index) {
      Add(good_.results[index], bad_.results[index], "");
    }
    for (const int index : buffers) {
      const Output buffer = {OutputKind::kArgument, call_, index};
      Add(buffer, buffer, "the caller's " + bad_.run.version->info().arguments[index].name);
    }
    for (const Output& lost : good_.overwritten) {
      // It counts as written if an op might write it.
      const Tensor& given = good_.run.observation().calls[call_].arguments[lost.index];
      if (HaveSameBits(good_.run.Read(lost), given)) continue;
      found_.unpaired =
          fmt::format("its {} is no buffer, so what was written there cannot be compared",
                      bad_.run.version->info().arguments[lost.index].name);
    }
    PairGlobals();
    PairPrinted();
  }

 private:
  // Gives the inputs that are buffers in both versions, and that either writes.
  std::vector<int> SortOutInputs() {
    std::vector<int> buffers;
    for (int index = 0; index < std::ssize(good_.run.trial->inputs); ++index) {
      const bool is_shared =
          good_.run.version->IsBuffer(index) && bad_.run.version->IsBuffer(index);
      for (CallSide* side : {&good_, &bad_}) {
        if (!side->effects.written_inputs.contains(index)) continue;
        if (!is_shared) side->overwritten.push_back({OutputKind::kArgument, call_, index});
        if (is_shared && (buffers.empty() || buffers.back() != index)) buffers.push_back(index);
      }
    }
    return buffers;
  }

  // Nothing but their values tells which overwritten inputs hold the results that `side` lacks.
  static void FillUp(CallSide& side, const CallSide& other) {
    for (size_t place = 0; place < other.results.size() &&
                           side.results.size() < other.results.size() && !side.overwritten.empty();
         ++place) {
      const Tensor wanted = other.run.Read(other.results[place]);
      const Yardstick yardstick(wanted);
      const auto distance = [&](const Output& output) {
        return yardstick.Distance(side.run.Read(output), wanted);
      };
      const auto nearest = std::ranges::min_element(side.overwritten, {}, distance);
      if (place < side.results.size() && distance(side.results[place]) <= distance(*nearest))
        continue;
      side.results.insert(side.results.begin() + static_cast<int64_t>(place), *nearest);
      side.overwritten.erase(nearest);
    }
  }

  // A global that only one version has may have been renamed or folded away. If it matters, a later
  // call shows that. But where globals are all there is to see, they go by their order.
  void PairGlobals() {
    std::set<std::string> names;
    for (const CallSide* side : {&good_, &bad_}) {
      for (const auto& [name, value] : side->effects.written_globals) names.insert(name);
    }
    for (const std::string& name : names) {
      const Output global = {OutputKind::kGlobal, call_, 0, name};
      if (good_.run.Read(global).has_value() && bad_.run.Read(global).has_value() &&
          IsObservable(*bad_.run.version, name)) {
        Add(global, global, "the global @" + name);
      }
    }
    if (count_ > 0 || good_.effects.results.empty()) return;
    if (good_.effects.results.size() != bad_.effects.results.size()) {
      found_.unpaired = "it stores to other globals, and has no results";
      return;
    }
    for (int index = 0; index < std::ssize(good_.effects.results); ++index) {
      Add({OutputKind::kResult, call_, index}, {OutputKind::kResult, call_, index}, "");
    }
  }

  void PairPrinted() {
    const std::string& expected = good_.effects.printed;
    const std::string& actual = bad_.effects.printed;
    if (actual != expected && SplitPrinted(actual).words != SplitPrinted(expected).words) {
      found_.difference = "what it prints: " + ExplainPrinted(actual, expected);
    } else if (!expected.empty()) {
      const Output numbers = {OutputKind::kPrintedNumbers, call_};
      Add(numbers, numbers, "what it prints");
    }
  }

  void Add(const Output& good, const Output& bad, std::string name) {
    OutputPair pair = {good, bad, count_++, std::move(name)};
    if (call_ > 0) pair.name = fmt::format("{}, in call {}", pair.Label(), call_ + 1);
    found_.pairs.push_back(std::move(pair));
  }

  CallSide good_;
  CallSide bad_;
  int call_;
  int count_ = 0;
  OutputPairs& found_;
};

}  // namespace

bool IsObservable(const FunctionVersion& version, std::string_view global) {
  const api::LoadedProgram& program = api::Access::StateOf(version.program());
  const ir::Op* op = program.module().FindSymbol(global);
  // A dump of one function is read without those that only share its globals.
  const bool is_part = !program.document().dumps()[program.dump() - 1].symbol.empty();
  return op != nullptr && (is_part || !analysis::IsNeverRead(program.facts(), *op));
}

std::string OutputPair::Label() const { return LabelOf({.index = index, .name = name}); }

OutputPairs PairOutputs(const TrialRun& good, const TrialRun& bad) {
  OutputPairs found;
  const int calls =
      static_cast<int>(std::min(good.observation().calls.size(), bad.observation().calls.size()));
  for (int call = 0; call < calls && found.difference.empty(); ++call) {
    OutputPairer(good, bad, call, found).Pair();
  }
  return found;
}

}  // namespace runir::tools
