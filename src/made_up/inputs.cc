#include "src/made_up/inputs.h"

#include <algorithm>

#include "runtime/element_bits.h"
#include "src/made_up/input_sets.h"

namespace runir::made_up {
namespace {

constexpr uint64_t kWildStream = 4;
// Up to this many integers that feed a shape are chosen one by one.
constexpr int64_t kMostChosenIntegers = 8;
constexpr int kMostValuesOfKernel = 256;
// The sizes of the signed and the edge set pass these even where no tile is known.
constexpr int64_t kLeastSignedSize = 16;
constexpr int64_t kLeastEdgeSize = 128;
// A set gets the least number of rounds however large the function is, and more as far as they stay
// within this many scalar ops and elements of inputs.
constexpr double kLeastRounds = 3;
constexpr double kMostRounds = 192;
constexpr double kMostWorkOfRounds = 1 << 30;
constexpr double kMostElementsOfRounds = 1 << 23;

// Follows the casts and copies by which a function comes to the tensor that it describes.
bool IsViewOf(const analysis::ModuleFacts& facts, const ir::Value* value,
              const ir::Value* argument) {
  while (value != argument && value->op != nullptr && value->op->operands.size() == 1 &&
         facts.Of(*value->op).role == lower::Role::kReshape) {
    value = value->op->operands[0];
  }
  return value == argument;
}

// Fills in each `?` of `shape`, with every symbol as near to the usual extent as its range allows.
void Solve(const lower::SymbolicShape& stated, Dims& shape) {
  const ir::AffineMap* map = stated.map;
  if (map == nullptr || map->results.size() != shape.size() || map->dim_count != 0 ||
      map->symbol_count != std::ssize(stated.symbols)) {
    return;
  }
  Dims symbols;
  for (const auto& [least, greatest] : stated.symbols) {
    symbols.push_back(std::max(least, std::min(greatest, kDynamicExtent)));
  }
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == ir::kDynamic) shape[axis] = map->results[axis]->Evaluate({}, symbols);
  }
}

// Whether the elements are free of any role that leaves them only their tame values.
bool CanBeWild(InputSet set, bool frees_masks, ElementType type, const Need& need) {
  if (type.is_float()) return true;
  // 0 and 1 are a mask's edges. Further rounds try the others, in case it is a code or a count.
  if (type.is_bool() || (need.mask && set != InputSet::kSigned && !frees_masks)) return false;
  return !need.shape && !need.index_arithmetic && !need.divisor && !need.counts_trips &&
         need.bound == 0 && !need.usual;
}

int64_t CenterOf(const Dims& shape) {
  int64_t position = 0;
  for (const int64_t extent : shape) position = position * extent + extent / 2;
  return position;
}

}  // namespace

// The type that the callers of a TorchScript function have promised. Null if there is none.
ir::Type InputMaker::TypeBoundOf(int index) const {
  const ir::Attribute all = function_.op->Find("arg_attrs");
  const size_t argument = signature_.inputs[index].argument;
  if (data_maker_.rules() == Rules::kFormat1 || !all.is(ir::AttributeKind::kArray) ||
      argument >= all.AsArray().size() ||
      !all.AsArray()[argument].is(ir::AttributeKind::kDictionary)) {
    return {};
  }
  const ir::Attribute bound = all.AsArray()[argument].Parameter("torch.type_bound");
  return bound.is(ir::AttributeKind::kType) ? bound.AsType() : ir::Type();
}

ElementType InputMaker::TypeOf(int index, std::optional<ElementType> wished) const {
  const ir::Type bound = TypeBoundOf(index);
  if (!wished && bound) wished = bound.scalar();
  return signature_.inputs[index].type.value_or(wished.value_or(kF32));
}

std::optional<Dims> InputMaker::StatedShapeOf(int index) const {
  std::optional<Dims> shape = signature_.inputs[index].shape;
  const ir::Type bound = TypeBoundOf(index);
  if (!bound || !bound.has_rank()) return shape;
  if (!shape) shape = Dims(bound.rank(), ir::kDynamic);
  NarrowShape(*shape, bound.shape());
  return shape;
}

Dims InputMaker::UsualShape(int index, const std::optional<Dims>& stated) const {
  const analysis::ModuleFacts& facts = data_maker_.facts();
  Dims shape = stated.value_or(Dims{kDynamicExtent});
  if (std::ranges::count(shape, ir::kDynamic) == 0) return shape;
  for (const ir::Op* op : function_.body->entry().ops) {
    const auto stated_shape = facts.Of(*op).symbolic_shape;
    if (stated_shape != nullptr &&
        IsViewOf(facts, &op->operand(0), signature_.inputs[index].value)) {
      Solve(analysis::Ask(stated_shape, *op), shape);
    }
  }
  std::ranges::replace(shape, ir::kDynamic, kDynamicExtent);
  return shape;
}

