#include "jit/vector/memory_access.h"

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <bit>

#include "jit/vector/conversions.h"

// A packed register holds elements as memory does: a whole value's worth if they have up to 4
// bytes, and half of one if they have 8.
namespace runir::jit::vec {
namespace {

// Fewer elements than this are moved one by one sooner than they are shuffled.
constexpr int kLeastShuffledElements = 4;

int LargestPiece(int bytes) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(bytes)));
}

Vec LoadPiece(Builder& builder, const Place& place, int bytes) {
  return {&builder, builder.Access(Op::kLoad, place, bytes)};
}

// With no mask registers, a part of a register goes in pieces of falling size.
Vec LoadBytes(Builder& builder, const Place& place, int bytes) {
  int done = LargestPiece(bytes);
  Vec packed = LoadPiece(builder, place, done);
  if (done >= kBlockBytes && bytes > done) {
    return InsertPart(packed, 1, done, LoadBytes(builder, place + done, bytes - done));
  }
  while (done < bytes) {
    const int piece = LargestPiece(bytes - done);
    packed.reg = builder.Access(Op::kLoadLane, place + done, piece, packed.reg, done / piece);
    done += piece;
  }
  return packed;
}

void StoreBytes(const Place& place, int bytes, Vec packed) {
  for (int done = 0; done < bytes;) {
    const int piece = LargestPiece(bytes - done);
    const Vec block = ExtractPart(packed, done / kBlockBytes, kBlockBytes);
    packed.builder->Access(Op::kStore, place + done, piece, block.reg, done % kBlockBytes / piece);
    done += piece;
  }
}

bool NeedsMask(const Builder& builder, int bytes) {
  return builder.unit().has_masks() && LargestPiece(bytes) != bytes;
}

Vec LoadAdjacent(Builder& builder, const Place& place, int bytes, int count) {
  if (!NeedsMask(builder, bytes * count)) return LoadBytes(builder, place, bytes * count);
  return {&builder, builder.AccessFirst(Op::kLoadMasked, place, bytes, count)};
}

void StoreAdjacent(const Place& place, int bytes, int count, Vec packed) {
  if (!NeedsMask(*packed.builder, bytes * count)) return StoreBytes(place, bytes * count, packed);
  packed.builder->AccessFirst(Op::kStoreMasked, place, bytes, count, packed.reg);
}

// As fast as a hardware gather on the CPUs that are good at those, and it takes any element size.
Vec LoadLanes(Builder& builder, int bytes, int count, absl::FunctionRef<Place(int)> place_of) {
  const int per_block = kBlockBytes / bytes;
  Vec packed;
  for (int first = 0; first < count; first += per_block) {
    Vec block = LoadPiece(builder, place_of(first), bytes);
    for (int lane = 1; lane < std::min(per_block, count - first); ++lane) {
      block.reg = builder.Access(Op::kLoadLane, place_of(first + lane), bytes, block.reg, lane);
    }
    packed = first == 0 ? block : InsertPart(packed, first / per_block, kBlockBytes, block);
  }
  return packed;
}

bool RunsBackwards(const Run& run) {
  return run.type.bytes() >= 4 && run.stride == -run.type.bytes() &&
         run.count >= kLeastShuffledElements;
}

Place LastPlace(const Run& run) { return run.first + (run.count - 1) * run.stride; }

Vec Reverse(const Run& run, Vec packed) {
  return Shuffle(packed.As(run.type.bytes() == 8),
                 [&](int i) { return i < run.count ? run.count - 1 - i : i; });
}

// For 4-byte elements that lie 8 bytes apart.
Vec LoadEveryOther(Builder& builder, const Run& run) {
  const int lanes = builder.unit().lanes;
  const int words = 2 * run.count - 1;
  const Vec front = LoadAdjacent(builder, run.first, 4, std::min(words, lanes));
  if (words < lanes) return Shuffle(front, [](int i) { return 2 * i; });
  // The second load starts one element early, so that a full one ends with the last.
  const Vec back = LoadAdjacent(builder, run.first + 4 * (lanes - 1), 4, words - lanes + 1);
  return Shuffle(front, back, [&](int i) { return 2 * i + (2 * i >= lanes); });
}

