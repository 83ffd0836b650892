// Each limit of docs/limits.md, from both sides.
#include <string>

#include "tests/cli/shell.h"

namespace runir {
namespace {

std::string Repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

std::string Identity(const std::string& type) {
  return "func.func @main(%a: " + type + ") -> " + type + " {\n  return %a : " + type + "\n}\n";
}

class Limits : public Shell {
 protected:
  Outcome RunText(const std::string& text, const std::string& flags = "") const {
    Write("a.mlir", text);
    return Run("a.mlir --engine=" + engine_ + " " + flags);
  }

  void CheckRefuses(const std::string& text, const std::string& flags,
                    const std::string& reason) const {
    const Outcome outcome = RunText(text, flags);
    CHECK(outcome.exit_code == 2);
    CHECK(outcome.Says(reason));
  }

  std::string engine_ = "jit";
};

TEST_CASE_METHOD(Limits, "regions nest 200 deep, but not without end") {
  engine_ = GENERATE("jit", "interp");
  const auto nested = [](int depth) {
    return "func.func @main(%c: i1, %m: memref<i1>) {\n" + Repeated("scf.if %c {\n", depth) +
           "memref.store %c, %m[] : memref<i1>\n" + Repeated("}\n", depth) + "return\n}\n";
  };
  CHECK(RunText(nested(200), "--input=1 --input=i1=0").Says("i1=1"));
  CheckRefuses(nested(100'000), "", "nests more than 256 levels");
}

TEST_CASE_METHOD(Limits, "types, attributes and expressions do not nest without end") {
  constexpr int kDepth = 100'000;
  const auto wrapped = [](const std::string& open, const std::string& core, const char* close) {
    return Repeated(open, kDepth) + core + Repeated(close, kDepth);
  };
  const std::string attribute =
      GENERATE_REF(wrapped("[", "1", "]"), wrapped("{a = ", "1", "}"), wrapped("tuple<", "i1", ">"),
                   "dense<" + wrapped("[", "1", "]") + "> : tensor<i32>",
                   "affine_map<(d) -> (" + wrapped("(", "d", ")") + ")>",
                   "affine_map<(d) -> (" + Repeated("d floordiv 2 + ", kDepth) + "d)>");
  CheckRefuses("func.func @main() attributes {a = " + attribute + "} {\n  return\n}\n", "", "deep");
}

TEST_CASE_METHOD(Limits, "aliases cannot build a type without end") {
  const auto chain = [](const std::string& more) {
    std::string text = "!a0 = i1\n";
    for (int i = 0; i < 1000; ++i) {
      const std::string last = "!a" + std::to_string(i);
      text += "!a" + std::to_string(i + 1) + " = tuple<" + last +
              (more.empty() ? "" : more + last) + ">\n";
    }
    return text + Identity("!a1000");
  };
  CheckRefuses(chain(""), "", "nests more than 256 levels");
  CheckRefuses(chain(", "), "", "over 16 MiB long");
}

TEST_CASE_METHOD(Limits, "lists that a loop nests deeply are freed") {
  CHECK(RunText(R"(
func.func @main(%n: !torch.int) -> !torch.int {
  %true = torch.constant.bool true
  %first = torch.prim.ListConstruct : () -> !torch.list<any>
  %last = torch.prim.Loop %n, %true, init(%first) {
  ^bb0(%i: !torch.int, %inner: !torch.list<any>):
    %outer = torch.prim.ListConstruct %inner : (!torch.list<any>) -> !torch.list<any>
    torch.prim.Loop.condition %true, iter(%outer : !torch.list<any>)
  } : (!torch.int, !torch.bool, !torch.list<any>) -> !torch.list<any>
  %size = torch.aten.len.t %last : !torch.list<any> -> !torch.int
  return %size : !torch.int
})",
                "--input=200000")
            .Says("=1\n"));
}

TEST_CASE_METHOD(Limits, "calls nest 110,000 deep") {
  engine_ = GENERATE("jit", "interp");
  const std::string count_down = R"(
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %one : i32
  %depth = scf.if %done -> i32 {
    scf.yield %one : i32
  } else {
    %less = arith.subi %n, %one : i32
    %below = func.call @main(%less) : (i32) -> i32
    %sum = arith.addi %below, %one : i32
    scf.yield %sum : i32
  }
  return %depth : i32
})";
  CHECK(RunText(count_down, "--input=110000").Says("i32=110000"));
  Write("deep.mlir", count_down);
  const std::string small_stack = "--version; ulimit -s 256; '" RUNIR_COMMAND "' ";
  CHECK(Run(small_stack + "deep.mlir --input=5000 --engine=" + engine_).Says("i32=5000"));
  CheckRefuses(count_down, "--input=110001", "nested more than 110000 deep");
}

TEST_CASE_METHOD(Limits, "a tensor has up to 64 dimensions") {
  engine_ = GENERATE("jit", "interp");
  const auto doubling = [](int rank) {
    const std::string type = "tensor<" + Repeated("1x", rank) + "i32>";
    return "%0 = arith.constant dense<21> : " + type + "\n%1 = arith.addi %0, %0 : " + type + "\n";
  };
  CHECK(RunText(doubling(64)).Says("42"));
  CheckRefuses(doubling(65), "", "at most 64 dimensions");
}

TEST_CASE_METHOD(Limits, "an element count that overflows is refused") {
  engine_ = GENERATE("jit", "interp");
  CheckRefuses(Identity("tensor<4294967296x4294967296xf32>"), "", "more than 2^56 elements");
  CheckRefuses(Identity("tensor<?x?xf32>"), "--input=4294967296x4294967296xf32=1",
               "more than 2^56 elements");
  CheckRefuses(R"(
func.func @main(%n: index) -> tensor<?x?xf32> {
  %0 = tensor.empty(%n, %n) : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
})",
               "--input=4294967296", "more than 2^56 elements");
}

TEST_CASE_METHOD(Limits, "memory is refused before it is allocated") {
  engine_ = GENERATE("jit", "interp");
  const std::string fill = R"(
func.func @main(%n: index, %x: f32) -> tensor<?xf32> {
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
})";
  CHECK(RunText(fill, "--input=100000 --input=1 --max_memory=16M").exit_code == 0);
  CheckRefuses(fill, "--input=10000000 --input=1 --max_memory=16M", "memory limit of 16 MiB");
  CheckRefuses(fill, "--input=100000000000000 --input=1", "memory limit");
  CheckRefuses(Identity("tensor<?xf32>"), "--input=10000000xf32=1 --max_memory=16M",
               "memory limit of 16 MiB");
  CheckRefuses(Identity("tensor<10000000xf32>"), "--max_memory=16M", "memory limit of 16 MiB");
  CHECK(Run("/dev/zero --max_memory=16M").Says("memory limit of 16 MiB"));
}

TEST_CASE_METHOD(Limits, "the time limit stops a single long op") {
  engine_ = GENERATE("jit", "interp");
  CheckRefuses(R"(
func.func @main(%a: tensor<100000xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (j)>,
                       affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%a, %a, %a : tensor<100000xf32>, tensor<100000xf32>, tensor<100000xf32>)
      outs(%sum : tensor<f32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %old: f32):
    %1 = math.fma %x, %y, %z : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
})",
               "--timeout=0.1", "time limit");
}

}  // namespace
}  // namespace runir
