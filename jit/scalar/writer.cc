#include "jit/scalar/writer.h"

#include <algorithm>

#include "jit/scalar/expand.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir::jit::scalar {
namespace {

using enum prim::ScalarOp;
using prim::Range;
using Kind = Statement::Kind;

}  // namespace

Writer::Writer() { Open(false); }

Value Writer::Constant(ElementType type, uint64_t bits) {
  type = type.signless();
  bits &= WidthMask(type.bits);
  const Key key(Kind::kMove, {}, false, type.kind, type.bits, {}, bits);
  const auto [entry, is_new] = shared_.emplace(key, kNone);
  if (is_new) entry->second = NewRegister({type, bits}, 0);
  return entry->second;
}

Value Writer::Variable(ElementType type) { return NewRegister({type.signless()}, depth()); }

Value Writer::Apply(prim::ScalarOp op, ElementType type, Value a, Value b, Value c) {
  type = type.signless();
  if (prim::IsCommutative(op) && ConstantOf(a)) std::swap(a, b);
  const std::array<Value, 3> operands = {a, b, c};
  const int arity = prim::ArityOf(op);
  prim::OperandRanges ranges;
  for (int i = 0; i < arity; ++i) {
    if (!IsVisible(operands[i])) FailInternal("a scalar is used outside its region");
    ranges[i] = RangeOf(operands[i]);
  }
  const ElementType operand = TypeOf(operands[arity - 1]);
  if (const std::optional<Value> folded = Fold(op, type, operand, operands)) return *folded;
  if (const int same = prim::UnchangedOperand(op, ranges); same >= 0) return operands[same];
  const Range range = prim::RangeOf(op, type, operand, ranges);
  if (range.is_single()) return Constant(type, range.low);

  const Value result = Expand(*this, op, type, a, b, c);
  Narrow(result, range);
  return result;
}

std::optional<Value> Writer::Fold(prim::ScalarOp op, ElementType type, ElementType operand,
                                  const std::array<Value, 3>& operands) {
  if (prim::IsConversion(op) && operand == type) return operands[0];
  uint64_t bits[3] = {};
  for (int i = 0; i < prim::ArityOf(op); ++i) {
    if (!ConstantOf(operands[i])) return std::nullopt;
    bits[i] = *ConstantOf(operands[i]);
  }
  return Constant(type, prim::Evaluate(op, type, operand, bits[0], bits[1], bits[2]));
}

Value Writer::Pure(Statement statement, ElementType type) {
  const Key key(statement.kind, statement.op, statement.negated, type.kind, type.bits,
                statement.operands, statement.immediate);
  const auto [entry, is_new] = shared_.emplace(key, kNone);
  if (!is_new && IsVisible(entry->second)) return entry->second;

  const int place = DepthFor(statement);
  statement.result = entry->second = NewRegister({type}, place);
  facts_.back().definition = statement;
  regions_[place].lines.push_back({statement, place});
  regions_[place].work += statement.kind == Kind::kCall ? 50 : 1;
  return statement.result;
}

// Just outside the outermost loop that makes none of the operands. An open region joins its parent
// only when it closes, so what is appended to the parent now comes before it.
int Writer::DepthFor(const Statement& statement) const {
  if (statement.kind == Kind::kArrayAddress) return 0;
  int place = 0;
  for (const Value operand : statement.operands) {
    if (operand != kNone) place = std::max(place, DepthOf(operand));
  }
  while (place < depth() && !regions_[place + 1].is_loop) ++place;
  return place;
}

Statement Writer::Conditional(Kind kind, Value condition, bool wanted) const {
  Statement statement = facts_[condition].definition;
  if (statement.kind != Kind::kCompare) {
    statement = {.op = kEqI, .negated = true, .operands = {condition, kNone, kNone, kNone}};
  }
  statement.kind = kind;
  statement.negated ^= !wanted;
  statement.result = kNone;
  return statement;
}

void Writer::Append(const Statement& statement, std::array<int32_t, 2> arrays) {
  for (const Value operand : statement.operands) {
    if (operand != kNone && !IsVisible(operand))
      FailInternal("a scalar is used outside its region");
  }
  regions_.back().lines.push_back({statement, depth(), arrays});
  ++regions_.back().work;
}

void Writer::Move(Value to, Value from) {
  if (to == from) return;
  Append({.kind = Kind::kMove, .result = to, .operands = {from, kNone, kNone, kNone}});
}

void Writer::Open(bool is_loop) {
  regions_.push_back({is_loop});
  region_serials_.push_back(regions_opened_++);
}

Region Writer::Close() {
  Region region = std::move(regions_.back());
  regions_.pop_back();
  region_serials_.pop_back();
  return region;
}

void Writer::Splice(const Region& region, int64_t times) {
  Region& parent = regions_.back();
  parent.lines.insert(parent.lines.end(), region.lines.begin(), region.lines.end());
  parent.work = std::min(parent.work + region.work * times, kWorkPerPoll);
}

void Writer::Narrow(Value value, Range range) {
  if (TypeOf(value).is_float() || ConstantOf(value)) return;
  Range& known = facts_[value].range;
  if (range.low > known.high || range.high < known.low) return;
  known = {std::max(known.low, range.low), std::min(known.high, range.high)};
}

bool Writer::IsVisible(Value value) const {
  const Facts& facts = facts_.at(value);
  return facts.depth <= depth() && region_serials_[facts.depth] == facts.region;
}

void Writer::Adopt(Value variable) {
  facts_[variable].depth = depth();
  facts_[variable].region = region_serials_.back();
}

std::optional<Statement> Writer::DefinitionOf(Value value, prim::ScalarOp op) const {
  const Statement& definition = facts_[value].definition;
  if (definition.kind != Kind::kApply || definition.op != op) return std::nullopt;
  return definition;
}

Program Writer::Finish() && {
  if (depth() != 0) FailInternal("a scalar kernel was compiled inside one of its regions");
  for (const Line& line : regions_[0].lines) program_.statements.push_back(line.statement);
  return std::move(program_);
}

Value Writer::NewRegister(Register added, int depth) {
  const Range range =
      added.constant ? Range::Exactly(added.type, *added.constant) : Range::Any(added.type);
  program_.registers.push_back(added);
  facts_.push_back({range, depth, region_serials_[depth]});
  return static_cast<Value>(facts_.size()) - 1;
}

}  // namespace runir::jit::scalar
