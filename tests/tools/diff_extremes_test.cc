// Faults that show only on inputs that a program may not be meant for, and the right passes that
// look like them.
#include "tests/tools/differences.h"

namespace runir {
namespace {

// @main, from two of `type` to the one that `body` names %r. T stands for that type.
std::string Binary(const std::string& type, const std::string& body) {
  return EditedAll("func.func @main(%x: T, %y: T) -> T {\n" + body + "\nreturn %r : T\n}\n", "T",
                   type);
}

std::string Constant(const std::string& type, const std::string& value) {
  return "%c = arith.constant " + (type.starts_with("tensor") ? "dense<" + value + ">" : value) +
         " : T\n";
}

TEST_CASE_METHOD(Differences, "a fault that needs a NaN or an infinity is found") {
  const std::string type = GENERATE("f32", "tensor<4xf32>", "tensor<300x300xbf16>");
  const auto [good, bad] = GENERATE(table<std::string, std::string>({
      {"%r = arith.maximumf %x, %y", "%r = arith.maxnumf %x, %y"},
      {"%r = arith.minnumf %x, %y", "%r = arith.minimumf %x, %y"},
      {"%t = arith.cmpf ogt, %x, %y : T\n%r = arith.uitofp %t : B to",
       "%t = arith.cmpf ugt, %x, %y : T\n%r = arith.uitofp %t : B to"},
      {"%d = arith.subf %x, %x : T\n%r = arith.mulf %d, %y",
       "%d = arith.subf %y, %y : T\n%r = arith.mulf %d, %y"},
  }));
  CAPTURE(type, good);
  const std::string flags = type == "f32" ? "i1" : type.substr(0, type.rfind('x')) + "xi1>";
  const auto text = [&](const std::string& body) {
    return EditedAll(Binary(type, body + (body.ends_with(" to") ? " T" : " : T")), "B", flags);
  };
  const Json result = OfFiles(text(good), text(bad));
  CHECK(result["exit"] == 1);
  CHECK(result["dumps"][1]["input_set"] == "extremes");
  CHECK(Result("a.mlir b.mlir --input_set=extremes")["dumps"][1]["reason"] ==
        result["dumps"][1]["reason"]);
}

constexpr std::string_view kMaximum = R"(func.func @main(%x: tensor<40000xf32>) -> tensor<f32> {
  %start = arith.constant dense<0xFF800000> : tensor<f32>
  %y = linalg.reduce { arith.maximumf } ins(%x : tensor<40000xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
})";

TEST_CASE_METHOD(Differences, "a large function gets further rounds too") {
  CHECK(ExitOf(kMaximum, Edited(kMaximum, "0xFF800000", "0.0")) == 1);
  CHECK(ExitOf(kMaximum, Edited(kMaximum, "maximumf", "maxnumf")) == 1);
}

// It gives 1 for a NaN.
constexpr std::string_view kExpandedTanh = R"(%c = arith.constant 20.0 : T
  %m = arith.minnumf %x, %c : T
  %d = arith.addf %m, %m : T
  %e = math.expm1 %d : T
  %two = arith.constant 2.0 : T
  %s = arith.addf %e, %two : T
  %o = arith.divf %e, %s : T)";

TEST_CASE_METHOD(Differences, "flags, approximations and frameworks leave NaNs and zeros open") {
  const auto [good, bad] = GENERATE(table<std::string, std::string>({
      {"%r = arith.maximumf %x, %y fastmath<nnan> : T", "%r = arith.maxnumf %x, %y : T"},
      {"%r = llvm.intr.maximum(%x, %y) {fastmathFlags = #llvm.fastmath<fast>} : (T, T) -> T",
       "%r = arith.maxnumf %x, %y : T"},
      {"%c = arith.constant 0.0 : T\n%r = arith.addf %x, %c fastmath<nsz> : T",
       "%n = arith.negf %x : T\n%r = arith.negf %n : T"},
      {"%d = llvm.fsub %x, %x fastmath<nnan, ninf> : T\n%r = arith.addf %d, %y : T",
       "%r = arith.maximumf %y, %y : T"},
      // What MLIR's own expansion gives.
      {"%r = arith.maximumf %x, %y : T",
       "%t = arith.cmpf ugt, %x, %y : T\n%m = arith.select %t, %x, %y : T\n%u = arith.cmpf uno, "
       "%y, %y : T\n%r = arith.select %u, %y, %m : T"},
      {"%r = math.tanh %x : T", Edited(kExpandedTanh, "%o =", "%r =")},
  }));
  CAPTURE(good);
  CHECK(ExitOf(Binary("f32", good), Binary("f32", bad)) == 0);
}

