#include "tests/jit/harness.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "tests/support/catch.h"

namespace runir::jit {
namespace {

using prim::Instruction;
using prim::ScalarOp;
using Kind = Instruction::Kind;
using Bits = std::vector<uint64_t>;

constexpr size_t kMostAxes = 8;

// The elements that an operand addresses, and those between them.
struct Buffer {
  Operand operand;
  int64_t origin = 0;
  Bits elements;

  uint64_t& At(const Dims& point) {
    int64_t position = origin;
    for (size_t axis = 0; axis < operand.strides.size(); ++axis) {
      position += point[axis] * operand.strides[axis];
    }
    return elements[position];
  }
};

// The operands of one trial, in the order of KernelArguments::pointers.
struct Memory {
  std::vector<Buffer> buffers;
  size_t first_table = 0;
  size_t first_output = 0;
  int64_t first_index = 0;

  void Store(const Dims& point, const Bits& results) {
    for (size_t i = 0; i < results.size(); ++i) buffers[first_output + i].At(point) = results[i];
  }
};

Memory MakeMemory(const VectorNest& kernel, const Trial& trial) {
  Random random(trial.seed);
  Memory memory = {.first_index = trial.first_index};
  const auto add = [&](const Operand& operand, int64_t size, const Filler& fill) {
    Buffer buffer = {operand};
    for (size_t axis = 0; axis < operand.strides.size(); ++axis) {
      const int64_t reach = (kernel.extents[axis] - 1) * operand.strides[axis];
      size += std::abs(reach);
      buffer.origin += std::max<int64_t>(-reach, 0);
    }
    while (std::ssize(buffer.elements) < size) {
      buffer.elements.push_back(fill(memory.buffers.size(), operand.type, random) &
                                WidthMask(operand.type.bits));
    }
    memory.buffers.push_back(std::move(buffer));
  };
  for (const Operand& input : kernel.inputs) add(input, 1, trial.fill);
  memory.first_table = memory.buffers.size();
  for (const Operand& table : kernel.tables) add(table, trial.table_size, trial.fill);
  memory.first_output = memory.buffers.size();
  for (const Operand& output : kernel.outputs) add(output, 1, SmallWholeNumbers);
  if (trial.in_place) memory.buffers[memory.first_output] = memory.buffers[0];
  return memory;
}

void ForEachPoint(const Dims& extents, size_t axis, size_t end, Dims& point,
                  const std::function<void()>& visit) {
  if (axis == end) return visit();
  for (point[axis] = 0; point[axis] < extents[axis]; ++point[axis]) {
    ForEachPoint(extents, axis + 1, end, point, visit);
  }
  point[axis] = 0;
}

uint64_t EvaluateOne(const prim::Body& body, const Instruction& instruction, const Bits& values,
                     Memory& memory, const Dims& point, const Bits& accumulators) {
  std::array<uint64_t, 3> in = {};
  ElementType last;
  for (size_t i = 0; i < in.size() && instruction.operands[i] >= 0; ++i) {
    in[i] = values[instruction.operands[i]];
    last = body.instructions[instruction.operands[i]].type;
  }
  const int64_t number = instruction.immediate;
  switch (instruction.kind) {
    case Kind::kConstant:
      return number;
    case Kind::kInput:
      return memory.buffers[number].At(point);
    case Kind::kAccumulator:
      return accumulators[number];
    case Kind::kIndex:
      return point[number] + memory.first_index;
    case Kind::kApply:
      return prim::Evaluate(instruction.op, instruction.type, last, in[0], in[1], in[2]);
    case Kind::kLoad:
      return memory.buffers[memory.first_table + number].elements.at(in[0]);
    default:
      return in[0];
  }
}

Bits ResultsOf(const prim::Body& body, const Bits& values) {
  Bits results;
  for (int32_t result : body.results) results.push_back(values[result]);
  return results;
}

uint64_t ReduceColumn(const Instruction& reduction, const std::vector<Bits>& row) {
  const ElementType type = reduction.type;
  const auto combine = [&](uint64_t element, uint64_t so_far) {
    return prim::Evaluate(reduction.op, type, type, element, so_far);
  };
  const auto element = [&](size_t i) { return row[i][reduction.operands[0]]; };
  size_t first = 0;
  if (reduction.op == ScalarOp::kPickGreaterF || reduction.op == ScalarOp::kPickLessF) {
    // These never pick a NaN, and start from an infinity that the type may lack.
    while (first < row.size() && std::isnan(BitsToDouble(type, element(first)))) ++first;
    const double start = reduction.op == ScalarOp::kPickLessF ? kInfinity : -kInfinity;
    if (first == row.size()) return DoubleToBits(type, start);
  }
  uint64_t result = element(first);
  for (size_t i = first + 1; i < row.size(); ++i) result = combine(element(i), result);
  return result;
}

void RunRowsPlainly(const VectorNest& kernel, Memory& memory) {
  const Dims extents = kernel.extents.empty() ? Dims{1} : kernel.extents;
  Dims point(extents.size());
  ForEachPoint(extents, 0, extents.size() - 1, point, [&] {
    std::vector<Bits> row(extents.back());
    for (const Instruction& instruction : kernel.body.instructions) {
      const bool reduces = instruction.kind == Kind::kReduce;
      const uint64_t reduced = reduces ? ReduceColumn(instruction, row) : 0;
      for (point.back() = 0; point.back() < extents.back(); ++point.back()) {
        Bits& values = row[point.back()];
        values.push_back(
            reduces ? reduced : EvaluateOne(kernel.body, instruction, values, memory, point, {}));
      }
    }
    for (point.back() = 0; point.back() < extents.back(); ++point.back()) {
      memory.Store(point, ResultsOf(kernel.body, row[point.back()]));
    }
  });
}

void RunReductionPlainly(const VectorNest& kernel, Memory& memory) {
  Dims point(kernel.extents.size());
  Bits state;
  const auto advance = [&](const prim::Body& body) {
    Bits values;
    for (const Instruction& instruction : body.instructions) {
      values.push_back(EvaluateOne(body, instruction, values, memory, point, state));
    }
    state = ResultsOf(body, values);
  };
  ForEachPoint(kernel.extents, 0, kernel.parallel_rank(), point, [&] {
    advance(kernel.start);
    ForEachPoint(kernel.extents, kernel.parallel_rank(), point.size(), point,
                 [&] { advance(kernel.update); });
    advance(kernel.body);
    memory.Store(point, state);
  });
}

bool Matches(ElementType type, uint64_t actual, uint64_t expected, const Trial& trial) {
  if (actual == expected || type.is_integer()) return actual == expected;
  const double a = BitsToDouble(type, actual);
  const double b = BitsToDouble(type, expected);
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
  const uint64_t distance = std::max(actual, expected) - std::min(actual, expected);
  return distance <= trial.ulps || std::abs(a - b) < trial.absolute;
}

// Leaves what the kernel gave in `results`.
std::string CompareRun(const VectorKernel& kernel, const Memory& before, const Memory& after,
                       const Trial& trial, bool guard_after, Bits& results) {
  results.clear();
  std::vector<std::shared_ptr<void>> blocks;
  std::vector<void*> pointers;
  for (const Buffer& buffer : before.buffers) {
    const int bytes = buffer.operand.type.bytes();
    const bool is_shared = trial.in_place && blocks.size() == before.first_output;
    blocks.push_back(is_shared ? blocks[0]
                               : GuardedBytes(buffer.elements.size() * bytes, guard_after));
    for (size_t i = 0; i < buffer.elements.size(); ++i) {
      StoreBits(blocks.back().get(), i, bytes, buffer.elements[i]);
    }
    pointers.push_back(static_cast<char*>(blocks.back().get()) + buffer.origin * bytes);
  }
  if (const auto [status, value] = RunOn(kernel, pointers, trial.first_index); status != 0) {
    return fmt::format("check {} failed on {}", status - 1, value);
  }
  for (size_t number = trial.in_place ? 1 : 0; number < blocks.size(); ++number) {
    const auto& [operand, origin, expected] = after.buffers[number];
    for (size_t i = 0; i < expected.size(); ++i) {
      const uint64_t actual = LoadBits(blocks[number].get(), i, operand.type.bytes());
      results.push_back(actual);
      if (Matches(operand.type, actual, expected[i], trial)) continue;
      const Bits& input = before.buffers[0].elements;
      return fmt::format(
          "element {} of operand {} is {:#x} ({}), not {:#x} ({}); operand 0 has {:#x}", i, number,
          actual, BitsToDouble(operand.type, actual), expected[i],
          BitsToDouble(operand.type, expected[i]), input[i % input.size()]);
    }
  }
  return "";
}

double AnyFloat(Random& random) {
  constexpr double kSpecials[] = {0,
                                  0,
                                  1,
                                  2,
                                  3,
                                  0.5,
                                  1.5,
                                  2.5,
                                  127,
                                  128,
                                  255.5,
                                  256,
                                  65504,
                                  65520,
                                  0x1p-24,
                                  0x1p-126,
                                  0x1p-149,
                                  0x1p-1074,
                                  0x1p31,
                                  0x1p32,
                                  0x1p63,
                                  0x1p64,
                                  88.7,
                                  103.9,
                                  709.7,
                                  745,
                                  1e30,
                                  3.4e38,
                                  kInfinity,
                                  0x1.fffffep-2,
                                  0x1.0100000001p0,
                                  std::numeric_limits<double>::quiet_NaN()};
  const double sign = random() % 2 == 0 ? 1 : -1;
  if (random() % 2 == 0) return sign * kSpecials[random() % std::size(kSpecials)];
  return sign *
         std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 16) - 61);
}

}  // namespace