Need InputMaker::NeedOfInput(int index) const {
  return NeedOf(data_maker_.needs(), signature_.inputs[index].value);
}

InputFreedom InputMaker::FreedomOf(int index, const InputWish& wish, bool frees_masks,
                                   InputChoice& usual) const {
  InputFreedom freedom = {signature_.inputs[index].value};
  if (wish.given.has_value()) return freedom;
  const std::optional<Dims> stated = wish.shape ? wish.shape : StatedShapeOf(index);
  const ElementType type = TypeOf(index, wish.type);
  usual = {type, UsualShape(index, stated)};
  freedom.rank = !stated;
  for (int axis = 0; stated && axis < std::ssize(*stated); ++axis) {
    if ((*stated)[axis] == ir::kDynamic) freedom.axes.push_back(axis);
  }
  const Need need = NeedOfInput(index);
  const WeightKind kind = KindOfWeight(need, usual.shape);
  // A model's matrices keep their scale, or nothing that it gives would be finite.
  const bool is_matrix = type.is_float() && TakesWeights(signature_) &&
                         (kind == WeightKind::kMatrix || kind == WeightKind::kPositiveMatrix);
  freedom.can_be_wild = !is_matrix && CanBeWild(set_, frees_masks, type, need);
  freedom.integers = type.is_integer();
  freedom.is_size = need.shape || need.counts_trips;
  const int64_t count = ElementCount(usual.shape);
  const bool has_few =
      count == 1 || (count <= kMostChosenIntegers && (freedom.is_size || need.index_arithmetic));
  if (freedom.integers && has_few && !freedom.rank && freedom.axes.empty()) {
    const ConstantPtr drawn = Elements(index, usual);
    for (int64_t at = 0; at < count; ++at) {
      usual.elements.push_back(LoadBits(drawn->Data(), at, type.bytes()));
    }
  }
  return freedom;
}

ConstantPtr InputMaker::Elements(int index, const InputChoice& choice) const {
  RandomSpec spec = data_maker_.RecipeOf(signature_, index, choice.type, choice.shape);
  const ElementType type = spec.type;
  const int64_t count = ElementCount(choice.shape);
  if (!choice.elements.empty()) {
    return std::make_shared<Constant>(
        type, count, [type, elements = choice.elements](int64_t first, int64_t length, void* out) {
          for (int64_t at = 0; at < length; ++at) {
            StoreBits(out, at, type.bytes(),
                      elements[(first + at) % elements.size()] & WidthMask(type.bits));
          }
        });
  }
  const uint64_t shared_key = RandomKey({data_maker_.seed(), kWildStream, uint64_t(set_)});
  if (set_ != InputSet::kTame) spec.key = RandomKey({shared_key, uint64_t(index)});
  if (set_ == InputSet::kExtremes) spec.key = RandomKey({spec.key, uint64_t(choice.round)});
  if (choice.is_wild) {
    return WildConstant(
        {set_, type, count, index, spec.key, shared_key, NeedOfInput(index), choice.round},
        landmarks_.thresholds);
  }
  if (choice.bound != 0) {
    spec.lowest = 0;
    spec.choices = static_cast<uint32_t>(choice.bound);
  }
  return RandomConstant(spec);
}

Tensor InputMaker::ToTensor(int index, const InputChoice& choice, ThreadPool* pool) const {
  const ConstantPtr constant = Elements(index, choice);
  void* data = const_cast<void*>(constant->Data(pool));
  // In the middle, it is in no border and in no tail.
  if (choice.spot) StoreBits(data, CenterOf(choice.shape), constant->type().bytes(), *choice.spot);
  return Tensor::Wrap(constant->type(), choice.shape, data, constant);
}

Tensor InputMaker::MakeAlone(int index, const std::optional<Dims>& shape, ThreadPool* pool) const {
  return ToTensor(
      index, {TypeOf(index, {}), shape ? *shape : UsualShape(index, StatedShapeOf(index))}, pool);
}

bool InputMaker::is_model() const { return function_.value_count > kMostValuesOfKernel; }

