// Writes the statements of a scalar kernel, doing each pure one once, and outside all the loops
// that it can be.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "jit/scalar/code.h"
#include "src/prim/range.h"

namespace runir::jit::scalar {

// A statement, with what is needed to reason about it while its region is open.
struct Line {
  Statement statement;
  int depth = 0;                             // How many regions enclose it.
  std::array<int32_t, 2> arrays = {-1, -1};  // Those that it accesses.
};

struct Region {
  bool is_loop = false;
  std::vector<Line> lines;
  int64_t work = 0;  // Roughly how many statements one pass may run without a poll.
};

class Writer {
 public:
  Writer();

  Value Constant(ElementType type, uint64_t bits);
  // A register that statements may assign many times. It belongs to the current region.
  Value Variable(ElementType type);
  // Any op on any type.
  Value Apply(prim::ScalarOp op, ElementType type, Value a, Value b = kNone, Value c = kNone);
  // Gives the value of a statement that has no effect and reads no memory.
  Value Pure(Statement statement, ElementType type);
  // A statement of `kind` whose condition is that the i1 is `wanted`.
  Statement Conditional(Statement::Kind kind, Value condition, bool wanted) const;
  // Appends to the current region.
  void Append(const Statement& statement, std::array<int32_t, 2> arrays = {-1, -1});
  void Move(Value to, Value from);
  int64_t NewLabel() { return program_.label_count++; }

  void Open(bool is_loop);
  Region Close();
  // Appends the lines of a closed region, and counts its work `times` times.
  void Splice(const Region& region, int64_t times = 1);
  int depth() const { return static_cast<int>(regions_.size()) - 1; }
  int64_t work() const { return regions_.back().work; }

  ElementType TypeOf(Value value) const { return program_.registers.at(value).type; }
  std::optional<uint64_t> ConstantOf(Value value) const {
    return program_.registers.at(value).constant;
  }
  prim::Range RangeOf(Value value) const { return facts_[value].range; }
  void Narrow(Value value, prim::Range range);
  int DepthOf(Value value) const { return facts_[value].depth; }
  // Whether the region that the value belongs to is still open.
  bool IsVisible(Value value) const;
  // Makes a variable belong to the current region.
  void Adopt(Value variable);
  // The statement that computes `op` to give the value, if one does.
  std::optional<Statement> DefinitionOf(Value value, prim::ScalarOp op) const;

  Program Finish() &&;

 private:
  struct Facts {
    prim::Range range;
    int depth = 0;
    int64_t region = 0;
    Statement definition;  // A move, unless it is pure.
  };
  using Key = std::tuple<Statement::Kind, prim::ScalarOp, bool, ElementType::Kind, uint8_t,
                         std::array<Value, 4>, int64_t>;

  Value NewRegister(Register added, int depth);
  int DepthFor(const Statement& statement) const;
  std::optional<Value> Fold(prim::ScalarOp op, ElementType type, ElementType operand,
                            const std::array<Value, 3>& operands);

  Program program_;
  std::vector<Facts> facts_;
  std::vector<Region> regions_;          // The open ones, outermost first.
  std::vector<int64_t> region_serials_;  // No two regions ever have the same.
  int64_t regions_opened_ = 0;
  absl::flat_hash_map<Key, Value> shared_;
};

}  // namespace runir::jit::scalar
