// The calls that compute one box of a contraction.
#include <algorithm>
#include <numeric>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/kernels/blocking.h"
#include "src/plan/kernels/contraction.h"
#include "src/plan/kernels/packing.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;
using jit::ContractionKernel;
using jit::kPanelColumns;

class GemmBox {
 public:
  GemmBox(StepBuilder& builder, const Gemm& gemm, Nest box)
      : builder_(builder),
        graph_(builder.codegen().graph),
        gemm_(gemm),
        box_(std::move(box)),
        first_axis_(builder.grid().rank()),
        column_axis_(first_axis_ + gemm.roles.column_axis),
        lhs_(box_.inputs[gemm.roles.lhs]),
        rhs_(box_.inputs[gemm.roles.rhs]),
        blocking_(BlockingOfBox(builder.codegen(), gemm,
                                ElementCount(box_.parallel_extents()) / columns(), columns())) {}

  void Run() {
    if (gemm_.rhs == Gemm::Rhs::kPackedInBox || gemm_.decodes_in_box()) PackRhs();
    if (const Nest epilogue = Epilogue(); RunsInTile(epilogue)) return AddPanels(epilogue);
    RunThroughBlock([&](const Access& sums) {
      Nest store;
      store.outputs = {{.window = sums}};
      store.body = prim::AccumulatorBody(gemm_.type());
      AddPanels(store);
    });
  }

  // The sums go through a block that stays in the cache.
  void RunThroughBlock(absl::FunctionRef<void(const Access& sums)> add_sums) {
    Nest epilogue = Epilogue();
    const Access sums = AddSumsBlock(epilogue);
    add_sums(sums);
    for (Instruction& instruction : epilogue.body.instructions) {
      if (instruction.kind != Kind::kAccumulator) continue;
      instruction.kind = Kind::kInput;
      instruction.immediate = std::ssize(epilogue.inputs);
    }
    epilogue.inputs.push_back(sums);
    MoveColumnsLast(epilogue);
    ArrangeLanes(epilogue, first_axis_);
    builder_.AddVector(std::move(epilogue));
  }

 private:
  int64_t columns() const { return box_.extents[column_axis_]; }

  void PackRhs() {
    const Packing packing = PlanPacking(box_, rhs_, column_axis_, first_axis_);
    const Access packed = {builder_.AddScratch(gemm_.type(), packing.count), packing.layout};
    const bool decodes = gemm_.decoding.has_value();
    const Nest whole = decodes ? DecodingMap(graph_, box_, gemm_.roles.rhs, *gemm_.decoding, packed)
                               : RhsCopy(graph_, gemm_, rhs_, packed);
    for (Nest& map : PackingMaps(graph_, whole, column_axis_, first_axis_, decodes)) {
      ArrangeLanes(map, first_axis_);
      builder_.AddVector(std::move(map));
    }
    rhs_ = packed;
  }

  Nest Epilogue() const {
    Nest epilogue = EpilogueOf(box_);
    epilogue.DropUnusedOperands();
    return epilogue;
  }

