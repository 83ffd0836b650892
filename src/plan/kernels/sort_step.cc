// Orders rows of integer keys: by selection if few of them are wanted, and else by a radix sort.
#include "src/plan/kernels/sort_step.h"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "runtime/memory.h"
#include "src/plan/kernels/tiled_kernel.h"

namespace runir::plan {
namespace {

// Below this, clearing and summing a radix sort's counts costs more than comparing keys does.
constexpr int64_t kLeastRadixLength = 96;
// Wider digits take fewer passes, which repays their counts in a long row.
constexpr int kNarrowDigitBits = 8;
constexpr int kWideDigitBits = 11;
constexpr int64_t kLeastLengthForWideDigits = 4096;
// A worker sorts a row of up to this length alone. A longer one is cut into pieces for all.
constexpr int64_t kPieceKeys = 1 << 16;
constexpr int64_t kMostPieces = 64;
// Each piece of a selection starts by taking every key, so it must be long beside the count, and
// pieces are only for rows that are too few to share out.
constexpr int64_t kLeastPieceKeysForEachSelected = 256;
constexpr int64_t kMostRowsSelectedInPieces = 3;
constexpr int64_t kKeysPerBox = 2048;

bool Selects(const SortShape& shape) {
  return shape.length >= kLeastRadixLength && 16 * shape.count <= shape.length &&
         shape.count <= kPieceKeys;
}

int64_t PiecesOf(const SortShape& shape) {
  const int64_t pieces = std::min(CeilDiv(shape.length, kPieceKeys), kMostPieces);
  if (!Selects(shape)) return pieces;
  if (shape.rows > kMostRowsSelectedInPieces) return 1;
  return std::clamp<int64_t>(shape.length / (kLeastPieceKeysForEachSelected * shape.count), 1,
                             pieces);
}

// How many candidates a selection gathers before it drops all but the best.
int64_t CandidateCount(const SortShape& shape) { return 2 * shape.count + 32; }

// The memory for sorting one row, in keys.
int64_t RowWorkCount(const SortShape& shape) {
  if (Selects(shape)) return 2 * CandidateCount(shape) * PiecesOf(shape);
  return 4 * shape.length + (PiecesOf(shape) << kWideDigitBits);
}

template <typename Key>
class SortKernel final : public Kernel {
 public:
  explicit SortKernel(const SortShape& shape) : shape_(shape), pieces_(PiecesOf(shape)) {
    constexpr int64_t kBytes = sizeof(Key);
    info_ = {.kind = StepKind::kSort,
             .detail = fmt::format("{}x{}, the first {}", shape.rows, shape.length, shape.count),
             .bytes = shape.rows * (shape.length + shape.count) * kBytes,
             .scratch_bytes = pieces_ > 1 ? 0 : RoundUp(RowWorkCount(shape) * kBytes, kCacheLine)};
  }

  void Run(void* const* pointers, const KernelContext& context) const override {
    const auto order_row = [&](int64_t row, void* work) {
      const Key* keys = static_cast<const Key*>(pointers[0]) + row * shape_.length;
      const Entry* sorted = Selects(shape_) ? Select(keys, static_cast<Entry*>(work), context)
                                            : Sort(keys, static_cast<Entry*>(work), context);
      Key* positions = static_cast<Key*>(pointers[1]) + row * shape_.count;
      const auto copy = [&](int64_t, int64_t first, int64_t end) {
        for (int64_t i = first; i < end; ++i) positions[i] = sorted[i].position;
      };
      Selects(shape_) ? copy(0, 0, shape_.count) : ForEachPiece(context, shape_.count, copy);
    };
    if (pieces_ > 1) {
      for (int64_t row = 0; row < shape_.rows; ++row) {
        context.environment->Poll();
        order_row(row, pointers[2]);
      }
      return;
    }
    const int64_t per_box = CeilDiv(kKeysPerBox, shape_.length);
    ForEachBox(context, context.pool, CeilDiv(shape_.rows, per_box), [&](int64_t box, char* work) {
      const int64_t end = std::min((box + 1) * per_box, shape_.rows);
      for (int64_t row = box * per_box; row < end; ++row) order_row(row, work);
    });
  }

 private:
  struct Entry {
    Key key;
    Key position;

    bool operator<(const Entry& other) const {
      return key < other.key || (key == other.key && position < other.position);
    }
  };

  template <typename Function>
  void ForEachPiece(const KernelContext& context, int64_t count, Function run) const {
    ParallelFor(pieces_ > 1 ? context.pool : nullptr, pieces_, [&](int64_t piece, int) {
      run(piece, count * piece / pieces_, count * (piece + 1) / pieces_);
    });
  }

