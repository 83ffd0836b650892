#include "src/interp/row_program.h"

#include <algorithm>

#include "runtime/error.h"
#include "src/interp/poison.h"

namespace runir::interp {
namespace {

using prim::Instruction;
using Kind = RowInstruction::Kind;

class Translator {
 public:
  Translator(const prim::Body& body, const LoopOrder& order, const CursorNumbers& cursors,
             bool find_poison)
      : body_(body),
        order_(order),
        cursors_(cursors),
        find_poison_(find_poison),
        depth_(static_cast<int>(order.loops.size())) {
    for (size_t i = 0; i < body.results.size(); ++i) {
      const int cursor = cursors.first_output + static_cast<int>(i);
      program_.results.push_back({.cursor = cursor,
                                  .bytes = body.instructions[body.results[i]].type.bytes(),
                                  .stays = LevelOf(cursor) <= order.parallel_count});
    }
  }

  RowProgram Translate() && {
    for (const Instruction& instruction : body_.instructions) {
      values_.push_back(Translate(instruction));
    }
    for (size_t i = 0; i < body_.results.size(); ++i) {
      program_.results[i].value = OwnRow(values_[body_.results[i]], i);
    }
    std::vector<RowInstruction>& instructions = program_.instructions;
    std::ranges::stable_sort(instructions, {}, &RowInstruction::level);
    for (int level = 0; level <= depth_; ++level) {
      const auto first = std::ranges::lower_bound(instructions, level, {}, &RowInstruction::level);
      program_.first_of_level.push_back(static_cast<int>(first - instructions.begin()));
    }
    return std::move(program_);
  }

 private:
  int Translate(const Instruction& instruction) {
    RowInstruction row{.bytes = instruction.type.bytes(), .immediate = instruction.immediate};
    switch (instruction.kind) {
      case Instruction::Kind::kConstant:
        return Add(row);
      case Instruction::Kind::kInput: {
        const int64_t stride = order_.row.strides[instruction.immediate];
        return AddAtCursor(row, stride == 0 || stride == 1 ? Kind::kPointAt : Kind::kGather);
      }
      case Instruction::Kind::kIndex:
        row.immediate = cursors_.of_axis[instruction.immediate];
        return AddAtCursor(row, Kind::kIndex);
      case Instruction::Kind::kAccumulator:
        return AddAccumulator(row, program_.results[instruction.immediate]);
      case Instruction::Kind::kApply:
        return AddApply(row, instruction);
      case Instruction::Kind::kLoad:
        return AddUsing(row, Kind::kLoad, OperandsOf(instruction));
      case Instruction::Kind::kCheckIndex:
        return AddUsing(row, Kind::kCheckIndex, OperandsOf(instruction));
      case Instruction::Kind::kAssert:
        row.immediate = instruction.operands[1] >= 0;
        return AddUsing(row, Kind::kAssert, Matched(OperandsOf(instruction)));
      default:
        FailInternal("the interpreter was given a row reduction");
    }
  }

  int AddAtCursor(RowInstruction row, Kind kind) {
    row.kind = kind;
    row.is_row = order_.row.strides[row.immediate] != 0;
    row.level = LevelOf(row.immediate);
    return Add(row);
  }

  int AddAccumulator(RowInstruction row, RowProgram::Result& result) {
    if (result.accumulator >= 0) return result.accumulator;
    row.kind = Kind::kGather;
    row.is_row = true;
    row.immediate = result.cursor;
    row.level = result.stays ? order_.parallel_count : depth_;
    result.accumulator = Add(row);
    changes_at_.back() = depth_;
    return result.accumulator;
  }

  int AddApply(RowInstruction row, const Instruction& instruction) {
    std::vector<int> operands = OperandsOf(instruction);
    const Instruction& last = body_.instructions[instruction.operands[operands.size() - 1]];
    row.op = {instruction.op, instruction.type, last.type};
    if (const int decides = PoisonOperand(instruction.op); find_poison_ && decides >= 0) {
      AddUsing(row, Kind::kFindPoison, {operands[decides]});
    }
    if (operands.size() == 2 && IsRow(operands[0]) != IsRow(operands[1])) {
      row.function = FindRowFunction(row.op, IsRow(operands[0]) ? 1 : 0);
    }
    if (row.function == nullptr) {
      row.function = FindRowFunction(row.op);
      operands = Matched(std::move(operands));
    }
    return AddUsing(row, Kind::kApply, operands);
  }

  // Results are swapped with their accumulators, so each needs a row that nothing else relies on.
  int OwnRow(int value, size_t result) {
    const auto earlier = std::span(program_.results).first(result);
    const RowInstruction source = program_.instructions[value];
    const bool swaps = std::ranges::any_of(
        program_.results, [](const RowProgram::Result& other) { return other.accumulator >= 0; });
    const bool fresh = source.kind == Kind::kApply && source.level == depth_ &&
                       std::ranges::count(earlier, value, &RowProgram::Result::value) == 0;
    if (source.is_row && (fresh || !swaps)) return value;
    return Add({.kind = source.is_row ? Kind::kCopy : Kind::kRepeat,
                .is_row = true,
                .bytes = source.bytes,
                .operands = {value},
                .level = swaps ? depth_ : changes_at_[value]});
  }

  // Makes all the values rows, if one is.
  std::vector<int> Matched(std::vector<int> values) {
    if (std::ranges::none_of(values, [&](int value) { return IsRow(value); })) return values;
    for (int& value : values) {
      if (IsRow(value)) continue;
      value = AddUsing({.is_row = true, .bytes = program_.instructions[value].bytes}, Kind::kRepeat,
                       {value});
    }
    return values;
  }

  int AddUsing(RowInstruction row, Kind kind, const std::vector<int>& operands) {
    row.kind = kind;
    for (size_t i = 0; i < operands.size(); ++i) {
      row.operands[i] = operands[i];
      row.is_row |= IsRow(operands[i]);
      row.level = std::max(row.level, changes_at_[operands[i]]);
    }
    return Add(row);
  }

  int Add(RowInstruction row) {
    row.value = static_cast<int>(program_.instructions.size());
    row.source = static_cast<int>(values_.size());
    program_.instructions.push_back(row);
    changes_at_.push_back(row.level);
    return row.value;
  }

  std::vector<int> OperandsOf(const Instruction& instruction) const {
    std::vector<int> operands;
    for (const int32_t operand : instruction.operands) {
      if (operand >= 0) operands.push_back(values_[operand]);
    }
    return operands;
  }

  bool IsRow(int value) const { return program_.instructions[value].is_row; }

  int LevelOf(int64_t cursor) const {
    int level = depth_;
    while (level > 0 && order_.loops[level - 1].strides[cursor] == 0) --level;
    return level;
  }

  const prim::Body& body_;
  const LoopOrder& order_;
  const CursorNumbers& cursors_;
  const bool find_poison_;
  const int depth_;
  RowProgram program_;
  std::vector<int> values_;      // For each instruction so far.
  std::vector<int> changes_at_;  // For each value, the level of the instructions that use it.
};

}  // namespace

RowProgram MakeRowProgram(const prim::Body& body, const LoopOrder& order,
                          const CursorNumbers& cursors, bool find_poison) {
  return Translator(body, order, cursors, find_poison).Translate();
}

}  // namespace runir::interp
