#include <algorithm>
#include <utility>
#include <vector>

#include "src/plan/passes/passes.h"
#include "src/plan/record/trace.h"

namespace runir::plan {
namespace {

// Marks from the effects backwards, and so also finds values that only feed themselves in a loop.
class DeadCodeRemover {
 public:
  explicit DeadCodeRemover(Trace& trace)
      : trace_(trace), sources_(trace.values.size()), needed_(trace.values.size()) {}

  void Run() {
    Index(trace_.body, -1);
    for (size_t entry = 0; entry < entries_.size(); ++entry) {
      const TraceOp& op = *entries_[entry].op;
      const bool exports =
          op.kind == TraceOp::Kind::kCopy && trace_.values[op.results[0]].leaves_trace();
      if (exports || trace_.HasEffect(op)) KeepOp(static_cast<int32_t>(entry));
    }
    while (!pending_.empty()) {
      const Source source = sources_[pending_.back()];
      pending_.pop_back();
      KeepSource(source);
    }
    Sweep(trace_.body);
  }

 private:
  struct Entry {
    TraceOp* op;
    int32_t parent;
    bool kept = false;
  };
  struct Source {
    int32_t entry = -1;
    int32_t index = 0;
    bool is_parameter = false;
  };

  void Resolve(std::span<ValueId> ids) const {
    for (ValueId& id : ids) id = trace_.Resolve(id);
  }

  void Index(TraceBlock& block, int32_t parent) {
    Resolve(block.yields);
    for (TraceOp& op : block.ops) {
      const int32_t entry = op.position = static_cast<int32_t>(entries_.size());
      entries_.push_back({&op, parent});
      Resolve(op.operands);
      for (int32_t i = 0; i < op.results.size(); ++i) sources_[op.results[i]] = {entry, i};
      if (!op.control) continue;
      Control& control = *op.control;
      control.condition = trace_.Resolve(control.condition);
      for (int32_t i = 0; i < control.parameters.size(); ++i) {
        sources_[control.parameters[i]] = {entry, i, true};
      }
      Index(control.first, entry);
      Index(control.second, entry);
    }
  }

  void Need(ValueId id) {
    if (needed_[id] || trace_.values[id].known()) return;
    needed_[id] = true;
    pending_.push_back(id);
  }

  void KeepOp(int32_t entry) {
    for (; entry >= 0 && !std::exchange(entries_[entry].kept, true);
         entry = entries_[entry].parent) {
      const TraceOp& op = *entries_[entry].op;
      if (op.control) {
        Need(op.control->condition);
      } else {
        for (const ValueId operand : op.operands) Need(operand);
      }
    }
  }

  void KeepSource(const Source& source) {
    if (source.entry < 0) return;
    KeepOp(source.entry);
    const TraceOp& op = *entries_[source.entry].op;
    if (!op.control) return;
    Need(source.is_parameter ? op.operands[source.index] : op.control->first.yields[source.index]);
    if (source.is_parameter || op.kind == TraceOp::Kind::kIf)
      Need(op.control->second.yields[source.index]);
  }

  // Keeps the entries of `list` whose counterparts in `defined`, which may be `list`, are needed.
  template <typename List>
  void Filter(List& list, std::span<const ValueId> defined) const {
    size_t kept = 0;
    for (size_t i = 0; i < defined.size(); ++i) {
      if (needed_[defined[i]]) list[kept++] = list[i];
    }
    list.resize(kept);
  }

  void Sweep(TraceBlock& block) {
    std::erase_if(block.ops, [&](const TraceOp& op) { return !entries_[op.position].kept; });
    for (TraceOp& op : block.ops) {
      if (!op.control) continue;
      Control& control = *op.control;
      Filter(control.first.yields, op.results);
      if (op.kind == TraceOp::Kind::kIf) {
        Filter(control.second.yields, op.results);
      } else {
        Filter(control.second.yields, control.parameters);
      }
      Filter(op.operands, control.parameters);
      Filter(op.results, op.results);
      Filter(control.parameters, control.parameters);
      Sweep(control.first);
      Sweep(control.second);
    }
  }

  Trace& trace_;
  std::vector<Entry> entries_;
  std::vector<Source> sources_;
  std::vector<bool> needed_;
  std::vector<ValueId> pending_;
};

}  // namespace

void RemoveDeadCode(Trace& trace) { DeadCodeRemover(trace).Run(); }

}  // namespace runir::plan
