// ONNX's RNN, GRU and LSTM. Their operands are X, W, R, B, the sequences' lengths, the initial
// states, and an LSTM's peepholes.
#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/matmul.h"

namespace runir::dialects::onnx {
namespace {

enum class Cell : uint8_t { kRnn, kGru, kLstm };

// One direction of a layer.
class Direction {
 public:
  Direction(const TensorCall& c, Cell cell, int index)
      : c_(c),
        cell_(cell),
        index_(index),
        type_(prim::ComputeType(c[0].type)),
        size_(c.Ranked(2, 3).shape()[2]),
        gates_(cell == Cell::kRnn   ? 1
               : cell == Cell::kGru ? 3
                                    : 4) {
    prim::CheckShape("the shape of R", Own(2).shape(), {gates_ * size_, size_});
  }

  // `x` is [time, batch, features]. Gives the hidden state at each time, and then the last states.
  Views Run(const View& x, bool is_reversed) const {
    Builder& b = c_.b;
    const int64_t length = x.shape()[0];
    const Dims shape = {x.shape()[1], size_};
    const View projected = BatchMatmul(b, x, TransposeMatrices(Own(1)), type_, Bias(0, gates_));
    prim::Values carried = {Zeros(b, type_, Join({length}, shape))};
    for (int operand = 5; operand < (cell_ == Cell::kLstm ? 7 : 6); ++operand) {
      carried.emplace_back(
          c_.Has(operand) ? To(b, Broadcast(Own(operand, c_.Flag("layout") ? 1 : 0), shape), type_)
                          : Zeros(b, type_, shape));
    }
    carried = b.For(
        Scalar::Index(length), std::move(carried), [&](const Scalar& trip, prim::Values values) {
          const Scalar time = is_reversed ? length - 1 - trip : trip;
          const Views next = Step(Squeeze(b.Slice(projected, 0, time, 1), {0}),
                                  std::get<View>(values[1]), std::get<View>(values.back()));
          values[0] =
              Update(b, std::get<View>(std::move(values[0])), Layout::RowMajor(shape),
                     UnlessEnded(time, next[0], Zeros(b, type_, {})), time * ElementCount(shape));
          for (size_t i = 0; i < next.size(); ++i)
            values[1 + i] = UnlessEnded(time, next[i], std::get<View>(values[1 + i]));
          return values;
        });
    Views results;
    for (const prim::Value& value : carried) results.push_back(std::get<View>(value));
    return results;
  }

 private:
  View Own(int operand, int axis = 0) const {
    return c_[operand].With(c_[operand].layout.Select(axis, index_));
  }
  View Gates(const View& all, int first, int count = 1) const {
    return Narrow(all, all.rank() - 1, first * size_, count * size_);
  }

  // Those of W come first, and then those of R.
  std::optional<View> Bias(int first, int count) const {
    return c_.Has(3) ? std::optional(Gates(Own(3), first, count)) : std::nullopt;
  }

  View Recur(const View& hidden, int first, int count) const {
    return BatchMatmul(c_.b, hidden, Gates(TransposeMatrices(Own(2)), first, count), type_,
                       Bias(gates_ + first, count));
  }

  View UnlessEnded(const Scalar& time, const View& next, const View& otherwise) const {
    if (!c_.Has(4)) return next;
    return MapTo(c_.b, {Unsqueeze(c_.Ranked(4, 1), 1), next, otherwise}, type_,
                 [&](Scalars e) { return Select(Lt(time, Cast(e[0], kIndex)), e[1], e[2]); });
  }

  // The cell's activation number `which`. An LSTM's last, of its state, is not clipped.
  Scalar Activate(int which, Scalar x) const {
    constexpr std::string_view kNames[] = {"Sigmoid", "Tanh", "Relu"};
    if (c_.op.Find("clip") && which < 2) x = Clamp(x, -c_.Float("clip", 0), c_.Float("clip", 0));
    int function = which == 0 && cell_ != Cell::kRnn ? 0 : 1;
    if (const ir::Attribute list = c_.op.Find("activations")) {
      const int place = index_ * (static_cast<int>(cell_) + 1) + which;
      function = EnumIndex(list.AsArray()[CheckedAxis(place, std::ssize(list.AsArray()))], kNames);
    }
    return function == 0 ? Sigmoid(x) : function == 1 ? Tanh(x) : Max(x, 0);
  }

