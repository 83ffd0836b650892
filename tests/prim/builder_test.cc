#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/primitives.h"

namespace runir::prim {
namespace {

using primitives::Interpret;
using primitives::Ints;
using primitives::IntsOf;
using primitives::IntView;

Scalar At(Builder& b, const View& vector, const Scalar& index) {
  return b.Extract(vector, {&index, 1});
}

// Keeps the nests that it is given, and runs each loop's body once, as a planner does.
class Recorder final : public Backend {
 public:
  struct Abandon {};

  bool records() const override { return true; }
  Scalar Apply(ScalarOp, ElementType type, Scalars) override { return Unknown(type); }
  void Assert(const Scalar&, const Check& check, const Scalar&) override {
    checks.push_back(check);
  }
  Scalar CheckIndex(const Scalar& index, int64_t, const Check&) override { return index; }
  std::vector<View> RunNest(Nest nest) override {
    nests.push_back(std::move(nest));
    return {Unknown(nests.back().outputs[0].init.shape())};
  }
  Scalar Extract(const View& from, const Scalar&) override { return Unknown(from.type); }
  View Insert(View into, const Scalar&, const Scalar&) override { return Unknown(into.shape()); }
  View ToView(const Scalar&) override { return Unknown(Dims{}); }
  View Order(const View& keys, int64_t) override { return keys; }
  std::vector<View> Call(const HostCall&, std::span<const View>) override { return {}; }
  Value Barrier(Value value) override { return value; }
  Scalar Read(const Scalar&) override { throw Abandon{}; }
  Values For(const Scalar&, Values carried, LoopBody body) override {
    carried_counts.push_back(std::ssize(carried));
    return body(Unknown(kIndex), std::move(carried));
  }
  const CallEnvironment& environment() const override { return environment_; }

  Scalar Unknown(ElementType type) {
    return Scalar::AtRunTime(builder(), type, std::make_shared<Storage>(1));
  }
  static View Unknown(const Dims& shape) {
    return {kI64, std::make_shared<Storage>(ElementCount(shape)), Layout::RowMajor(shape)};
  }

  std::vector<Nest> nests;
  std::vector<Check> checks;
  Ints carried_counts;

