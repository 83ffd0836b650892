#include "src/lower/sections.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "src/lower/boundary.h"
#include "src/lower/cutter.h"

namespace runir::lower {
namespace {

// A function of fewer ops is soon planned whole.
constexpr size_t kLeastSectionedOps = 128;
constexpr size_t kMostCachedCuts = 16;

class FunctionSectioner final : public prim::Sectioner {
 public:
  FunctionSectioner(std::shared_ptr<const Linker> linker, const FunctionCode& code,
                    Signature signature, Effects effects,
                    std::function<prim::Computation(Hooks)> observe)
      : linker_(std::move(linker)),
        code_(code),
        signature_(std::move(signature)),
        effects_(std::move(effects)),
        observe_(std::move(observe)) {}

  std::shared_ptr<const prim::Sections> Cut(std::span<const Tensor> arguments,
                                            Walker walk) override {
    // Only the whole function says what is wrong with its arguments.
    for (size_t i = 0; i < signature_.inputs.size(); ++i) {
      if (!Fits(signature_.inputs[i], arguments[i].type(), arguments[i].shape())) return nullptr;
    }
    const std::lock_guard lock(mutex_);
    const int64_t batch = BatchSize(arguments);
    steady_.clear();
    for (size_t i = 0; i < signature_.inputs.size(); ++i) {
      for (int axis = 0; axis < std::ssize(arguments[i].shape()); ++axis) {
        const int64_t extent = arguments[i].shape()[axis];
        steady_.push_back(IsDynamicAxis(i, axis) &&
                          (extent == 1 || (axis == 0 && extent == batch)));
      }
    }
    if (const auto found = cuts_.find(steady_); found != cuts_.end()) return found->second;
    if (cuts_.size() == kMostCachedCuts) return nullptr;
    if (!classes_) classes_.emplace(*linker_, code_, walk);
    return cuts_[steady_] = CutFunction(linker_, code_, effects_, *classes_, See(arguments, walk));
  }

 private:
  struct SeenEnough {};

  bool IsDynamicAxis(size_t input, int axis) const {
    const std::optional<Dims>& shape = signature_.inputs[input].shape;
    return shape && (*shape)[axis] == ir::kDynamic;
  }

  // The first argument's first extent, if that is dynamic and not the only length. Otherwise 1.
  int64_t BatchSize(std::span<const Tensor> arguments) const {
    if (signature_.inputs.empty() || arguments[0].shape().empty() || !IsDynamicAxis(0, 0)) return 1;
    const int64_t batch = arguments[0].shape()[0];
    for (size_t i = 0; i < signature_.inputs.size(); ++i) {
      for (int axis = 0; axis < std::ssize(arguments[i].shape()); ++axis) {
        const int64_t extent = arguments[i].shape()[axis];
        if (IsDynamicAxis(i, axis) && extent != 1 && (axis > 0 || extent != batch))
          return std::max<int64_t>(batch, 1);
      }
    }
    return 1;
  }

