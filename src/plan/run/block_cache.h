#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "runir/tensor.h"

namespace runir::plan {

// Recycles the memory of results, and of values that pass between segments, since touching a fresh
// page costs microseconds. Many threads may use it at once.
class BlockCache : public std::enable_shared_from_this<BlockCache> {
 public:
  struct Block {
    std::shared_ptr<void> memory;
    int64_t bytes = 0;
  };

  // Makes room to keep a few times what one segment takes: `count` blocks of `bytes` in all.
  void Expect(int64_t count, int64_t bytes);

  // Uninitialised, on a cache line.
  Block Take(int64_t bytes);
  void Return(Block block);

  // An uninitialised tensor that returns its memory when its last copy goes.
  Tensor TakeTensor(ElementType type, std::span<const int64_t> shape);

 private:
  std::mutex mutex_;
  std::vector<Block> blocks_;  // Oldest first.
  int64_t bytes_ = 0;
  int64_t max_bytes_ = 0;
  int64_t max_count_ = 0;
};

}  // namespace runir::plan