  View ActivateSum(const View& x, const View& y) const {
    return MapTo(c_.b, {x, y}, type_, [&](Scalars e) { return Activate(0, e[0] + e[1]); });
  }

  Views Step(const View& input, const View& hidden, const View& state) const {
    if (cell_ == Cell::kRnn) return {ActivateSum(input, Recur(hidden, 0, 1))};
    return cell_ == Cell::kGru ? Views{GruStep(input, hidden)} : LstmStep(input, hidden, state);
  }

  // The gates are update, reset and candidate.
  View GruStep(const View& input, const View& hidden) const {
    const View gates = ActivateSum(Gates(input, 0, 2), Recur(hidden, 0, 2));
    const auto reset = [&](const View& x) {
      return MapTo(c_.b, {Gates(gates, 1), x}, type_, [](Scalars e) { return e[0] * e[1]; });
    };
    const View recurred =
        c_.Flag("linear_before_reset") ? reset(Recur(hidden, 2, 1)) : Recur(reset(hidden), 2, 1);
    return MapTo(c_.b, {Gates(gates, 0), Gates(input, 2), recurred, hidden}, type_,
                 [&](Scalars e) { return (1 - e[0]) * Activate(1, e[1] + e[2]) + e[0] * e[3]; });
  }

  // The gates are input, output, forget and candidate.
  Views LstmStep(const View& input, const View& hidden, const View& state) const {
    const View sums =
        MapTo(c_.b, {input, Recur(hidden, 0, 4)}, type_, [](Scalars e) { return e[0] + e[1]; });
    const auto gate = [&](int which, const View& seen) {
      if (!c_.Has(7))
        return MapTo(c_.b, {Gates(sums, which)}, type_,
                     [&](Scalars e) { return Activate(0, e[0]); });
      return Compute(c_.b, {Gates(sums, which), Gates(Own(7), which), seen}, type_,
                     [&](Scalars e) { return Activate(0, e[0] + e[1] * e[2]); });
    };
    const View next =
        MapTo(c_.b, {gate(0, state), gate(2, state), Gates(sums, 3), state}, type_, [&](Scalars e) {
          return (c_.Flag("input_forget") ? 1 - e[0] : e[1]) * e[3] + e[0] * Activate(1, e[2]);
        });
    return {MapTo(c_.b, {gate(1, next), next}, type_,
                  [&](Scalars e) { return e[0] * Activate(2, e[1]); }),
            next};
  }

  const TensorCall& c_;
  Cell cell_;
  int index_;
  ElementType type_;
  int64_t size_;
  int gates_;
};

template <Cell kCell>
TensorResults Recurrent(TensorCall& c) {
  const int direction = c.Choice("direction", "forward reverse bidirectional");
  const bool batch_first = c.Flag("layout");
  const View x = Transpose(c.Ranked(0, 3), 0, batch_first ? 1 : 0);
  std::vector<Views> parts(kCell == Cell::kLstm ? 3 : 2);
  for (int index = 0; index <= direction / 2; ++index) {
    const Views own = Direction(c, kCell, index).Run(x, direction == 1 || index == 1);
    for (size_t i = 0; i < parts.size(); ++i)
      parts[i].push_back(Unsqueeze(own[i], own[i].rank() - 2));
  }
  Views results;
  for (const Views& directions : parts) {
    const int rank = directions[0].rank();
    const View joined = Concat(c.b, directions, rank - 3);
    results.push_back(batch_first ? MoveAxes(joined, {rank - 2}, {0}) : joined);
  }
  return results;
}

constexpr OpFacts kRecurs = {
    .role = Role::kCompute, .addends = {3}, .indices = IndicesOfAnyAxis<0, 4>};

constexpr TensorOpRow kRecurrentOps[] = {
    {"RNN", 6, "activations clip direction hidden_size layout", Recurrent<Cell::kRnn>, kRecurs},
    {"GRU", 6, "activations clip direction hidden_size layout linear_before_reset",
     Recurrent<Cell::kGru>, kRecurs},
    {"LSTM", 8, "activations clip direction hidden_size layout input_forget",
     Recurrent<Cell::kLstm>, kRecurs},
};

}  // namespace

void AddRecurrentOps(OpTable& table) { AddOps(table, kRecurrentOps); }

}  // namespace runir::dialects::onnx
