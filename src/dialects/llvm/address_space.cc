#include "src/dialects/llvm/address_space.h"

#include "src/dialects/bytes.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

constexpr int kOffsetBits = 36;
constexpr int64_t kMaxBlocks = int64_t{1} << (63 - kOffsetBits);

int64_t OffsetOf(int64_t address) { return address & ((int64_t{1} << kOffsetBits) - 1); }

int64_t SizeOf(const AddressSpace::Block& block) {
  return block.memory.shape()[0] * block.memory.type.bytes();
}

}  // namespace

int64_t AddressSpace::Add(Block block) {
  if (++last_block_ == kMaxBlocks || OffsetOf(SizeOf(block)) != SizeOf(block)) {
    FailAt(ErrorKind::kLimit, {}, "LLVM's pointers reach at most {} allocations of {} bytes",
           kMaxBlocks, int64_t{1} << kOffsetBits);
  }
  blocks_.emplace(last_block_, std::move(block));
  return last_block_ << kOffsetBits;
}

AddressSpace::Block& AddressSpace::BlockAt(int64_t address) {
  const int64_t number = address >> kOffsetBits;
  const auto found = blocks_.find(number);
  if (found != blocks_.end()) return found->second;
  if (number > 0 && number <= last_block_)
    Fault("the address {:#x} is used after it was freed, or is before its allocation", address);
  Fault("the address {:#x} is in no allocation", address);
}

MemRef AddressSpace::At(Builder& b, int64_t address, ElementType type, int64_t count) {
  const Block& block = BlockAt(address);
  const int64_t offset = OffsetOf(address);
  if (count < 0 || count > SizeOf(block) || count * type.bytes() > SizeOf(block) - offset) {
    Fault("{} elements of {} at byte {} are outside an allocation of {} bytes", count,
          type.ToString(), offset, SizeOf(block));
  }
  const MemRef& memory = block.memory;
  if (memory.type.signless() == kI8)
    return ElementsIn(b, memory, Scalar::Index(offset), UnpackedType(type), {count});
  if (memory.type.signless() != type.signless() || offset % type.bytes() != 0) {
    FailUnsupported("an access to {} at byte {} of a memref of {} is not supported",
                    type.ToString(), offset, memory.type.ToString());
  }
  return SubView(b, memory, {{Scalar::Index(offset / type.bytes())}, {count}, {1}});
}

MemRef AddressSpace::TargetAt(Builder& b, int64_t address, ElementType type, int64_t count) {
  Block& block = BlockAt(address);
  if (block.is_global) FailUnsupported("writing to an LLVM global is not supported");
  block.stored = type;
  return At(b, address, type, count);
}

MemRef AddressSpace::From(Builder& b, int64_t address, ElementType type) {
  return At(b, address, type,
            std::max<int64_t>(SizeOf(BlockAt(address)) - OffsetOf(address), 0) / type.bytes());
}

void AddressSpace::Remove(int64_t address) {
  BlockAt(address);
  if (OffsetOf(address) != 0) Fault("the address {:#x} is not the start of an allocation", address);
  blocks_.erase(address >> kOffsetBits);
}

int64_t AddressSpace::Push(Block block) { return stack_.emplace_back(Add(std::move(block))); }

void AddressSpace::RestoreStack(int64_t mark) {
  for (; std::ssize(stack_) > std::max<int64_t>(mark, 0); stack_.pop_back())
    blocks_.erase(stack_.back() >> kOffsetBits);
}

}  // namespace runir::dialects
