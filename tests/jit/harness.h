// Runs vector kernels between guard pages, beside plain loops over prim::Evaluate.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "jit/vector/kernel.h"
#include "src/prim/body.h"
#include "tests/support/guarded_bytes.h"

namespace runir::jit {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

class BodyWriter {
 public:
  int Input(int number, ElementType type);
  int Accumulator(int number, ElementType type);
  int Index(int axis);
  int Bits(ElementType type, uint64_t bits);
  int Float(ElementType type, double value);
  int Apply(prim::ScalarOp op, int a, int b = -1, int c = -1);
  int Convert(prim::ScalarOp op, int a, ElementType to);
  int Reduce(prim::ScalarOp op, int a);
  int Load(int table, ElementType type, int offset);
  int CheckIndex(int index, int64_t limit);
  void Assert(int condition, int shown = -1);

  ElementType TypeOf(int value) const { return body_.instructions[value].type; }
  prim::Body Finish(std::vector<int32_t> results) const;

 private:
  int Add(prim::Instruction instruction);
  int NewCheck();

  prim::Body body_;
};

using Random = std::mt19937_64;
// Gives the bits of an element of the operand with the given number; tables follow inputs.
using Filler = std::function<uint64_t(int operand, ElementType type, Random& random)>;

// Zeros, limits, infinities, NaN, denormals and ties, among values of every size.
uint64_t AnyBits(int operand, ElementType type, Random& random);
// Small whole numbers, whose sums are exact in any order.
uint64_t SmallWholeNumbers(int operand, ElementType type, Random& random);
// Floats spread evenly over [-limit, limit].
Filler Spread(double limit);

struct Trial {
  Filler fill = AnyBits;
  // A float passes if it is within either. With neither, even the sign of a zero must match.
  int64_t ulps = 0;
  double absolute = 0;
  int64_t table_size = 0;
  int64_t first_index = 0;  // On every axis.
  bool in_place = false;    // Whether output 0 is input 0.
  uint64_t seed = 1;
};

// Describes the first way in which the compiled kernel differs from plain loops, or from itself on
// another of this machine's vector units; empty if none.
std::string Mismatch(const VectorNest& kernel, const Trial& trial = {});

// Runs the rest of a test case once for each of this machine's vector units.
VectorUnit EachUnit();

// Runs a kernel on the caller's memory, and gives its status and its offending value.
std::pair<int, int64_t> RunOn(const VectorKernel& kernel, std::vector<void*> pointers,
                              int64_t first_index = 0);

// A kernel whose operands are all row-major, with the types that the body gives them.
VectorNest DenseKernel(Dims extents, prim::Body body);

}  // namespace runir::jit
