// The check dialects of IREE and tpp-mlir, through which a program tests itself.
#include <cmath>
#include <string>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "runtime/tensor_text.h"
#include "src/dialects/dialects.h"
#include "src/dialects/support.h"

namespace runir::dialects {
namespace {

// Says what is wrong with the operands, or nothing.
using Test = std::function<std::string(std::span<const Tensor> operands)>;

struct Tolerance {
  double atol = 0;
  double rtol = 0;
  // If set, the fewest and the most floats that the two may be apart, in place of those.
  std::optional<std::pair<uint64_t, uint64_t>> ulps;
};

uint64_t BitsAt(const Tensor& tensor, int64_t position) {
  return LoadBits(tensor.data(), position, tensor.type().bytes());
}

uint64_t UlpsApart(const FloatFormat& format, uint64_t a, uint64_t b) {
  const auto [less, more] = std::minmax({a & format.magnitude_mask(), b & format.magnitude_mask()});
  return ((a ^ b) & format.sign_mask()) != 0 ? more + less : more - less;
}

bool Matches(ElementType type, uint64_t actual, uint64_t expected, Tolerance tolerance) {
  if (!type.is_float() && tolerance.atol < 1) return actual == expected;
  const double x = BitsToDouble(type, actual);
  const double y = BitsToDouble(type, expected);
  if (!std::isfinite(x) || !std::isfinite(y)) return x == y || (std::isnan(x) && std::isnan(y));
  if (tolerance.ulps) {
    const uint64_t apart = UlpsApart(FormatOf(type), actual, expected);
    return apart >= tolerance.ulps->first && apart <= tolerance.ulps->second;
  }
  return std::abs(x - y) <= tolerance.atol + tolerance.rtol * std::abs(y);
}

std::string Mismatch(const Tensor& actual, const Tensor& expected, Tolerance tolerance) {
  const ElementType type = actual.type();
  if (actual.shape() != expected.shape() || type.signless() != expected.type().signless()) {
    return fmt::format("expected {}, but got {}", expected.TypeString(), actual.TypeString());
  }
  int64_t count = 0;
  int64_t first = 0;
  for (int64_t i = actual.element_count(); i-- > 0;) {
    if (Matches(type, BitsAt(actual, i), BitsAt(expected, i), tolerance)) continue;
    ++count;
    first = i;
  }
  if (count == 0) return {};
  Dims point = actual.shape();
  for (int64_t axis = std::ssize(point) - 1, rest = first; axis >= 0; --axis) {
    point[axis] = rest % actual.shape()[axis];
    rest /= actual.shape()[axis];
  }
  return fmt::format("{} of {} elements differ; at {}, expected {} but got {}", count,
                     actual.element_count(), DimsToString(point),
                     ElementToText(type, BitsAt(expected, first)),
                     ElementToText(type, BitsAt(actual, first)));
}

void Report(OpContext& c, std::span<const View> operands, const Test& test) {
  const Origin origin = c.op().origin();
  const auto run = [test, origin](std::span<const Tensor> inputs, std::span<const Tensor> outputs,
                                  const CallEnvironment& environment) {
    const std::string failure = test(inputs);
    if (!outputs.empty()) StoreBits(outputs[0].data(), 0, 1, failure.empty());
    if (environment.checked) return environment.checked(origin, failure);
    if (!failure.empty()) FailAt(ErrorKind::kFault, origin, "check failed: {}", failure);
  };
  // The op's result, if it has one, says whether the check held.
  const std::vector<prim::HostCall::Result> results(c.result_count(), {kI1, {}});
  const std::vector<View> held =
      c.builder().Call({std::string(origin.op), results, run, origin}, operands);
  c.SetResults({held.begin(), held.end()});
}

Handler ExpectAll(bool wanted) {
  const Test test = [wanted](std::span<const Tensor> operands) {
    for (int64_t i = 0; i < operands[0].element_count(); ++i) {
      if ((BitsAt(operands[0], i) != 0) == wanted) continue;
      return fmt::format("expected {}, but got {}", wanted, TensorToText(operands[0], 32));
    }
    return std::string();
  };
  return [test](OpContext& c) { Report(c, std::array{TensorOperand(c, 0)}, test); };
}

std::string FindNotFinite(std::span<const Tensor> operands) {
  for (int64_t i = 0; i < operands[0].element_count(); ++i) {
    const double value = operands[0].GetDouble(i);
    if (!std::isfinite(value)) return fmt::format("element {} is {}", i, value);
  }
  return {};
}

// tpp-mlir's, whose third operand is the tolerance, and which no NaN or infinity passes.
void ExpectWithin(OpContext& c) {
  Report(c, std::array{TensorOperand(c, 0), TensorOperand(c, 1), TensorOperand(c, 2)},
         [](std::span<const Tensor> operands) {
           if (operands[2].element_count() != 1) return std::string("the tolerance is no scalar");
           const std::string failure = FindNotFinite(operands);
           return !failure.empty() ? failure
                                   : Mismatch(operands[0], operands[1], {operands[2].GetDouble(0)});
         });
}

// The expected value is the attribute `value`, or else the second operand.
lower::Preparer ExpectEqual(Tolerance defaults) {
  return [defaults](const ir::Op& op) -> Handler {
    if (op.operands.size() == 3) return ExpectWithin;
    Tolerance tolerance = defaults;
    if (const ir::Attribute atol = op.Find("atol")) tolerance.atol = atol.AsDouble();
    if (const ir::Attribute rtol = op.Find("rtol")) tolerance.rtol = rtol.AsDouble();
    if (const ir::Attribute least = op.Find("min_ulp_difference"); least && tolerance.ulps) {
      tolerance.ulps->first = least.AsInt();
    }
    if (const ir::Attribute most = op.Find("max_ulp_difference"); most && tolerance.ulps) {
      tolerance.ulps->second = most.AsInt();
    }
    const Test test = [tolerance](std::span<const Tensor> operands) {
      return Mismatch(operands[0], operands[1], tolerance);
    };
    return [test, value = op.Find("value")](OpContext& c) {
      const View expected = lower::ToTensor(c.builder(), value ? c.Constant(value) : c.operand(1));
      Report(c, std::array{TensorOperand(c, 0), expected}, test);
    };
  };
}

}  // namespace

void AddCheckOps(OpTable& table) {
  constexpr OpFacts kCheck = {.role = Role::kNone, .is_check = true};
  table.Add("check.expect_true", ExpectAll(true), kCheck).Expect("any ->");
  table.Add("check.expect_all_true", ExpectAll(true), kCheck).Expect("any ->");
  table.Add("check.expect_false", ExpectAll(false), kCheck).Expect("any ->");
  table
      .Add(
          "check.expect_sane",
          [](OpContext& c) { Report(c, std::array{TensorOperand(c, 0)}, FindNotFinite); }, kCheck)
      .Expect("any ->");
  constexpr Tolerance kAlmost = {.atol = 1e-4};
  table.AddPrepared("check.expect_eq", ExpectEqual({}), kCheck).Expect("encoded, encoded ->");
  table.AddPrepared("check.expect_eq_const", ExpectEqual({}), kCheck).Expect("encoded ->", "value");
  table.AddPrepared("check.expect_almost_eq", ExpectEqual(kAlmost), kCheck)
      .Expect("encoded, encoded, any? ->", "atol rtol");
  table.AddPrepared("check.expect_almost_eq_const", ExpectEqual(kAlmost), kCheck)
      .Expect("encoded ->", "value atol rtol");
  table.AddPrepared("check.expect_close", ExpectEqual({.ulps = {{0, 1}}}), kCheck)
      .Expect("encoded, encoded ->", "min_ulp_difference max_ulp_difference");
  table.AddPrepared("check.eq", ExpectEqual(kAlmost), kCheck).Expect("encoded, encoded -> tensor?");
}

}  // namespace runir::dialects
