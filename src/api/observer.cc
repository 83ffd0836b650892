#include "src/api/observer.h"

#include "runtime/convert.h"
#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/api/guard.h"
#include "src/interp/interpreter.h"
#include "src/lower/memref.h"
#include "src/lower/op_context.h"

namespace runir::api {
namespace {

// The name of the function around a block. Nothing inside the body of a linalg op.
std::optional<std::string_view> ObservableFunction(const ir::Block& block) {
  for (const ir::Op* op = block.parent->parent; op != nullptr; op = op->parent_op()) {
    if (op->name == "func.func") return op->attribute("sym_name").AsString();
    if (op->name.starts_with("linalg.")) return std::nullopt;
  }
  return "";
}

class Observer {
 public:
  Observer(const ir::Module& module, const CallOptions& options)
      : module_(module), options_(options) {}

  // Whether it replaced the value.
  bool Show(const ir::Value& defined, lower::Value& value, prim::Builder& builder) const {
    if (builder.in_body() || !(value.is_scalar() || value.is_tensor() || value.is_memref())) {
      return false;
    }
    const ir::Op& op = defined.op != nullptr ? *defined.op : *defined.block->parent->parent;
    const std::optional<std::string_view> function =
        ObservableFunction(defined.op != nullptr ? *op.parent : *defined.block);
    if (!function) return false;
    const Intermediate where = {*function, defined.name, op.name,
                                op.offset < 0 ? 0 : module_.source().Locate(op.offset).line};
    if (options_.observer_filter && !options_.observer_filter(where)) return false;

    const Tensor original = Snapshot(value, builder);
    Tensor seen = original;
    ThrowIfError(options_.observer(where, seen));
    if (!seen.has_value() || seen.shape() != original.shape() ||
        seen.type().signless() != original.type().signless()) {
      FailAt(ErrorKind::kInvalid, op.origin(), "%{} is {}, so it cannot be replaced by {}",
             defined.name, original.TypeString(), seen.TypeString());
    }
    if (seen.data() == original.data()) return false;
    Replace(value, seen, builder);
    return true;
  }

 private:
  const ir::Module& module_;
  const CallOptions& options_;
};

}  // namespace

Tensor Snapshot(const lower::Value& value, prim::Builder& builder) {
  if (value.is_scalar()) {
    const Tensor tensor = AllocateTensor(value.element_type(), {});
    StoreBits(tensor.data(), 0, tensor.type().bytes(), builder.Read(value.scalar()).bits());
    return tensor;
  }
  return interp::ToTensor(value.is_tensor() ? value.tensor() : lower::Load(builder, value.memref()),
                          builder.environment().pool);
}

void Replace(lower::Value& value, const Tensor& tensor, prim::Builder& builder) {
  const ElementType type = value.element_type();
  if (value.is_scalar()) {
    value = prim::Scalar::FromBits(type, LoadBits(tensor.data(), 0, type.bytes()));
    return;
  }
  // A copy, since the client's memory need not outlive the observer's return.
  const prim::View view = interp::ViewOf(TensorFromBytes(type, tensor.shape(), BytesOf(tensor)));
  if (value.is_tensor()) {
    value = view;
  } else {
    lower::Store(builder, value.memref(), view);
  }
}

lower::Hooks MakeObserverHooks(const ir::Module& module, const CallOptions& options) {
  const Observer observer(module, options);
  const auto after_op = [observer](lower::OpContext& context) {
    for (const ir::Value* result : context.op().results) {
      lower::Value value = context.result(result->index);
      if (observer.Show(*result, value, context.builder())) {
        context.SetResult(result->index, std::move(value));
      }
    }
  };
  const auto on_argument = [observer](const ir::Value& argument, lower::Value& value,
                                      prim::Builder& builder) {
    observer.Show(argument, value, builder);
  };
  return {.after_op = after_op, .on_argument = on_argument};
}

}  // namespace runir::api
