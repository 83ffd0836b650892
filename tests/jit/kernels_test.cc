// The shapes of kernel that models use, on both sides of every vector and tile edge.
#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "runtime/element_bits.h"
#include "tests/jit/harness.h"
#include "tests/support/catch.h"

namespace runir::jit {
namespace {

using prim::ScalarOp;
using enum prim::ScalarOp;

const Dims kLengths = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129};

// Picks among `values`, and gives the first of them `weight` times as often as each other.
Filler OneOf(std::vector<double> values, int weight = 1) {
  return [=](int, ElementType type, Random& random) {
    const size_t choice = random() % (values.size() + weight - 1);
    return DoubleToBits(type, values[choice < values.size() ? choice : 0]);
  };
}

VectorNest Copy(const Dims& extents, ElementType type, Dims from, Dims to) {
  BodyWriter w;
  return {.extents = extents,
          .inputs = {{type, std::move(from)}},
          .outputs = {{type, std::move(to)}},
          .body = w.Finish({w.Input(0, type)})};
}

VectorNest Softmax(const Dims& extents, ScalarOp max, bool as_in_attention) {
  BodyWriter w;
  int x = w.Input(0, kF32);
  if (as_in_attention) {
    x = w.Apply(kAddF, w.Apply(kMulF, x, w.Float(kF32, 0.25)), w.Input(1, kF32));
  }
  const int e = w.Apply(kExp, w.Apply(kSubF, x, w.Reduce(max, x)));
  int result = w.Apply(kDivF, e, w.Reduce(kAddF, e));
  if (as_in_attention) {
    const int is_masked = w.Reduce(kAnd, w.Apply(kEqF, x, w.Float(kF32, -kInfinity)));
    result = w.Apply(kSelect, is_masked, w.Float(kF32, 0), result);
  }
  return DenseKernel(extents, w.Finish({result}));
}

VectorNest LayerNorm(const Dims& extents, ElementType statistics) {
  BodyWriter w;
  const auto mean = [&](int x) {
    return w.Apply(kDivF, w.Reduce(kAddF, x), w.Float(w.TypeOf(x), extents.back()));
  };
  const auto convert = [&](int x, ElementType to) {
    return w.TypeOf(x) == to ? x : w.Convert(kConvertF, x, to);
  };
  const int x = w.Input(0, kF32);
  const int precise = convert(x, statistics);
  const int deviation = w.Apply(kSubF, precise, mean(precise));
  const int variance = convert(mean(w.Apply(kMulF, deviation, deviation)), kF32);
  const int scale = w.Apply(kRsqrt, w.Apply(kAddF, variance, w.Float(kF32, 0.01)));
  const int normal = w.Apply(kMulF, w.Apply(kSubF, x, mean(x)), scale);
  const int scaled = w.Apply(kMulF, normal, w.Input(1, kF32));
  VectorNest kernel = DenseKernel(extents, w.Finish({w.Apply(kAddF, scaled, w.Input(2, kF32))}));
  kernel.inputs[1].strides = kernel.inputs[2].strides = {0, 1};
  return kernel;
}

// One accumulator starts at `first`, and goes through `step` along the reduction axes.
VectorNest Reduction(Dims extents, int parallel_rank, std::vector<Operand> inputs, ElementType type,
                     uint64_t first, const std::function<int(BodyWriter&, int)>& step) {
  Dims strides = RowMajorStrides(std::span(extents).first(parallel_rank));
  strides.resize(extents.size());
  BodyWriter start, next, finish;
  const int reduction_rank = static_cast<int>(extents.size()) - parallel_rank;
  return {std::move(extents),
          reduction_rank,
          std::move(inputs),
          {},
          {{type, strides}},
          start.Finish({start.Bits(type, first)}),
          next.Finish({step(next, next.Accumulator(0, type))}),
          finish.Finish({finish.Accumulator(0, type)})};
}

TEST_CASE("copies of any length and stride touch only their elements") {
  for (ElementType type : {kI1, kI8, kF16, kBF16, kF32, kI64}) {
    for (int64_t length : kLengths) {
      for (int64_t stride : {1, 0, -1, 2, -3}) {
        CAPTURE(type.ToString(), length, stride);
        CHECK(Mismatch(Copy({length}, type, {stride}, {1})) == "");
        if (stride != 0) CHECK(Mismatch(Copy({length}, type, {1}, {stride})) == "");
      }
    }
  }
  CHECK(Mismatch(Copy({}, kF32, {}, {})) == "");
}

TEST_CASE("transposing copies handle every edge") {
  for (int64_t rows : {3, 4, 7, 15, 16, 17, 37}) {
    for (int64_t columns : kLengths) {
      CAPTURE(rows, columns);
      const Dims extents = {2, rows, columns};
      CHECK(Mismatch(Copy(extents, kF32, {rows * columns, 1, rows}, RowMajorStrides(extents))) ==
            "");
    }
  }
}

TEST_CASE("strides may exceed 32 bits") {
  const VectorUnit unit = EachUnit();
  constexpr int64_t kStride = int64_t{1} << 32;
  constexpr int64_t kRows = 9;
  void* const pages = mmap(nullptr, kRows * kStride, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(pages != MAP_FAILED);
  const std::shared_ptr<void> sparse(pages, [](void* start) { munmap(start, kRows * kStride); });
  for (int64_t row = 0; row < kRows; ++row) {
    REQUIRE(mprotect(static_cast<char*>(pages) + row * kStride, 1, PROT_READ | PROT_WRITE) == 0);
  }
  std::vector<uint8_t> numbers(kRows);
  std::iota(numbers.begin(), numbers.end(), 1);
  std::vector<uint8_t> back(kRows);
  RunOn(Compile(Copy({kRows, 1}, kI8, {1, 0}, {kStride, 0}), unit), {numbers.data(), sparse.get()});
  RunOn(Compile(Copy({kRows}, kI8, {kStride}, {1}), unit), {sparse.get(), back.data()});
  CHECK(back == numbers);
}

TEST_CASE("an output may be an input that later outputs and sweeps still need") {
  for (int64_t length : kLengths) {
    CAPTURE(length);
    BodyWriter w;
    const int x = w.Input(0, kF32);
    const int centred = w.Apply(kSubF, x, w.Reduce(kAddF, x));
    const VectorNest kernel = DenseKernel(
        {5, length}, w.Finish({w.Apply(kNegF, x), x, w.Convert(kConvertF, x, kF64), centred}));
    CHECK(Mismatch(kernel, {.fill = SmallWholeNumbers, .in_place = true}) == "");
  }
}

TEST_CASE("each reduction gives one exact value for each row") {
  const auto check = [](ScalarOp op, ElementType type, const Filler& fill) {
    for (int64_t length : {1, 3, 8, 13, 16, 37, 64, 131, 1100}) {
      CAPTURE(NameOf(op), type.ToString(), length);
      BodyWriter w;
      VectorNest kernel =
          DenseKernel({length > 200 ? 2 : 7, length}, w.Finish({w.Reduce(op, w.Input(0, type))}));
      kernel.outputs[0].strides = {1, 0};
      CHECK(Mismatch(kernel, {.fill = fill}) == "");
    }
  };
  for (ElementType type : {kI1, kI8, kI32, ElementType::Int(40), kI64}) {
    for (ScalarOp op : {kAddI, kMulI, kAnd, kOr, kXor, kMaxS, kMaxU, kMinS, kMinU}) {
      check(op, type, AnyBits);
    }
  }
  for (ElementType type : {kF16, kBF16, kF32, kF64}) {
    check(kAddF, type, OneOf({-0.0, 1, -1}, 8));
    check(kMulF, type, OneOf({1, -1}));
    for (ScalarOp op : {kMaximumF, kMinimumF, kMaxNumF, kMinNumF, kPickGreaterF, kPickLessF}) {
      check(op, type, AnyBits);
      check(op, type, OneOf({0.0, -0.0}));
      check(op, type, OneOf({-1, -0.0, 0.0, std::nan("")}, 30));
      check(op, type, OneOf({1, -0.0, 0.0, -std::nan("")}, 30));
    }
  }
}

// The number of threads decides a box's shape, and so which operands stay in registers.
TEST_CASE("which of several NaNs comes out does not depend on what is in a register") {
  const VectorUnit unit = EachUnit();
  constexpr int64_t kLength = 41;
  const ScalarOp op = GENERATE(kAddF, kMulF, kFma);
  const int count = op == kFma ? 3 : 2;
  std::vector<uint32_t> seen;
  for (int repeated = 0; repeated < 1 << count; ++repeated) {
    BodyWriter w;
    const int a = w.Input(0, kF32);
    const int b = w.Input(1, kF32);
    VectorNest kernel =
        DenseKernel({kLength}, w.Finish({w.Apply(op, a, b, count == 3 ? w.Input(2, kF32) : -1)}));
    std::vector<std::vector<uint32_t>> arrays(count + 1);
    std::vector<void*> pointers;
    for (int k = 0; k <= count; ++k) {
      arrays[k].assign(kLength, k < count ? 0x7FC00001 + k : 0);
      pointers.push_back(arrays[k].data());
      if ((repeated >> k & 1) != 0) kernel.inputs[k].strides = {0};
    }
    REQUIRE(RunOn(Compile(kernel, unit), pointers).first == 0);
    seen.insert(seen.end(), arrays[count].begin(), arrays[count].end());
  }
  CHECK(seen[0] > 0x7FC00000);
  CHECK(std::ranges::count(seen, seen[0]) == std::ssize(seen));
}

TEST_CASE("softmax is right in each spelling, with masks, NaN and large values") {
  for (int64_t length : {1, 5, 8, 17, 32, 33, 128, 131, 600, 2100}) {
    for (ScalarOp max : {kMaximumF, kMaxNumF, kPickGreaterF}) {
      for (bool as_in_attention : {false, true}) {
        CAPTURE(length, NameOf(max), as_in_attention);
        const VectorNest kernel = Softmax({length > 200 ? 2 : 9, length}, max, as_in_attention);
        const int64_t ulps = 12 + length / 10;  // The plain sum drifts.
        CHECK(Mismatch(kernel, {.fill = Spread(70), .ulps = ulps, .in_place = true}) == "");
        CHECK(Mismatch(kernel, {.fill = Spread(1e30), .ulps = ulps}) == "");
        CHECK(Mismatch(kernel, {.fill = OneOf({-kInfinity, 1}, length), .ulps = ulps}) == "");
        const Filler rare = OneOf({1, std::nan(""), kInfinity}, 4 * length);
        CHECK(Mismatch(kernel, {.fill = rare, .ulps = ulps}) == "");
      }
    }
  }
}

TEST_CASE("a softmax may leave its exponentials in place, beside each row's sum") {
  for (int64_t length : kLengths) {
    CAPTURE(length);
    BodyWriter w;
    const int x = w.Input(0, kF32);
    const int e = w.Apply(kExp, w.Apply(kSubF, x, w.Reduce(kMaximumF, x)));
    VectorNest kernel = DenseKernel({6, length}, w.Finish({e, w.Reduce(kAddF, e)}));
    kernel.outputs[1].strides = {1, 0};
    CHECK(Mismatch(kernel, {.fill = Spread(60), .ulps = 12, .in_place = true}) == "");
    CHECK(Mismatch(kernel, {.fill = OneOf({1, std::nan("")}, 2 * length), .in_place = true}) == "");
  }
}

TEST_CASE("a box large enough to be prefetched stays within its operands") {
  CHECK(Mismatch(Softmax({70, 131}, kMaximumF, true), {.fill = Spread(10), .ulps = 25}) == "");
}

TEST_CASE("layernorm is right with statistics in f32 and in f64") {
  for (int64_t length : {1, 7, 16, 33, 384, 771}) {
    for (ElementType statistics : {kF32, kF64}) {
      CAPTURE(length, statistics.ToString());
      CHECK(Mismatch(LayerNorm({6, length}, statistics), {.fill = Spread(2), .absolute = 1e-5}) ==
            "");
    }
  }
}

TEST_CASE("a row's bits do not depend on the rows around it") {
  const VectorUnit unit = EachUnit();
  constexpr int64_t kRows = 11;
  const int64_t length = GENERATE(13, 100, 384, 1000);
  std::vector<float> x(kRows * length);
  for (size_t i = 0; i < x.size(); ++i) x[i] = std::sin(static_cast<float>(i));
  std::vector<float> together(x.size());
  std::vector<float> apart(x.size());
  RunOn(Compile(LayerNorm({kRows, length}, kF32), unit),
        {x.data(), x.data(), x.data(), together.data()});
  const VectorKernel single = Compile(LayerNorm({1, length}, kF32), unit);
  for (int64_t row = 0; row < kRows; ++row) {
    RunOn(single, {&x[row * length], x.data(), x.data(), &apart[row * length]});
  }
  CHECK(together == apart);
}

TEST_CASE("dividing a row stays right where the reciprocal is out of range") {
  for (ElementType type : {kF32, kF64}) {
    BodyWriter w;
    const int x = w.Input(0, type);
    const int quotient = w.Apply(kDivF, x, w.Reduce(kMaximumF, x));
    const VectorNest kernel = DenseKernel({200, 3}, w.Finish({quotient}));
    const bool is_f32 = type == kF32;
    for (double limit : {is_f32 ? 1e-42 : 1e-315, 1.0, is_f32 ? 3.4e38 : 1.7e308}) {
      CHECK(Mismatch(kernel, {.fill = Spread(limit), .ulps = 2}) == "");
    }
    CHECK(Mismatch(kernel, {.ulps = 2}) == "");
  }
}

TEST_CASE("a quotient that is then rounded to a whole number is exact") {
  BodyWriter w;
  const int x = w.Input(0, kF32);
  const int floor = w.Apply(kFloor, w.Apply(kDivF, x, w.Reduce(kMaximumF, x)));
  CHECK(Mismatch(DenseKernel({200, 3}, w.Finish({floor})), {.fill = Spread(100)}) == "");
}

TEST_CASE("tables are read by rows, by strides and lane by lane") {
  constexpr int64_t kTableRows = 5;
  const Filler fill = [](int operand, ElementType type, Random& random) {
    return operand == 0 ? random() % kTableRows : AnyBits(operand, type, random);
  };
  for (ElementType type : {kI1, kF16, kF32, kF64}) {
    for (int64_t length : kLengths) {
      for (int64_t step : {0, 1, 3}) {
        for (bool same_along_row : {false, true}) {
          CAPTURE(type.ToString(), length, step, same_along_row);
          const int64_t width = (length + 1) * step + 1;
          BodyWriter w;
          const int row = w.CheckIndex(w.Input(0, kI64), kTableRows);
          const int column =
              w.Apply(kMulI, w.CheckIndex(w.Index(1), length + 2), w.Bits(kI64, step));
          const int offset = w.Apply(kAddI, w.Apply(kMulI, row, w.Bits(kI64, width)), column);
          VectorNest kernel = DenseKernel({6, length}, w.Finish({w.Load(0, type, offset)}));
          if (same_along_row) kernel.inputs[0].strides = {1, 0};
          CHECK(Mismatch(kernel,
                         {.fill = fill, .table_size = kTableRows * width, .first_index = 2}) == "");
        }
      }
    }
  }
}

TEST_CASE("a failed check shows its value, and stops the load that it guards") {
  const VectorUnit unit = EachUnit();
  for (int64_t length : kLengths) {
    BodyWriter w;
    const int index = w.Input(0, kI64);
    const int zero = w.Bits(kI64, 0);
    w.Assert(w.Apply(kLtU, zero, index), w.Index(0));  // Would fail in the lanes past the end.
    const int element = w.Load(0, kF32, w.CheckIndex(index, 4));
    const VectorKernel kernel = Compile(DenseKernel({length}, w.Finish({element})), unit);
    std::vector<float> table(4);
    std::vector<float> out(length);
    Dims indices(length, 3);
    const auto run = [&] { return RunOn(kernel, {indices.data(), table.data(), out.data()}); };
    CHECK(run().first == 0);
    for (int64_t position = 0; position < length; ++position) {
      CAPTURE(length, position);
      for (int64_t bad : {int64_t{4}, int64_t{-1}, int64_t{1} << 40}) {
        indices[position] = bad;
        CHECK(run() == std::pair(2, bad));
      }
      indices[position] = 0;
      CHECK(run() == std::pair(1, position));
      indices[position] = 3;
    }
  }
}

TEST_CASE("a reduction numbers its checks across its three bodies") {
  const VectorUnit unit = EachUnit();
  const auto body_checking = [](int64_t limit) {
    BodyWriter w;
    return w.Finish({w.CheckIndex(w.Input(0, kI64), limit)});
  };
  const VectorKernel kernel = Compile(VectorNest{{3},
                                                 1,
                                                 {{kI64, {0}}},
                                                 {},
                                                 {{kI64, {0}}},
                                                 body_checking(30),
                                                 body_checking(20),
                                                 body_checking(10)},
                                      unit);
  for (int64_t value : {5, 15, 25, 35}) {
    int64_t out = 0;
    CHECK(RunOn(kernel, {&value, &out}).first == (4 - value / 10) % 4);
  }
}

TEST_CASE("pools and depthwise convolutions reduce their windows") {
  for (int64_t channels : kLengths) {
    for (int64_t window : {3, 7}) {
      CAPTURE(channels, window);
      const Dims extents = {2, 5, channels, window, window};
      const int64_t line = (8 + window) * channels;
      const Operand image = {kF32, {2 * line, 2 * channels, 1, line, channels}};
      const Operand filter = {kF32, {0, 0, 1, window * channels, channels}};
      const auto pool = [](BodyWriter& w, int so_far) {
        return w.Apply(kMaximumF, so_far, w.Input(0, kF32));
      };
      const auto convolve = [](BodyWriter& w, int so_far) {
        return w.Apply(kAddF, so_far, w.Apply(kMulF, w.Input(0, kF32), w.Input(1, kF32)));
      };
      const VectorNest max_pool =
          Reduction(extents, 3, {image}, kF32, DoubleToBits(kF32, -kInfinity), pool);
      CHECK(Mismatch(max_pool, {.fill = OneOf({-1, -0.0, 0.0, 2, std::nan("")}, 40)}) == "");
      CHECK(Mismatch(Reduction(extents, 3, {image, filter}, kF32, 0, convolve),
                     {.fill = SmallWholeNumbers}) == "");
    }
  }
}

TEST_CASE("an integer matmul sums in registers") {
  const auto multiply_add = [](BodyWriter& w, int so_far) {
    const int a = w.Convert(kExtS, w.Input(0, kI8), kI32);
    return w.Apply(kAddI, so_far, w.Apply(kMulI, a, w.Convert(kExtS, w.Input(1, kI8), kI32)));
  };
  for (int64_t m : {1, 4, 9}) {
    for (int64_t n : {1, 15, 16, 49}) {
      for (int64_t k : {1, 5, 19}) {
        CAPTURE(m, n, k);
        CHECK(Mismatch(Reduction({m, n, k}, 2, {{kI8, {k, 0, 1}}, {kI8, {0, 1, n}}}, kI32, 0,
                                 multiply_add)) == "");
      }
    }
  }
}

TEST_CASE("argmax keeps the first of equal elements") {
  for (int64_t rows : {1, 8, 19, 40}) {
    for (int64_t length : {1, 4, 10, 67}) {
      CAPTURE(rows, length);
      BodyWriter start, step, finish;
      const int x = step.Input(0, kF32);
      const int best = step.Accumulator(0, kF32);
      const int wins = step.Apply(kLtF, best, x);
      const VectorNest kernel = {
          {rows, length},
          1,
          {{kF32, {length, 1}}},
          {},
          {{kI64, {1, 0}}},
          start.Finish({start.Float(kF32, -kInfinity), start.Bits(kI64, 0)}),
          step.Finish({step.Apply(kSelect, wins, x, best),
                       step.Apply(kSelect, wins, step.Index(1), step.Accumulator(1, kI64))}),
          finish.Finish({finish.Accumulator(1, kI64)})};
      CHECK(Mismatch(kernel, {.fill = SmallWholeNumbers}) == "");
    }
  }
}

TEST_CASE("a kernel says when it works one lane at a time") {
  const VectorUnit unit = EachUnit();
  const auto is_vectorized = [&](ScalarOp op) {
    BodyWriter w;
    return Compile(DenseKernel({64}, w.Finish({w.Apply(op, w.Input(0, kF32))})), unit).vectorized;
  };
  CHECK(is_vectorized(kExp));
  CHECK_FALSE(is_vectorized(kAcosh));
}

// Also checks that no page is writable and executable, and that the heap is not executable.
std::string PermissionsOf(const Code& code) {
  const auto start = reinterpret_cast<uintptr_t>(code.bytes().data());
  std::ifstream maps("/proc/self/maps");
  std::string found;
  for (std::string line; std::getline(maps, line);) {
    CAPTURE(line);
    const std::string permissions = line.substr(line.find(' ') + 1, 3);
    CHECK(permissions != "rwx");
    if (line.ends_with("[heap]")) CHECK(permissions == "rw-");
    if (std::stoull(line, nullptr, 16) <= start) found = permissions;
  }
  return found;
}

TEST_CASE("code is writable until its first call, and then only executable") {
  const auto returning = [](uint8_t number) {
    return Code(std::vector<uint8_t>{0xB8, number, 0, 0, 0, 0xC3});  // mov eax, number; ret
  };
  const Code first = returning(1);
  const Code second = returning(2);
  CHECK(PermissionsOf(second) == "rw-");
  CHECK(second.Call<int (*)()>() == 2);
  CHECK(PermissionsOf(second) == "r-x");
  const Code third = returning(3);
  CHECK(PermissionsOf(second) == "r-x");
  CHECK(third.Call<int (*)()>() == 3);
  CHECK(first.Call<int (*)()>() == 1);
}

}  // namespace
}  // namespace runir::jit
