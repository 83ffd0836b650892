#include "runir/watch.h"

#include <algorithm>
#include <optional>

#include "runir/tensor_io.h"
#include "runtime/error.h"
#include "src/api/access.h"
#include "src/api/watcher.h"
#include "src/tools/graph.h"
#include "src/tools/invocation.h"
#include "src/tools/status.h"
#include "src/tools/watch/trace.h"
#include "src/tools/watch/trap.h"

namespace runir::tools {
namespace {

// A value in a loop may be computed millions of times.
constexpr int64_t kMostPrints = 32;

struct Target {
  std::string name;
  const ir::Value* value = nullptr;
  Tensor replacement;
  int64_t times = 0;
};

Target ReadSet(const analysis::ModuleFacts& facts, const ir::Function& function,
               const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos) FailInvalid("--set: '{}' is not %NAME=VALUE", text);
  Target target = {text.substr(0, equals)};
  target.value = &FindValue(facts, function, target.name);
  const ir::Type type = target.value->type;
  ValueInfo info = {.element_type = type.scalar()};
  if (type.has_static_shape()) info.shape.emplace(type.shape().begin(), type.shape().end());
  const std::vector<GivenValue> given =
      Take(ReadValues("--set", {text.substr(equals + 1)}, {info}));
  if (given.size() != 1 || given[0].kind == GivenValue::Kind::kRandom ||
      given[0].kind == GivenValue::Kind::kIgnored) {
    FailInvalid("--set: {} needs one value, with its elements", target.name);
  }
  target.replacement = given[0].tensor;
  return target;
}

class ValueWatcher {
 public:
  ValueWatcher(const analysis::ModuleFacts& facts, const ir::Function& function, const Watch& watch)
      : module_(facts.module()), watch_(watch) {
    for (const std::string& name : watch.prints) {
      prints_.push_back({name, &FindValue(facts, function, name)});
    }
    for (const std::string& text : watch.sets) sets_.push_back(ReadSet(facts, function, text));
    if (watch.trap_nan) traps_.emplace_back(Trap::Kind::kNan);
    if (watch.trap_inf) traps_.emplace_back(Trap::Kind::kInfinity);
    if (!watch.trace_folder.empty()) trace_.emplace(module_, watch.trace_folder);
  }

  void See(api::Event& event) {
    for (Target& target : sets_) {
      if (std::ranges::count(event.defined(), target.value) > 0) Set(event, target);
    }
    for (Target& target : prints_) {
      if (std::ranges::count(event.defined(), target.value) > 0 ||
          std::ranges::count(event.written(), target.value) > 0) {
        Print(event, target);
      }
    }
    if (trace_) trace_->See(event);
    const bool was_set = std::ranges::any_of(
        sets_, [&](const Target& target) { return target.value->op == &event.op(); });
    for (Trap& trap : traps_) {
      if (!was_set) trap.See(event);
    }
  }

  void Finish(bool has_ended, const Options& options) {
    if (trace_) Note(options, trace_->Commit());
    for (const std::vector<Target>* targets : {&sets_, &prints_}) {
      for (const Target& target : *targets) {
        if (target.times == 0 && has_ended) Note(options, target.name + " was never computed");
        if (target.times > kMostPrints && targets == &prints_) {
          Note(options, fmt::format("{} had {} values, of which the first {} are shown",
                                    target.name, target.times, kMostPrints));
        }
      }
    }
  }

 private:
  static Tensor ReadOrFail(const api::Event& event, const Target& target) {
    Tensor tensor = event.Read(*target.value);
    if (!tensor.has_value()) {
      FailInvalid("{} is {}, which is neither a tensor nor a number", target.name,
                  target.value->type.text());
    }
    return tensor;
  }

  static void Set(api::Event& event, Target& target) {
    ++target.times;
    const Tensor original = ReadOrFail(event, target);
    const absl::StatusOr<Tensor> converted = ConvertTensor(target.replacement, original.type());
    if (!converted.ok() || converted->shape() != original.shape()) {
      FailInvalid("{} is {}, so --set cannot replace it by {}", target.name, original.TypeString(),
                  target.replacement.TypeString());
    }
    event.Replace(*target.value, *converted);
  }

  void Print(const api::Event& event, Target& target) const {
    if (++target.times > kMostPrints || !watch_.on_print) return;
    std::vector<Tensor> tensors = event.ReadAll(*target.value);
    if (tensors.empty()) tensors = {ReadOrFail(event, target)};
    const int64_t line = module_.source().Locate(std::max<int64_t>(event.op().offset, 0)).line;
    const bool is_list = !event.Read(*target.value).has_value();
    for (size_t index = 0; index < tensors.size(); ++index) {
      watch_.on_print(is_list ? fmt::format("{}[{}]", target.name, index) : target.name, line,
                      tensors[index]);
    }
  }

  const ir::Module& module_;
  const Watch& watch_;
  std::vector<Target> prints_;
  std::vector<Target> sets_;
  std::vector<Trap> traps_;
  std::optional<Trace> trace_;
};

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<Tensor>> CallWatching(const Invocation& call, const Watch& watch,
                                                 const CallOptions& options) {
  return tools::Attempt([&] {
    const Program program = api::Access::ProgramOf(call.function);
    tools::ValueWatcher watcher(api::Access::FactsOf(program),
                                tools::GraphOf(program, call.function), watch);
    absl::StatusOr<std::vector<Tensor>> results = api::CallWatched(
        call.function, call.inputs, options, [&](api::Event& event) { watcher.See(event); });
    if (results.ok() || absl::IsAborted(results.status())) {
      watcher.Finish(results.ok(), tools::OptionsOf(program));
    }
    return tools::Take(std::move(results));
  });
}

}  // namespace runir
