#include "src/lower/linker.h"

#include <algorithm>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/ir/encoded_type.h"
#include "src/ir/guessed_op.h"

namespace runir::lower {
namespace {

using ir::AttributeKind;
using prim::View;

Global DescribeGlobal(const ir::Op& op) {
  const ir::Attribute type = op.Find("type");
  return {&op, op.symbol(), type.is(AttributeKind::kType) ? type.AsType() : ir::Type()};
}

// An open extent is 0.
View Filled(ElementType type, Dims shape, uint64_t bits) {
  std::ranges::replace(shape, ir::kDynamic, int64_t{0});
  const Tensor element = AllocateTensor(type, {});
  StoreBits(element.data(), 0, type.bytes(), bits);
  const View scalar = View::Of(std::make_shared<const Constant>(element), {});
  return scalar.With(scalar.layout.BroadcastTo(shape));
}

bool IsNumber(ir::Attribute attribute) {
  return attribute.is(AttributeKind::kInteger) || attribute.is(AttributeKind::kFloat);
}

}  // namespace

bool IsUsed(const ir::Op& op) {
  return op.results.empty() ||
         std::ranges::any_of(op.results, [](const ir::Value* v) { return v->use_count > 0; });
}

Linker::Linker(ir::ModulePtr module, std::shared_ptr<const OpTable> ops, Writes writes,
               DataProvider provider, SeedProvider seed)
    : module_(std::move(module)),
      ops_(std::move(ops)),
      provider_(std::move(provider)),
      seed_(std::move(seed)),
      writes_(std::move(writes)) {
  for (const std::string_view name : module_->op_names()) definitions_.push_back(ops_->Find(name));
  for (const ir::Op* op : module_->globals()) {
    global_indices_[op] = globals_.size();
    globals_.push_back(DescribeGlobal(*op));
  }
  for (const auto functions :
       {module_->functions(), module_->initializers(), module_->launches()}) {
    for (const ir::Function& function : functions) {
      function_indices_[&function] = code_.size();
      code_.emplace_back();
    }
  }

  for (const auto& [function, global] : writes_.globals) globals_[global].is_state = true;
}

const OpDefinition* Linker::DefinitionOf(const ir::Op& op) const {
  const OpDefinition* definition = op.is_guessed ? nullptr : definitions_[op.name_id];
  if (definition == nullptr) return nullptr;
  const OpDefinition* external = ops_->FindExternal(*module_, op, definition->facts);
  return external != nullptr ? external : definition;
}

const OpDefinition& Linker::DefinitionOrThrow(const ir::Op& op) const {
  if (const OpDefinition* definition = DefinitionOf(op)) return *definition;
  if (definitions_[op.name_id] != nullptr || ir::HasSyntaxError(op)) ir::FailCustomSyntax(op);
  const ir::Attribute name = op.name == "torch.operator" ? op.Find("name") : ir::Attribute();
  const std::string_view advice = ops_->AdviceOn(op.name);
  FailUnsupported("the op '{}' is not supported{}{}",
                  name.is(AttributeKind::kString) ? name.AsString() : op.name,
                  advice.empty() ? "" : ": ", advice);
}

const ir::Function& Linker::CalleeOrThrow(const ir::Op& op, const OpFacts& facts) const {
  if (const ir::Function* function = FunctionNamedBy(*module_, op, facts)) {
    if (function->is_cut) FailInvalid("@{} is cut short, so it cannot be called", function->name);
    return *function;
  }
  const std::string_view name = op.attribute(facts.callee).AsSymbol();
  if (module_->FindFunction(name, &op) == nullptr) {
    const ir::Op* symbol = module_->FindSymbol(name, &op);
    if (facts.bindings != nullptr && symbol != nullptr) {
      FailUnsupported("the code of @{} is SPIR-V or a binary, which is not supported", name);
    }
    if (symbol == nullptr || !symbol->is_guessed)
      FailInvalid("the function @{} is not defined", name);
    if (!symbol->regions.empty()) DefinitionOrThrow(*symbol);
  }
  FailUnsupported("the external function @{} is not supported", name);
}

int Linker::GlobalOrThrow(const ir::Op& op, const OpFacts& facts) const {
  const auto found = global_indices_.find(GlobalNamedBy(*module_, op, facts));
  if (found == global_indices_.end()) {
    FailInvalid("the global @{} is not defined", op.attribute(facts.global).AsSymbol());
  }
  const int index = found->second;
  const Global& global = globals_[index];
  if (!Declared::Of(global.type).element) {
    FailUnsupported("globals of type '{}' are not supported",
                    global.op->attribute("type").AsType().text());
  }
  if (global.op->Find("initializer") && (global.is_state || InitializerOf(index) == nullptr)) {
    FailUnsupported("the initializer of @{} is not supported", global.name);
  }
  return index;
}

const ir::Function* Linker::InitializerOf(int global) const {
  const ir::Op& op = *globals_[global].op;
  return op.Find("initializer") ? FunctionNamedBy(*module_, op, {.callee = "initializer"})
                                : nullptr;
}

std::vector<const FunctionCode*> Linker::Link(const ir::Function& function) const {
  const std::lock_guard lock(code_mutex_);
  std::vector<const FunctionCode*> linked;
  std::vector<bool> seen(code_.size());
  const auto add = [&](const ir::Function& reached) {
    const int index = IndexOf(reached);
    if (seen[index]) return;
    seen[index] = true;
    if (!code_[index])
      code_[index] = std::make_unique<FunctionCode>(PrepareFunction(*this, reached));
    linked.push_back(code_[index].get());
  };
  add(function);
  for (size_t i = 0; i < linked.size(); ++i) {
    for (const ir::Function* callee : linked[i]->callees) add(*callee);
  }
  return linked;
}

std::optional<MissingData> Linker::MissingDataOf(int index) const {
  const Global& global = globals_.at(index);
  const ir::Attribute value = global.op->Find("initial_value");
  if (IsNumber(value) || global.op->Find("initializer")) return std::nullopt;
  const ir::Elements* elements = value.is(AttributeKind::kElements) ? &value.AsElements() : nullptr;
  if (elements != nullptr && elements->data != nullptr) return std::nullopt;
  const Declared declared = Declared::Of(elements != nullptr ? elements->type : global.type);
  if (!declared.element) FailUnsupported("the type of @{} is not supported", global.name);
  return MissingData{global.op, elements, global.name, *declared.element,
                     ir::StoredShape(declared.type)};
}

View Linker::InitialValue(int index) const {
  if (const std::optional<MissingData> missing = MissingDataOf(index)) return Provide(*missing);
  const ir::Op* op = globals_[index].op;
  return Remembered(op, [&] {
    const ir::Attribute value = op->attribute("initial_value");
    if (IsNumber(value)) return Filled(value.type().ScalarOrThrow(), {}, value.AsBits());
    const ir::Elements& elements = value.AsElements();
    const Dims shape = ir::StoredShape(elements.type);
    if (elements.splat) return Filled(elements.type.ScalarOrThrow(), shape, *elements.splat);
    return View::Of(elements.data, shape);
  });
}

View Linker::Provide(const MissingData& missing) const {
  return Remembered(missing.op, [&] {
    if (!provider_ && missing.elements != nullptr) FailInvalid("the constant has no data");
    View view = provider_ ? provider_(missing) : View();
    return view.storage != nullptr ? view : Filled(missing.type, missing.shape, 0);
  });
}

const Object& Linker::Analyze(Analyzer analyzer) const {
  const std::lock_guard lock(analyses_mutex_);
  std::unique_ptr<Object>& analysis = analyses_[analyzer];
  if (analysis == nullptr) analysis = analyzer(*module_, *ops_);
  return *analysis;
}

View Linker::Remembered(const ir::Op* op, absl::FunctionRef<View()> make) const {
  const std::lock_guard lock(constants_mutex_);
  const auto found = constants_.find(op);
  return found != constants_.end() ? found->second : constants_.emplace(op, make()).first->second;
}

}  // namespace runir::lower
