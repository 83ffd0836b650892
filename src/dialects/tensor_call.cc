#include "src/dialects/tensor_call.h"

#include <algorithm>
#include <utility>

#include "runtime/text.h"
#include "src/ir/encoded_type.h"

namespace runir::dialects {

TensorCall::TensorCall(OpContext& context)
    : context(context), b(context.builder()), op(context.op()) {
  for (int i = 0; i < context.operand_count(); ++i) {
    operands.push_back(context.operand(i).is_none() ? View() : TensorOperand(context, i));
  }
  if (context.result_count() > 0) type = ir::StoredType(context.result_type()).value_or(kF32);
}

const View& TensorCall::operator[](int index) const {
  if (!Has(index)) FailInvalid("'{}' lacks its operand {}", op.name, index);
  return operands[index];
}

const View& TensorCall::Ranked(int index, int rank) const {
  const View& operand = (*this)[index];
  if (operand.rank() != rank) {
    FailInvalid("operand {} must have rank {}, but has the shape {}", index, rank,
                DimsToString(operand.shape()));
  }
  return operand;
}

std::optional<View> TensorCall::Optional(int index) const {
  return Has(index) ? std::optional(operands[index]) : std::nullopt;
}

Views TensorCall::From(int first) const {
  Views views;
  for (int i = first; i < size(); ++i) views.push_back((*this)[i]);
  return views;
}

Dims TensorCall::ReadInts(int index) const {
  if ((*this)[index].type.is_float()) FailInvalid("operand {} must hold integers", index);
  Dims values;
  for (const Scalar& element : ReadElements(b, operands[index])) values.push_back(element.AsInt());
  return values;
}

Scalar TensorCall::Sole(int index) const { return SoleElement(b, (*this)[index]); }

int64_t TensorCall::Int(std::string_view name, int64_t fallback) const {
  return op.Find(name) ? Int(name) : fallback;
}

double TensorCall::Float(std::string_view name, double fallback) const {
  return op.Find(name) ? op.Find(name).AsDouble() : fallback;
}

std::string_view TensorCall::Word(std::string_view name, std::string_view fallback) const {
  return op.Find(name) ? op.Find(name).AsEnum() : fallback;
}

int TensorCall::Choice(std::string_view name, std::string_view choices) const {
  return op.Find(name) ? EnumIndex(op.Find(name), SplitWords(choices)) : 0;
}

Dims TensorCall::Ints(std::string_view name, size_t length, int64_t fallback) const {
  return op.Find(name) ? OfLength(name, Ints(name), length) : Dims(length, fallback);
}

void AddRows(OpTable& table, std::string_view prefix, const lower::Contract& contract,
             std::span<const TensorOpRow> rows, void (*run)(TensorCall&, const TensorOpRow&)) {
  for (const TensorOpRow& row : rows) {
    const auto handler = [&row, run](OpContext& context) {
      if (context.operand_count() > row.most_operands) {
        FailInvalid("'{}' takes at most {} operands, not {}", context.op().name, row.most_operands,
                    context.operand_count());
      }
      TensorCall call(context);
      run(call, row);
    };
    for (const std::string_view name : SplitWords(row.names)) {
      table.Add(std::string(prefix).append(name), handler, row.facts)
          .contract.emplace(contract)
          .attributes = row.attributes;
    }
  }
}

TensorResults SelectElements(TensorCall& c) {
  return MapTo(c.b, {c[0], c[1], c[2]}, c.type, [](Scalars x) { return Select(x[0], x[1], x[2]); });
}

Scalar SoleElement(Builder& b, const Value& value) {
  if (value.is_scalar()) return value.scalar();
  const View& tensor = value.tensor();
  if (tensor.count() != 1) FailInvalid("expected one element, but got {}", value.Describe());
  return b.Extract(tensor, ScalarList(tensor.rank()));
}

Values AsTensors(Builder& b, Values values) {
  for (Value& value : values) {
    if (value.is_scalar()) value = b.Splat(value.scalar(), {});
  }
  return values;
}

void RunTensorWhile(OpContext& c) {
  Builder& b = c.builder();
  c.SetResults(c.While(
      AsTensors(b, c.TakeFrom(0)),
      [&](Values carried) {
        const Values condition = c.RunRegion(0, carried);
        if (condition.size() != 1) FailInvalid("the condition must give one value");
        return std::pair(SoleElement(b, condition[0]), std::move(carried));
      },
      [&](Values carried) { return AsTensors(b, c.RunRegion(1, std::move(carried))); }));
}

View ListTensor(Builder& b, const Dims& values) {
  ScalarList elements;
  for (const int64_t value : values) elements.push_back(Scalar::Int(prim::kSignedI64, value));
  return FromElements(b, prim::kSignedI64, {std::ssize(values)}, elements);
}

Dims OfLength(std::string_view what, Dims list, size_t length) {
  if (list.size() != length)
    FailInvalid("{} must have {} entries, but is {}", what, length, DimsToString(list));
  return list;
}

Dims AllPositive(std::string_view what, Dims list) {
  if (std::ranges::any_of(list, [](int64_t entry) { return entry < 1 || entry > INT32_MAX; })) {
    FailInvalid("{} must be positive and below 2^31, but is {}", what, DimsToString(list));
  }
  return list;
}

Dims AllOf32Bits(std::string_view what, Dims list) {
  if (!std::ranges::all_of(list, [](int64_t entry) { return std::in_range<int32_t>(entry); })) {
    FailInvalid("{} must fit in 32 bits, but is {}", what, DimsToString(list));
  }
  return list;
}

Dims CheckedAxes(Dims axes, int rank) {
  for (const int64_t axis : axes) {
    CheckedAxis(axis, rank);
    if (std::ranges::count(axes, axis) > 1) FailInvalid("the axes {} repeat", DimsToString(axes));
  }
  return axes;
}

Dims OtherAxes(const Dims& axes, int rank) {
  Dims others = Iota(rank);
  std::erase_if(others, [&](int64_t axis) { return std::ranges::count(axes, axis) > 0; });
  return others;
}

Dims Pick(const Dims& list, const Dims& places) {
  Dims picked;
  for (const int64_t place : places) picked.push_back(list[CheckedAxis(place, std::ssize(list))]);
  return picked;
}

std::pair<Dims, Dims> Unzip(const Dims& pairs) {
  std::pair<Dims, Dims> lists;
  for (size_t i = 0; i < pairs.size(); ++i)
    (i % 2 == 0 ? lists.first : lists.second).push_back(pairs[i]);
  return lists;
}

std::pair<Dims, Dims> UnzipPaddings(std::string_view what, Dims pairs) {
  return Unzip(AllOf32Bits(what, std::move(pairs)));
}

std::optional<Dims> StatedPermutation(const ir::Op& op, size_t operand, int rank) {
  if (operand != 0) return std::nullopt;
  for (const char* name : {"perm", "perms", "permutation"}) {
    if (op.Find(name)) return op.Find(name).AsInts();
  }
  // Old TOSA has the order in a constant.
  if (op.operands.size() > 1) {
    const ir::Op* order = op.operand(1).op;
    if (order == nullptr) FailInvalid("the order is not a constant");
    return order->attribute("value").AsInts();
  }
  Dims reverse = Iota(rank);
  std::ranges::reverse(reverse);
  return reverse;
}

}  // namespace runir::dialects
