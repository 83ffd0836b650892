#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "src/plan/record/nest_folder.h"
#include "src/plan/record/tracer.h"
#include "src/prim/engine.h"

namespace runir::plan {

// Takes the traces of one walk of a computation, in order.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  // Has the trace run. Gives the bits of the scalar that it ends by reading, if it does.
  virtual uint64_t Consume(Trace trace) = 0;
  // Whether the traces from here on serve this call alone, and so may assume what the slots hold.
  virtual bool is_uncached() const = 0;
  virtual const void* SlotData(SlotId slot) const = 0;
};

// The backend that writes primitives into traces: see docs/plans.md. Its tensor and scalar
// primitives are in recorder.cc, and its control flow in recorder_regions.cc.
class Recorder final : public prim::Backend {
 public:
  // `member` is as for the Tracer.
  Recorder(TraceSink& sink, const CallEnvironment& environment, std::optional<int> member = {});

  // Uses only the arguments' types and shapes. If the computation throws an Error, the sink first
  // gets what came before it, since a fault there takes precedence.
  void Record(const prim::Computation& computation, std::span<const Tensor> arguments);

  bool records() const override { return true; }
  const CallEnvironment& environment() const override { return environment_; }

  prim::Scalar Apply(prim::ScalarOp op, ElementType type,
                     std::span<const prim::Scalar> operands) override;
  void Assert(const prim::Scalar& holds, const prim::Check& check,
              const prim::Scalar& shown) override;
  prim::Scalar CheckIndex(const prim::Scalar& index, int64_t extent,
                          const prim::Check& check) override;
  std::vector<prim::View> RunNest(prim::Nest nest) override;
  prim::Scalar Extract(const prim::View& from, const prim::Scalar& offset) override;
  prim::View Insert(prim::View into, const prim::Scalar& position,
                    const prim::Scalar& element) override;
  prim::View ToView(const prim::Scalar& scalar) override;
  prim::View Order(const prim::View& keys, int64_t count) override;
  std::vector<prim::View> Call(const prim::HostCall& call,
                               std::span<const prim::View> inputs) override;
  prim::Value Barrier(prim::Value value) override;
  prim::Scalar Read(const prim::Scalar& scalar) override;

  prim::Values If(const prim::Scalar& condition, prim::Values carried, prim::Branch then,
                  prim::Branch otherwise) override;
  prim::Values For(const prim::Scalar& trip_count, prim::Values carried,
                   prim::LoopBody body) override;
  prim::Values While(prim::Values carried, prim::LoopTest test, prim::Branch body) override;

 private:
  // Thrown to unwind the regions beyond `depth`, whose outermost is then tried again, or run
  // directly.
  struct Abandon {
    int depth = 0;
    bool try_again = false;
    ValueId read_first = kNoValue;
  };
  enum class Outcome : uint8_t { kRecorded, kTryAgain, kRunDirectly };

  // Between handles and values. A ValueId is good only until the trace ends.
  std::optional<uint64_t> BitsOf(const prim::Scalar& scalar);
  std::optional<uint64_t> BitsOf(ValueId id);
  prim::Scalar ScalarOf(ValueId id, ElementType type);
  prim::View ViewOf(ValueId id, ElementType type, Dims shape);
  // The value as the same kind of handle as `like`.
  prim::Value HandleOf(ValueId id, const prim::Value& like);
  Access AccessOf(ValueId array, prim::Layout layout, const prim::Scalar& shift);
  Access AccessOf(const prim::View& view);
  // An array that holds exactly the elements, in row-major order.
  ValueId Flatten(const prim::View& view);
  ValueId Flatten(const prim::Value& value);

  // Gives the op's one result.
  ValueId Emit(TraceOp op, ElementType type, int64_t count = 1);
  ValueId EmitSum(ValueId a, ValueId b);
  ValueId EmitExtract(const prim::View& from, ValueId offset);
  // Sets the outputs' arrays, and gives what stands for them.
  TraceOp::Ids EmitNest(Nest nest);
  ValueId EmitCopyNest(const prim::View& view);
  int32_t AddCheck(const prim::Check& check);

  // Ends a trace that has grown too long. Each primitive starts with this.
  void MakeRoom();
  uint64_t EndTrace(Trace::Ending ending);
  void Return(std::vector<prim::View> results);
  uint64_t ReadOutermost(const std::shared_ptr<prim::Storage>& storage, ElementType type);
  uint64_t ReadInRegion(ValueId id);

  // Each Record method replaces `carried` by the results, or gives false if a shape changes.
  Outcome TryRecording(bool surely_runs, absl::FunctionRef<bool()> record);
  bool RecordIf(const prim::Scalar& condition, prim::Values& carried, prim::Branch then,
                prim::Branch otherwise);
  // Records iterations from `start`. If the trip count is known, sets `end` to where they stop.
  bool RecordFor(const prim::Scalar& trip_count, int64_t start, std::optional<int64_t>& end,
                 prim::Values& carried, prim::LoopBody body);
  bool RecordWhile(prim::Values& carried, prim::LoopTest test, prim::Branch body);
  std::vector<ValueId> FlattenAll(const prim::Values& values);
  // Adds a value of the innermost scope to `ids` for each of `like`, and gives their handles.
  template <typename Ids>
  prim::Values AddPlaceholders(const prim::Values& like, Ids& ids);
  // Emits an if, as selects if its branches are cheap.
  void EmitIf(TraceOp op);

  TraceSink& sink_;
  const CallEnvironment& environment_;
  Tracer tracer_;
  NestFolder folder_;
  // The source offsets of regions that had to be run directly, which are not tried again.
  absl::flat_hash_set<int64_t> direct_regions_;
};

}  // namespace runir::plan
