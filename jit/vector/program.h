// A kernel between its expression and its machine code: instructions in SSA form on any number of
// registers, inside counted loops.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "jit/target.h"
#include "jit/vector/op.h"
#include "runtime/dims.h"

namespace runir::jit::vec {

inline constexpr int kMostVectorBytes = kWideUnit.bytes();
// No instruction needs more vector registers than this, so a loop may hold all the others.
inline constexpr int kWorkingRegisters = 4;

inline int MostLoopRegisters(const VectorUnit& unit) { return unit.registers - kWorkingRegisters; }

// A node's value, named by the node's number.
using Reg = int32_t;
inline constexpr Reg kNoReg = -1;

// A narrower vector takes the start.
using VectorBits = std::array<uint64_t, kMostVectorBytes / 8>;

// An address or a coordinate that the loops advance.
struct Cursor {
  static constexpr int kCoordinate = -1;
  static constexpr int kScratch = -2;

  int pointer = kCoordinate;  // One of the above, or a position in KernelArguments::pointers.
  Dims strides;               // In bytes, for each axis.
  int first_index_axis = -1;  // If set, it starts at KernelArguments::first_index on that axis.
  int element_bytes = 1;      // Scales a Place's index.
};

// Where a memory access goes.
struct Place {
  int32_t cursor = -1;
  int64_t displacement = 0;
  Reg index = kNoReg;  // If set, its 64-bit lane `index_lane` counts further elements.
  int index_lane = 0;

  Place operator+(int64_t bytes) const { return {cursor, displacement + bytes, index, index_lane}; }
};

struct Node {
  static constexpr int kIndexOperand = 3;  // Of a memory access.

  Op op = Op::kCopy;
  uint8_t imm = 0;
  uint8_t bytes = 0;
  uint8_t index_lane = 0;
  int32_t cursor = -1;
  int32_t scope = 0;  // Tells the loop bodies apart.
  std::array<Reg, 4> operands = {kNoReg, kNoReg, kNoReg, kNoReg};
  int64_t payload = 0;  // For a memory access, the displacement.

  Place place() const { return {cursor, payload, operands[kIndexOperand], index_lane}; }

  friend bool operator==(const Node&, const Node&) = default;
};

// Perfectly nested counted loops around one body. They leave each cursor where they found it.
struct Loop {
  struct Level {
    int axis;
    int64_t count;
    int64_t step = 1;
  };
  // A value that passes from each iteration to the next. Only innermost loops have any.
  struct Carried {
    Reg initial;
    Reg current;
    Reg next;  // Is defined in the body, and serves no other Carried.
    Reg result;
  };

  std::vector<Level> levels;  // Outermost first.
  std::vector<Carried> carried;
  bool is_innermost = true;
};

struct Program {
  VectorUnit unit;
  // Vectors that the caller has left in the first registers, in order.
  std::vector<Reg> arguments;
  std::vector<Cursor> cursors;
  std::vector<VectorBits> constants;
  std::vector<Node> nodes;
  std::vector<Loop> loops;
  std::vector<Reg> schedule;  // The live nodes in order, but for constants, kArgument and kCarried.

  bool IsMask(Reg reg) const { return unit.has_masks() && GivesCondition(nodes[reg].op); }
};

// Builds a program. It makes equal nodes one (CSE), and puts each in the outermost loop that it
// can (LICM).
class Builder {
 public:
  explicit Builder(const VectorUnit& unit);

  const VectorUnit& unit() const { return program_.unit; }
  bool IsMask(Reg reg) const { return program_.IsMask(reg); }

  Reg AddArgument();
  int AddCursor(Cursor cursor);
  const Cursor& cursor(int number) const { return program_.cursors[number]; }
  // The reference lasts until the next node is added.
  const Node& node(Reg reg) const { return program_.nodes[reg]; }

  Reg Constant(const VectorBits& bits);
  Reg MaskConstant(uint32_t lanes);
  // The bits that fill every 64-bit lane of `reg`, if it is such a constant.
  std::optional<uint64_t> SplatBits(Reg reg) const;

  Reg Emit(Op op, Reg a, Reg b = kNoReg, Reg c = kNoReg) {
    return Emit({.op = op, .operands = {a, b, c, kNoReg}});
  }
  Reg Emit(Node node);
  // Any op that reads a cursor.
  Reg Access(Op op, const Place& place, int bytes, Reg value = kNoReg, int lane = 0);
  // A kLoadMasked or a kStoreMasked of the first `count` elements.
  Reg AccessFirst(Op op, const Place& place, int bytes, int count, Reg value = kNoReg);
  // A part of what the kLoad `load` reads, which must not have been overwritten since.
  Reg LoadPart(Reg load, int offset, int bytes);

  // Runs `body` at each point of `levels`. It reads `carried` and leaves the next values there.
  void Repeat(std::vector<Loop::Level> levels, std::vector<Reg>& carried,
              absl::FunctionRef<void()> body);
  void Repeat(std::vector<Loop::Level> levels, absl::FunctionRef<void()> body);

  // Calls `strand` for each number below `count`, and merges the instructions of `width` calls at
  // a time, so that they hide each other's latency. Each call's own instructions keep their order.
  void Interleave(int count, int width, absl::FunctionRef<void(int)> strand);

  Program Finish() &&;

 private:
  struct Scope {
    int32_t number = 0;
    std::vector<Loop::Level> levels;
    std::vector<Reg> nodes;
    int32_t clock = 0;
  };
  // When a node runs: in which of the open scopes, and how early in it.
  struct Timing {
    int32_t depth;
    int32_t time;
  };
  struct NodeHash {
    size_t operator()(const Node& node) const;
  };

  Reg FindOrAppend(Node node, int depth);
  Reg Append(Node node, int depth);
  Reg Define(const Node& node, Timing timing);
  int DepthOf(int cursor) const;
  int innermost() const { return static_cast<int>(scopes_.size()) - 1; }
  std::vector<Reg> CloseScope();

  Program program_;
  std::vector<Timing> timings_;
  std::vector<Scope> scopes_;
  int32_t scope_count_ = 1;
  absl::flat_hash_map<Node, Reg, NodeHash> shared_;
  absl::flat_hash_map<VectorBits, Reg> constants_;
  absl::flat_hash_map<uint32_t, Reg> mask_constants_;
};

// Calls `visit` on each value that `node` reads.
template <typename Visitor>
void ForEachUse(const Program& program, const Node& node, Visitor visit) {
  if (node.op == Op::kLoopBegin || node.op == Op::kLoopEnd) {
    for (const Loop::Carried& carried : program.loops[node.payload].carried) {
      visit(node.op == Op::kLoopBegin ? carried.initial : carried.next);
    }
  }
  for (Reg operand : node.operands) {
    if (operand != kNoReg) visit(operand);
  }
}

}  // namespace runir::jit::vec
