#include "src/made_up/weights.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/constants.h"

namespace runir::made_up {
namespace {

using analysis::Ask;
using analysis::Holder;
using lower::OpFacts;
using lower::Role;

constexpr int kMaxCallDepth = 64;
constexpr size_t kMaxTransposes = 16;

Dims IdentityOrder(size_t rank) {
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// A constant without data or a name.
struct Candidate {
  const ir::Op* op = nullptr;
  ElementType type;
  int64_t count = 0;
  Need need;
  bool is_numbered = false;
};

// A value that holds a candidate's elements, rearranged.
struct Alias {
  struct Transpose {
    Dims shape;  // Of its result.
    Dims order;
  };

  // Ignores an order that is no permutation, since such an op cannot run.
  void Permute(const Dims& order) {
    const Dims axes = IdentityOrder(shape.size());
    is_final = is_final || transposes.size() == kMaxTransposes ||
               !std::ranges::is_permutation(order, axes);
    if (is_final || order == axes) return;
    shape = prim::Layout::RowMajor(shape).Permute(order).shape;
    transposes.push_back({shape, order});
  }

  // Takes the shape of a result that has the same elements in the same order, unless it repeats
  // them.
  void Become(ir::Type type, bool may_repeat) {
    if (type.has_static_shape() && ElementCount(type.shape()) == candidate->count) {
      if (!is_final) shape.assign(type.shape().begin(), type.shape().end());
    } else if (may_repeat) {
      is_final = true;
    }
  }

  // Undoes the transposes, last first.
  prim::Layout Positions() const {
    prim::Layout positions = prim::Layout::RowMajor(shape);
    for (auto step = transposes.rbegin(); step != transposes.rend(); ++step) {
      Dims inverse(step->order.size());
      for (size_t axis = 0; axis < inverse.size(); ++axis) inverse[step->order[axis]] = axis;
      positions = positions.Reshape(step->shape)
                      .value_or(prim::Layout::RowMajor(step->shape))
                      .Permute(inverse);
    }
    return positions;
  }

  Candidate* candidate = nullptr;
  Dims shape;
  std::vector<Transpose> transposes;
  bool is_final = false;  // Later views no longer count.
};

// Follows an op that copies its first operand to its second, in the order of its loops.
void FollowCopy(const ir::Op& op, const OpFacts& facts, Alias& alias) {
  const Dims read = Ask(facts.loops, op, 0);
  const Dims written = Ask(facts.loops, op, 1);
  Dims order = IdentityOrder(read.size());
  std::ranges::stable_sort(order, {}, [&](int64_t axis) {
    return std::ranges::find(written, read[axis]) - written.begin();
  });
  alias.Permute(order);
}

void FollowPermutation(const ir::Op& op, const OpFacts& facts, size_t operand, Alias& alias) {
  const std::optional<Dims> order = Ask(facts.permutation, op, operand, std::ssize(alias.shape));
  if (order) alias.Permute(*order);
}

// A matrix product that reads an operand transposed counts as a transpose and a plain product, in
// which the sum runs over the columns of the left matrix and the rows of the right one.
void FollowIntoProduct(const ir::Op& op, const OpFacts& facts, size_t operand, Alias& alias) {
  if (facts.role == Role::kProduct) FollowPermutation(op, facts, operand, alias);
  if (op.operands.size() != 3 || operand > 1) return;
  const Dims read = Ask(facts.loops, op, operand);
  const size_t rank = read.size();
  if (rank != alias.shape.size() || rank < 2 || rank > 3) return;
  const Dims written = Ask(facts.loops, op, 2);
  const auto is_summed = [&](int64_t loop) {
    return loop >= 0 && std::ranges::find(written, loop) == written.end();
  };
  const bool row_is_summed = is_summed(read[rank - 2]);
  if (row_is_summed != is_summed(read.back()) && row_is_summed == (operand == 0)) {
    Dims order = IdentityOrder(rank);
    std::swap(order[rank - 2], order[rank - 1]);
    alias.Permute(order);
  }
}

class WeightFinder {
 public:
  WeightFinder(const analysis::ModuleFacts& facts, const Needs& needs)
      : facts_(facts), needs_(needs) {
    const ir::Module& module = facts.module();
    for (const ir::Op* global : module.globals()) Declare(*global, global);
    for (const ir::Function& initializer : module.initializers()) Enter(initializer);
    for (const bool is_public : {true, false}) {
      for (const ir::Function& function : module.functions()) {
        if (function.is_public == is_public && !entered_.contains(&function)) Enter(function);
      }
    }
  }

  Weights Finish() && {
    for (const auto& [op, elements] : named_) {
      const Dims shape(elements->type.shape().begin(), elements->type.shape().end());
      const Need need = needs_by_name_[elements->key];
      weights_[op] = {KindOfWeight(need, shape), need, 0, shape, prim::Layout::RowMajor(shape)};
    }
    return std::move(weights_);
  }

 private:
  void Declare(const ir::Op& op, Holder holder) {
    const ir::Elements* elements = analysis::ElementsWithoutData(op);
    if (elements == nullptr || aliases_.contains(holder)) return;
    const Need need = NeedOf(needs_, holder);
    if (!elements->key.empty()) {
      named_[&op] = elements;
      needs_by_name_[elements->key].Add(need);
      return;
    }
    const std::span<const int64_t> shape = elements->type.shape();
    candidates_.push_back({&op, *elements->type.scalar(), ElementCount(shape), need});
    aliases_[holder] = {&candidates_.back(), {shape.begin(), shape.end()}};
  }

  // Nothing once the weight has its number.
  std::optional<Alias> Pending(Holder holder) const {
    const auto found = aliases_.find(holder);
    if (found == aliases_.end() || found->second.candidate->is_numbered) return std::nullopt;
    return found->second;
  }

  void Pass(Holder from, Holder to) {
    if (std::optional<Alias> alias = Pending(from)) aliases_[to] = *std::move(alias);
  }

  // Whether any of them still lacks its number.
  bool PassEach(ir::ValueSpan from, ir::ValueSpan to) {
    bool is_pending = false;
    for (size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
      is_pending = is_pending || Pending(from[index]);
      Pass(from[index], to[index]);
    }
    return is_pending;
  }

  void Use(const ir::Op& op, const OpFacts& facts, size_t operand) {
    std::optional<Alias> alias = Pending(op.operands[operand]);
    if (!alias || facts.unread.contains(operand)) return;
    FollowIntoProduct(op, facts, operand, *alias);
    Candidate& candidate = *alias->candidate;
    const WeightKind kind = candidate.type.is_float() ? KindOfWeight(candidate.need, alias->shape)
                                                      : WeightKind::kMatrix;
    int64_t& next = next_numbers_[{kind, candidate.type.signless().ToString(), candidate.count}];
    candidate.is_numbered = true;
    weights_[candidate.op] = {kind,         candidate.need,     next++,
                              alias->shape, alias->Positions(), uses_++};
  }

  void Enter(const ir::Function& function) {
    entered_.insert(&function);
    ++depth_;
    ir::Walk(*function.op, [this](const ir::Op& op) { Visit(op); });
    --depth_;
  }

  void Visit(const ir::Op& op) {
    if (op.is_guessed) return;
    if (op.operands.empty() && op.results.size() == 1) Declare(op, op.results[0]);
    if (facts_.UsesGlobal(op)) {
      const ir::Op* global = facts_.GlobalNamedBy(op);
      for (const ir::Value* loaded : op.results) Pass(global, loaded);
      for (const ir::Value* stored : op.operands) Pass(stored, global);
      return;
    }
    const OpFacts facts = facts_.Of(op);
    if (const ir::Function* callee = facts_.CalleeOf(op)) {
      VisitCall(*callee, analysis::PassedBy(op, facts));
    } else if (facts.bindings != nullptr && !op.regions.empty() && !op.region().empty()) {
      PassEach(analysis::PassedBy(op, facts), op.region().entry().arguments);
      return;
    }
    if (op.operands.empty()) return;
    if (analysis::IsView(facts.role) && op.results.size() == 1) return VisitView(op, facts);
    if (facts_.MapsElements(op)) return VisitBody(op, facts);
    for (const bool is_first : {true, false}) {
      for (size_t operand = 0; operand < op.operands.size(); ++operand) {
        if (facts.used_first.contains(operand) == is_first) Use(op, facts, operand);
      }
    }
  }

  void VisitView(const ir::Op& op, const OpFacts& facts) {
    std::optional<Alias> alias = Pending(op.operands[0]);
    if (!alias) return;
    FollowPermutation(op, facts, 0, *alias);
    if (facts.loops != nullptr) FollowCopy(op, facts, *alias);
    alias->Become(op.results[0]->type, /*may_repeat=*/facts.role == Role::kBroadcast);
    aliases_[op.results[0]] = *std::move(alias);
  }

  // The order of uses in the body outlasts fusion better than the order of operands does.
  void VisitBody(const ir::Op& op, const OpFacts& facts) {
    for (const ir::Value* argument : op.body().arguments) {
      std::optional<Alias> alias = Pending(op.operands[argument->index]);
      if (!alias) continue;
      FollowIntoProduct(op, facts, argument->index, *alias);
      aliases_[argument] = *std::move(alias);
    }
  }

  // Visits the callee here, where inlining would put it.
  void VisitCall(const ir::Function& callee, ir::ValueSpan passed) {
    if (depth_ == kMaxCallDepth) return;
    const bool brings_weights = PassEach(passed, callee.body->entry().arguments);
    if (brings_weights || !entered_.contains(&callee)) Enter(callee);
  }

  const analysis::ModuleFacts& facts_;
  const Needs& needs_;

  std::deque<Candidate> candidates_;
  absl::flat_hash_map<const ir::Op*, const ir::Elements*> named_;
  std::map<std::string_view, Need> needs_by_name_;
  Weights weights_;
  absl::flat_hash_map<Holder, Alias> aliases_;
  std::map<std::tuple<WeightKind, std::string, int64_t>, int64_t> next_numbers_;
  absl::flat_hash_set<const ir::Function*> entered_;
  int64_t uses_ = 0;
  int depth_ = 0;
};

}  // namespace

Weights FindWeights(const analysis::ModuleFacts& facts, const Needs& needs) {
  return WeightFinder(facts, needs).Finish();
}

}  // namespace runir::made_up