TEST_CASE_METHOD(Differences, "what a pass may do to one result excuses no other") {
  const auto [open, changed] = GENERATE(table<std::string, std::string>({
      {"%o = arith.maximumf %x, %y fastmath<fast> : T", "%o = arith.maxnumf %x, %y : T"},
      {"%o = math.tanh %x : T", std::string(kExpandedTanh)},
  }));
  const auto [right, wrong] = GENERATE(table<std::string, std::string>({
      {"%r = arith.maximumf %x, %y : T", "%r = arith.maxnumf %x, %y : T"},
      {"%z = arith.constant 0.0 : T\n%r = arith.subf %z, %x : T", "%r = arith.negf %x : T"},
      {"%k = arith.constant 3.0 : T\n%r = arith.mulf %x, %k : T",
       "%k = arith.constant 3.0003 : T\n%r = arith.mulf %x, %k : T"},
  }));
  CAPTURE(open, right);
  const auto text = [](const std::string& first, const std::string& second) {
    return EditedAll("func.func @main(%x: T, %y: T) -> (T, T) {\n" + first + "\n" + second +
                         "\nreturn %o, %r : T, T\n}\n",
                     "T", "f32");
  };
  CHECK(ExitOf(text(open, right), text(changed, right)) == 0);
  CHECK(ExitOf(text(open, right), text(changed, wrong)) == 1);
}

TEST_CASE_METHOD(Differences, "a framework's lowering may drop a NaN, but must divide rightly") {
  const std::string floats = "tensor<4xf32>";
  CHECK(ExitOf(Binary(floats, "%r = stablehlo.maximum %x, %y : T"),
               Binary(floats, "%r = arith.maxnumf %x, %y : T")) == 0);
  const std::string integers = "tensor<4xi32>";
  const std::string magnitudes = "%a = math.absi %y : T\n%r = arith.divsi %x, %a : T";
  CHECK(ExitOf(Binary(integers, "%r = stablehlo.divide %x, %y : T"),
               Binary(integers, magnitudes)) == 1);
}

TEST_CASE_METHOD(Differences, "the sign of a zero counts") {
  const std::string type = GENERATE("f32", "tensor<64xf16>");
  const std::string subtracted = Binary(type, Constant(type, "0.0") + "%r = arith.subf %c, %x : T");
  const std::string negated = Binary(type, "%r = arith.negf %x : T");
  CHECK(ReasonOf(subtracted, negated).find("the sign of a zero") != std::string::npos);
  CHECK(ExitOf(Edited(subtracted, "0.0", "-0.0"), negated) == 0);
  CHECK(OfLog(Dump("After A", subtracted) + Dump("After B", negated) +
              Dump("After C",
                   Edited(subtracted, "%c, %x", "%c, %x fastmath<contract>")))["statuses"] ==
        "same differs same ");
}

TEST_CASE_METHOD(Differences, "a zero whose sign is open may divide") {
  const auto dividing = [](const std::string& divisor) {
    return Binary("tensor<16xf32>", "%c = arith.constant dense<0.0> : T\n" + divisor +
                                        "\n%r = arith.divf %y, %m : T");
  };
  CHECK(ExitOf(dividing("%m = arith.maximumf %c, %x : T"),
               dividing("%t = arith.cmpf ogt, %c, %x : T\n%m = arith.select %t, %c, %x : "
                        "tensor<16xi1>, T")) == 0);
}

