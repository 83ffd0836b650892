// Every op on every type, alone and in random bodies.
#include <vector>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "tests/jit/harness.h"
#include "tests/support/catch.h"

namespace runir::jit {
namespace {

using prim::ScalarOp;
using enum prim::ScalarOp;

std::vector<ElementType> IntegersAndFloats() {
  std::vector<ElementType> types;
  for (const int bits : {1, 4, 8, 13, 16, 31, 32, 33, 55, 64})
    types.push_back(ElementType::Int(bits));
  for (const FloatFormat& format : kFloatFormats) types.push_back(format.type);
  return types;
}
const std::vector<ElementType> kTypes = IntegersAndFloats();

bool Accepts(ScalarOp op, ElementType type) {
  return op == kSelect || op == kBitcast || TakesFloats(op) == type.is_float();
}

bool Converts(ScalarOp op, ElementType from, ElementType to) {
  if (!Accepts(op, from) || from == to) return false;
  if (op == kBitcast) return from.bits == to.bits;
  if (op == kConvertF || op == kSToF || op == kUToF) return to.is_float();
  if (op == kFToS || op == kFToU) return to.is_integer();
  return to.is_integer() && (to.bits < from.bits) == (op == kTruncI);
}

// The operand numbered `constant` holds `bits`, and the others are inputs.
VectorNest SingleOp(ScalarOp op, ElementType type, int64_t length, int constant = -1,
                    uint64_t bits = 0) {
  BodyWriter w;
  std::array<int, 3> in = {-1, -1, -1};
  for (int i = 0; i < ArityOf(op); ++i) {
    const ElementType operand = op == kSelect && i == 0 ? kI1 : type;
    in[i] = i == constant ? w.Bits(operand, bits) : w.Input(i, operand);
  }
  return DenseKernel({length}, w.Finish({w.Apply(op, in[0], in[1], in[2])}));
}

int64_t UlpsOf(ScalarOp op, ElementType type) {
  return !IsTranscendental(op) ? 0 : IsNarrowFloat(type) ? 1 : 5;
}

TEST_CASE("each op agrees with its definition on every type") {
  for (int number = 0; number < prim::kScalarOpCount; ++number) {
    const auto op = static_cast<ScalarOp>(number);
    for (ElementType type : kTypes) {
      if (IsConversion(op) || !Accepts(op, type)) continue;
      CAPTURE(NameOf(op), type.ToString());
      const int64_t length = ArityOf(op) == 1 ? 501 : 1501;
      CHECK(Mismatch(SingleOp(op, type, length), {.ulps = UlpsOf(op, type)}) == "");
    }
  }
}

TEST_CASE("an op with a constant operand agrees too") {
  for (int number = 0; number < prim::kScalarOpCount; ++number) {
    const auto op = static_cast<ScalarOp>(number);
    for (ElementType type : {kI1, kI8, kI32, ElementType::Int(33), kI64, kBF16, kF32, kF64}) {
      if (ArityOf(op) == 1 || !Accepts(op, type)) continue;
      for (double value : {0.0, -0.0, -1.0, 2.0, 3.0, 0x1p33}) {
        const uint64_t bits = type.is_float() ? DoubleToBits(type, value) : int64_t(value);
        for (int side = 0; side < ArityOf(op); ++side) {
          CAPTURE(NameOf(op), type.ToString(), value, side);
          CHECK(Mismatch(SingleOp(op, type, 61, side, bits), {.ulps = UlpsOf(op, type)}) == "");
        }
      }
    }
  }
}

TEST_CASE("each conversion agrees with its definition between every two types") {
  for (ScalarOp op : {kExtS, kExtU, kTruncI, kConvertF, kSToF, kUToF, kFToS, kFToU, kBitcast}) {
    for (ElementType from : kTypes) {
      for (ElementType to : kTypes) {
        if (!Converts(op, from, to)) continue;
        CAPTURE(NameOf(op), from.ToString(), to.ToString());
        BodyWriter w;
        const int input = w.Input(0, from);
        const int converted = w.Convert(op, input, to);
        // A signalling NaN may be made quiet, which only a bitcast would show.
        const int shown =
            op == kBitcast && from.is_float()
                ? w.Apply(kSelect, w.Apply(kEqF, input, input), converted, w.Bits(to, 0))
                : converted;
        CHECK(Mismatch(DenseKernel({701}, w.Finish({shown}))) == "");
      }
    }
  }
}

TEST_CASE("integers just past a tie round once on their way to a short float") {
  const Filler near_ties = [](int, ElementType, Random& random) {
    const uint64_t tie = random() % 2 == 0 ? 0x101 : 0x1000001;
    return (tie << random() % 39) + random() % 3 - 1;
  };
  for (ElementType from : {kI32, kI64}) {
    for (ElementType to : {kBF16, kF32}) {
      BodyWriter w;
      const int x = w.Input(0, from);
      const VectorNest kernel =
          DenseKernel({999}, w.Finish({w.Convert(kSToF, x, to), w.Convert(kUToF, x, to)}));
      CHECK(Mismatch(kernel, {.fill = near_ties}) == "");
    }
  }
}

// Writes random ops whose results are fully defined: none is approximate, may be fused, or shows
// the bits of a NaN.
class RandomBody {
 public:
  RandomBody(Random& random, BodyWriter& writer) : random_(random), w_(writer) {}

