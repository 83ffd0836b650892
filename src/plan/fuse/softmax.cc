#include "src/plan/fuse/softmax.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

constexpr float kMinusInfinity = -std::numeric_limits<float>::infinity();
constexpr float kLowestSingle = std::numeric_limits<float>::lowest();
// From these starts, a row that is all minus infinity gives zeros, and any other is unchanged.
constexpr Softmax kGuardedSoftmax = {kLowestSingle, 0x1p-100F};

bool IsAnyMaximum(ScalarOp op) {
  return op == ScalarOp::kMaximumF || op == ScalarOp::kMaxNumF || op == ScalarOp::kPickGreaterF;
}

class SoftmaxMatcher {
 public:
  explicit SoftmaxMatcher(const Body& body) : code_(body.instructions) {}

  std::optional<Softmax> Match(int32_t result) const {
    const Instruction& select = code_[result];
    if (!select.applies(ScalarOp::kSelect)) return MatchQuotient(result);
    const auto [condition, if_masked, otherwise] = select.operands;
    const std::optional<Softmax> plain = MatchQuotient(otherwise);
    if (!plain || plain->sum_start != 0 || Number(if_masked) != 0.0F || !IsAllMasked(condition)) {
      return std::nullopt;
    }
    return kGuardedSoftmax;
  }

 private:
  std::optional<float> Number(int32_t id) const {
    if (code_[id].kind != Kind::kConstant || code_[id].type != kF32) return std::nullopt;
    return std::bit_cast<float>(static_cast<uint32_t>(code_[id].immediate));
  }

  bool IsX(int32_t id) const { return code_[id].kind == Kind::kInput && code_[id].type == kF32; }

  bool IsAllMasked(int32_t id) const {
    if (code_[id].kind != Kind::kReduce || code_[id].op != ScalarOp::kAnd) return false;
    const Instruction& test = code_[code_[id].operands[0]];
    return test.applies(ScalarOp::kEqF) && IsX(test.operands[0]) &&
           Number(test.operands[1]) == kMinusInfinity;
  }

  // A reduction, and the constant that its op then joins to it.
  struct Started {
    const Instruction* reduction = nullptr;
    float start = 0;
  };

  Started MatchReduction(int32_t id, float identity) const {
    const Instruction& last = code_[id];
    if (last.kind == Kind::kReduce) return {&last, identity};
    if (last.kind != Kind::kApply || last.operands[1] < 0) return {};
    const Instruction& first = code_[last.operands[0]];
    const std::optional<float> start = Number(last.operands[1]);
    if (first.kind != Kind::kReduce || first.op != last.op || !start) return {};
    return {&first, *start};
  }

  std::optional<Softmax> MatchQuotient(int32_t id) const {
    const auto [power, divisor, unused] = code_[id].operands;
    if (!code_[id].applies(ScalarOp::kDivF) || !code_[power].applies(ScalarOp::kExp)) {
      return std::nullopt;
    }
    const Instruction& difference = code_[code_[power].operands[0]];
    if (!difference.applies(ScalarOp::kSubF) || !IsX(difference.operands[0])) return std::nullopt;
    const Started most = MatchReduction(difference.operands[1], kMinusInfinity);
    const Started sum = MatchReduction(divisor, 0);
    if (!most.reduction || !IsAnyMaximum(most.reduction->op) || !IsX(most.reduction->operands[0]) ||
        !(most.start <= kLowestSingle) || !sum.reduction || sum.reduction->op != ScalarOp::kAddF ||
        sum.reduction->operands[0] != power ||
        !(sum.start == 0 || (sum.start >= kGuardedSoftmax.sum_start && sum.start <= 1 &&
                             most.start == kLowestSingle))) {
      return std::nullopt;
    }
    return Softmax{most.start, sum.start};
  }

  const std::vector<Instruction>& code_;
};

struct Powers {
  BodyBuilder::Id most;
  BodyBuilder::Id each;
  BodyBuilder::Id sum;
};

// Of the first input. The maximum may pass over a NaN, since the sum shows it.
Powers AddPowers(BodyBuilder& b, BodyBuilder::Id floor) {
  const auto x = b.Input(kF32, 0);
  const auto most = b.Apply(ScalarOp::kMaximumF, b.Reduce(ScalarOp::kPickGreaterF, x), floor);
  const auto each = b.Apply(ScalarOp::kExp, b.Apply(ScalarOp::kSubF, x, most));
  return {most, each, b.Reduce(ScalarOp::kAddF, each)};
}

// This spares the kernel from finding the sign of a maximum that is a zero.
BodyBuilder::Id DropZeroSign(BodyBuilder& b, BodyBuilder::Id most) {
  return b.Apply(ScalarOp::kAddF, most, b.Float(kF32, 0));
}

BodyBuilder::Id AddReciprocal(BodyBuilder& b, BodyBuilder::Id sum, float start, float unit = 1) {
  const auto divisor = b.Apply(ScalarOp::kAddF, sum, b.Float(kF32, start));
  return b.Apply(ScalarOp::kDivF, b.Float(kF32, 1 / unit), divisor);
}

}  // namespace

Body Softmax::UndividedBody() const {
  BodyBuilder b;
  const Powers powers = AddPowers(b, b.Float(kF32, floor));
  return b.Finish({{powers.each, AddReciprocal(b, powers.sum, sum_start)}});
}

Body Softmax::RunningBody() const {
  BodyBuilder b;
  const auto most_before = b.Input(kF32, 1);
  const Powers powers = AddPowers(b, most_before);
  const auto factor = b.Apply(ScalarOp::kExp, b.Apply(ScalarOp::kSubF, most_before, powers.most));
  const auto sum = b.Apply(ScalarOp::kFma, b.Input(kF32, 2), factor, powers.sum);
  const auto scale = AddReciprocal(b, sum, sum_start, piece_unit);
  const auto each = b.Apply(ScalarOp::kMulF, powers.each, b.Float(kF32, piece_unit));
  return b.Finish({{each, scale, DropZeroSign(b, powers.most), sum, factor}});
}

Body Softmax::PieceBody() const {
  BodyBuilder b;
  const Powers powers = AddPowers(b, b.Float(kF32, kFirstMaximum));
  const auto each = b.Apply(ScalarOp::kMulF, powers.each, b.Float(kF32, piece_unit));
  return b.Finish({{each, DropZeroSign(b, powers.most), powers.sum}});
}

Body Softmax::JoiningBody() const {
  BodyBuilder b;
  const auto factor = AddPowers(b, b.Float(kF32, kFirstMaximum)).each;
  const auto sum = b.Reduce(ScalarOp::kAddF, b.Apply(ScalarOp::kMulF, factor, b.Input(kF32, 1)));
  return b.Finish(
      {{b.Apply(ScalarOp::kMulF, factor, AddReciprocal(b, sum, sum_start, piece_unit))}});
}

std::optional<Softmax> MatchSoftmax(const Nest& row) {
  if (row.inputs.size() != 1 || row.outputs.size() != 1 || row.can_fail()) return std::nullopt;
  std::optional<Softmax> softmax = SoftmaxMatcher(row.body).Match(row.body.results[0]);
  // A smaller unit would overflow the reciprocal of a guarded sum.
  const auto length = static_cast<uint32_t>(std::min<int64_t>(row.extents.back(), 1 << 24));
  if (softmax) softmax->piece_unit = 1 / static_cast<float>(std::bit_ceil(2 * length));
  return softmax;
}

}  // namespace runir::plan