TEST_CASE_METHOD(Differences, "a threshold is probed however large it is") {
  const std::string type = GENERATE("f32", "tensor<64xf32>");
  const std::string clamped =
      Binary(type, Constant(type, "1.0e12") + "%r = arith.minimumf %x, %c : T");
  CHECK(ExitOf(clamped, Edited(clamped, "1.0e12", "1.1e12")) == 1);
  const std::string tested = Binary("f32",
                                    "%c = arith.constant 3.0e30 : T\n%t = arith.cmpf oge, %x, %c : "
                                    "T\n%r = arith.select %t, %y, %x : T");
  CHECK(ExitOf(tested, Edited(tested, "oge", "ogt")) == 1);
  const std::string exact = Binary("i64",
                                   "%c = arith.constant 1000000000000000001 : T\n%t = arith.cmpi "
                                   "eq, %x, %c : T\n%r = arith.select %t, %y, %x : T");
  CHECK(ExitOf(exact, Edited(exact, "%t, %y, %x", "%t, %x, %x")) == 1);
}

TEST_CASE_METHOD(Differences, "divisors are also negative, and shifts go up to the width") {
  const std::string type = GENERATE("i32", "tensor<64xi64>");
  const auto [good, bad] = GENERATE_COPY(table<std::string, std::string>({
      {"%a = math.absi %x : T\n%r = arith.floordivsi %a, %y : T",
       "%a = math.absi %x : T\n%r = arith.divsi %a, %y : T"},
      {Constant(type, "1023") + "%a = arith.andi %x, %c : T\n%r = arith.remsi %a, %y : T",
       Constant(type, "1023") + "%a = arith.andi %x, %c : T\n%r = arith.remui %a, %y : T"},
      {"%r = arith.shli %x, %y : T",
       Constant(type, "15") + "%n = arith.andi %y, %c : T\n%r = arith.shli %x, %n : T"},
  }));
  CAPTURE(type, good);
  CHECK(ExitOf(Binary(type, good), Binary(type, bad)) == 1);
}

TEST_CASE_METHOD(Differences, "a shift by the width or more may give anything") {
  CHECK(ExitOf(Binary("i32", "%r = arith.shli %x, %y : T"),
               Binary("i32",
                      "%c = arith.constant 31 : T\n%n = arith.andi %y, %c : T\n%r = arith.shli %x, "
                      "%n : T")) == 0);
}

TEST_CASE_METHOD(Differences, "an index that is computed from an argument meets large values") {
  const std::string text = R"(func.func @main(%x: tensor<7xf32>, %i: index) -> f32 {
  %c7 = arith.constant 7 : index
  %c255 = arith.constant 255 : index
  %at = arith.remui %i, %c7 : index
  %y = tensor.extract %x[%at] : tensor<7xf32>
  return %y : f32
})";
  CHECK(ExitOf(text, Edited(text, "%at = arith.remui %i,",
                            "%low = arith.andi %i, %c255 : index\n%at = arith.remui %low,")) == 1);
  CHECK(ExitOf(text, Edited(text, "remui", "remsi")) == 0);
}

TEST_CASE_METHOD(Differences, "each case of a switch is taken") {
  const std::string text = R"(func.func @main(%x: f32, %i: index) -> f32 {
  %y = scf.index_switch %i -> f32
  case 613 {
    %n = arith.negf %x : f32
    scf.yield %n : f32
  }
  default {
    scf.yield %x : f32
  }
  return %y : f32
})";
  CHECK(ExitOf(text, Edited(text, "yield %n", "yield %x")) == 1);
  const std::string branches = R"(func.func @main(%x: f32, %i: index) -> f32 {
  %k = arith.index_cast %i : index to i64
  cf.switch %k : i64, [default: ^other, 613: ^one]
^one:
  %n = arith.negf %x : f32
  return %n : f32
^other:
  return %x : f32
})";
  CHECK(ExitOf(text, branches) == 0);
  CHECK(ExitOf(branches, Edited(branches, "613", "614")) == 1);
}

TEST_CASE_METHOD(Differences, "an extent may be 0") {
  const std::string text = R"(func.func @main(%x: tensor<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> i32 {
    %v = tensor.extract %x[%i] : tensor<?xi32>
    %next = arith.addi %sum, %v : i32
    scf.yield %next : i32
  }
  return %y : i32
})";
  const std::string peeled =
      Edited(Edited(text, "arith.constant 0 : i32", "tensor.extract %x[%c0] : tensor<?xi32>"),
             "%i = %c0", "%i = %c1");
  CHECK(ExitOf(text, peeled) == 1);
  CHECK(ExitOf(peeled, text) == 0);
}

