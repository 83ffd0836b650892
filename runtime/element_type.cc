#include "runir/element_type.h"

#include <charconv>

namespace runir {

std::optional<ElementType> ElementType::Parse(std::string_view name) {
  if (name == "f32") return kF32;
  if (name == "index") return kIndex;
  if (name == "f64") return kF64;
  if (name == "f16") return kF16;
  if (name == "bf16") return kBF16;
  const Kind kind = name.starts_with("si")   ? Kind::kSigned
                    : name.starts_with("ui") ? Kind::kUnsigned
                                             : Kind::kSignless;
  if (kind != Kind::kSignless) name.remove_prefix(1);
  if (!name.starts_with('i')) return std::nullopt;
  int bits = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data() + 1, end, bits).ptr != end || bits < 1 || bits > 64) {
    return std::nullopt;
  }
  return ElementType{kind, static_cast<uint8_t>(bits)};
}

std::string ElementType::ToString() const {
  if (kind == Kind::kIndex) return "index";
  constexpr const char* kPrefixes[] = {"i", "si", "ui", "", "f", "bf"};
  return kPrefixes[static_cast<int>(kind)] + std::to_string(bits);
}

}  // namespace runir
