// Programs, values and command lines as bug reports have them.
#include "tests/cli/shell.h"

namespace runir {
namespace {

constexpr char kDifference[] = R"(
func.func @sub(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %r = arith.subf %x, %y : tensor<2xf32>
  return %r, %y : tensor<2xf32>, tensor<2xf32>
})";

constexpr char kTwoEntries[] = R"(
func.func @main() -> i32 {
  %c = arith.constant 1 : i32
  return %c : i32
}
func.func private @entry() -> i32 {
  %c = arith.constant 2 : i32
  return %c : i32
})";

std::string Identity(const std::string& type) {
  return "func.func @f(%x: " + type + ") -> " + type + " {\n  return %x : " + type + "\n}\n";
}

struct Pasted : Shell {
  Outcome RunText(const std::string& text, const std::string& flags = "") const {
    Write("p.mlir", text);
    return Run("p.mlir " + flags);
  }

  bool Refuses(const std::string& text, const std::string& flags, int exit_code,
               const std::string& message) const {
    const Outcome outcome = RunText(text, flags);
    return outcome.Says(message) && outcome.exit_code == exit_code;
  }

  // One f32, under `key`. Its bytes are those of 1 or 2.
  void WriteWeight(const std::string& file, const std::string& key, int value) const {
    std::string header = R"({")" + key + R"(":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}})";
    header.resize(64, ' ');
    Write(file, std::string("\x40\0\0\0\0\0\0\0", 8) + header +
                    std::string(value == 1 ? "\0\0\x80\x3f" : "\0\0\0\x40", 4));
  }
};

TEST_CASE_METHOD(Pasted, "the flags of other runners work, and a mistyped one does not") {
  const Outcome runner = RunText(
      kTwoEntries, "-O3 -e entry -entry-point-result=i32 -shared-libs libmlir_runner_utils.so");
  CHECK(runner.out == "result[0]: i32=2\n");
  CHECK(runner.Says("-O3, -entry-point-result, -shared-libs\n"));
  const std::string flags =
      GENERATE("-iree-hal-target-backends=vmvx -function-input=2xf32=5,7 -function-input=2xf32=1",
               "--device hip --hip_use_streams=true --function_inputs='2xf32=5,7, 2xf32=1'");
  CHECK(RunText(kDifference, flags).Says("result[0]: 2xf32=4 6\n"));
  CHECK(Refuses(kDifference, "--hip_use_stream=true", 2, "no flag --hip_use_stream"));
}

TEST_CASE_METHOD(Pasted, "a RUN line names the entry") {
  const std::string head = GENERATE(
      "// RUN: mlir-opt %s | \\\n// RUN: mlir-runner -e entry -entry-point-result=i32\n",
      "// DEFINE: %{name} = entry\n// DEFINE: %{run} = mlir-runner -e %{name}\n// RUN: %{run}\n",
      "// RUN: mlir-runner -e \\\n// RUN: entry\n",
      "// RUN: iree-run-module --entry-function=module.entry\n",
      "// RUN: grep -e other %s | iree-run-module --function=entry\n");
  CHECK(RunText(head + kTwoEntries).out == "result[0]: i32=2\n");
  CHECK(RunText(head + kTwoEntries, "--function=main").out == "result[0]: i32=1\n");
}

TEST_CASE_METHOD(Pasted, "a flag's value may be the next word") {
  CHECK(RunText(kDifference,
                "--iree-hal-target-backends llvm-cpu --function_inputs '2xf32=5,7;2xf32'")
            .Says("result[0]: 2xf32=5 7\n"));
}

TEST_CASE_METHOD(Pasted, "a module's name tells its function from another's") {
  const auto module = [](const std::string& name, const std::string& value) {
    return "module " + name + " {\nfunc.func @main() -> i32 {\n%0 = arith.constant " + value +
           " : i32\nreturn %0 : i32\n}\n}\n";
  };
  const std::string both = "module {\n" + module("@a", "1") + module("@b", "2") + "}\n";
  CHECK(RunText(both, "--function=a.main").out == "result[0]: i32=1\n");
  CHECK(RunText(both, "--function=b.main").out == "result[0]: i32=2\n");
  CHECK(Refuses(both, "", 2, "@a.main, @b.main"));
  CHECK(Refuses(both, "--function=main", 2, "@a.main, @b.main"));
  CHECK(RunText(module("@a", "1"), "--function=module.main").out == "result[0]: i32=1\n");

  const std::string second = GENERATE("@b", "");
  for (const std::string value : {"2", "3"})
    Write(value + ".mlir", "module {\n" + module("@a", "1") + module(second, value) + "}\n");
  CHECK(Run("diff 2.mlir 2.mlir").exit_code == 0);
  CHECK(Run("diff 2.mlir 3.mlir").exit_code == 1);
}