int BodyWriter::Add(Instruction instruction) {
  body_.instructions.push_back(instruction);
  return static_cast<int>(body_.instructions.size()) - 1;
}

int BodyWriter::NewCheck() {
  body_.checks.emplace_back();
  return static_cast<int>(body_.checks.size()) - 1;
}

int BodyWriter::Input(int number, ElementType type) {
  return Add({.kind = Kind::kInput, .type = type, .immediate = number});
}

int BodyWriter::Accumulator(int number, ElementType type) {
  return Add({.kind = Kind::kAccumulator, .type = type, .immediate = number});
}

int BodyWriter::Index(int axis) {
  return Add({.kind = Kind::kIndex, .type = kI64, .immediate = axis});
}

int BodyWriter::Bits(ElementType type, uint64_t bits) {
  return Add({.type = type, .immediate = static_cast<int64_t>(bits & WidthMask(type.bits))});
}

int BodyWriter::Float(ElementType type, double value) {
  return Bits(type, DoubleToBits(type, value));
}

int BodyWriter::Apply(ScalarOp op, int a, int b, int c) {
  const ElementType type = IsComparison(op) ? kI1 : TypeOf(c >= 0 ? c : a);
  return Add({.kind = Kind::kApply, .op = op, .type = type, .operands = {a, b, c}});
}

