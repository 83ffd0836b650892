#include "parser/document.h"

#include <algorithm>
#include <filesystem>
#include <string>

#include "runtime/error.h"
#include "tests/parser/find/support.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir::parser {
namespace {

std::string Caller(const std::string& name, const std::string& callee) {
  return "func.func @" + name + "() -> i32 {\n  %0 = call @" + callee +
         "() : () -> i32\n  return %0 : i32\n}\n";
}

// Each function of a dump, as "name:line".
Texts Functions(const Document& document, int number) {
  const ir::ModulePtr module = document.Parse(number);
  Texts functions;
  for (const ir::Function& function : module->functions()) {
    const int64_t line = document.source().Locate(function.op->offset).line;
    functions.push_back(std::string(function.name) + ":" + std::to_string(line));
  }
  std::ranges::sort(functions);
  return functions;
}

TEST_CASE("a dump of one function is laid over the last module and the dumps since") {
  const Document document = Document::FromText(
      "log", Header("A") + InModule(Function("f") + Function("g")) +  // Lines 1 to 11.
                 Header("B") + Function("f") + Header("B") + Function("g") + Header("C Failed") +
                 Function("f") + Header("D") + Function("g"));
  CHECK(Functions(document, 1) == Texts{"f:3", "g:7"});
  CHECK(Functions(document, 2) == Texts{"f:13", "g:7"});
  CHECK(Functions(document, 3) == Texts{"f:13", "g:18"});
  CHECK(Functions(document, 5) == Texts{"f:13", "g:28"});
}

TEST_CASE("a dump of a dispatch replaces the function inside its executable") {
  const std::string executable = "flow.executable @f {\nbuiltin." + InModule(Function("f")) + "}\n";
  const Document document = Document::FromText(
      "log", Header("A") + InModule(executable + Function("g")) + Header("B") + Function("f"));
  CHECK(Functions(document, 2) == Texts{"f:17", "g:11"});
}

TEST_CASE("with no module, a function brings its callers and callees and nothing else") {
  const Document document = Document::FromText(
      "log", Header("A") + Function("leaf") + Header("A") + Function("other") + Header("A") +
                 Caller("main", "leaf") + Header("B") + Function("leaf"));
  CHECK(Functions(document, 2) == Texts{"other:7"});
  CHECK(Functions(document, 3) == Texts{"leaf:2", "main:12"});
  CHECK(Functions(document, 4) == Texts{"leaf:17", "main:12"});
}

TEST_CASE("a broken dump does not keep the others from being read") {
  const std::string broken = "func.func @g() {\n  %0 = = =\n  return\n}\n";
  const Document document =
      Document::FromText("log", Header("A") + InModule(broken) + Header("B") + Function("f") +
                                    Header("C Failed") + "error: no\n");
  CHECK(Functions(document, 2) == Texts{"f:9"});
  CHECK_THROWS_WITH(document.Parse(3), "dump 3 has no IR under its header");
  try {
    document.Parse(1);
    FAIL("parsed a broken dump");
  } catch (const Error& error) {
    CHECK(document.source().Locate(error.origin().offset).line == 4);
  }
}

TEST_CASE("a function cut at any byte keeps its whole ops, and no part of another") {
  const std::string head =
      "module {\nfunc.func @f(%a: tensor<2xf32>, %b: !torch.vtensor<[2],f32>) "
      "-> tensor<2xf32> {\n";
  const std::string ops = R"(%0 = arith.addf %a, %a : tensor<2xf32>
%1 = torch.aten.tanh %b : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
%2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%0 : tensor<2xf32>) {
^bb0(%x: f32):
linalg.yield %x : f32
} -> tensor<2xf32>
return %2 : tensor<2xf32>)";
  for (size_t size = 0; size <= ops.size(); ++size) {
    const std::string kept = ops.substr(0, size);
    CAPTURE(kept);
    const ir::ModulePtr module = Document::FromText("file", head + kept).Parse(1);
    CHECK(module->is_cut());
    size_t whole = 0;
    for (const char* end : {"\n%1", "\n%2", "\nreturn"}) whole += size >= ops.find(end);
    CHECK(module->functions().front().body->entry().ops.size() == whole + 1);
  }
}

TEST_CASE("a note says what was read, unless that is the whole file") {
  CHECK(Document::FromText("file", "// A comment.\n" + Function("f")).Parse(1)->notes().empty());
  const ir::ModulePtr module =
      Document::FromText("file", "Raw\n" + Function("f") + "Sign up").Parse(1);
  REQUIRE(module->notes().size() == 1);
  CHECK(module->notes()[0] == "read the IR on lines 2 to 5, and not the text around it");
}

TEST_CASE("a folder's dumps are in the order of their counters, and keep their own lines") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(Document::Open(folder.path()), Catch::Matchers::EndsWith("Name one file"));
  std::filesystem::create_directories(folder / "module/func_f");
  folder.Write("module/10_d.mlir", Header("D") + InModule(Function("f")));
  folder.Write("module/9_a.mlir", Header("A") + InModule(Function("f") + Function("g")));
  folder.Write("module/func_f/9_10_c.mlir", Header("C") + Function("f"));
  folder.Write("module/func_f/9_2_b.mlir", Header("B") + "func.func @f() {");
  const Document document = Document::Open(folder.path());
  std::string passes;
  for (const Dump& dump : document.dumps()) passes += dump.pass;
  CHECK(passes == "ABCD");
  CHECK(Functions(document, 3) == Texts{"f:2", "g:7"});
  CHECK(document.source().Locate(document.dumps()[2].offset).file ==
        folder / "module/func_f/9_10_c.mlir");
}

TEST_CASE("IREE's phases are in the order of their numbers") {
  const ScratchFolder folder;
  folder.Write("net.10.vm.mlir", InModule(Function("late")));
  folder.Write("net.2.abi.mlir", InModule(Function("early")));
  const Document document = Document::Open(folder.path());
  CHECK(Functions(document, 1) == Texts{"early:2"});
  CHECK(Functions(document, 2) == Texts{"late:2"});
  CHECK(document.dumps().front().pass == "abi");
}

}  // namespace
}  // namespace runir::parser