  ElementType AnyType() { return kTypes[random_() % kTypes.size()]; }
  void Offer(int value) { values_.push_back(value); }

  int Pick(ElementType type) {
    for (int attempt = 0; attempt < 30; ++attempt) {
      if (const int value = PickAny(); w_.TypeOf(value) == type) return value;
    }
    return w_.Bits(type, AnyBits(0, type, random_));
  }

  int PickAny() {
    const size_t reach = random_() % 2 == 0 ? values_.size() : std::min<size_t>(values_.size(), 6);
    return values_[values_.size() - 1 - random_() % reach];
  }

  void Grow(int count) {
    for (const size_t size = values_.size() + count; values_.size() < size;) {
      const auto op = static_cast<ScalarOp>(random_() % prim::kScalarOpCount);
      const int a = PickAny();
      const ElementType type = w_.TypeOf(a);
      const bool is_loose = IsTranscendental(op) || op == kMulF || op == kDivF || op == kCopySign ||
                            (op == kBitcast && type.is_float());
      if (is_loose || !Accepts(op, type)) continue;
      if (IsConversion(op)) {
        if (const ElementType to = AnyType(); Converts(op, type, to)) Offer(w_.Convert(op, a, to));
      } else if (op == kSelect) {
        const int condition = Pick(kI1);
        Offer(w_.Apply(op, condition, a, Pick(type)));
      } else {
        const int b = ArityOf(op) > 1 ? Pick(type) : -1;
        Offer(w_.Apply(op, a, b, ArityOf(op) > 2 ? Pick(type) : -1));
      }
    }
  }