  // The size of the batch, and a dynamic extent of 1 such as the count of new tokens, are taken to
  // stay as they are. A walk in which they are all 1 shows which other extents follow from them.
  SeenShapes See(std::span<const Tensor> arguments, Walker walk) const {
    SeenShapes seen = {std::vector<Dims>(code_.function->value_count)};
    auto is_steady = steady_.begin();
    for (size_t i = 0; i < signature_.inputs.size(); ++i) {
      for (int64_t& extent :
           seen.of_values[signature_.inputs[i].value->id] = arguments[i].shape()) {
        if (*is_steady++) extent = 1;
      }
    }
    if (std::ranges::count(steady_, true) == 0) return seen;

    // After two layers, the others are taken to be like them.
    const std::vector<Instruction>& ops = code_.body.blocks[0].instructions;
    const std::vector<Repeats> repeats =
        FindRepeats(classes_->numbers(), static_cast<int>(ops.size()));
    const Repeats layers = repeats.size() == 1 ? repeats[0] : Repeats();
    const int enough = layers.begin + 2 * layers.period;
    const prim::Computation observed = observe_({.after_op = [&](OpContext& context) {
      if (context.op().parent != code_.body.blocks[0].block) return;
      if (layers.period > 0 && &context.op() == ops[enough].op) throw SeenEnough{};
      for (const ir::Value* result : context.op().results) {
        const Value& value = context.ValueOf(*result);
        if (value.is_tensor()) seen.of_values[result->id] = value.shape();
        if (value.is_scalar() && value.scalar().known() && value.scalar().type().is_integer())
          seen.of_values[result->id] = {value.scalar().AsInt()};
      }
    }});
    try {
      walk([&](prim::Builder& b, std::vector<prim::View> given) {
        for (size_t i = 0; i < signature_.inputs.size(); ++i)
          given[i].layout.shape = seen.of_values[signature_.inputs[i].value->id];
        return observed(b, std::move(given));
      });
    } catch (const SeenEnough&) {
      for (int at = enough; at < layers.end; ++at) {
        for (size_t k = 0; k < ops[at].results.size(); ++k)
          seen.of_values[ops[at].results[k].slot] =
              seen.of_values[ops[at - layers.period].results[k].slot];
      }
      seen.end = layers.end;
    } catch (const Error& error) {
      // The function may refuse a batch of 1. Any other error comes again when it is planned.
      if (error.kind() == ErrorKind::kCancelled || error.kind() == ErrorKind::kLimit) throw;
    }
    return seen;
  }

  const std::shared_ptr<const Linker> linker_;
  const FunctionCode& code_;
  const Signature signature_;
  const Effects effects_;
  const std::function<prim::Computation(Hooks)> observe_;
  std::mutex mutex_;
  std::optional<OpClasses> classes_;
  std::vector<bool> steady_;  // For each extent of each input.
  std::map<std::vector<bool>, std::shared_ptr<const prim::Sections>> cuts_;
};

}  // namespace

std::unique_ptr<prim::Sectioner> MakeSectioner(std::shared_ptr<const Linker> linker,
                                               const ir::Function& function, Signature signature,
                                               Effects effects,
                                               std::function<prim::Computation(Hooks)> observe) {
  const std::vector<const FunctionCode*> linked = linker->Link(function);
  const FunctionCode& code = *linked.front();
  if (code.body.blocks.size() != 1) return nullptr;
  const BlockCode& block = code.body.blocks[0];
  const auto is_dynamic = [](const ir::Value* value) { return IsDynamic(value->type); };
  if (block.instructions.size() < kLeastSectionedOps ||
      std::ranges::none_of(code.body.values, is_dynamic) ||
      !std::ranges::equal(signature.inputs, block.block->arguments, {}, &TensorSpec::value)) {
    return nullptr;
  }
  const auto is_state = [&](int global) { return linker->globals()[global].is_state; };
  for (const FunctionCode* each : linked) {
    if (each->keeps_state || std::ranges::count(each->callees, &function) > 0 ||
        (each != &code && std::ranges::any_of(each->globals, is_state))) {
      return nullptr;
    }
    bool must_stay_whole = false;
    ir::Walk(*each->function->op, [&](const ir::Op& op) {
      const OpDefinition* definition = linker->DefinitionOf(op);
      OpFacts facts = definition ? definition->facts : kNoFacts;
      if (facts.draws && facts.refine) facts.refine(op, facts);
      const LayoutUse use = facts.layout_use;
      // The cutter follows views only within the entry block.
      must_stay_whole |= facts.draws || use == LayoutUse::kAll ||
                         (use == LayoutUse::kOfViews && op.parent != block.block);
    });
    if (must_stay_whole) return nullptr;
  }
  return std::make_unique<FunctionSectioner>(std::move(linker), code, std::move(signature),
                                             std::move(effects), std::move(observe));
}

}  // namespace runir::lower
