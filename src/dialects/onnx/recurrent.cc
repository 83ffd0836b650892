// ONNX's RNN, GRU and LSTM. Their operands are X, W, R, B, the sequences' lengths, the initial
// states, and an LSTM's peepholes.
#include "src/prim/ops/recurrent.h"

#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/activation.h"

namespace runir::dialects::onnx {
namespace {

using prim::RecurrentCell;

struct CellFunction {
  std::string_view name;
  int parameter_count;
  double alpha;
  double beta;
  Scalar (*apply)(const Scalar& x, double alpha, double beta);
};

#define RUNIR_OF_X(expression)                                                       \
  [](const Scalar& x, [[maybe_unused]] double alpha, [[maybe_unused]] double beta) { \
    return expression;                                                               \
  }

constexpr CellFunction kCellFunctions[] = {
    {"Sigmoid", 0, 0, 0, RUNIR_OF_X(Sigmoid(x))},
    {"Tanh", 0, 0, 0, RUNIR_OF_X(Tanh(x))},
    {"Relu", 0, 0, 0, RUNIR_OF_X(Max(x, 0))},
    {"Softsign", 0, 0, 0, RUNIR_OF_X(x / (1 + Abs(x)))},
    {"Softplus", 0, 0, 0, RUNIR_OF_X(-LogSigmoid(-x))},
    {"LeakyRelu", 1, 0.01, 0, RUNIR_OF_X(Leak(x, Like(x, alpha)))},
    {"ThresholdedRelu", 1, 1, 0, RUNIR_OF_X(OrZero(Ge(x, alpha), x))},
    {"Elu", 1, 1, 0, RUNIR_OF_X(Elu(x, Like(x, alpha), Like(x, 1), Like(x, 1)))},
    {"Affine", 2, 1, 0, RUNIR_OF_X((alpha * x) + beta)},
    {"ScaledTanh", 2, 1, 1, RUNIR_OF_X((Tanh(beta * x)) * alpha)},
    {"HardSigmoid", 2, 0.2, 0.5, RUNIR_OF_X(Clamp((alpha * x) + beta, 0, 1))},
};

#undef RUNIR_OF_X

// For each direction in turn, its cell's functions. Those with parameters take the next ones.
std::vector<CellFunction> FunctionsOf(const TensorCall& c, RecurrentCell::Kind kind) {
  std::vector<CellFunction> functions;
  if (!c.op.Find("activations")) {
    for (int i = 0; i < 2 * (kind + 1); ++i)
      functions.push_back(
          kCellFunctions[kind != RecurrentCell::kPlain && i % (kind + 1) == 0 ? 0 : 1]);
    return functions;
  }
  const std::vector<double> alphas = FloatsAt(c, kAny, "activation_alpha");
  const std::vector<double> betas = FloatsAt(c, kAny, "activation_beta");
  auto alpha = alphas.begin();
  auto beta = betas.begin();
  for (const ir::Attribute name : c.op.attribute("activations").AsArray()) {
    const auto* found = std::ranges::find(kCellFunctions, name.AsString(), &CellFunction::name);
    if (found == std::end(kCellFunctions))
      FailUnsupported("the activation '{}' is not supported", name.AsString());
    CellFunction& function = functions.emplace_back(*found);
    if (function.parameter_count > 0 && alpha != alphas.end()) function.alpha = *alpha++;
    if (function.parameter_count > 1 && beta != betas.end()) function.beta = *beta++;
  }
  return functions;
}

View OfDirection(const View& all, int direction, int axis = 0) {
  return all.With(all.layout.Select(axis, direction));
}

// A GRU's gates are update, reset and candidate, and an LSTM's input, output, forget and candidate.
RecurrentCell CellOf(const TensorCall& c, RecurrentCell::Kind kind, int direction) {
  RecurrentCell cell = {kind, OfDirection(c.Ranked(1, 3), direction),
                        OfDirection(c.Ranked(2, 3), direction)};
  const int64_t size = cell.hidden_weight.shape()[1];
  const int64_t rows = cell.gate_count() * size;
  prim::CheckShape("the shape of R", cell.hidden_weight.shape(), {rows, size});
  if (c.Has(3)) {
    cell.input_bias = Narrow(OfDirection(c.Ranked(3, 2), direction), 0, 0, rows);
    cell.hidden_bias = Narrow(OfDirection(c[3], direction), 0, rows, rows);
  }
  if (c.Has(7)) cell.peepholes = OfDirection(c.Ranked(7, 2), direction);
  if (kind == RecurrentCell::kGru) cell.places = {1, 0, 2};
  if (kind == RecurrentCell::kLstm) cell.places = {0, 2, 3, 1};
  cell.resets_before_product = !c.Flag("linear_before_reset");
  cell.forgets_by_input = c.Flag("input_forget");
  cell.activation = [&c, functions = FunctionsOf(c, kind), first = direction * (kind + 1)](
                        int which, const Scalar& x) {
    const CellFunction& function = functions[CheckedAxis(first + which, std::ssize(functions))];
    // An LSTM's last, of its state, is not clipped.
    const bool clips = c.op.Find("clip") && which < 2;
    const double bound = c.Float("clip", 0);
    return function.apply(clips ? Clamp(x, -bound, bound) : x, function.alpha, function.beta);
  };
  return cell;
}

TensorResults Recurrent(TensorCall& c) {
  const RecurrentCell::Kind kind = c.op.name == "onnx.LSTM"  ? RecurrentCell::kLstm
                                   : c.op.name == "onnx.GRU" ? RecurrentCell::kGru
                                                             : RecurrentCell::kPlain;
  const int direction = c.Choice("direction", "forward reverse bidirectional");
  const int batch_first = c.Flag("layout") ? 1 : 0;
  const View x = Transpose(c.Ranked(0, 3), 0, batch_first);
  const ElementType type = prim::ComputeType(x.type);
  const Dims shape = {x.shape()[1], c.Ranked(2, 3).shape()[2]};
  std::vector<Views> parts(kind == RecurrentCell::kLstm ? 3 : 2);
  for (int index = 0; index <= direction / 2; ++index) {
    Views state;
    for (int operand = 5; operand < 4 + std::ssize(parts); ++operand) {
      state.push_back(
          c.Has(operand)
              ? To(c.b, Broadcast(OfDirection(c[operand], index, batch_first), shape), type)
              : Zeros(c.b, type, shape));
    }
    const View outputs = CellOf(c, kind, index)
                             .Run(c.b, x, direction == 1 || index == 1, state,
                                  c.Has(4) ? std::optional(c.Ranked(4, 1)) : std::nullopt);
    parts[0].push_back(Unsqueeze(outputs, 1));
    for (size_t i = 0; i < state.size(); ++i) parts[1 + i].push_back(Unsqueeze(state[i], 0));
  }
  Views results;
  for (const Views& directions : parts) {
    const int rank = directions[0].rank();
    const View joined = Concat(c.b, directions, rank - 3);
    results.push_back(batch_first != 0 ? MoveAxes(joined, {rank - 2}, {0}) : joined);
  }
  return results;
}

constexpr OpFacts kRecurs = {
    .role = Role::kCompute, .addends = {3}, .indices = IndicesOfAnyAxis<0, 4>};

#define RUNIR_SHARED \
  "activations activation_alpha activation_beta clip direction hidden_size layout"

constexpr TensorOpRow kRecurrentOps[] = {
    {"RNN", 6, RUNIR_SHARED, Recurrent, kRecurs},
    {"GRU", 6, RUNIR_SHARED " linear_before_reset", Recurrent, kRecurs},
    {"LSTM", 8, RUNIR_SHARED " input_forget", Recurrent, kRecurs},
};

#undef RUNIR_SHARED

}  // namespace

void AddRecurrentOps(OpTable& table) { AddOps(table, kRecurrentOps); }

}  // namespace runir::dialects::onnx
