// Compiles a nest with no reduction axes: a map, or sweeps along each row.
#include <algorithm>
#include <vector>

#include "jit/vector/conversions.h"
#include "jit/vector/emit_code.h"
#include "jit/vector/expression.h"
#include "jit/vector/kernel.h"
#include "jit/vector/reduction.h"
#include "jit/vector/reduction_kernel.h"
#include "jit/vector/site.h"
#include "jit/vector/sweeps.h"
#include "jit/vector/tiling.h"
#include "runtime/memory.h"

namespace runir::jit::vec {
namespace {

// Two units of latency 4 need eight independent sums, which have this many lanes at the least.
constexpr int kPartialLanes = 8 * kNarrowUnit.lanes;
constexpr int kMostGroupRows = 4;
// The elements of a group of rows, so that it stays in L1 from sweep to sweep.
constexpr int64_t kMostGroupElements = 2048;
// The estimated instructions in an unrolled loop, so that it stays in the CPU's cache of them.
constexpr int kMostLoopCost = 256;
// A sweep that costs no more than this for each vector would wait for its own additions.
constexpr int kCheapSweep = 8;
// One that costs this much ends long after its last instruction starts.
constexpr int kLongSweep = 16;
// A smaller box is likely to have been left in cache by its producer.
constexpr int64_t kLeastPrefetchedElements = 8192;

// One loop takes `vectors` vectors from each row of a group. Several groups may take turns at each
// sweep, so that one has work to do while another waits for its reductions.
struct Tile {
  int rows;
  int vectors;
  int groups = 1;

  int all_rows() const { return rows * groups; }
};

class RowCompiler {
 public:
  RowCompiler(const VectorNest& nest, const VectorUnit& unit)
      : nest_(nest),
        extents_(nest.extents.empty() ? Dims{1} : nest.extents),
        domain_{static_cast<int>(extents_.size()) - 1, extents_.back(), nest.inputs},
        expression_(Prepare(nest.body, domain_)),
        sweeps_(PlanSweeps(expression_, domain_, nest.outputs)),
        builder_(UnitForRows(domain_.lane_extent, unit)),
        operands_(builder_, domain_, extents_.size(), nest.tables, nest.outputs),
        tile_(ChooseTile()),
        split_(domain_, builder_.unit(), tile_.vectors) {}

  VectorKernel Compile() && {
    const int64_t scratch_bytes = LayOutScratch();
    PlanPrefetches();
    ForEachRowGroup(builder_, extents_, domain_.lane_axis, tile_.all_rows(),
                    [&](std::span<const Point> starts) { EmitRows(starts); });
    const bool is_tiny = ElementCount(extents_) < kNarrowUnit.lanes;
    return {EmitCode(std::move(builder_).Finish()), scratch_bytes,
            is_tiny || IsMostlyVector(expression_, domain_)};
  }

 private:
  // The rows that are being emitted together.
  struct Group {
    int number;
    std::span<const Point> starts;
    std::vector<Site> rows;  // The values that are the same along each row.
    std::vector<Site> rest;  // The vectors after the loop keep their values from sweep to sweep.
  };

  // Each reduction's partial results, for each row.
  struct Partials {
    std::vector<Value> values;
    int per_row;
    int reductions;

    Value& At(int row, int vector, int reduction) {
      return values[(row * per_row + vector % per_row) * reductions + reduction];
    }
  };

  int lanes() const { return builder_.unit().lanes; }

  int RowsInCache() const {
    return PowerOfTwoWithin(kMostGroupElements / domain_.lane_extent, kMostGroupRows);
  }