Vec LoadPacked(Builder& builder, const Run& run) {
  const int bytes = run.type.bytes();
  if (run.stride == 0) return LoadPiece(builder, run.first, bytes).Apply(Op::kBroadcast, 0, bytes);
  if (run.stride == bytes) return LoadAdjacent(builder, run.first, bytes, run.count);
  if (RunsBackwards(run)) {
    return Reverse(run, LoadAdjacent(builder, LastPlace(run), bytes, run.count));
  }
  const VectorUnit& unit = builder.unit();
  if (bytes == 4 && run.stride == 8 &&
      run.count >= (unit.has_masks() ? kLeastShuffledElements : unit.lanes)) {
    return LoadEveryOther(builder, run);
  }
  return LoadLanes(builder, bytes, run.count, [&](int i) { return run.first + i * run.stride; });
}

void StorePacked(const Run& run, Vec packed) {
  const int bytes = run.type.bytes();
  packed.reg = packed.AsVector();
  if (run.stride == bytes) return StoreAdjacent(run.first, bytes, run.count, packed);
  if (RunsBackwards(run)) {
    return StoreAdjacent(LastPlace(run), bytes, run.count, Reverse(run, packed));
  }
  const int per_block = kBlockBytes / bytes;
  for (int lane = 0; lane < run.count; ++lane) {
    const Vec block = ExtractPart(packed, lane / per_block, kBlockBytes);
    packed.builder->Access(Op::kStore, run.first + lane * run.stride, bytes, block.reg,
                           lane % per_block);
  }
}

// `load` gives the packed register for a first lane and a count.
Value Unpack(const Builder& builder, ElementType type, int count,
             absl::FunctionRef<Vec(int, int)> load) {
  if (IsWide(type)) {
    const int half = builder.unit().lanes / 2;
    const Vec low = load(0, std::min(count, half)).As(true);
    return {low, count > half ? load(half, count - half).As(true) : low};
  }
  const Vec packed = load(0, count);
  if (type.bytes() == 4) return {packed};
  return FromBits({packed.Apply(type.bytes() == 1 ? Op::kU8To32 : Op::kU16To32)}, type);
}

Vec Pack(Vec bits, int bytes) {
  if (bytes == 4) return bits;
  if (bits.node().op == (bytes == 1 ? Op::kU8To32 : Op::kU16To32)) {
    return bits.With(bits.node().operands[0]);
  }
  return bits.Apply(bytes == 1 ? Op::kU32To8 : Op::kU32To16);
}

Run Part(const Run& run, int first, int count) {
  return {run.type, run.first + first * run.stride, run.stride, count};
}

}  // namespace

Value Load(Builder& builder, const Run& run) {
  return Unpack(builder, run.type, run.count,
                [&](int first, int count) { return LoadPacked(builder, Part(run, first, count)); });
}

Value LoadTransposed(Builder& builder, const Run& run, int row) {
  const Place corner = run.first + -4 * row;
  // Each block has the four rows of one lane.
  const auto column = [&](int lane) {
    Vec blocks = LoadPiece(builder, corner + lane * run.stride, kBlockBytes);
    for (int block = 1; block < run.count / 4; ++block) {
      const Place place = corner + (lane + 4 * block) * run.stride;
      blocks = InsertPart(blocks, block, kBlockBytes, LoadPiece(builder, place, kBlockBytes));
    }
    return blocks;
  };
  // In each block, words `first` and `second` of `a`, and then the same of `b`.
  const auto pick = [](Vec a, Vec b, int first, int second) {
    return Shuffle(a, b, [&](int i) {
      return (i % 4 < 2 ? 0 : a.lanes()) + i / 4 * 4 + (i % 2 == 0 ? first : second);
    });
  };
  const auto two_rows = [&](int lane) {
    const Vec left = column(lane);
    return pick(left, column(lane + 1), row / 2 * 2, row / 2 * 2 + 1);
  };
  const Vec front = two_rows(0);
  return {pick(front, two_rows(2), row % 2, row % 2 + 2)};
}

Value Gather(ElementType type, int cursor, const Value& offsets, int count) {
  Builder& builder = *offsets.low.builder;
  const int half = offsets.low.lanes();
  return Unpack(builder, type, count, [&](int first, int part_count) {
    return LoadLanes(builder, type.bytes(), part_count, [&](int i) {
      const int lane = first + i;
      return Place{cursor, 0, (lane < half ? offsets.low : offsets.high).AsVector(), lane % half};
    });
  });
}

void Store(const Run& run, const Value& value) {
  if (!IsWide(run.type)) {
    return StorePacked(run, Pack(ToBits(value, run.type).low, run.type.bytes()));
  }
  const int half = value.low.lanes();
  StorePacked(Part(run, 0, std::min(run.count, half)), value.low);
  if (run.count > half) StorePacked(Part(run, half, run.count - half), value.high);
}

}  // namespace runir::jit::vec
