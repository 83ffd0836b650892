// Ops that move no data, and conversions, which move none unless they must.
#include "src/dialects/torch/view.h"
#include "src/analysis/constants.h"

#include <algorithm>

#include "src/dialects/overlap.h"
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/strides.h"

namespace runir::torch {
namespace {

// Where a dump lacks the constants that hold a shape, what it declares is better than our guesses.
// An extent that it leaves open becomes -1.
std::optional<Dims> DeclaredInsteadOfGuess(Call& c, const Dims& size) {
  std::optional<Dims> declared = c.DeclaredShape();
  if (!declared || *declared == size || !c["size"].MayBeGuess()) return std::nullopt;
  for (int64_t& extent : *declared) extent = std::max<int64_t>(extent, -1);
  return declared;
}

bool Fits(const Dims& shape, const std::optional<Dims>& declared) {
  return !declared || declared->size() != shape.size() ||
         std::ranges::equal(shape, *declared, [](int64_t a, int64_t b) { return a == b || b < 0; });
}

Results Reshape(Call& c) {
  const View self = c["self"].Tensor();
  const Dims size = c["size"].Ints();
  std::optional<Dims> shape = ResolveShape(size, self.count());
  if (!shape || !Fits(*shape, c.DeclaredShape())) {
    if (std::optional<Dims> declared = DeclaredInsteadOfGuess(c, size)) {
      while (std::ranges::count(*declared, -1) > 1) *std::ranges::find(*declared, -1) = 1;
      shape = ResolveShape(*declared, self.count());
    }
  }
  if (!shape) {
    c["size"].Invalid("is {}, which does not fit a tensor of shape {}", DimsToString(size),
                      DimsToString(self.shape()));
  }
  return c.b.Reshape(self, *shape);
}

// Nothing if `self` does not broadcast to `size`, in which -1 keeps an extent.
std::optional<Dims> ExpandedShape(const View& self, Dims size, int64_t new_open_extent) {
  const int64_t added = std::ssize(size) - self.rank();
  if (added < 0) return std::nullopt;
  for (int64_t axis = 0; axis < std::ssize(size); ++axis) {
    const int64_t old = axis < added ? 1 : self.shape()[axis - added];
    if (size[axis] == -1) size[axis] = axis < added ? new_open_extent : old;
    if (size[axis] < 0 || (old != 1 && old != size[axis])) return std::nullopt;
  }
  return size;
}

Results Expand(Call& c) {
  const View self = c["self"].Tensor();
  const Dims size = c["size"].Ints();
  std::optional<Dims> shape = ExpandedShape(self, size, -1);
  if (!shape || !Fits(*shape, c.DeclaredShape())) {
    if (const auto declared = DeclaredInsteadOfGuess(c, size))
      shape = ExpandedShape(self, *declared, 1);
  }
  if (!shape) {
    c["size"].Invalid("is {}, to which the shape {} does not broadcast", DimsToString(size),
                      DimsToString(self.shape()));
  }
  return Broadcast(self, *shape);
}

Results FlattenDims(Call& c) {
  const View self = AtLeast1d(c["self"].Tensor());
  const int first = c["start_dim"].Axis(self.rank());
  const int last = c["end_dim"].Axis(self.rank());
  if (first > last) c["start_dim"].Invalid("must not come after end_dim");
  return Merge(c.b, self, first, last + 1);
}

Results Unflatten(Call& c) {
  const View self = c["self"].Tensor(1, kAnyRank);
  const Dims sizes = c["sizes"] ? c["sizes"].Ints() : Dims{c["outer_length"].Size(), -1};
  return SplitAxis(self, c["dim"].Axis(self.rank()), sizes);
}

Results SqueezeDims(Call& c) {
  const View self = c["self"].Tensor();
  Dims axes = c["dim"] ? c["dim"].Axes(self.rank()) : AxisRange(0, self.rank());
  std::erase_if(axes, [&](int64_t axis) { return self.shape()[axis] != 1; });
  return Squeeze(self, axes);
}

Results PermuteDims(Call& c) {
  const View self = c["self"].Tensor();
  const Dims order = c["dims"].Axes(self.rank());
  if (order.size() != self.rank()) c["dims"].Invalid("must name all {} dims", self.rank());
  return Permute(self, order);
}

Results MoveDims(Call& c) {
  const View self = c["self"].Tensor();
  const Dims from = c["source"].Axes(self.rank());
  const Dims to = c["destination"].Axes(self.rank());
  if (from.size() != to.size()) c["source"].Invalid("must be as long as destination");
  return MoveAxes(self, from, to);
}

Results Adjoint(Call& c) {
  const View self = c["self"].Tensor();
  return self.rank() < 2 ? self : TransposeMatrices(self);
}

Results ReverseDims(Call& c) {
  const View self = c["self"].Tensor();
  Dims order = AxisRange(0, self.rank());
  std::ranges::reverse(order);
  return Permute(self, order);
}

Results NarrowDim(Call& c) {
  const View self = c["self"].Tensor(1, kAnyRank);
  const int axis = c["dim"].Axis(self.rank());
  const Scalar start = WrapIndex(c["start"].Number(), self.shape()[axis]);
  return c.b.Slice(self, axis, start, c["length"].Int());
}

Results AtLeast(Call& c, int rank) {
  Views tensors = c["self"].Tensors();
  for (View& tensor : tensors) {
    while (tensor.rank() < rank) tensor = Unsqueeze(tensor, tensor.rank() == 2 ? 2 : 0);
  }
  return c["self"].value().is_list() ? ListOf(tensors) : lower::Value(tensors.at(0));
}

enum SplitKind { kBySize, kChunks, kSections, kUnbind };

Dims EqualParts(int64_t extent, int64_t size, int64_t count) {
  CheckListLength(count);
  Dims sizes(count, size);
  sizes.back() = extent - size * (count - 1);
  return sizes;
}

Dims PartSizes(const Argument& how, int kind, int64_t extent) {
  if (how.value().is_list()) return how.Ints();
  if (kind == kBySize) {
    const int64_t size = std::min(how.Int(), extent);
    if (size < (extent > 0 ? 1 : 0)) how.Invalid("must be positive");
    return EqualParts(extent, size, extent == 0 ? 1 : CeilDiv(extent, size));
  }
  const int64_t count = how.Size(1);
  if (kind == kChunks) {
    const int64_t size = CeilDiv(extent, count);
    return EqualParts(extent, size, extent == 0 ? count : CeilDiv(extent, size));
  }
  CheckListLength(count);
  Dims sizes(count, extent / count);
  for (int64_t i = 0; i < extent % count; ++i) ++sizes[i];
  return sizes;
}

Results Split(Call& c, int kind) {
  const View self = c["self"].Tensor(1, kAnyRank);
  const int axis = c["dim"].Axis(self.rank());
  const int64_t extent = self.shape()[axis];
  if (kind == kUnbind) CheckListLength(extent);
  Views parts;
  int64_t start = 0;
  for (int64_t size : kind == kUnbind ? Dims(extent, 1) : PartSizes(c.at(1), kind, extent)) {
    const View part = Narrow(self, axis, start, size);
    parts.push_back(kind == kUnbind ? Squeeze(part, {axis}) : part);
    start += size;
  }
  if (start != extent) c.at(1).Invalid("must add up to {}, but adds up to {}", extent, start);
  return ListOf(parts);
}

// As a bound of a Python slice.
int64_t ClampBound(int64_t bound, int64_t extent) {
  return std::clamp<int64_t>(bound < 0 ? bound + extent : bound, 0, extent);
}

Results SplitAtIndices(Call& c) {
  const View self = c["self"].Tensor(1, kAnyRank);
  const int axis = c["dim"].Axis(self.rank());
  const int64_t extent = self.shape()[axis];
  Views parts;
  int64_t start = 0;
  for (int64_t index : Join(c["indices"].Ints(), {extent})) {
    const int64_t end = ClampBound(index, extent);
    parts.push_back(Narrow(self, axis, start, std::max<int64_t>(end - start, 0)));
    start = end;
  }
  return ListOf(parts);
}

Results BroadcastInDims(Call& c) {
  View self = c["self"].Tensor();
  const Dims shape = c["shape"].Ints();
  const int rank = static_cast<int>(shape.size());
  const Dims places = c["broadcast_dimensions"].Axes(rank);
  if (places.size() != self.rank())
    c["broadcast_dimensions"].Invalid("must have {} items", self.rank());
  const Dims own = AxisRange(0, self.rank());
  while (self.rank() < rank) self = Unsqueeze(self, self.rank());
  return Broadcast(MoveAxes(self, own, places), shape);
}

Results CopyOf(View tensor) {
  Results results = std::move(tensor);
  results.is_copy = true;
  return results;
}

Results Contiguous(Call& c) {
  const View self = c["self"].Tensor();
  const MemoryFormat format = MemoryFormatOf(c["memory_format"], MemoryFormat::kContiguous);
  return IsDenseIn(self.layout, format) ? self : CopyOf(self);
}

// Unlike reshape, this copies elements that are evenly spaced but not adjacent.
Results Ravel(Call& c) {
  const View self = c["self"].Tensor();
  return self.layout.IsContiguous() ? Flatten(c.b, self) : CopyOf(Flatten(c.b, self));
}

// The new axis has PyTorch's stride, by which later ops tell a tensor's memory format.
Results UnsqueezeDim(Call& c) {
  const View self = c["self"].Tensor();
  const int axis = c["dim"].Axis(self.rank() + 1);
  View result = Unsqueeze(self, axis);
  if (c.follows_strides) {
    result.layout.strides[axis] =
        axis < self.rank() ? self.shape()[axis] * self.layout.strides[axis] : 1;
  }
  return result;
}

Results Converted(Call& c, ElementType type) {
  const View self = c["self"].Tensor();
  const bool copies = type != self.type || c["copy"].Bool() ||
                      (c.follows_strides && !Suggests(self.layout, c["memory_format"]));
  return copies ? CopyOf(To(c.b, self, type)) : self;
}

Results Convert(Call& c) {
  return Converted(c, c.ResultType(c[c["other"] ? "other" : "self"].Tensor().type));
}

Results Reinterpret(Call& c) {
  const View self = c["self"].Tensor();
  const ElementType type = c.ResultType(self.type);
  if (c.ReturnsMutable() && type.signless() != self.type.signless()) {
    c["self"].Unimplemented("a mutable tensor");
  }
  if (type.signless() == self.type.signless() || type.is_bool() != self.type.is_bool())
    return To(c.b, self, type);
  Dims shape = self.shape();
  if (type.bits != self.type.bits) {
    if (shape.empty() || shape.back() * self.type.bits % type.bits != 0) {
      c["self"].Invalid("has rows that do not divide into elements of {}", type.ToString());
    }
    shape.back() = shape.back() * self.type.bits / type.bits;
  }
  return prim::BitcastPacked(c.b, self, type, shape);
}

// The dims that an int or a list of ints names. One that is no constant is `rank`, out of range.
Dims ConstantDims(const ir::Value& value, int rank) {
  const ir::Value* only = &value;
  Dims dims;
  for (const ir::Value* item :
       value.type.name() == "torch.list" ? ListItems(value) : ir::ValueSpan(&only, 1)) {
    const int64_t dim = analysis::ConstantInt(*item).value_or(rank);
    dims.push_back(dim < 0 ? dim + rank : dim);
  }
  return dims;
}

std::optional<Dims> ListedOrder(const ir::Op& op, size_t, int rank) {
  return ConstantDims(op.operand(1), rank);
}

std::optional<Dims> SwappedOrder(const ir::Op& op, size_t, int rank) {
  return SwappedAxes(rank, analysis::ConstantInt(op.operand(1)).value_or(rank),
                     analysis::ConstantInt(op.operand(2)).value_or(rank));
}

std::optional<Dims> AdjointOrder(const ir::Op&, size_t, int rank) {
  return SwappedAxes(rank, -2, -1);
}

std::optional<Dims> ReversedOrder(const ir::Op&, size_t, int rank) {
  Dims order(rank);
  std::iota(order.rbegin(), order.rend(), 0);
  return order;
}

std::optional<Dims> MovedOrder(const ir::Op& op, size_t, int rank) {
  const Dims from = ConstantDims(op.operand(1), rank);
  const Dims to = ConstantDims(op.operand(2), rank);
  if (from.size() != to.size()) return std::nullopt;
  Dims order;
  for (int64_t place = 0, unmoved = 0; place < rank; ++place) {
    const auto moved = std::ranges::find(to, place);
    while (std::ranges::count(from, unmoved) > 0) ++unmoved;
    order.push_back(moved != to.end() ? from[moved - to.begin()] : unmoved++);
  }
  return order;
}

template <auto kOrder>
constexpr OpFacts kTransposes = {.role = Role::kTranspose, .permutation = kOrder};

constexpr OpRow kViews[] = {
    {"alias[_copy] detach[_] detach_copy lift_fresh[_copy] positive resolve_conj resolve_neg conj "
     "_conj[_copy] conj_physical[_] real cpu cuda torch.prims.view_of "
     "torch.tensor_static_info_cast",
     "self", [](Call& c) { return c["self"].Tensor(); }, kReshapes},
    {"contiguous", "self memory_format", Contiguous, kReshapes, Strides::kLikeSelf},
    {"view[_copy] reshape _unsafe_view", "self size", Reshape, kReshapes, Strides::kReshaped},
    {"_reshape_alias[_copy]", "self size stride", Reshape, kReshapes, Strides::kReshaped},
    {"view_as reshape_as",
     "self other",
     [](Call& c) { return c.b.Reshape(c["self"].Tensor(), c["other"].Tensor().shape()); },
     {.role = Role::kReshape, .unread = {1}},
     Strides::kReshaped},
    {"view[_copy].dtype", "self dtype", Reinterpret, kComputes, Strides::kUnknown},
    {"ravel", "self", Ravel, kReshapes, Strides::kReshaped},
    {"flatten.using_ints", "self start_dim end_dim", FlattenDims, kReshapes, Strides::kReshaped},
    {"unflatten.int", "self dim sizes", Unflatten, kReshapes},
    {"torch.prims.split_dim", "self dim outer_length", Unflatten, kReshapes},
    {"expand[_copy]", "self size implicit", Expand, kBroadcasts},
    {"broadcast_to", "self size", Expand, kBroadcasts},
    {"torch.prims.broadcast_in_dim", "self shape broadcast_dimensions", BroadcastInDims,
     kBroadcasts},
    {"expand_as",
     "self other",
     [](Call& c) { return Broadcast(c["self"].Tensor(), c["other"].Tensor().shape()); },
     {.role = Role::kBroadcast, .unread = {1}}},
    {"squeeze[_] squeeze_copy", "self", SqueezeDims, kReshapes},
    {"squeeze[_].dim squeeze_copy.dim squeeze[_].dims squeeze_copy.dims torch.prims.squeeze",
     "self dim", SqueezeDims, kReshapes},
    {"unsqueeze[_] unsqueeze_copy", "self dim", UnsqueezeDim, kReshapes},
    {"atleast_1d atleast_1d.Sequence", "self", {AtLeast, 1}, kReshapes},
    {"atleast_2d atleast_2d.Sequence", "self", {AtLeast, 2}, kReshapes},
    {"atleast_3d atleast_3d.Sequence", "self", {AtLeast, 3}, kReshapes},
    {"permute[_copy]", "self dims", PermuteDims, kTransposes<ListedOrder>},
    {"movedim.int movedim.intlist moveaxis.int moveaxis.intlist", "self source destination",
     MoveDims, kTransposes<MovedOrder>},
    {"transpose[_copy].int transpose_ swapaxes[_] swapdims[_]", "self dim0 dim1",
     [](Call& c) {
       const View self = c["self"].Tensor();
       return Transpose(self, c["dim0"].Axis(self.rank()), c["dim1"].Axis(self.rank()));
     },
     kTransposes<SwappedOrder>},
    {"mT mH adjoint", "self", Adjoint, kTransposes<AdjointOrder>},
    {"t[_] t_copy numpy_T matrix_H", "self", ReverseDims, kTransposes<ReversedOrder>},
    {"slice[_copy].Tensor", "self dim start end step",
     [](Call& c) { return SliceOf(c, c["self"].Tensor()); }, kPicks},
    {"select[_copy].int", "self dim index", [](Call& c) { return SelectOf(c, c["self"].Tensor()); },
     kPicks},
    {"narrow[_copy] narrow.Tensor", "self dim start length", NarrowDim, kPicks},
    {"diagonal[_copy] linalg_diagonal", "self offset dim1 dim2",
     [](Call& c) { return DiagonalOf(c, c["self"].Tensor()); }, kPicks},
    {"unfold[_copy]", "self dimension size step",
     [](Call& c) { return WindowsOf(c, c["self"].Tensor()); }, kPicks, Strides::kWindows},
    {"as_strided[_] as_strided_copy", "self size stride storage_offset",
     [](Call& c) { return StridedPartOf(c, c["self"].Tensor()); }, kPicks, Strides::kAbsolute},
    {"split[_copy].Tensor split.sizes unsafe_split.Tensor split_with_sizes[_copy] "
     "unsafe_split_with_sizes",
     "self split_size dim",
     {Split, kBySize},
     kPicks},
    {"chunk unsafe_chunk", "self chunks dim", {Split, kChunks}, kPicks},
    {"tensor_split.sections", "self sections dim", {Split, kSections}, kPicks},
    {"tensor_split.indices", "self indices dim", SplitAtIndices, kPicks},
    {"unbind[_copy].int", "self dim", {Split, kUnbind}, kPicks},
    {"to.dtype", "self dtype non_blocking copy memory_format", Convert, kConverts,
     Strides::kLikeSelf},
    {"to.dtype_layout", "self dtype layout device pin_memory non_blocking copy memory_format",
     Convert, kConverts, Strides::kLikeSelf},
    {"to.device", "self device dtype non_blocking copy memory_format", Convert, kConverts,
     Strides::kLikeSelf},
    {"to.prim_Device", "self device dtype non_blocking copy", Convert, kConverts,
     Strides::kLikeSelf},
    {"to.prim_dtype", "self dtype non_blocking copy", Convert, kConverts, Strides::kLikeSelf},
    {"to.other",
     "self other non_blocking copy memory_format",
     Convert,
     {.role = Role::kConvert, .unread = {1}},
     Strides::kLikeSelf},
    {"type_as", "self other", Convert, {.role = Role::kConvert, .unread = {1}}, Strides::kLikeSelf},
    {"_cast_Float", "self non_blocking", [](Call& c) { return Converted(c, kF32); }, kConverts,
     Strides::kLikeSelf},
    {"_cast_Long", "self non_blocking", [](Call& c) { return Converted(c, kLong); }, kConverts,
     Strides::kLikeSelf},
};

Results Clone(Call& c) {
  const View self = c["self"].Tensor();
  return To(c.b, self, c.ResultType(self.type));
}

constexpr OpRow kCopies[] = {
    {"clone", "self memory_format", Clone, kReshapes},
    {"_to_copy", "self dtype layout device pin_memory non_blocking memory_format", Clone,
     kConverts},
    {"torch.prims.convert_element_type", "self dtype", Clone, kConverts},
    {"torch.prims.collapse", "self start_dim end_dim", FlattenDims, kReshapes, Strides::kRowMajor},
    {"torch.copy.tensor torch.copy.to_tensor", "self", Clone, kReshapes},
    {"torch.copy.to_vtensor", "self", Clone, kReshapes, Strides::kAsBuilt},
    {"torch_c.from_builtin_tensor torch_c.to_builtin_tensor", "self", Clone, kReshapes,
     Strides::kRowMajor},
};

}  // namespace

View SliceOf(Call& c, const View& x) {
  if (x.rank() == 0) c.at(0).Invalid("cannot be sliced, since it is 0-d");
  const int axis = c["dim"].Axis(x.rank());
  const int64_t extent = x.shape()[axis];
  const int64_t step = std::min(c["step"].Int(), extent + 1);
  if (step <= 0) c["step"].Invalid("must be positive, but is {}", step);
  const int64_t start = ClampBound(c["start"].IntOr(0), extent);
  const int64_t end = std::max(ClampBound(c["end"].IntOr(extent), extent), start);
  return Narrow(x, axis, start, CeilDiv(end - start, step), step);
}

View SelectOf(Call& c, const View& x) {
  if (x.rank() == 0) c.at(0).Invalid("cannot be indexed, since it is 0-d");
  const int axis = c["dim"].Axis(x.rank());
  const int64_t extent = x.shape()[axis];
  const Scalar index = c.b.CheckIndex(WrapIndex(c["index"].Number(), extent), extent);
  return Squeeze(c.b.Slice(x, axis, index, 1), {axis});
}

View DiagonalOf(Call& c, const View& x) {
  return Diagonal(x, c["offset"].Int(), c["dim1"].Axis(x.rank()), c["dim2"].Axis(x.rank()));
}

View StridedPartOf(Call& c, const View& x) {
  const Dims size = c["size"].Ints();
  const Dims stride = c["stride"].Ints();
  if (stride.size() != size.size()) c["stride"].Invalid("must be as long as size");
  if (std::ranges::any_of(stride, [](int64_t step) { return step < 0; })) {
    c["stride"].Invalid("must not be negative, but is {}", DimsToString(stride));
  }
  const View storage = StorageOf(x);
  const prim::Layout::Affine position = {stride};
  prim::Layout layout = storage.layout.Reindex(size, {&position, 1});
  layout.strides = stride;
  const Scalar start =
      c["storage_offset"] ? c["storage_offset"].Number(kIndex) : x.shift + x.layout.offset;
  const View reached =
      c.b.Slice(storage, 0, start, layout.count() == 0 ? 0 : dialects::ReachOf(layout).second + 1);
  layout.offset = reached.layout.offset;
  return reached.With(layout);
}

View WindowsOf(Call& c, const View& x) {
  const View source = AtLeast1d(x);
  const int axis = c["dimension"].Axis(x.rank());
  const int64_t size = c["size"].Size();
  const int64_t step = c["step"].Size(1);
  const int64_t extent = source.shape()[axis];
  if (size > extent) c["size"].Invalid("must be at most {}, but is {}", extent, size);
  if (x.rank() == 0) return Narrow(source, 0, 0, size);
  prim::Layout layout = x.layout;
  layout.shape = Join(Replaced(x.shape(), axis, (extent - size) / step + 1), {size});
  layout.strides.push_back(layout.strides[axis]);
  layout.strides[axis] *= layout.shape[axis] > 1 ? step : 1;
  return x.With(layout);
}

void AddViewOps(OpSet& ops) {
  ops.AddViews(kViews, {});
  ops.Add(kCopies, {}, Strides::kLikeSelf);
}

}  // namespace runir::torch
