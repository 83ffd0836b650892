#include "src/dialects/llvm/types.h"

#include <algorithm>
#include <bit>

namespace runir::dialects {
namespace {

// A value of a larger aggregate would be a list of as many values.
constexpr int64_t kMaxAggregateBytes = 1 << 20;

bool IsArray(ir::Type type) { return type.name() == "llvm.array"; }

int64_t AlignmentOf(ir::Type type) {
  if (!IsAggregate(type)) return AllocationSize(type);
  int64_t alignment = 1;
  for (const ir::Type member : type.parameters())
    alignment = std::max(alignment, AlignmentOf(member));
  return alignment;
}

// Where the first `count` members of a struct end.
int64_t EndOfMembers(ir::Type type, int64_t count) {
  int64_t end = 0;
  for (const ir::Type member : type.parameters().first(count))
    end = RoundUp(end, AlignmentOf(member)) + AllocationSize(member);
  return end;
}

}  // namespace

bool IsAggregate(ir::Type type) {
  return type.is(ir::TypeKind::kOpaque) && !type.parameters().empty();
}

int64_t MemberCount(ir::Type aggregate) {
  return IsArray(aggregate) ? aggregate.shape()[0] : std::ssize(aggregate.parameters());
}

ir::Type MemberType(ir::Type aggregate, int64_t member) {
  if (aggregate.is(ir::TypeKind::kVector)) return aggregate.element();
  if (!IsAggregate(aggregate) ||
      (!IsArray(aggregate) && (member < 0 || member >= MemberCount(aggregate)))) {
    FailInvalid("{} has no member {}", aggregate.text(), member);
  }
  return aggregate.parameters()[IsArray(aggregate) ? 0 : member];
}

int64_t MemberOffset(ir::Type aggregate, int64_t member) {
  const ir::Type type = MemberType(aggregate, member);
  if (aggregate.name() == "llvm.struct")
    return RoundUp(EndOfMembers(aggregate, member), AlignmentOf(type));
  return static_cast<int64_t>(static_cast<uint64_t>(member) * AllocationSize(type));
}

int64_t AllocationSize(ir::Type type) {
  if (IsArray(type) && IsAggregate(type))
    return ElementCount(Dims{MemberCount(type), AllocationSize(type.parameters()[0])});
  if (IsAggregate(type)) return RoundUp(EndOfMembers(type, MemberCount(type)), AlignmentOf(type));
  const ElementType element = type.ScalarOrThrow();
  const int64_t count = ElementCount(type.shape());
  return std::bit_ceil<uint64_t>(element.bits < 8 ? CeilDiv(count * element.bits, 8)
                                                  : count * element.bytes());
}

Value MakeValue(ir::Type type, absl::FunctionRef<Value(ir::Type, int64_t)> leaf, int64_t offset) {
  if (!IsAggregate(type)) return leaf(type, offset);
  if (std::max(AllocationSize(type), MemberCount(type)) > kMaxAggregateBytes) {
    FailAt(ErrorKind::kLimit, {}, "a value of an LLVM aggregate may have at most {} bytes",
           kMaxAggregateBytes);
  }
  Values members;
  for (int64_t i = 0; i < MemberCount(type); ++i)
    members.push_back(MakeValue(MemberType(type, i), leaf, offset + MemberOffset(type, i)));
  return Value::List(std::move(members));
}

Value LeafValue(Builder& b, ir::Type type, const View& elements) {
  const View shaped = b.Reshape(elements, ShapeOf(b, type, {}));
  return type.is_shaped() ? Value(shaped) : Value(b.Extract(shaped, {}));
}

Value SplitElements(Builder& b, ir::Type type, const View& elements) {
  const View flat = b.Reshape(elements, {elements.count()});
  int64_t next = 0;
  return MakeValue(type, [&](ir::Type leaf, int64_t) {
    const int64_t count = ElementCount(leaf.shape());
    return LeafValue(b, leaf,
                     flat.With(flat.layout.Slice(0, std::exchange(next, next + count), count)));
  });
}

}  // namespace runir::dialects