  // The best of the row are among the best of its pieces, of which each thread takes one.
  const Entry* Select(const Key* keys, Entry* best, const KernelContext& context) const {
    const int64_t pieces = std::min<int64_t>(pieces_, ThreadCount(context.pool));
    const int64_t room = CandidateCount(shape_);
    ParallelFor(pieces > 1 ? context.pool : nullptr, pieces, [&](int64_t piece, int) {
      GatherBest(keys, keys + shape_.length * piece / pieces,
                 keys + shape_.length * (piece + 1) / pieces, best + piece * room);
    });
    Entry* end = best + shape_.count;
    for (int64_t piece = 1; piece < pieces; ++piece) {
      end = std::copy_n(best + piece * room, shape_.count, end);
    }
    std::nth_element(best, best + shape_.count, end);
    std::sort(best, best + shape_.count);
    return best;
  }

  // Most keys are passed over at one comparison with the worst that is still wanted.
  void GatherBest(const Key* keys, const Key* next, const Key* end, Entry* best) const {
    Entry* const wanted_end = best + shape_.count;
    Entry* const full = best + CandidateCount(shape_);
    Entry* last = best;
    for (; last != wanted_end; ++next) *last++ = {*next, static_cast<Key>(next - keys)};
    while (true) {
      std::nth_element(best, wanted_end - 1, last);
      if (next == end) return;
      const Key limit = wanted_end[-1].key;
      for (last = wanted_end; last != full; ++next) {
        next = std::find_if(next, end, [limit](Key key) { return key < limit; });
        if (next == end) break;
        *last++ = {*next, static_cast<Key>(next - keys)};
      }
    }
  }

  const Entry* Sort(const Key* keys, Entry* from, const KernelContext& context) const {
    const int64_t length = shape_.length;
    ForEachPiece(context, length, [&](int64_t, int64_t first, int64_t end) {
      for (int64_t i = first; i < end; ++i) from[i] = {keys[i], static_cast<Key>(i)};
    });
    if (length < kLeastRadixLength) {
      std::sort(from, from + length);
      return from;
    }
    Entry* to = from + length;
    Key* const counts = reinterpret_cast<Key*>(to + length);
    const int bits = length < kLeastLengthForWideDigits ? kNarrowDigitBits : kWideDigitBits;
    for (int shift = 0; shift < 8 * sizeof(Key); shift += bits) {
      if (SortByDigit(from, to, counts, shift, bits, context)) std::swap(from, to);
    }
    return from;
  }

  // A counting sort. Returns false, with nothing moved, if all the keys have the same digit.
  bool SortByDigit(const Entry* from, Entry* to, Key* counts, int shift, int bits,
                   const KernelContext& context) const {
    const int64_t digits = int64_t{1} << bits;
    ForEachPiece(context, shape_.length, [=](int64_t piece, int64_t first, int64_t end) {
      Key* const own = counts + piece * digits;
      const auto digit_of = [shift = shift, mask = digits - 1](Key key) {
        return key >> shift & mask;
      };
      std::fill_n(own, digits, 0);
      for (const Entry& entry : std::span(from + first, from + end)) ++own[digit_of(entry.key)];
    });
    Key start = 0;
    for (int64_t digit = 0; digit < digits; ++digit) {
      const Key before = start;
      for (int64_t piece = 0; piece < pieces_; ++piece) {
        start += std::exchange(counts[piece * digits + digit], start);
      }
      if (start - before == shape_.length) return false;
    }
    ForEachPiece(context, shape_.length, [=](int64_t piece, int64_t first, int64_t end) {
      Key* const places = counts + piece * digits;
      const auto move = [=, to = to, shift = shift, mask = digits - 1](Entry entry) {
        to[places[entry.key >> shift & mask]++] = entry;
      };
      std::for_each(from + first, from + end, move);
    });
    return true;
  }

  SortShape shape_;
  int64_t pieces_;
};

}  // namespace

int64_t SortShape::workspace_count() const { return PiecesOf(*this) > 1 ? RowWorkCount(*this) : 0; }

Step SortStep(const SortShape& shape, Origin origin) {
  if (shape.key_type.bits == 32)
    return {std::make_shared<SortKernel<uint32_t>>(shape), {}, {origin}};
  return {std::make_shared<SortKernel<uint64_t>>(shape), {}, {origin}};
}

}  // namespace runir::plan
