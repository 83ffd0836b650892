#include "runtime/error.h"
#include "src/prim/layout.h"
#include "src/prim/range.h"
#include "src/prim/scalar_math.h"
#include "tests/support/catch.h"
#include "tests/support/scalar_samples.h"

namespace runir::prim {
namespace {

using enum ScalarOp;

Scalar F32(double value) { return Scalar::Float(kF32, value); }
Scalar I8(int64_t value) { return Scalar::Int(kI8, value); }

Dims Positions(const Layout& layout) {
  Dims positions = {layout.offset};
  for (int axis = 0; axis < layout.rank(); ++axis) {
    Dims next;
    for (const int64_t position : positions) {
      for (int64_t i = 0; i < layout.shape[axis]; ++i) {
        next.push_back(position + i * layout.strides[axis]);
      }
    }
    positions = next;
  }
  return positions;
}

TEST_CASE("integer ops wrap, and never trap") {
  CHECK((I8(127) + 1).AsInt() == -128);
  CHECK((I8(-128) / -1).AsInt() == -128);
  CHECK((Scalar::Index(INT64_MIN) % -1).AsInt() == 0);
  CHECK((I8(5) / 0).AsInt() == 0);
  CHECK((I8(-2) >> 100).AsInt() == -1);
  CHECK((I8(1) << 8).AsInt() == 0);
  CHECK(Apply(kMulHighU, I8(-1), I8(-1)).bits() == 0xfe);
  CHECK(Apply(kMulHighS, I8(-128), I8(2)).AsInt() == -1);
  CHECK(Apply(kCountLeadingZeros, I8(1)).AsInt() == 7);
  CHECK(Apply(kCountTrailingZeros, I8(0)).AsInt() == 8);
}

TEST_CASE("floored and ceiling division agree with real arithmetic") {
  for (int a = -9; a <= 9; ++a) {
    for (const int b : {-4, -3, -1, 1, 3, 4}) {
      CAPTURE(a, b);
      const double exact = static_cast<double>(a) / b;
      CHECK(FloorDiv(I8(a), b).AsDouble() == std::floor(exact));
      CHECK(CeilingDiv(I8(a), b).AsDouble() == std::ceil(exact));
      CHECK(FloorMod(I8(a), b).AsDouble() == a - b * std::floor(exact));
    }
  }
}

TEST_CASE("minima and maxima treat NaN and zeros as each is defined to") {
  CHECK(std::isnan(Max(F32(1), F32(NAN)).AsDouble()));
  CHECK(Apply(kMaxNumF, F32(1), F32(NAN)).AsDouble() == 1);
  CHECK(Apply(kMinNumF, F32(NAN), F32(1)).AsDouble() == 1);
  CHECK(Max(F32(-0.0), F32(0)).bits() == 0);
  CHECK(Min(F32(0), F32(-0.0)).bits() == 0x80000000);
  CHECK(Apply(kPickGreaterF, F32(NAN), F32(2)).AsDouble() == 2);
}

TEST_CASE("conversions round once, and saturate") {
  // Through f64, this would round down to a tie, and then down again.
  CHECK(Scalar::Int(kF32, (1L << 60) + (1L << 36) + 1).AsDouble() == 0x1p60 + 0x1p37);
  CHECK(Scalar::Int(kF16, 2049).AsDouble() == 2048);
  CHECK(Cast(F32(300.7), kI8).AsInt() == 127);
  CHECK(Cast(F32(-3.7), kI8).AsInt() == -3);
  CHECK(Cast(F32(-3.7), ElementType::Unsigned(8)).AsInt() == 0);
  CHECK(Cast(F32(NAN), kI32).AsInt() == 0);
  CHECK(Cast(F32(0.5), kI1).bits() == 1);
  CHECK(Cast(Scalar::Bool(true), kI8).AsInt() == 1);
}

TEST_CASE("operands of the wrong type are refused") {
  CHECK_THROWS_WITH(F32(1) + I8(1), "expected float operands, but got i8");
  CHECK_THROWS_WITH(I8(1) + Scalar::Index(1),
                    "the operands must have one type, but got i8 and index");
  CHECK_THROWS_AS(Convert(kTruncI, I8(1), kI32), Error);
  CHECK_THROWS_AS(Select(I8(1), I8(1), I8(1)), Error);
}

TEST_CASE("a range holds every result, and an unchanged operand is unchanged") {
  constexpr ElementType kI5 = ElementType::Int(5);
  const Range ranges[] = {{-16, 15}, {-16, -9}, {-3, 2}, {-1, -1}, {0, 0},
                          {0, 3},    {1, 1},    {2, 4},  {4, 4},   {9, 15}};
  for (const samples::TypedOp& op : samples::AllTypedOps()) {
    if (op.operand != kI5 || op.op == kSelect) continue;
    int wrong = 0;
    for (const Range a : ranges) {
      for (const Range b : ranges) {
        const Range range = RangeOf(op.op, op.result, kI5, {a, b});
        const int same = UnchangedOperand(op.op, {a, b});
        for (int64_t x = a.low; x <= a.high; ++x) {
          for (int64_t y = b.low; y <= b.high; ++y) {
            const int64_t got =
                SignExtend(Evaluate(op.op, op.result, kI5, x & 31, y & 31), op.result.bits);
            wrong += got < range.low || got > range.high || (same >= 0 && got != (same ? y : x));
          }
        }
      }
    }
    CAPTURE(op.ToString());
    CHECK(wrong == 0);
  }
}

TEST_CASE("views address the elements that NumPy's would") {
  const Layout matrix = Layout::RowMajor({2, 3});
  CHECK(Positions(matrix.Permute(Dims{1, 0})) == Dims{0, 3, 1, 4, 2, 5});
  CHECK(Positions(matrix.Slice(1, 2, 2, -2)) == Dims{2, 0, 5, 3});
  CHECK(Positions(matrix.Select(0, 1).BroadcastTo({2, 3})) == Dims{3, 4, 5, 3, 4, 5});
  CHECK(Positions(matrix.Select(1, 1).InsertAxis(1, 2)) == Dims{1, 1, 4, 4});
  const Layout::Affine window[] = {{{}, 1}, {{1, 1}}};
  CHECK(Positions(matrix.Reindex({2, 2}, window)) == Dims{3, 4, 4, 5});
}

TEST_CASE("a reshape keeps the order of elements, or declines") {
  const Layout sliced = Layout::RowMajor({4, 3, 4}).Slice(0, 0, 2, 2);
  for (const Dims& shape : {Dims{2, 12}, Dims{2, 1, 2, 6}, Dims{1, 2, 6, 2, 1}}) {
    CHECK(Positions(sliced.Reshape(shape).value()) == Positions(sliced));
  }
  CHECK_FALSE(sliced.Reshape({24}));
  CHECK_FALSE(sliced.Reshape({3, 8}));
  CHECK(Layout::RowMajor({}).BroadcastTo({2, 3}).Reshape({6}).value().strides == Dims{0});
}

TEST_CASE("a layout tells repeats from overlaps") {
  const Layout broadcast = {{3, 4}, {0, 1}};
  const Layout windows = {{3, 2}, {1, 1}};
  const Layout reversed = {{3, 1, 4}, {-1, 0, 3}, 2};
  CHECK((!broadcast.MayOverlap() && !broadcast.IsInjective() && broadcast.Footprint() == 4));
  CHECK((windows.MayOverlap() && !windows.IsInjective()));
  CHECK(reversed.IsInjective());
  CHECK(Layout{{3, 4}, {3, 1}}.MayOverlap());
}

TEST_CASE("a view cannot leave its bounds") {
  const Layout matrix = Layout::RowMajor({2, 3});
  CHECK_THROWS_WITH(matrix.Slice(1, 1, 2, 2),
                    "a slice from 1 to 3 is out of bounds for axis 1 of the shape [2, 3]");
  CHECK_THROWS_AS(matrix.Slice(1, 0, 3, INT64_MAX), Error);
  CHECK_THROWS_AS(matrix.Select(2, 0), Error);
  CHECK_THROWS_AS(matrix.Permute(Dims{0, 0}), Error);
  CHECK_THROWS_AS(matrix.BroadcastTo({3}), Error);
  CHECK_THROWS_AS(matrix.Reshape({5}), Error);
  const Layout::Affine window[] = {{{1}}, {{1, 1}}};
  CHECK_THROWS_WITH(matrix.Reindex({2, 3}, window),
                    "loops of extents [2, 3] reach index 3 on axis 1 of the shape [2, 3]");
}

}  // namespace
}  // namespace runir::prim