  // Element i of a row goes to partial result i modulo this. That fixes the order of a sum, so it
  // depends on neither the number of rows nor the unit, whose vectors it fills however wide.
  int PartialLanes(const Sweep& sweep) const {
    if (domain_.lane_extent <= kNarrowUnit.lanes) return kNarrowUnit.lanes;
    // A costly sweep has time to wait for each addition.
    const int wanted = sweep.cost > kCheapSweep ? kPartialLanes / 2 : kPartialLanes;
    const int shared = wanted / std::max(1, sweep.partial_registers * RowsInCache());
    return std::max(kWideUnit.lanes,
                    PowerOfTwoWithin(domain_.lane_extent / 2, std::max(shared, 1)));
  }

  Tile ChooseTile() const {
    int cost = 1;
    int partial_vectors = 0;
    int row_registers = 0;
    for (const Sweep& sweep : sweeps_) {
      cost = std::max(cost, sweep.cost);
      if (sweep.reductions.empty()) continue;
      partial_vectors = std::max(partial_vectors, PartialLanes(sweep) / lanes());
      row_registers =
          std::max(row_registers, sweep.partial_registers * PartialLanes(sweep) / lanes());
    }
    const int64_t row_vectors = CeilDiv(domain_.lane_extent, lanes());
    if (row_registers > 0) {
      // Several rows at once hide the latency between one sweep and the next.
      const VectorUnit& unit = builder_.unit();
      const int strands = PowerOfTwoWithin(kMostLoopCost / cost, cost <= kCheapSweep ? 8 : 4);
      const int rows = PowerOfTwoWithin(
          std::min(strands / partial_vectors, MostLoopRegisters(unit) / row_registers),
          RowsInCache());
      return {rows, std::max(partial_vectors, strands / rows),
              cost >= kLongSweep ? std::min(RowsInCache() / rows, 2) : 1};
    }
    const int row_axis = FindRowAxis(extents_, domain_.lane_axis);
    const int strands = PowerOfTwoWithin(kMostLoopCost / cost, 4);
    if (row_axis >= 0 && strands == 4 && operands_.TransposesAlong(row_axis)) {
      return {16, 1};  // Reads whole cache lines.
    }
    const int vectors = PowerOfTwoWithin(row_vectors, strands);
    return {strands / vectors, vectors};
  }

  // Scratch holds, for each vector of the loop, the registers of each kept value of each row.
  int64_t LayOutScratch() {
    scratch_offsets_.resize(expression_.terms.size());
    for (const Sweep& sweep : sweeps_) {
      for (int32_t term : sweep.saved) {
        scratch_offsets_[term] = scratch_per_site_;
        scratch_per_site_ += RegisterCount(expression_.terms[term].type) * builder_.unit().bytes();
      }
    }
    Cursor cursor = {.pointer = Cursor::kScratch, .strides = Dims(extents_.size())};
    const int64_t per_element = scratch_per_site_ * tile_.rows / lanes();
    cursor.strides.back() = per_element;
    scratch_cursor_ = builder_.AddCursor(std::move(cursor));
    scratch_per_group_ = per_element * split_.iterations * split_.vectors * lanes();
    return scratch_per_group_ * tile_.groups;
  }

  // Only the first sweep over a group of rows reads new memory, and only the last writes any, which
  // defeats the CPU's own prefetching. So the costliest sweep fetches the dense operands' next
  // rows.
  void PlanPrefetches() {
    const int row_axis = FindRowAxis(extents_, domain_.lane_axis);
    if (sweeps_.size() < 2 || row_axis < 0 || extents_[row_axis] < 2 * tile_.all_rows()) return;
    if (ElementCount(extents_) < kLeastPrefetchedElements) return;
    prefetching_sweep_ = &*std::ranges::max_element(sweeps_, {}, &Sweep::cost);
    const auto add = [&](const Operand& operand, size_t pointer) {
      if (operand.strides.back() != 1 || operand.strides[row_axis] != domain_.lane_extent) return;
      Cursor cursor = CursorOf(operand, pointer, extents_.size());
      cursor.strides.back() *= tile_.rows;  // It walks through a group's rows as through one.
      prefetch_cursors_.push_back(builder_.AddCursor(std::move(cursor)));
    };
    size_t pointer = 0;
    for (const Operand& input : nest_.inputs) add(input, pointer++);
    pointer += nest_.tables.size();
    for (const Operand& output : nest_.outputs) add(output, pointer++);
  }

