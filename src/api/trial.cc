#include "src/api/trial.h"

#include <cstring>

#include "src/interp/interpreter.h"
#include "src/lower/frame.h"
#include "src/lower/op_context.h"

namespace runir::api {
namespace {

// Costs count ops that the interpreter runs one at a time.
constexpr int64_t kExactCost = 20'000;
constexpr int64_t kMostCost = 1'000'000;
constexpr int64_t kCostOfTrial = 200;
constexpr int64_t kCostOfNest = 30;
constexpr int64_t kElementsPerOp = 32;  // In a nest, which runs a row at a time.

struct OutOfTime {};

prim::View LazyZeros(ElementType type, const Dims& shape) {
  const auto read = [type](int64_t, int64_t count, void* out) {
    std::memset(out, 0, count * type.bytes());
  };
  return prim::View::Of(std::make_shared<Constant>(type, ElementCount(shape), read), shape);
}

}  // namespace

class TrialRunner::Backend final : public prim::Backend {
  using Scalar = prim::Scalar;
  using View = prim::View;

 public:
  explicit Backend(made_up::Trial& trial) : trial_(trial), builder_(*this) {
    inner_->Attach(&builder_);
  }

  prim::Builder& own_builder() { return builder_; }

  void Visit(const ir::Op& op) {
    ++trial_.visits[op.offset];
    trial_.work += weight_ * kElementsPerOp;
    Charge(1);
  }

  bool records() const override { return false; }
  // A loop of nothing but branches runs no op, but polls the environment now and then.
  const CallEnvironment& environment() const override {
    Charge(trial_.cost == cost_at_last_poll_ ? lower::kTripsPerPoll : 1);
    cost_at_last_poll_ = trial_.cost;
    return environment_;
  }

  Scalar Apply(prim::ScalarOp op, ElementType type, std::span<const Scalar> operands) override {
    return inner_->Apply(op, type, operands);
  }
  void Assert(const Scalar& holds, const prim::Check& check, const Scalar& shown) override {
    inner_->Assert(holds, check, shown);
  }
  Scalar CheckIndex(const Scalar& index, int64_t extent, const prim::Check& check) override {
    return inner_->CheckIndex(index, extent, check);
  }
  View ToView(const Scalar& scalar) override { return inner_->ToView(scalar); }
  prim::Value Barrier(prim::Value value) override { return value; }
  Scalar Read(const Scalar& scalar) override { return scalar; }

  Scalar Extract(const View& from, const Scalar& offset) override {
    Charge(1);
    if (IsSkipped(ElementsToMake(from))) return Scalar::FromBits(from.type, 0);
    return inner_->Extract(from, offset);
  }

  View Insert(View into, const Scalar& position, const Scalar& element) override {
    if (IsSkipped(ElementsToCopy(into))) return LazyZeros(into.type, into.shape());
    return inner_->Insert(std::move(into), position, element);
  }

  std::vector<View> RunNest(prim::Nest nest) override {
    double elements = static_cast<double>(nest.body.instructions.size());
    for (const int64_t extent : nest.extents) elements *= static_cast<double>(extent);
    trial_.work += weight_ * elements;
    for (const View& input : nest.inputs) elements += ElementsToMake(input);
    for (const View& table : nest.tables) elements += ElementsToMake(table);
    for (const prim::Output& output : nest.outputs) elements += ElementsToCopy(output.init);
    Charge(kCostOfNest);
    if (!IsSkipped(elements)) return inner_->RunNest(std::move(nest));
    std::vector<View> results;
    for (const prim::Output& output : nest.outputs) {
      results.push_back(LazyZeros(output.init.type, output.init.shape()));
    }
    return results;
  }

  View Order(const View& keys, int64_t count) override {
    constexpr double kComparisonsPerKey = 16;
    const double elements = kComparisonsPerKey * static_cast<double>(keys.count());
    trial_.work += weight_ * elements;
    if (IsSkipped(elements)) return LazyZeros(keys.type, {keys.shape()[0], count});
    return inner_->Order(keys, count);
  }

  std::vector<View> Call(const prim::HostCall& call, std::span<const View> /*inputs*/) override {
    std::vector<View> results;
    for (const auto& [type, shape] : call.results) results.push_back(LazyZeros(type, shape));
    return results;
  }

  prim::Values For(const Scalar& trip_count, prim::Values carried, prim::LoopBody body) override {
    const int64_t trips = trip_count.AsInt();
    const double weight = weight_;
    for (int64_t counter = 0; counter < trips; ++counter) {
      Charge(1);
      if (counter > 0 && trial_.cost > kExactCost) {
        weight_ *= static_cast<double>(trips - counter);
        counter = trips - 1;
      }
      carried = body(Scalar::Index(counter), std::move(carried));
    }
    weight_ = weight;
    return carried;
  }

 private:
  // These do not ask what is in memory already, so that no trial depends on those before it.
  static double ElementsToMake(const View& view) {
    return view.storage->constant() ? static_cast<double>(view.storage->count()) : 0;
  }
  static double ElementsToCopy(const View& view) {
    const bool is_own = view.storage.use_count() == 1 && !view.storage->constant();
    return is_own ? 0 : static_cast<double>(view.count());
  }

  // If it is not, the work on that many elements is charged.
  bool IsSkipped(double elements) const {
    const double cost = elements / kElementsPerOp;
    if (cost > kCostOfNest && cost + static_cast<double>(trial_.cost) > kExactCost) return true;
    Charge(static_cast<int64_t>(cost));
    return false;
  }

  void Charge(int64_t cost) const {
    trial_.cost += cost;
    if (trial_.cost > kMostCost) throw OutOfTime();
  }

  made_up::Trial& trial_;
  mutable int64_t cost_at_last_poll_ = 0;
  double weight_ = 1;  // How many trips the one that is running stands for.
  const CallEnvironment environment_;
  std::unique_ptr<prim::Backend> inner_ = interp::MakeBackend(environment_);
  prim::Builder builder_;
};

TrialRunner::TrialRunner(const lower::ModuleLowering& lowering, const ir::Function& function)
    : lowering_(lowering),
      globals_read_(lowering.EffectsOf(function).globals_read),
      computation_(lowering.MakeComputation(
          function,
          {.after_op = [this](lower::OpContext& context) { backend_->Visit(context.op()); }})) {}

made_up::Trial TrialRunner::Run(std::vector<prim::View> inputs) {
  made_up::Trial trial = {.cost = kCostOfTrial + std::ssize(inputs) * 8};
  for (const prim::View& input : inputs) trial.work += static_cast<double>(input.count());
  Backend backend(trial);
  backend_ = &backend;
  try {
    for (const int global : globals_read_) inputs.push_back(lowering_.InitialValue(global));
    computation_(backend.own_builder(), std::move(inputs));
  } catch (const Error& error) {
    trial.end = made_up::Trial::End::kFailed;
    trial.error = error.message();
    trial.offset = error.origin().offset;
    // A limit on depth or memory takes long to reach.
    if (error.kind() == ErrorKind::kLimit) trial.cost += kMostCost;
  } catch (const OutOfTime&) {
    trial.end = made_up::Trial::End::kTooLong;
  }
  backend_ = nullptr;
  return trial;
}

}  // namespace runir::api
