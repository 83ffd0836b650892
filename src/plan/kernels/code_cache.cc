#include "src/plan/kernels/code_cache.h"

#include "src/plan/fuse/key.h"

namespace runir::plan {
namespace {

// Plans keep their own code alive, so forgetting only costs compiling again.
constexpr size_t kMostKernels = 4096;

enum Tag : uint8_t { kRow, kFold, kContraction };

template <typename Description>
Key KeyOfOperands(Tag tag, const Description& kernel) {
  Key key;
  key << tag << kernel.extents << kernel.tables << std::ssize(kernel.inputs)
      << std::ssize(kernel.outputs);
  for (const jit::Operand& operand : kernel.inputs) key << operand.type << operand.strides;
  for (const jit::Operand& operand : kernel.outputs) key << operand.type << operand.strides;
  return key;
}

}  // namespace

template <typename Compiler>
jit::VectorKernel CodeCache::Find(const std::string& key, Compiler compile) {
  if (const auto found = kernels_.find(key); found != kernels_.end()) return found->second;
  if (kernels_.size() >= kMostKernels) kernels_.clear();
  return kernels_.emplace(key, compile()).first->second;
}

jit::VectorKernel CodeCache::Get(const jit::RowKernel& kernel) {
  Key key = KeyOfOperands(kRow, kernel);
  key << kernel.body;
  return Find(key.bytes(), [&] { return jit::Compile(kernel); });
}

jit::VectorKernel CodeCache::Get(const jit::FoldKernel& kernel) {
  Key key = KeyOfOperands(kFold, kernel);
  key << kernel.parallel_rank << kernel.start << kernel.step << kernel.finish;
  return Find(key.bytes(), [&] { return jit::Compile(kernel); });
}

jit::Code CodeCache::Get(const jit::ContractionKernel& kernel) {
  Key key;
  key << kContraction << kernel.lhs_rows << kernel.columns << kernel.rhs_type << kernel.panel_stride
      << kernel.lanes << kernel.strips << kernel.rows_outer << kernel.prefetch_bytes
      << kernel.prefetch_distance << kernel.starts_at_minus_zero << kernel.resumes
      << kernel.suspends << kernel.lhs_fills_lanes << kernel.streams_rhs
      << kernel.prefers_several_streams << kernel.epilogue << std::ssize(kernel.depth);
  for (const auto& axis : kernel.depth) key << axis.extent << axis.lhs_stride << axis.rhs_stride;
  for (const auto& operand : kernel.operands) {
    key << operand.row_offsets << operand.repeats_along_row << operand.prefetch;
  }
  return Find(key.bytes(), [&] { return jit::VectorKernel{jit::Compile(kernel)}; }).code;
}

}  // namespace runir::plan