TEST_CASE_METHOD(Pasted, "a file of only unknown definitions is unsupported") {
  CHECK(Refuses("hw.module @add(in %a: i32, out o: i32) {\n  hw.output %a : i32\n}\n", "", 4,
                "'hw.module' is not supported"));
}

// The expected values are what iree-run-module gives.
TEST_CASE_METHOD(Pasted, "values mean what they do to iree-run-module") {
  CHECK(RunText(Identity("tensor<4xi32>"), "--input='4xi32=010 0X1f +5 2.0'").Says("=8 31 5 2\n"));
  CHECK(RunText(Identity("tensor<2xf32>"), "--input='2xf32=1.5f 0x1p3'").Says("=1.5 8\n"));
  CHECK(Refuses(Identity("f32"), "--input=1e50", 2, "not a value of type f32"));
  CHECK(Refuses(Identity("i32"), "--input=1.5", 2, "not a value of type i32"));

  RunText(Identity("tensor<5xf32>"), "--input='5xf32=9 8 1 2 7' --output=@five.bin");
  CHECK(RunText(kDifference, "--input=2xf32=@five.bin --input=2xf32=+five.bin").Says("=8 6\n"));
  CHECK(RunText(kDifference, "--input=2xf32=@five.bin --input=2xf32=@five.bin").Says("=0 0\n"));
  CHECK(Refuses(Identity("tensor<6xf32>"), "--input=6xf32=@five.bin", 2, "there are 20"));

  const std::string zero = "--input=0 --expected_output=-0.0";
  CHECK(RunText(Identity("f32"), zero).exit_code == 0);
  CHECK(RunText(Identity("f32"), zero + " --equality_mode=exact").exit_code == 1);

  CHECK(RunText("func.func @f(%w: !hal.fence, %x: f32, %out: !hal.buffer) -> f32 {\n"
                "  return %x : f32\n}",
                "--input='(null)' --input=3 --input='&f32'")
            .Says("f32=3\n"));
}

TEST_CASE_METHOD(Pasted, "an npz output is an archive, and an npz input goes by name") {
  RunText(kDifference, "--input=2xf32=7 --input=2xf32=2 --output=@both.npz");
  REQUIRE(Read("both.npz").starts_with("PK"));
  CHECK(RunText(kDifference, "--input=@both.npz").Says("result[0]: 2xf32=3 3\n"));
  const auto named = [](const std::string& first, const std::string& second) {
    return "func.func @f(%" + first + ": tensor<2xf32>, %" + second + ": tensor<2xf32>) -> " +
           "tensor<2xf32> {\n  return %" + first + " : tensor<2xf32>\n}";
  };
  CHECK(RunText(named("arr_1", "arr_0"), "--input=@both.npz").Says("=2 2\n"));
  CHECK(Refuses(named("arr_1", "y"), "--input=@both.npz", 2, "'arr_1'"));
}

TEST_CASE_METHOD(Pasted, "an npy file is no raw file, and is converted only if its values fit") {
  RunText(Identity("tensor<2xf32>"), "--input='2xf32=65519 -inf' --output=@fits.npy");
  RunText(Identity("tensor<2xf32>"), "--input='2xf32=1 65520' --output=@large.npy");
  RunText(Identity("tensor<2xi64>"), "--input=2xi64=9007199254740993 --output=@odd.npy");
  CHECK(RunText(Identity("tensor<2xf16>"), "--input=@fits.npy").Says("=65500 -inf\n"));
  CHECK(Refuses(Identity("tensor<2xf16>"), "--input=@large.npy", 2, "element 1 is 65520"));
  CHECK(Refuses(Identity("tensor<2xf8E4M3FN>"), "--input=@fits.npy", 2, "does not fit"));
  CHECK(Refuses(Identity("tensor<2xf64>"), "--input=@odd.npy", 2, "does not fit f64"));
  CHECK(Refuses(Identity("tensor<2xf32>"), "--input=2xf32=@fits.npy", 2, "is a NumPy file"));
}

