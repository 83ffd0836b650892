#include "src/plan/record/tracer.h"

#include <algorithm>

#include "runtime/constant_family.h"

namespace runir::plan {

using Home = TraceValue::Home;

class Tracer::Handle final : public prim::Storage {
 public:
  Handle(ElementType type, int64_t count) : Storage(count), type(type) {}
  Handle(const Handle&) = delete;
  ~Handle() override {
    if (spent_slots) spent_slots->push_back(slot);
  }

  ElementType type;
  ValueId id = kNoValue;  // In the trace numbered `generation`.
  int64_t generation = -1;
  SlotId slot = kNoSlot;
  std::shared_ptr<std::vector<SlotId>> spent_slots;  // Unset for an argument.
  std::optional<uint64_t> bits;
};

Tracer::Tracer(std::optional<int> member)
    : member_(member), scopes_(1), spent_slots_(std::make_shared<std::vector<SlotId>>()) {}

std::shared_ptr<prim::Storage> Tracer::AddArgument(ElementType type, int64_t count) {
  auto handle = std::make_shared<Handle>(type.signless(), count);
  handle->slot = NewSlot();
  return handle;
}

ValueId Tracer::Import(const std::shared_ptr<prim::Storage>& storage) {
  if (storage->constant()) return ValueOf(storage->constant());
  auto& handle = static_cast<Handle&>(*storage);
  if (handle.bits) return Immediate(handle.type, *handle.bits);
  if (handle.generation != generation_ && handle.slot != kNoSlot) {
    handle.generation = generation_;
    handle.id = AddOutermost(
        {.type = handle.type, .count = handle.count(), .home = Home::kInput, .slot = handle.slot});
    facts_[handle.id].storage = std::static_pointer_cast<Handle>(storage);
  }
  const Facts* facts = handle.generation == generation_ ? &facts_[handle.id] : nullptr;
  if (facts == nullptr || facts->depth > depth() || scopes_[facts->depth].id != facts->scope_id) {
    FailInternal("a value is used outside the region that made it");
  }
  return handle.id;
}

ValueId Tracer::Import(const prim::Scalar& scalar) {
  return scalar.known() ? Immediate(scalar.type(), scalar.bits()) : Import(scalar.storage());
}

std::shared_ptr<prim::Storage> Tracer::Export(ValueId id) {
  const TraceValue& value = trace_.values[id];
  if (value.known()) return std::make_shared<prim::Storage>(value.count, trace_.ConstantOf(id));
  std::shared_ptr<Handle> handle = facts_[id].storage.lock();
  if (!handle) {
    handle = std::make_shared<Handle>(value.type, value.count);
    handle->id = id;
    handle->generation = generation_;
    facts_[id].storage = handle;
  }
  return handle;
}

ValueId Tracer::AddOutermost(TraceValue value) {
  facts_.emplace_back();
  return trace_.Add(std::move(value));
}

ValueId Tracer::NewValue(ElementType type, int64_t count) {
  facts_.push_back({.depth = depth(), .scope_id = scopes_.back().id});
  return trace_.Add({type.signless(), count});
}

ValueId Tracer::Immediate(ElementType type, uint64_t bits) {
  type = type.signless();
  const int type_number = static_cast<int>(type.kind) << 8 | type.bits;
  const auto [it, is_new] = immediates_.try_emplace(std::pair(type_number, bits));
  if (is_new) it->second = AddOutermost({.type = type, .bits = bits});
  return it->second;
}

ValueId Tracer::ValueOf(ConstantPtr constant) {
  if (const ConstantFamily* family = member_ ? ConstantFamily::Of(constant) : nullptr)
    return ValueOf(family->members()[*member_]);
  if (const auto it = constants_.find(constant.get()); it != constants_.end()) return it->second;
  const ValueId id = AddOutermost({constant->type().signless(), constant->count()});
  trace_.SetConstant(id, constant);
  return constants_[constant.get()] = id;
}

void Tracer::Emit(TraceOp op) {
  std::vector<TraceOp>& ops = scopes_.back().block.ops;
  ForEachDefinition(op, [&](ValueId id) {
    facts_[id].depth = depth();
    facts_[id].scope_id = scopes_.back().id;
    facts_[id].op = static_cast<int32_t>(ops.size());
  });
  ops.push_back(std::move(op));
}

const TraceOp* Tracer::DefinitionOf(ValueId id) const {
  const Facts& facts = facts_[id];
  return facts.op < 0 ? nullptr : &scopes_[facts.depth].block.ops[facts.op];
}

std::optional<uint64_t> Tracer::BitsOf(ValueId id) const {
  if (facts_[id].depth <= depth()) {
    const Scope& scope = scopes_[facts_[id].depth];
    if (scope.counter == id && scope.end == scope.start + 1) return scope.start;
  }
  return trace_.values[id].bits;
}

Tracer::Scope Tracer::Close() {
  Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  return scope;
}

SlotId Tracer::NewSlot() {
  if (free_slots_.empty()) return slot_count_++;
  const SlotId slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void Tracer::SaveHeldValues() {
  const auto count = static_cast<ValueId>(facts_.size());
  for (ValueId id = 0; id < count; ++id) {
    const std::shared_ptr<Handle> handle = facts_[id].storage.lock();
    if (!handle || handle->slot != kNoSlot || facts_[id].depth > 0) continue;
    handle->slot = NewSlot();
    handle->spent_slots = spent_slots_;
    const ValueId saved = AddOutermost({.type = handle->type,
                                        .count = handle->count(),
                                        .home = Home::kOutput,
                                        .slot = handle->slot});
    Emit({TraceOp::Kind::kCopy, {id}, {saved}});
  }
}

SlotId Tracer::SlotOf(const prim::Storage& storage) const {
  return static_cast<const Handle&>(storage).slot;
}

Trace Tracer::Finish() {
  // Sorted, so that a second walk numbers the slots alike whatever order the handles went in.
  std::vector<SlotId>& spent = trace_.spent_slots = std::exchange(*spent_slots_, {});
  std::ranges::sort(spent);
  free_slots_.insert(free_slots_.end(), spent.begin(), spent.end());
  for (TraceValue& value : trace_.values) {
    if (value.home == Home::kInput && std::ranges::binary_search(spent, value.slot)) {
      value.home = Home::kSpentInput;
    }
  }
  trace_.body = std::exchange(scopes_[0].block, {});
  facts_.clear();
  constants_.clear();
  immediates_.clear();
  ++generation_;
  return std::exchange(trace_, {});
}

void Tracer::Learn(prim::Storage& storage, uint64_t bits) {
  static_cast<Handle&>(storage).bits = bits;
}

}  // namespace runir::plan
