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
#include <utility>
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

// Constants are read in pieces, as packing a weight reads them. Gives the bytes decoded.
int64_t ReadConstants(const ir::Module& module) {
  constexpr int64_t kPiece = 16 << 10;
  std::vector<uint64_t> piece(kPiece);
  int64_t bytes = 0;
  ir::Walk(module.root(), [&](const ir::Op& op) {
    for (const ir::NamedAttribute& attribute : op.attributes) {
      if (!attribute.value.is(ir::AttributeKind::kElements)) continue;
      const ir::Elements& elements = attribute.value.AsElements();
      if (elements.data == nullptr || elements.splat) continue;
      const int64_t count = elements.data->count();
      for (int64_t first = 0; first < count; first += kPiece) {
        elements.data->Read(first, std::min(kPiece, count - first), piece.data());
      }
      bytes += count * elements.data->type().bytes();
    }
  });
  return bytes;
}

void MeasureHex() {
  constexpr int64_t kCount = 32 << 20;
  std::string text = "%0 = arith.constant dense<\"0x";
  for (int64_t i = 0; i < 8 * kCount; ++i) text += "0123456789ABCDEF"[i * 2654435761 >> 20 & 15];
  text += fmt::format("\"> : tensor<{}xf32>\n", kCount);
  const parser::Document document = parser::Document::FromText("hex", std::move(text));
  Measure("hex constant in memory", 8 * kCount, [&] { ReadConstants(*document.Parse(1)); });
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
  const parser::Document document = parser::Document::Open(path);
  const ir::ModulePtr module = document.Parse(1);
  Measure(path, std::ssize(document.source().text()),
          [&] { parser::Document::Open(path).Parse(1); });
  const int64_t digits = 2 * ReadConstants(*module);
  if (digits > 1 << 20) Measure("  its constants, as hex", digits, [&] { ReadConstants(*module); });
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
