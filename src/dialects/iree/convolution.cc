// The iree_linalg_ext ops that a convolution is rewritten to: im2col, and Winograd's transforms.
#include <algorithm>
#include <cmath>

#include "src/dialects/dialects.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/views.h"

namespace runir::dialects {
namespace {

// Each axis of the output, from its offset on, counts through a group of `static_output_sizes`. In
// order, those are the batch, the windows, and the places in a window along the input's other axes.
class Im2Col {
 public:
  explicit Im2Col(const ir::Op& op)
      : batch_axes_(OptionalInts(op, "batch_pos")),
        image_axes_(OptionalInts(op, "m_pos")),
        window_axes_(prim::Join(image_axes_, OptionalInts(op, "k_pos"))),
        strides_(OptionalInts(op, "strides")),
        dilations_(OptionalInts(op, "dilations")),
        offsets_(op.attribute("static_offsets").AsInts()) {
    std::ranges::sort(window_axes_);
    Dims all_sizes;
    for (const ir::Attribute group : op.attribute("static_output_sizes").AsArray()) {
      all_sizes = prim::Join(all_sizes, groups_.emplace_back(group.AsInts()));
    }
    for (const char* name : {"input_k_perm", "output_perm"}) {
      if (!std::ranges::is_sorted(OptionalInts(op, name)))
        FailUnsupported("'{}' is supported only if {} is in order", op.name, name);
    }
    if (std::ranges::any_of(all_sizes, [](int64_t size) { return size < 1; }) ||
        op.operands.size() != 2 + DynamicCount(offsets_) ||
        std::ranges::any_of(op.attributes, [](const ir::NamedAttribute& a) {
          return a.name.find("_pad_") != a.name.npos && !a.value.AsInts().empty();
        })) {
      FailUnsupported("'{}' is supported only with static sizes, and no padding", op.name);
    }
    if (!std::ranges::is_permutation(prim::Join(batch_axes_, window_axes_),
                                     Iota(op.operand(0).type.rank())) ||
        all_sizes.size() != batch_axes_.size() + image_axes_.size() + window_axes_.size() ||
        strides_.size() != image_axes_.size() || dilations_.size() != image_axes_.size() ||
        groups_.size() != op.operand(1).type.rank() || offsets_.size() != groups_.size()) {
      FailInvalid("the attributes of '{}' do not suit its operands", op.name);
    }
  }

  void operator()(OpContext& c) const {
    Builder& b = c.builder();
    const View input = TensorOperand(c, 0);
    const ScalarList dynamic = ScalarOperandsFrom(c, 2);
    Scalars rest = dynamic;
    const ScalarList offsets = MixedScalars(offsets_, rest);
    DeliverOutputs(c, 1, {prim::Generate(b, c.operand(1).shape(), input.type, [&](Scalars point) {
                     return b.Extract(input, Locate(Split(point, offsets), input.rank()));
                   })});
  }

 private:
  ScalarList Split(Scalars point, Scalars offsets) const {
    ScalarList parts;
    for (size_t axis = 0; axis < groups_.size(); ++axis) {
      const Dims strides = RowMajorStrides(groups_[axis]);
      for (size_t i = 0; i < strides.size(); ++i) {
        const Scalar part = (point[axis] + offsets[axis]) / strides[i];
        parts.push_back(i == 0 ? part : part % groups_[axis][i]);
      }
    }
    return parts;
  }

  ScalarList Locate(const ScalarList& parts, int rank) const {
    ScalarList at(rank);
    const size_t first_place = batch_axes_.size() + image_axes_.size();
    for (size_t i = 0; i < batch_axes_.size(); ++i) at[batch_axes_[i]] = parts[i];
    for (size_t i = 0; i < window_axes_.size(); ++i) at[window_axes_[i]] = parts[first_place + i];
    for (size_t i = 0; i < image_axes_.size(); ++i) {
      at[image_axes_[i]] =
          parts[batch_axes_.size() + i] * strides_[i] + at[image_axes_[i]] * dilations_[i];
    }
    return at;
  }

