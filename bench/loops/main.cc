// Times the JIT on scalar loops against the same loops in C++ at -O2, and shows how the time of
// updating a tensor and of planning grows with size.
//
//   loops_bench         makes up all its programs
//   loops_bench FILE    takes the box blur from FILE, a dump of HEIR's
#include <fmt/core.h>
#include <runir/runir.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "bench/loops/native.h"
#include "bench/status.h"

namespace {

using runir::Tensor;
using runir::bench::Check;
using runir::bench::Take;

constexpr int kRounds = 15;

constexpr char kAffineMatmul[] = R"(
func.func @main(%a: memref<256x256xf32>, %b: memref<256x256xf32>, %c: memref<256x256xf32>) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.for %k = 0 to 256 {
        %x = affine.load %a[%i, %k] : memref<256x256xf32>
        %y = affine.load %b[%k, %j] : memref<256x256xf32>
        %old = affine.load %c[%i, %j] : memref<256x256xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : memref<256x256xf32>
      }
    }
  }
  return
})";

constexpr char kScfMatmul[] = R"(
func.func @main(%a: memref<256x256xf32>, %b: memref<256x256xf32>, %c: memref<256x256xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = arith.constant 256 : index
  scf.for %i = %zero to %n step %one {
    scf.for %j = %zero to %n step %one {
      scf.for %k = %zero to %n step %one {
        %x = memref.load %a[%i, %k] : memref<256x256xf32>
        %y = memref.load %b[%k, %j] : memref<256x256xf32>
        %old = memref.load %c[%i, %j] : memref<256x256xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        memref.store %new, %c[%i, %j] : memref<256x256xf32>
      }
    }
  }
  return
})";

constexpr char kPrefixSum[] = R"(
func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = tensor.dim %x, %zero : tensor<?xi32>
  %sums = scf.for %i = %one to %n step %one iter_args(%t = %x) -> tensor<?xi32> {
    %before = arith.subi %i, %one : index
    %a = tensor.extract %t[%before] : tensor<?xi32>
    %b = tensor.extract %t[%i] : tensor<?xi32>
    %sum = arith.addi %a, %b : i32
    %next = tensor.insert %sum into %t[%i] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %sums : tensor<?xi32>
})";

std::string BoxBlurText() {
  std::string text =
      "func.func @main(%t0: tensor<4096xi16>) -> tensor<4096xi16> {\n"
      "%pixels = arith.constant 4096 : index\n";
  for (int i = -1; i <= kImageSide; ++i)
    text += fmt::format("%c{0} = arith.constant {0} : index\n", i);
  text += "%all = affine.for %row = 0 to 64 iter_args(%out0 = %t0) -> tensor<4096xi16> {\n";
  for (int down = -1; down <= 1; ++down) {
    text += fmt::format(
        "%row{0} = arith.addi %row, %c{0} : index\n"
        "%start{0} = arith.muli %row{0}, %c64 : index\n",
        down);
    for (int column = -1; column <= kImageSide; ++column) {
      text += fmt::format(
          "%far{0}_{1} = arith.addi %start{0}, %c{1} : index\n"
          "%at{0}_{1} = arith.remui %far{0}_{1}, %pixels : index\n"
          "%x{0}_{1} = tensor.extract %t0[%at{0}_{1}] : tensor<4096xi16>\n",
          down, column);
    }
  }
  for (int column = 0; column < kImageSide; ++column) {
    std::string sum = fmt::format("%x-1_{}", column - 1);
    for (int i = 1; i < 9; ++i) {
      text += fmt::format("%sum{0}_{1} = arith.addi {2}, %x{3}_{4} : i16\n", column, i, sum,
                          i % 3 - 1, column + i / 3 - 1);
      sum = fmt::format("%sum{}_{}", column, i);
    }
    text += fmt::format("%out{0} = tensor.insert {1} into %out{2}[%far0_{2}] : tensor<4096xi16>\n",
                        column + 1, sum, column);
  }
  return text + "affine.yield %out64 : tensor<4096xi16>\n}\nreturn %all : tensor<4096xi16>\n}\n";
}

// A chain of `ops` ops, which repeats `link`. There {0} is a link's number and {1} the one before.
std::string ChainText(int ops, const std::string& link) {
  const int links = ops / static_cast<int>(std::ranges::count(link, '\n'));
  std::string text =
      "!t = tensor<16x16xf32>\n"
      "func.func @main(%x0: !t, %w: !t, %i: index) -> !t {\n";
  for (int i = 1; i <= links; ++i) text += fmt::format(fmt::runtime(link), i, i - 1);
  return text + fmt::format("return %x{} : !t\n}}\n", links);
}

