#include "tests/plan/engine_support.h"

namespace runir::plan::testing {
namespace {

// Adds 100 to a vector, one tile at a time. The last tile may be short.
View AddByTiles(Builder& b, View vector, const Scalar& length, int64_t tile) {
  const auto body = [&](const Scalar& i, Values carried) -> Values {
    View whole = TakeView(carried[0]);
    const int64_t size = b.ReadInt(Min(length - i * tile, tile));
    const View part = b.Slice(whole, 0, i * tile, size);
    const View sum = Plus(b, part, Index(100));
    return {prim::Update(b, std::move(whole), part.layout, sum, part.shift)};
  };
  return TakeView(b.For(CeilingDiv(length, tile), {std::move(vector)}, body)[0]);
}

TEST_CASE("shapes computed through small constant tensors do not end the plan") {
  Engine engine([](Builder& b, Views in) -> Views {
    const View sizes = Plus(b, interp::ViewOf(Vector({1, 0})), Index(1));
    return {Plus(b, b.Slice(in[0], 0, Index(0), b.ReadInt(Sum(b, sizes))), Index(1))};
  });
  CHECK(engine.Check({Iota({5})}) == Ints{1, 2, 3});
  CHECK(engine.jit().statistics().plans == 1);
}

TEST_CASE("recording does not decode a large constant") {
  int64_t decoded = 0;
  const auto large = std::make_shared<Constant>(kI64, 1 << 24, [&](int64_t, int64_t n, void* out) {
    decoded += n;
    std::fill_n(static_cast<int64_t*>(out), n, 7);
  });
  Engine engine([&](Builder& b, const Views& in) -> Views {
    const View all = View::Of(large, {large->count()});
    Plus(b, all, Index(1));
    return {Plus(b, in[0], At(b, all, {Index(5)}))};
  });
  CHECK(IntsOf(engine.Run({Iota({2})})[0]) == Ints{7, 8});
  CHECK(decoded == 1);
}

TEST_CASE("a scalar loop is one step, whatever its trip count") {
  Engine engine([](Builder& b, Views in) -> Views {
    const Values pair = b.For(At(b, in[0]), {Index(0), Index(1)}, [](const Scalar&, Values v) {
      return Values{v[1], ScalarIn(v[0]) + ScalarIn(v[1])};
    });
    return {b.Splat(ScalarIn(pair[0]), {})};
  });
  CHECK(engine.Check({Number(10)}) == Ints{55});
  CHECK(engine.Check({Number(50)}) == Ints{12586269025});
  CHECK(engine.Check({Number(-3)}) == Ints{0});
  CHECK(engine.walks() == 1);
  CHECK(engine.jit().statistics().steps == 1);
}

TEST_CASE("loops and branches that hold nests are compiled once") {
  // Collatz steps, each of which adds to a vector.
  Engine engine([](Builder& b, Views in) -> Views {
    const auto test = [](Values v) { return std::pair(Ne(ScalarIn(v[0]), 1), v); };
    const auto body = [&](Values v) {
      const Scalar n = ScalarIn(v[0]);
      return b.If(
          Eq(n % 2, 0), v, [&](Values w) { return Values{n / 2, w[1]}; },
          [&](Values w) { return Values{n * 3 + 1, Plus(b, TakeView(w[1]), n)}; });
    };
    return {TakeView(b.While({At(b, in[0]), in[1]}, test, body)[1])};
  });
  CHECK(engine.Check({Number(6), Iota({3})}) == Ints{8, 9, 10});
  CHECK(engine.Check({Number(1), Iota({3})}) == Ints{0, 1, 2});
  engine.Check({Number(27), Iota({3})});
  CHECK(engine.walks() == 1);
  CHECK(engine.CountSteps("while") == 1);
  CHECK(engine.CountSteps("if") == 1);
}

TEST_CASE("carried values can trade places") {
  const bool with_nest = GENERATE(false, true);
  Engine engine([&](Builder& b, Views in) -> Views {
    Values out = b.For(At(b, in[0]), {in[1], in[2], Index(1), Index(2)}, [&](Scalar i, Values v) {
      View next = with_nest ? Plus(b, TakeView(v[0]), i) : Put(b, TakeView(v[0]), i % 3, i);
      return Values{v[1], next, v[3], v[2]};
    });
    return {TakeView(out[0]), TakeView(out[1]), b.Splat(ScalarIn(out[2]), {})};
  });
  for (const int trips : {0, 1, 2, 7}) engine.Check({Number(trips), Iota({3}), Vector({9, 8, 7})});
}

TEST_CASE("an uneven last tile is a second piece, and the loop is not unrolled") {
  Engine engine([](Builder& b, Views in) -> Views {
    return {AddByTiles(b, in[0], Index(in[0].count()), 8)};
  });
  CHECK(engine.Check({Iota({1003})})[1002] == 1102);
  CHECK(engine.CountSteps("for") == 1);
  CHECK(engine.jit().statistics().plans == 1);
  CHECK(engine.jit().statistics().steps < 8);
}

TEST_CASE("tiles within uneven tiles are recorded as loops") {
  Engine engine([](Builder& b, Views in) -> Views {
    const auto outer = [&](const Scalar& i, Values carried) {
      const Scalar left = Min(Index(1003) - i * 100, 100);
      return b.For(CeilingDiv(left, 8), std::move(carried), [&](const Scalar& j, Values v) {
        View whole = TakeView(v[0]);
        const View part = b.Slice(whole, 0, i * 100 + j * 8, b.ReadInt(Min(left - j * 8, 8)));
        const View sum = Plus(b, part, i);
        return Values{prim::Update(b, std::move(whole), part.layout, sum, part.shift)};
      });
    };
    return {TakeView(b.For(Index(11), {in[0]}, outer)[0])};
  });
  CHECK(engine.Check({Iota({1003})})[1002] == 1012);
  CHECK(engine.CountSteps("for") == 2);
  CHECK(engine.jit().statistics().plans == 1);
}

TEST_CASE("a tile size that needs an argument is read before the loop") {
  Engine engine(
      [](Builder& b, Views in) -> Views { return {AddByTiles(b, in[0], At(b, in[1]), 4)}; });
  CHECK(engine.Check({Iota({500}), Number(499)})[499] == 499);
  CHECK(engine.jit().statistics().plans <= 3);
  CHECK(engine.CountSteps("for") == 1);
}

TEST_CASE("a size that changes with every iteration unrolls the loop") {
  Engine engine([](Builder& b, Views in) -> Views {
    const Values total = b.For(Index(20), {Index(0)}, [&](const Scalar& i, Values v) {
      return Values{ScalarIn(v[0]) + Sum(b, b.Slice(in[0], 0, Index(0), b.ReadInt(i + 1)))};
    });
    return {b.Splat(ScalarIn(total[0]), {})};
  });
  CHECK(engine.Check({Iota({20})}) == Ints{19 * 20 * 21 / 6});
}

TEST_CASE("a carried tensor may change shape") {
  Engine engine([](Builder& b, Views in) -> Views {
    Values grown = b.For(At(b, in[0]), {in[1]}, [&](const Scalar& i, Values v) {
      return Values{prim::Concat(b, Views{TakeView(v[0]), b.Splat(i.WithType(kI64), {1})}, 0)};
    });
    return {TakeView(grown[0])};
  });
  CHECK(engine.Check({Number(3), Vector({9})}) == Ints{9, 0, 1, 2});
  CHECK(engine.Check({Number(1), Vector({9})}) == Ints{9, 0});
}

TEST_CASE("what follows a read is cached under the value, and no effect happens twice") {
  Ints log;
  Engine engine([&](Builder& b, Views in) -> Views {
    const View more = Plus(b, in[0], Index(1));
    Log(b, log, At(b, more, {Index(0)}));
    const View head = b.Slice(more, 0, Index(0), b.ReadInt(At(b, more, {Index(0)})));
    Log(b, log, Sum(b, head));
    return {b.Slice(more, 0, Index(0), b.ReadInt(At(b, more, {Index(1)})))};
  });
  CHECK(IntsOf(engine.Run({Vector({1, 2, 5})})[0]) == Ints{2, 3, 6});
  CHECK(IntsOf(engine.Run({Vector({1, 0, 5})})[0]) == Ints{2});
  CHECK(IntsOf(engine.Run({Vector({2, 1, 5})})[0]) == Ints{3, 2});
  CHECK(engine.walks() == 3);
  CHECK(IntsOf(engine.Run({Vector({1, 2, 8})})[0]) == Ints{2, 3, 9});
  CHECK(engine.walks() == 3);
  CHECK(log == Ints{2, 5, 2, 3, 3, 11, 2, 5});
}

TEST_CASE("a loop that reads data runs directly, past the depth that is cached") {
  Engine engine([](Builder& b, Views in) -> Views {
    Values out = b.For(Index(600), {in[0]}, [&](const Scalar& i, Values v) {
      const int64_t size = b.ReadInt(At(b, std::get<View>(v[0]), {i}) % 3 + 1);
      const Scalar sum = Sum(b, b.Slice(std::get<View>(v[0]), 0, i, size));
      return Values{Put(b, TakeView(v[0]), i + 1, sum % 1000)};
    });
    return {TakeView(out[0])};
  });
  engine.Check({Iota({604})});
  engine.Check({Iota({604})});
  CHECK(engine.jit().Describe().size() <= 256);
}

TEST_CASE("a very long trace runs in pieces, and is not cached") {
  Engine engine([](Builder& b, Views in) -> Views {
    Scalar sum = At(b, in[0]);
    for (int64_t i = 1; i <= 300'000; ++i) sum = sum + i;
    return {b.Splat(sum, {})};
  });
  CHECK(engine.Check({Number(1)}) == Ints{45'000'150'001});
  CHECK(engine.jit().Describe().empty());
}

TEST_CASE("recursion under a run-time condition ends") {
  std::function<Scalar(Builder&, const Scalar&)> factorial = [&](Builder& b, const Scalar& n) {
    b.set_origin({.offset = 1});
    return ScalarIn(b.If(
        Le(n, 1), {}, [](const Values&) { return Values{Index(1)}; },
        [&](const Values&) { return Values{n * factorial(b, n - 1)}; })[0]);
  };
  Engine engine(
      [&](Builder& b, Views in) -> Views { return {b.Splat(factorial(b, At(b, in[0])), {})}; });
  CHECK(engine.Check({Number(10)}) == Ints{3628800});
}

TEST_CASE("a fault found when planning comes after earlier faults and effects") {
  Ints log;
  Engine engine([&](Builder& b, Views in) -> Views {
    b.Assert(Gt(At(b, in[0]), 0), "not positive: {}", At(b, in[0]));
    Log(b, log, At(b, in[0]));
    b.Assert(Scalar::Bool(false), "always");
    return {};
  });
  CHECK(engine.ErrorOf({Number(-4)}) == "not positive: -4");
  CHECK(engine.ErrorOf({Number(4)}) == "always");
  CHECK(log == Ints{4});
}

TEST_CASE("a region fails only if it is reached") {
  const bool by_assert = GENERATE(false, true);
  Engine engine([&](Builder& b, Views in) -> Views {
    const auto fail = [&](Values v) {
      if (!by_assert) FailUnsupported("reached");
      b.Assert(Scalar::Bool(false), "reached");
      return v;
    };
    b.If(Eq(At(b, in[0]), 1), {}, fail, [](Values v) { return v; });
    return in;
  });
  CHECK(engine.Check({Number(0)}) == Ints{0});
  CHECK(engine.ErrorOf({Number(1)}) == "reached");
}

TEST_CASE("a slice at a run-time offset is checked before it is read, even if it is dead") {
  const bool dead = GENERATE(false, true);
  Engine engine([&](Builder& b, Views in) -> Views {
    const View first = Plus(b, in[0], Index(1));
    const View slice = Plus(b, b.Slice(first, 0, At(b, in[1]), 2), Index(1));
    return {dead ? first : slice};
  });
  engine.Check({Iota({5}), Number(3)});
  CHECK(engine.ErrorOf({Iota({5}), Number(int64_t{1} << 40)}).find("out of bounds") !=
        std::string::npos);
}

TEST_CASE("scalar work between nests does not keep them from fusing") {
  Engine engine([](Builder& b, Views in) -> Views {
    View x = in[0];
    for (int i = 2; i < 6; ++i) x = Plus(b, x, At(b, in[1]) * i);
    Plus(b, x, At(b, x, {Index(0)}));  // Dead.
    return {x};
  });
  CHECK(engine.Check({Iota({3}), Number(10)}) == Ints{140, 141, 142});
  CHECK(engine.jit().statistics().steps == 2);
}

TEST_CASE("a value behind a barrier is a run-time operand") {
  Engine engine([](Builder& b, const Views&) -> Views {
    prim::Value vector = b.Barrier(interp::ViewOf(Iota({3})));
    return {Plus(b, TakeView(vector), ScalarIn(b.Barrier(Index(4))))};
  });
  CHECK(engine.Check({}) == Ints{4, 5, 6});
  CHECK(engine.CountSteps("map") == 1);
}

}  // namespace
}  // namespace runir::plan::testing
