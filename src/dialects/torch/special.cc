// Special functions, as probability distributions use them. Each is computed in f64.
#include <numbers>

#include "src/dialects/torch/pointwise.h"

#include "src/prim/ops/special.h"

namespace runir::torch {
namespace {

using enum prim::ScalarOp;

Scalar NormalDistribution(const Scalar& x) { return Apply(kErfc, -x / std::numbers::sqrt2) / 2; }

Scalar Entropy(const Scalar& x) { return Select(Lt(x, 0), Like(x, -kInfinity), -XLogY(x, x)); }

template <Scalar (&kFunction)(const Scalar&)>
Results InF64(Call& c) {
  return Pointwise(c, Rule::kFloat, {c["self"]},
                   [](Scalars x) { return kFunction(Cast(x[0], kF64)); });
}

constexpr OpRow kSpecialOps[] = {
    {"lgamma[_] special_gammaln", "self", InF64<prim::LogGamma>},
    {"digamma[_] special_digamma special_psi", "self", InF64<prim::Digamma>},
    {"erfinv[_] special_erfinv", "self", InF64<prim::InverseErf>},
    {"special_ndtr", "self", InF64<NormalDistribution>},
    {"special_entr", "self", InF64<Entropy>},
    {"special_xlog1py special_xlog1py.other_scalar special_xlog1py.self_scalar", "self other",
     Of<Rule::kFloat>(
         [](Scalars x) { return OrZero(Ne(x[0], 0) | IsNan(x[1]), x[0] * Log1p(x[1])); })},
};

}  // namespace

void AddSpecialOps(OpSet& ops) { ops.Add(kSpecialOps, kComputes, Strides::kElementwise); }

}  // namespace runir::torch
