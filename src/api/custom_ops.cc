#include "src/api/custom_ops.h"

#include <algorithm>

#include "src/api/guard.h"
#include "src/dialects/builtin_ops.h"
#include "src/lower/host_op.h"

namespace runir::api {
namespace {

CustomOp::Attribute ToPublic(ir::Attribute attribute) {
  using Kind = ir::AttributeKind;
  if (attribute.is(Kind::kInteger)) return attribute.AsInt();
  if (attribute.is(Kind::kFloat)) return attribute.AsDouble();
  if (attribute.is(Kind::kString)) return std::string(attribute.AsString());
  const auto is_integer = [](ir::Attribute item) { return item.is(Kind::kInteger); };
  if (attribute.is(Kind::kIntArray) ||
      (attribute.is(Kind::kArray) && std::ranges::all_of(attribute.AsArray(), is_integer))) {
    return attribute.AsInts();
  }
  return attribute.ToString();
}

CustomOp::Attributes AttributesOf(const ir::Op& op) {
  CustomOp::Attributes attributes;
  for (const ir::NamedAttribute& entry : op.attributes) {
    attributes.emplace(entry.name, ToPublic(entry.value));
  }
  return attributes;
}

lower::Handler MakeHandler(const CustomOp& custom, CustomOp::Attributes attributes) {
  lower::HostOp host;
  host.function = [run = custom.run, attributes](const ir::Op&, std::span<const Tensor> inputs,
                                                 std::span<const Tensor> outputs,
                                                 const CallEnvironment&) {
    ThrowIfError(run(inputs, outputs, attributes));
  };
  if (custom.result_shapes) {
    host.shapes = [infer = custom.result_shapes, attributes](const ir::Op&,
                                                             std::span<const Dims> operands) {
      absl::StatusOr<CustomOp::Shapes> shapes =
          infer({operands.begin(), operands.end()}, attributes);
      ThrowIfError(shapes.status());
      return *std::move(shapes);
    };
  }
  return lower::MakeHostHandler(std::move(host));
}

}  // namespace

std::shared_ptr<const lower::OpTable> MakeOpTable(const Options& options) {
  // Making it takes longer than loading a small program.
  static const auto builtin = std::make_shared<const lower::OpTable>(dialects::MakeOpTable());
  if (options.custom_ops.empty()) return builtin;
  const auto table = std::make_shared<lower::OpTable>(*builtin);
  constexpr lower::OpFacts kFacts = {.role = lower::Role::kCompute};
  for (const auto& entry : options.custom_ops) {
    const std::string& name = entry.first;
    const CustomOp& custom = entry.second;
    if (!custom.run) FailInvalid("the custom op '{}' has no `run`", name);
    if (name.starts_with('@')) {
      table->AddExternal(name.substr(1), MakeHandler(custom, {}), kFacts);
    } else {
      table->AddPrepared(
          name, [custom](const ir::Op& op) { return MakeHandler(custom, AttributesOf(op)); },
          kFacts);
    }
  }
  return table;
}

}  // namespace runir::api
