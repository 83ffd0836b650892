#include "src/dialects/torch/stride_use.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "src/analysis/module_facts.h"
#include "src/dialects/torch/named_op.h"
#include "src/dialects/torch/strides.h"
#include "src/ir/module.h"
#include "src/lower/op_table.h"

namespace runir::torch {
namespace {

using ir::ValueList;

bool HoldsTensors(ir::Type type) {
  return type.is_torch_tensor() ||
         (type.is(ir::TypeKind::kTorch) && std::ranges::any_of(type.parameters(), HoldsTensors));
}

bool IsFresh(const NamedOp& op) {
  return op.form == Form::kFunctional || op.form == Form::kViewCopy;
}

// Whether the strides of `self` decide between a view and a copy.
bool MayCopy(const ir::Op& op, const NamedOp& named) {
  if (named.form != Form::kView) return false;
  const int format = PositionIn(named.row->schema, "memory_format");
  return named.strides == Strides::kReshaped || (format >= 0 && format < std::ssize(op.operands) &&
                                                 op.operands[format]->type.name() != "torch.none");
}

class StrideUseFinder {
 public:
  StrideUseFinder(const ir::Module& module, const lower::OpTable& table) : facts_(module, table) {
    for (const std::string_view name : module.op_names()) definitions_.push_back(table.Find(name));
    ir::Walk(module.root(), [this](const ir::Op& op) { Note(op); });
  }

  StrideUse Find() && {
    const absl::flat_hash_set<const ir::Value*> changed = Origins(written_);
    for (const ir::Op* op : reshapes_) {
      if (changed.empty() || IsSoleUser(*op)) continue;
      const auto is_changed = [&](const ir::Value* value) { return changed.contains(value); };
      if (std::ranges::any_of(Origins({op->operands[0]}), is_changed)) readers_.push_back(op);
    }
    for (const ir::Op* op : scatters_) {
      const auto is_window = [&](const ir::Value* value) { return windows_.contains(value); };
      if (!windows_.empty() && std::ranges::any_of(Origins({op->operands[0]}), is_window)) {
        readers_.push_back(op);
      }
    }
    ValueList needed;
    for (const ir::Op* op : readers_) {
      use_.ops.insert(op);
      needed.push_back(op->operands[0]);
    }
    Trace(needed, [this](const ir::Value& value) { return Follow(value); });
    return std::move(use_);
  }

 private:
  const NamedOp* RowOf(const ir::Op* op) const {
    const lower::OpDefinition* definition = op != nullptr ? definitions_[op->name_id] : nullptr;
    return definition != nullptr ? definition->handler.target<NamedOp>() : nullptr;
  }

  void Note(const ir::Op& op) {
    const OpFacts facts = facts_.Of(op);
    if (const ir::Function* callee = facts_.FunctionNamedBy(op)) calls_[callee->op].push_back(&op);
    for (size_t i = 0; i < op.operands.size(); ++i) {
      if (analysis::MayWrite(op, facts, i) && op.operands[i]->type.is(ir::TypeKind::kTorchTensor)) {
        written_.push_back(op.operands[i]);
      }
    }
    const NamedOp* named = RowOf(&op);
    if (named == nullptr || op.operands.empty()) return;
    const ir::Type first = op.operands[0]->type;
    if (named->strides == Strides::kAbsolute) readers_.push_back(&op);
    if (MayOverlap(named->strides) && named->form != Form::kViewCopy) {
      windows_.insert(op.results.begin(), op.results.end());
    }
    if (named->strides == Strides::kInStorageOfSelf && IsFresh(*named)) scatters_.push_back(&op);
    if (first.is(ir::TypeKind::kTorchTensor) && MayCopy(op, *named)) reshapes_.push_back(&op);
    if (named->form == Form::kPlain && !first.is_torch_tensor() && HoldsTensors(first)) {
      stored_.insert(stored_.end(), op.operands.begin() + 1, op.operands.end());
    }
  }

  // Visits the tensors and containers in `pending`, and those that `next` gives for each, once.
  static absl::flat_hash_set<const ir::Value*> Trace(
      ValueList pending, absl::FunctionRef<ValueList(const ir::Value&)> next) {
    absl::flat_hash_set<const ir::Value*> seen;
    while (!pending.empty()) {
      const ir::Value* value = pending.back();
      pending.pop_back();
      if (!HoldsTensors(value->type) || !seen.insert(value).second) continue;
      std::ranges::copy(next(*value), std::back_inserter(pending));
    }
    return seen;
  }

