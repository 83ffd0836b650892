// LLVM's types. A struct or an array is a list of its members, and lies in memory as on x86-64.
#pragma once

#include "src/dialects/support.h"

namespace runir::dialects {

bool IsAggregate(ir::Type type);
int64_t MemberCount(ir::Type aggregate);
// These throw if there is no such member. An array's index may be any.
ir::Type MemberType(ir::Type aggregate, int64_t member);
int64_t MemberOffset(ir::Type aggregate, int64_t member);
// With its padding, as in an array.
int64_t AllocationSize(ir::Type type);

// A value whose scalars and vectors come from `leaf`, which gets their offsets too.
Value MakeValue(ir::Type type, absl::FunctionRef<Value(ir::Type leaf, int64_t offset)> leaf,
                int64_t offset = 0);

// A scalar or a vector, as `type` has it. Gives the elements that type's shape.
Value LeafValue(Builder& b, ir::Type type, const View& elements);
// The same, but the type may be arrays of those, as a vector of several dimensions becomes.
Value SplitElements(Builder& b, ir::Type type, const View& elements);

}  // namespace runir::dialects
