// `diff` on the levels of an IREE log that show one dispatch at a time, and `--extract`.
#include "tests/tools/differences.h"

namespace runir {
namespace {

// Each of two workgroups computes one row of two elements, as `%y = BODY` of `%x`.
std::string Code(const std::string& name, const std::string& body) {
  return "func.func @" + name + R"(() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(<bindings = []>) binding(0) offset(%c0) : memref<2x2xf32>
  %out = hal.interface.binding.subspan layout(<bindings = []>) binding(1) offset(%c0) : memref<2x2xf32>
  %row = hal.interface.workgroup.id[0] : index
  %x = vector.load %in[%row, %c0] : memref<2x2xf32>, vector<2xf32>
  )" + body +
         R"(
  vector.store %y, %out[%row, %c0] : memref<2x2xf32>, vector<2xf32>
  return
}
)";
}

std::string InnerModule(const std::string& code) { return "builtin.module {\n" + code + "}\n"; }

std::string Variant(const std::string& name, const std::string& code, int workgroups = 2) {
  return R"(hal.executable.variant public @cpu target(<"llvm-cpu", "elf">) {
hal.executable.export public @)" +
         name +
         R"( ordinal(0) layout(#hal.pipeline.layout<bindings = []>) count(%device: !hal.device) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %count = arith.constant )" +
         std::to_string(workgroups) + R"( : index
  hal.return %count, %c1, %c1 : index, index, index
}
)" + InnerModule(code) +
         "}\n";
}

std::string Indented(const std::string& text) {
  return "  " + EditedAll(text.substr(0, text.size() - 1), "\n", "\n  ") + "\n";
}

// @main gives second(first(x)).
std::string Whole(const std::string& first, const std::string& second) {
  const std::string host =
      EditedAll(R"(util.func public @main(%x: !hal.buffer_view) -> !hal.buffer_view {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %0 = stream.tensor.import %x : !hal.buffer_view -> tensor<2x2xf32> in BYTES
  %1 = stream.resource.alloc uninitialized : BYTES
  %2 = stream.resource.alloc uninitialized : BYTES
  %3 = stream.cmd.execute with(%0 as %a: BYTES, %1 as %b: BYTES, %2 as %c: BYTES) {
    stream.cmd.dispatch @one::@cpu::@first {
      ro %a[%c0 for %c16] : BYTES,
      wo %b[%c0 for %c16] : BYTES
    }
    stream.cmd.dispatch @two::@cpu::@second {
      ro %b[%c0 for %c16] : BYTES,
      wo %c[%c0 for %c16] : BYTES
    }
  } => !stream.timepoint
  %4 = stream.timepoint.await %3 => %2 : BYTES
  %5 = stream.tensor.export %4 : tensor<2x2xf32> in BYTES -> !hal.buffer_view
  util.return %5 : !hal.buffer_view
}
)",
                "BYTES", "!stream.resource<external>{%c16}");
  return "module {\n" +
         Indented("hal.executable private @one {\n" + Indented(Variant("first", first)) + "}\n" +
                  "hal.executable private @two {\n" + Indented(Variant("second", second)) + "}\n" +
                  host) +
         "}\n";
}

class DispatchLog : public Differences {
 public:
  const std::string doubled = Code("first", "%y = arith.addf %x, %x : vector<2xf32>");
  const std::string times_two = Code("first", R"(%two = arith.constant dense<2.0> : vector<2xf32>
  %y = arith.mulf %x, %two : vector<2xf32>)");
  const std::string squared = Code("second", "%y = arith.mulf %x, %x : vector<2xf32>");
  const std::string cubed = Code("second", R"(%square = arith.mulf %x, %x : vector<2xf32>
  %y = arith.mulf %square, %x : vector<2xf32>)");
  const std::string start =
      Dump("After Configure", Whole(doubled, squared)) + Dump("After Strengthen", times_two);
};

TEST_CASE_METHOD(DispatchLog, "each part of an executable is judged within the whole") {
  const Json right = OfLog(start + Dump("After Module", InnerModule(doubled)) +
                           Dump("After Variant", Variant("second", squared)) +
                           Dump("After All", Whole(doubled, squared)));
  CHECK(right["statuses"] == "same same same same same ");
  CHECK(right["exit"] == 0);

  const std::string wrongs[] = {cubed, InnerModule(cubed), Variant("second", cubed),
                                Variant("second", squared, 1)};
  const std::string& wrong = wrongs[GENERATE(0, 1, 2, 3)];
  const Json found = OfLog(start + Dump("After Wrong", wrong) + Dump("After Other", doubled));
  CHECK(found["first_difference"] == 3);
  CHECK(found["pass"] == "Wrong");
  CHECK(found["dumps"][3]["status"] == "same");
}

