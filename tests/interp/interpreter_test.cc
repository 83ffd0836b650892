#include <random>

#include "runtime/thread_pool.h"
#include "src/interp/row_functions.h"
#include "tests/support/catch.h"
#include "tests/support/primitives.h"
#include "tests/support/scalar_samples.h"

namespace runir::interp {
namespace {

using prim::Builder;
using prim::Layout;
using prim::Scalar;
using prim::Scalars;
using prim::View;
using primitives::Interpret;
using primitives::Ints;
using primitives::IntsOf;
using primitives::IntView;

// Runs a row function with operand `single`, if any, held at its first edge value.
int CountWrong(const samples::TypedOp& op, RowFunction function, int single) {
  std::vector<std::vector<uint64_t>> columns = samples::EdgeOperands(op);
  const int64_t count = std::ssize(columns[0]);
  if (single >= 0) columns[single].assign(count, DoubleToBits(op.operand, 3));
  std::vector<std::vector<uint64_t>> rows(4, std::vector<uint64_t>(count));
  for (int k = 0; k < 3; ++k) {
    for (int64_t i = 0; i < (k == single ? 1 : count); ++i) {
      StoreBits(rows[k].data(), i, op.TypeOf(k).bytes(), columns[k][i]);
    }
  }
  function({op.op, op.result, op.operand}, count, rows[3].data(), rows[0].data(), rows[1].data(),
           rows[2].data());
  int wrong = 0;
  for (int64_t i = 0; i < count; ++i) {
    wrong += !samples::SameElement(
        op.result, LoadBits(rows[3].data(), i, op.result.bytes()),
        prim::Evaluate(op.op, op.result, op.operand, columns[0][i], columns[1][i], columns[2][i]));
  }
  return wrong;
}

TEST_CASE("row functions give what Evaluate gives") {
  for (const samples::TypedOp& op : samples::AllTypedOps()) {
    CAPTURE(op.ToString());
    const RowOp row_op{op.op, op.result, op.operand};
    CHECK(CountWrong(op, FindRowFunction(row_op), -1) == 0);
    for (const int single : {0, 1}) {
      if (const RowFunction function = FindRowFunction(row_op, single)) {
        CHECK(CountWrong(op, function, single) == 0);
      }
    }
  }
}

// Any strides at all, so outputs may reduce, overlap themselves or leave gaps.
Layout RandomLayout(std::mt19937& random, const Dims& extents, int64_t& capacity) {
  Layout layout{extents, Dims(extents.size())};
  Dims axes(extents.size());
  std::iota(axes.begin(), axes.end(), 0);
  std::shuffle(axes.begin(), axes.end(), random);
  capacity = 1;
  for (const int64_t axis : axes) {
    const int64_t choices[] = {0, 1, capacity, capacity, capacity, capacity + 1, -capacity};
    const int64_t stride = layout.strides[axis] = choices[random() % 7];
    capacity += std::abs(stride) * (extents[axis] - 1);
    if (stride < 0) layout.offset -= stride * (extents[axis] - 1);
  }
  return layout;
}

int64_t PositionOf(const Layout& layout, int64_t point) {
  int64_t position = layout.offset;
  for (int axis = layout.rank() - 1; axis >= 0; --axis) {
    position += point % layout.shape[axis] * layout.strides[axis];
    point /= layout.shape[axis];
  }
  return position;
}

TEST_CASE("a nest gives what plain loops in source order give, on any strides and threads") {
  const int seed = GENERATE(range(0, 300));
  std::mt19937 random(seed);
  Dims extents(random() % 4);
  for (int64_t& extent : extents) extent = 1 + random() % 6;
  extents.insert(extents.begin() + random() % (extents.size() + 1), 1 + random() % 1100);
  std::vector<Layout> layouts;
  std::vector<Ints> arrays;
  for (int i = 0; i < 3; ++i) {
    int64_t capacity = 0;
    layouts.push_back(RandomLayout(random, extents, capacity));
    arrays.emplace_back(capacity);
    for (int64_t& element : arrays.back()) element = random() % 1000;
  }

  // The order of the steps shows in both results. On some seeds they trade accumulators.
  const auto step = [seed](auto x, auto first, auto second, auto index) {
    return seed % 3 == 0   ? std::vector{second, (first * 3 + x) & 0xfffff}
           : seed % 3 == 1 ? std::vector{(first * 3 + x + index) & 0xfffff, x}
                           : std::vector{index, x};
  };
  ThreadPool pool(1 + seed % 4);
  const Ints got = Interpret(
      [&](Builder& b) {
        const auto whole = [&](int i) { return IntView({std::ssize(arrays[i])}, arrays[i]); };
        return prim::Concat(b,
                            b.BuildNest(extents, {whole(0).With(layouts[0])},
                                        {{whole(1), layouts[1]}, {whole(2), layouts[2]}},
                                        [&](const Builder::Point& p) {
                                          return step(p.inputs[0], p.accumulators[0],
                                                      p.accumulators[1], p.indices.back());
                                        }),
                            0);
      },
      {.pool = &pool});

  for (int64_t point = 0; point < ElementCount(extents); ++point) {
    const auto at = [&](int i) -> int64_t& { return arrays[i][PositionOf(layouts[i], point)]; };
    const Ints next = step(at(0), at(1), at(2), point % extents.back());
    at(1) = next[0];
    at(2) = next[1];
  }
  arrays[1].insert(arrays[1].end(), arrays[2].begin(), arrays[2].end());
  CAPTURE(seed);
  CHECK((got == arrays[1]));
}

TEST_CASE("the fault that comes first in source order is the one reported") {
  ThreadPool pool(GENERATE(1, 3));
  const auto build = [](Builder& b) {
    return prim::Generate(b, {100000, 3}, kI64, [&](Scalars i) {
      const Scalar point = i[0] * 3 + i[1];
      b.Assert(Lt(point, 200001), "early check at {}", point);
      b.Assert(Ne(point, 200000), "late check at {}", point);
      return point;
    });
  };
  CHECK_THROWS_WITH(Interpret(build, {.pool = &pool}), "late check at 200000");
}

TEST_CASE("poison is noted once for each place") {
  std::vector<int64_t> places;
  const CallEnvironment environment{
      .note = [&](Origin origin, std::string_view) { places.push_back(origin.offset); }};
  const Ints shifted = Interpret(
      [](Builder& b) {
        b.set_origin({10});
        for (const double value : {127.9, 128.0, 1e9}) {
          b.Convert(prim::ScalarOp::kFToS, Scalar::Float(kF32, value), kI8);
        }
        const View amounts = IntView({3}, {1, 64, 65});
        return prim::Map(b, {&amounts, 1}, kI64, [&](Scalars x) {
          b.set_origin({20});
          const Scalar harmless = x[0] << Min(x[0], 1);
          b.set_origin({30});
          return harmless << x[0];
        });
      },
      environment);
  CHECK(shifted == Ints{4, 0, 0});
  CHECK(places == Ints{10, 30});
}

TEST_CASE("an insert works in place, but never on an argument") {
  const View argument = IntView({2}, {1, 2});
  std::vector<Tensor> results;
  MakeExecutable([](Builder& b, std::vector<View> arguments) {
    const Scalar zero;
    View once = b.Insert(std::move(arguments[0]), {&zero, 1}, Scalar::Index(5));
    const prim::Storage* storage = once.storage.get();
    View twice = b.Insert(std::move(once), {&zero, 1}, Scalar::Index(6));
    CHECK(twice.storage.get() == storage);
    return std::vector{twice, twice};
  })->Run(std::vector{ToTensor(argument)}, results, {});
  CHECK(IntsOf(argument) == Ints{1, 2});
  CHECK(IntsOf(ViewOf(results[0])) == Ints{6, 2});
  CHECK(results[0].data() != results[1].data());
}

TEST_CASE("a result goes into the caller's tensor, if that fits") {
  const auto identity = MakeExecutable([](Builder&, std::vector<View> views) { return views; });
  const std::vector arguments = {ToTensor(IntView({2}, {1, 2}))};
  const Tensor given = AllocateTensor(kI64, Dims{2});
  std::vector results = {given};
  identity->Run(arguments, results, {});
  CHECK(IntsOf(ViewOf(given)) == Ints{1, 2});
  results = {AllocateTensor(kI64, Dims{3})};
  CHECK_THROWS_WITH(identity->Run(arguments, results, {}),
                    "result 0 is a 2xi64, but the tensor given for it is a 3xi64");
}

TEST_CASE("a long reduction stops at its deadline") {
  const auto build = [](Builder& b) {
    const View ones = b.Splat(Scalar::Int(kI64, 1), {1L << 50});
    return prim::Reduce(b, {&ones, 1}, Dims{0}, Scalar::Int(kI64, 0),
                        [](const Scalar& so_far, Scalars x) { return so_far + x[0]; });
  };
  const auto soon = std::chrono::steady_clock::now() + std::chrono::milliseconds(5);
  CHECK_THROWS_WITH(Interpret(build, {.deadline = soon}), "the time limit was reached");
}

}  // namespace
}  // namespace runir::interp
