#include "src/made_up/data_maker.h"

#include <algorithm>
#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "runtime/random.h"
#include "src/analysis/constants.h"
#include "src/made_up/format_1_facts.h"

namespace runir::made_up {
namespace {

constexpr uint64_t kInputStream = 1;
constexpr uint64_t kNamelessStream = 2;
constexpr uint64_t kNamedStream = 3;

constexpr int64_t kWidestDepthwiseWindow = 9;
// A function with more float tensors for arguments than this is a model that is passed its weights.
constexpr int kMostPlainInputs = 4;

bool MustBeOne(const Need& need, int64_t count) {
  return need.index_arithmetic || (need.shape && need.bound == 0) || (need.shape && count == 1);
}

void ChooseIntegers(RandomSpec& spec, const Need& need, bool is_input) {
  const int bits = spec.type.bits;
  const auto choose = [&](int64_t lowest, uint64_t choices) {
    spec.lowest = lowest;
    spec.choices = static_cast<uint32_t>(std::clamp<uint64_t>(choices, 1, UINT32_MAX));
  };
  const uint64_t positives = bits == 1 ? 1 : WidthMask(bits - 1);
  if (MustBeOne(need, ElementCount(spec.shape))) return choose(need.bound == 1 ? 0 : 1, 1);
  if (need.bound > 0) return choose(0, std::min<uint64_t>(need.bound, positives + 1));
  if (need.usual) {
    const auto [lowest, end] = *need.usual;
    return choose(static_cast<int64_t>(lowest), static_cast<uint64_t>(end - lowest));
  }
  if (need.divisor) return choose(1, std::min<uint64_t>(7, positives));
  if (bits == 1) return choose(0, 2);
  if (bits <= 8) return choose(1, WidthMask(bits));
  if (need.mask) return is_input ? choose(0, 2) : choose(1, 1);
  choose(1, 99);
}

// The side of the window, if the extents are those of one square window for each channel.
std::optional<int64_t> DepthwiseWindow(const Dims& extents) {
  if (extents.size() != 3 || extents[1] > kWidestDepthwiseWindow) return std::nullopt;
  if (extents[0] != extents[1] && extents[1] != extents[2]) return std::nullopt;
  return extents[1];
}

// A matrix keeps the size of what it multiplies, by a scale that reshaping cannot change. A bias is
// small, or else layer after layer of them would drown the input.
void ChooseWeights(RandomSpec& spec, WeightKind kind, const Dims& shape) {
  const Dims extents = WithoutUnitAxes(shape);
  const float root = std::sqrt(static_cast<float>(std::max<int64_t>(ElementCount(extents), 1)));
  if (kind == WeightKind::kBias) {
    spec.radius = 0.0625F;
  } else if (kind == WeightKind::kGain || kind == WeightKind::kVariance) {
    spec.center = 1;
    spec.radius = 0.25F;
  } else if (kind == WeightKind::kPositiveMatrix) {
    spec.center = 1 / root;
    spec.radius = spec.center / 2;
  } else if (const std::optional<int64_t> window = DepthwiseWindow(extents)) {
    // Large enough to make up for what the activations around it take away.
    spec.radius = 4.5F / static_cast<float>(*window);
  } else {
    spec.radius = 1.25F / std::sqrt(root);
  }
}

uint64_t KeyOfWeight(uint64_t seed, const lower::MissingData& missing, const Weight& weight) {
  const ir::Elements* elements = missing.elements;
  if (elements == nullptr || !elements->key.empty()) {
    uint64_t key = RandomKey({seed, kNamedStream});
    for (const std::string_view part :
         {elements ? elements->scope : "@", elements ? elements->key : missing.global}) {
      for (const unsigned char byte : part) key = RandomKey({key, byte});
    }
    return key;
  }
  const ElementType type = missing.type;
  const uint64_t type_code = type.is_float() ? FormatOf(type).seed_code() : type.bits;
  return RandomKey({seed, kNamelessStream, type_code, uint64_t(ElementCount(missing.shape)),
                    uint64_t(weight.kind), uint64_t(weight.number)});
}

}  // namespace

bool TakesWeights(const lower::Signature& signature) {
  int count = 0;
  return std::ranges::any_of(signature.inputs, [&count](const lower::TensorSpec& input) {
    return !input.is_scalar && input.type && input.type->is_float() && ++count > kMostPlainInputs;
  });
}

std::string NameOf(const lower::MissingData& constant) {
  if (constant.elements == nullptr) return fmt::format("@{}", constant.global);
  const ir::Elements& elements = *constant.elements;
  return fmt::format("{}{}{}", elements.scope, elements.scope.empty() ? "" : "::", elements.key);
}

void DataMaker::Follow(Rules rules) {
  frozen_facts_.reset();
  if (rules == Rules::kFormat1) frozen_facts_.emplace(table_facts_.module(), Format1Facts);
}

std::vector<lower::MissingData> DataMaker::Constants() const {
  std::vector<lower::MissingData> constants;
  ir::Walk(facts().module().root(), [&](const ir::Op& op) {
    const ir::Elements* elements = analysis::ElementsWithoutData(op);
    if (elements == nullptr) return;
    const std::span<const int64_t> shape = elements->type.shape();
    constants.push_back(
        {&op, elements, {}, *elements->type.scalar(), {shape.begin(), shape.end()}});
  });
  return constants;
}

const Needs& DataMaker::needs() const {
  std::call_once(needs_found_, [this] { needs_ = FindNeeds(facts()); });
  return needs_;
}

Weight DataMaker::WeightOf(const lower::MissingData& missing) const {
  if (missing.elements == nullptr) {
    const Need need = NeedOf(needs(), missing.op);
    return {KindOfWeight(need, missing.shape), need, 0, missing.shape,
            prim::Layout::RowMajor(missing.shape)};
  }
  std::call_once(weights_found_, [this] { weights_ = FindWeights(facts(), needs()); });
  const auto found = weights_.find(missing.op);
  if (found != weights_.end()) return found->second;
  return {WeightKind::kMatrix, {}, -1, missing.shape, prim::Layout::RowMajor(missing.shape)};
}

bool DataMaker::IsGuess(const lower::MissingData& missing) const {
  return missing.elements != nullptr && missing.type.is_integer() &&
         MustBeOne(WeightOf(missing).need, ElementCount(missing.shape));
}

RandomSpec DataMaker::RecipeOf(const lower::MissingData& missing) const {
  const Weight weight = WeightOf(missing);
  RandomSpec spec = {.type = missing.type,
                     .shape = weight.positions.shape,
                     .strides = weight.positions.IsContiguous() ? Dims() : weight.positions.strides,
                     .key = KeyOfWeight(seed_, missing, weight)};
  if (!spec.type.is_float()) {
    ChooseIntegers(spec, weight.need, /*is_input=*/false);
  } else if (const auto& usual = weight.need.usual) {
    spec.center = static_cast<float>((usual->first + usual->second) / 2);
    spec.radius = static_cast<float>((usual->second - usual->first) / 2);
  } else {
    ChooseWeights(spec, weight.kind, weight.folded_shape);
  }
  return spec;
}

ConstantPtr DataMaker::AssignedTo(const ir::Op& op) const {
  const auto assigned = assigned_.find(&op);
  return assigned != assigned_.end() ? assigned->second : nullptr;
}

ConstantPtr DataMaker::MakeConstant(const lower::MissingData& missing) const {
  const ConstantPtr assigned = AssignedTo(*missing.op);
  return assigned != nullptr ? assigned : RandomConstant(RecipeOf(missing));
}

RandomSpec DataMaker::RecipeOf(const lower::Signature& signature, int index, ElementType type,
                               Dims shape) const {
  RandomSpec spec = {.type = type,
                     .shape = std::move(shape),
                     .key = RandomKey({seed_, kInputStream, uint64_t(index)})};
  const Need need = NeedOf(needs(), signature.inputs[index].value);
  if (spec.type.is_integer()) {
    ChooseIntegers(spec, need, /*is_input=*/true);
  } else if (TakesWeights(signature)) {
    ChooseWeights(spec, KindOfWeight(need, spec.shape), spec.shape);
  } else if (need.positive) {
    spec.center = 0.5625F;
    spec.radius = 0.4375F;
  }
  return spec;
}

}  // namespace runir::made_up
