// How fast the parser reads op text and hex constants, on one thread.
//
//   parser_bench            on text that it makes up, at two sizes
//   parser_bench FILE...    on the first dump of each file
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "parser/document.h"
#include "runtime/error.h"

namespace runir {
namespace {

// Reports the least processor time of several runs, the kernel's included.
void Measure(std::string_view name, int64_t bytes, absl::FunctionRef<void()> work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 7; ++run) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  fmt::print("{:<36} {:8.1f} MB {:9.2f} ms {:8.0f} MB/s\n", name, bytes / 1e6, best * 1e3,
             bytes / 1e6 / best);
}

// In `step`, {0} is the last value, {1} the next and {2} the type.
std::string Chain(std::string_view type, std::string_view step, int steps) {
  std::string text = fmt::format(
      "#map = affine_map<(d0, d1) -> (d0, d1)>\nfunc.func @main(%0: {0}) -> {0} {{\n", type);
  for (int i = 0; i < steps; ++i) text += fmt::format(fmt::runtime(step), i, i + 1, type);
  return text + fmt::format("  return %{} : {}\n}}\n", steps, type);
}

// The time covers finding the dump, parsing it, verifying it and freeing it.
void MeasureOps(std::string_view name, std::string_view type, std::string_view step) {
  for (const int steps : {10'000, 100'000}) {
    const std::string text = Chain(type, step, steps);
    Measure(fmt::format("{}, {} steps", name, steps), std::ssize(text),
            [&] { parser::Document::FromText("ops", text).Parse(1); });
  }
}

// The constant is read in pieces, as packing a weight reads it.
void MeasureHex() {
  constexpr int64_t kCount = 8 << 20;
  constexpr int64_t kPiece = 16 << 10;
  std::string digits(8 * kCount, '0');
  for (size_t i = 0; i < digits.size(); ++i)
    digits[i] = "0123456789ABCDEF"[i * 2654435761 >> 20 & 15];
  const parser::Document document = parser::Document::FromText(
      "hex", fmt::format("%0 = arith.constant dense<\"0x{}\"> : tensor<{}xf32>\n", digits, kCount));
  std::vector<float> piece(kPiece);
  Measure("hex constant", std::ssize(digits), [&] {
    const ir::ModulePtr module = document.Parse(1);
    const ir::Op& constant = *module->functions().front().body->entry().ops.front();
    const Constant& data = *constant.attribute("value").AsElements().data;
    for (int64_t first = 0; first < kCount; first += kPiece) data.Read(first, kPiece, piece.data());
  });
}

void MeasureMadeUpText() {
  MeasureOps("scalar ops", "f32", "  %{1} = arith.addf %{0}, %0 : {2}\n");
  MeasureOps("generic form", "f32",
             "  %{1} = \"arith.addf\"(%{0}, %0) <{{fastmath = #arith.fastmath<none>}}> : "
             "({2}, {2}) -> {2}\n");
  MeasureOps("torch", "!torch.vtensor<[128,384],f32>",
             "  %int1_{1} = torch.constant.int 1\n"
             "  %{1} = torch.aten.add.Tensor %{0}, %0, %int1_{1} : {2}, {2}, !torch.int -> {2}\n");
  MeasureOps("linalg.generic", "tensor<128x384xf32>",
             "  %{1} = linalg.generic {{indexing_maps = [#map, #map], iterator_types = "
             "[\"parallel\", \"parallel\"]}} ins(%{0} : {2}) outs(%0 : {2}) {{\n"
             "  ^bb0(%in: f32, %out: f32):\n"
             "    %sum = arith.addf %in, %out : f32\n"
             "    linalg.yield %sum : f32\n"
             "  }} -> {2}\n");
  MeasureHex();
}

void MeasureFile(const std::string& path) {
  const int64_t bytes = std::ssize(parser::Document::Open(path).source().text());
  Measure(path, bytes, [&] { parser::Document::Open(path).Parse(1); });
}

}  // namespace
}  // namespace runir

int main(int argc, char** argv) {
  try {
    if (argc == 1) runir::MeasureMadeUpText();
    for (int i = 1; i < argc; ++i) runir::MeasureFile(argv[i]);
  } catch (const runir::Error& error) {
    fmt::print(stderr, "error: {}\n", error.message());
    return 1;
  }
  return 0;
}