  // Those values, and all that they may be views of.
  absl::flat_hash_set<const ir::Value*> Origins(ValueList values) const {
    return Trace(std::move(values), [this](const ir::Value& value) {
      const NamedOp* named = RowOf(value.op);
      if (named == nullptr) return PassedTo(value);
      return IsFresh(*named) ? ValueList() : SelfOf(*value.op);
    });
  }

  // Whether only `op` can reach the elements of its operand, so that a view is as good as a copy.
  bool IsSoleUser(const ir::Op& op) const {
    for (const ir::Value* value = op.operands[0];; value = value->op->operands[0]) {
      const NamedOp* named = RowOf(value->op);
      if (named == nullptr || value->use_count > 1 || value->op->parent != op.parent) return false;
      if (IsFresh(*named)) return value->type.is_torch_tensor();
      if (named->form == Form::kPlain || value->op->operands.empty()) return false;
    }
  }

  // The values whose strides decide those of `value`.
  ValueList Follow(const ir::Value& value) {
    if (const NamedOp* named = RowOf(value.op)) {
      use_.ops.insert(value.op);
      const bool starts_anew =
          named->form == Form::kViewCopy ||
          (named->form == Form::kFunctional && named->strides == Strides::kRowMajor);
      if (starts_anew) return {};
      const bool heeds_all =
          named->strides == Strides::kUsual || named->strides == Strides::kElementwise;
      return IsFresh(*named) && heeds_all ? OperandsOf(*value.op) : SelfOf(*value.op);
    }
    ValueList passed = PassedTo(value);
    use_.whole.insert(passed.begin(), passed.end());
    return passed;
  }

  // Its first operand, or all of them if it works on containers.
  ValueList SelfOf(const ir::Op& op) const {
    const bool has_self = !op.operands.empty() && op.operands[0]->type.is_torch_tensor();
    return has_self && RowOf(&op)->form != Form::kPlain ? ValueList{op.operands[0]}
                                                        : OperandsOf(op);
  }

  // With a container come all the values that any op may have put in one.
  ValueList OperandsOf(const ir::Op& op) const {
    ValueList values(op.operands.begin(), op.operands.end());
    if (RowOf(&op)->form == Form::kPlain)
      values.insert(values.end(), stored_.begin(), stored_.end());
    return values;
  }

  // What control flow or a call may hand on as `value`.
  ValueList PassedTo(const ir::Value& value) const {
    const ir::Op& op = value.op != nullptr ? *value.op : *value.block->parent->parent;
    ValueList values(op.operands.begin(), op.operands.end());
    const auto add = [&](const ir::Op& from) {
      values.insert(values.end(), from.operands.begin(), from.operands.end());
    };
    const bool is_parameter = op.operands.empty() && value.op == nullptr && value.block->index == 0;
    const ir::Function* callee = facts_.FunctionNamedBy(op);
    for (const ir::Region* region : callee != nullptr ? callee->op->regions : op.regions) {
      for (const ir::Block* block : region->blocks) {
        if (!is_parameter && !block->ops.empty()) add(block->terminator());
      }
    }
    if (const auto found = calls_.find(&op); found != calls_.end()) {
      for (const ir::Op* call : found->second) add(*call);
    }
    return values;
  }

  const analysis::ModuleFacts facts_;
  std::vector<const lower::OpDefinition*> definitions_;                   // By Op::name_id.
  absl::flat_hash_map<const ir::Op*, std::vector<const ir::Op*>> calls_;  // By their function.
  std::vector<const ir::Op*> readers_;   // Their results depend on the strides of `self`.
  std::vector<const ir::Op*> reshapes_;  // So do theirs, if either side is written.
  std::vector<const ir::Op*> scatters_;  // And theirs, if `self` is a view of one of `windows_`.
  absl::flat_hash_set<const ir::Value*> windows_;
  ValueList written_;
  ValueList stored_;
  StrideUse use_;
};

std::unique_ptr<lower::Object> FindStrideUse(const ir::Module& module,
                                             const lower::OpTable& table) {
  return std::make_unique<StrideUse>(StrideUseFinder(module, table).Find());
}

}  // namespace

const StrideUse& StrideUse::Of(lower::OpContext& context) {
  return static_cast<const StrideUse&>(context.Analyze(FindStrideUse));
}

}  // namespace runir::torch
