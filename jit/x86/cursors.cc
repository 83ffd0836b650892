#include "jit/x86/cursors.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace runir::jit::vec {
namespace {

using Xbyak::Reg64;
using Xbyak::RegExp;
using Xbyak::util::rax;
using Xbyak::util::rcx;
using Xbyak::util::rsp;

constexpr int kLoopAlignment = 32;

bool FitsImmediate(int64_t value) { return std::in_range<int32_t>(value); }

}  // namespace

Cursors::Cursors(Assembler& assembler, StackFrame& frame, const Program& program,
                 const Liveness& liveness, std::span<const Reg64> gprs)
    : a_(assembler), program_(program), liveness_(liveness), scalars_(program.cursors.size()) {
  WeighScalars();
  PlaceScalars(frame, gprs);
}

void Cursors::WeighScalars() {
  size_t depth = 0;
  const auto weight = [&] { return int64_t{1} << 2 * std::min<size_t>(depth, 16); };
  for (Reg reg : program_.schedule) {
    const Node& node = program_.nodes[reg];
    if (node.cursor >= 0) scalars_[node.cursor].weight += weight();
    if (node.op == Op::kLoopEnd) depth -= program_.loops[node.payload].levels.size();
    if (node.op != Op::kLoopBegin) continue;
    for (size_t i = 0; i < program_.loops[node.payload].levels.size(); ++i) {
      const size_t counter = CounterAt(depth++);
      scalars_.resize(std::max(scalars_.size(), counter + 1));
      scalars_[counter].weight += 4 * weight();
    }
  }
}

void Cursors::PlaceScalars(StackFrame& frame, std::span<const Reg64> gprs) {
  std::vector<int> order(scalars_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](int a, int b) { return scalars_[a].weight > scalars_[b].weight; });
  for (int number : order) {
    Scalar& scalar = scalars_[number];
    if (scalar.weight == 0) break;
    if (gpr_count_ < std::ssize(gprs)) {
      scalar.gpr = gprs[gpr_count_++].getIdx();
    } else {
      scalar.stack_offset = frame.Take(8, 8);
    }
  }
}

void Cursors::With(int scalar, absl::FunctionRef<void(const Xbyak::Operand&)> emit) const {
  const Scalar& where = scalars_[scalar];
  where.gpr >= 0 ? emit(Reg64(where.gpr)) : emit(a_.qword[rsp + where.stack_offset]);
}

void Cursors::Add(int scalar, int64_t amount) {
  if (amount == 0) return;
  With(scalar, [&](const Xbyak::Operand& where) {
    if (FitsImmediate(amount)) return a_.add(where, static_cast<uint32_t>(amount));
    a_.mov(rax, amount);
    a_.add(where, rax);
  });
}

void Cursors::Set(int scalar, int64_t value) {
  With(scalar, [&](const Xbyak::Operand& where) {
    if (FitsImmediate(value)) return a_.mov(where, value);
    a_.mov(rax, value);
    a_.mov(where, rax);
  });
}

void Cursors::Start(CursorStarter start) {
  for (int cursor = 0; cursor < std::ssize(program_.cursors); ++cursor) {
    if (scalars_[cursor].weight == 0) continue;
    start(program_.cursors[cursor]);
    With(cursor, [&](const Xbyak::Operand& where) { a_.mov(where, rax); });
  }
}

void Cursors::BeginLoop(int number) {
  const Loop& loop = program_.loops[number];
  for (const Loop::Level& level : loop.levels) {
    Set(CounterAt(loop_heads_.size()), level.count);
    if (loop.is_innermost && &level == &loop.levels.back()) a_.Align(kLoopAlignment);
    a_.L(loop_heads_.emplace_back());
  }
}

void Cursors::EndLoop(int number) {
  const std::vector<Loop::Level>& levels = program_.loops[number].levels;
  const std::vector<int> cursors = CursorsIn(number);
  std::vector<int64_t> travelled(cursors.size());  // By the level just closed.
  for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
    for (size_t i = 0; i < cursors.size(); ++i) {
      const int64_t step = program_.cursors[cursors[i]].strides[level->axis] * level->step;
      Add(cursors[i], step - std::exchange(travelled[i], step * level->count));
    }
    Add(CounterAt(loop_heads_.size() - 1), -1);
    a_.jnz(loop_heads_.back());
    loop_heads_.pop_back();
  }
  for (size_t i = 0; i < cursors.size(); ++i) Add(cursors[i], -travelled[i]);
}

std::vector<int> Cursors::CursorsIn(int loop) const {
  std::vector<uint8_t> seen(program_.cursors.size());
  std::vector<int> cursors;
  for (Reg reg : liveness_.Body(loop)) {
    const int cursor = program_.nodes[reg].cursor;
    if (cursor >= 0 && !std::exchange(seen[cursor], true)) cursors.push_back(cursor);
  }
  return cursors;
}

RegExp Cursors::AddressOf(const Place& place) {
  const int gpr = scalars_[place.cursor].gpr;
  RegExp address;
  if (!FitsImmediate(place.displacement)) {
    a_.mov(rcx, place.displacement);
    With(place.cursor, [&](const Xbyak::Operand& cursor) { a_.add(rcx, cursor); });
    address = RegExp(rcx);
  } else {
    if (gpr < 0) With(place.cursor, [&](const Xbyak::Operand& cursor) { a_.mov(rcx, cursor); });
    address = RegExp(gpr < 0 ? rcx : Reg64(gpr)) + static_cast<size_t>(place.displacement);
  }
  if (place.index == kNoReg) return address;
  return address + rax * program_.cursors[place.cursor].element_bytes;
}

void Cursors::Load(const Xbyak::Xmm& to, int cursor) {
  const Scalar& where = scalars_[cursor];
  where.gpr >= 0 ? a_.vmovq(to, Reg64(where.gpr)) : a_.vmovq(to, a_.ptr[rsp + where.stack_offset]);
}

}  // namespace runir::jit::vec
