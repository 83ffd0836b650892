// The kernel that every nest becomes: a few calls of generated code for each box of a grid.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/thread_pool.h"
#include "src/plan/kernels/grid.h"
#include "src/plan/kernels/step.h"

namespace runir::plan {

// An address that moves with the box.
struct Pointer {
  static constexpr int kScratch = -1;

  int operand = kScratch;
  int64_t offset = 0;  // In bytes, as are the strides.
  Dims strides;        // For each axis of the grid, or none.
};

// A box's way along an axis, in runs of whole units, and then what is left over. Each length has
// kernels of its own. It leaves out the parts whose bits are clear in a selector.
//
// With units of 32, runs of at most 4 and parts of 64, the selector 0b111010 takes these runs of an
// extent of 360: 64 points from 64, 128 from 192, 32 from 320, and the last 8.
struct Walk {
  static constexpr int kMostParts = 32;

  int64_t extent = 0;
  int64_t part = 0;  // Whole units, unless it is the only part.
  int64_t unit = 0;
  int64_t most_units = 1;

  int64_t UnitsIn(int64_t points) const { return std::min(points / unit, most_units); }
  int64_t LengthOf(int64_t units) const { return units == 0 ? extent % unit : units * unit; }
};

struct Call {
  enum class Kind : uint8_t {
    kVector,  // The pointers are the kernel's scratch, then its operands.
    kTiles,   // The lhs, the rhs, the partial sums, then the epilogue's operands.
    kRead,    // Decodes `count` elements of `constant`: the first gives their place, in bytes.
    kSwitch,  // Runs one of `cases`: the pointer is to its number, an i32.
    kWalk,    // Runs `cases`, by their units, along `walk`. Any pointer is to its selector.
  };

  Kind kind = Kind::kVector;
  jit::Code code;
  std::vector<Pointer> pointers;
  int64_t count = 0;
  ConstantPtr constant;
  std::vector<int> indexed_axes;  // The grid's axes that lead the kernel's, as it uses their index.
  int rank = 0;
  std::vector<prim::Check> checks;
  std::vector<std::vector<Call>> cases;
  Walk walk;
};

// Splits boxes among the threads of `pool`, and notices now and then if the call should stop.
template <typename Function>
void ForEachBox(const KernelContext& context, ThreadPool* pool, int64_t boxes, Function run) {
  constexpr int64_t kBoxesBetweenPolls = 32;
  ParallelFor(pool, boxes, [&](int64_t box, int worker) {
    if (context.environment != nullptr && (box + 1) % kBoxesBetweenPolls == 0) {
      context.environment->Poll();
    }
    run(box, context.scratch + worker * context.scratch_stride);
  });
}

class TiledKernel : public Kernel {
 public:
  // `variants` has the calls for each variant of the grid. They use info.scratch_bytes.
  TiledKernel(Info info, Grid grid, std::vector<std::vector<Call>> variants, bool in_order);

  void Run(void* const* pointers, const KernelContext& context) const override;

  int64_t boxes() const { return grid_.boxes(); }
  void RunBox(int64_t box, void* const* operands, char* scratch) const;

 private:
  void RunCalls(const std::vector<Call>& calls, int64_t* coordinates, void* const* operands,
                char* scratch) const;
  void RunWalk(const Call& call, uint64_t selector, int64_t* coordinates, void* const* operands,
               char* scratch) const;

  Grid grid_;
  std::vector<std::vector<Call>> variants_;
  bool in_order_;
  // Where a call's arguments go in the scratch.
  int64_t addresses_offset_;
  int64_t indices_offset_;
};

}  // namespace runir::plan
