#include "parser/named_constants.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>

#include "runtime/convert.h"
#include "runtime/element_bits.h"

namespace runir::parser {
namespace {

// The printer tells copies apart by a suffix, as in %int1_4.
std::string_view WithoutCopyNumber(std::string_view name) {
  const size_t mark = name.rfind('_');
  const bool is_numbered = mark != name.npos && mark + 1 < name.size() &&
                           std::ranges::all_of(name.substr(mark + 1), IsDigit);
  return is_numbered ? name.substr(0, mark) : name;
}

template <typename Number>
std::optional<Number> NumberBetween(std::string_view prefix, std::string_view name,
                                    std::string_view suffix = {}) {
  if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) ||
      !name.ends_with(suffix)) {
    return std::nullopt;
  }
  Number number = 0;
  const char* last = name.data() + name.size() - suffix.size();
  const auto [end, error] = std::from_chars(name.data() + prefix.size(), last, number);
  return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

// Names the op and sets its value, if `name` states one of `type`.
void DescribeConstant(ir::Factory& make, std::string_view name, ir::Type type, OpDraft& op) {
  const auto set = [&op](std::string_view op_name, ir::Attribute value) {
    op.name = op_name;
    if (value) op.Set("value", value);
  };
  const bool is_truth = name == "true" || name == "false";
  if (type.name() == "torch.none" && name == "none") {
    set("torch.constant.none", {});
  } else if (type.name() == "torch.bool" && is_truth) {
    set("torch.constant.bool", make.Int(name == "true", kI1));
  } else if (type.name() == "torch.int") {
    if (const auto n = NumberBetween<int64_t>("int", name)) set("torch.constant.int", make.Int(*n));
  } else if (type.name() == "torch.float") {
    // A printed float always has an exponent, unless it is Inf or NaN. So %float1 is no constant.
    const std::optional<double> number = NumberBetween<double>("float", name);
    if (!number || name.find_first_of("eIN") == name.npos) return;
    set("torch.constant.float", make.Number(ir::AttributeKind::kFloat, make.Scalar(kF64),
                                            std::bit_cast<uint64_t>(*number)));
  } else if (type.is(ir::TypeKind::kScalar) && type.scalar()->is_integer()) {
    const ElementType element = *type.scalar();
    const std::optional<int64_t> number =
        is_truth && element == kI1
            ? name == "true"
            : NumberBetween<int64_t>("c", name, element == kIndex ? "" : "_" + element.ToString());
    if (!number || !FitsWidth(*number, true, element.bits)) return;
    set("arith.constant",
        make.Number(ir::AttributeKind::kInteger, type, *number & WidthMask(element.bits)));
  }
}

}  // namespace

const ir::Op* DefineByName(OpParser& parser, const ir::Value& value, int64_t offset) {
  OpDraft draft = {.offset = offset};
  DescribeConstant(parser.make(), WithoutCopyNumber(value.name), value.type, draft);
  if (draft.name.empty()) return nullptr;
  ir::Op* op = parser.MakeOp(draft);
  op->results = parser.arena().Copy(ir::ValueList{&value});
  Mutable(&value).op = op;
  return op;
}

}  // namespace runir::parser
