#include "src/ir/verifier.h"

#include <algorithm>
#include <vector>

#include "src/ir/dominance.h"

namespace runir::ir {
namespace {

using Types = std::vector<Type>;

template <typename... Args>
[[noreturn]] void Fail(const Op& op, fmt::format_string<Args...> format, Args&&... args) {
  FailAt(ErrorKind::kInvalid, op.origin(), "'{}' {}", op.name,
         fmt::vformat(format, fmt::make_format_args(args...)));
}

Types TypesOf(ValueSpan values) {
  Types types;
  for (const Value* value : values) types.push_back(value->type);
  return types;
}

std::string ListText(std::span<const Type> types) {
  std::string text;
  for (const Type type : types) text.append(text.empty() ? "" : ", ").append(type.text());
  return '(' + text + ')';
}

// `what` names the values; `whose` names the types that they should have.
void ExpectTypes(const Op& op, ValueSpan values, std::string_view what, std::span<const Type> types,
                 std::string_view whose) {
  const auto matches = [](const Value* value, Type type) {
    return value->type == type || value->type.is(TypeKind::kUnknown) || type.is(TypeKind::kUnknown);
  };
  if (std::ranges::equal(values, types, matches)) return;
  Fail(op, "has {} of types {}, but {} are {}", what, ListText(TypesOf(values)), whose,
       ListText(types));
}

ValueSpan DropFront(const Op& op, ValueSpan values, size_t count, std::string_view noun) {
  if (values.size() < count)
    Fail(op, "needs at least {} {}, but has {}", count, noun, values.size());
  return values.subspan(count);
}

void ExpectYields(const Op& op, const Block& block) {
  ExpectTypes(block.terminator(), block.terminator().operands, "operands", TypesOf(op.results),
              fmt::format("the results of '{}'", op.name));
}

void VerifyFunction(const Module&, const Op& op) {
  const Type type = op.attribute("function_type").AsType();
  if (!type.is(TypeKind::kFunction)) Fail(op, "needs a function type, but has {}", type.text());
  if (op.region().empty()) return;
  ExpectTypes(op, op.region().entry().arguments, "block arguments", type.inputs(), "its inputs");
}

void VerifyReturn(const Module&, const Op& op) {
  const Op& function = *op.parent_op();
  if (function.name != "func.func") return;
  ExpectTypes(op, op.operands, "operands", function.attribute("function_type").AsType().results(),
              "the function's results");
}

void VerifyCall(const Module& module, const Op& op) {
  const Function* callee = module.FindFunction(op.attribute("callee").AsSymbol(), &op);
  if (callee == nullptr || callee->is_cut) return;
  ExpectTypes(op, op.operands, "operands", callee->type.inputs(), "the callee's inputs");
  ExpectTypes(op, op.results, "results", callee->type.results(), "the callee's results");
}

void ExpectSuccessors(const Op& op, size_t count) {
  if (op.successors.size() != count) {
    Fail(op, "needs {} successors, but has {}", count, op.successors.size());
  }
}

void ExpectPasses(const Op& op, int successor, ValueSpan values) {
  if (op.successors[successor]->index == 0) Fail(op, "cannot branch to the entry block");
  ExpectTypes(op, values, "successor operands", TypesOf(op.successors[successor]->arguments),
              "the block's arguments");
}

void VerifyBranch(const Module&, const Op& op) {
  ExpectSuccessors(op, 1);
  ExpectPasses(op, 0, op.operands);
}

void VerifyConditionalBranch(const Module&, const Op& op) {
  ExpectSuccessors(op, 2);
  ExpectPasses(op, 0, op.segment(1));
  ExpectPasses(op, 1, op.segment(2));
}

void VerifySwitch(const Module&, const Op& op) {
  const std::vector<int64_t> sizes = op.attribute("case_operand_segments").AsInts();
  const Attribute values = op.Find("case_values");
  ExpectSuccessors(op, sizes.size() + 1);
  ExpectSuccessors(op, (values ? values.AsInts().size() : 0) + 1);
  ExpectPasses(op, 0, op.segment(1));
  ValueSpan rest = op.segment(2);
  for (size_t i = 0; i < sizes.size(); ++i) {
    const ValueSpan next = DropFront(op, rest, sizes[i], "case operands");
    ExpectPasses(op, i + 1, rest.first(sizes[i]));
    rest = next;
  }
}

void ExpectCarries(const Op& op, ValueSpan initial_values) {
  const Types results = TypesOf(op.results);
  ExpectTypes(op, initial_values, "initial values", results, "its results");
  ExpectTypes(op, DropFront(op, op.body().arguments, 1, "block arguments"), "loop-carried values",
              results, "its results");
  ExpectYields(op, op.body());
}

void VerifyScfFor(const Module&, const Op& op) {
  ExpectCarries(op, DropFront(op, op.operands, 3, "operands"));
  ExpectTypes(op, op.operands.first(3), "bounds", Types(3, op.body().arguments[0]->type),
              "the types of its induction variable");
}

void VerifyAffineFor(const Module&, const Op& op) { ExpectCarries(op, op.segment(2)); }

void VerifyAlternatives(const Module&, const Op& op) {
  for (size_t i = 0; i < op.regions.size(); ++i) {
    if (i > 0 && op.region(i).empty() && op.results.empty()) continue;
    if (op.region(i).empty()) Fail(op, "has results, so none of its regions may be empty");
    ExpectTypes(op, op.body(i).arguments, "block arguments", {}, "the expected ones");
    ExpectYields(op, op.body(i));
  }
}

void VerifyWhile(const Module&, const Op& op) {
  const Types carried = TypesOf(op.operands);
  const Types results = TypesOf(op.results);
  const Op& condition = op.body(0).terminator();
  const Op& yield = op.body(1).terminator();
  if (condition.name != "scf.condition") Fail(condition, "is where 'scf.condition' should be");
  if (yield.name != "scf.yield") Fail(yield, "is where 'scf.yield' should be");
  ExpectTypes(op, op.body(0).arguments, "arguments in its first region", carried, "its operands");
  ExpectTypes(op, op.body(1).arguments, "arguments in its second region", results, "its results");
  ExpectTypes(condition, DropFront(condition, condition.operands, 1, "operands"),
              "forwarded operands", results, "the loop's results");
  ExpectTypes(yield, yield.operands, "operands", carried, "the loop's operands");
}

void VerifyExecuteRegion(const Module&, const Op& op) {
  for (const Block* block : op.region().blocks) {
    if (block->terminator().successors.empty()) ExpectYields(op, *block);
  }
}

void VerifyLinalgBody(const Module&, const Op& op) {
  Types elements;
  for (const Value* operand : op.operands) {
    const Type type = operand->type;
    const bool is_container = type.is(TypeKind::kTensor) || type.is(TypeKind::kMemRef);
    elements.push_back(is_container ? type.element() : type);
  }
  ExpectTypes(op, op.body().arguments, "block arguments", elements, "its operands' elements");
  const Op& yield = op.body().terminator();
  ExpectTypes(yield, yield.operands, "operands", std::span(elements).last(op.segment(1).size()),
              "the outputs' elements");
}

void VerifyConstant(const Module&, const Op& op) {
  const Attribute value = op.attribute("value");
  if (!value.type()) Fail(op, "needs a value with a type, but has {}", value.ToString());
  ExpectTypes(op, op.results, "results", Types{value.type()}, "those of its value");
}

struct Rule {
  std::string_view op;
  void (*verify)(const Module&, const Op&) = nullptr;
  std::string_view terminator;  // What ends its blocks, other than a branch. "*" is any terminator.
};

constexpr Rule kRules[] = {
    {"affine.for", VerifyAffineFor, "affine.yield"},
    {"affine.if", VerifyAlternatives, "affine.yield"},
    {"affine.parallel", nullptr, "affine.yield"},
    {"arith.constant", VerifyConstant},
    {"cf.br", VerifyBranch},
    {"cf.cond_br", VerifyConditionalBranch},
    {"cf.switch", VerifySwitch},
    {"flow.dispatch.region", nullptr, "flow.return"},
    {"flow.dispatch.workgroups", nullptr, "flow.return"},
    {"func.call", VerifyCall},
    {"func.func", VerifyFunction, "func.return"},
    {"func.return", VerifyReturn},
    {"linalg.generic", VerifyLinalgBody, "linalg.yield"},
    {"linalg.map", VerifyLinalgBody, "linalg.yield"},
    {"linalg.reduce", VerifyLinalgBody, "linalg.yield"},
    {"memref.alloca_scope", VerifyAlternatives, "memref.alloca_scope.return"},
    {"memref.generic_atomic_rmw", nullptr, "memref.atomic_yield"},
    {"scf.execute_region", VerifyExecuteRegion, "scf.yield"},
    {"scf.for", VerifyScfFor, "scf.yield"},
    {"scf.forall", nullptr, "scf.forall.in_parallel"},
    {"scf.if", VerifyAlternatives, "scf.yield"},
    {"scf.index_switch", VerifyAlternatives, "scf.yield"},
    {"scf.parallel", nullptr, "scf.reduce"},
    {"scf.reduce", nullptr, "scf.reduce.return"},
    {"scf.while", VerifyWhile, "*"},
    {"secret.generic", nullptr, "secret.yield"},
    {"tensor.generate", nullptr, "tensor.yield"},
    {"tensor.pad", nullptr, "tensor.yield"},
    {"torch.prim.If", nullptr, "torch.prim.If.yield"},
    {"torch.prim.Loop", nullptr, "torch.prim.Loop.condition"},
    {"util.initializer", nullptr, "func.return"},
};

class Verifier {
 public:
  explicit Verifier(const Module& module) : module_(module) {
    for (const std::string_view name : module.op_names()) {
      const Rule* rule = std::ranges::find(kRules, name, &Rule::op);
      rules_.push_back(rule == std::end(kRules) ? Rule() : *rule);
      is_terminator_.push_back(IsTerminator(name));
    }
  }

