#pragma once

#include <span>
#include <string>
#include <vector>

#include "src/prim/body.h"
#include "src/prim/layout.h"

namespace runir::plan {

// Spells out a structure as bytes, so that equal structures find each other in a hash table.
class Key {
 public:
  Key& operator<<(int64_t number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    return *this;
  }
  Key& operator<<(ElementType type) { return *this << (int64_t(type.kind) * 256 + type.bits); }
  Key& operator<<(const prim::Layout& layout) {
    return *this << layout.shape << layout.strides << layout.offset;
  }
  Key& operator<<(const prim::Instruction& i) {
    return *this << (int64_t(i.kind) << 16 | int64_t(i.op) << 8 | int64_t(i.allows_fma)) << i.type
                 << i.operands[0] << i.operands[1] << i.operands[2] << i.check << i.immediate;
  }
  Key& operator<<(const prim::Body& body) { return *this << body.instructions << body.results; }

  template <typename T>
  Key& operator<<(const std::vector<T>& items) {
    *this << std::ssize(items);
    for (const T& item : items) *this << item;
    return *this;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace runir::plan
