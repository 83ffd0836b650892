// What can be known of an op without running it. Each row of the op table states these facts, and
// src/analysis reads them. docs/adding-an-op.md says how to choose them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/dims.h"
#include "src/ir/module.h"

namespace runir::lower {

// Some of an op's operands, by position. It may name operands that the op lacks.
class OperandSet {
 public:
  constexpr OperandSet() = default;
  constexpr OperandSet(std::initializer_list<int> positions) {
    for (const int position : positions) bits_ |= position < kRest ? uint64_t{1} << position : 0;
  }
  // That operand and all that follow it.
  static constexpr OperandSet From(int first) {
    OperandSet set;
    set.bits_ = ~uint64_t{0} << first;
    return set;
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(size_t position) const {
    return (bits_ >> (position < kRest ? position : kRest) & 1) != 0;
  }

 private:
  static constexpr int kRest = 63;  // This bit stands for every later position too.

  uint64_t bits_ = 0;
};

// How the elements that an op gives, or stores, come from its inputs: the operands that it reads.
enum class Role : uint8_t {
  kUnstated,
  kNone,     // It gives no elements of its own: control flow, allocation, checks, shape queries.
  kCompute,  // It computes them, in a way that nothing below describes.

  // Views, which give all the elements of the first input, in their type.
  kReshape,    // In the same order.
  kTranspose,  // In the order of `permutation` or of `loops`.
  kBroadcast,  // Perhaps many times each.

  kConvert,  // The same numbers as the first input, rounded to another type.
  kPick,     // Some elements of the first input, perhaps with their bits read otherwise.
  kJoin,     // Elements of any input.
  kSelect,   // The same, but for the first input, which is a condition.

  kCompare,
  kSum,       // Positive inputs give a positive result.
  kProduct,   // The same, and the product of a value with itself is never negative.
  kQuotient,  // Like kSum, and the second input, or the only one, must not be zero.
  kPower,     // The first input must be positive if the second is a fraction.
};

// How the arguments and the yields of an op's regions tie to its operands and results.
enum class Ties : uint8_t {
  kNone,      // They do not. The op's role says where its results come from.
  kResults,   // The last values that a region yields are the results.
  kValues,    // Also, a region's arguments are the last operands.
  kLoop,      // Also, each trip's yields are the next one's arguments, which follow the counters.
  kElements,  // The body, if there is one, takes an element of each operand and yields elements.
};

// How closely compilers keep to what an op gives for NaNs, infinities and signed zeros.
enum class Rigor : uint8_t {
  kByRole,        // Closely, but for a kCompute or a kPower, which a lowering may approximate.
  kIeee,          // Closely.
  kIeeeButZeros,  // The same, but either zero may come out, as from a maximum.
  kFramework,     // Loosely, as also for extents of 0 and 1, and for indices out of range.
};

// What an op does at a function's boundary, where callers see only tensors.
enum class Boundary : uint8_t {
  kNone,
  kImport,     // It gives the tensor that its first operand, a buffer view, holds.
  kExport,     // It gives a buffer view of its first operand.
  kContainer,  // It gives a tuple or a list of its operands.
};

// Whether an op can tell how its first operand lies in memory.
enum class LayoutUse : uint8_t {
  kNone,
  kOfViews,  // Only if that is a view, as when slice_scatter writes into windows that overlap.
  kAll,      // As as_strided does.
};

// A value whose elements choose places in a table, and must be in range for it.
struct IndexUse {
  const ir::Value* index = nullptr;
  const ir::Value* table = nullptr;  // If null, the axis has `extent` places.
  std::optional<int64_t> axis;       // Negative ones count from the end. Unset if it may be any.
  int64_t length = 1;                // How many places are taken, from the index on.
  int64_t extent = 1;
};
using IndexUses = std::vector<IndexUse>;

// The numbers that an operand usually holds, where most others would saturate the result.
struct UsualRange {
  const ir::Value* value = nullptr;
  double lowest = 0;
  double end = 0;
};

// What a dispatch gives the code that it runs.
struct DispatchBindings {
  ir::ValueSpan passed;   // The first arguments of the code.
  Dims result_arguments;  // For each result, the argument that is its buffer.
};

// The extents of a tensor, as a map of symbols.
struct SymbolicShape {
  struct Symbol {
    int64_t least = 0;
    int64_t greatest = INT64_MAX;
  };

