// Every value of each float of up to 8 bits, on both engines. What is expected follows from the
// values that small_floats.txt lists, and owes nothing to the table of formats.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "runtime/float_format.h"
#include "tests/api/support.h"

namespace runir {
namespace {

using Reals = std::vector<double>;

class ListedFloat {
 public:
  explicit ListedFloat(std::string_view name) : name_(name) {
    std::ifstream file("tests/api/small_floats.txt");
    for (std::string line, word; std::getline(file, line);) {
      std::istringstream words(line);
      if (!(words >> word) || word != name) continue;
      while (words >> word) values_.push_back(std::strtof(word.c_str(), nullptr));
    }
    REQUIRE(values_.size() == size_t{1} << type().bits);
    for (const double value : values_) {
      if (std::isfinite(value) && !std::signbit(value)) steps_.push_back(value);
    }
    const double largest = steps_.back();
    has_negative_ = Has(-1);
    has_negative_zero_ = Has(-0.0);
    has_infinity_ = Has(INFINITY);
    has_nan_ = Has(NAN);
    steps_.push_back(Has(0) ? 2 * largest - steps_.end()[-2] : 2 * largest);
  }

  ElementType type() const { return *ElementType::Parse(name_); }
  const Reals& values() const { return values_; }
  // The magnitudes in order, and then the first that is too large.
  const Reals& steps() const { return steps_; }

  static bool Same(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
  }

  double Round(double value) const {
    if (std::isnan(value) || (value < 0 && !has_negative_)) return has_nan_ ? NAN : 0;
    double size = Nearest(std::abs(value));
    if (size == steps_.back()) size = has_infinity_ ? INFINITY : has_nan_ ? NAN : steps_.end()[-2];
    return !has_negative_ || (size == 0 && !has_negative_zero_) ? size : std::copysign(size, value);
  }

  // Runs a function in whose text $T is this type, and $B the integer of its width.
  std::vector<Tensor> Run(Engine engine, const std::string& text,
                          const std::vector<Tensor>& inputs) const {
    const std::string bits = "i" + std::to_string(type().bits);
    const Function function = Compile(absl::StrReplaceAll(text, {{"$T", name_}, {"$B", bits}}),
                                      {.engine = engine, .make_up_missing = true});
    return Ok(function.Call(inputs));
  }

  // A tensor of this type, whose bit patterns count up and wrap.
  Tensor Patterns(const std::vector<int64_t>& shape) const {
    const Tensor tensor = Ok(Tensor::Zeros(type(), shape));
    size_t next = 0;
    for (uint8_t& bits : tensor.elements<uint8_t>()) bits = next++ % values_.size();
    return tensor;
  }
  Tensor AllPatterns() const { return Patterns({std::ssize(values_)}); }

 private:
  bool Has(double value) const {
    return std::ranges::any_of(values_, [&](double listed) { return Same(listed, value); });
  }

  double Nearest(double size) const {
    const auto above = std::ranges::lower_bound(steps_, size);
    if (above == steps_.begin()) return steps_.front();
    if (above == steps_.end()) return steps_.back();
    const double gap = above[0] - above[-1];
    if (size - above[-1] == gap / 2)
      return std::fmod(above[-1] / gap, 2) == 0 ? above[-1] : above[0];
    return size - above[-1] < gap / 2 ? above[-1] : above[0];
  }

  std::string name_;
  Reals values_;
  Reals steps_;
  bool has_negative_ = false;
  bool has_negative_zero_ = false;
  bool has_infinity_ = false;
  bool has_nan_ = false;
};

void ForEachSmallFloat(const std::function<void(const ListedFloat&, Engine)>& check) {
  const Engine engine = EachEngine();
  for (const FloatFormat& format : kFloatFormats) {
    CAPTURE(format.name, engine);
    if (format.type.bits <= 8) check(ListedFloat(format.name), engine);
  }
}

void CheckEach(const Tensor& actual, const std::function<double(int64_t)>& expected) {
  int64_t wrong = 0;
  while (wrong < actual.element_count() &&
         ListedFloat::Same(actual.GetDouble(wrong), expected(wrong)))
    ++wrong;
  if (wrong < actual.element_count()) {
    FAIL_CHECK("element " << wrong << " is " << actual.GetDouble(wrong) << ", not "
                          << expected(wrong));
  }
  CHECK(actual.element_count() > 0);
}

TEST_CASE("each bit pattern of a small float has its value") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    const Tensor patterns = listed.AllPatterns();
    const std::vector<Tensor> results = listed.Run(engine, R"(
      func.func @main(%x: tensor<?x$T>) -> (tensor<?xf32>, tensor<?xf64>, tensor<?xbf16>, tensor<?x$B>, tensor<?xi1>) {
        %0 = arith.extf %x : tensor<?x$T> to tensor<?xf32>
        %1 = arith.extf %x : tensor<?x$T> to tensor<?xf64>
        %2 = arith.extf %x : tensor<?x$T> to tensor<?xbf16>
        %3 = arith.bitcast %x : tensor<?x$T> to tensor<?x$B>
        %4 = math.isfinite %x : tensor<?x$T>
        return %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<?xf64>, tensor<?xbf16>, tensor<?x$B>, tensor<?xi1>
      })",
                                                   {patterns});
    for (const Tensor& widened :
         {results[0], results[1], results[2], Value(FormatTensor(patterns))}) {
      CheckEach(widened, [&](int64_t i) { return listed.values()[i]; });
    }
    CHECK(std::ranges::equal(results[3].elements<uint8_t>(), patterns.elements<uint8_t>()));
    CheckEach(results[4], [&](int64_t i) { return std::isfinite(listed.values()[i]); });
  });
}

