#include "runir/element_type.h"

#include <charconv>

#include "runtime/float_format.h"

namespace runir {

std::optional<ElementType> ElementType::Parse(std::string_view name) {
  for (const FloatFormat& format : kFloatFormats) {
    if (name == format.name) return format.type;
  }
  if (name == "index") return kIndex;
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
  if (const FloatFormat* format = FindFloatFormat(*this)) return std::string(format->name);
  const char* prefix = is_float()                ? "f"
                       : kind == Kind::kSigned   ? "si"
                       : kind == Kind::kUnsigned ? "ui"
                                                 : "i";
  return prefix + std::to_string(bits);
}

}  // namespace runir
