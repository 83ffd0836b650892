#include "parser/verifier.h"

#include <algorithm>
#include <string>
#include <vector>

#include "parser/invalid_ir.h"
#include "parser/syntax/syntax.h"
#include "src/ir/dominance.h"

namespace runir::parser {
namespace {

std::string ListText(std::span<const ir::Type> types) {
  std::string text;
  for (const ir::Type type : types) text.append(text.empty() ? "" : ", ").append(type.text());
  return '(' + text + ')';
}

class Verifier {
 public:
  explicit Verifier(const ir::Module& module) : module_(module) {
    for (const std::string_view name : module.op_names()) {
      rows_.push_back(&FindSyntax(name));
      is_terminator_.push_back(IsTerminator(name));
    }
  }

  void Check(const ir::Op& op) const {
    if (op.is_guessed) return;
    const Syntax& row = *rows_[op.name_id];
    if (!op.successors.empty() && &op != op.parent->ops.back()) {
      FailOp(op, "branches, so it must be the last op of its block");
    }
    if (!row.terminator.empty()) {
      for (const ir::Region* region : op.regions) {
        for (const ir::Block* block : region->blocks) CheckEnd(op, *block, row.terminator);
      }
    }
    if (row.verify != nullptr && !EndsWithUnknownOp(op)) row.verify(module_, op);
  }

 private:
  // Another dialect's terminator is reported later, along with all that cannot run.
  static bool EndsWithUnknownOp(const ir::Op& op) {
    return std::ranges::any_of(op.regions, [](const ir::Region* region) {
      return !region->empty() && region->blocks.back()->terminator().is_guessed;
    });
  }

  void CheckEnd(const ir::Op& op, const ir::Block& block, std::string_view terminator) const {
    const ir::Op& last = block.terminator();
    for (const ir::Op* inner : block.ops.first(block.ops.size() - 1)) {
      if (is_terminator_[inner->name_id]) FailOp(*inner, "must be the last op of its block");
    }
    if (last.name == terminator || terminator == Syntax::kAnyTerminator || last.is_guessed) return;
    // JAX ends a comparator's function in this way.
    if (op.is_function() && last.name == "stablehlo.return") return;
    if (last.successors.empty() && last.name != "ub.unreachable") {
      FailOp(last, "ends a block of '{}', which must end with '{}'", op.name, terminator);
    }
  }

  const ir::Module& module_;
  std::vector<const Syntax*> rows_;  // By name_id, as is the next.
  std::vector<bool> is_terminator_;
};

}  // namespace

bool IsTerminator(std::string_view op_name) {
  return op_name.ends_with(".yield") || op_name.ends_with(".return") ||
         FindSyntax(op_name).is_terminator;
}

void Verify(const ir::Module& module) {
  const Verifier verifier(module);
  Origin place;
  try {
    ir::Walk(module.root(), [&](const ir::Op& op) {
      place = op.origin();
      verifier.Check(op);
    });
    for (const ir::Function& function : module.functions()) ir::VerifyDominance(function);
    for (const ir::Function& initializer : module.initializers()) ir::VerifyDominance(initializer);
  } catch (Error& error) {
    error.LocateAt(place);
    if (error.kind() != ErrorKind::kInvalid) throw;
    throw InvalidIr(error.message(), error.origin());
  }
}

Types TypesOfValues(ir::ValueSpan values) {
  Types types;
  for (const ir::Value* value : values) types.push_back(value->type);
  return types;
}

void VerifyTypes(const ir::Op& op, ir::ValueSpan values, std::string_view what,
                 std::span<const ir::Type> types, std::string_view whose) {
  const auto matches = [](const ir::Value* value, ir::Type type) {
    return value->type == type || value->type.is(ir::TypeKind::kUnknown) ||
           type.is(ir::TypeKind::kUnknown);
  };
  if (std::ranges::equal(values, types, matches)) return;
  FailOp(op, "has {} of types {}, but {} are {}", what, ListText(TypesOfValues(values)), whose,
         ListText(types));
}

ir::ValueSpan DropFront(const ir::Op& op, ir::ValueSpan values, size_t count,
                        std::string_view noun) {
  if (values.size() < count)
    FailOp(op, "needs at least {} {}, but has {}", count, noun, values.size());
  return values.subspan(count);
}

void VerifyYields(const ir::Op& op, const ir::Block& block) {
  VerifyTypes(block.terminator(), block.terminator().operands, "operands",
              TypesOfValues(op.results), fmt::format("the results of '{}'", op.name));
}

void VerifyCarries(const ir::Op& op, ir::ValueSpan initial_values) {
  const Types results = TypesOfValues(op.results);
  VerifyTypes(op, initial_values, "initial values", results, "its results");
  VerifyTypes(op, DropFront(op, op.body().arguments, 1, "block arguments"), "loop-carried values",
              results, "its results");
  VerifyYields(op, op.body());
}

void VerifyAlternatives(const ir::Module&, const ir::Op& op) {
  for (size_t i = 0; i < op.regions.size(); ++i) {
    if (i > 0 && op.region(i).empty() && op.results.empty()) continue;
    if (op.region(i).empty()) FailOp(op, "has results, so none of its regions may be empty");
    VerifyTypes(op, op.body(i).arguments, "block arguments", {}, "the expected ones");
    VerifyYields(op, op.body(i));
  }
}

}  // namespace runir::parser