// Each value, each tie, and the nearest values of T on both sides of them.
template <typename T>
std::vector<T> HardToRound(const ListedFloat& listed) {
  std::vector<T> inputs = {NAN, INFINITY, -INFINITY, 1e30, -1e30, 1e-44, -1e-44};
  double previous = 0;
  for (const double step : listed.steps()) {
    for (const T x : {T(step), T((previous + step) / 2)}) {
      for (const T near : {x, std::nextafter(x, T{0}), std::nextafter(x, T{INFINITY})}) {
        inputs.insert(inputs.end(), {near, -near});
      }
    }
    previous = step;
  }
  return inputs;
}

template <typename T>
void CheckRounding(const ListedFloat& listed, Engine engine, ElementType from) {
  std::vector<T> inputs = HardToRound<T>(listed);
  // The last result comes from a loop of scalars.
  const std::string text = absl::StrReplaceAll(R"(
    func.func @main(%x: tensor<?x$F>) -> (tensor<?x$T>, tensor<?x$F>, tensor<?x$F>) {
      %narrow = arith.truncf %x : tensor<?x$F> to tensor<?x$T>
      %back = arith.extf %narrow : tensor<?x$T> to tensor<?x$F>
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = tensor.dim %x, %c0 : tensor<?x$F>
      %looped = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<?x$F> {
        %0 = tensor.extract %t[%i] : tensor<?x$F>
        %1 = arith.truncf %0 : $F to $T
        %2 = arith.extf %1 : $T to $F
        %3 = tensor.insert %2 into %t[%i] : tensor<?x$F>
        scf.yield %3 : tensor<?x$F>
      }
      return %narrow, %back, %looped : tensor<?x$T>, tensor<?x$F>, tensor<?x$F>
    })",
                                               {{"$F", from.ToString()}});
  for (const Tensor& result :
       listed.Run(engine, text, {Tensor::Wrap(from, {std::ssize(inputs)}, inputs.data())})) {
    CheckEach(result, [&](int64_t i) { return listed.Round(inputs[i]); });
  }
}

TEST_CASE("values round to a small float once, to nearest even") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    CheckRounding<float>(listed, engine, kF32);
    CheckRounding<double>(listed, engine, kF64);
  });
}

TEST_CASE("arithmetic on a small float rounds the true result") {
  const std::pair<std::string, double (*)(double, double)> ops[] = {
      {"arith.addf %a, %b", [](double a, double b) { return a + b; }},
      {"arith.mulf %a, %b", [](double a, double b) { return a * b; }},
      {"arith.divf %a, %b", [](double a, double b) { return a / b; }},
      {"arith.negf %a", [](double a, double) { return -a; }},
      {"math.absf %a", [](double a, double) { return std::abs(a); }},
      {"math.ceil %a", [](double a, double) { return std::ceil(a); }}};
  ForEachSmallFloat([&](const ListedFloat& listed, Engine engine) {
    const Reals& values = listed.values();
    const int64_t count = std::ssize(values);
    const Tensor a = listed.Patterns({count * count});
    const Tensor b = listed.Patterns({count * count});
    for (int64_t i = 0; i < count * count; ++i) b.elements<uint8_t>()[i] = i / count;
    for (const auto& [op, exact] : ops) {
      CAPTURE(op);
      const std::string text =
          "func.func @main(%a: tensor<?x$T>, %b: tensor<?x$T>) -> tensor<?x$T> {\n%0 = " + op +
          " : tensor<?x$T>\nreturn %0 : tensor<?x$T>\n}";
      const Tensor result = listed.Run(engine, text, {a, b})[0];
      CheckEach(result, [&, exact = exact](int64_t i) {
        return listed.Round(exact(values[i % count], values[i / count]));
      });
    }
  });
}

// A planner that took these for exact would change their results.
TEST_CASE("rewrites respect a small float's range") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    const std::vector<Tensor> results = listed.Run(engine, R"(
      func.func @main(%x: tensor<?x$T>) -> (tensor<?x$T>, tensor<?xf32>) {
        %smallest = arith.constant dense<0x01> : tensor<1x$T>
        %c0 = arith.constant 0 : index
        %n = tensor.dim %x, %c0 : tensor<?x$T>
        %one = tensor.extract %smallest[%c0] : tensor<1x$T>
        %divisor = tensor.splat %one[%n] : tensor<?x$T>
        %0 = arith.divf %x, %divisor : tensor<?x$T>
        %half = arith.extf %x : tensor<?x$T> to tensor<?xf16>
        %1 = arith.extf %half : tensor<?xf16> to tensor<?xf32>
        return %0, %1 : tensor<?x$T>, tensor<?xf32>
      })",
                                                   {listed.AllPatterns()});
    const Reals& values = listed.values();
    CheckEach(results[0], [&](int64_t i) { return listed.Round(values[i] / values[1]); });
    CheckEach(results[1], [&](int64_t i) {
      if (std::abs(values[i]) > 65504) return values[i] * INFINITY;
      return std::abs(values[i]) < 0x1p-24 ? values[i] * 0 : values[i];
    });
  });
}