TEST_CASE_METHOD(Pasted, "a large npy file, which is mapped, can be replaced by a result") {
  const std::string type = "tensor<300000xf32>";
  RunText(Identity(type), "--input=300000xf32=3 --output=@x.npy");
  RunText(Identity(type), "--input=@x.npy --output=@x.npy");
  CHECK(RunText(Identity(type), "--input=@x.npy --expected_output=300000xf32=3").exit_code == 0);
}

TEST_CASE_METHOD(Pasted, "a weight that the parameters lack, or give twice, is an error") {
  const std::string global = "util.global private @weight : tensor<1xf32>\n";
  const std::string reads = global + R"(func.func @f() -> tensor<1xf32> {
    %w = util.global.load @weight : tensor<1xf32>
    return %w : tensor<1xf32>
  })";
  WriteWeight("one", "weight", 1);
  WriteWeight("two", "weight", 2);
  WriteWeight("other", "weigth", 1);
  CHECK(RunText(reads, "--parameters=two --parameters=two").Says("1xf32=2\n"));
  CHECK(Refuses(reads, "--parameters=one --parameters=two", 2, "in 'one', and another in 'two'"));
  CHECK(Refuses(reads, "--parameters=other", 2, "did you mean 'weigth'?"));
  CHECK(RunText(reads, "--parameters=other --make_up_missing").Says("start as zeros"));

  Write("unset.mlir", reads);
  Write("set.mlir", reads + R"(
  util.initializer {
    %c = arith.constant dense<5.0> : tensor<1xf32>
    util.global.store %c, @weight : tensor<1xf32>
    util.return
  })");
  CHECK(Run("inspect unset.mlir").Says("without data"));
  CHECK_FALSE(Run("inspect set.mlir").Says("without data"));
  const Outcome initialized = Run("set.mlir --parameters=other");
  CHECK(initialized.Says("1xf32=5\n"));
  CHECK_FALSE(initialized.Says("zeros"));
}

TEST_CASE_METHOD(Pasted, "a fragment's constants have the values that their names state") {
  CHECK(RunText(R"(
    %t = arith.constant dense<[0, 1, 2]> : tensor<3xi32>
    %n = arith.select %true, %c-7_i32_0, %c1 : i32
    %r = tensor.insert %n into %t[%c2] : tensor<3xi32>)",
                "--input=5")
            .out == "result[0]: 3xi32=0 1 -7\n");
  const std::string torch = R"(!t = !torch.vtensor<[2],f32>
    %0 = torch.aten.add.Scalar %x, %float2.500000e-01, %int-2_3 : !t, !torch.float, !torch.int -> !t
    %1 = torch.aten.clamp %0, %none, %int1 : !t, !torch.none, !torch.int -> !t
  )";
  CHECK(RunText(torch, "--input='2xf32=0 8'").out == "result[0]: 2xf32=-0.5 1\n");
  CHECK(Run("extract p.mlir --value=%1 --to=cut").exit_code == 0);
  CHECK(Run("cut/cut.mlir --input='2xf32=0 8'").out == "result[0]: 2xf32=-0.5 1\n");
}

TEST_CASE_METHOD(Pasted, "no piece of a function runs in its place") {
  const std::string body = "  %a = arith.constant 1 : i32\n  %b = arith.addi %a, %a : i32\n";
  const std::string kernel = "ACME.kernel {\n" + body + "ACME.terminator\n}\n";
  CHECK(Refuses("func.func @f() {\n" + kernel + kernel + "return\n}", "", 4, "ACME.kernel"));
  CHECK(Refuses("ACME.func @f(%x: i32) {\n" + body + "}", "", 4, "ACME.func"));
  CHECK(
      Refuses("func.func @f() {\nLoop over rows {\n" + body + "}\nreturn\n}", "", 2, "p.mlir:2:"));
  CHECK(RunText("It fails on func.func @f(\n%x: i32) -> i32 {\n" + body + "return %x : i32\n}",
                "--input=7")
            .Says("i32=7\n"));
}

