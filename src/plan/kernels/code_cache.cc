#include "src/plan/kernels/code_cache.h"

#include "absl/hash/hash.h"

namespace runir::plan {
namespace {

// Plans keep their own code alive, so forgetting only costs compiling again.
constexpr size_t kMostKernels = 4096;

template <typename Map, typename... Options>
auto FindOrCompile(std::mutex& mutex, Map& kernels, const typename Map::key_type& description,
                   const Options&... options) {
  std::unique_lock lock(mutex);
  if (const auto found = kernels.find(description); found != kernels.end()) return found->second;
  lock.unlock();
  auto kernel = jit::Compile(description, options...);
  lock.lock();
  if (kernels.size() >= kMostKernels) kernels.clear();
  return kernels.emplace(description, std::move(kernel)).first->second;
}

}  // namespace

size_t CodeCache::Hash::operator()(const jit::VectorNest& nest) const {
  size_t hash = absl::HashOf(nest.extents, nest.update.instructions, nest.body.instructions);
  for (const jit::Operand& input : nest.inputs) hash = absl::HashOf(hash, input.strides);
  return hash;
}

size_t CodeCache::Hash::operator()(const jit::ContractionKernel& kernel) const {
  return absl::HashOf(kernel.lhs_rows, kernel.strips, kernel.columns, kernel.panel_stride,
                      kernel.epilogue.instructions);
}

jit::VectorKernel CodeCache::Get(const jit::VectorNest& nest) {
  return FindOrCompile(mutex_, vector_kernels_, nest, unit_);
}

jit::Code CodeCache::Get(const jit::ContractionKernel& kernel) {
  return FindOrCompile(mutex_, tile_kernels_, kernel);
}

}  // namespace runir::plan