  Dims batch_axes_;
  Dims image_axes_;
  Dims window_axes_;
  Dims strides_;
  Dims dilations_;
  Dims offsets_;
  std::vector<Dims> groups_;
};

// Winograd's F(6x6, 3x3) evaluates polynomials at these points, and at infinity.
constexpr int64_t kOutputTile = 6;
constexpr int64_t kInputTile = 8;
constexpr double kPoints[] = {0, 1, -1, 2, -2, 0.5, -0.5};

// Row i has the powers of point i, from the 0th on.
double PowerOfPoint(int64_t row, int64_t power, int64_t power_count) {
  return row == kInputTile - 1 ? power == power_count - 1 : std::pow(kPoints[row], power);
}

// The product of x - p over the other points, lowest power first. That of 0 is negated.
std::vector<double> BasisPolynomial(int64_t row) {
  std::vector<double> coefficients(kInputTile);
  coefficients[0] = row == 0 ? -1 : 1;
  for (int64_t other = 0; other < kInputTile - 1; ++other) {
    if (other == row) continue;
    for (int64_t power = kInputTile - 1; power >= 0; --power) {
      coefficients[power] =
          (power > 0 ? coefficients[power - 1] : 0) - kPoints[other] * coefficients[power];
    }
  }
  return coefficients;
}

double InputWeight(int64_t row, int64_t column) { return BasisPolynomial(row)[column]; }

// The filter's side divides by each basis polynomial's value at its own point.
double FilterWeight(int64_t row, int64_t column) {
  double value = 0;
  for (int64_t power = 0; power < kInputTile; ++power)
    value += InputWeight(row, power) * PowerOfPoint(row, power, kInputTile);
  return PowerOfPoint(row, column, 3) / value;
}

double OutputWeight(int64_t row, int64_t column) { return PowerOfPoint(column, row, kOutputTile); }

// M x M^T over the first two axes of `x`, where M has `rows` rows.
View Transform(Builder& b, const View& x, int64_t rows,
               double (*weight)(int64_t row, int64_t column)) {
  const int64_t columns = x.shape()[0];
  const ElementType type = prim::ComputeType(x.type);
  const View matrix = prim::Tabulate({rows, columns}, type,
                                     [=](int64_t i) { return weight(i / columns, i % columns); });
  View product = prim::Unsqueeze(x, 0);
  for (const int axis : {0, 1}) {
    Dims shape(product.rank(), 1);
    shape[axis] = rows;
    shape[axis + 1] = columns;
    product = prim::Contract(b, b.Reshape(matrix, shape), product, {axis + 1}, type);
  }
  return prim::Squeeze(product, {2});
}

// Whether the image's axes are the last two of four.
bool HasChannelsFirst(const ir::Op& op) {
  return OptionalInts(op, op.Find("image_dimensions") ? "image_dimensions" : "kernel_dimensions") ==
         Dims{2, 3};
}

void DeliverTransformed(OpContext& c, const View& values) {
  CheckSameShape(c, values.shape(), c.operand(1).shape());
  DeliverOutputs(c, 1, {prim::To(c.builder(), values, c.operand(1).element_type())});
}

// To [8, 8, C, F].
void TransformFilter(OpContext& c) {
  const View filter = TensorOperand(c, 0);
  const View taps = HasChannelsFirst(c.op()) ? prim::Permute(filter, {2, 3, 1, 0}) : filter;
  CheckSameShape(c, prim::Part(taps.shape(), 0, 2), {3, 3});
  DeliverTransformed(c, Transform(c.builder(), taps, kInputTile, FilterWeight));
}

// To [8, 8, N, tiles down, tiles across, C]. What lies beyond the image is zero.
void TransformInput(OpContext& c) {
  Builder& b = c.builder();
  View image = TensorOperand(c, 0);
  if (HasChannelsFirst(c.op())) image = prim::Permute(image, {0, 2, 3, 1});
  const View tiles = prim::Generate(b, c.operand(1).shape(), image.type, [&](Scalars at) {
    const ScalarList from = {at[2], at[3] * kOutputTile + at[0], at[4] * kOutputTile + at[1],
                             at[5]};
    return ExtractOr(b, image, from, [&] { return Scalar::FromBits(image.type, 0); });
  });
  DeliverTransformed(c, Transform(b, tiles, kInputTile, InputWeight));
}

void TransformOutput(OpContext& c) {
  Builder& b = c.builder();
  const View products = TensorOperand(c, 0);
  CheckSameShape(c, prim::Part(products.shape(), 0, 2), {kInputTile, kInputTile});
  const View tiles =
      prim::Permute(Transform(b, products, kOutputTile, OutputWeight), {2, 3, 0, 4, 1, 5});
  const View image = prim::Merge(b, prim::Merge(b, tiles, 3, 5), 1, 3);
  DeliverTransformed(c, HasChannelsFirst(c.op()) ? prim::Permute(image, {0, 3, 1, 2}) : image);
}

template <int kInputRank, int kOutputRank>
void CheckWinograd(const ir::Op& op) {
  CheckOutputs(op);
  const Dims axes =
      prim::Join(OptionalInts(op, "image_dimensions"), OptionalInts(op, "kernel_dimensions"));
  if (op.attribute("output_tile_size").AsInt() != kOutputTile ||
      op.attribute("kernel_size").AsInt() != 3 || op.operand(0).type.rank() != kInputRank ||
      op.operand(1).type.rank() != kOutputRank ||
      (axes != Dims{2, 3} && axes != (kInputRank == kOutputRank ? Dims{0, 1} : Dims{1, 2}))) {
    FailUnsupported("'{}' is supported only for 6x6 tiles of a 3x3 convolution in two dimensions",
                    op.name);
  }
}

}  // namespace

void AddLinalgExtConvolutions(OpTable& table) {
  table
      .AddPrepared("iree_linalg_ext.im2col", [](const ir::Op& op) { return Im2Col(op); },
                   {.role = Role::kPick, .unread = {1}, .addresses = true, .writes = {1}})
      .Expect("shaped<T>, shaped<T>, index... -> tensor<T>?",
              "strides dilations static_kernel_size static_offsets static_output_sizes batch_pos "
              "m_pos k_pos "
              "input_k_perm output_perm static_input_pad_low static_input_pad_high "
              "static_output_pad_low static_output_pad_high");
  const auto add = [&](std::string_view name, Handler handler, void (*check)(const ir::Op&)) {
    table
        .Add(fmt::format("iree_linalg_ext.winograd.{}_transform", name), std::move(handler),
             {.role = Role::kCompute, .unread = {1}, .has_outs = true})
        .Expect("shaped, shaped -> tensor?",
                "output_tile_size kernel_size image_dimensions kernel_dimensions", check);
  };
  add("filter", TransformFilter, CheckWinograd<4, 4>);
  add("input", TransformInput, CheckWinograd<4, 6>);
  add("output", TransformOutput, CheckWinograd<6, 4>);
}

}  // namespace runir::dialects
