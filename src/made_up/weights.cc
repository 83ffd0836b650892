#include "src/made_up/weights.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/op_roles.h"

namespace runir::made_up {
namespace {

constexpr int kMaxCallDepth = 64;
constexpr size_t kMaxTransposes = 16;

// A constant without data or a name.
struct Candidate {
  const ir::Op* holder = nullptr;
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
    Dims axes(shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    is_final = is_final || transposes.size() == kMaxTransposes ||
               !std::ranges::is_permutation(order, axes);
    if (is_final || order == axes) return;
    shape = prim::Layout::RowMajor(shape).Permute(order).shape;
    transposes.push_back({shape, order});
  }

  void Swap(int64_t a, int64_t b) {
    const int64_t rank = std::ssize(shape);
    if (std::min(a, b) < -rank || std::max(a, b) >= rank) return;
    Dims order(rank);
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[(a + rank) % rank], order[(b + rank) % rank]);
    Permute(order);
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

// For each axis of an operand, the loop that walks it, or -1. Empty if the op has no such map.
Dims LoopsOf(const ir::Op& op, size_t operand) {
  const ir::Attribute maps = op.Find("indexing_maps");
  if (!maps || operand >= maps.AsArray().size()) return {};
  Dims loops;
  for (const ir::AffineExpr* result : maps.AsArray()[operand].AsAffineMap().results) {
    loops.push_back(result->kind == ir::AffineExpr::Kind::kDim ? result->value : -1);
  }
  return loops;
}

bool OnlyCopies(const ir::Op& op) {
  if (op.name != "linalg.generic" || op.operands.size() != 2 || op.results.size() != 1)
    return false;
  const ir::Block& body = op.body();
  return body.ops.size() == 1 && body.ops[0]->operands.size() == 1 &&
         body.ops[0]->operands[0] == body.arguments[0];
}

void FollowCopy(const ir::Op& op, Alias& alias) {
  const Dims read = LoopsOf(op, 0);
  const Dims written = LoopsOf(op, 1);
  Dims order(read.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int64_t axis) {
    return std::ranges::find(written, read[axis]) - written.begin();
  });
  alias.Permute(order);
}

void FollowTranspose(const ir::Op& op, Alias& alias) {
  if (op.name == "linalg.transpose") return alias.Permute(op.attribute("permutation").AsInts());
  if (op.operands.size() == 1) return alias.Swap(0, -1);
  const int64_t rank = std::ssize(alias.shape);
  Dims axes;
  for (const ir::Value* item :
       op.operands.size() == 2 ? analysis::ListItems(*op.operands[1]) : op.operands.subspan(1)) {
    const int64_t axis = analysis::ConstantInt(*item).value_or(rank);
    axes.push_back(axis < 0 ? axis + rank : axis);
  }
  op.operands.size() == 2 ? alias.Permute(axes) : alias.Swap(axes[0], axes[1]);
}

// A matrix product that reads an operand transposed counts as a transpose and a plain product.
void FollowIntoProduct(const ir::Op& op, size_t operand, Alias& alias) {
  if (analysis::TorchStem(op.name) == "linear" && operand == 1) return alias.Swap(0, -1);
  if (op.operands.size() != 3 || operand > 1) return;
  const Dims read = LoopsOf(op, operand);
  if (read.size() != alias.shape.size() || read.size() < 2 || read.size() > 3) return;
  const Dims written = LoopsOf(op, 2);
  const auto is_summed = [&](int64_t loop) {
    return loop >= 0 && std::ranges::find(written, loop) == written.end();
  };
  const bool row_is_summed = is_summed(read[read.size() - 2]);
  if (row_is_summed != is_summed(read.back()) && row_is_summed == (operand == 0)) {
    alias.Swap(-2, -1);
  }
}

class WeightFinder {
 public:
  WeightFinder(const ir::Module& module, const Needs& needs) : module_(module), needs_(needs) {
    for (const std::string_view name : module.op_names()) roles_.push_back(analysis::RoleOf(name));
    for (const ir::Op* global : module.globals()) Declare(*global, global);
    for (const ir::Function& initializer : module.initializers()) Enter(initializer);
    for (const bool is_public : {true, false}) {
      for (const ir::Function& function : module.functions()) {
        if (function.is_public == is_public && !entered_.contains(&function)) Enter(function);
      }
    }
  }

  Weights Finish() && {
    for (const auto& [holder, elements] : named_holders_) {
      const Dims shape(elements->type.shape().begin(), elements->type.shape().end());
      const Need need = needs_by_name_[elements->key];
      weights_[holder] = {KindOfWeight(need, shape), need, 0, shape, prim::Layout::RowMajor(shape)};
    }
    return std::move(weights_);
  }

 private:
  // An ir::Value, or the ir::Op of a global.
  using Node = const void*;

