#include <string>

#include "parser/document.h"
#include "parser/find/blobs.h"
#include "tests/parser/find/support.h"
#include "tests/support/catch.h"

namespace runir::parser {
namespace {

const std::string kF = Function("f");
const std::string kG = Function("g");
const std::string kMap = "#map = affine_map<(d0) -> (d0)>\n";
const std::string kAdd = "%2 = arith.addf %0, %1 : f32\n";
const std::string kMultiply = "%3 = arith.mulf %2, %1 : f32\n";

void CheckFinds(const std::string& file, const Texts& dumps) {
  CAPTURE(file);
  CHECK(FoundIn(file) == Squeezed(dumps));
}

std::string Record(const std::string& op, int address) {
  return "//===-------===//\nLegalizing operation : 'op'(0x" + std::to_string(address) + ") {\n  " +
         op + "\n} -> SUCCESS : operation marked legal by the target\n//===-------===//\n\n";
}

TEST_CASE("a plain file is one dump, however it is laid out") {
  const std::string file = GENERATE(
      kMap + kF + kG + "{-#\n dialect_resources: {builtin: {a: \"0x04\"}}\n#-}\n",
      "module @a {\n}\nmodule @b {\n}\n" + kF, InModule(kF) + InModule(kG),
      "func.func @f(\n%a: f32,\n%b: f32)\n-> f32\nattributes {a}\n{\nreturn %a : f32\n}\n" + kG,
      "#map = affine_map<\n(d0)\n-> (d0)\n>\n#set =\naffine_set<(d0) : (d0 >= 0)>\n" + kF,
      std::string("func.func @f() { // }\n  cf.assert %a, \"} \\\" }\"\n  // -----\n  return\n}"),
      "%0 = linalg.matmul\n  ins(%a, %b : t, t)\nouts(%c : t)\n-> t\n" + kAdd,
      "memref.global \"private\" @g : memref<f32>\n" + kF + "func.func private @h()\n");
  CheckFinds(file, {file});
}

TEST_CASE("mistakes in a plain file reach the parser") {
  const std::string file =
      GENERATE("func.func @f() {\n  Oops, a sentence\n  return\n}\n" + kG, kF + "fun @g() {\n}\n",
               kAdd + "%3 arith.mulf %2\n" + kMultiply, kF + kAdd + "}\n", kF + kF);
  CheckFinds(file, {file});
}

TEST_CASE("every style of pass header is read") {
  const auto [line, pass, is_before,
              failed] = GENERATE(table<std::string, std::string, bool, bool>({
      {"*** IR Dump After CSE ***", "CSE", false, false},
      {"// *** IR Dump Before CSE ***", "CSE", true, false},
      {"// *** IR Dump After CSE Failed ***", "CSE", false, true},
      {"// *** IR Dump After CSE *** ('func' operation: @f)", "CSE", false, false},
      {"// -----// IR Dump After CSE Failed //----- //", "CSE", false, true},
      {"// -----// IR Dump After CSE Failed (cse) //----- //", "CSE", false, true},
      {"// -----// IR Dump Before a::B (b) ('func.func' operation: @f) //----- //", "a::B", true,
       false},
      {"// -----// IR Dump After (anonymous namespace)::B () //----- //",
       "(anonymous namespace)::B", false, false},
      {"// -----// IR Dump After CSEPass: cse //----- //", "CSEPass", false, false},
      {"// -----// IR Dump After A Failed: a{n=5 b=true} ('builtin.module' operation) //----- //",
       "A", false, true},
      {"tool.exe : // -----// IR Dump After CSE //----- //", "CSE", false, false},
  }));
  const std::string file = line + GENERATE("\n", " ", "\r\n") + kF;
  CheckFinds(file, {kF});
  const Dump dump = Document::FromText("log", file).dumps().front();
  CHECK(dump.pass == pass);
  CHECK(dump.when == (is_before ? Dump::When::kBefore : Dump::When::kAfter));
  CHECK(dump.failed == failed);
}

TEST_CASE("a pass log has a dump for each header, and one for the final output") {
  const std::string error =
      "a.mlir:1:2: error: bad\nfunc.func @f() {\n^\n"
      "a.mlir:1:2: note: see current operation: %0 = \"a.b\"() : () -> i1\n";
  CheckFinds(kAdd + "}\n" + Header("A") + kMap + InModule(kF) + error + Header("B Failed") +
                 Header("C") + kG + "\n" + kMap + InModule(kG),
             {kMap + InModule(kF), "", kG, kMap + InModule(kG)});
}

TEST_CASE("a header in a CHECK line or a string is not one") {
  const std::string body = "func.func @f() {\n  cf.assert %a, \"// *** IR Dump After A ***\"\n}\n";
  CheckFinds("// CHECK: " + Header("A") + "// CHECK: %0 = a.b\n// CHECK: %1 = a.b\n" + body,
             {body});
}

TEST_CASE("the sections of a lit test are dumps") {
  CheckFinds("// RUN: opt %s\n" + kMap + kF + "\n// -----\n// Nothing.\n// -----\n" + kF,
             {kMap + kF, kF});
}

TEST_CASE("modules printed one after another are separate dumps") {
  CheckFinds(kMap + InModule(kF) + InModule(kF), {kMap + InModule(kF), kMap + InModule(kF)});
  const std::string location = GENERATE("#loc1 = loc(\"a\":1:2)\n", "#loc = a.mlir:1:2\n");
  CheckFinds(location + InModule(kF) + location + "Torch IR\n" + location + kMap + InModule(kF),
             {InModule(kF), kMap + InModule(kF)});
  CheckFinds(kF + "which becomes\n" + kF, {kF, kF});
}

TEST_CASE("the text of a page or a report is left out") {
  CheckFinds("Skip to content\n@user\nuser/out.mlir\n  \u2022 Star 0\nout.mlir\n" + kF +
                 "Sign up for free\n",
             {kF});
  CheckFinds("# Bug\n```sh\n$ opt a.mlir\n```\n<details>\n\n```mlri\n" + kF +
                 "```\n</details>\nand\n~~~\n" + kAdd + "~~~\n",
             {kF, kAdd});
  CheckFinds("```\n" + kMap + "```\nis used by\n```llvm\n" + kF + "```", {kMap + kF});
  CheckFinds("```\n" + kMap + "```\nis in\n```\n" + kMap + kF + "```", {kMap + kF});
  CheckFinds("a.mlir\n" + kMap + kF + "Raw\nb.mlir\n" + kMap + kG, {kMap + kF, kMap + kG});
  CheckFinds("self.w @ x\nself.names = {\n}\n!0 = !{}\n" + kF, {kF});
  CheckFinds(Header("A") + kF + std::string(1000, '=') + "> 50%" + Header("B") + kG, {kF, kG});
  CheckFinds("```" + Squeezed(kF) + "```", {kF});
  CheckFinds("cat > a.mlir <<EOF\n" + kF + "EOF\nopt a.mlir\n", {kF});
  CheckFinds("import ir\nasm = \"\"\"" + Squeezed(kF) + "\"\"\"\nir.parse(asm)\n", {kF});
  CheckFinds("int main() {\nauto text = R\"(" + Squeezed(kF) + ")\";\n}\n", {kF});
  CheckFinds("INFO:root:lowered to " + InModule(kF), {InModule(kF)});
}

TEST_CASE("cut text ends where the IR does") {
  const std::string cut = "module {\nfunc.func @f() {\n" + kAdd + "%3 = arith.mulf %2, %1 : f";
  const std::string rest = GENERATE("", "\nSign up for free\n", "\n```\nThanks {\n",
                                    "PLEASE submit a bug report\nStack dump:\n #0 0x1 f({a})\n");
  CheckFinds(cut + rest, {cut});
  CHECK(Document::FromText("log", cut + rest).dumps().front().is_cut);
  CheckFinds(cut + rest + "\nThen I tried\n" + kG, {cut, kG});
  CheckFinds(Header("A") + cut + Header("B") + kG, {cut, kG});
}

TEST_CASE("a fragment may have gaps, but does not reach out of a region") {
  CheckFinds("xyz.mlir\n\n  " + kAdd + "  ...\n  " + kMultiply, {kAdd + kMultiply});
  CheckFinds(kAdd + "} -> tensor<f32>\n" + kMultiply + "}\n}\n", {kAdd, kMultiply});
}

TEST_CASE("a fragment that is cut inside a name loses that line") {
  CheckFinds(kAdd + GENERATE("%3 = arith.mul", "%3 = a.b %2 : f32 -> !torch.vten"), {kAdd});
  CheckFinds(kAdd + "%3 = a.b %2 : f32", {kAdd + "%3 = a.b %2 : f32"});
}

TEST_CASE("a diagnostic gives the op that it quotes, and not its echo too") {
  const std::string echoed = "a.mlir:3:8: error: failed\n  " + kAdd + "       ^\n";
  const std::string generic = "%7 = \"arith.addf\"(%5, %6) : (f32, f32) -> f32\n";
  const std::string with_region = "\"func.func\"() ({\n" + generic + "}) : () -> ()\n";
  CheckFinds(echoed + "a.mlir:3:8: note: see current operation: " + generic, {generic});
  CheckFinds(echoed + "note: loc(unknown): see current operation: \n" + with_region, {with_region});
  CheckFinds(echoed, {kAdd});
}

TEST_CASE("the records of a debug log are joined while their names mean the same") {
  const std::string records = Record(kAdd, 1) + Record(kMultiply, 2);
  CheckFinds("Load new dialect\n" + records + records, {kAdd + kMultiply});
  CheckFinds(Record(kAdd, 1) + "** Insert : 'a.b'(0x3)\n" + Record(kMultiply, 2),
             {kAdd, kMultiply});
  CheckFinds(records + Record(kAdd, 3), {kAdd + kMultiply, kAdd});
  CheckFinds(records + "// *** IR Dump After Pattern Application ***\n" + kF, {kF});
}

TEST_CASE("long hex strings are found whether or not their types tell the truth") {
  const std::string small(2048, 'A');
  const std::string large(80000, 'b');
  const std::string longer = large + small;
  const auto dense = [](const std::string& digits) {
    return "dense<\"0x" + digits + "\"> : tensor<" + std::to_string(digits.size() / 8) + "xf32>\n";
  };
  const ir::Source source(
      "file", dense(large) + dense("00") + dense(small) + dense(longer) + dense(large) +
                  "dense_resource<a> : tensor<255xf32>, dense_resource<b> : tensor<300xi8>\n" +
                  "a: \"0x" + small + "\",\nb: \"0x" + small + "\",\nc: \"0x" + large + "\n");
  Texts found;
  for (const ir::TextRange blob : FindBlobs(source)) found.emplace_back(source.text(blob));
  CHECK((found == Texts{large, small, longer, large, small, small, large}));
}

}  // namespace
}  // namespace runir::parser
