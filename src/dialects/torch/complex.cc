// Complex value tensors, which are held as pairs, and their Fourier transforms.
#include "src/prim/ops/complex.h"

#include <cmath>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/ir/encoded_type.h"
#include "src/lower/op_context.h"

namespace runir::torch {
namespace {

using prim::Complex;
using Complexes = std::span<const Complex>;

bool IsComplexAt(const Call& c, int position) {
  return ir::IsComplex(c.context().op().operand(position).type);
}
bool GivesComplex(const Call& c) { return ir::IsComplex(c.context().result_type()); }
ElementType PartType(const Call& c) { return ir::StoredTypeOrThrow(c.context().result_type()); }

// The two parts of an argument, which may be real.
Views PartsAt(const Call& c, int position) {
  const View x = c.at(position).Tensor();
  if (!IsComplexAt(c, position)) return {x, Zeros(c.b, x.type, x.shape())};
  return {PartOf(x, 0), PartOf(x, 1)};
}

View PairsAt(const Call& c, int position) {
  const Views parts = PartsAt(c, position);
  return IsComplexAt(c, position) ? c.at(position).Tensor() : PairUp(c.b, parts[0], parts[1]);
}

// `function` sees every argument as a complex number. A real result is the real part.
template <auto kFunction, bool kInF64 = false>
Results OfComplexes(Call& c) {
  Views parts;
  for (int i = 0; i < c.size(); ++i) std::ranges::copy(PartsAt(c, i), std::back_inserter(parts));
  const ElementType type = kInF64 ? kF64 : ComputeType(PartType(c));
  const auto map = [&](Scalar Complex::* part) {
    return MapTo(c.b, parts, PartType(c), [&](Scalars e) {
      std::vector<Complex> z;
      for (size_t i = 0; i < e.size(); i += 2)
        z.push_back({Cast(e[i], type), Cast(e[i + 1], type)});
      return kFunction(z).*part;
    });
  };
  return GivesComplex(c) ? PairUp(c.b, map(&Complex::re), map(&Complex::im)) : map(&Complex::re);
}

// The second argument, times `alpha`.
Complex ScaledOther(Complexes z) { return {Scaled(z[1].re, z[2].re), Scaled(z[1].im, z[2].re)}; }

Results ViewAsPairs(Call& c) {
  const View x = c["self"].FloatTensor(1);
  if (x.shape().back() != 2 || IsComplexAt(c, 0) == GivesComplex(c))
    c["self"].Invalid("must hold pairs of parts");
  return x;
}

Results ComplexProduct(Call& c) {
  const Views x = PartsAt(c, 0);
  const Views y = PartsAt(c, 1);
  const auto product = [&](int i, int j) { return Matmul(c.b, x[i], y[j], PartType(c)); };
  return PairUp(c.b,
                MapTo(c.b, {product(0, 0), product(1, 1)}, PartType(c),
                      [](Scalars e) { return e[0] - e[1]; }),
                MapTo(c.b, {product(0, 1), product(1, 0)}, PartType(c),
                      [](Scalars e) { return e[0] + e[1]; }));
}

enum FourierKind : uint8_t { kForward, kInverse, kFromReal, kToReal };

// Crops or pads with zeros.
View WithLength(Builder& b, const View& x, int axis, int64_t length) {
  return Pad(b, x, Dims(x.rank()), Replaced(Dims(x.rank()), axis, length - x.shape()[axis]),
             Scalar::Int(x.type, 0));
}

Results FourierTransform(Call& c, int kind) {
  View x = PairsAt(c, 0);
  const int rank = x.rank() - 1;
  Dims lengths = c["n"].Ints();
  const Dims axes = c["dim"] ? c["dim"].Axes(rank)
                             : Last(AxisRange(0, rank), c["n"] ? std::ssize(lengths) : rank);
  if (!c["n"]) lengths.assign(axes.size(), -1);
  if (axes.empty() || lengths.size() != axes.size())
    c["dim"].Invalid("must name a dim for each length");
  const bool is_inverse = kind == kInverse || kind == kToReal;
  double count = 1;
  for (size_t step = 0; step < axes.size(); ++step) {
    // The real axis is the last. It is the first to be transformed, and the last to be restored.
    const size_t i = is_inverse ? step : axes.size() - 1 - step;
    const auto axis = static_cast<int>(axes[i]);
    const bool is_real = i + 1 == axes.size() && kind >= kFromReal;
    const int64_t whole = is_real && is_inverse ? 2 * (x.shape()[axis] - 1) : x.shape()[axis];
    const int64_t length = lengths[i] == -1 ? whole : lengths[i];
    if (length < 1) c["n"].Invalid("must be positive, but is {}", length);
    x = is_real && is_inverse
            ? MirrorSpectrum(c.b, WithLength(c.b, x, axis, length / 2 + 1), axis, length)
            : WithLength(c.b, x, axis, length);
    x = Fourier(c.b, x, axis, is_inverse);
    if (is_real) x = is_inverse ? PartOf(x, 0) : Narrow(x, axis, 0, length / 2 + 1);
    count *= static_cast<double>(length);
  }
  const double share = c["norm"] ? c["norm"].Choice({"backward", "ortho", "forward"}) / 2.0 : 0;
  const Scalar scale = Scalar::Float(kF64, std::pow(count, is_inverse ? share : -share));
  return MapTo(c.b, {x}, PartType(c), [&](Scalars e) { return Scaled(e[0], scale); });
}

constexpr OpRow kComplexOps[] = {
    {"view_as_complex view_as_real", "self", ViewAsPairs},
    {"complex", "real imag", OfComplexes<[](Complexes z) { return Complex{z[0].re, z[1].re}; }>},
    {"polar", "abs angle", OfComplexes<[](Complexes z) {
       return Complex{z[0].re * Apply(ScalarOp::kCos, z[1].re),
                      z[0].re * Apply(ScalarOp::kSin, z[1].re)};
     }>},
    {"real", "self", [](Call& c) { return PartsAt(c, 0)[0]; }},
    {"imag", "self", [](Call& c) { return PartsAt(c, 0)[1]; }},
    {"conj _conj conj_physical", "self",
     OfComplexes<[](Complexes z) { return Complex{z[0].re, -z[0].im}; }>},
    {"abs", "self", OfComplexes<[](Complexes z) { return Complex{Modulus(z[0])}; }, true>},
    {"angle", "self", OfComplexes<[](Complexes z) { return Complex{ComplexLog(z[0]).im}; }>},
    {"neg", "self", OfComplexes<[](Complexes z) { return -z[0]; }>},
    {"add.Tensor add.Scalar", "self other alpha",
     OfComplexes<[](Complexes z) { return z[0] + ScaledOther(z); }>},
    {"sub.Tensor sub.Scalar", "self other alpha",
     OfComplexes<[](Complexes z) { return z[0] - ScaledOther(z); }>},
    {"mul.Tensor mul.Scalar", "self other", OfComplexes<[](Complexes z) { return z[0] * z[1]; }>},
    {"div.Tensor div.Scalar", "self other",
     OfComplexes<[](Complexes z) { return z[0] / z[1]; }, true>},
    {"exp", "self", OfComplexes<[](Complexes z) { return ComplexExp(z[0]); }, true>},
    {"log", "self", OfComplexes<[](Complexes z) { return ComplexLog(z[0]); }, true>},
    {"sqrt", "self", OfComplexes<[](Complexes z) { return ComplexSqrt(z[0]); }, true>},
    {"mm bmm matmul", "self other", ComplexProduct},
    {"fft_fft fft_fft2 fft_fftn", "self n dim norm", {FourierTransform, kForward}},
    {"fft_ifft fft_ifft2 fft_ifftn", "self n dim norm", {FourierTransform, kInverse}},
    {"fft_rfft fft_rfft2 fft_rfftn", "self n dim norm", {FourierTransform, kFromReal}},
    {"fft_irfft fft_irfft2 fft_irfftn", "self n dim norm", {FourierTransform, kToReal}},
};

}  // namespace

void AddComplexOps(OpSet& ops) {
  ops.AddOnPairs(kComplexOps);
  ops.RunForEachPart(
      "alias clone contiguous detach expand flatten.using_ints flip index.Tensor[_hacked_twin] "
      "index_select narrow permute repeat reshape roll select.int size.int slice.Tensor "
      "squeeze[.dim] t transpose.int unsqueeze view");
}

}  // namespace runir::torch
