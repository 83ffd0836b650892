#include "jit/vector/program.h"

#include <algorithm>
#include <utility>

namespace runir::jit::vec {
namespace {

constexpr size_t kTypicalNodeCount = 400;

void RemoveDeadCode(Program& program) {
  std::vector<uint8_t> live(program.nodes.size());
  for (auto reg = program.schedule.rbegin(); reg != program.schedule.rend(); ++reg) {
    const Node& node = program.nodes[*reg];
    live[*reg] |= HasEffect(node.op);
    if (live[*reg]) ForEachUse(program, node, [&](Reg used) { live[used] = true; });
  }
  std::erase_if(program.schedule, [&](Reg reg) { return !live[reg]; });
}

}  // namespace

size_t Builder::NodeHash::operator()(const Node& node) const {
  const auto pair = [](uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; };
  const auto& [a, b, c, d] = node.operands;
  uint64_t hash = pair(static_cast<uint32_t>(node.op) << 16 | node.imm << 8 | node.index_lane,
                       node.cursor + (node.scope << 16));
  for (uint64_t word : {pair(a, b), pair(c, d), static_cast<uint64_t>(node.payload)}) {
    hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15 + word;
  }
  hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

Builder::Builder(const VectorUnit& unit) : program_{.unit = unit}, scopes_(1) {
  program_.nodes.reserve(kTypicalNodeCount);
  timings_.reserve(kTypicalNodeCount);
  shared_.reserve(kTypicalNodeCount);
}

Reg Builder::AddArgument() {
  return program_.arguments.emplace_back(Define({.op = Op::kArgument}, {}));
}

int Builder::AddCursor(Cursor cursor) {
  program_.cursors.push_back(std::move(cursor));
  return static_cast<int>(program_.cursors.size()) - 1;
}

Reg Builder::Constant(const VectorBits& bits) {
  const auto [entry, is_new] = constants_.try_emplace(bits);
  if (is_new) {
    entry->second = Define({.op = Op::kConstant, .payload = std::ssize(program_.constants)}, {});
    program_.constants.push_back(bits);
  }
  return entry->second;
}

Reg Builder::MaskConstant(uint32_t lanes) {
  const auto [entry, is_new] = mask_constants_.try_emplace(lanes);
  if (is_new) {
    entry->second =
        Define({.op = Op::kMaskConstant, .payload = node(Constant({lanes})).payload}, {});
  }
  return entry->second;
}

std::optional<uint64_t> Builder::SplatBits(Reg reg) const {
  if (node(reg).op != Op::kConstant) return std::nullopt;
  const VectorBits& words = program_.constants[node(reg).payload];
  const bool is_splat = std::ranges::count(words, words[0]) == std::ssize(words);
  return is_splat ? std::optional(words[0]) : std::nullopt;
}

Reg Builder::Emit(Node node) {
  if (IsStore(node.op) || node.op == Op::kPrefetch) return Append(node, innermost());
  int depth = node.cursor < 0 ? 0 : DepthOf(node.cursor);
  for (Reg operand : node.operands) {
    if (operand != kNoReg) depth = std::max(depth, timings_[operand].depth);
  }
  return FindOrAppend(node, depth);
}

Reg Builder::Access(Op op, const Place& place, int bytes, Reg value, int lane) {
  return Emit({.op = op,
               .imm = static_cast<uint8_t>(lane),
               .bytes = static_cast<uint8_t>(bytes),
               .index_lane = static_cast<uint8_t>(place.index_lane),
               .cursor = place.cursor,
               .operands = {value, kNoReg, kNoReg, place.index},
               .payload = place.displacement});
}

Reg Builder::AccessFirst(Op op, const Place& place, int bytes, int count, Reg value) {
  return Emit({.op = op,
               .bytes = static_cast<uint8_t>(bytes),
               .index_lane = static_cast<uint8_t>(place.index_lane),
               .cursor = place.cursor,
               .operands = {value, MaskConstant((1U << count) - 1), kNoReg, place.index},
               .payload = place.displacement});
}

Reg Builder::LoadPart(Reg load, int offset, int bytes) {
  Node part = node(load);
  part.payload += offset;
  part.bytes = static_cast<uint8_t>(bytes);
  return FindOrAppend(part, timings_[load].depth);
}

Reg Builder::FindOrAppend(Node node, int depth) {
  Scope& scope = scopes_[depth];
  node.scope = scope.number;
  const auto [entry, is_new] = shared_.try_emplace(node);
  if (is_new) {
    entry->second = Append(node, depth);
  } else {
    // Keeps interleaved strands in step, and the rest of this one after the node.
    scope.clock = std::max(scope.clock + 1, timings_[entry->second].time);
  }
  return entry->second;
}

Reg Builder::Append(Node node, int depth) {
  Scope& scope = scopes_[depth];
  node.scope = scope.number;
  ++scope.clock;
  for (Reg operand : node.operands) {
    if (operand != kNoReg && timings_[operand].depth == depth) {
      scope.clock = std::max(scope.clock, timings_[operand].time);
    }
  }
  return scope.nodes.emplace_back(Define(node, {depth, scope.clock}));
}

Reg Builder::Define(const Node& node, Timing timing) {
  program_.nodes.push_back(node);
  timings_.push_back(timing);
  return static_cast<Reg>(timings_.size()) - 1;
}

int Builder::DepthOf(int cursor) const {
  const Dims& strides = program_.cursors[cursor].strides;
  for (int depth = innermost(); depth > 0; --depth) {
    for (const Loop::Level& level : scopes_[depth].levels) {
      if (strides[level.axis] != 0) return depth;
    }
  }
  return 0;
}

void Builder::Repeat(std::vector<Loop::Level> levels, std::vector<Reg>& carried,
                     absl::FunctionRef<void()> body) {
  std::erase_if(levels, [](const Loop::Level& level) { return level.count == 1; });
  if (levels.empty()) return body();

  Loop loop = {.levels = levels};
  const int32_t number = scope_count_++;
  scopes_.push_back({.number = number, .levels = std::move(levels)});
  for (Reg& reg : carried) {
    const Reg current = Define({.op = Op::kCarried, .scope = number}, {innermost(), 0});
    loop.carried.push_back({.initial = std::exchange(reg, current), .current = current});
  }
  body();
  for (auto value = carried.begin(); value != carried.end(); ++value) {
    const bool needs_copy = node(*value).scope != number || node(*value).op == Op::kCarried ||
                            std::find(carried.begin(), value, *value) != value;
    if (needs_copy) *value = Append({.operands = {*value, kNoReg, kNoReg, kNoReg}}, innermost());
  }
  loop.is_innermost = scope_count_ == number + 1;

  const std::vector<Reg> inside = CloseScope();
  const int64_t position = std::ssize(program_.loops);
  Append({.op = Op::kLoopBegin, .payload = position}, innermost());
  Scope& outer = scopes_.back();
  for (Reg reg : inside) timings_[outer.nodes.emplace_back(reg)].time = outer.clock;
  Append({.op = Op::kLoopEnd, .payload = position}, innermost());
  for (size_t i = 0; i < carried.size(); ++i) {
    const Reg result =
        Define({.op = Op::kCarried, .scope = outer.number}, {innermost(), outer.clock});
    loop.carried[i].next = std::exchange(carried[i], result);
    loop.carried[i].result = result;
  }
  program_.loops.push_back(std::move(loop));
}

void Builder::Repeat(std::vector<Loop::Level> levels, absl::FunctionRef<void()> body) {
  std::vector<Reg> nothing;
  Repeat(std::move(levels), nothing, body);
}

void Builder::Interleave(int count, int width, absl::FunctionRef<void(int)> strand) {
  for (int first = 0; first < count; first += width) {
    const int32_t start = scopes_.back().clock;
    int32_t end = start;
    for (int i = first; i < std::min(count, first + width); ++i) {
      scopes_.back().clock = start;
      strand(i);
      end = std::max(end, scopes_.back().clock);
    }
    scopes_.back().clock = end;
  }
}

std::vector<Reg> Builder::CloseScope() {
  const Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  // A counting sort by time, which leaves a node after those of its operands that tie with it.
  std::vector<int32_t> starts(scope.clock + 2);
  for (Reg reg : scope.nodes) ++starts[timings_[reg].time + 1];
  for (size_t time = 1; time < starts.size(); ++time) starts[time] += starts[time - 1];
  std::vector<Reg> sorted(scope.nodes.size());
  for (Reg reg : scope.nodes) sorted[starts[timings_[reg].time]++] = reg;
  return sorted;
}

Program Builder::Finish() && {
  program_.schedule = CloseScope();
  RemoveDeadCode(program_);
  return std::move(program_);
}

}  // namespace runir::jit::vec