int BodyWriter::Convert(ScalarOp op, int a, ElementType to) {
  return Add({.kind = Kind::kApply, .op = op, .type = to, .operands = {a, -1, -1}});
}

int BodyWriter::Reduce(ScalarOp op, int a) {
  return Add({.kind = Kind::kReduce, .op = op, .type = TypeOf(a), .operands = {a, -1, -1}});
}

int BodyWriter::Load(int table, ElementType type, int offset) {
  return Add({.kind = Kind::kLoad, .type = type, .operands = {offset, -1, -1}, .immediate = table});
}

int BodyWriter::CheckIndex(int index, int64_t limit) {
  return Add({.kind = Kind::kCheckIndex,
              .type = kI64,
              .operands = {index, -1, -1},
              .check = NewCheck(),
              .immediate = limit});
}

void BodyWriter::Assert(int condition, int shown) {
  Add({.kind = Kind::kAssert, .operands = {condition, shown, -1}, .check = NewCheck()});
}

prim::Body BodyWriter::Finish(std::vector<int32_t> results) const {
  return {body_.instructions, std::move(results), body_.checks};
}

uint64_t AnyBits(int, ElementType type, Random& random) {
  if (type.is_float()) return random() % 4 == 0 ? random() : DoubleToBits(type, AnyFloat(random));
  switch (random() % 4) {
    case 0:
      return random() % 9 - 4;
    case 1:
      return (uint64_t{1} << (random() % 2 == 0 ? type.bits - 1 : random() % 64)) + random() % 3 -
             1;
    case 2:
      return static_cast<int64_t>(random()) >> random() % 64;
    default:
      return random() % 2 == 0 ? random() : random() % (type.bits + 2);
  }
}

