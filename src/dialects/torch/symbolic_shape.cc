// Symbolic shapes. A symbol takes its value from an input, and the other inputs must agree with it.
#include <algorithm>

#include "src/analysis/constants.h"
#include "src/dialects/torch/op_set.h"
#include "src/lower/op_context.h"
#include "src/lower/op_table.h"

namespace runir::torch {
namespace {

constexpr std::string_view kSymbolOp = "torch.symbolic_int";
constexpr std::string_view kBindOp = "torch.bind_symbolic_shape";

// What `value` is a cast or a copy of, or null.
const ir::Value* CastSource(const ir::Value& value) {
  constexpr std::string_view kCasts[] = {"torch.copy.to_vtensor", "torch.copy.to_tensor",
                                         "torch.tensor_static_info_cast",
                                         "torch_c.from_builtin_tensor"};
  const bool is_cast = value.op != nullptr && std::ranges::count(kCasts, value.op->name) > 0;
  return is_cast ? &value.op->operand(0) : nullptr;
}

// The function's argument whose shape `bind` states, or null.
const ir::Value* BoundInput(const ir::Op& bind) {
  const ir::Value* value = &bind.operand(0);
  while (const ir::Value* source = CastSource(*value)) value = source;
  const bool is_input = value->block == bind.parent && bind.parent->index == 0 &&
                        bind.parent_op()->name == "func.func";
  return is_input ? value : nullptr;
}

const ir::AffineMap& ShapeMap(const ir::Op& bind) {
  const ir::AffineMap& map = bind.attribute("shape_expressions").AsAffineMap();
  if (map.dim_count != 0 || map.symbol_count + 1 != std::ssize(bind.operands)) {
    FailInvalid("the map {} must take the op's {} symbols", map.ToString(),
                bind.operands.size() - 1);
  }
  return map;
}

// An extent of an input that is factor * symbol + constant.
struct SymbolSource {
  const ir::Op* bind;
  size_t axis;
  int64_t factor;
  int64_t constant;
};

std::optional<SymbolSource> FindSource(const ir::Value& symbol) {
  if (symbol.op == nullptr || symbol.op->name != kSymbolOp) return std::nullopt;
  for (const ir::Op* op : symbol.op->parent->ops) {
    if (op->name != kBindOp || BoundInput(*op) == nullptr) continue;
    const ir::ValueSpan symbols = op->operands.subspan(1);
    const size_t place = std::ranges::find(symbols, &symbol) - symbols.begin();
    const ir::AffineMap& map = ShapeMap(*op);
    for (size_t axis = 0; place < symbols.size() && axis < map.results.size(); ++axis) {
      const std::optional<ir::LinearForm> form = map.Linear(static_cast<int>(axis));
      if (form && form->coefficients[place] > 0 &&
          std::ranges::count(form->coefficients, 0) + 1 == std::ssize(symbols)) {
        return SymbolSource{op, axis, form->coefficients[place], form->constant};
      }
    }
  }
  return std::nullopt;
}

std::string_view SymbolName(const ir::Value& symbol) {
  return symbol.op->attribute("symbol_name").AsString();
}

void CheckRank(const ir::Op& bind, const Dims& shape) {
  if (shape.size() == ShapeMap(bind).results.size()) return;
  FailInvalid("%{} has the shape {}, but its symbolic shape has {} dims", BoundInput(bind)->name,
              DimsToString(shape), ShapeMap(bind).results.size());
}

// The data decide such a symbol, so it stands only in shapes, which are concrete here.
lower::Handler PrepareUnboundSymbol(const ir::Op& symbol) {
  ir::Walk(*symbol.parent_op(), [&](const ir::Op& op) {
    if (op.name != kBindOp && std::ranges::count(op.operands, &symbol.result()) > 0) {
      FailUnsupported(
          "a torch.symbolic_int that no input's shape gives cannot be used as a number");
    }
  });
  return [](lower::OpContext& context) { context.SetResult(Scalar::Int(kI64, 0)); };
}

lower::Handler PrepareSymbol(const ir::Op& symbol) {
  const std::optional<SymbolSource> source = FindSource(symbol.result());
  if (!source) return PrepareUnboundSymbol(symbol);
  // This one exists by now, and is alive since a later op uses it.
  const ir::Value* tensor = &source->bind->operand(0);
  while (tensor->op != nullptr && tensor->op->offset > symbol.offset) tensor = CastSource(*tensor);
  // PyTorch traces with extents of at least 2, but lets its programs run on 0 and 1.
  const int64_t stated_least = symbol.attribute("min_val").AsInt();
  const int64_t least = stated_least > 2 ? stated_least : 0;
  return [source = *source, tensor, least,
          most = symbol.attribute("max_val").AsInt()](lower::OpContext& context) {
    const Dims& shape = context.ValueOf(*tensor).shape();
    CheckRank(*source.bind, shape);
    const __int128_t value = (__int128_t{shape[source.axis]} - source.constant) / source.factor;
    if (value < least || value > most) {
      FailInvalid("the symbol {} must be from {} to {}, but the shape {} of %{} makes it {}",
                  SymbolName(context.op().result()), least, most, DimsToString(shape),
                  BoundInput(*source.bind)->name, value);
    }
    context.SetResult(Scalar::Int(kI64, static_cast<int64_t>(value)));
  };
}

void CollectSymbols(const ir::AffineExpr& expression, std::vector<int64_t>& symbols) {
  if (expression.kind == ir::AffineExpr::Kind::kSymbol &&
      std::ranges::count(symbols, expression.value) == 0) {
    symbols.push_back(expression.value);
  }
  for (const ir::AffineExpr* side : {expression.lhs, expression.rhs}) {
    if (side != nullptr) CollectSymbols(*side, symbols);
  }
}

// `is_known` tells which of the op's symbols an input gives.
void CheckBinding(lower::OpContext& context, const std::vector<bool>& is_known) {
  const ir::Op& bind = context.op();
  const Dims& shape = context.operand(0).shape();
  CheckRank(bind, shape);
  Dims values;
  for (size_t i = 0; i < is_known.size(); ++i) {
    values.push_back(is_known[i] ? context.scalar(static_cast<int>(i) + 1).AsInt() : 0);
  }
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const ir::AffineExpr& extent = *ShapeMap(bind).results[axis];
    Dims used;
    CollectSymbols(extent, used);
    if (!std::ranges::all_of(used, [&](int64_t i) { return is_known[i]; })) continue;
    const int64_t expected = extent.Evaluate({}, values);
    if (shape[axis] == expected) continue;
    std::string reason;
    for (const int64_t i : used) {
      reason += fmt::format("{} the symbol {} is {}", reason.empty() ? ", since" : " and",
                            SymbolName(*bind.operands[i + 1]), values[i]);
    }
    FailInvalid("%{} has the shape {}, but its dim {} must be {}{}", BoundInput(bind)->name,
                DimsToString(shape), axis, expected, reason);
  }
}

// The shapes of other values follow from those of the inputs.
lower::Handler PrepareBinding(const ir::Op& bind) {
  if (BoundInput(bind) == nullptr) return [](lower::OpContext&) {};
  std::vector<bool> is_known(ShapeMap(bind).symbol_count);
  for (size_t i = 0; i < is_known.size(); ++i)
    is_known[i] = FindSource(*bind.operands[i + 1]).has_value();
  return [is_known](lower::OpContext& context) { CheckBinding(context, is_known); };
}

lower::SymbolicShape BoundShape(const ir::Op& bind) {
  lower::SymbolicShape shape = {&ShapeMap(bind)};
  for (const ir::Value* symbol : bind.operands.subspan(1)) {
    lower::SymbolicShape::Symbol& range = shape.symbols.emplace_back();
    if (const std::optional<int64_t> constant = analysis::ConstantInt(*symbol)) {
      range = {*constant, *constant};
    } else if (symbol->op != nullptr && symbol->op->name == kSymbolOp) {
      range = {symbol->op->attribute("min_val").AsInt(), symbol->op->attribute("max_val").AsInt()};
    }
  }
  return shape;
}

}  // namespace

void AddSymbolicShapeOps(OpSet& ops) {
  ops.table().AddPrepared(kSymbolOp, PrepareSymbol, kGivesNoData);
  ops.table().AddPrepared(kBindOp, PrepareBinding,
                          {.role = Role::kNone, .unread = {0}, .symbolic_shape = BoundShape});
}

}  // namespace runir::torch
