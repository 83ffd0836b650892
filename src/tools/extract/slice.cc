#include "src/tools/extract/slice.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/constants.h"
#include "src/analysis/graph.h"
#include "src/lower/declared.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using ValueSet = absl::flat_hash_set<const ir::Value*>;

bool CanBeArgument(ir::Type type) {
  return type.is_shaped() || type.is(ir::TypeKind::kSecret) ||
         lower::Declared::Of(type).kind == lower::Value::Kind::kScalar;
}

// `sources`, and the values of a block that are computed from them.
ValueSet Descendants(const ir::Block& block, ValueSet sources) {
  for (const ir::Op* op : block.ops) {
    const ValueList uses = analysis::Uses(*op);
    if (std::ranges::any_of(uses, [&](auto* use) { return sources.contains(use); })) {
      sources.insert(op->results.begin(), op->results.end());
    }
  }
  return sources;
}

class Slicer {
 public:
  Slicer(const analysis::ModuleFacts& facts, const ir::Value& value, const ValueList& from,
         const std::vector<ConstantInfo>& made_up)
      : facts_(facts),
        module_(facts.module()),
        block_(*value.op->parent),
        from_(from),
        slice_{&value} {
    for (const ConstantInfo& constant : made_up) {
      if (constant.is_guess) guessed_lines_.insert(constant.line);
    }
    after_from_ = Descendants(block_, {from.begin(), from.end()});
    after_arguments_ = Descendants(block_, {block_.arguments.begin(), block_.arguments.end()});
  }

  Slice Run() {
    Include(*slice_.result->op);
    for (size_t next = 0; next < slice_.ops.size(); ++next) {
      for (const ir::Value* use : analysis::Uses(*slice_.ops[next])) {
        EndsAt(*use) ? void(arguments_.insert(use)) : Include(*use->op);
      }
    }
    std::ranges::sort(slice_.ops, {},
                      [](const ir::Op* op) { return std::pair(op->begin, op->end); });
    for (const ir::Value* value : from_) {
      if (std::ranges::count(slice_.arguments, value) > 0) continue;
      if (arguments_.erase(value) == 0) {
        FailInvalid("%{} is not computed from %{}, or only through another --from value",
                    slice_.result->name, value->name);
      }
      slice_.arguments.push_back(value);
    }
    for (const ir::Op* op : slice_.ops) {
      for (const ir::Value* use : analysis::Uses(*op)) {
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
    if (NeedsOutsideData(op) || facts_.Of(op).boundary == lower::Boundary::kImport) return true;
    if (op.operands.empty() && op.regions.empty()) return false;
    if (op.parent != &block_) return true;

    return !from_.empty() && !IsBlank(op) && !after_from_.contains(&value) &&
           after_arguments_.contains(&value);
  }

  // Whether it makes a tensor out of extents and numbers alone, as an empty or a fill does.
  bool IsBlank(const ir::Op& op) const {
    const auto is_shaped = [](const ir::Value* value) { return value->type.is_shaped(); };
    return is_shaped(op.results[0]) && facts_.CalleeOf(op) == nullptr &&
           std::ranges::none_of(analysis::DataUses(facts_, op), is_shaped);
  }

  // A guessed shape stays as it is, since its being a guess lets the declared extents overrule it.
  bool NeedsOutsideData(const ir::Op& op) const {
    if (analysis::LacksData(op))
      return !guessed_lines_.contains(module_.source().Locate(op.offset).line);
    return analysis::NamesResource(op) || facts_.UsesGlobal(op);
  }

  void Include(const ir::Op& op) {
    if (included_.insert(&op).second) slice_.ops.push_back(&op);
  }

  // `root` is an op of the slice, or the definition of a function that `user` calls.
  void CheckStandsAlone(const ir::Op& root, const ir::Op& user) {
    ir::Walk(root, [&](const ir::Op& op) {
      if (NeedsOutsideData(op)) {
        FailInvalid(
            "{} needs data that is not in its text, on line {}; cut after it with --from, "
            "or inside it with --value=@FUNCTION:%N",
            Describe(PlaceOf(module_, user)), PlaceOf(module_, op).line);
      }
      const ir::Function* callee = facts_.FunctionNamedBy(op);
      if (callee == nullptr) return;
      const ir::Op& definition = DefinitionOf(*callee);
      if (std::ranges::count(slice_.definitions, &definition) > 0) return;
      slice_.definitions.push_back(&definition);
      CheckStandsAlone(definition, user);
    });
  }

  // What must be copied for the slice's ops to find a function under the name that they use.
  const ir::Op& DefinitionOf(const ir::Function& function) const {
    const ir::Op* definition = function.op;
    while (!analysis::IsWithin(*slice_.result->op, *definition->parent_op()))
      definition = definition->parent_op();
    if (function.op->begin < definition->begin || function.op->end > definition->end) {
      FailInvalid("@{} is printed apart from what holds it; choose a dump of the whole module",
                  function.name);
    }
    return *definition;
  }

  static void CheckPassable(const ir::Value& value) {
    if (CanBeArgument(value.type)) return;
    FailInvalid("a cut cannot begin or end at %{}, which is {}", value.name, value.type.text());
  }

  const analysis::ModuleFacts& facts_;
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

Slice SliceOf(const analysis::ModuleFacts& facts, const ir::Value& value, const ValueList& from,
              const std::vector<ConstantInfo>& made_up) {
  if (value.op == nullptr) FailInvalid("%{} is an argument, so no op computes it", value.name);
  return Slicer(facts, value, from, made_up).Run();
}

}  // namespace runir::tools