TEST_CASE("a row's extremes need no infinity or NaN to start from") {
  const std::string op = GENERATE("maximumf", "maxnumf", "minimumf", "minnumf");
  ForEachSmallFloat([&](const ListedFloat& listed, Engine engine) {
    const int64_t count = std::ssize(listed.values());
    const Tensor rows = listed.Patterns({count, 43});
    for (int64_t i = 0; i < rows.element_count(); ++i) rows.elements<uint8_t>()[i] = i / 43;
    const std::string text = absl::StrReplaceAll(R"(
      func.func @main(%x: tensor<?x43x$T>, %start: tensor<?x$T>) -> tensor<?x$T> {
        %0 = linalg.reduce { arith.$OP } ins(%x : tensor<?x43x$T>) outs(%start : tensor<?x$T>) dimensions = [1]
        return %0 : tensor<?x$T>
      })",
                                                 {{"$OP", op}});
    CAPTURE(op);
    CheckEach(listed.Run(engine, text, {rows, listed.AllPatterns()})[0],
              [&](int64_t i) { return listed.values()[i]; });
  });
}

TEST_CASE("a matmul reads small floats, as constants and as arguments") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    const Tensor row = listed.Patterns({1, 256});
    std::string hex;
    for (const uint8_t bits : row.elements<uint8_t>())
      hex += {"0123456789ABCDEF"[bits / 16], "0123456789ABCDEF"[bits % 16]};
    const std::string text = absl::StrReplaceAll(R"(
      func.func @main(%x: tensor<8x1xf32>, %given: tensor<1x256x$T>) -> (tensor<8x256xf32>, tensor<8x256xf32>) {
        %stored = arith.constant dense<"0x$HEX$HEX"> : tensor<2x256x$T>
        %zeros = arith.constant dense<0.0> : tensor<8x256xf32>
        %pair = tensor.concat dim(1) %x, %x : (tensor<8x1xf32>, tensor<8x1xf32>) -> tensor<8x2xf32>
        %twice = tensor.concat dim(0) %given, %given : (tensor<1x256x$T>, tensor<1x256x$T>) -> tensor<2x256x$T>
        %0 = linalg.matmul ins(%pair, %stored : tensor<8x2xf32>, tensor<2x256x$T>) outs(%zeros : tensor<8x256xf32>) -> tensor<8x256xf32>
        %1 = linalg.matmul ins(%pair, %twice : tensor<8x2xf32>, tensor<2x256x$T>) outs(%zeros : tensor<8x256xf32>) -> tensor<8x256xf32>
        return %0, %1 : tensor<8x256xf32>, tensor<8x256xf32>
      })",
                                                 {{"$HEX", hex}});
    const Reals& values = listed.values();
    for (const Tensor& result : listed.Run(engine, text, {Value("8x1xf32=0.5"), row})) {
      CheckEach(result, [&](int64_t i) { return values[i % values.size()] + 0.0; });
    }
  });
}

TEST_CASE("a byte buffer holds one small float in each byte") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    const Tensor patterns = listed.Patterns({256});
    const Tensor result = listed.Run(engine, R"(
      func.func @main(%x: memref<256x$T>) -> tensor<256x$T> {
        %c0 = arith.constant 0 : index
        %bytes = memref.alloc() : memref<256xi8>
        %view = memref.view %bytes[%c0][] : memref<256xi8> to memref<256x$T>
        memref.copy %x, %view : memref<256x$T> to memref<256x$T>
        %0 = bufferization.to_tensor %view : memref<256x$T> to tensor<256x$T>
        return %0 : tensor<256x$T>
      })",
                                     {patterns})[0];
    CheckEach(result, [&](int64_t i) { return listed.values()[i % listed.values().size()]; });
  });
}

TEST_CASE("made-up small floats are finite, and not zero") {
  ForEachSmallFloat([](const ListedFloat& listed, Engine engine) {
    const Tensor made_up = listed.Run(engine, R"(
      func.func @main() -> tensor<64x64x$T> {
        %0 = arith.constant dense_resource<__elided__> : tensor<64x64x$T>
        return %0 : tensor<64x64x$T>
      })",
                                      {})[0];
    int64_t usable = 0;
    for (int64_t i = 0; i < made_up.element_count(); ++i)
      usable += std::isnormal(made_up.GetDouble(i));
    CHECK(usable == made_up.element_count());
  });
}

}  // namespace
}  // namespace runir
