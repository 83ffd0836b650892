#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace runir {

// The type of a tensor's elements: an integer of 1 to 64 bits, index, or a float.
//
// An element takes 1, 2, 4 or 8 bytes. Bits above its width are zero, so an i1 is 0 or 1.
struct ElementType {
  // kFloat is IEEE 754's f16, f32 and f64. Each float type that has no constant below has an
  // unnamed kind after kBFloat, and comes from Parse.
  enum class Kind : uint8_t { kSignless, kSigned, kUnsigned, kIndex, kFloat, kBFloat };

  Kind kind = Kind::kFloat;
  uint8_t bits = 32;

  static constexpr ElementType Int(int bits) { return {Kind::kSignless, uint8_t(bits)}; }
  static constexpr ElementType Signed(int bits) { return {Kind::kSigned, uint8_t(bits)}; }
  static constexpr ElementType Unsigned(int bits) { return {Kind::kUnsigned, uint8_t(bits)}; }

  // Reads MLIR's spelling, such as "f32", "ui8" or "index".
  static std::optional<ElementType> Parse(std::string_view name);
  std::string ToString() const;

  constexpr bool is_float() const { return kind >= Kind::kFloat; }
  constexpr bool is_integer() const { return !is_float(); }
  constexpr bool is_bool() const { return bits == 1; }
  // Whether the value is read without a sign. Signless integers other than i1 read as signed.
  constexpr bool is_unsigned() const { return kind == Kind::kUnsigned || bits == 1; }
  constexpr int bytes() const { return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8; }
  // Types that hold the same bits have the same signless type.
  constexpr ElementType signless() const { return is_float() ? *this : Int(bits); }

  friend constexpr bool operator==(ElementType, ElementType) = default;
};

inline constexpr ElementType kI1 = ElementType::Int(1);
inline constexpr ElementType kI8 = ElementType::Int(8);
inline constexpr ElementType kI16 = ElementType::Int(16);
inline constexpr ElementType kI32 = ElementType::Int(32);
inline constexpr ElementType kI64 = ElementType::Int(64);
inline constexpr ElementType kIndex = {ElementType::Kind::kIndex, 64};
inline constexpr ElementType kF16 = {ElementType::Kind::kFloat, 16};
inline constexpr ElementType kBF16 = {ElementType::Kind::kBFloat, 16};
inline constexpr ElementType kF32 = {ElementType::Kind::kFloat, 32};
inline constexpr ElementType kF64 = {ElementType::Kind::kFloat, 64};

}  // namespace runir