  void Prefetch(const Group& group) {
    for (const int cursor : prefetch_cursors_) {
      const int64_t per_column = builder_.cursor(cursor).strides.back();
      const Place next = {cursor, per_column * domain_.lane_extent * (tile_.groups + group.number)};
      for (int64_t done = 0; done < per_column * tile_.vectors * lanes(); done += kCacheLine) {
        builder_.Access(Op::kPrefetch, next + done, 0);
      }
    }
  }

  // Values go to scratch as they are in registers.
  Run ScratchRun(const Group& group, int32_t term, int strand) const {
    const ElementType type = IsWide(expression_.terms[term].type) ? kI64 : kI32;
    const Place place = {scratch_cursor_, group.number * scratch_per_group_ +
                                              strand * scratch_per_site_ + scratch_offsets_[term]};
    return {type, place, type.bytes(), lanes()};
  }

  std::vector<Site> MakeSites(const Group& group, std::vector<Point> points) {
    std::vector<Site> sites;
    sites.reserve(points.size());
    for (Point& point : points) {
      const Site& row = group.rows[sites.size() % group.rows.size()];
      sites.emplace_back(operands_, expression_, std::move(point)).ShareRow(row);
    }
    return sites;
  }

  void EmitRows(std::span<const Point> starts) {
    std::vector<Group> groups(CeilDiv(std::ssize(starts), tile_.rows));
    for (int number = 0; number < std::ssize(groups); ++number) {
      Group& group = groups[number];
      const std::span<const Point> rest = starts.subspan(number * tile_.rows);
      group.number = number;
      group.starts = rest.first(std::min<size_t>(rest.size(), tile_.rows));
      for (const Point& start : group.starts)
        group.rows.emplace_back(operands_, expression_, start);
      group.rest = MakeSites(group, split_.RestPoints(group.starts));
      EmitRowValues(group, 0);
    }
    for (int level = 0; level < std::ssize(sweeps_); ++level) {
      for (Group& group : groups) {
        EmitSweep(group, sweeps_[level]);
        EmitRowValues(group, level + 1);
      }
    }
    for (Group& group : groups) {
      for (Site& row : group.rows) StoreRowOutputs(row);
    }
  }

  void StoreRowOutputs(Site& row) {
    for (int i = 0; i < std::ssize(nest_.outputs); ++i) {
      if (domain_.LaneStride(nest_.outputs[i]) != 0) continue;
      Store(operands_.Output(i, row.point()), row.Get(expression_.results[i]));
    }
  }

  void EmitRowValues(Group& group, int level) {
    builder_.Interleave(std::ssize(group.rows), 4, [&](int row) {
      for (int32_t i = 0; i < std::ssize(expression_.terms); ++i) {
        const Term& term = expression_.terms[i];
        if (!term.varies && term.level == level) group.rows[row].Evaluate(i);
      }
      if (level > 0) return;
      // Loads what only the sweeps use, once, and before an output can overwrite it.
      for (int32_t i = 0; i < std::ssize(expression_.terms); ++i) {
        if (!expression_.terms[i].varies && expression_.terms[i].level == 0) group.rows[row].Get(i);
      }
    });
  }

