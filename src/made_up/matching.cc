#include "src/made_up/matching.h"

#include <map>
#include <tuple>

#include "runtime/element_bits.h"
#include "runtime/memory.h"

namespace runir::made_up {
namespace {

// Weights are the same if these are. A named one has no kind or number.
using Identity = std::tuple<std::string, std::string, int64_t, WeightKind, int64_t>;

Identity IdentityOf(const DataMaker& data_maker, const lower::MissingData& constant) {
  const std::string name = NameOf(constant);
  const Weight weight = name.empty() ? data_maker.WeightOf(constant) : Weight();
  return {name, constant.type.signless().ToString(), ElementCount(constant.shape), weight.kind,
          weight.number};
}

// Where the element at a row-major position of `layout` lies.
int64_t Address(const prim::Layout& layout, int64_t position) {
  int64_t address = layout.offset;
  for (int axis = layout.rank() - 1; axis >= 0; --axis) {
    address += position % layout.shape[axis] * layout.strides[axis];
    position /= layout.shape[axis];
  }
  return address;
}

// Both layouts give each element's position in one folded tensor.
ConstantPtr Rearrange(const ConstantPtr& data, const prim::Layout& from, const prim::Layout& to) {
  if (from == to || (from.IsContiguous() && to.IsContiguous())) return data;
  const int bytes = data->type().bytes();
  const Tensor folded = AllocateTensor(data->type(), Dims{data->count()});
  const Tensor plain = AllocateTensor(data->type(), Dims{data->count()});
  data->Read(0, data->count(), plain.data());
  for (int64_t position = 0; position < data->count(); ++position) {
    StoreBits(folded.data(), Address(from, position), bytes,
              LoadBits(plain.data(), position, bytes));
  }
  for (int64_t position = 0; position < data->count(); ++position) {
    StoreBits(plain.data(), position, bytes, LoadBits(folded.data(), Address(to, position), bytes));
  }
  return std::make_shared<Constant>(plain);
}

}  // namespace

WeightData CarryOver(const DataMaker& from, const DataMaker& to) {
  std::map<Identity, lower::MissingData> known;
  for (const lower::MissingData& constant : from.Constants()) {
    known.emplace(IdentityOf(from, constant), constant);
  }
  WeightData data;
  for (const lower::MissingData& constant : to.Constants()) {
    const auto same = known.find(IdentityOf(to, constant));
    if (same == known.end()) continue;
    data[constant.op] =
        Rearrange(from.MakeConstant(same->second), from.WeightOf(same->second).positions,
                  to.WeightOf(constant).positions);
  }
  return data;
}

}  // namespace runir::made_up
