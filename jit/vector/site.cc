#include "jit/vector/site.h"

#include <algorithm>

#include "jit/vector/arithmetic.h"
#include "jit/vector/conversions.h"
#include "jit/vector/functions.h"
#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Kind = prim::Instruction::Kind;

template <typename Visitor>
void ForEachRegister(std::span<Value> values, Visitor visit) {
  for (Value& value : values) {
    visit(value.low);
    if (value.wide()) visit(value.high);
  }
}

}  // namespace

Cursor CursorOf(const Operand& operand, size_t pointer, size_t rank) {
  Cursor cursor = {.pointer = static_cast<int>(pointer), .strides = operand.strides};
  for (int64_t& stride : cursor.strides) stride *= operand.type.bytes();
  cursor.strides.resize(rank);
  return cursor;
}

Point Point::Along(int axis, int64_t position, int64_t count) const {
  Point moved = *this;
  moved.offsets[axis] += position;
  if (position < count - count % 4) {
    moved.quad_axis = axis;
    moved.quad_row = static_cast<int>(position % 4);
  }
  return moved;
}

Operands::Operands(Builder& builder, const Domain& domain, size_t rank,
                   std::span<const Operand> tables, std::span<const Operand> outputs)
    : builder_(builder),
      domain_(domain),
      rank_(rank),
      tables_(tables),
      outputs_(outputs),
      first_coordinate_(static_cast<int>(domain.inputs.size() + outputs.size())) {
  size_t pointer = 0;
  for (const Operand& input : domain.inputs) {
    cursors_.push_back(builder.AddCursor(CursorOf(input, pointer++, rank)));
  }
  pointer += tables.size();
  for (const Operand& output : outputs) {
    cursors_.push_back(builder.AddCursor(CursorOf(output, pointer++, rank)));
  }
  for (size_t axis = 0; axis < rank; ++axis) {
    Cursor coordinate = {.strides = Dims(rank), .first_index_axis = static_cast<int>(axis)};
    coordinate.strides[axis] = 1;
    builder.AddCursor(std::move(coordinate));
  }
}

bool Operands::Transposes(const Operand& input, int axis) const {
  const int64_t lane_stride = std::abs(domain_.LaneStride(input));
  return input.type.bytes() == 4 && lane_stride > 2 && input.strides[axis] == 1;
}

bool Operands::TransposesAlong(int axis) const {
  return std::ranges::any_of(domain_.inputs, [&](const Operand& x) { return Transposes(x, axis); });
}

Run Operands::RunAt(int cursor, ElementType type, const Point& point) const {
  const Dims& strides = builder_.cursor(cursor).strides;
  Place first = {.cursor = cursor};
  for (size_t axis = 0; axis < rank_; ++axis) {
    first.displacement += strides[axis] * point.offsets[axis];
  }
  const int64_t stride = domain_.lane_extent == 1 ? 0 : strides[domain_.lane_axis];
  return {type, first, stride, stride == 0 ? 1 : point.lanes};
}

Run Operands::Input(int number, const Point& point) const {
  return RunAt(cursors_[number], domain_.inputs[number].type, point);
}

Run Operands::Output(int number, const Point& point) const {
  return RunAt(cursors_[domain_.inputs.size() + number], outputs_[number].type, point);
}

Value Operands::LoadInput(int number, const Point& point) const {
  const Run run = Input(number, point);
  const bool transposes = run.count % 4 == 0 && point.quad_axis >= 0 &&
                          Transposes(domain_.inputs[number], point.quad_axis);
  return transposes ? LoadTransposed(builder_, run, point.quad_row) : Load(builder_, run);
}

int Operands::TableCursor(int table, int64_t lane_stride) {
  const auto [entry, is_new] = table_cursors_.try_emplace({table, lane_stride});
  if (is_new) {
    const int bytes = tables_[table].type.bytes();
    Cursor cursor = {.pointer = static_cast<int>(domain_.inputs.size()) + table,
                     .strides = Dims(rank_),
                     .first_index_axis = lane_stride == 0 ? -1 : domain_.lane_axis,
                     .element_bytes = bytes};
    cursor.strides[domain_.lane_axis] = lane_stride * bytes;
    entry->second = builder_.AddCursor(std::move(cursor));
  }
  return entry->second;
}

Value Operands::LoadTable(const Term& load, const Value& offsets, bool offsets_vary,
                          const Point& point) {
  const int cursor = TableCursor(static_cast<int>(load.immediate), load.lane_stride);
  const ElementType type = tables_[load.immediate].type;
  if (offsets_vary) return Gather(type, cursor, offsets, point.lanes);
  Run run = RunAt(cursor, type, point);
  run.first.index = offsets.low.AsVector();
  return Load(builder_, run);
}

