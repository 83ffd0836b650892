#include "src/plan/kernels/tiled_kernel.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "jit/tile/kernel.h"
#include "jit/vector/kernel.h"
#include "runtime/memory.h"

namespace runir::plan {
namespace {

int64_t OffsetOf(const Pointer& pointer, const int64_t* coordinates) {
  int64_t offset = pointer.offset;
  for (size_t k = 0; k < pointer.strides.size(); ++k) offset += pointer.strides[k] * coordinates[k];
  return offset;
}

void RunVector(const Call& call, void* const* addresses, const int64_t* coordinates,
               int64_t* first_index) {
  std::fill_n(first_index, call.rank, 0);
  for (size_t k = 0; k < call.indexed_axes.size(); ++k) {
    first_index[k] = coordinates[call.indexed_axes[k]];
  }
  jit::KernelArguments arguments = {addresses + 1, first_index, addresses[0]};
  if (const int failed = call.code.Call<jit::VectorKernel::Function>(&arguments)) {
    throw call.checks[failed - 1].ToError(arguments.offending_value);
  }
}

void RunTiles(const Call& call, void* const* addresses) {
  jit::ContractionArguments arguments = {addresses[0], addresses[1], addresses[2]};
  for (size_t k = 3; k < call.pointers.size(); ++k) arguments.operands[k - 3] = addresses[k];
  call.code.Call<jit::ContractionFunction>(&arguments);
}

void ForEachCall(const std::vector<std::vector<Call>>& lists,
                 absl::FunctionRef<void(const Call&)> visit) {
  for (const std::vector<Call>& calls : lists) {
    for (const Call& call : calls) {
      visit(call);
      ForEachCall(call.cases, visit);
    }
  }
}

}  // namespace

TiledKernel::TiledKernel(Info info, Grid grid, std::vector<std::vector<Call>> variants,
                         bool in_order)
    : grid_(std::move(grid)), variants_(std::move(variants)), in_order_(in_order) {
  int64_t most_pointers = 0;
  int64_t most_axes = 0;
  ForEachCall(variants_, [&](const Call& call) {
    most_pointers = std::max<int64_t>(most_pointers, std::ssize(call.pointers));
    most_axes = std::max<int64_t>(most_axes, call.rank);
  });
  info_ = std::move(info);
  addresses_offset_ = RoundUp(info_.scratch_bytes, kCacheLine);
  indices_offset_ = addresses_offset_ + 8 * most_pointers;
  info_.scratch_bytes = RoundUp(indices_offset_ + 8 * most_axes, kCacheLine);
}

void TiledKernel::Run(void* const* pointers, const KernelContext& context) const {
  if (boxes() == 1) return RunBox(0, pointers, context.scratch);
  ForEachBox(context, in_order_ ? nullptr : context.pool, boxes(),
             [&](int64_t box, char* scratch) { RunBox(box, pointers, scratch); });
}

void TiledKernel::RunBox(int64_t box, void* const* operands, char* scratch) const {
  int64_t coordinates[Grid::kMaxRank];
  RunCalls(variants_[grid_.Locate(box, coordinates)], coordinates, operands, scratch);
}

void TiledKernel::RunCalls(const std::vector<Call>& calls, int64_t* coordinates,
                           void* const* operands, char* scratch) const {
  void** addresses = reinterpret_cast<void**>(scratch + addresses_offset_);
  for (const Call& call : calls) {
    if (call.kind == Call::Kind::kRead) {
      call.constant->Read(OffsetOf(call.pointers[0], coordinates) / call.constant->type().bytes(),
                          call.count, scratch + call.pointers[1].offset);
      continue;
    }
    for (size_t k = 0; k < call.pointers.size(); ++k) {
      const Pointer& pointer = call.pointers[k];
      void* base = pointer.operand == Pointer::kScratch ? scratch : operands[pointer.operand];
      addresses[k] = static_cast<char*>(base) + OffsetOf(pointer, coordinates);
    }
    if (call.kind == Call::Kind::kTiles) {
      RunTiles(call, addresses);
    } else if (call.kind == Call::Kind::kSwitch) {
      RunCalls(call.cases[*static_cast<int32_t*>(addresses[0])], coordinates, operands, scratch);
    } else if (call.kind == Call::Kind::kWalk) {
      RunWalk(call, call.pointers.empty() ? 1 : *static_cast<uint32_t*>(addresses[0]), coordinates,
              operands, scratch);
    } else {
      RunVector(call, addresses, coordinates,
                reinterpret_cast<int64_t*>(scratch + indices_offset_));
    }
  }
}

void TiledKernel::RunWalk(const Call& call, uint64_t selector, int64_t* coordinates,
                          void* const* operands, char* scratch) const {
  const Walk& walk = call.walk;
  int64_t& cursor = coordinates[grid_.rank() - 1];
  for (int part = 0; selector >> part != 0;) {
    part += std::countr_zero(selector >> part);
    cursor = part * walk.part;
    part += std::countr_one(selector >> part);
    for (const int64_t end = std::min(part * walk.part, walk.extent); cursor < end;) {
      const int64_t units = walk.UnitsIn(end - cursor);
      RunCalls(call.cases[units], coordinates, operands, scratch);
      cursor += walk.LengthOf(units);
    }
  }
}

}  // namespace runir::plan