  const ir::AffineMap* map = nullptr;
  std::vector<Symbol> symbols;
};

// The functions in here may throw an Error for a malformed op, which then goes without that fact.
struct OpFacts {
  Role role = Role::kUnstated;
  Rigor rigor = Rigor::kByRole;

  // Operands.

  OperandSet unread;      // Only their shapes matter, or they are overwritten.
  OperandSet addends;     // Added or subtracted as they are, as a bias is.
  OperandSet positive;    // They must be positive, as under a square root.
  OperandSet shapes;      // Tensors of extents. Scalar extents and axes are known by their types.
  OperandSet used_first;  // The op's usual decomposition uses these before the others.
  bool commutes = false;
  bool measures = false;   // It gives the extents, the rank or the size of its first operand.
  bool addresses = false;  // Its scalar indices choose elements, and decide no shape.

  // Memory.

  // It may write through these, should they be buffers or lists. This decides which arguments and
  // globals a function reports as written.
  OperandSet writes;
  // Its second operand segment is its `outs`. It writes those that are buffers, and gives a result
  // for each of the others.
  bool has_outs = false;
  bool accumulates = false;  // It adds what its role gives to its one out.
  // Its results and its regions' arguments may refer to the same buffers as its operands and its
  // regions' yields do: views, casts, in-place ops, lists and control flow.
  bool aliases = false;
  // The attribute that names the global that it uses. If `stores_global`, it replaces that global;
  // otherwise, if it `aliases`, its result refers to it.
  std::string_view global;
  bool stores_global = false;
  // It leaves something in OpContext::State for later ops. A backend could not replay that, so no
  // loop or branch is recorded in a computation that can reach it.
  bool keeps_state = false;
  bool draws = false;  // It may call OpContext::DrawBits.
  LayoutUse layout_use = LayoutUse::kNone;

  // Control.

  Ties ties = Ties::kNone;
  // It runs at most one of its regions, once, and chooses it with OpContext::Branch. That region
  // may then reuse the storage of values that nothing needs afterwards.
  bool runs_once = false;
  // It ends a block, and its operands are the region's results or its successors' arguments.
  bool is_terminator = false;
  // A terminator whose region only lists updates: it gives the operands of the ops in there.
  bool yields_nested_operands = false;
  std::string_view callee;     // The attribute that names the function that it calls.
  std::string_view callbacks;  // Those that may name functions for OpContext::MapFunction.
  bool takes_address = false;  // It gives that function as a value, and does not call it.
  Boundary boundary = Boundary::kNone;
  // If it imports or exports a buffer of bytes: the attribute that has the tensor's type.
  std::string_view boundary_type;
  bool is_check = false;  // It is a program's test of itself, which `run-ir test` counts.
  bool asserts =
      false;  // It stops the program unless its operand holds, and callers may rely on that.
  std::string_view cases;  // The attribute that lists the values by which it chooses where to go.

  // Facts that depend on the op's attributes or types.

  // Changes the facts above, but for those of memory and control, to suit one op.
  void (*refine)(const ir::Op& op, OpFacts& facts) = nullptr;
  IndexUses (*indices)(const ir::Op& op) = nullptr;
  std::vector<UsualRange> (*ranges)(const ir::Op& op) = nullptr;
  // The order in which a transpose or a product reads the `rank` axes of an operand, if it is not
  // the operand's own.
  std::optional<Dims> (*permutation)(const ir::Op& op, size_t operand, int rank) = nullptr;
  // For each axis of an operand, the loop that walks it, or -1.
  Dims (*loops)(const ir::Op& op, size_t operand) = nullptr;
  // It is a dispatch, whose code is its callee or else its first region.
  DispatchBindings (*bindings)(const ir::Op& op) = nullptr;
  // It states the shape of its first operand.
  SymbolicShape (*symbolic_shape)(const ir::Op& op) = nullptr;

  // Whether it calls its callee with its operands, and gives what that returns.
  constexpr bool is_call() const { return !callee.empty() && !takes_address && !bindings; }
};

// The function with a body, or the global, that the op's `callee` or `global` names. Null if there
// is none.
const ir::Function* FunctionNamedBy(const ir::Module& module, const ir::Op& op,
                                    const OpFacts& facts);
const ir::Op* GlobalNamedBy(const ir::Module& module, const ir::Op& op, const OpFacts& facts);
// The functions with a body that its `callbacks` name.
std::vector<const ir::Function*> CallbacksOf(const ir::Module& module, const ir::Op& op,
                                             const OpFacts& facts);

}  // namespace runir::lower
