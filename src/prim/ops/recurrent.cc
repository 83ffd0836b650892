#include "src/prim/ops/recurrent.h"

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

View Project(Builder& b, const View& x, const View& weight, const std::optional<View>& bias) {
  return BatchMatmul(b, x, TransposeMatrices(weight), x.type, bias);
}

// One step of a cell.
class CellStep {
 public:
  CellStep(Builder& b, const RecurrentCell& cell, const View& from_input, const Views& state)
      : b_(b), cell_(cell), from_input_(from_input), state_(state), type_(state[0].type) {
    from_hidden_ = Project(b, state[0], cell.hidden_weight, cell.hidden_bias);
    CheckShape("the shape of the input's gates", from_input.shape(), from_hidden_.shape());
    size_ = SplitAxis(from_hidden_, 1, {cell.gate_count(), -1}).shape().back();
  }

  View Plain() const {
    return Compute(b_, {from_input_, from_hidden_}, type_,
                   [&](Scalars e) { return Activate(0, e[0] + e[1]); });
  }

  View Gru() const {
    const auto reset = [&](const View& x) {
      return Compute(b_, {Gate(from_input_, 0), Gate(from_hidden_, 0), x}, from_hidden_.type,
                     [&](Scalars e) { return Activate(0, e[0] + e[1]) * e[2]; });
    };
    const std::optional<View>& bias = cell_.hidden_bias;
    const View recurred = cell_.resets_before_product
                              ? Project(b_, reset(state_[0]), Gate(cell_.hidden_weight, 2, 0),
                                        bias ? std::optional(Gate(*bias, 2, 0)) : std::nullopt)
                              : reset(Gate(from_hidden_, 2));
    const Views inputs = {Gate(from_input_, 1), Gate(from_hidden_, 1), Gate(from_input_, 2),
                          recurred, state_[0]};
    return Compute(b_, inputs, type_, [&](Scalars e) {
      const Scalar candidate = Activate(1, e[2] + e[3]);
      return (e[4] - candidate) * Activate(0, e[0] + e[1]) + candidate;
    });
  }

  Views Lstm() const {
    const Views inputs = {LstmGate(0, state_[1]), LstmGate(1, state_[1]), Gate(from_input_, 2),
                          Gate(from_hidden_, 2), state_[1]};
    const View next = Compute(b_, inputs, type_, [&](Scalars e) {
      return (cell_.forgets_by_input ? 1 - e[0] : e[1]) * e[4] + e[0] * Activate(1, e[2] + e[3]);
    });
    const View hidden = Compute(b_, {LstmGate(3, next), next}, type_,
                                [&](Scalars e) { return e[0] * Activate(2, e[1]); });
    if (!cell_.projection) return {hidden, next};
    return {To(b_, Project(b_, hidden, *cell_.projection, std::nullopt), type_), next};
  }

 private:
  View Gate(const View& all, int gate, int axis = 1) const {
    return Narrow(all, axis, cell_.places[gate] * size_, size_);
  }

  Scalar Activate(int which, const Scalar& x) const {
    if (cell_.activation) return cell_.activation(which, x);
    return which == 0 && cell_.kind != RecurrentCell::kPlain ? Sigmoid(x) : Tanh(x);
  }

  View LstmGate(int gate, const View& seen) const {
    Views terms = {Gate(from_input_, gate), Gate(from_hidden_, gate)};
    if (cell_.peepholes) terms.insert(terms.end(), {Gate(*cell_.peepholes, gate, 0), seen});
    return Compute(b_, terms, from_hidden_.type, [&](Scalars e) {
      return Activate(0, cell_.peepholes ? e[0] + e[1] + e[2] * e[3] : e[0] + e[1]);
    });
  }

  Builder& b_;
  const RecurrentCell& cell_;
  const View& from_input_;
  const Views& state_;
  ElementType type_;
  View from_hidden_;
  int64_t size_ = 0;
};

}  // namespace

View RecurrentCell::FromInput(Builder& b, const View& x) const {
  return Project(b, x, input_weight, input_bias);
}

Views RecurrentCell::Step(Builder& b, const View& from_input, const Views& state) const {
  const CellStep step(b, *this, from_input, state);
  return kind == kLstm ? step.Lstm() : Views{kind == kGru ? step.Gru() : step.Plain()};
}

View RecurrentCell::Run(Builder& b, const View& x, bool backwards, Views& state,
                        const std::optional<View>& lengths) const {
  const int64_t steps = x.shape()[0];
  const View from_input = FromInput(b, x);
  const ElementType type = state[0].type;
  Values carried = {Zeros(b, type, Join({steps}, state[0].shape()))};
  for (const View& part : state) carried.emplace_back(To(b, part, type));
  const auto state_in = [](const Values& values) {
    Views views;
    for (size_t i = 1; i < values.size(); ++i) views.push_back(std::get<View>(values[i]));
    return views;
  };
  carried = b.For(Scalar::Index(steps), std::move(carried), [&](const Scalar& trip, Values values) {
    const Scalar time = backwards ? steps - 1 - trip : trip;
    const auto unless_ended = [&](const View& next, const View& otherwise) {
      if (!lengths) return next;
      return MapTo(b, {Unsqueeze(*lengths, 1), next, otherwise}, type,
                   [&](Scalars e) { return Select(Lt(time, Cast(e[0], kIndex)), e[1], e[2]); });
    };
    const Views before = state_in(values);
    const Views next = Step(b, Squeeze(b.Slice(from_input, 0, time, 1), {0}), before);
    for (size_t i = 0; i < next.size(); ++i) {
      CheckShape("the shape of the next state", next[i].shape(), before[i].shape());
      values[1 + i] = unless_ended(next[i], before[i]);
    }
    values[0] = Update(b, std::get<View>(std::move(values[0])), Layout::RowMajor(next[0].shape()),
                       unless_ended(next[0], Zeros(b, type, {})), time * next[0].count());
    return values;
  });
  state = state_in(carried);
  return std::get<View>(std::move(carried[0]));
}

}  // namespace runir::prim
