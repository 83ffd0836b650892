#include "src/tools/diff/renamed_constants.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/analysis/constants.h"

namespace runir::tools {
namespace {

struct Literal {
  bool is_named() const { return !elements->key.empty() && !elements->is_parameter; }

  const ir::Op* op;
  const ir::Elements* elements;
  std::pair<std::string, Dims> type;
  bool feeds_constants = false;  // An op that uses only constants uses it,
  bool is_foldable = false;      // and gives a tensor that could take its place.
  const Literal* counterpart = nullptr;
};
using Literals = std::vector<Literal>;

// The tensors that ops hold, in the order of the text.
Literals LiteralsOf(const ir::Module& module) {
  Literals literals;
  std::map<const ir::Op*, size_t> places;
  std::set<const ir::Op*> constants;
  const auto is_constant = [&](const ir::Value* value) { return constants.contains(value->op); };
  ir::Walk(module.root(), [&](const ir::Op& op) {
    if (op.results.size() == 1 && std::ranges::all_of(op.operands, is_constant)) {
      constants.insert(&op);
      for (const ir::Value* operand : op.operands) {
        const auto place = places.find(operand->op);
        if (place == places.end()) continue;
        literals[place->second].feeds_constants = true;
        literals[place->second].is_foldable |= operand->type == op.result().type;
      }
    }
    const ir::Attribute value = op.Find("value");
    if (!value.is(ir::AttributeKind::kElements) || op.results.size() != 1) return;
    const ir::Type type = value.AsElements().type;
    if (!type.scalar() || !type.has_static_shape()) return;
    const Dims shape(type.shape().begin(), type.shape().end());
    places[&op] = literals.size();
    literals.push_back({&op, &value.AsElements(), {type.scalar()->signless().ToString(), shape}});
  });
  return literals;
}

// An op that has operands, and fills its result with the one element that it holds.
bool IsFill(const Literal& literal) { return !literal.op->operands.empty(); }

// Pairs them if a lowering has replaced each where it stood, and perhaps added others: that is, if
// the earlier types are a subsequence of the later. One that could stand in two places stays alone.
bool PairInPlace(Literals& earlier, const Literals& later) {
  auto first = later.begin();
  for (Literal& literal : earlier) {
    if (IsFill(literal)) continue;
    first = std::ranges::find(first, later.end(), literal.type, &Literal::type);
    if (first == later.end()) return false;
    literal.counterpart = &*first++;
  }
  auto last = later.rbegin();
  for (auto literal = earlier.rbegin(); literal != earlier.rend(); ++literal) {
    if (IsFill(*literal)) continue;
    last = std::ranges::find(last, later.rend(), literal->type, &Literal::type);
    if (literal->counterpart != &*last++) literal->counterpart = nullptr;
  }
  return true;
}

// Pairs those of each type in turn, where there are as many as before.
void PairByType(Literals& earlier, const Literals& later) {
  std::map<decltype(Literal::type), std::pair<std::vector<Literal*>, std::vector<const Literal*>>>
      groups;
  for (Literal& literal : earlier) {
    literal.counterpart = nullptr;
    if (!IsFill(literal)) groups[literal.type].first.push_back(&literal);
  }
  for (const Literal& literal : later) groups[literal.type].second.push_back(&literal);
  for (const auto& [type, group] : groups) {
    for (size_t i = 0; i < group.first.size() && group.first.size() == group.second.size(); ++i)
      group.first[i]->counterpart = group.second[i];
  }
}

// A fill becomes an op on a number, between the counterparts of the literals around it. Null unless
// there is just one such op.
ConstantPtr NumberOfFill(const Literals& earlier, Literals::const_iterator fill,
                         const ir::Module& later) {
  const auto before =
      std::find_if(std::reverse_iterator(fill), earlier.rend(), std::mem_fn(&Literal::counterpart));
  const auto after = std::find_if(fill, earlier.end(), std::mem_fn(&Literal::counterpart));
  const int64_t begin = before == earlier.rend() ? 0 : before->counterpart->op->offset;
  const int64_t end = after == earlier.end() ? INT64_MAX : after->counterpart->op->offset;
  ir::ValueList numbers;
  ir::Walk(later.root(), [&](const ir::Op& op) {
    if (op.offset < begin || op.offset > end || op.results.size() != 1 ||
        op.result().type.text() != fill->op->result().type.text() ||
        std::ranges::any_of(op.operands, [](auto* value) { return value->type.is_shaped(); })) {
      return;
    }
    for (const ir::Value* operand : op.operands) {
      if (analysis::ConstantNumber(*operand)) return numbers.push_back(operand);
    }
  });
  if (numbers.size() != 1 || ElementCount(fill->type.second) != 1) return nullptr;
  const ElementType type = *fill->elements->type.scalar();
  const std::optional<int64_t> integer = analysis::ConstantInt(*numbers[0]);
  if (!type.is_float() && !integer) return nullptr;
  const Tensor element = AllocateTensor(type, Dims{1});
  StoreBits(element.data(), 0, type.bytes(),
            type.is_float() ? DoubleToBits(type, *analysis::ConstantNumber(*numbers[0]))
                            : *integer & WidthMask(type.bits));
  return std::make_shared<Constant>(element);
}

}  // namespace

decltype(Options::parameters) Renaming::RevealedParameters() const {
  decltype(Options::parameters) parameters;
  for (const auto& [earlier, data] : revealed) {
    const Dims shape(earlier->type.shape().begin(), earlier->type.shape().end());
    const Tensor tensor = AllocateTensor(*earlier->type.scalar(), shape);
    if (data->count() > 0) data->Read(0, data->count(), tensor.data());
    parameters.emplace(earlier->key, tensor);
  }
  return parameters;
}

Renaming FindRenaming(const ir::Module& earlier, const ir::Module& later) {
  Literals before = LiteralsOf(earlier);
  std::set<std::string_view> names;
  for (const Literal& literal : before) {
    if (literal.is_named()) names.insert(literal.elements->key);
  }
  bool keeps_names = names.empty();
  ir::Walk(later.root(), [&](const ir::Op& op) {
    for (const ir::NamedAttribute& attribute : op.attributes) {
      keeps_names = keeps_names || (attribute.value.is(ir::AttributeKind::kElements) &&
                                    names.contains(attribute.value.AsElements().key));
    }
  });
  if (keeps_names) return {};

  const Literals after = LiteralsOf(later);
  const bool is_in_place = PairInPlace(before, after);
  if (!is_in_place) PairByType(before, after);
  Renaming renaming;
  for (auto literal = before.cbegin(); literal != before.cend(); ++literal) {
    const ir::Elements* elements = literal->elements;
    if (!literal->is_named()) continue;
    if (is_in_place && IsFill(*literal) && elements->data == nullptr) {
      if (ConstantPtr data = NumberOfFill(before, literal, later))
        renaming.revealed.push_back({elements, std::move(data)});
    }
    const Literal* other = literal->counterpart;
    if (other == nullptr || !other->elements->key.empty() ||
        (elements->data == nullptr) == (other->elements->data == nullptr)) {
      continue;
    }
    elements->data != nullptr ? renaming.hidden.push_back({elements, other->op})
                              : renaming.revealed.push_back({elements, other->elements->data});
    // Within one dialect, it is folding that drops a name.
    renaming.is_guess = renaming.is_guess || !is_in_place || literal->op->name == other->op->name ||
                        (literal->is_foldable && !other->feeds_constants);
  }
  return renaming;
}

std::vector<std::string> ResourcesWithoutData(const ir::Module& module) {
  std::vector<std::string> keys;
  for (const Literal& literal : LiteralsOf(module)) {
    if (literal.is_named() && literal.elements->data == nullptr)
      keys.emplace_back(literal.elements->key);
  }
  return keys;
}

}  // namespace runir::tools
