// For the dialects whose ops take tensors and give tensors: StableHLO, TOSA and ONNX.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "src/dialects/support.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/views.h"

namespace runir::dialects {

using prim::Views;

// One execution of such an op. Whatever is missing or out of range is an error.
struct TensorCall {
  explicit TensorCall(OpContext& context);

  int size() const { return static_cast<int>(operands.size()); }
  bool Has(int index) const { return index < size() && operands[index].storage != nullptr; }
  const View& operator[](int index) const;
  // An operand that must have that rank.
  const View& Ranked(int index, int rank) const;
  std::optional<View> Optional(int index) const;
  Views From(int first) const;
  // The elements of an operand, which then decide the plan.
  Dims ReadInts(int index) const;
  // The element of an operand that has only one.
  Scalar Sole(int index) const;

  // Attributes. Without a fallback, they are required.
  int64_t Int(std::string_view name) const { return op.attribute(name).AsInt(); }
  int64_t Int(std::string_view name, int64_t fallback) const;
  double Float(std::string_view name, double fallback) const;
  bool Flag(std::string_view name) const { return OptionalFlag(op, name); }
  std::string_view Word(std::string_view name, std::string_view fallback) const;
  // The place of a keyword among `choices`, which are separated by spaces. The first is the
  // default.
  int Choice(std::string_view name, std::string_view choices) const;
  Dims Ints(std::string_view name) const { return op.attribute(name).AsInts(); }
  // A list of that length. If it is absent, each entry is `fallback`.
  Dims Ints(std::string_view name, size_t length, int64_t fallback) const;

  OpContext& context;
  Builder& b;
  const ir::Op& op;
  Views operands;    // One that is absent has no storage.
  ElementType type;  // What the first result is computed in.
};

// The tensors that an op gives.
struct TensorResults {
  TensorResults(View view) { views.push_back(std::move(view)); }
  TensorResults(Views all) : views(std::move(all)) {}

  Views views;
};

using TensorMeaning = std::function<TensorResults(TensorCall& c)>;

struct TensorOpRow {
  static constexpr int kAny = INT32_MAX;

  std::string_view names;  // Separated by spaces, as are the attributes.
  int most_operands;
  std::string_view attributes;
  TensorResults (*meaning)(TensorCall& c);
  OpFacts facts = kComputes;
};

// Adds each row under `prefix`, with its attributes in the contract. `run` gives an op its results
// from the row's meaning.
void AddRows(OpTable& table, std::string_view prefix, const lower::Contract& contract,
             std::span<const TensorOpRow> rows, void (*run)(TensorCall&, const TensorOpRow&));

// Elementwise meanings, whose operands broadcast as in NumPy.

template <ScalarOp kOp>
TensorResults Primitive(TensorCall& c) {
  return MapTo(c.b, ArityOf(kOp) == 1 ? Views{c[0]} : Views{c[0], c[1]}, c.type,
               [&](Scalars x) { return c.b.Apply(kOp, x); });
}
// It computes in the ComputeType of a float.
template <auto kFunction>
TensorResults Unary(TensorCall& c) {
  return MapTo(c.b, {Widen(c.b, c[0])}, c.type, [](Scalars x) { return kFunction(x[0]); });
}
template <auto kFunction>
TensorResults Binary(TensorCall& c) {
  return MapTo(c.b, {c[0], c[1]}, c.type, [](Scalars x) { return kFunction(x[0], x[1]); });
}
TensorResults SelectElements(TensorCall& c);

// Control flow.

// Of a scalar, or of a tensor that has only one.
Scalar SoleElement(Builder& b, const Value& value);
// Each scalar becomes the tensor of rank 0 that it stands for.
Values AsTensors(Builder& b, Values values);
// Carries the operands through the second region for as long as the first gives true for them.
void RunTensorWhile(OpContext& c);

View ListTensor(Builder& b, const Dims& values);

// These give their argument, unless it is invalid.
Dims OfLength(std::string_view what, Dims list, size_t length);
Dims AllPositive(std::string_view what, Dims list);
Dims AllOf32Bits(std::string_view what, Dims list);
// They must be distinct.
Dims CheckedAxes(Dims axes, int rank);

// The axes below `rank` that are not among `axes`.
Dims OtherAxes(const Dims& axes, int rank);
// The entries of `list` at `places`.
Dims Pick(const Dims& list, const Dims& places);
// Splits [low, high, low, high...] into the lows and the highs.
std::pair<Dims, Dims> Unzip(const Dims& pairs);
// The same for the paddings of a window, which must be small enough to be summed.
std::pair<Dims, Dims> UnzipPaddings(std::string_view what, Dims pairs);

// For OpFacts::permutation: the order that the attribute `perm`, `perms` or `permutation` gives, or
// else the reverse.
std::optional<Dims> StatedPermutation(const ir::Op& op, size_t operand, int rank);
inline constexpr OpFacts kTransposes = {.role = Role::kTranspose, .permutation = StatedPermutation};
inline constexpr OpFacts kAdds = {.role = Role::kSum, .addends = {0, 1}, .commutes = true};
inline constexpr OpFacts kSubtracts = {.role = Role::kCompute, .addends = {0, 1}};
inline constexpr OpFacts kAddsBias = {.role = Role::kCompute, .addends = {2}};
inline constexpr OpFacts kNeedsPositive = {.role = Role::kCompute, .positive = {0}};
inline constexpr OpFacts kMultiplies = {.role = Role::kProduct};

}  // namespace runir::dialects