  void Declare(const ir::Op& holder, Node node) {
    const ir::Elements* elements = ElementsWithoutData(holder);
    if (elements == nullptr || aliases_.contains(node)) return;
    const Need need = NeedOf(needs_, node);
    if (!elements->key.empty()) {
      named_holders_[&holder] = elements;
      needs_by_name_[elements->key].Add(need);
      return;
    }
    const std::span<const int64_t> shape = elements->type.shape();
    candidates_.push_back({&holder, *elements->type.scalar(), ElementCount(shape), need});
    aliases_[node] = {&candidates_.back(), {shape.begin(), shape.end()}};
  }

  // Nothing once the weight has its number.
  std::optional<Alias> Pending(Node node) const {
    const auto found = aliases_.find(node);
    if (found == aliases_.end() || found->second.candidate->is_numbered) return std::nullopt;
    return found->second;
  }

  void Pass(Node from, Node to) {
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

  void Use(const ir::Op& op, size_t operand) {
    std::optional<Alias> alias = Pending(op.operands[operand]);
    if (!alias) return;
    FollowIntoProduct(op, operand, *alias);
    Candidate& candidate = *alias->candidate;
    const WeightKind kind = candidate.type.is_float() ? KindOfWeight(candidate.need, alias->shape)
                                                      : WeightKind::kMatrix;
    int64_t& next = next_numbers_[{kind, candidate.type.signless().ToString(), candidate.count}];
    candidate.is_numbered = true;
    weights_[candidate.holder] = {kind, candidate.need, next++, alias->shape, alias->Positions()};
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
    if (const std::string_view name = analysis::GlobalNamedBy(op); !name.empty()) {
      const ir::Op* global = module_.FindSymbol(name, &op);
      for (const ir::Value* loaded : op.results) Pass(global, loaded);
      for (const ir::Value* stored : op.operands) Pass(stored, global);
      return;
    }
    if (const ir::Function* callee = analysis::CalleeOf(module_, op)) VisitCall(op, *callee);
    if (op.name == "flow.dispatch.workgroups") {
      PassEach(analysis::PassedBy(op), op.body().arguments);
      return;
    }
    const analysis::Role role = roles_[op.name_id];
    if (op.operands.empty() || role == analysis::Role::kMeasure) return;
    if (analysis::MapsElements(op))
      return OnlyCopies(op) ? VisitView(op, analysis::Role::kOther) : VisitNest(op);
    if (role >= analysis::Role::kReshape && role <= analysis::Role::kBroadcast &&
        op.results.size() == 1) {
      return VisitView(op, role);
    }
    // Lowerings of batch norm use its mean before its bias.
    if (role == analysis::Role::kBatchNorm && op.operands.size() > 4) {
      for (const size_t operand : {0, 3}) Use(op, operand);
    }
    for (size_t operand = 0; operand < op.operands.size(); ++operand) Use(op, operand);
  }

  void VisitView(const ir::Op& op, analysis::Role role) {
    std::optional<Alias> alias = Pending(op.operands[0]);
    if (!alias) return;
    if (role == analysis::Role::kTranspose) FollowTranspose(op, *alias);
    if (role == analysis::Role::kOther) FollowCopy(op, *alias);
    alias->Become(op.results[0]->type,
                  role == analysis::Role::kBroadcast || role == analysis::Role::kOther);
    aliases_[op.results[0]] = *std::move(alias);
  }

  // The order of uses in the body outlasts fusion better than the order of operands does.
  void VisitNest(const ir::Op& op) {
    for (const ir::Value* argument : op.body().arguments) {
      std::optional<Alias> alias = Pending(op.operands[argument->index]);
      if (!alias) continue;
      FollowIntoProduct(op, argument->index, *alias);
      aliases_[argument] = *std::move(alias);
    }
  }

  // Visits the callee here, where inlining would put it.
  void VisitCall(const ir::Op& op, const ir::Function& callee) {
    if (depth_ == kMaxCallDepth) return;
    const bool brings_weights = PassEach(analysis::PassedBy(op), callee.body->entry().arguments);
    if (brings_weights || !entered_.contains(&callee)) Enter(callee);
  }

  const ir::Module& module_;
  const Needs& needs_;
  std::vector<analysis::Role> roles_;  // By Op::name_id.
  std::deque<Candidate> candidates_;
  absl::flat_hash_map<const ir::Op*, const ir::Elements*> named_holders_;
  std::map<std::string_view, Need> needs_by_name_;
  Weights weights_;
  absl::flat_hash_map<Node, Alias> aliases_;
  std::map<std::tuple<WeightKind, std::string, int64_t>, int64_t> next_numbers_;
  absl::flat_hash_set<const ir::Function*> entered_;
  int depth_ = 0;
};

}  // namespace

const ir::Elements* ElementsWithoutData(const ir::Op& op) {
  for (const ir::NamedAttribute& entry : op.attributes) {
    if (!entry.value.is(ir::AttributeKind::kElements)) continue;
    const ir::Elements& elements = entry.value.AsElements();
    if (!elements.data && elements.type.scalar() && elements.type.has_static_shape()) {
      return &elements;
    }
  }
  return nullptr;
}

Weights FindWeights(const ir::Module& module, const Needs& needs) {
  return WeightFinder(module, needs).Finish();
}

}  // namespace runir::made_up
