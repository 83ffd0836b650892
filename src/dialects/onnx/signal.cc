// The ops of ONNX that turn sound and text into features.
#include <cmath>

#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/complex.h"
#include "src/prim/ops/scatter.h"
#include "src/prim/ops/signal.h"

namespace runir::dialects::onnx {
namespace {

// A last axis of extent 1 holds real numbers.
View AsPairs(Builder& b, const View& x) {
  const int64_t parts = Last(x.shape(), 2)[1];
  if (parts != 1 && parts != 2) FailInvalid("a signal's last extent must be 1 or 2, not {}", parts);
  return WithExtent(b, x, x.rank() - 1, 2);
}

View Spectrum(const TensorCall& c, const View& pairs, int axis, bool is_one_sided) {
  const View whole = Fourier(c.b, pairs, axis, c.Flag("inverse"));
  return is_one_sided ? Narrow(whole, axis, 0, pairs.shape()[axis] / 2 + 1) : whole;
}

TensorResults Dft(TensorCall& c) {
  const View x = AsPairs(c.b, c[0]);
  const int64_t stated =
      c.Has(2) ? c.b.ReadInt(c.Sole(2)) : c.Int("axis", OpsetOf(c.op) < 20 ? 1 : -2);
  const int axis = CheckedAxis(WrapAxis(stated, x.rank()), x.rank() - 1);
  const bool gives_reals = c.Flag("onesided") && c.Flag("inverse");
  const int64_t given = x.shape()[axis];
  const int64_t length = AllPositive("dft_length", {c.Has(1)      ? c.b.ReadInt(c.Sole(1))
                                                    : gives_reals ? 2 * (given - 1)
                                                                  : given})[0];
  if (gives_reals) return Unsqueeze(InverseRealFourier(c.b, x, axis, length), x.rank() - 1);
  return Spectrum(c, WithExtent(c.b, x, axis, length), axis, c.Flag("onesided"));
}

TensorResults Stft(TensorCall& c) {
  const View x = Transpose(AsPairs(c.b, c.Ranked(0, 3)), 1, 2);
  prim::Window window = prim::Window::Dense(
      AllPositive("frame_length", {c.Has(3) ? c.b.ReadInt(c.Sole(3)) : c[2].count()}));
  window.stride = AllPositive("frame_step", {c.b.ReadInt(c.Sole(1))});
  View frames = window.Slide(c.b, x, window.Counts(x.shape()), Scalar::Int(x.type, 0));
  if (c.Has(2))
    frames = Compute(c.b, {frames, c.Ranked(2, 1)}, x.type, [](Scalars e) { return e[0] * e[1]; });
  return Spectrum(c, Permute(frames, {0, 2, 3, 1}), 2, c.Int("onesided", 1) != 0);
}

View WindowOfTerms(const TensorCall& c, const prim::CosineTerms& terms) {
  return CosineWindow(c.b.ReadInt(c.Sole(0)), c.Int("periodic", 1) != 0, terms, c.type);
}

// Triangles whose corners are spaced evenly in mels, and then rounded down to whole bins.
TensorResults MelWeightMatrix(TensorCall& c) {
  const auto number = [&](int operand) { return Cast(c.b.Read(c.Sole(operand)), kF64).AsDouble(); };
  const auto mel = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  const int64_t bands = c.b.ReadInt(c.Sole(0));
  const auto corner = [low = mel(number(3)), high = mel(number(4)), count = number(0) + 2,
                       bins = (number(1) + 1) / number(2)](int64_t i) {
    return std::floor(
        bins * 700 *
        (std::pow(10, (low + (high - low) * static_cast<double>(i) / count) / 2595) - 1));
  };
  return prim::Tabulate({c.b.ReadInt(c.Sole(1)) / 2 + 1, bands}, c.type, [=](int64_t i) {
    const int64_t row = i / bands;
    const auto bin = static_cast<double>(row);
    const double peak = corner(i % bands + 1);
    const double foot = corner(i % bands + (bin < peak ? 0 : 2));
    return bin == peak ? 1 : foot == peak ? 0 : std::max((bin - foot) / (peak - foot), 0.0);
  });
}

// How often each of `grams`, which are [count, length], occurs in each row with at most
// `most_skipped` tokens between its own.
View CountGrams(Builder& b, const View& rows, const View& grams, int64_t most_skipped) {
  const int64_t length = grams.shape()[1];
  View counts = Zeros(b, kF32, {rows.shape()[0], grams.shape()[0]});
  prim::Window window = prim::Window::Dense({length});
  for (; window.dilation[0] - 1 <= (length == 1 ? 0 : most_skipped) &&
         window.Span(0) <= rows.shape()[1];
       ++window.dilation[0]) {
    const View runs =
        Unsqueeze(window.Slide(b, rows, window.Counts(rows.shape()), Scalar::Int(rows.type, 0)), 1);
    const View matches =
        Reduce(b, Views{runs, Unsqueeze(grams, 1)}, {3}, Scalar::Bool(true),
               [](const Scalar& so_far, Scalars e) { return so_far & Eq(e[0], e[1]); });
    counts = MapTo(b, {counts, Squeeze(Sum(b, To(b, matches, kF32), {2}), {2, 3})}, kF32,
                   [](Scalars e) { return e[0] + e[1]; });
  }
  return counts;
}

TensorResults TfIdf(TensorCall& c) {
  Builder& b = c.b;
  const View rows = To(b, c[0].rank() == 1 ? Unsqueeze(c[0], 0) : c.Ranked(0, 2), kSignedI64);
  const View pool = ListTensor(b, c.Ints("pool_int64s"));
  const Dims starts = Join(AllOf32Bits("ngram_counts", c.Ints("ngram_counts")), {pool.count()});
  Views parts;
  for (int64_t length = 1; length < std::ssize(starts); ++length) {
    const View grams = SplitAxis(
        Narrow(pool, 0, starts[length - 1], starts[length] - starts[length - 1]), 0, {-1, length});
    const bool counts = length >= c.Int("min_gram_length") && length <= c.Int("max_gram_length");
    parts.push_back(counts ? CountGrams(b, rows, grams, c.Int("max_skip_count"))
                           : Zeros(b, kF32, {rows.shape()[0], grams.shape()[0]}));
  }
  const Dims places = AllOf32Bits("ngram_indexes", c.Ints("ngram_indexes"));
  const int64_t width = places.empty() ? 0 : std::ranges::max(places) + 1;
  const View counts = PutAlong(b, Zeros(b, kF32, {rows.shape()[0], width}), 1,
                               ListTensor(b, places), Concat(b, parts, 1), prim::Accumulate);
  const int mode = c.Choice("mode", "TF IDF TFIDF");
  const std::vector<double> weights = mode == 0 ? std::vector<double>() : FloatsAt(c, 1, "weights");
  const View factors = prim::Tabulate(
      {width}, kF32, [weights](int64_t i) { return i < std::ssize(weights) ? weights[i] : 1; });
  const View result = MapTo(b, {counts, factors}, kF32,
                            [&](Scalars e) { return (mode == 1 ? Min(e[0], 1) : e[0]) * e[1]; });
  return c[0].rank() == 1 ? Squeeze(result, {0}) : result;
}

constexpr OpFacts kSizedByOperands = {.role = Role::kNone, .shapes = OperandSet::From(0)};

constexpr TensorOpRow kSignalOps[] = {
    {"DFT", 3, "axis inverse onesided", Dft, {.role = Role::kCompute, .shapes = {1, 2}}},
    {"STFT", 4, "onesided", Stft, {.role = Role::kCompute, .shapes = {1, 3}}},
    {"HannWindow", 1, "output_datatype periodic",
     [](TensorCall& c) -> TensorResults { return WindowOfTerms(c, prim::kHannTerms); },
     kSizedByOperands},
    {"HammingWindow", 1, "alpha beta output_datatype periodic",
     [](TensorCall& c) -> TensorResults {
       const double alpha = OpsetOf(c.op) < 29 ? 25.0 / 46 : 0.54;
       return WindowOfTerms(c, {c.Float("alpha", alpha), c.Float("beta", 1 - alpha)});
     },
     kSizedByOperands},
    {"BlackmanWindow", 1, "output_datatype periodic",
     [](TensorCall& c) -> TensorResults { return WindowOfTerms(c, prim::kBlackmanTerms); },
     kSizedByOperands},
    {"MelWeightMatrix", 5, "output_datatype", MelWeightMatrix, kSizedByOperands},
    {"TfIdfVectorizer", 1,
     "max_gram_length max_skip_count min_gram_length mode ngram_counts ngram_indexes pool_int64s "
     "weights",
     TfIdf, kCompares},
};

}  // namespace

void AddSignalOps(OpTable& table) { AddOps(table, kSignalOps); }

}  // namespace runir::dialects::onnx