InputMaker::Fitted InputMaker::Fit(std::span<const InputWish> wishes, bool frees_masks,
                                   Try attempt) const {
  const int count = static_cast<int>(wishes.size());
  Fitted fitted = {InputChoices(count)};
  // Static shapes and floats fit as they are. In a model, whose trial would delay its first result,
  // masks and indices of known tables are trusted too.
  bool is_in_doubt = set_ != InputSet::kTame;
  for (int index = 0; index < count; ++index) {
    const InputFreedom& freedom = fitted.freedoms.emplace_back(
        FreedomOf(index, wishes[index], frees_masks, fitted.choices[index]));
    const Need need = NeedOfInput(index);
    is_in_doubt = is_in_doubt || freedom.rank || !freedom.axes.empty() ||
                  !fitted.choices[index].elements.empty() ||
                  (freedom.integers && !(is_model() && (need.bound != 0 || need.mask)));
  }
  if (!is_in_doubt || data_maker_.rules() == Rules::kFormat1) return fitted;
  const auto try_choices = [&](const InputChoices& tried) {
    std::vector<prim::View> views;
    for (int index = 0; index < count; ++index) {
      const Tensor& given = wishes[index].given;
      views.push_back(given.has_value()
                          ? prim::View::Of(std::make_shared<Constant>(given), given.shape())
                          : prim::View::Of(Elements(index, tried[index]), tried[index].shape));
    }
    return attempt(std::move(views));
  };
  Fitter fitter(data_maker_.facts(), function_, fitted.freedoms, try_choices, fitted.choices);
  fitted.may_fit = fitter.Fit();
  if (set_ != InputSet::kTame) {
    const int64_t tile = landmarks_.largest_tile;
    fitter.Enlarge(set_ == InputSet::kEdges ? std::max(kLeastEdgeSize, 2 * tile)
                                            : std::max(kLeastSignedSize, tile));
    fitter.MakeWild();
  }
  fitted.choices = fitter.choices();
  fitted.work = fitter.work();
  return fitted;
}

std::vector<RoundChoice> InputMaker::ChooseRounds(std::span<const InputWish> wishes,
                                                  const Fitted& fitted, Rounds wanted,
                                                  Try attempt) const {
  std::vector<Need> needs;
  int64_t fewest = INT64_MAX;
  bool has_mask = false;
  for (int index = 0; index < std::ssize(wishes); ++index) {
    needs.push_back(NeedOfInput(index));
    if (wishes[index].given.has_value()) continue;
    fewest = std::min(fewest, ElementCount(fitted.choices[index].shape));
    has_mask = has_mask || needs.back().mask;
  }
  const double affordable = std::min(kMostWorkOfRounds / (fitted.work + 1),
                                     kMostElementsOfRounds / (CountElements(fitted.choices) + 1));
  const int most = wanted == Rounds::kFirst
                       ? 1
                       : static_cast<int>(std::clamp(affordable, kLeastRounds, kMostRounds));
  std::vector<RoundChoice> rounds;
  if (set_ == InputSet::kExtremes) {
    rounds = ExtremeRounds(fitted.choices, fitted.freedoms, needs, landmarks_, is_model());
    rounds.resize(std::min<size_t>(rounds.size(), most));
    if (!rounds.empty() || wanted != Rounds::kFirst) return rounds;
  }
  rounds = {{fitted.choices}};
  const int count = std::min(most, RoundCount(set_, fewest));
  const bool frees_masks = count > 1 && has_mask && set_ == InputSet::kEdges && !is_model();
  InputChoices further = frees_masks ? Fit(wishes, true, attempt).choices : fitted.choices;
  for (int round = 1; round < count; ++round) {
    for (InputChoice& choice : further) choice.round = choice.is_wild ? round : 0;
    rounds.push_back({further});
  }
  return rounds;
}

InputMaker::Inputs InputMaker::Make(std::span<const InputWish> wishes, Rounds wanted, Try attempt,
                                    ThreadPool* pool) const {
  const Fitted fitted = Fit(wishes, false, attempt);
  Inputs inputs = {.may_fit = fitted.may_fit};
  // Rounds share the tensors that they leave as they were fitted.
  std::vector<Tensor> usual;
  for (const InputWish& wish : wishes) usual.push_back(wish.given);
  for (const auto& [choices, oddity] : ChooseRounds(wishes, fitted, wanted, attempt)) {
    Round& round = inputs.rounds.emplace_back(Round{.oddity = oddity});
    for (int index = 0; index < std::ssize(wishes); ++index) {
      const bool is_usual =
          wishes[index].given.has_value() || choices[index] == fitted.choices[index];
      if (is_usual && !usual[index].has_value())
        usual[index] = ToTensor(index, choices[index], pool);
      round.tensors.push_back(is_usual ? usual[index] : ToTensor(index, choices[index], pool));
    }
  }
  return inputs;
}

void NarrowShape(Dims& shape, std::span<const int64_t> other) {
  if (shape.size() != other.size()) return;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == ir::kDynamic) shape[axis] = other[axis];
  }
}

}  // namespace runir::made_up
