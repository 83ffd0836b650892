// Ops, blocks, regions and values: plain data, owned by a Module and immutable once it is parsed.
// src/ir/canonical_form.h says what the ops look like.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/error.h"
#include "src/ir/attribute.h"
#include "src/ir/type.h"

namespace runir::ir {

struct Block;
struct Op;
struct Region;

struct Value {
  Type type;
  // Without the `%`: "5", "arg0", or "5#1" for one of several results. Empty if the text has none.
  std::string_view name;
  const Op* op = nullptr;        // The op that defines it; null for a block's argument.
  const Block* block = nullptr;  // The block that it is an argument of; null for a result.
  int32_t index = 0;             // Among the results or the arguments.
  int32_t id = 0;                // Unique in its function, and below Function::value_count.
  int32_t use_count = 0;
};

using ValueSpan = std::span<const Value* const>;
using ValueList = std::vector<const Value*>;

struct Op {
  std::string_view name;      // Canonical.
  std::string_view spelling;  // The name as the text has it.
  int32_t name_id = 0;        // Its place in Module::op_names().
  // The op has a custom syntax that the parser does not know. Its results, uses and regions are a
  // guess and it has no attributes, so it must never be run.
  bool is_guessed = false;

  ValueSpan operands;
  ValueSpan results;
  std::span<const NamedAttribute> attributes;  // Properties too.
  std::span<const Region* const> regions;
  std::span<const Block* const> successors;  // Their arguments are among the operands.
  const Block* parent = nullptr;

  // Its text is [begin, end): from its first result to the end of its trailing location. An op that
  // the text only implies is empty, and lies at the op that implies it.
  int64_t begin = -1;
  int64_t end = -1;
  int64_t offset = -1;  // Of its name.

  Origin origin() const { return {offset, name}; }
  const Op* parent_op() const;
  bool is_implied() const { return begin == end; }
  bool is_function() const { return name == "func.func"; }
  bool is_module() const { return name == "builtin.module"; }
  // The name that it defines, without the `@`. Empty if it has none.
  std::string_view symbol() const;

  // These throw a located kInvalid error if there is no such thing.
  const Value& operand(int index) const;
  const Value& result(int index = 0) const;
  const Region& region(int index = 0) const;
  // The only block of a region.
  const Block& body(int region_index = 0) const;
  Attribute attribute(std::string_view attribute_name) const;
  // One group of operands, by `operandSegmentSizes`.
  ValueSpan segment(int index) const;

  // Null if the op lacks it.
  Attribute Find(std::string_view attribute_name) const {
    return FindAttribute(attributes, attribute_name);
  }
  // Without the `@`. Empty if the op lacks that attribute, or if it is no symbol.
  std::string_view SymbolIn(std::string_view attribute_name) const;
};

struct Block {
  ValueSpan arguments;
  std::span<const Op* const> ops;
  const Region* parent = nullptr;
  int32_t index = 0;  // In its region.

  // The last op. Throws if there is none.
  const Op& terminator() const;
};

struct Region {
  std::span<const Block* const> blocks;
  const Op* parent = nullptr;

  bool empty() const { return blocks.empty(); }
  const Block& entry() const { return *blocks.front(); }
};

// Visits `op` and then every op inside it, in the order of the text.
void Walk(const Op& op, absl::FunctionRef<void(const Op&)> visit);

}  // namespace runir::ir
