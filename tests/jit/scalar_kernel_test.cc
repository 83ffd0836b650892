#include "jit/scalar/kernel.h"

#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/scalar_samples.h"

namespace runir::jit {
namespace {

using enum prim::ScalarOp;
using Value = ScalarKernelBuilder::Value;
using Values = ScalarKernelBuilder::Values;

// A builder with one array of i64, which holds a test's arguments and results.
struct Fixture : ScalarKernelBuilder {
  Value At(int64_t position) { return Load(data, Index(position)); }
  void Set(int64_t position, Value value) { Store(data, Index(position), value); }
  Value Add(Value a, Value b) { return Apply(kAddI, kI64, a, b); }

  std::vector<int64_t> Run(std::vector<int64_t> elements, const CallEnvironment& environment = {}) {
    if (kernel.code.bytes().empty()) kernel = Compile();
    void* arrays[] = {elements.data()};
    kernel.Run(arrays, environment);
    return elements;
  }

  Array data = AddArray(kI64);
  ScalarKernel kernel;
};

// Loads operand `position` of point `i`. Narrow integers come through a truncation, which leaves
// other bits above them in their register.
Value LoadOperand(ScalarKernelBuilder& b, ScalarKernelBuilder::Array array, Value i,
                  ElementType type) {
  const Value wide = b.Apply(kXor, kI64, b.Load(array, i),
                             b.Constant(kI64, 0xa5a5a5a5a5a5a5a5 & ~WidthMask(type.bits)));
  return b.Apply(kBitcast, type, b.Apply(kTruncI, ElementType::Int(type.bits), wide));
}

// Runs `op` on all edge values. Operand `fixed`, if any, is a constant instead.
void CheckOp(const samples::TypedOp& op, int fixed, uint64_t constant) {
  std::vector<std::vector<uint64_t>> columns = samples::EdgeOperands(op);
  const int64_t count = std::ssize(columns[0]);
  if (fixed >= 0) columns[fixed].assign(count, constant);

  ScalarKernelBuilder b;
  const auto out = b.AddArray(op.result);
  const ScalarKernelBuilder::Array in[] = {b.AddArray(kI64), b.AddArray(kI64), b.AddArray(kI64)};
  b.For(b.Index(count), {}, [&](Value i, const Values&) -> Values {
    Values operands(3, ScalarKernelBuilder::kNoValue);
    for (int k = 0; k < op.arity(); ++k) {
      operands[k] =
          k == fixed ? b.Constant(op.TypeOf(k), constant) : LoadOperand(b, in[k], i, op.TypeOf(k));
    }
    b.Store(out, i, b.Apply(op.op, op.result, operands[0], operands[1], operands[2]));
    return {};
  });
  std::vector<uint64_t> results(count);
  void* arrays[] = {results.data(), columns[0].data(), columns[1].data(), columns[2].data()};
  b.Compile().Run(arrays, {});

  for (int64_t i = 0; i < count; ++i) {
    const uint64_t got = LoadBits(results.data(), i, op.result.bytes());
    const uint64_t expected =
        prim::Evaluate(op.op, op.result, op.operand, columns[0][i], columns[1][i], columns[2][i]);
    if (samples::SameElement(op.result, got, expected)) continue;
    CAPTURE(op.ToString(), fixed, columns[0][i], columns[1][i], columns[2][i]);
    CHECK(got == expected);
    return;
  }
  SUCCEED();
}

TEST_CASE("a scalar kernel gives what Evaluate gives for every op and type") {
  for (const samples::TypedOp& op : samples::AllTypedOps()) CheckOp(op, -1, 0);
}

TEST_CASE("a scalar kernel gives the same with a constant operand") {
  for (const samples::TypedOp& op : samples::AllTypedOps()) {
    if (op.arity() == 1 || prim::IsTranscendental(op.op)) continue;
    for (const int fixed : {0, 1}) {
      std::vector<uint64_t> constants = samples::EdgeBits(op.TypeOf(fixed));
      if (op.operand.is_float()) constants = {constants[0], constants.back()};
      for (const uint64_t constant : constants) CheckOp(op, fixed, constant);
    }
  }
}

TEST_CASE("division of a value that cannot be negative is exact") {
  const int64_t divisor = GENERATE(as<int64_t>{}, 3, 7, 641, 1000003, INT64_MAX);
  Fixture f;
  const Value dividend = f.Apply(kAnd, kI64, f.At(0), f.Index(INT64_MAX));
  f.Set(0, f.Apply(kDivS, kI64, dividend, f.Index(divisor)));
  f.Set(1, f.Apply(kRemS, kI64, dividend, f.Index(divisor)));
  for (const int64_t a :
       {int64_t{0}, divisor - 1, divisor, INT64_MAX / divisor * divisor - 1, int64_t{INT64_MAX}}) {
    CHECK(f.Run({a, 0}) == std::vector<int64_t>{a / divisor, a % divisor});
  }
}

TEST_CASE("carried values are assigned all at once") {
  Fixture f;
  const Values last =
      f.For(f.At(0), {f.Index(0), f.Index(1), f.Index(-1)},
            [&](Value, const Values& v) -> Values { return {v[1], f.Add(v[0], v[1]), v[0]}; });
  f.Set(0, last[0]);
  f.Set(1, last[2]);
  CHECK(f.Run({10, 0}) == std::vector<int64_t>{55, 34});
  CHECK(f.Run({0, 0}) == std::vector<int64_t>{0, -1});
  CHECK(f.Run({-3, 0}) == std::vector<int64_t>{0, -1});
}

TEST_CASE("a while loop with a branch counts Collatz steps") {
  Fixture f;
  const Values last = f.While(
      {f.At(0), f.Index(0)},
      [&](const Values& v) { return std::pair(f.Apply(kLtS, kI1, f.Index(1), v[0]), v); },
      [&](const Values& v) -> Values {
        const Values next = f.If(
            f.Apply(kTruncI, kI1, v[0]),
            [&] { return Values{f.Add(f.Apply(kMulI, kI64, v[0], f.Index(3)), f.Index(1))}; },
            [&] { return Values{f.Apply(kDivS, kI64, v[0], f.Index(2))}; });
        return {next[0], f.Add(v[1], f.Index(1))};
      });
  f.Set(0, last[1]);
  CHECK(f.Run({27})[0] == 111);
  CHECK(f.Run({1})[0] == 0);
}

TEST_CASE("more values than registers survive a loop that makes calls") {
  constexpr int kCount = 700;  // Their frame is larger than a page.
  Fixture f;
  Values start;
  for (int i = 0; i < kCount; ++i) {
    start.push_back(i % 2 ? f.Apply(kSToF, kF64, f.At(i)) : f.At(i));
  }
  const Values last = f.For(f.Index(5), start, [&](Value counter, Values v) {
    const Value power = f.Apply(kExp2, kF64, f.Apply(kSToF, kF64, counter));
    for (int i = 0; i < kCount; ++i) {
      v[i] = i % 2 ? f.Apply(kAddF, kF64, v[i], power) : f.Apply(kSubI, kI64, counter, v[i]);
    }
    return v;
  });
  for (int i = 0; i < kCount; ++i) f.Set(i, i % 2 ? f.Apply(kFToS, kI64, last[i]) : last[i]);

  std::vector<int64_t> elements(kCount);
  std::iota(elements.begin(), elements.end(), 0);
  std::vector<int64_t> expected = elements;
  for (int i = 0; i < kCount; ++i) expected[i] = i % 2 ? i + 31 : 2 - i;
  CHECK(f.Run(elements) == expected);
}

TEST_CASE("an element that a loop keeps updating reaches memory") {
  Fixture f;
  const auto sums = f.AddArray(kI64);
  f.For(f.Index(2), {}, [&](Value row, const Values&) {
    return f.For(f.At(6), {}, [&](Value column, const Values&) -> Values {
      const Value position = f.Add(f.Apply(kMulI, kI64, row, f.Index(3)), column);
      f.Store(sums, row, f.Add(f.Load(sums, row), f.Load(f.data, position)));
      return {};
    });
  });
  std::vector<int64_t> elements = {1, 2, 3, 4, 5, 6, 3};
  std::vector<int64_t> totals = {100, 200};
  void* arrays[] = {elements.data(), totals.data()};
  f.Compile().Run(arrays, {});
  CHECK(totals == std::vector<int64_t>{106, 215});
}

TEST_CASE("a loop that writes one element and reads the others sees its own writes") {
  Fixture f;
  f.For(f.Index(3), {}, [&](Value i, const Values&) -> Values {
    f.Set(1, f.Add(f.At(1), f.Load(f.data, i)));
    return {};
  });
  CHECK(f.Run({1, 10, 100}) == std::vector<int64_t>{1, 122, 100});
}

TEST_CASE("copies may overlap, and fills stay in their range") {
  const int64_t count = GENERATE(0, 1, 8, 9, 20);
  const int64_t filler = GENERATE(0, -7);
  Fixture f;
  f.Copy(f.data, f.Index(2), f.data, f.At(1), count);
  f.Fill(f.data, f.Index(30), count, f.Index(filler));
  std::vector<int64_t> elements(60);
  std::iota(elements.begin(), elements.end(), 0);
  std::vector<int64_t> expected = elements;
  std::copy_n(elements.begin() + 1, count, expected.begin() + 2);
  std::fill_n(expected.begin() + 30, count, filler);
  CHECK(f.Run(elements) == expected);
}

TEST_CASE("the first check that fails is reported with its value") {
  Fixture f;
  f.For(f.At(0), {}, [&](Value i, const Values&) -> Values {
    f.Assert(f.Apply(kLtS, kI1, i, f.At(2)), {"trip {}"}, i);
    f.Set(3, f.Load(f.data, f.CheckIndex(f.At(1), 4, {"index {}"})));
    return {};
  });
  CHECK(f.Run({5, 2, 9, 0})[3] == 9);
  CHECK(f.Run({0, 1L << 50, 9, 0})[3] == 0);
  CHECK_THROWS_WITH(f.Run({5, 4, 9, 0}), "index 4");
  CHECK_THROWS_WITH(f.Run({5, -1, 9, 0}), "index -1");
  CHECK_THROWS_WITH(f.Run({5, 0, 3, 0}), "trip 3");
}

TEST_CASE("a check is dropped exactly when the loop's bounds prove it") {
  const int64_t extent = GENERATE(19, 20);
  Fixture f;
  f.For(f.Index(10), {}, [&](Value i, const Values&) -> Values {
    f.CheckIndex(f.Add(f.Add(i, i), f.Index(1)), extent, {"index {}"});
    return {};
  });
  if (extent == 19) CHECK_THROWS_WITH(f.Run({}), "index 19");
  if (extent == 20) CHECK(f.Compile().checks.empty());
}

TEST_CASE("an endless loop stops when the call is cancelled") {
  Fixture f;
  if (GENERATE(false, true)) {
    f.While(
        {}, [&](const Values& v) { return std::pair(f.Constant(kI1, 1), v); },
        [](const Values& v) { return v; });
  } else {
    f.For(f.Index(1L << 40), {}, [&](Value, const Values&) {
      return f.For(f.Index(1000), {}, [](Value, const Values& v) { return v; });
    });
  }
  const std::atomic<bool> cancelled = true;
  CHECK_THROWS_WITH(f.Run({}, {.cancelled = &cancelled}), "the call was cancelled");
}

TEST_CASE("polling leaves a long loop's values alone") {
  Fixture f;
  const Value one = f.Constant(kF64, DoubleToBits(kF64, 1));
  const Values last = f.For(f.At(0), {one}, [&](Value, const Values& v) -> Values {
    return {f.Apply(kAddF, kF64, v[0], one)};
  });
  f.Set(0, f.Apply(kFToS, kI64, last[0]));
  CHECK(f.Run({3000000})[0] == 3000001);
}

}  // namespace
}  // namespace runir::jit
