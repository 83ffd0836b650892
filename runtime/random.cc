#include "runtime/random.h"

#include <algorithm>
#include <cstring>

#include <bit>
#include <cmath>
#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir {
namespace {

constexpr int kLanes = 8;
using Words = uint32_t __attribute__((vector_size(4 * kLanes)));
using Integers = int32_t __attribute__((vector_size(4 * kLanes)));
using Floats = float __attribute__((vector_size(4 * kLanes)));

// Elements whose counters are evenly spaced. Counters wrap at 2^32.
struct Run {
  uint32_t counter;
  uint32_t step;
  int64_t count;
};

// Writes an f32 for each element of a float type, and else the bare hash.
[[gnu::always_inline]] inline void HashRun(const RandomSpec& spec, Run run, char* out) {
  const uint32_t low_key = static_cast<uint32_t>(spec.key);
  const uint32_t high_key = static_cast<uint32_t>(spec.key >> 32);
  const bool is_float = spec.type.is_float();
  const float center = spec.center;
  const float unit = spec.radius * 0x1p-23F;
  Words counters = Words{0, 1, 2, 3, 4, 5, 6, 7} * run.step + run.counter;
  for (int64_t done = 0; done < run.count; done += kLanes, counters += kLanes * run.step) {
    Words hash = counters * 0x9E3779B1U + low_key;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU + high_key;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    hash ^= hash >> 16;
    if (is_float) {  // An odd integer of 24 bits is exact as a float, and is not zero.
      hash = Words(__builtin_convertvector(Integers(hash) >> 8 | 1, Floats) * unit + center);
    }
    if (run.count - done >= kLanes) {
      std::memcpy(out + 4 * done, &hash, sizeof hash);
    } else {
      const Words tail = hash;
      std::memcpy(out + 4 * done, &tail, 4 * (run.count - done));
    }
  }
}

[[gnu::target("avx2")]] void HashRunAvx2(const RandomSpec& spec, Run run, char* out) {
  HashRun(spec, run, out);
}

void HashRunOnThisCpu(const RandomSpec& spec, Run run, char* out) {
  __builtin_cpu_supports("avx2") ? HashRunAvx2(spec, run, out) : HashRun(spec, run, out);
}

void StoreIntegers(const RandomSpec& spec, const char* words, int64_t count, char* out) {
  for (int64_t index = 0; index < count; ++index) {
    const uint64_t bits = spec.lowest + (LoadBits(words, index, 4) * spec.choices >> 32);
    StoreBits(out, index, spec.type.bytes(), bits & WidthMask(spec.type.bits));
  }
}

// Keeps each value within the type's range, so that none becomes zero, infinite or NaN.
void StoreFloats(ElementType type, const char* words, int64_t count, char* out) {
  const FloatFormat& format = FormatOf(type);
  const double least = format.smallest_positive();
  const double most = format.largest();
  const bool has_sign = format.has_sign();
  for (int64_t index = 0; index < count; ++index) {
    const double value = std::bit_cast<float>(static_cast<uint32_t>(LoadBits(words, index, 4)));
    const double size = std::clamp(std::abs(value), least, most);
    StoreBits(out, index, type.bytes(),
              DoubleToBits(type, has_sign ? std::copysign(size, value) : size));
  }
}

// StoreFloats for a 16-bit float, several at a time. `words` is padded to whole vectors.
[[gnu::target("avx2")]] void StoreHalves(ElementType type, const char* words, int64_t count,
                                         char* out) {
  using Halves = uint16_t __attribute__((vector_size(2 * kLanes)));
  constexpr FloatFormat kSingle = *FindFloatFormat(kF32);
  const FloatFormat& format = FormatOf(type);
  const auto bits_of = [](double value) {
    return std::bit_cast<int32_t>(static_cast<float>(value));
  };
  const Integers least = Integers{} + bits_of(format.smallest_positive());
  const Integers most = Integers{} + bits_of(format.largest());
  const int32_t least_normal = bits_of(format.smallest_normal());
  const int dropped = kSingle.fraction_bits - format.fraction_bits;
  const int32_t rounding = static_cast<int32_t>(WidthMask(dropped - 1)) -
                           ((kSingle.bias - format.bias) << kSingle.fraction_bits);
  // Adding this to a denormal leaves its rounded bits at the low end of the sum.
  const auto counter = static_cast<float>(format.smallest_positive() / kSingle.epsilon());
  for (int64_t done = 0; done < count; done += kLanes) {
    Integers value;
    std::memcpy(&value, words + 4 * done, sizeof value);
    Integers size = value & INT32_MAX;
    size = size < least ? least : size;
    size = size > most ? most : size;
    const Integers normal = (size + rounding + (size >> dropped & 1)) >> dropped;
    const Integers denormal = Integers(Floats(size) + counter) - bits_of(counter);
    const Integers bits = (size < least_normal ? denormal : normal) | (value >> 16 & 0x8000);
    const Halves halves = __builtin_convertvector(bits, Halves);
    if (count - done >= kLanes) {
      std::memcpy(out + 2 * done, &halves, sizeof halves);
    } else {
      const Halves tail = halves;
      std::memcpy(out + 2 * done, &tail, 2 * (count - done));
    }
  }
}

void MakeRun(const RandomSpec& spec, Run run, char* out) {
  if (spec.type == kF32) return HashRunOnThisCpu(spec, run, out);
  constexpr int64_t kPiece = 1024;
  char words[4 * kPiece];
  const bool is_half =
      spec.type.is_float() && spec.type.bits == 16 && __builtin_cpu_supports("avx2");
  for (int64_t done = 0; done < run.count; done += kPiece) {
    const int64_t count = std::min(kPiece, run.count - done);
    HashRunOnThisCpu(spec, {static_cast<uint32_t>(run.counter + done * run.step), run.step, count},
                     words);
    char* const piece = out + done * spec.type.bytes();
    if (is_half) {
      std::memset(words + 4 * count, 0, 4 * (RoundUp(count, kLanes) - count));
      StoreHalves(spec.type, words, count, piece);
    } else if (spec.type.is_float()) {
      StoreFloats(spec.type, words, count, piece);
    } else {
      StoreIntegers(spec, words, count, piece);
    }
  }
}

void MakeElements(const RandomSpec& spec, int64_t first, int64_t count, char* out) {
  if (spec.strides.empty()) return MakeRun(spec, {static_cast<uint32_t>(first), 1, count}, out);
  const int64_t row = spec.shape.back();
  for (int64_t position = first; position < first + count;) {
    int64_t counter = 0;
    for (int64_t axis = std::ssize(spec.shape) - 1, rest = position; axis >= 0; --axis) {
      counter += rest % spec.shape[axis] * spec.strides[axis];
      rest /= spec.shape[axis];
    }
    const int64_t length = std::min(row - position % row, first + count - position);
    MakeRun(spec,
            {static_cast<uint32_t>(counter), static_cast<uint32_t>(spec.strides.back()), length},
            out + (position - first) * spec.type.bytes());
    position += length;
  }
}

}  // namespace

uint64_t RandomKey(std::initializer_list<uint64_t> parts) {
  uint64_t key = 0;
  for (const uint64_t part : parts) {  // SplitMix64.
    key += part + 0x9E3779B97F4A7C15;
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9;
    key = (key ^ key >> 27) * 0x94D049BB133111EB;
    key ^= key >> 31;
  }
  return key;
}

ConstantPtr RandomConstant(RandomSpec spec) {
  const ElementType type = spec.type;
  const int64_t count = ElementCount(spec.shape);
  return std::make_shared<Constant>(
      type, count, [spec = std::move(spec)](int64_t first, int64_t length, void* out) {
        MakeElements(spec, first, length, static_cast<char*>(out));
      });
}

}  // namespace runir
