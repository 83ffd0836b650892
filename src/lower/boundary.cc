#include "src/lower/boundary.h"

#include <algorithm>

#include "src/lower/declared.h"
#include "src/lower/memref.h"

namespace runir::lower {
namespace {

constexpr int kMaxListDepth = 64;

Value Assemble(ir::Type type, Values::iterator& next) {
  if (HoldsNoData(type)) return {};
  if (IsTorch(type, "torch.optional") && type.parameters().size() == 1) {
    return Assemble(type.parameters()[0], next);
  }
  if (!IsTuple(type) && !IsTorch(type, "torch.optional")) return std::move(*next++);
  Values items;
  for (const ir::Type part : type.parameters()) items.push_back(Assemble(part, next));
  return Value::List(std::move(items));
}

void Export(prim::Builder& b, Value value, int depth, std::vector<prim::View>& results) {
  if (value.is_none() || value.is_string()) return;
  if (!value.is_list()) return results.push_back(ToTensor(b, std::move(value)));
  if (depth > kMaxListDepth) FailInvalid("a result's lists are nested too deeply");
  for (const Value& item : value.list()) Export(b, item, depth + 1, results);
}

}  // namespace

bool IsTorch(ir::Type type, std::string_view name) {
  return type.is(ir::TypeKind::kTorch) && type.name() == name;
}

bool IsTuple(ir::Type type) {
  return type.is(ir::TypeKind::kTuple) || IsTorch(type, "torch.tuple");
}

bool IsBufferView(ir::Type type) {
  return type.name() == "hal.buffer_view" || type.name() == "iree_input.buffer_view";
}

bool HoldsNoData(ir::Type type) {
  constexpr std::string_view kNames[] = {"torch.none", "torch.str",  "torch.Device",
                                         "hal.fence",  "hal.buffer", "ml_program.token"};
  return type.is(ir::TypeKind::kNone) || std::ranges::count(kNames, type.name()) != 0;
}

bool TakesInput(const ir::Value& argument) {
  const ir::Type type = argument.type;
  return argument.use_count > 0 || Declared::Of(type).kind || IsTuple(type) || IsBufferView(type) ||
         IsTorch(type, "torch.number") || IsTorch(type, "torch.optional");
}

std::string WhyNoInputFits(const Signature& signature) {
  for (const TensorSpec& spec : signature.inputs) {
    if (spec.is_scalar || Declared::Of(spec.declared).kind || IsBufferView(spec.declared)) continue;
    return fmt::format("an argument of type '{}' is not supported{}", spec.declared.text(),
                       IsTorch(spec.declared, "torch.list")
                           ? ": add the torch.prim.ListConstruct that defines it"
                           : "");
  }
  return "";
}

bool Fits(const TensorSpec& spec, ElementType type, const Dims& shape) {
  if (spec.type && spec.type->signless() != type.signless()) return false;
  return !spec.shape || ir::AreCompatible(*spec.shape, shape);
}

Value ImportInput(prim::Builder& b, const TensorSpec& spec, int position, prim::View input) {
  if (!Fits(spec, input.type, input.shape())) {
    FailInvalid("input {} must be {}, but is {}", position, spec.tensor.text(),
                Value(input).Describe());
  }
  if (spec.type) input.type = *spec.type;
  if (spec.is_scalar && !IsBufferView(spec.declared)) return b.Extract(input, {});
  if (spec.is_mutable) return AllocateAs(b, std::move(input), spec.declared);
  return input;
}

Values AssembleArguments(const ir::Function& function, Values inputs) {
  Values arguments;
  auto next = inputs.begin();
  for (const ir::Value* argument : function.body->entry().arguments) {
    arguments.push_back(TakesInput(*argument) ? Assemble(argument->type, next) : Value());
  }
  return arguments;
}

void ExportResult(prim::Builder& b, Value value, std::vector<prim::View>& results) {
  Export(b, std::move(value), 0, results);
}

}  // namespace runir::lower
