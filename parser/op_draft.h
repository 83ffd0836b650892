#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "parser/attribute_parser.h"
#include "src/ir/op.h"

namespace runir::parser {

// An operand as written: `%name` or `%name#number`.
struct Use {
  std::string_view name;
  int32_t number = 0;
  int64_t offset = -1;
  ir::Type type;                     // What the text says it has. Null if the text does not say.
  const ir::Value* value = nullptr;  // Null until the name is looked up.

  static Use Of(const ir::Value* value) { return {.type = value->type, .value = value}; }
};

// A block's argument as written.
struct Argument {
  std::string_view name;
  int64_t offset = -1;
  ir::Type type;
};

using Uses = absl::InlinedVector<Use, 4>;
using Arguments = absl::InlinedVector<Argument, 4>;

// An op that is being read.
struct OpDraft {
  static constexpr int64_t kMaxResults = 1 << 16;

  std::string_view name;
  int64_t offset = -1;
  bool is_generic = false;
  bool has_properties = false;  // Its generic form has `<{...}>`, so LLVM 17 or later printed it.
  bool is_guessed = false;
  bool names_results = false;

  Uses operands;
  Ints segments;  // Becomes `operandSegmentSizes`, unless it is empty.
  Types results;
  NamedAttributes attributes;
  absl::InlinedVector<ir::Region*, 2> regions;
  absl::InlinedVector<const ir::Block*, 2> successors;

  void Add(const Use& use);
  void Add(Use use, ir::Type type);
  void Add(std::span<const Use> uses);
  void AddSegment(std::span<const Use> uses);
  // Makes one segment of the operands that are not in any yet.
  void EndSegment();
  // Throws a located error if there is no such operand.
  Use& operand(int index);

  ir::Attribute Find(std::string_view attribute) const;
  // Replaces any of that name.
  void Set(std::string_view attribute, ir::Attribute value);
  // Gives what was removed, or null.
  ir::Attribute Remove(std::string_view attribute);
  void Rename(std::string_view from, std::string_view to);

  // The only block of the first region. Throws a located error if there is no such thing.
  ir::Block& body() const;
};

// The graph is immutable only once the parser hands it over.
template <typename T>
T& Mutable(const T* node) {
  return *const_cast<T*>(node);
}

}  // namespace runir::parser
