// Turns an expression into instructions, for one vector of points.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "jit/vector/expression.h"
#include "jit/vector/kernel.h"
#include "jit/vector/memory_access.h"
#include "jit/vector/program.h"
#include "jit/vector/vec.h"

namespace runir::jit::vec {

// A vector's place in the iteration space.
struct Point {
  Dims offsets;  // From where the enclosing loops have got to.
  int lanes = 1;
  // If set, this is number `quad_row` of four points that differ only by counting along that axis.
  int quad_axis = -1;
  int quad_row = 0;

  // Moves to number `position` of `count` neighbours along `axis`.
  Point Along(int axis, int64_t position, int64_t count) const;
};

// Follows an operand, which is number `pointer` of KernelArguments::pointers.
Cursor CursorOf(const Operand& operand, size_t pointer, size_t rank);

// A kernel's operands, as cursors of the program being built.
class Operands {
 public:
  Operands(Builder& builder, const Domain& domain, size_t rank, std::span<const Operand> tables,
           std::span<const Operand> outputs);

  Builder& builder() const { return builder_; }
  const Domain& domain() const { return domain_; }

  // From now on, takes an input, or an output numbered after the inputs, from another cursor.
  void Redirect(int operand, int cursor) { cursors_[operand] = cursor; }

  // Whether some input would be read by LoadTransposed, given four neighbours along `axis`.
  bool TransposesAlong(int axis) const;

  Run Input(int number, const Point& point) const;
  Run Output(int number, const Point& point) const;
  Value LoadInput(int number, const Point& point) const;
  Value LoadTable(const Term& load, const Value& offsets, bool offsets_vary, const Point& point);
  Value Coordinate(int axis, const Point& point) const;
  Run RunAt(int cursor, ElementType type, const Point& point) const;

 private:
  bool Transposes(const Operand& input, int axis) const;
  int TableCursor(int table, int64_t lane_stride);

  Builder& builder_;
  const Domain& domain_;
  size_t rank_;
  std::span<const Operand> tables_;
  std::span<const Operand> outputs_;
  std::vector<int> cursors_;  // Of the inputs and then the outputs.
  int first_coordinate_;      // The cursor of axis 0.
  absl::flat_hash_map<std::pair<int, int64_t>, int> table_cursors_;
};

// The values of an expression's terms at one point.
class Site {
 public:
  Site(Operands& operands, const Expression& expression, Point point)
      : operands_(&operands),
        expression_(&expression),
        point_(std::move(point)),
        values_(expression.terms.size()) {}

  const Point& point() const { return point_; }

  // Takes the values that do not vary from the site of the whole row.
  void ShareRow(const Site& row) { row_ = &row; }
  void SetAccumulators(std::span<const Value> accumulators) { accumulators_ = accumulators; }
  void Set(int32_t term, const Value& value) { values_[term] = value; }

  // The term's operands must have been evaluated, unless they have no operands themselves. Those
  // wait until they are needed, so that they do not tie up registers.
  void Evaluate(int32_t term);
  Value Get(int32_t term);
  std::vector<Value> EvaluateResults();

 private:
  Value Compute(const Term& term);
  void FailIf(const Value& condition, const Value& shown, const Term& term) const;

  Operands* operands_;
  const Expression* expression_;
  Point point_;
  std::vector<Value> values_;
  const Site* row_ = nullptr;
  std::span<const Value> accumulators_;
};

// Builder::Repeat for values.
void RepeatCarrying(Builder& builder, std::vector<Loop::Level> levels, std::span<Value> carried,
                    absl::FunctionRef<void()> body);

}  // namespace runir::jit::vec
