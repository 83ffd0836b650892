// Makes up the inputs of one call, by the rules of docs/made-up-data.md.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runir/input_set.h"
#include "runir/tensor.h"
#include "src/made_up/data_maker.h"
#include "src/made_up/extremes.h"
#include "src/prim/value.h"

namespace runir::made_up {

// What is settled of one input before any is made up.
struct InputWish {
  Tensor given;  // If it has a value, nothing is made up.
  // In place of the signature's. An extent may be ir::kDynamic.
  std::optional<Dims> shape;
  std::optional<ElementType> type;  // For an argument that has none.
};

// The inputs of one call.
struct Round {
  std::vector<Tensor> tensors;
  Oddity oddity = Oddity::kNone;
};

// Which of a set's rounds to make.
enum class Rounds : uint8_t {
  kFirst,
  kAffordable,  // As many as take little work, and at least a few. The extremes may have none.
};

// Fills in each `?` of `shape` from `other`, if that has the same rank.
void NarrowShape(Dims& shape, std::span<const int64_t> other);

class InputMaker {
 public:
  using Try = absl::FunctionRef<Trial(std::vector<prim::View> inputs)>;

  // The references must outlive it.
  InputMaker(const DataMaker& data_maker, const ir::Function& function,
             const lower::Signature& signature, InputSet set = InputSet::kTame,
             Landmarks landmarks = {})
      : data_maker_(data_maker),
        function_(function),
        signature_(signature),
        set_(set),
        landmarks_(std::move(landmarks)) {}

  // One tame input, judged by the text alone.
  Tensor MakeAlone(int index, const std::optional<Dims>& shape, ThreadPool* pool) const;

  struct Inputs {
    std::vector<Round> rounds;
    bool may_fit = true;  // False if the function failed on all that were tried.
  };
  // A tensor for each wish. But among the extremes, the function passes `attempt` on the first
  // round.
  Inputs Make(std::span<const InputWish> wishes, Rounds wanted, Try attempt,
              ThreadPool* pool) const;

 private:
  struct Fitted {
    InputChoices choices;
    std::vector<InputFreedom> freedoms;
    bool may_fit = true;
    double work = 0;
  };

  bool is_model() const;
  Fitted Fit(std::span<const InputWish> wishes, bool frees_masks, Try attempt) const;
  std::vector<RoundChoice> ChooseRounds(std::span<const InputWish> wishes, const Fitted& fitted,
                                        Rounds wanted, Try attempt) const;
  ir::Type TypeBoundOf(int index) const;
  ElementType TypeOf(int index, std::optional<ElementType> wished) const;
  std::optional<Dims> StatedShapeOf(int index) const;
  Dims UsualShape(int index, const std::optional<Dims>& stated) const;
  Need NeedOfInput(int index) const;
  InputFreedom FreedomOf(int index, const InputWish& wish, bool frees_masks,
                         InputChoice& usual) const;
  ConstantPtr Elements(int index, const InputChoice& choice) const;
  Tensor ToTensor(int index, const InputChoice& choice, ThreadPool* pool) const;

  const DataMaker& data_maker_;
  const ir::Function& function_;
  const lower::Signature& signature_;
  InputSet set_;
  Landmarks landmarks_;
};

}  // namespace runir::made_up