runir::Function Load(const std::string& text) {
  return Take(Take(runir::Program::FromText(text, {.threads = 1})).GetFunction());
}

// Processor time, which other work on the machine disturbs less.
double Seconds(int repeats, const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  for (int i = 0; i < repeats; ++i) work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats;
}

void Race(
    const char* name, const runir::Function& function, int repeats,
    const std::function<void(const std::vector<Tensor>& inputs, const Tensor& result)>& native) {
  const std::vector<Tensor> inputs = Take(function.MakeUpInputs());
  std::vector<Tensor> results = Take(function.Call(inputs));
  const Tensor expected = Take(Tensor::Zeros(results[0].type(), results[0].shape()));
  double ours = INFINITY;
  double theirs = INFINITY;
  for (int round = 0; round < kRounds; ++round) {
    ours = std::min(ours, Seconds(repeats, [&] { Check(function.CallInto(inputs, results)); }));
    theirs = std::min(theirs, Seconds(repeats, [&] { native(inputs, expected); }));
  }
  const runir::Comparison comparison =
      Compare(results[0], expected, runir::Tolerance::For(expected.type()));
  if (!comparison.matches) Check(absl::InternalError(comparison.explanation));
  fmt::print("{:<18} run-ir {:9.1f} us   C++ {:9.1f} us   {:.2f} times\n", name, ours * 1e6,
             theirs * 1e6, ours / theirs);
}

void MeasureInserts() {
  const runir::Function function = Load(kPrefixSum);
  for (const int64_t trips : {10'000, 100'000, 1'000'000}) {
    const std::vector inputs = {Take(Tensor::Zeros(runir::kI32, {{trips}}))};
    std::vector<Tensor> results = Take(function.Call(inputs));
    const double seconds = Seconds(kRounds, [&] { Check(function.CallInto(inputs, results)); });
    fmt::print("tensor.insert, {:>7} trips: {:.2f} ns a trip\n", trips, seconds * 1e9 / trips);
  }
}

void MeasurePlanning(const char* name, const std::string& link) {
  fmt::print("planning {:<12}", name);
  for (const int ops : {10'000, 100'000}) {
    const runir::Function function = Load(ChainText(ops, link));
    const std::vector<Tensor> inputs = Take(function.MakeUpInputs());
    fmt::print("  {} ops {:7.1f} ms", ops,
               1e3 * Seconds(1, [&] { Check(function.Compile(inputs)); }));
  }
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) {
  const runir::Function blur =
      argc > 1 ? Take(Take(runir::Program::Load(argv[1], {.threads = 1})).GetFunction())
               : Load(BoxBlurText());
  Race("box blur", blur, 300, [](const std::vector<Tensor>& in, const Tensor& out) {
    BoxBlur(in[0].elements<int16_t>().data(), out.elements<int16_t>().data());
  });
  const auto matmul = [](const std::vector<Tensor>& in, const Tensor& out) {
    std::memcpy(out.data(), in[2].data(), out.byte_count());
    Matmul(in[0].elements<float>().data(), in[1].elements<float>().data(),
           out.elements<float>().data());
  };
  Race("affine.for matmul", Load(kAffineMatmul), 1, matmul);
  Race("scf.for matmul", Load(kScfMatmul), 1, matmul);
  MeasureInserts();
  MeasurePlanning("maps", "%y{0} = arith.addf %x{1}, %w : !t\n%x{0} = math.tanh %y{0} : !t\n");
  MeasurePlanning("matmuls",
                  "%y{0} = linalg.matmul ins(%x{1}, %w : !t, !t) outs(%x{1} : !t) -> !t\n"
                  "%x{0} = math.tanh %y{0} : !t\n");
  MeasurePlanning(
      "scalars",
      "%a{0} = tensor.extract %x{1}[%i, %i] : !t\n%b{0} = arith.mulf %a{0}, %a{0} : f32\n"
      "%x{0} = tensor.insert %b{0} into %x{1}[%i, %i] : !t\n");
  MeasurePlanning("alternating",
                  "%a{0} = tensor.extract %x{1}[%i, %i] : !t\n%y{0} = tensor.splat %a{0} : !t\n"
                  "%x{0} = arith.addf %x{1}, %y{0} : !t\n");
}
