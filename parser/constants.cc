#include "parser/constants.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "parser/hex.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

constexpr int64_t kAlignmentDigits = 8;

ElementType TypeOf(const ir::Elements& elements) { return *elements.type.scalar(); }
int64_t CountOf(const ir::Elements& elements) { return ElementCount(elements.type.shape()); }

void SetReader(ir::Elements& elements, Constant::Reader reader) {
  elements.data =
      std::make_shared<Constant>(TypeOf(elements), CountOf(elements), std::move(reader));
}

// The text pads each element to whole bytes; memory pads it to a power of two.
int TextBytes(ElementType type) { return CeilDiv(type.bits, 8); }

void ReadPadded(const ir::Source& source, int64_t begin, ElementType type, int64_t count,
                void* out) {
  const int width = TextBytes(type);
  auto* bytes = static_cast<uint8_t*>(out);
  DecodeHex(source, {begin, begin + 2 * width * count}, bytes);
  if (type.bits == 8 * type.bytes()) return;
  for (int64_t i = count - 1; i >= 0; --i) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes + i * width, width);
    StoreBits(out, i, type.bytes(), type.is_bool() ? bits != 0 : bits & WidthMask(type.bits));
  }
}

void SetPaddedHex(ir::Elements& elements, const ir::SourcePtr& source, int64_t begin) {
  SetReader(elements,
            [source, begin, type = TypeOf(elements)](int64_t first, int64_t count, void* out) {
              ReadPadded(*source, begin + 2 * TextBytes(type) * first, type, count, out);
            });
}

// Elements narrower than a byte, packed lowest first.
void SetPackedHex(ir::Elements& elements, const ir::SourcePtr& source, int64_t begin) {
  SetReader(elements,
            [source, begin, bits = TypeOf(elements).bits](int64_t first, int64_t count, void* out) {
              const int64_t skipped = first * bits / 8;
              std::vector<uint8_t> bytes(CeilDiv((first + count) * bits, 8) - skipped);
              DecodeHex(*source, {begin + 2 * skipped, begin + 2 * (skipped + std::ssize(bytes))},
                        bytes.data());
              for (int64_t i = 0; i < count; ++i) {
                const int64_t bit = (first + i) * bits - 8 * skipped;
                static_cast<uint8_t*>(out)[i] = bytes[bit / 8] >> bit % 8 & WidthMask(bits);
              }
            });
}

// LLVM 13 and 14 pack the bits of i1 elements, and then pad to a byte for each with zeros. A byte
// for each element is told from that by holding only 0 and 1, and a 1 where the padding would be.
bool IsPackedAndPadded(const ir::Source& source, ir::TextRange digits) {
  std::vector<uint8_t> head(CeilDiv(digits.size() / 2, 8));
  DecodeHex(source, {digits.begin, digits.begin + 2 * std::ssize(head)}, head.data());
  if (std::ranges::all_of(head, [](uint8_t byte) { return byte <= 1; })) return false;
  const std::string_view padding = source.text(digits).substr(2 * head.size());
  return padding.find_first_not_of('0') == std::string_view::npos;
}

[[noreturn]] void FailSize(const ir::Elements& elements, int64_t offset, int64_t digits) {
  FailAt(ErrorKind::kInvalid, {offset}, "this data has {} hex digits, but {} needs {}", digits,
         elements.type.text(), 2 * TextBytes(TypeOf(elements)) * CountOf(elements));
}

}  // namespace

void SetSplat(ir::Elements& elements, uint64_t bits) {
  elements.splat = bits;
  SetReader(elements, [bits, bytes = TypeOf(elements).bytes()](int64_t, int64_t count, void* out) {
    if (count == 0) return;
    StoreBits(out, 0, bytes, bits);
    for (int64_t done = 1; done < count; done *= 2) {
      std::memcpy(static_cast<char*>(out) + done * bytes, out,
                  std::min(done, count - done) * bytes);
    }
  });
}

ConstantPtr RepeatPair(const ConstantPtr& pair, int64_t times) {
  const auto read = [pair](int64_t first, int64_t count, void* out) {
    for (int64_t i = 0; i < count; ++i) {
      pair->Read((first + i) % 2, 1, static_cast<char*>(out) + i * pair->type().bytes());
    }
  };
  return std::make_shared<Constant>(pair->type(), 2 * times, read);
}

void SetSparse(ir::Elements& elements, std::vector<std::pair<int64_t, uint64_t>> entries) {
  using Entry = std::pair<int64_t, uint64_t>;
  std::ranges::stable_sort(entries, {}, &Entry::first);
  entries.erase(std::ranges::unique(entries, {}, &Entry::first).begin(), entries.end());
  SetReader(elements, [entries = std::move(entries), bytes = TypeOf(elements).bytes()](
                          int64_t first, int64_t count, void* out) {
    std::memset(out, 0, count * bytes);
    for (auto entry = std::ranges::lower_bound(entries, first, {}, &Entry::first);
         entry != entries.end() && entry->first < first + count; ++entry) {
      StoreBits(out, entry->first - first, bytes, entry->second);
    }
  });
}

void SetBytes(ir::Elements& elements, std::vector<uint8_t> bytes) {
  SetReader(elements, [bytes = std::move(bytes), width = TypeOf(elements).bytes()](
                          int64_t first, int64_t count, void* out) {
    std::copy_n(bytes.begin() + first * width, count * width, static_cast<uint8_t*>(out));
  });
}

void SetDenseHex(ir::Elements& elements, const ir::SourcePtr& source, ir::TextRange digits) {
  const ElementType type = TypeOf(elements);
  const int64_t count = CountOf(elements);
  const bool is_padded = digits.size() == 2 * TextBytes(type) * count;
  if (type.is_bool() && (digits.size() == 2 * CeilDiv(count, 8) ||
                         (is_padded && IsPackedAndPadded(*source, digits)))) {
    SetPackedHex(elements, source, digits.begin);
  } else if (digits.size() == 2 * TextBytes(type)) {
    uint64_t bits = 0;
    ReadPadded(*source, digits.begin, type, 1, &bits);
    SetSplat(elements, bits);
  } else if (is_padded) {
    SetPaddedHex(elements, source, digits.begin);
  } else {
    FailSize(elements, digits.begin, digits.size());
  }
}

void SetResourceHex(ir::Elements& elements, const ir::SourcePtr& source, ir::TextRange digits) {
  const ElementType type = TypeOf(elements);
  const int64_t count = CountOf(elements);
  const int64_t size = digits.size() - kAlignmentDigits;
  if (size == 2 * TextBytes(type) * count) {
    SetPaddedHex(elements, source, digits.begin + kAlignmentDigits);
  } else if (8 % type.bits == 0 && size == 2 * CeilDiv(count * type.bits, 8)) {
    SetPackedHex(elements, source, digits.begin + kAlignmentDigits);
  } else if (size != 0) {  // torch-mlir gives a weight that it lacks an empty blob.
    FailSize(elements, digits.begin, std::max<int64_t>(size, 0));
  }
}

}  // namespace runir::parser