  void EmitSweep(Group& group, const Sweep& sweep) {
    const int rows = static_cast<int>(group.rows.size());
    Partials partials = StartPartials(sweep, rows);
    const int held = sweep.partial_registers * partials.per_row * rows;
    // The values of whole rows need registers too.
    const int free = (builder_.unit().registers - held) / (sweeps_.size() > 1 ? 2 : 1);
    const int width = InterleaveWidth(sweep.pressure, free);
    if (split_.iterations > 0) {
      RepeatCarrying(builder_, {split_.level()}, partials.values, [&] {
        if (&sweep == prefetching_sweep_) Prefetch(group);
        std::vector<Site> sites = MakeSites(group, split_.LoopPoints(group.starts));
        builder_.Interleave(std::ssize(sites), width, [&](int i) {
          for (int32_t term : sweep.restored)
            sites[i].Set(term, Load(builder_, ScratchRun(group, term, i)));
          EmitVector(sweep, sites[i], partials, i % rows, i / rows);
          for (int32_t term : sweep.saved) Store(ScratchRun(group, term, i), sites[i].Get(term));
          StoreOutputs(sweep, sites[i]);
        });
      });
    }
    builder_.Interleave(std::ssize(group.rest), width, [&](int i) {
      EmitVector(sweep, group.rest[i], partials, i % rows, i / rows);
      StoreOutputs(sweep, group.rest[i]);
    });
    builder_.Interleave(rows, rows,
                        [&](int row) { FinishReductions(sweep, partials, row, group.rows[row]); });
  }

  Partials StartPartials(const Sweep& sweep, int rows) {
    const int per_row = PartialLanes(sweep) / lanes();
    Partials partials = {.per_row = per_row,
                         .reductions = static_cast<int>(sweep.reductions.size())};
    for (int i = 0; i < rows * per_row; ++i) {
      for (int32_t term : sweep.reductions) {
        partials.values.push_back(Identity(builder_, expression_.terms[term]));
      }
    }
    return partials;
  }

  void EmitVector(const Sweep& sweep, Site& site, Partials& partials, int row, int vector) {
    for (int32_t term : sweep.terms) site.Evaluate(term);
    for (int i = 0; i < partials.reductions; ++i) {
      const Term& reduction = expression_.terms[sweep.reductions[i]];
      const Value a = site.Get(reduction.operands[0]);
      const Value b = reduction.operands[1] < 0 ? Value{} : site.Get(reduction.operands[1]);
      Value& partial = partials.At(row, vector, i);
      partial = Accumulate(reduction, partial, a, b, site.point().lanes);
    }
  }

  void StoreOutputs(const Sweep& sweep, Site& site) {
    for (int output : sweep.outputs) site.Get(expression_.results[output]);  // Before any store.
    for (int output : sweep.outputs) {
      Store(operands_.Output(output, site.point()), site.Get(expression_.results[output]));
    }
  }

  void FinishReductions(const Sweep& sweep, Partials& partials, int row, Site& site) {
    for (int i = 0; i < partials.reductions; ++i) {
      const Term& reduction = expression_.terms[sweep.reductions[i]];
      for (int half = partials.per_row / 2; half > 0; half /= 2) {
        for (int vector = 0; vector < half; ++vector) {
          Value& partial = partials.At(row, vector, i);
          partial = Combine(reduction, partial, partials.At(row, vector + half, i));
        }
      }
      site.Set(sweep.reductions[i], CombineLanes(reduction, partials.At(row, 0, i)));
    }
  }

  const VectorNest& nest_;
  const Dims extents_;
  const Domain domain_;
  const Expression expression_;
  const std::vector<Sweep> sweeps_;
  Builder builder_;
  Operands operands_;
  const Tile tile_;
  const RowSplit split_;
  std::vector<int> prefetch_cursors_;
  const Sweep* prefetching_sweep_ = nullptr;
  int scratch_cursor_ = -1;
  int64_t scratch_per_site_ = 0;
  int64_t scratch_per_group_ = 0;
  std::vector<int64_t> scratch_offsets_;
};

}  // namespace
}  // namespace runir::jit::vec

namespace runir::jit {

VectorKernel Compile(const VectorNest& nest, const VectorUnit& unit) {
  return nest.update.results.empty() ? vec::RowCompiler(nest, unit).Compile()
                                     : vec::CompileReduction(nest, unit);
}

}  // namespace runir::jit