 private:
  Random& random_;
  BodyWriter& w_;
  std::vector<int> values_;
};

Dims RandomStrides(const Dims& extents, Random& random) {
  Dims strides(extents.size());
  int64_t size = random() % 4 == 0 ? 1 + random() % 3 : 1;
  const size_t innermost = random() % 3 == 0 ? random() % extents.size() : extents.size() - 1;
  for (size_t i = 0; i < extents.size(); ++i) {
    const size_t axis = (innermost + extents.size() - i) % extents.size();
    strides[axis] = random() % 8 == 0 ? -size : size;
    size *= extents[axis];
  }
  return strides;
}

std::vector<Operand> RandomInputs(const Dims& extents, int count, Random& random) {
  std::vector<Operand> inputs;
  for (int i = 0; i < count; ++i) {
    const ElementType type = random() % 3 == 0 ? kF32 : kTypes[random() % kTypes.size()];
    inputs.push_back({type, RandomStrides(extents, random)});
    for (int64_t& stride : inputs.back().strides) stride *= random() % 5 != 0;
  }
  return inputs;
}

int64_t RandomExtent(Random& random, int64_t most) { return 1 + random() % (1 + random() % most); }

void CheckRandomRowKernels(uint64_t count) {
  for (uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_large = seed % 20 == 0;
    VectorNest kernel = {
        .extents = {RandomExtent(random, 3), RandomExtent(random, 14), RandomExtent(random, 150)}};
    kernel.inputs = RandomInputs(kernel.extents, is_large ? 30 : 1 + random() % 4, random);
    BodyWriter w;
    RandomBody body(random, w);
    body.Offer(w.Index(random() % 3));
    for (int i = 0; i < std::ssize(kernel.inputs); ++i)
      body.Offer(w.Input(i, kernel.inputs[i].type));
    for (int levels = random() % (is_large ? 30 : 4); levels >= 0; --levels) {
      body.Grow(1 + random() % (is_large ? 60 : 8));
      const int x = body.PickAny();
      constexpr ScalarOp kForFloats[] = {kMaximumF, kMinNumF, kPickGreaterF, kMinimumF};
      constexpr ScalarOp kForIntegers[] = {kAddI, kXor, kMaxS, kMinU};
      const ScalarOp op = (w.TypeOf(x).is_float() ? kForFloats : kForIntegers)[random() % 4];
      if (levels > 0) body.Offer(w.Reduce(op, x));
    }
    std::vector<int32_t> results;
    for (int count = is_large ? 25 : 1 + random() % 3; count > 0; --count) {
      results.push_back(body.PickAny());
      kernel.outputs.push_back({w.TypeOf(results.back()), RandomStrides(kernel.extents, random)});
    }
    kernel.body = w.Finish(results);
    CHECK(Mismatch(kernel, {.first_index = int64_t(seed % 3), .seed = seed}) == "");
  }
}

void CheckRandomReductions(uint64_t count) {
  for (uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    VectorNest kernel;
    const int parallel_rank = static_cast<int>(random() % 3);
    for (int axis = 0; axis < parallel_rank; ++axis) {
      kernel.extents.push_back(RandomExtent(random, axis + 1 < parallel_rank ? 10 : 150));
    }
    const Dims parallel = kernel.extents;
    kernel.extents.push_back(RandomExtent(random, 20));
    if (random() % 2 == 0) kernel.extents.push_back(RandomExtent(random, 12));
    kernel.reduction_rank = kernel.rank() - parallel_rank;
    kernel.inputs = RandomInputs(kernel.extents, 1 + random() % 3, random);

    BodyWriter start, step, finish;
    RandomBody body(random, step);
    body.Offer(step.Index(random() % kernel.extents.size()));
    for (int i = 0; i < std::ssize(kernel.inputs); ++i) {
      body.Offer(step.Input(i, kernel.inputs[i].type));
    }
    std::vector<int32_t> first, next, last;
    for (int i = 0, count = seed % 10 == 0 ? 16 : 1 + random() % 3; i < count; ++i) {
      const ElementType type = step.TypeOf(body.PickAny());
      first.push_back(start.Bits(type, AnyBits(0, type, random)));
      body.Offer(step.Accumulator(i, type));
      last.push_back(finish.Accumulator(i, type));
      kernel.outputs.push_back({type, parallel.empty() ? Dims{} : RandomStrides(parallel, random)});
      kernel.outputs.back().strides.resize(kernel.extents.size());
    }
    body.Grow(seed % 10 == 0 ? 80 : random() % 10);
    for (int i = 0; i < std::ssize(kernel.outputs); ++i) {
      const ElementType type = kernel.outputs[i].type;
      const int value = body.Pick(type);
      const ScalarOp sum = type.is_float() ? kAddF : kAddI;
      next.push_back(random() % 2 == 0 ? value : step.Apply(sum, step.Accumulator(i, type), value));
    }
    kernel.start = start.Finish(first);
    kernel.update = step.Finish(next);
    kernel.body = finish.Finish(last);
    CHECK(Mismatch(kernel, {.first_index = int64_t(seed % 3), .seed = seed}) == "");
  }
}

TEST_CASE("random row kernels agree with plain loops") { CheckRandomRowKernels(400); }
TEST_CASE("random reductions agree with plain loops") { CheckRandomReductions(300); }

TEST_CASE("many more random kernels agree with plain loops", "[.soak]") {
  CheckRandomRowKernels(15'000);
  CheckRandomReductions(15'000);
}

}  // namespace
}  // namespace runir::jit
