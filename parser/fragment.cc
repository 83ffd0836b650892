#include "parser/fragment.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "parser/named_constants.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

using Ops = std::span<const ir::Op* const>;

bool ComputesNothing(const ir::Op& op) {
  return op.name.ends_with("constant") || op.name.ends_with(".const") ||
         op.name.ends_with("tensor.literal") || op.name.starts_with("torch.constant.") ||
         op.name.ends_with("tensor.empty") || op.name == "torch.aten.empty.memory_format" ||
         (op.name == "bufferization.alloc_tensor" &&
          (op.operands.empty() || !op.operands.back()->type.is_shaped()));
}

bool IsTensor(ir::Type type) {
  if (type.is(ir::TypeKind::kSecret)) return IsTensor(type.element());
  return type.is(ir::TypeKind::kTensor) || type.is_torch_tensor() ||
         type.is(ir::TypeKind::kUnknown);
}

bool IsNumber(ir::Type type) {
  return (type.scalar() && !type.is(ir::TypeKind::kMemRef)) || type.name() == "torch.int" ||
         type.name() == "torch.float" || type.name() == "torch.bool";
}

// The unused tensors, or if there are none, the unused numbers.
Uses UnusedValues(Ops ops) {
  absl::flat_hash_set<const ir::Value*> used;
  for (const ir::Op* op : ops) {
    ir::Walk(*op,
             [&](const ir::Op& user) { used.insert(user.operands.begin(), user.operands.end()); });
  }
  Uses tensors;
  Uses numbers;
  for (const ir::Op* op : ops) {
    for (const ir::Value* result : op->results) {
      if (used.contains(result) || ComputesNothing(*op)) continue;
      if (IsTensor(result->type)) {
        tensors.push_back(Use::Of(result));
      } else if (IsNumber(result->type)) {
        numbers.push_back(Use::Of(result));
      }
    }
  }
  return tensors.empty() ? numbers : tensors;
}

// Ends the function's block, which has no terminator, and gives the function its type.
void Return(OpParser& parser, OpDraft& function, const Uses& results) {
  ir::Block& block = function.body();
  std::vector ops(block.ops.begin(), block.ops.end());
  OpDraft exit = {.name = "func.return",
                  .offset = ops.empty() ? function.offset : ops.back()->offset,
                  .operands = results};
  ops.push_back(parser.MakeOp(exit));
  block.ops = parser.arena().Copy(ops);

  Types inputs;
  Types outputs;
  for (const ir::Value* argument : block.arguments) inputs.push_back(argument->type);
  for (const Use& result : results) outputs.push_back(result.type);
  function.Set("function_type", parser.make().OfType(parser.make().FunctionType(inputs, outputs)));
}

}  // namespace

const ir::Op* MakeFragment(OpParser& parser, std::string_view name, Ops ops) {
  OpDraft function = {.name = "func.func", .offset = ops.front()->begin};
  const int64_t end = ops.back()->end;
  Uses results;
  if (IsTerminator(ops.back()->name)) {
    for (const ir::Value* operand : ops.back()->operands) results.push_back(Use::Of(operand));
    ops = ops.first(ops.size() - 1);
  }
  if (results.empty()) results = UnusedValues(ops);
  std::vector<const ir::Value*> arguments;
  std::vector<const ir::Op*> body;
  for (const Use& use : parser.names().UndefinedUses()) {
    if (const ir::Op* constant = DefineByName(parser, *use.value, function.offset)) {
      body.push_back(constant);
    } else {
      arguments.push_back(use.value);
    }
  }
  body.insert(body.end(), ops.begin(), ops.end());
  function.regions.push_back(parser.MakeRegion(arguments, body));
  function.Set("sym_name", parser.make().String(name));
  Return(parser, function, results);
  ir::Op* op = parser.MakeOp(function);
  op->end = std::max(end, op->begin);
  return op;
}

bool CloseCutFunction(OpParser& parser, OpDraft& function) {
  // The older generic form has the name and the type after the body.
  if (!function.Find("sym_name")) function.Set("sym_name", parser.make().String("cut_function"));
  const ir::Attribute type = function.Find("function_type");
  Ops& ops = function.body().ops;
  if (!ops.empty() && ops.back()->name == "func.return") {
    if (type &&
        std::ranges::equal(ops.back()->operands, type.AsType().results(), {}, &ir::Value::type)) {
      return false;
    }
    ops = ops.first(ops.size() - 1);
  }
  function.Remove("res_attrs");
  Return(parser, function, UnusedValues(ops));
  return true;
}

}  // namespace runir::parser