TEST_CASE_METHOD(Differences, "an assert may be dropped only by a pass that strips them") {
  const std::string assertion = "cf.assert %t, \"too large\"\n";
  const std::string text = GENERATE_COPY(
      Binary("i32", "%c = arith.constant 900 : T\n%t = arith.cmpi slt, %x, %c : T\n" + assertion +
                        "%r = arith.addi %x, %y : T"),
      Binary("f32", "%c = arith.constant 900.0 : T\n%t = arith.cmpf olt, %y, %c : T\n" + assertion +
                        "%r = arith.addf %x, %y : T"),
      Binary(
          "tensor<?xf32>",
          "%c = arith.constant 0 : index\n%m = tensor.dim %x, %c : T\n%n = tensor.dim %y, %c : T\n"
          "%t = arith.cmpi eq, %m, %n : index\n" +
              assertion + "%r = arith.negf %x : T"));
  CAPTURE(text);
  const std::string dropped = Edited(text, assertion, "");
  CHECK(ReasonOf(text, dropped).find("too large") != std::string::npos);
  CHECK(ExitOf(text, Edited(text, "too large", "other words")) == 0);
  CHECK(OfLog(Dump("After A", text) + Dump("After StripDebugOpsPass", dropped))["exit"] == 0);
}

TEST_CASE_METHOD(Differences,
                 "probes keep to what a program assumes, and a pass must assume rightly") {
  const std::string assume =
      "%a = util.assume.int %x<umin = 16, umax = 4096, udiv = 8> : T\n%c = arith.constant 8 : T\n";
  const std::string text =
      Binary("index", assume + "%q = arith.ceildivsi %a, %c : T\n%r = arith.addi %q, %y : T");
  const std::string optimised = Edited(text, "ceildivsi", "divui");
  CHECK(ExitOf(text, optimised) == 0);
  CHECK(ExitOf(text, Edited(text, "%x<umin = 16, umax = 4096, udiv = 8>",
                            "%x[<umin = 0, umax = 7>, <umin = 5000>]")) == 1);
}

constexpr std::string_view kCopy = R"(!m = memref<4xf32, strided<[?], offset: ?>>
func.func @main(%a: !m, %b: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %a[%c1] : !m
  %w = arith.negf %v : f32
  memref.store %w, %b[%c1] : !m
  %again = memref.load %a[%c1] : !m
  memref.store %again, %b[%c0] : !m
  return
})";

TEST_CASE_METHOD(Differences, "a memref may have any strides that its type allows") {
  const auto through = [](const std::string& offset, const std::string& stride) {
    return Edited(kCopy, "%v = memref.load %a[%c1] : !m",
                  "%base, %offset, %size, %stride = memref.extract_strided_metadata %a : !m -> "
                  "memref<f32>, index, index, index\n"
                  "%view = memref.reinterpret_cast %base to offset: [" +
                      offset + "], sizes: [4], strides: [" + stride +
                      "] : memref<f32> to !m\n"
                      "%v = memref.load %view[%c1] : !m");
  };
  CHECK(ExitOf(kCopy, through("%offset", "%stride")) == 0);
  CHECK(ReasonOf(kCopy, through("%c0", "%stride")).find("leave gaps") != std::string::npos);
  CHECK(ExitOf(kCopy, through("%offset", "%c1")) == 1);
}

TEST_CASE_METHOD(Differences,
                 "two memrefs may be one, unless the ops or the arguments rule it out") {
  const std::string forwarded = Edited(kCopy, "store %again", "store %v");
  CHECK(ReasonOf(kCopy, forwarded).find("%b and %a are one buffer") != std::string::npos);
  const auto apart = [](std::string_view text) {
    return Edited(text, "%a: !m", "%a: !m {llvm.noalias}");
  };
  CHECK(ExitOf(apart(kCopy), apart(forwarded)) == 0);
  const auto affine = [](std::string_view text) {
    return EditedAll(EditedAll(std::string(text), "memref.load", "affine.load"), "memref.store",
                     "affine.store");
  };
  CHECK(ExitOf(affine(kCopy), affine(forwarded)) == 0);
}

}  // namespace
}  // namespace runir
