// Recurrent layers and their cells.
#include <cstdint>
#include <optional>
#include <utility>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/recurrent.h"

namespace runir::torch {
namespace {

enum CellKind { kTanhCell, kReluCell, kGruCell, kLstmCell };

using Cell = prim::RecurrentCell;

Cell CellOf(int kind, View input_weight, View hidden_weight) {
  Cell cell = {kind == kLstmCell  ? Cell::kLstm
               : kind == kGruCell ? Cell::kGru
                                  : Cell::kPlain,
               std::move(input_weight), std::move(hidden_weight)};
  if (kind == kReluCell) cell.activation = [](int, const Scalar& x) { return Max(x, 0); };
  return cell;
}

Views InitialStates(Call& c, int kind, int rank) {
  Views states;
  for (const Argument& item : c["hx"].Items()) states.push_back(item.Tensor(rank));
  const size_t count = kind == kLstmCell ? 2 : 1;
  if (states.size() != count) c["hx"].Invalid("must hold {} tensors", count);
  return states;
}

Results RunCell(Call& c, int kind) {
  Cell cell = CellOf(kind, c["w_ih"].Tensor(2), c["w_hh"].Tensor(2));
  cell.input_bias = c["b_ih"].OptionalTensor();
  cell.hidden_bias = c["b_hh"].OptionalTensor();
  const View from_input = cell.FromInput(c.b, c["input"].FloatTensor(2, 2));
  const Views state = cell.Step(c.b, from_input, InitialStates(c, kind, 2));
  Results results;
  results.values.assign(state.begin(), state.end());
  return results;
}

// Cell number `index` of the `count` whose weights the argument `params` lists.
Cell CellAt(Call& c, int kind, int64_t index, int64_t count) {
  const std::vector<Argument> params = c["params"].Items();
  const bool has_biases = c["has_biases"].Bool();
  const int64_t plain = has_biases ? 4 : 2;
  const bool projects = kind == kLstmCell && std::ssize(params) == (plain + 1) * count;
  if (!projects && std::ssize(params) != plain * count) {
    c["params"].Invalid("must hold {} tensors, but holds {}", plain * count, params.size());
  }
  const Argument* own = &params[index * (projects ? plain + 1 : plain)];
  Cell cell = CellOf(kind, own[0].Tensor(2), own[1].Tensor(2));
  if (has_biases) {
    cell.input_bias = own[2].Tensor(1);
    cell.hidden_bias = own[3].Tensor(1);
  }
  if (projects) cell.projection = own[plain].Tensor(2);
  return cell;
}

Results RunLayers(Call& c, int kind) {
  const int time_axis = c["batch_first"].Bool() ? 1 : 0;
  const int directions = c["bidirectional"].Bool() ? 2 : 1;
  const int64_t count = c["num_layers"].Size(1) * directions;
  const Views initial = InitialStates(c, kind, 3);
  View x = Transpose(c["input"].FloatTensor(3, 3), 0, time_axis);
  std::vector<Views> finals(initial.size());
  Views outputs;
  for (int64_t index = 0; index < count; ++index) {
    if (index > 0 && outputs.empty() && c["train"].Bool()) x = DropElements(c, x, c["dropout"]);
    Views state;
    for (const View& all : initial) state.push_back(Squeeze(Narrow(all, 0, index, 1), {0}));
    outputs.push_back(CellAt(c, kind, index, count).Run(c.b, x, !outputs.empty(), state));
    for (size_t i = 0; i < state.size(); ++i) finals[i].push_back(Unsqueeze(state[i], 0));
    if (std::ssize(outputs) == directions) x = prim::Concat(c.b, std::exchange(outputs, {}), 2);
  }
  Results results = Transpose(x, 0, time_axis);
  for (const Views& parts : finals) results.values.emplace_back(prim::Concat(c.b, parts, 0));
  return results;
}

// What an LSTM becomes when it is traced on a CPU. Its input always has time first.
Results RunOneDnnLayer(Call& c) {
  constexpr int64_t kLstmMode = 2;
  if (c["mode"].Int() != kLstmMode) c["mode"].Unimplemented("not that of an LSTM");
  if (!c["batch_sizes"].Items().empty()) c["batch_sizes"].Unimplemented("not empty");
  Cell cell = CellOf(kLstmCell, c["w_ih"].Tensor(2), c["w_hh"].Tensor(2));
  if (c["has_biases"].Bool()) {
    cell.input_bias = c["b_ih"].Tensor(1);
    cell.hidden_bias = c["b_hh"].Tensor(1);
  }
  Views state;
  for (const char* name : {"hx", "cx"}) {
    const View given = c[name].Tensor(2, 3);
    state.push_back(c.b.Reshape(given, Last(given.shape(), 2)));
  }
  const View output = cell.Run(c.b, c["input"].FloatTensor(3, 3), c["reverse"].Bool(), state);
  return WithoutInternals(c, {output, state[0], state[1]});
}

constexpr std::string_view kCell = "input hx w_ih w_hh b_ih b_hh";
constexpr std::string_view kLayers =
    "input hx params has_biases num_layers dropout train bidirectional batch_first";

constexpr OpRow kRecurrentOps[] = {
    {"rnn_tanh_cell", kCell, {RunCell, kTanhCell}},
    {"rnn_relu_cell", kCell, {RunCell, kReluCell}},
    {"gru_cell", kCell, {RunCell, kGruCell}},
    {"lstm_cell", kCell, {RunCell, kLstmCell}},
    {"rnn_tanh.input", kLayers, {RunLayers, kTanhCell}, Strides::kUnknown},
    {"rnn_relu.input", kLayers, {RunLayers, kReluCell}, Strides::kUnknown},
    {"gru.input", kLayers, {RunLayers, kGruCell}, Strides::kUnknown},
    {"lstm.input", kLayers, {RunLayers, kLstmCell}, Strides::kUnknown},
    {"mkldnn_rnn_layer",
     "input w_ih w_hh b_ih b_hh hx cx reverse batch_sizes mode hidden_size num_layers has_biases "
     "bidirectional batch_first train",
     RunOneDnnLayer},
};

}  // namespace

void AddRecurrentOps(OpSet& ops) { ops.Add(kRecurrentOps, kDraws); }

}  // namespace runir::torch
