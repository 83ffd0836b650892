// HEIR's secret, mgmt and tensor_ext dialects, computed in plaintext.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/support.h"
#include "src/lower/declared.h"

namespace runir::dialects {
namespace {

// Between an integer and its bits, lowest first.
void CastSecret(OpContext& c) {
  Builder& b = c.builder();
  const lower::Declared to = lower::Declared::Of(c.result_type());
  const Dims shape = to.type.is_shaped() ? ShapeOf(b, to.type, {}) : Dims();
  View bits = prim::BitcastPacked(b, TensorOperand(c, 0), to.type.ScalarOrThrow(), shape);
  if (to.kind == Value::Kind::kScalar) return c.SetResult(b.Extract(bits, {}));
  if (to.kind == Value::Kind::kMemRef) return c.SetResult(lower::Allocate(b, std::move(bits)));
  c.SetResult(std::move(bits));
}

// To the left, along the only axis that is longer than 1, or else the last.
void Rotate(OpContext& c) {
  Builder& b = c.builder();
  const View& source = c.tensor(0);
  if (source.count() <= 1) return c.SetResult(source);
  const Dims& shape = source.shape();
  const auto whole = std::ranges::find(shape, source.count());
  const int axis = whole != shape.end() ? whole - shape.begin() : source.rank() - 1;
  const int64_t extent = shape[axis];
  const Scalar shift = FloorMod(CastNumber(b, c.scalar(1), kIndex), extent);
  c.SetResult(prim::Generate(b, shape, source.type, [&](Scalars point) {
    ScalarList from(point.begin(), point.end());
    from[axis] = from[axis] + shift;
    from[axis] = Select(Lt(from[axis], extent), from[axis], from[axis] - extent);
    return b.Extract(source, from);
  }));
}

}  // namespace

void AddHeirOps(OpTable& table) {
  table.Add("secret.generic", RunBodyOnce, kRunsOnce).Expect({});
  table.AddYield("secret.yield");
  table.Add("secret.cast", CastSecret, kComputes).Expect("any -> any");
  table.Add("secret.separator", DoNothing, kGivesNoData).Expect("any... ->");
  table.Add("tensor_ext.rotate", Rotate, kPicks).Expect("tensor<T>, integer -> tensor<T>");
  // These only say how a value is encrypted, or laid out in its ciphertext.
  for (const char* name : {"secret.conceal", "secret.reveal", "tensor_ext.assign_layout",
                           "tensor_ext.convert_layout"}) {
    table.Add(name, ForwardOperands, kAliasingReshape)
        .Expect("any<T> -> any<T>", "trivial layout from_layout to_layout domainSchedule");
  }
  // These manage a ciphertext's noise and size.
  for (const char* name : {"mgmt.adjust_scale", "mgmt.bootstrap", "mgmt.init", "mgmt.level_reduce",
                           "mgmt.level_reduce_min", "mgmt.modreduce", "mgmt.relinearize"}) {
    table.Add(name, ForwardOperands, kAliasingReshape)
        .Expect("any<T> -> any<T>", "id levelToDrop scale");
  }
}

}  // namespace runir::dialects