 private:
  CallEnvironment environment_;
};

TEST_CASE("a body folds, shares and drops instructions") {
  Recorder recorder;
  Builder b(recorder);
  const View inputs[] = {Recorder::Unknown(Dims{4}), Recorder::Unknown(Dims{4}),
                         b.Splat(Scalar::Int(kI64, 2), {4})};
  Map(b, inputs, kI64, [](Scalars x) {
    Abs(x[0]);
    const Scalar first = (x[1] + 0) * (x[2] + 1);
    return first - 3 * x[1];
  });
  CHECK(recorder.nests[0].inputs.size() == 1);
  CHECK(recorder.nests[0].body.ToString() ==
        "%0 = input 0 : i64\n%1 = constant 3 : i64\n%2 = muli %0 %1 : i64\n"
        "%3 = subi %2 %2 : i64\nyield %3\n");
}

TEST_CASE("an affine index is a strided input, and any other is a checked load") {
  Recorder recorder;
  Builder b(recorder);
  const View table = Recorder::Unknown(Dims{10});
  const Scalar outside = recorder.Unknown(kIndex);
  Generate(b, {4}, kI64, [&](Scalars i) { return At(b, table, 9 - 2 * i[0]); });
  Generate(b, {4}, kI64, [&](Scalars i) { return At(b, table, i[0] + outside); });
  Generate(b, {4}, kI64, [&](Scalars i) { return At(b, table, Min(i[0] * 4, 9)); });
  CHECK(recorder.nests[0].inputs.at(0).layout == Layout{{4}, {-2}, 9});
  CHECK(recorder.nests[0].tables.empty());
  CHECK(recorder.nests[1].inputs.at(0).layout.strides == Dims{0});
  CHECK(recorder.nests[1].body.checks.size() == 1);
  CHECK(recorder.nests[2].tables.size() == 1);
  CHECK(recorder.nests[2].body.checks.empty());
}

TEST_CASE("a recorded access that must fail is a check, not an error") {
  Recorder recorder;
  Builder b(recorder);
  CHECK(At(b, IntView({2}, {1, 2}), Scalar::Index(2)).known());
  CHECK(b.Slice(IntView({2}, {1, 2}), 0, Scalar::Index(1), 5).shape() == Dims{5});
  CHECK(recorder.checks.size() == 2);
}

TEST_CASE("a recorded loop carries the live buffers, and an abandoned one restores them") {
  Recorder recorder;
  Builder b(recorder);
  const BufferPtr buffer = b.NewBuffer(IntView({2}, {1, 2}));
  b.NewBuffer(IntView({1}, {3}));
  const auto body = [&](const Scalar& counter, Values carried) {
    b.Modify(buffer, [&](View old) { return b.Insert(std::move(old), {&counter, 1}, counter); });
    Generate(b, {2}, kI64, [&](Scalars) { return b.Read(counter); });
    return carried;
  };
  CHECK_THROWS_AS(b.For(Scalar::Index(2), {}, body), Recorder::Abandon);
  CHECK(recorder.carried_counts == Ints{1});
  CHECK_FALSE(b.in_body());
  CHECK(IntsOf(b.Contents(buffer)) == Ints{1, 2});
}

TEST_CASE("nothing fails in the branch that a point does not take") {
  const View table = IntView({3}, {5, 6, 7});
  const auto padded = [&](int64_t limit) {
    return Interpret([&](Builder& b) {
      return Generate(b, {5}, kI64, [&](Scalars i) {
        return std::get<Scalar>(b.If(
            Lt(i[0], limit), {},
            [&](const Values&) -> Values {
              b.Assert(Lt(i[0], 4), "too far");
              return {At(b, table, i[0])};
            },
            [&](const Values&) -> Values { return {Scalar::Int(kI64, -1)}; })[0]);
      });
    });
  };
  CHECK(padded(3) == Ints{5, 6, 7, -1, -1});
  CHECK_THROWS_WITH(padded(5), "index 3 is out of bounds for a dimension of size 3");
}

TEST_CASE("a loop in a body gives the same whether it is short, long or depends on the point") {
  const int64_t fixed = GENERATE(0, 3, 1000, -1);
  const Ints sums = Interpret([&](Builder& b) {
    const View input = IntView({2, 2}, {1, 2, 3, 4});
    return Reduce(b, {&input, 1}, Dims{0}, Scalar::Int(kI64, 100),
                  [&](const Scalar& so_far, Scalars x) {
                    return std::get<Scalar>(b.For(fixed < 0 ? x[0] : Scalar::Index(fixed), {so_far},
                                                  [&](const Scalar&, Values v) -> Values {
                                                    return {std::get<Scalar>(v[0]) + x[0]};
                                                  })[0]);
                  });
  });
  CHECK(sums == (fixed < 0 ? Ints{110, 120} : Ints{100 + 4 * fixed, 100 + 6 * fixed}));
}

TEST_CASE("a nest with no points gives its init") {
  CHECK(Interpret([](Builder& b) {
          const View empty = IntView({2, 0}, {});
          return Reduce(b, {&empty, 1}, Dims{1}, Scalar::Int(kI64, 7),
                        [](const Scalar&, Scalars x) { return x[0]; });
        }) == Ints{7, 7});
}

TEST_CASE("mismatched operands are described") {
  const View three = IntView({3}, {1, 2, 3});
  CHECK_THROWS_WITH(Interpret([&](Builder& b) {
                      return Map(b, {&three, 1}, kF32, [](Scalars x) { return x[0]; });
                    }),
                    "expected an element of type f32, but got i64");
  CHECK_THROWS_WITH(
      Interpret([&](Builder& b) { return Update(b, three, Layout::RowMajor({2}), three); }),
      "an input has the shape [3], but the loops have the extents [2]");
  CHECK_THROWS_AS(Interpret([&](Builder& b) {
                    return Update(b, three, three.layout, three, Scalar::Index(1));
                  }),
                  Error);
  CHECK_THROWS_WITH(Interpret([&](Builder& b) { return b.Slice(three, 0, Scalar::Index(2), 2); }),
                    "a slice of size 2 and stride 1 at offset 2 is out of bounds for a dimension "
                    "of size 3");
}

TEST_CASE("earlier contents of a buffer do not change when it is written") {
  CHECK(Interpret([](Builder& b) {
          const BufferPtr buffer = b.NewBuffer(Zeros(b, kI64, {2}));
          const View before = b.Contents(buffer);
          const Scalar one = Scalar::Index(1);
          b.Modify(buffer, [&](View old) { return b.Insert(std::move(old), {&one, 1}, one); });
          CHECK(b.WasWritten(buffer));
          return Concat(b, std::vector{before, b.Contents(buffer)}, 0);
        }) == Ints{0, 0, 0, 1});
}

TEST_CASE("padding adds and crops") {
  const auto pad = [](const Dims& low, const Dims& high) {
    return Interpret([&](Builder& b) {
      return Pad(b, IntView({2, 2}, {1, 2, 3, 4}), low, high, Scalar::Int(kI64, 9));
    });
  };
  CHECK(pad({1, 0}, {0, 1}) == Ints{9, 9, 9, 1, 2, 9, 3, 4, 9});
  CHECK(pad({-1, 1}, {0, -1}) == Ints{9, 3});
  CHECK(pad({0, -3}, {0, 2}) == Ints{9, 9});
}

TEST_CASE("a scan runs along either axis") {
  const int axis = GENERATE(0, 1);
  CHECK(Interpret([&](Builder& b) {
          return Scan(b, IntView({2, 3}, {1, 2, 3, 4, 5, 6}), axis,
                      [](const Scalar& so_far, const Scalar& x) { return so_far * 10 + x; });
        }) == (axis == 0 ? Ints{1, 2, 3, 14, 25, 36} : Ints{1, 12, 123, 4, 45, 456}));
}

TEST_CASE("a sort agrees with std::stable_sort") {
  const int64_t length = GENERATE(0, 1, 2, 3, 8, 9, 37);
  Ints keys(length);
  Ints order(length);
  std::iota(order.begin(), order.end(), 0);
  for (int64_t i = 0; i < length; ++i) keys[i] = (i * 7 + 3) % 5;
  const Ints sorted = Interpret([&](Builder& b) {
    const View views[] = {IntView({length}, keys), IntView({length}, order)};
    return Reorder(b, views[1], 0, OrderByComparison(b, views, 0, [](Scalars x, Scalars y) {
                     return Lt(x[0], y[0]);
                   }));
  });
  std::ranges::stable_sort(order, {}, [&](int64_t i) { return keys[i]; });
  CHECK(sorted == order);
}

TEST_CASE("a packed bitcast takes the lowest bits first") {
  const auto recast = [](int bits, int64_t count) {
    return Interpret([&](Builder& b) {
      const Scalar bytes[] = {Scalar::Int(kI8, 0x21), Scalar::Int(kI8, 0xc3), Scalar::Int(kI8, 5)};
      return BitcastPacked(b, FromElements(b, kI8, {3}, bytes), ElementType::Unsigned(bits),
                           {count});
    });
  };
  CHECK(recast(4, 6) == Ints{1, 2, 3, 0xc, 5, 0});
  CHECK(recast(24, 1) == Ints{0x05c321});
  CHECK(recast(12, 2) == Ints{0x321, 0x05c});
  CHECK(recast(3, 8) == Ints{1, 4, 4, 1, 4, 3, 1, 0});
  CHECK_THROWS_AS(recast(16, 2), Error);
}

}  // namespace
}  // namespace runir::prim
