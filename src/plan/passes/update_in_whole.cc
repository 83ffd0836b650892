// Turns "take a part, update it, put it back" into updates of the whole, which can be in place:
//
//     part = cache[3]                          new = cache, with row 7 of [3] set to k
//     updated = part, with row 7 set to k  =>
//     new = cache, with [3] set to updated
//
// That is how torch.export spells `cache[3][7] = k`. Each version of the part becomes a version of
// the whole, and whatever reads or writes it does so at the part's offset.
#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "src/plan/passes/passes.h"

namespace runir::plan {
namespace {

bool IsPlainCopy(const Nest& nest) {
  return nest.outputs.size() == 1 && nest.inputs.size() == 1 &&
         nest.body.instructions.size() == 1 &&
         nest.body.instructions[0].kind == Instruction::Kind::kInput;
}

// Whether it copies all of a large value over one stretch of another.
bool MayPutBack(const Trace& trace, const Nest& nest) {
  if (!IsPlainCopy(nest)) return false;
  const auto& [window, init] = nest.outputs[0];
  const TraceValue& part = trace.values[nest.inputs[0].array];
  return part.is_large() && IsWhole(nest.inputs[0], part.count) && window.shift == kNoValue &&
         window.layout.IsContiguous() && IsWhole(init, trace.values[init.array].count);
}

class PartWidener {
 public:
  explicit PartWidener(Trace& trace)
      : trace_(trace), definers_(trace.values.size()), users_(trace.values.size()) {
    Index(trace.body);
  }

  // The outermost of nested parts is put back last, and must be widened first.
  bool Run() {
    bool changed = false;
    for (auto op = nests_.rbegin(); op != nests_.rend(); ++op) changed |= Widen(**op);
    return changed;
  }

 private:
  void Index(TraceBlock& block) {
    for (TraceOp& op : block.ops) {
      for (const ValueId operand : op.operands) users_[operand].push_back(&op);
      ForEachDefinition(op, [&](ValueId id) { definers_[id] = &op; });
      if (op.kind == TraceOp::Kind::kNest) nests_.push_back(&op);
      if (!op.control) continue;
      for (TraceBlock* inner : {&op.control->first, &op.control->second}) {
        for (const ValueId yield : inner->yields) users_[yield].push_back(&op);
        Index(*inner);
      }
    }
  }

  Nest& NestOf(const TraceOp& op) const { return trace_.nests[op.detail]; }
  bool IsAllOf(const Access& access) const {
    return IsWhole(access, trace_.values[access.array].count);
  }
  bool IsThePart(const Access& access) const {
    return trace_.Resolve(access.array) == whole_ && access.shift == kNoValue &&
           access.layout.IsContiguous() && access.layout.offset == offset_ &&
           access.layout.count() == count_;
  }

  bool Widen(TraceOp& put_back) {
    const Nest& nest = NestOf(put_back);
    if (!MayPutBack(trace_, nest)) return false;
    const auto& [window, init] = nest.outputs[0];
    const ValueId last = trace_.Resolve(nest.inputs[0].array);
    whole_ = trace_.Resolve(init.array);
    offset_ = window.layout.offset;
    count_ = window.layout.count();
    versions_.clear();
    starts_.clear();
    taken_.clear();
    if (!Follow(last) || !std::ranges::all_of(versions_, [&](ValueId id) { return CanWiden(id); }))
      return false;

    for (const ValueId version : versions_) MoveAccesses(version);
    const int64_t count = trace_.values[whole_].count;
    for (const ValueId version : versions_) trace_.values[version].count = count;
    for (Access* start : starts_) *start = {whole_, prim::Layout::RowMajor({count})};
    for (const auto& [loop, at] : taken_) {
      loop->operands[at] = whole_;
      users_[whole_].push_back(loop);
    }
    trace_.values[window.array].replacement = last;
    std::ranges::copy(users_[window.array], std::back_inserter(users_[last]));
    return true;
  }

  // Collects the earlier versions of a part. Returns false unless they all start as that of
  // `whole_`.
  bool Follow(ValueId id) {
    while (versions_.insert(id).second) {
      TraceOp* definer = definers_[id];
      if (definer == nullptr) return false;
      if (definer->kind == TraceOp::Kind::kFor) {
        const Control& loop = *definer->control;
        const size_t at = std::ranges::find(loop.parameters, id) - loop.parameters.begin();
        if (!Follow(trace_.Resolve(loop.second.yields[at]))) return false;
        id = trace_.Resolve(definer->operands[at]);
        if (!TakesThePart(definers_[id])) continue;
        taken_.emplace_back(definer, at);
        return true;
      }
      if (definer->kind != TraceOp::Kind::kNest || definer->results.size() != 1) return false;
      Access& init = NestOf(*definer).outputs[0].init;
      if (IsThePart(init)) {
        starts_.push_back(&init);
        return true;
      }
      if (!IsAllOf(init)) return false;
      id = trace_.Resolve(init.array);
    }
    return true;
  }

  // A loop can carry only a whole value, so a copy is made for it.
  bool TakesThePart(const TraceOp* op) const {
    if (op == nullptr || op->kind != TraceOp::Kind::kNest || !IsPlainCopy(NestOf(*op)))
      return false;
    return IsThePart(NestOf(*op).inputs[0]) && IsAllOf(NestOf(*op).outputs[0].window);
  }

  // Whether only nests read it, but for the loops that carry it as another version.
  bool CanWiden(ValueId id) const {
    return std::ranges::all_of(users_[id], [&](const TraceOp* user) {
      if (user->kind != TraceOp::Kind::kFor) return user->kind == TraceOp::Kind::kNest;
      const Control& loop = *user->control;
      for (size_t at = 0; at < loop.parameters.size(); ++at) {
        const bool carries = trace_.Resolve(user->operands[at]) == id ||
                             trace_.Resolve(loop.second.yields[at]) == id;
        if (carries && !versions_.contains(loop.parameters[at])) return false;
      }
      return true;
    });
  }

  void MoveAccesses(ValueId version) {
    absl::flat_hash_set<TraceOp*> ops(users_[version].begin(), users_[version].end());
    ops.insert(definers_[version]);
    for (const TraceOp* op : ops) {
      if (op->kind != TraceOp::Kind::kNest) continue;
      Nest& nest = NestOf(*op);
      ForEachAccess(nest, [&](Access& access) {
        if (trace_.Resolve(access.array) == version) access.layout.offset += offset_;
      });
      for (auto& [window, init] : nest.outputs) {
        if (versions_.contains(window.array) && trace_.Resolve(init.array) == version)
          init.layout = prim::Layout::RowMajor({trace_.values[whole_].count});
      }
    }
  }

  Trace& trace_;
  std::vector<TraceOp*> definers_;
  std::vector<std::vector<TraceOp*>> users_;
  std::vector<TraceOp*> nests_;

  // Of the part in hand.
  ValueId whole_ = kNoValue;
  int64_t offset_ = 0;
  int64_t count_ = 0;
  absl::flat_hash_set<ValueId> versions_;
  std::vector<Access*> starts_;  // The inits that read it from the whole,
  std::vector<std::pair<TraceOp*, size_t>>
      taken_;  // and the loops' operands that are copies of it.
};

}  // namespace

void UpdateInWhole(Trace& trace) {
  const auto may_put_back = [&](const Nest& nest) { return MayPutBack(trace, nest); };
  if (std::ranges::any_of(trace.nests, may_put_back) && PartWidener(trace).Run())
    RemoveDeadCode(trace);
}

}  // namespace runir::plan
