#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "src/dialects/torch/call.h"

namespace runir::lower {
class OpTable;
}

namespace runir::torch {

// What an op computes: a function of the call, perhaps with a constant that tells which of a family
// it is. Unlike std::function, it can be in a constant table, and is quick to compile.
class Meaning {
 public:
  using Plain = Results (*)(Call& call);
  using OfVariant = Results (*)(Call& call, int variant);

  constexpr Meaning(Plain function) : plain_(function) {}
  template <typename Lambda>
    requires std::is_empty_v<Lambda>
  constexpr Meaning(Lambda) : plain_([](Call& call) -> Results { return Lambda()(call); }) {}
  constexpr Meaning(OfVariant function, auto variant)
      : of_variant_(function), variant_(static_cast<int>(variant)) {}

  Results operator()(Call& call) const {
    return plain_ != nullptr ? plain_(call) : of_variant_(call, variant_);
  }

 private:
  Plain plain_ = nullptr;
  OfVariant of_variant_ = nullptr;
  int variant_ = 0;
};

// The overloads that share their arguments and their meaning.
struct OpRow {
  // Separated by spaces. "torch.aten." comes before each that does not start with "torch".
  std::string_view names;
  // The arguments' names, in order. A `?` follows those that older spellings lack, and a final
  // "..." allows any number.
  std::string_view schema;
  Meaning meaning;
};

// The rows are not copied, so they must be static.
class OpSet {
 public:
  explicit OpSet(lower::OpTable& table) : table_(table) {}

  // Ops that make new tensors. Where the first argument is `self`, this adds the in-place form too.
  void Add(std::span<const OpRow> rows);
  // Ops whose results, if mutable, share their elements with the first argument wherever strides
  // can express that. This adds the `_copy` and in-place forms too.
  void AddViews(std::span<const OpRow> rows);
  // Ops on numbers, strings and containers, which hand tensors on as they are.
  void AddPlain(std::span<const OpRow> rows);

  lower::OpTable& table() const { return table_; }

 private:
  lower::OpTable& table_;
};

// The families, a file each.
void AddActivationOps(OpSet& ops);
void AddAssemblyOps(OpSet& ops);
void AddAttentionOps(OpSet& ops);
void AddContainerOps(OpSet& ops);
void AddConvolutionOps(OpSet& ops);
void AddFactoryOps(OpSet& ops);
void AddGatherOps(OpSet& ops);
void AddGridSampleOps(OpSet& ops);
void AddLossOps(OpSet& ops);
void AddMatmulOps(OpSet& ops);
void AddNormalizationOps(OpSet& ops);
void AddNumberOps(OpSet& ops);
void AddPointwiseOps(OpSet& ops);
void AddPoolingOps(OpSet& ops);
void AddQuantizationOps(OpSet& ops);
void AddRecurrentOps(OpSet& ops);
void AddReductionOps(OpSet& ops);
void AddResizeOps(OpSet& ops);
void AddScatterOps(OpSet& ops);
void AddSolveOps(OpSet& ops);
void AddSortOps(OpSet& ops);
void AddSpecialOps(OpSet& ops);
void AddStructureOps(OpSet& ops);
void AddViewOps(OpSet& ops);

}  // namespace runir::torch