  void Check(const Op& op) const {
    const Rule& rule = rules_[op.name_id];
    if (!op.successors.empty() && !op.is_guessed && &op != op.parent->ops.back()) {
      Fail(op, "branches, so it must be the last op of its block");
    }
    if (!rule.terminator.empty()) {
      for (const Region* region : op.regions) {
        for (const Block* block : region->blocks) CheckEnd(op, *block, rule.terminator);
      }
    }
    if (rule.verify != nullptr && !EndsWithUnknownOp(op)) rule.verify(module_, op);
  }

 private:
  // Another dialect's terminator is reported later, along with all that cannot run.
  static bool EndsWithUnknownOp(const Op& op) {
    return std::ranges::any_of(op.regions, [](const Region* region) {
      return !region->empty() && region->blocks.back()->terminator().is_guessed;
    });
  }

  void CheckEnd(const Op& op, const Block& block, std::string_view terminator) const {
    const Op& last = block.terminator();
    for (const Op* inner : block.ops.first(block.ops.size() - 1)) {
      if (is_terminator_[inner->name_id]) Fail(*inner, "must be the last op of its block");
    }
    if (last.name == terminator || terminator == "*" || last.is_guessed) return;
    if (last.successors.empty() && last.name != "ub.unreachable") {
      Fail(last, "ends a block of '{}', which must end with '{}'", op.name, terminator);
    }
  }

  const Module& module_;
  std::vector<Rule> rules_;  // By name_id, as is the next.
  std::vector<bool> is_terminator_;
};

}  // namespace

bool IsTerminator(std::string_view op_name) {
  return op_name.ends_with(".yield") || op_name.ends_with(".return") ||
         op_name == "memref.atomic_yield" || op_name == "scf.condition" ||
         op_name == "torch.prim.Loop.condition" || op_name == "scf.reduce" ||
         op_name == "scf.forall.in_parallel";
}

void Verify(const Module& module) {
  const Verifier verifier(module);
  Walk(module.root(), [&](const Op& op) {
    try {
      verifier.Check(op);
    } catch (Error& error) {
      error.LocateAt(op.origin());
      throw;
    }
  });
  for (const Function& function : module.functions()) VerifyDominance(function);
  for (const Function& initializer : module.initializers()) VerifyDominance(initializer);
}

}  // namespace runir::ir