TEST_CASE_METHOD(DispatchLog, "changes that are harmless one by one are run together") {
  const std::string negated = Code("first", "%y = arith.negf %x : vector<2xf32>");
  const std::string kept = Code("first", "%y = math.absf %x : vector<2xf32>");
  const std::string unsigned_second = Code("second", "%y = math.absf %x : vector<2xf32>");
  const std::string plain_second = Code("second", "%y = arith.maximumf %x, %x : vector<2xf32>");
  CHECK(OfLog(Dump("After Configure", Whole(kept, unsigned_second)) + Dump("After One", negated) +
              Dump("After Two", plain_second) +
              Dump("After All", Whole(negated, plain_second)))["statuses"] ==
        "same same same differs ");
}

TEST_CASE_METHOD(DispatchLog, "the op is found inside the dispatch") {
  const Json found = OfLog(start + Dump("After Wrong", cubed));
  CHECK(found["op"]["value"] == "%y");
  CHECK(found["op"]["text"].get<std::string>().find("%square, %x") != std::string::npos);
}

TEST_CASE_METHOD(DispatchLog, "a dispatch that cannot run is not cleared by another that can") {
  const std::string unknown =
      Code("second", R"(%y = "vendor.magic"(%x) : (vector<2xf32>) -> vector<2xf32>)");
  const std::string log = start + Dump("After Vendor", unknown) + Dump("After Other", doubled);
  CHECK(OfLog(log)["exit"] == 5);
  CHECK(OfLog(log + Dump("After Back", squared))["exit"] == 0);
}

TEST_CASE_METHOD(DispatchLog, "a read beyond a tensor counts only if it reaches a result") {
  const std::string stray = R"(%c2 = arith.constant 2 : index
  %beyond = vector.load %in[%c2, %c0] : memref<2x2xf32>, vector<2xf32>
  %mixed = vector.shuffle %x, %beyond [0, LANE] : vector<2xf32>, vector<2xf32>
  %y = arith.mulf %mixed, %x : vector<2xf32>)";
  CHECK(OfLog(start + Dump("After Pad", Code("second", Edited(stray, "LANE", "1"))))["exit"] == 0);
  CHECK(OfLog(start + Dump("After Pad", Code("second", Edited(stray, "LANE", "2"))))["exit"] == 1);
}

TEST_CASE_METHOD(DispatchLog, "levels that never run are skipped by name") {
  const Json found =
      OfLog(start +
            Dump("After ToSpirv",
                 "module {\n  spirv.module Logical GLSL450 {\n    spirv.func @first() \"None\" {\n "
                 "     spirv.Return\n    }\n  }\n}") +
            Dump("After ToHal",
                 "module {\n  util.func public @main() {\n    hal.command_buffer.finalize<%c : "
                 "!hal.command_buffer>\n    util.return\n  }\n}") +
            Dump("After Fold", "util.func public @main() {\n  util.return\n}") +
            Dump("After ToVm", "module {\n  vm.module public @module {\n  }\n}"));
  CHECK(found["dumps"][2]["reason"] == "it is SPIR-V");
  CHECK(found["dumps"][3]["reason"] == "it is HAL host code");
  CHECK(found["dumps"][4]["reason"] == "it is HAL host code");
  CHECK(found["dumps"][5]["reason"] == "it is code for IREE's VM");
  CHECK(found["exit"] == 5);
}

TEST_CASE_METHOD(DispatchLog, "a wrong dispatch is extracted with a host of its own") {
  Write("passes.log", start + Dump("After Wrong", cubed));
  CHECK(
      Run("diff passes.log --input='2x2xf32=1 2 3 4' --extract=bug").Says("the dispatch @second"));
  CHECK(Read("bug/after.mlir").find("@first") == std::string::npos);
  CHECK(Run("test bug/before.mlir").exit_code == 0);
  CHECK(Run("test bug/after.mlir").exit_code == 1);
  CHECK(Run("bug/before.mlir --input=@bug/input_0.npy").Says("2x2xf32=[4 16][36 64]"));
  CHECK(Run("bug/after.mlir --input=@bug/input_0.npy").Says("2x2xf32=[8 64][216 512]"));
}