TEST_CASE_METHOD(Pasted, "a function of another dialect is named as what cannot run") {
  const std::string foreign = "spirv.func @main() {\n  spirv.return\n}\n";
  CHECK(Refuses(foreign, "", 4, "'spirv.func' is not supported"));
  CHECK(Run("inspect p.mlir").Says("'spirv.func' is not supported"));
  CHECK(Refuses(foreign + Identity("f32"), "", 4, "'spirv.func' is not supported"));
  CHECK(RunText(foreign + Identity("f32"), "--function=f").exit_code == 0);
}

TEST_CASE_METHOD(Pasted, "a variadic declaration stops only the functions that call it") {
  const std::string program = R"(
    llvm.func @printf(!llvm.ptr, ...) -> i32
    llvm.func @twice(%x: i32) -> i32 {
      %0 = llvm.add %x, %x : i32
      llvm.return %0 : i32
    }
    llvm.func @say(%x: i32) -> i32 {
      %0 = llvm.mlir.zero : !llvm.ptr
      %1 = llvm.call @printf(%0, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
      llvm.return %1 : i32
    })";
  CHECK(RunText(program, "--function=twice --input=21").Says("i32=42\n"));
  CHECK(Refuses(program, "--function=say", 4, "the external function @printf is not supported"));
}

TEST_CASE_METHOD(Pasted, "an LLVM op that cannot be read is refused with the cause") {
  const auto function = [](const std::string& arguments, const std::string& operands) {
    return "llvm.func @f(" + arguments + ") -> i32 {\n%c = llvm.add " + operands +
           " : i32\nllvm.return %c : i32\n}\n";
  };
  const std::string caller = R"(llvm.func @main(%x: i32) -> i32 {
    %0 = llvm.call @f(%x, %x) : (i32, i32) -> i32
    llvm.return %0 : i32
  })";
  const std::string signature =
      "'llvm.func' is not supported (expected ',' or ')', but found '%b')";
  CHECK(Refuses(function("%a: i32 %b: i32", "%a, %b"), "", 4, signature));
  CHECK(Refuses(function("%a: i32 %b: i32", "%a, %b") + caller, "", 4, signature));
  CHECK(Refuses(function("%a: i32, %b: i32", "%a %b"), "", 4,
                "'llvm.add' is not supported (expected ':', but found '%b')"));
}

TEST_CASE_METHOD(Pasted, "an error before the cut in a cut file is reported") {
  const std::string start =
      "func.func @f(%x: tensor<2xf32>) {\n  %a = math.exp %x : tensor<2xf32>\n";
  const std::string wrong = GENERATE("%a %a : tensor<2xf32>", "%a, %a : tensor<2xf33>",
                                     "%a, %a : tensor<3xf32>", "%a, %none : tensor<2xf32>");
  const std::string end = GENERATE("", "  %c = math.e", "  %c = math.exp %b : tensor<2xf32>\n");
  CHECK(Refuses(start + "  %b = arith.addf " + wrong + "\n" + end, "", 2, "p.mlir:3:"));
  CHECK(RunText(start + end.substr(0, 13)).exit_code == 0);
}

TEST_CASE_METHOD(Pasted, "a name must not shadow another") {
  CHECK(Refuses(R"(func.func @f(%x: index) {
    scf.for %i = %x to %x step %x {
      %x = arith.constant 1 : index
    }
    return
  })",
                "", 2, "p.mlir:3:7: error: %x is already defined"));
}

TEST_CASE_METHOD(Pasted, "a file that is truncated while it is read is an error, not a signal") {
  const std::string type = "tensor<300000xf32>";
  RunText(Identity(type), "--output=@x.npy");
  Write("p.mlir", "func.func @f(%x: " + type + ", %y: f32) -> " + type +
                      " {\n  return %x : " + type + "\n}\n");
  // The second input comes from a pipe, after the first is mapped and before it is used.
  const Outcome outcome =
      Run("--version; mkfifo in; (exec >in; : >x.npy; printf 1234) & '" RUNIR_COMMAND
          "' p.mlir --input=@x.npy --input=f32=@in");
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says("became shorter"));
}

TEST_CASE_METHOD(Pasted, "a resource without data is made up") {
  CHECK(RunText(R"(func.func @f() -> tensor<4xf32> {
    %w = arith.constant dense_resource<w> : tensor<4xf32>
    return %w : tensor<4xf32>
  }
  {-# dialect_resources: { builtin: { w: "0x08000000" } } #-})")
            .Says("made up 1 constant"));
}

}  // namespace
}  // namespace runir
