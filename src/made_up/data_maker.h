#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runir/tensor.h"
#include "runtime/random.h"
#include "src/lower/module_lowering.h"
#include "src/made_up/needs.h"
#include "src/made_up/weights.h"

namespace runir::made_up {

// Which release's facts about ops decide the data. Golden cases of format 1 store no recipes.
enum class Rules : uint8_t { kCurrent, kFormat1 };

// By the op that holds the constant.
using WeightData = absl::flat_hash_map<const ir::Op*, ConstantPtr>;

// "key" or "scope::key", or "@name" for a global with no initial value. Empty for a nameless
// constant.
std::string NameOf(const lower::MissingData& constant);

// Whether the function is taken for a model that is passed its weights.
bool TakesWeights(const lower::Signature& signature);

// Makes up the inputs and the constants that a module lacks, by the rules of docs/made-up-data.md.
// It studies the module only when first asked, and is safe to share between threads.
class DataMaker {
 public:
  // The facts must outlive it.
  DataMaker(const analysis::ModuleFacts& facts, uint64_t seed) : table_facts_(facts), seed_(seed) {}

  // It must come before anything is made up.
  void Follow(Rules rules);
  // It must come before those constants are used. One that has been assigned data keeps it.
  void Assign(const WeightData& data) { assigned_.insert(data.begin(), data.end()); }
  // Null if nothing was.
  ConstantPtr AssignedTo(const ir::Op& op) const;

  // Every constant of the module that has no data, in the order of the text.
  std::vector<lower::MissingData> Constants() const;
  Weight WeightOf(const lower::MissingData& missing) const;
  RandomSpec RecipeOf(const lower::MissingData& missing) const;
  // What was assigned to it, or else what its recipe gives.
  ConstantPtr MakeConstant(const lower::MissingData& missing) const;
  // Whether the constant would be all ones, for want of any better idea.
  bool IsGuess(const lower::MissingData& missing) const;

  // Of a tame input.
  RandomSpec RecipeOf(const lower::Signature& signature, int index, ElementType type,
                      Dims shape) const;

  uint64_t seed() const { return seed_; }
  Rules rules() const { return frozen_facts_ ? Rules::kFormat1 : Rules::kCurrent; }
  const analysis::ModuleFacts& facts() const {
    return frozen_facts_ ? *frozen_facts_ : table_facts_;
  }
  const Needs& needs() const;

 private:
  const analysis::ModuleFacts& table_facts_;
  std::optional<analysis::ModuleFacts> frozen_facts_;  // Set under Rules::kFormat1.
  uint64_t seed_;

  WeightData assigned_;
  mutable std::once_flag needs_found_;
  mutable Needs needs_;
  mutable std::once_flag weights_found_;
  mutable Weights weights_;
};

}  // namespace runir::made_up
