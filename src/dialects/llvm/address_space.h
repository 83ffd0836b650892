// The memory that LLVM's pointers point into. A pointer is an i64: the number of a block in its
// high bits, and an offset in the rest. So it can be cast and aligned, and each access is still
// checked.
#pragma once

#include <map>
#include <optional>

#include "src/dialects/support.h"

namespace runir::dialects {

class AddressSpace : public lower::Object {
 public:
  struct Block {
    MemRef
        memory;  // 1-d and contiguous. It holds bytes, unless a memref of other elements lent it.
    std::optional<ElementType> stored;  // The type of what was last written.
    bool is_global = false;
  };

  // Gives its address.
  int64_t Add(Block block);
  // Faults if the address is in no block.
  Block& BlockAt(int64_t address);
  // `count` elements, which must all be in that block.
  MemRef At(Builder& b, int64_t address, ElementType type, int64_t count);
  // The same, to be written.
  MemRef TargetAt(Builder& b, int64_t address, ElementType type, int64_t count);
  // All that the block has from there on.
  MemRef From(Builder& b, int64_t address, ElementType type);

  // Faults unless a block starts there.
  void Remove(int64_t address);
  // A block that lasts until the stack is restored to an earlier mark.
  int64_t Push(Block block);
  int64_t stack_mark() const { return std::ssize(stack_); }
  void RestoreStack(int64_t mark);

  // The addresses of the globals that have been asked for, by their module and their name.
  std::map<std::pair<const ir::Op*, std::string_view>, int64_t> globals;

 private:
  std::map<int64_t, Block> blocks_;
  Dims stack_;
  int64_t last_block_ = 0;
};

}  // namespace runir::dialects
