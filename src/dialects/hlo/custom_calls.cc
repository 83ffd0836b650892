// The custom calls that have a meaning outside the process that wrote them.
#include "absl/strings/str_replace.h"
#include "src/dialects/hlo/hlo.h"

namespace runir::dialects::hlo {
namespace {

std::string_view TargetOf(const ir::Op& op) { return op.attribute("call_target_name").AsString(); }

bool OnlyAnnotates(std::string_view target) {
  return target == "Sharding" || target == "LayoutConstraint" ||
         target == "annotate_device_placement";
}

Handler PrepareShapeAssertion(const ir::Op& op) {
  return [message = op.attribute("error_message").AsString()](OpContext& c) {
    // The message names the further operands as {0}, {1} and so on. All are sizes, and so known.
    Builder& b = c.builder();
    if (b.Read(SoleElement(b, c.operand(0))).bits() != 0) return;
    std::string text(message);
    for (int i = 1; i < c.operand_count(); ++i) {
      absl::StrReplaceAll(
          {{fmt::format("{{{}}}", i - 1), std::to_string(b.ReadInt(SoleElement(b, c.operand(i))))}},
          &text);
    }
    b.Assert(Scalar::Bool(false), "assertion failed: " + text);
  };
}

constexpr TensorOpRow kTopKCall = {"ApproxTopK", kAny, "", ApproximateTopK};

Handler PrepareCustomCall(const ir::Op& op) {
  const std::string_view target = TargetOf(op);
  if (OnlyAnnotates(target)) return ForwardOperands;
  if (target == "shape_assertion") return PrepareShapeAssertion(op);
  if (target == "AllocateBuffer") {
    return [](OpContext& c) {
      const ir::Type type = c.result_type();
      if (!type.has_static_shape()) FailUnsupported("this buffer needs a static shape");
      c.SetResult(Undefined(c.builder(), ir::StoredTypeOrThrow(type), ir::StoredShape(type)));
    };
  }
  const TensorOpRow* row = target == kTopKCall.names ? &kTopKCall : FindFactorCall(target);
  if (row == nullptr) {
    FailUnsupported(
        "the custom call @{} is not supported{}", target,
        target.ends_with("callback") ? ": it calls Python, in the process that wrote it" : "");
  }
  if (std::ssize(op.operands) > row->most_operands)
    FailInvalid("@{} takes at most {} operands", target, row->most_operands);
  return [row](OpContext& context) {
    TensorCall c(context);
    const Views results = row->meaning(c).views;
    for (int i = 0; i < std::ssize(results); ++i)
      context.SetResult(i, To(c.b, results[i], ir::StoredTypeOrThrow(context.result_type(i))));
  };
}

void RefineCustomCall(const ir::Op& op, OpFacts& facts) {
  const ir::Attribute target = op.Find("call_target_name");
  if (target.is(ir::AttributeKind::kString) && OnlyAnnotates(target.AsString()))
    facts.role = Role::kReshape;
}

}  // namespace

ir::Attribute SettingOf(const ir::Op& call, std::string_view name) {
  for (const char* holder : {"mhlo.backend_config", "backend_config"}) {
    const ir::Attribute settings = call.Find(holder);
    if (!settings.is(ir::AttributeKind::kDictionary)) continue;
    if (const ir::Attribute setting = settings.Parameter(name)) return setting;
  }
  FailInvalid("@{} lacks the setting '{}'", TargetOf(call), name);
}

void AddCustomCalls(OpTable& table) {
  table
      .AddPrepared("stablehlo.custom_call", PrepareCustomCall,
                   {.role = Role::kCompute, .callbacks = "comparator", .refine = RefineCustomCall})
      .Expect(kAnyTensors,
              "call_target_name has_side_effect api_version backend_config called_computations "
              "comparator custom_call_schedule error_message operand_layouts result_layouts "
              "output_operand_aliases");
}

}  // namespace runir::dialects::hlo