TEST_CASE_METHOD(Differences, "a wrong op, constant or index is extracted with made-up weights") {
  const std::string wrong =
      GENERATE(Edited(kLayer, "arith.subf %a, %b", "arith.subf %b, %a"),
               Edited(kLayer, "dense<2.0>", "dense<3.0>"),
               Edited(kLayer, "  return",
                      "  %c9 = arith.constant 9 : index\n  %e = tensor.extract %4[%c9, %c9] : "
                      "tensor<3x4xf32>\n  return"));
  Write("passes.log", Dump("After First", kLayer) + Dump("After Wrong", wrong));
  CHECK(Result("passes.log --extract=bug")["extracted"].is_string());
  CHECK(Run("test bug/before.mlir").exit_code == 0);
  CHECK(Run("test bug/after.mlir").exit_code != 0);
  CHECK(Run("diff passes.log --extract=bug").Says("holds files"));
}

TEST_CASE_METHOD(Differences, "nothing is extracted from a log that is right") {
  Write("passes.log", Dump("After First", negate) + Dump("After Second", negate));
  CHECK(Result("passes.log --extract=bug")["extracted"].is_null());
  CHECK_FALSE(std::filesystem::exists(path() + "/bug"));
}

TEST_CASE_METHOD(Differences, "a dump with the same ops but other weights is run again") {
  const std::string scaled = Unary(R"(%w = arith.constant dense_resource<w> : tensor<4xf32>
  %y = arith.mulf %x, %w : tensor<4xf32>)");
  const auto module = [&](const std::string& last) {
    return "module {\n" + scaled +
           "}\n{-# dialect_resources: { builtin: { w: \"0x040000000000803F0000803F0000803F" + last +
           "\" } } #-}";
  };
  CHECK(OfLog(Dump("After First", module("0000803F")) +
              Dump("After Second", module("00000040")))["first_difference"] == 2);
}

TEST_CASE_METHOD(DispatchLog,
                 "a dispatch without host code is followed as its buffers change shape") {
  const auto alone = [](const std::string& code) {
    return "module {\n" +
           Indented("hal.executable private @two {\n" + Indented(Variant("second", code)) + "}\n") +
           "}\n";
  };
  const auto flat = [](const std::string& code) {
    return EditedAll(EditedAll(Edited(code, "%x =", "%at = arith.addi %row, %row : index\n  %x ="),
                               "2x2xf32", "4xf32"),
                     "%row, %c0", "%at");
  };
  const std::string log =
      Dump("After Configure", alone(squared)) + Dump("After Flatten", flat(squared));
  CHECK(OfLog(log + Dump("After All", alone(flat(squared))))["statuses"] == "same same same ");
  CHECK(OfLog(log + Dump("After Wrong", flat(cubed)))["first_difference"] == 3);
}

TEST_CASE_METHOD(Differences, "weights without data are followed into a composite") {
  const std::string tensors = Unary(R"(%a = arith.constant dense_resource<a> : tensor<4xf32>
  %b = arith.constant dense_resource<b> : tensor<4xf32>
  %p = arith.mulf %x, %a : tensor<4xf32>
  %y = arith.addf %p, %b : tensor<4xf32>)");
  const std::string packed = EditedAll(Unary(R"(%c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c48 = arith.constant 48 : index
  %buffer = util.buffer.constant : !util.buffer = #util.composite<48xi8, [dense_resource<b> : tensor<4xf32>, dense<0> : vector<16xi8>, dense_resource<a> : tensor<4xf32>]>
  %ok, %r = stream.resource.try_map %buffer[%c0] : !util.buffer -> i1, BYTES
  %a = stream.resource.load %r[%c32] : BYTES -> tensor<4xf32>
  %b = stream.resource.load %r[%c0] : BYTES -> tensor<4xf32>
  %p = arith.mulf %x, %a : tensor<4xf32>
  %y = arith.addf %p, %b : tensor<4xf32>)"),
                                       "BYTES", "!stream.resource<constant>{%c48}");
  CHECK(ExitOf(tensors, packed) == 0);
  CHECK(ExitOf(tensors, Edited(packed, "%r[%c32]", "%r[%c0]")) == 1);
}

}  // namespace
}  // namespace runir
