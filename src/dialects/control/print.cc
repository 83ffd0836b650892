// The ops and the runtime functions through which programs print, in mlir-runner's format.
#include <string>

#include "runtime/element_bits.h"
#include "runtime/tensor_text.h"
#include "src/dialects/dialects.h"
#include "src/dialects/support.h"

namespace runir::dialects {
namespace {

constexpr int64_t kMaxTracedElements = 1024;

using Formatter = std::function<std::string(std::span<const Tensor> operands)>;

void Print(OpContext& c, std::span<const View> operands, Formatter format) {
  const auto run = [format = std::move(format)](std::span<const Tensor> inputs,
                                                std::span<const Tensor>,
                                                const CallEnvironment& environment) {
    if (environment.print) environment.print(format(inputs));
  };
  c.builder().Call({std::string(c.op().name), {}, run, c.op().origin()}, operands);
}

std::string ElementText(const Tensor& tensor, int64_t position) {
  const ElementType type = tensor.type();
  const uint64_t bits = LoadBits(tensor.data(), position, type.bytes());
  if (type.is_float()) return fmt::format("{:g}", BitsToDouble(type, bits));
  if (type.is_unsigned() || type == kIndex) return fmt::format("{}", bits);
  return fmt::format("{}", SignExtend(bits, type.bits));
}

// How nested lists of elements are written.
struct ListStyle {
  std::string_view open;
  std::string_view close;
  std::string_view separator;
  bool breaks_rows;
};

void AppendList(const Tensor& tensor, const ListStyle& style, size_t axis, int64_t& position,
                std::string& text) {
  const size_t rank = tensor.shape().size();
  if (axis == rank) {
    text += ElementText(tensor, position++);
    return;
  }
  text += style.open;
  for (int64_t i = 0; i < tensor.shape()[axis]; ++i) {
    if (i > 0 && style.breaks_rows && axis + 1 < rank) {
      text += ", \n" + std::string(axis + 1, ' ');
    } else if (i > 0) {
      text += style.separator;
    }
    AppendList(tensor, style, axis + 1, position, text);
  }
  text += style.close;
}

std::string ListText(const Tensor& tensor, const ListStyle& style) {
  std::string text;
  int64_t position = 0;
  AppendList(tensor, style, 0, position, text);
  return text;
}

// Prints the operand, if there is one, and then `suffix`.
Handler PrintValue(std::string suffix) {
  return [suffix = std::move(suffix)](OpContext& c) {
    std::vector<View> operands;
    if (c.operand_count() > 0) operands.push_back(TensorOperand(c, 0));
    Print(c, operands, [suffix](std::span<const Tensor> values) {
      return (values.empty() ? "" : ListText(values[0], {"( ", " )", ", ", false})) + suffix;
    });
  };
}

Handler PrepareVectorPrint(const ir::Op& op) {
  if (const ir::Attribute literal = op.Find("stringLiteral")) {
    return PrintValue(std::string(literal.AsString()));
  }
  constexpr std::string_view kNames[] = {"no_punctuation", "newline", "comma", "open", "close"};
  constexpr const char* kTexts[] = {"", "\n", ", ", "( ", " )"};
  const ir::Attribute punctuation = op.Find("punctuation");
  return PrintValue(punctuation ? kTexts[EnumIndex(punctuation, kNames)] : "\n");
}

// The address is always 0, so that runs print alike.
Handler PrintMemRef(std::string_view heading, bool with_data) {
  return [heading, with_data](OpContext& c) {
    const Value& operand = c.operand(0);
    const Layout layout =
        operand.is_memref() ? operand.memref().layout : Layout::RowMajor(operand.shape());
    const Scalar shift = operand.is_memref() ? operand.memref().shift : Scalar();
    const View offset = c.builder().Splat(shift + layout.offset, {});
    Print(c, std::array{TensorOperand(c, 0), offset}, [=](std::span<const Tensor> values) {
      const std::string text = fmt::format(
          "{} base@ = 0x0 rank = {} offset = {} sizes = {} strides = {}", heading, layout.rank(),
          ElementText(values[1], 0), DimsToString(layout.shape), DimsToString(layout.strides));
      if (!with_data) return text + "\n";
      const std::string separator = ", " + std::string(layout.rank(), ' ');
      const std::string data = ListText(values[0], {"[", "]", separator, true});
      return fmt::format("{} data = \n{}\n", text, layout.rank() == 0 ? "[" + data + "]" : data);
    });
  };
}

void PrintUnsigned(OpContext& c) {
  Print(c, std::array{c.builder().Splat(AsUnsigned(c.scalar(0)), {})},
        [](std::span<const Tensor> values) { return ElementText(values[0], 0); });
}

void Trace(OpContext& c) {
  std::vector<View> tensors;
  for (int i = 0; i < c.operand_count(); ++i) {
    if (c.operand(i).is_tensor()) tensors.push_back(c.tensor(i));
  }
  Print(c, tensors, [key = c.op().attribute("key").AsString()](std::span<const Tensor> values) {
    std::string text = fmt::format("=== {} ===\n", key);
    for (const Tensor& value : values) text += TensorToText(value, kMaxTracedElements) + "\n";
    return text;
  });
}

}  // namespace

void AddPrintOps(OpTable& table) {
  table.AddPrepared("vector.print", PrepareVectorPrint, kGivesNoData)
      .Expect("any? ->", "punctuation stringLiteral");
  table.Add("flow.tensor.trace", Trace, kGivesNoData).Expect("any... ->", "key");
  table.Add("hal.buffer_view.trace", Trace, kGivesNoData).Expect("any... ->", "key");
  const Handler unranked = PrintMemRef("Unranked Memref", true);
  for (const char* type : {"I8", "I16", "I32", "I64", "Ind", "F16", "BF16", "F32", "F64"}) {
    table.AddExternal(fmt::format("printMemref{}", type), unranked, kGivesNoData);
    table.AddExternal(fmt::format("printMemrefShape{}", type),
                      PrintMemRef("Unranked Memref", false), kGivesNoData);
    table.AddExternal(fmt::format("printMemref1d{}", type), PrintMemRef("Memref", true),
                      kGivesNoData);
  }
  for (const int rank : {0, 2, 3, 4}) {
    table.AddExternal(fmt::format("printMemref{}dF32", rank), PrintMemRef("Memref", true),
                      kGivesNoData);
  }
  for (const char* type : {"i8", "i32", "i64", "f32", "f64"}) {
    table.AddExternal(fmt::format("print_memref_{}", type), unranked, kGivesNoData);
  }
  for (const char* name : {"printI64", "printF16", "printBF16", "printF32", "printF64"}) {
    table.AddExternal(name, PrintValue(""), kGivesNoData);
  }
  table.AddExternal("printU64", PrintUnsigned, kGivesNoData);
  table.AddExternal("printNewline", PrintValue("\n"), kGivesNoData);
  table.AddExternal("printComma", PrintValue(", "), kGivesNoData);
  table.AddExternal("printOpen", PrintValue("( "), kGivesNoData);
  table.AddExternal("printClose", PrintValue(" )"), kGivesNoData);
  // The clock stands still, so that results do not depend on the run, and there is no rate to
  // print.
  table.AddExternal(
      "rtclock", [](OpContext& c) { c.SetResult(Scalar::Float(kF64, 0)); }, kGivesNoData);
  table.AddExternal(
      "nanoTime", [](OpContext& c) { c.SetResult(Scalar::Int(kI64, 0)); }, kGivesNoData);
  table.AddExternal("printFlops", DoNothing, kGivesNoData);
  table.AddExternal("print_flops", DoNothing, kGivesNoData);
}

}  // namespace runir::dialects
