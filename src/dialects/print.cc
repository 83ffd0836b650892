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
void PrintMemRef(OpContext& c) {
  const Value& operand = c.operand(0);
  const Layout layout =
      operand.is_memref() ? operand.memref().layout : Layout::RowMajor(operand.shape());
  const Scalar shift = operand.is_memref() ? operand.memref().shift : Scalar();
  const View offset = c.builder().Splat(shift + layout.offset, {});
  Print(c, std::array{TensorOperand(c, 0), offset}, [layout](std::span<const Tensor> values) {
    const std::string data = ListText(values[0], {"[", "]", ",  ", true});
    return fmt::format(
        "Unranked Memref base@ = 0x0 rank = {} offset = {} sizes = {} strides = {} data = \n{}\n",
        layout.rank(), ElementText(values[1], 0), DimsToString(layout.shape),
        DimsToString(layout.strides), layout.rank() == 0 ? "[" + data + "]" : data);
  });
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
  table.AddPrepared("vector.print", PrepareVectorPrint);
  table.Add("flow.tensor.trace", Trace);
  table.Add("hal.buffer_view.trace", Trace);
  for (const char* type : {"I8", "I16", "I32", "I64", "Ind", "F16", "BF16", "F32", "F64"}) {
    table.AddExternal(fmt::format("printMemref{}", type), PrintMemRef);
  }
  for (const char* type : {"i8", "i32", "i64", "f32", "f64"}) {
    table.AddExternal(fmt::format("print_memref_{}", type), PrintMemRef);
  }
  for (const char* name : {"printI64", "printF16", "printBF16", "printF32", "printF64"}) {
    table.AddExternal(name, PrintValue(""));
  }
  table.AddExternal("printNewline", PrintValue("\n"));
  table.AddExternal("printComma", PrintValue(", "));
  table.AddExternal("printOpen", PrintValue("( "));
  table.AddExternal("printClose", PrintValue(" )"));
}

}  // namespace runir::dialects
