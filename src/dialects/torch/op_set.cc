#include "src/dialects/torch/op_set.h"

#include <algorithm>
#include <string>

#include "src/dialects/torch/register.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/lower/memref.h"
#include "src/lower/op_context.h"
#include "src/lower/op_table.h"

namespace runir::torch {
namespace {

enum class Form { kFunctional, kInPlace, kView, kViewInPlace, kPlain };

// A mutable operand, and the view of its contents that the op saw.
struct Aliased {
  lower::MemRef memref;
  View contents;
};

// A declared rank overrules PyTorch's: importers often turn a 0-d result into a 1-d one.
View ToDeclared(Builder& b, View tensor, ir::Type type) {
  if (type.element()) tensor = To(b, tensor, WithSign(type.ScalarOrThrow()));
  if (!type.has_rank() || type.rank() == tensor.rank()) return tensor;
  Dims shape(type.shape().begin(), type.shape().end());
  if (tensor.count() == 1) std::ranges::replace(shape, ir::kDynamic, 1);
  std::ranges::replace(shape, ir::kDynamic, -1);
  const std::optional<Dims> resolved = ResolveShape(shape, tensor.count());
  return resolved ? b.Reshape(tensor, *resolved) : tensor;
}

lower::MemRef ToMutable(Builder& b, const View& tensor, const std::optional<Aliased>& source) {
  if (!source || tensor.storage != source->contents.storage) return lower::Allocate(b, tensor);
  lower::MemRef alias = source->memref.With(tensor.layout);
  alias.type = tensor.type;
  alias.layout.offset += source->memref.layout.offset - source->contents.layout.offset;
  alias.shift = alias.shift + (tensor.shift - source->contents.shift);
  return alias;
}

std::optional<ElementType> NumberType(ir::Type type) {
  if (type.is(ir::TypeKind::kScalar)) return type.scalar();
  if (type.name() == "torch.int") return kI64;
  if (type.name() == "torch.float") return kF64;
  return type.name() == "torch.bool" ? std::optional(kI1) : std::nullopt;
}

lower::Value Conform(Builder& b, lower::Value value, ir::Type type,
                     const std::optional<Aliased>& source) {
  if (type.name() == "torch.none") return {};
  if (value.is_scalar()) {
    const std::optional<ElementType> declared = NumberType(type);
    return declared ? Cast(value.scalar(), *declared) : value;
  }
  if (value.is_tensor() && type.is_shaped()) {
    View tensor = ToDeclared(b, std::move(value).TakeTensor(), type);
    if (type.is(ir::TypeKind::kTorchTensor)) return ToMutable(b, tensor, source);
    return tensor;
  }
  if (value.is_list() && type.name() == "torch.list" && type.parameters().size() == 1) {
    for (lower::Value& item : value.list()) item = Conform(b, item, type.parameters()[0], source);
  }
  return value;
}

void WriteBack(Call& call, lower::Value& result) {
  const lower::MemRef self = call.at(0).value().memref();
  if (result.shape() != self.shape()) {
    call.at(0).Invalid("has the shape {}, so it cannot take a result of shape {} in place",
                       DimsToString(self.shape()), DimsToString(result.shape()));
  }
  View values = To(call.b, std::move(result).TakeTensor(), WithSign(self.type));
  values.type = self.type;
  lower::Store(call.b, self, std::move(values));
  result = self;
}

void Run(lower::OpContext& context, const OpRow& row, Form form) {
  Call call(context, row.schema);
  const bool has_mutable_self = call.size() > 0 && context.operand(0).is_memref();
  std::optional<Aliased> source;
  if (has_mutable_self && (form == Form::kView || form == Form::kViewInPlace)) {
    source = {context.memref(0), call.at(0).Tensor()};
  }
  if (source && form == Form::kViewInPlace && context.op().operand(0).use_count > 1) {
    call.at(0).Unimplemented("used again after its shape has changed in place");
  }

  lower::Values values = row.meaning(call).values;
  if (values.size() != context.result_count()) {
    FailInvalid("gives {} results, but declares {}", values.size(), context.result_count());
  }
  if (form == Form::kInPlace && has_mutable_self) WriteBack(call, values.at(0));
  for (int i = 0; i < context.result_count(); ++i) {
    if (form != Form::kPlain || values[i].is_scalar()) {
      values[i] = Conform(call.b, std::move(values[i]), context.result_type(i), source);
    }
  }
  context.SetResults(std::move(values));
}

void AddForm(lower::OpTable& table, std::string_view name, const OpRow& row, Form form) {
  table.Add(name, [&row, form](lower::OpContext& context) { Run(context, row, form); },
            {.writes = form == Form::kInPlace ? 1u : 0u, .aliases = form != Form::kFunctional});
}

constexpr std::string_view kAten = "torch.aten.";

std::vector<std::string> FullNames(std::string_view names) {
  std::vector<std::string> full;
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    full.push_back(std::string(name.starts_with("torch") ? "" : kAten).append(name));
  }
  return full;
}

// Puts `suffix` before the overload's name: add.Tensor becomes add_.Tensor.
std::string WithSuffix(std::string name, std::string_view suffix) {
  return name.insert(std::min(name.find('.', kAten.size()), name.size()), suffix);
}

std::string InPlaceName(std::string name) {
  if (name == "torch.aten.pow.Tensor_Scalar") return "torch.aten.pow_.Scalar";
  if (name == "torch.aten.pow.Tensor_Tensor") return "torch.aten.pow_.Tensor";
  const bool is_operator = name.compare(kAten.size(), 2, "__") == 0;
  return is_operator ? name.insert(kAten.size() + 2, "i") : WithSuffix(name, "_");
}

}  // namespace

void OpSet::Add(std::span<const OpRow> rows) {
  for (const OpRow& row : rows) {
    for (const std::string& name : FullNames(row.names)) {
      AddForm(table_, name, row, Form::kFunctional);
      if (row.schema.starts_with("self") && name.starts_with(kAten)) {
        AddForm(table_, InPlaceName(name), row, Form::kInPlace);
      }
    }
  }
}

void OpSet::AddViews(std::span<const OpRow> rows) {
  for (const OpRow& row : rows) {
    for (const std::string& name : FullNames(row.names)) {
      AddForm(table_, name, row, Form::kView);
      if (name.starts_with(kAten)) {
        AddForm(table_, WithSuffix(name, "_copy"), row, Form::kFunctional);
        AddForm(table_, WithSuffix(name, "_"), row, Form::kViewInPlace);
      }
    }
  }
}

void OpSet::AddPlain(std::span<const OpRow> rows) {
  for (const OpRow& row : rows) {
    for (const std::string& name : FullNames(row.names)) AddForm(table_, name, row, Form::kPlain);
  }
}

void RegisterOps(lower::OpTable& table) {
  OpSet ops(table);
  for (const auto add :
       {AddViewOps,         AddActivationOps,    AddAssemblyOps, AddAttentionOps,  AddContainerOps,
        AddConvolutionOps,  AddFactoryOps,       AddGatherOps,   AddGridSampleOps, AddLossOps,
        AddMatmulOps,       AddNormalizationOps, AddNumberOps,   AddPointwiseOps,  AddPoolingOps,
        AddQuantizationOps, AddReductionOps,     AddResizeOps,   AddScatterOps,    AddSortOps,
        AddRecurrentOps,    AddSolveOps,         AddSpecialOps,  AddStructureOps}) {
    add(ops);
  }
}

}  // namespace runir::torch