Value Operands::Coordinate(int axis, const Point& point) const {
  const Reg scalar = builder_.Access(Op::kCursor, {.cursor = first_coordinate_ + axis}, 8);
  const Vec base = Vec{&builder_, scalar, true}.Apply(Op::kBroadcast, 0, 8);
  const uint64_t step = axis == domain_.lane_axis && domain_.lane_extent > 1;
  const auto counting_from = [&](uint64_t first) {
    VectorBits counts;
    for (size_t lane = 0; lane < counts.size(); ++lane) counts[lane] = first + lane * step;
    return AddInt(base, base.With(builder_.Constant(counts)));
  };
  return {counting_from(point.offsets[axis]),
          counting_from(point.offsets[axis] + base.lanes() * step)};
}

void Site::Evaluate(int32_t term) {
  if (expression_->terms[term].operands[0] >= 0) Get(term);
}

Value Site::Get(int32_t number) {
  if (values_[number].is_set()) return values_[number];
  if (row_ != nullptr && row_->values_[number].is_set()) return row_->values_[number];
  const Term& term = expression_->terms[number];
  Value value = Compute(term);
  if (!term.varies && value.wide()) value.high = value.low;
  return values_[number] = value;
}

std::vector<Value> Site::EvaluateResults() {
  for (int32_t term = 0; term < std::ssize(values_); ++term) Evaluate(term);
  std::vector<Value> results;
  for (int32_t result : expression_->results) results.push_back(Get(result));
  return results;
}

Value Site::Compute(const Term& term) {
  std::array<Value, 3> in;
  const Term* last = &term;
  for (size_t i = 0; i < in.size() && term.operands[i] >= 0; ++i) {
    in[i] = Get(term.operands[i]);
    last = &expression_->terms[term.operands[i]];
  }
  Builder& builder = operands_->builder();
  const int number = static_cast<int>(term.immediate);
  switch (term.kind) {
    case Kind::kConstant:
      return Splat(builder, term.type, term.immediate);
    case Kind::kInput:
      return operands_->LoadInput(number, point_);
    case Kind::kAccumulator:
      return accumulators_[number];
    case Kind::kIndex:
      return operands_->Coordinate(number, point_);
    case Kind::kApply:
      if (term.immediate == Term::kNonPositive) return {ExpOfNonPositive(in[0].low)};
      return Apply(term.op, term.type, last->type, in[0], in[1], in[2]);
    case Kind::kLoad:
      return operands_->LoadTable(term, in[0], last->varies, point_);
    case Kind::kCheckIndex: {
      const auto is_outside = [&](Vec index) {
        return term.immediate <= 0 ? index.AllOnes()
                                   : LessUnsigned(index.Bits(term.immediate - 1), index);
      };
      FailIf(Map(is_outside, in[0]), in[0], term);
      return in[0];
    }
    case Kind::kAssert:
      FailIf(WidenCondition(~in[0].low), in[1].is_set() ? in[1] : Splat(builder, kI64, 0), term);
      return in[0];
    case Kind::kReduce:
      break;
  }
  FailInternal("a reduction was used before its sweep");
}

void Site::FailIf(const Value& condition, const Value& shown, const Term& term) const {
  const int lanes = term.varies ? (1 << point_.lanes) - 1 : 1;
  const auto check = [&](Vec half_condition, Vec half_shown, int half_lanes) {
    operands_->builder().Emit(
        {.op = Op::kFailIf,
         .imm = static_cast<uint8_t>(half_lanes),
         .operands = {half_condition.AsCondition(), half_shown.AsVector(), kNoReg, kNoReg},
         .payload = term.check + 1});
  };
  const int half = shown.low.lanes();
  check(condition.low, shown.low, lanes & ((1 << half) - 1));
  if (lanes >> half != 0) check(condition.high, shown.high, lanes >> half);
}

void RepeatCarrying(Builder& builder, std::vector<Loop::Level> levels, std::span<Value> carried,
                    absl::FunctionRef<void()> body) {
  std::vector<Reg> regs;
  const auto gather = [&] {
    regs.clear();
    ForEachRegister(carried, [&](const Vec& x) { regs.push_back(x.AsVector()); });
  };
  const auto scatter = [&] {
    ForEachRegister(carried, [next = regs.begin()](Vec& x) mutable { x.reg = *next++; });
  };
  gather();
  builder.Repeat(std::move(levels), regs, [&] {
    scatter();
    body();
    gather();
  });
  scatter();
}

}  // namespace runir::jit::vec
