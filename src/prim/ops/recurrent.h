// The cells of recurrent layers: plain ones, GRUs and LSTMs.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "src/prim/builder.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

// One layer in one direction. Its state is the hidden state, and then for an LSTM the cell state.
// Each is [batch, features], and keeps its type from step to step.
struct RecurrentCell {
  enum Kind : uint8_t { kPlain, kGru, kLstm };

  int gate_count() const { return kind == kLstm ? 4 : kind == kGru ? 3 : 1; }
  // The inputs' share of each gate, which does not depend on the state.
  View FromInput(Builder& b, const View& x) const;
  Views Step(Builder& b, const View& from_input, const Views& state) const;
  // Gives the hidden state after each step of `x`, which is [time, batch, features]. Beyond a
  // sequence's length that is zero, and its state stays as it is.
  View Run(Builder& b, const View& x, bool backwards, Views& state,
           const std::optional<View>& lengths = std::nullopt) const;

  Kind kind;
  View input_weight;  // These four hold the gates one after another, along their first axis.
  View hidden_weight;
  std::optional<View> input_bias;
  std::optional<View> hidden_bias;
  std::optional<View> projection;  // Of an LSTM's hidden state.
  std::optional<View> peepholes;   // What an LSTM's gates take of its cell state.
  // Where each gate lies. A GRU's are reset, update and candidate, and an LSTM's are input, forget,
  // candidate and output.
  std::array<int, 4> places = {0, 1, 2, 3};
  bool resets_before_product = false;  // A GRU resets the state, rather than its product.
  bool forgets_by_input = false;       // An LSTM's forget gate is one less its input gate.
  // Function 0 is that of the gates, or a plain cell's only one, 1 that of the candidate, and 2
  // that of an LSTM's cell state. If unset, they are the sigmoid for gates, and otherwise tanh.
  std::function<Scalar(int which, const Scalar& x)> activation;
};

}  // namespace runir::prim