uint64_t SmallWholeNumbers(int, ElementType type, Random& random) {
  const int value = static_cast<int>(random() % 7) - 3;
  return type.is_float() ? DoubleToBits(type, value) : value;
}

Filler Spread(double limit) {
  return [limit](int, ElementType type, Random& random) {
    return DoubleToBits(type, limit * std::ldexp(static_cast<int64_t>(random()), -63));
  };
}

std::string Mismatch(const VectorNest& kernel, const Trial& trial) {
  const Memory before = MakeMemory(kernel, trial);
  Memory after = before;
  (kernel.update.results.empty() ? RunRowsPlainly : RunReductionPlainly)(kernel, after);
  Bits first_results;
  for (const Target& target : HostTargets()) {
    const VectorKernel compiled = Compile(kernel, target.unit);
    for (const bool guard_after : {true, false}) {
      Bits results;
      std::string mismatch = CompareRun(compiled, before, after, trial, guard_after, results);
      if (first_results.empty()) first_results = results;
      if (mismatch.empty() && results != first_results)
        mismatch = "the bits differ from run to run";
      if (!mismatch.empty()) return fmt::format("with {} lanes, {}", target.unit.lanes, mismatch);
    }
  }
  return "";
}

VectorUnit EachUnit() { return GENERATE(from_range(HostTargets())).unit; }

std::pair<int, int64_t> RunOn(const VectorKernel& kernel, std::vector<void*> pointers,
                              int64_t first_index) {
  const Dims first(kMostAxes, first_index);
  const std::shared_ptr<void> scratch =
      GuardedBytes(RoundUp(kernel.scratch_bytes, kCacheLine), true);
  KernelArguments arguments = {pointers.data(), first.data(), scratch.get()};
  const int status = kernel.Run(arguments);
  return {status, arguments.offending_value};
}

VectorNest DenseKernel(Dims extents, prim::Body body) {
  const Dims strides = RowMajorStrides(extents);
  VectorNest kernel = {.extents = std::move(extents), .body = std::move(body)};
  for (const Instruction& instruction : kernel.body.instructions) {
    const size_t number = instruction.immediate;
    if (instruction.kind == Kind::kInput) {
      kernel.inputs.resize(std::max(kernel.inputs.size(), number + 1), {kF32, strides});
      kernel.inputs[number].type = instruction.type;
    } else if (instruction.kind == Kind::kLoad) {
      kernel.tables.resize(std::max(kernel.tables.size(), number + 1));
      kernel.tables[number].type = instruction.type;
    }
  }
  for (int32_t result : kernel.body.results) {
    kernel.outputs.push_back({kernel.body.instructions[result].type, strides});
  }
  return kernel;
}

}  // namespace runir::jit
