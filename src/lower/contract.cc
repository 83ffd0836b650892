#include "src/lower/contract.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/error.h"
#include "runtime/text.h"
#include "src/ir/encoded_type.h"
#include "src/lower/declared.h"

namespace runir::lower {
namespace {

// These only promise something, or advise a compiler.
constexpr std::string_view kHints =
    "operandSegmentSizes fastmath overflowFlags isExact nonNeg alignment nontemporal invariant "
    "arg_attrs res_attrs no_inline branch_weights mapping nofold unique disjoint doc library_call "
    "restrict writable read_only memory_space affinity tied_operands is_immutable lowering_config "
    "compilation_info root_op decomposition_config";

// These decide the results of the ops that have them. On another op they may do so in a later
// release of MLIR, or their author may believe that they do.
constexpr std::string_view kDecisive =
    "roundingmode cast fun kind predicate unsignedCmp indexing_maps permutation strides dilations "
    "pad pads padding dimension dimensions scale is_causal transpose_a transpose_b";

bool DropSuffix(std::string_view& word, std::string_view suffix) {
  if (!word.ends_with(suffix)) return false;
  word.remove_suffix(suffix.size());
  return true;
}

bool Lists(std::string_view names, std::string_view name) {
  return std::ranges::count(SplitWords(names, ", "), name) > 0;
}

// MLIR itself ignores any other attribute, and dumps are full of them.
bool CouldChangeResults(const ir::Op& op, const ir::NamedAttribute& attribute) {
  if (attribute.is_property) return true;
  const bool is_label = attribute.value.is(ir::AttributeKind::kString);
  if (is_label || attribute.name.starts_with('_') ||
      attribute.name.find('.') != std::string::npos) {
    return false;
  }
  // These dialects keep gaining attributes, and print them among the others.
  return Lists("iree_linalg_ext tm_tensor stablehlo chlo tosa", DialectOf(op.name)) ||
         Lists(kDecisive, attribute.name);
}

void CheckAttributes(const Contract& contract, const ir::Op& op) {
  for (const ir::NamedAttribute& attribute : op.attributes) {
    if (Lists(contract.attributes, attribute.name) || Lists(kHints, attribute.name)) continue;
    if (CouldChangeResults(op, attribute)) {
      FailUnsupported("the attribute '{}' of '{}' is not supported", attribute.name, op.name);
    }
  }
}

bool IsOfKind(const Declared& declared, std::string_view kind) {
  if (kind == "any" || kind == "encoded") return true;
  if (declared.kind == Value::Kind::kTensor) return kind == "tensor" || kind == "shaped";
  if (declared.kind == Value::Kind::kMemRef) return kind == "memref" || kind == "shaped";
  if (declared.kind != Value::Kind::kScalar) return false;
  if (kind == "index") return declared.element == kIndex;
  if (kind == "i1") return declared.element->is_bool();
  return kind == "scalar" || kind == "T" || (kind == "integer" && declared.element->is_integer());
}

class TypeMatcher {
 public:
  bool Match(std::string_view entries, ir::ValueSpan values) {
    for (std::string_view entry : SplitWords(entries, ", ")) {
      const bool repeats = DropSuffix(entry, "...");
      const bool is_optional = repeats || DropSuffix(entry, "?");
      const bool shares_element = DropSuffix(entry, "<T>") || entry == "T";
      size_t count = 0;
      while (count < values.size() && (repeats || count == 0) &&
             Accept(values[count]->type, entry, shares_element)) {
        ++count;
      }
      if (count == 0 && !is_optional) return false;
      values = values.subspan(count);
    }
    return values.empty();
  }

 private:
  bool Accept(ir::Type type, std::string_view kind, bool shares_element) {
    const Declared declared = Declared::Of(ir::IsComplexScalar(type) ? type.element() : type);
    if (!IsOfKind(declared, kind)) return false;
    if (!shares_element || !declared.element) return true;
    const std::pair element(declared.element->signless(), ir::HasParts(type));
    if (!element_) element_ = element;
    return element_ == element;
  }

  std::optional<std::pair<ElementType, bool>> element_;  // And whether it is complex.
};

// Such a type is reported where its value is defined.
bool HasUnusableType(const Contract& contract, const ir::Value* value) {
  if (ir::IsEncoded(value->type)) return !AdmitsEncoded(contract, value->type);
  return value->type.is(ir::TypeKind::kUnknown) || FindUnsupportedType(value->type);
}

std::string TypesText(ir::ValueSpan values) {
  std::string text;
  for (const ir::Value* value : values)
    text.append(text.empty() ? "" : ", ").append(value->type.text());
  return text;
}

void CheckTypes(std::string_view types, const ir::Op& op) {
  const size_t arrow = types.find("->");
  TypeMatcher matcher;
  if (matcher.Match(types.substr(0, arrow), op.operands) &&
      matcher.Match(types.substr(arrow + 2), op.results)) {
    return;
  }
  const std::string_view results = types.substr(std::min(arrow + 3, types.size()));
  FailInvalid("'{}' needs the types ({}) -> ({}), but has ({}) -> ({})", op.name,
              types.substr(0, arrow == 0 ? 0 : arrow - 1), results, TypesText(op.operands),
              TypesText(op.results));
}

}  // namespace

bool AdmitsEncoded(const Contract& contract, ir::Type type) {
  if (ir::IsTorchQuantized(type)) return contract.takes_torch_quantized;
  if (ir::HasParts(type) && contract.complexes != Complexes::kByTypes) return true;
  return !ir::IsHeldAsList(type) && contract.types.find("encoded") != std::string_view::npos;
}

void CheckContract(const Contract& contract, const ir::Op& op) {
  CheckAttributes(contract, op);
  const auto is_unusable = std::bind_front(HasUnusableType, contract);
  if (std::ranges::any_of(op.operands, is_unusable) || std::ranges::any_of(op.results, is_unusable))
    return;
  if (!contract.types.empty()) CheckTypes(contract.types, op);
  if (contract.check != nullptr) contract.check(op);
}

}  // namespace runir::lower