  void MoveColumnsLast(Nest& epilogue) const {
    std::vector<int> order(epilogue.rank());
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.begin() + column_axis_, order.begin() + column_axis_ + 1, order.end());
    ReorderAxes(epilogue, order, epilogue.rank());
  }

  bool RunsInTile(const Nest& epilogue) const {
    const auto stride = [&](const Access& access) { return access.layout.strides[column_axis_]; };
    return epilogue.inputs.size() + epilogue.outputs.size() <= jit::kMaxEpilogueOperands &&
           std::ranges::all_of(epilogue.inputs,
                               [&](const Access& a) { return stride(a) == 0 || stride(a) == 1; }) &&
           std::ranges::all_of(epilogue.outputs,
                               [&](const Output& o) { return stride(o.window) == 1; }) &&
           jit::FitsInTile(epilogue.body);
  }

  Access AddSumsBlock(const Nest& epilogue) {
    prim::Layout layout = {epilogue.extents, Dims(epilogue.rank())};
    layout.strides[column_axis_] = 1;
    int64_t count = RoundUp(columns(), kPanelColumns);
    for (int axis = epilogue.rank(); axis-- > first_axis_;) {
      if (axis == column_axis_) continue;
      layout.strides[axis] = count;
      count *= epilogue.extents[axis];
    }
    return {builder_.AddScratch(gemm_.type(), count), std::move(layout)};
  }

  Dims RowOffsets(const Access& access) const {
    std::vector<StridedAxis> axes;
    for (int axis = box_.parallel_rank(); axis-- > first_axis_;) {
      if (axis != column_axis_) axes.push_back({box_.extents[axis], access.layout.strides[axis]});
    }
    return OffsetsAlong(axes);
  }

  std::vector<ContractionKernel::DepthAxis> DepthAxes() const {
    std::vector<ContractionKernel::DepthAxis> depth;
    for (int axis = box_.parallel_rank(); axis < box_.rank(); ++axis) {
      ContractionKernel::DepthAxis next = {box_.extents[axis], lhs_.layout.strides[axis],
                                           rhs_.layout.strides[axis]};
      if (!depth.empty() && !gemm_.decodes_in_tile &&
          depth.back().lhs_stride == next.extent * next.lhs_stride &&
          depth.back().rhs_stride == next.extent * next.rhs_stride) {
        next.extent *= depth.back().extent;
        depth.pop_back();
      }
      depth.push_back(next);
    }
    return depth;
  }

  void AddPanels(const Nest& epilogue) {
    ContractionKernel kernel = {
        .type = gemm_.type(),
        .lhs_rows = RowOffsets(lhs_),
        .lanes = static_cast<int>(blocking_.strip / 2),
        .depth = DepthAxes(),
        .rhs_type = graph_.type(rhs_),
        .panel_stride = gemm_.panel_columns() * rhs_.layout.strides[column_axis_],
        .lhs_fills_lanes = gemm_.lhs_fills_lanes,
        .streams = blocking_.streams,
        .starts_at_minus_zero = gemm_.starts_at_minus_zero,
        .epilogue = epilogue.body};
    std::vector<Access> operands;
    ForEachStrided(epilogue, [&](const Access& access) {
      Dims offsets = RowOffsets(access);
      const bool repeats = access.layout.strides[column_axis_] == 0;
      const bool prefetch = !repeats && offsets.back() != 0 && !builder_.IsScratch(access.array);
      kernel.operands.push_back({graph_.type(access), std::move(offsets), repeats, prefetch});
      operands.push_back(access);
    });
    if (gemm_.decodes_in_tile) kernel.codes = DescribeCodes(operands);
    AddStrips(std::move(kernel), std::move(operands));
  }

  // Adds the parameters to `operands`.
  ContractionKernel::Codes DescribeCodes(std::vector<Access>& operands) const {
    const auto add = [&](int input) -> std::optional<ContractionKernel::Parameter> {
      if (input < 0) return std::nullopt;
      const Access& access = operands.emplace_back(box_.inputs[input]);
      return {{graph_.type(access), kPanelColumns * access.layout.strides[column_axis_]}};
    };
    const Decoding& decoding = *gemm_.decoding;
    const Decoding::Linear linear = decoding.AsLinear().value();
    return {decoding.format.bits, static_cast<float>(decoding.centre), add(linear.offsets),
            add(linear.scales)};
  }

  // Whole strips, and then what is left.
  void AddStrips(ContractionKernel kernel, std::vector<Access> operands) {
    const int64_t widest = blocking_.widest_strip;
    Access rhs = rhs_;
    for (int64_t left = columns(); left > 0;) {
      int64_t width = std::min(left, widest);
      int64_t strips = left / width;
      // A last vector would wait for its own sums, so it joins the strip before it, or a part of
      // it.
      if (blocking_.joins_last_vector && left % width > 0 && left % width <= kernel.lanes &&
          --strips == 0) {
        strips = 1;
        width = widest == int64_t{jit::kMostVectors} * kernel.lanes ? widest - kernel.lanes : left;
      }
      kernel.columns = static_cast<int>(width);
      if (width <= gemm_.panel_columns())
        kernel.lanes = static_cast<int>(gemm_.panel_columns() / 2);
      AddSums(kernel, strips, rhs, operands);
      const auto move_on = [&](Access& access) {
        access.layout.offset += strips * width * access.layout.strides[column_axis_];
      };
      move_on(rhs);
      std::ranges::for_each(operands, move_on);
      left -= strips * width;
    }
  }

  // What the next tile reads beyond this one, if the rows follow each other closely.
  void PrefetchNextRows(ContractionKernel& kernel) const {
    const int64_t step = kernel.lhs_rows.size() > 1 ? kernel.lhs_rows[1] : 0;
    if (step <= 0 || step > 2 * gemm_.depth()) return;
    for (const ContractionKernel::DepthAxis& axis : kernel.depth) {
      kernel.prefetch_distance += gemm_.type().bytes() * axis.lhs_stride * (axis.extent - 1);
    }
    kernel.prefetch_bytes = gemm_.type().bytes() * step * jit::kTileRows;
  }

  void AddSums(ContractionKernel kernel, int64_t strips, Access rhs,
               const std::vector<Access>& operands) {
    const ContractionKernel::DepthAxis outer = kernel.depth[0];
    const int64_t part = EvenChunk(outer.extent, outer.extent * blocking_.depth / gemm_.depth());
    ArrayId partial_sums = kNoArray;
    if (part < outer.extent || kernel.codes) {
      const int64_t count = strips * blocking_.rows * RoundUp(kernel.columns, kernel.lanes);
      partial_sums = builder_.AddScratch(gemm_.type(), count);
    }
    kernel.strips = strips;
    kernel.rows_outer = blocking_.rows_outer && strips > 1 && part == outer.extent;
    if (kernel.rows_outer) PrefetchNextRows(kernel);
    const int64_t step_bytes = outer.rhs_stride * kernel.rhs_type.bytes();
    const int64_t strip_bytes = CeilDiv(kernel.columns, gemm_.panel_columns()) *
                                kernel.panel_stride * kernel.rhs_type.bytes();
    Access lhs = lhs_;
    for (int64_t done = 0; done < outer.extent; done += part) {
      kernel.depth[0].extent = std::min(part, outer.extent - done);
      kernel.resumes = done > 0;
      kernel.suspends = done + part < outer.extent;
      if (!kernel.rows_outer && kernel.streams == jit::Streams::kNone && !gemm_.decoding &&
          gemm_.rhs == Gemm::Rhs::kPacked) {
        // What comes next: this part of the next strip, the next part, or the next box.
        kernel.prefetch_bytes = step_bytes * part;
        kernel.prefetch_distance = strips > 1        ? strip_bytes
                                   : kernel.suspends ? kernel.prefetch_bytes
                                                     : strip_bytes - step_bytes * done;
      }
      builder_.AddTiles(kernel, lhs, rhs, partial_sums, operands);
      lhs.layout.offset += part * outer.lhs_stride;
      rhs.layout.offset += part * outer.rhs_stride;
    }
  }

  StepBuilder& builder_;
  const Graph& graph_;
  const Gemm& gemm_;
  const Nest box_;
  const int first_axis_;
  const int column_axis_;
  const Access lhs_;
  Access rhs_;
  const Blocking blocking_;
};

}  // namespace

void AddGemm(StepBuilder& builder, const Gemm& gemm, Nest box) {
  GemmBox(builder, gemm, std::move(box)).Run();
}

void AddEpilogue(StepBuilder& builder, const Gemm& gemm, Nest box,
                 absl::FunctionRef<void(const Access& sums)> add_sums) {
  GemmBox(builder, gemm, std::move(box)).RunThroughBlock(add_sums);
}

}  // namespace runir::plan
