#include "src/tools/extract/slice.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/op_roles.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using ValueSet = absl::flat_hash_set<const ir::Value*>;

bool CanBeArgument(ir::Type type) {
  const std::string_view name = type.name();
  return type.is_shaped() || type.is(ir::TypeKind::kScalar) || type.is(ir::TypeKind::kSecret) ||
         (type.is(ir::TypeKind::kTorch) &&
          (name == "torch.int" || name == "torch.float" || name == "torch.bool"));
}

// `sources`, and the values of a block that are computed from them.
ValueSet Descendants(const ir::Block& block, ValueSet sources) {
  for (const ir::Op* op : block.ops) {
    const ValueList uses = Uses(*op);
    if (std::ranges::any_of(uses, [&](auto* use) { return sources.contains(use); })) {
      sources.insert(op->results.begin(), op->results.end());
    }
  }
  return sources;
}

class Slicer {
 public:
  Slicer(const ir::Module& module, const ir::Value& value, const ValueList& from,
         const std::vector<ConstantInfo>& made_up)
      : module_(module), block_(*value.op->parent), from_(from), slice_{&value} {
    for (const ConstantInfo& constant : made_up) {
      if (constant.is_guess) guessed_lines_.insert(constant.line);
    }
    after_from_ = Descendants(block_, {from.begin(), from.end()});
    after_arguments_ = Descendants(block_, {block_.arguments.begin(), block_.arguments.end()});
  }

  Slice Run() {
    Include(*slice_.result->op);
    for (size_t next = 0; next < slice_.ops.size(); ++next) {
      for (const ir::Value* use : Uses(*slice_.ops[next])) {
        EndsAt(*use) ? void(arguments_.insert(use)) : Include(*use->op);
      }
    }
    std::ranges::sort(slice_.ops, {}, &ir::Op::begin);
    for (const ir::Value* value : from_) {
      if (std::ranges::count(slice_.arguments, value) > 0) continue;
      if (arguments_.erase(value) == 0) {
        FailInvalid("%{} is not computed from %{}, or only through another --from value",
                    slice_.result->name, value->name);
      }
      slice_.arguments.push_back(value);
    }
    for (const ir::Op* op : slice_.ops) {
      for (const ir::Value* use : Uses(*op)) {
        if (arguments_.erase(use) > 0) slice_.arguments.push_back(use);
      }
      CheckStandsAlone(*op, *op);
    }
    for (const ir::Value* argument : slice_.arguments) CheckPassable(*argument);
    CheckPassable(*slice_.result);
    return std::move(slice_);
  }

 private:
  bool EndsAt(const ir::Value& value) const {
    if (value.op == nullptr || std::ranges::count(from_, &value) > 0) return true;
    const ir::Op& op = *value.op;
    if (!CanBeArgument(value.type)) return false;
    if (NeedsOutsideData(op) || op.name == "hal.tensor.import") return true;
    if (op.operands.empty() && op.regions.empty()) return false;
    if (op.parent != &block_) return true;
    const bool is_blank = op.name == "tensor.empty" || op.name == "linalg.fill";
    return !from_.empty() && !is_blank && !after_from_.contains(&value) &&
           after_arguments_.contains(&value);
  }

  // A guessed shape stays as it is, since its being a guess lets the declared extents overrule it.
  bool NeedsOutsideData(const ir::Op& op) const {
    if (LacksData(op)) return !guessed_lines_.contains(module_.source().Locate(op.offset).line);
    return NamesResource(op) || !analysis::GlobalNamedBy(op).empty();
  }

  void Include(const ir::Op& op) {
    if (included_.insert(&op).second) slice_.ops.push_back(&op);
  }

  // `root` is an op of the slice, or a function that `user` calls.
  void CheckStandsAlone(const ir::Op& root, const ir::Op& user) {
    ir::Walk(root, [&](const ir::Op& op) {
      if (NeedsOutsideData(op)) {
        FailInvalid(
            "{} needs data that is not in its text, on line {}; cut after it with --from, "
            "or inside it with --value=@FUNCTION:%N",
            Describe(PlaceOf(module_, user)), PlaceOf(module_, op).line);
      }
      const ir::Function* callee = CalleeOf(module_, op);
      if (callee == nullptr || std::ranges::count(slice_.callees, callee) > 0) return;
      slice_.callees.push_back(callee);
      CheckStandsAlone(*callee->op, user);
    });
  }

  static void CheckPassable(const ir::Value& value) {
    if (CanBeArgument(value.type)) return;
    FailInvalid("a cut cannot begin or end at %{}, which is {}", value.name, value.type.text());
  }

  const ir::Module& module_;
  const ir::Block& block_;
  const ValueList& from_;
  Slice slice_;
  absl::flat_hash_set<int64_t> guessed_lines_;
  ValueSet after_from_;
  ValueSet after_arguments_;
  ValueSet arguments_;
  absl::flat_hash_set<const ir::Op*> included_;
};

}  // namespace

Slice SliceOf(const ir::Module& module, const ir::Value& value, const ValueList& from,
              const std::vector<ConstantInfo>& made_up) {
  if (value.op == nullptr) FailInvalid("%{} is an argument, so no op computes it", value.name);
  return Slicer(module, value, from, made_up).Run();
}

}  // namespace runir::tools
