#include "jit/vector/memory_access.h"

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <bit>

#include "jit/vector/conversions.h"

// A packed register holds elements as memory does: eight of up to 4 bytes, or four of 8 bytes.
namespace runir::jit::vec {
namespace {

constexpr int kHalfBytes = kVectorBytes / 2;

Vec LoadPiece(Builder& builder, const Place& place, int bytes) {
  return {&builder, builder.Access(Op::kLoad, place, bytes)};
}

// Masked moves are slow on some CPUs, so a part of a register goes in pieces of falling size.
Vec LoadBytes(Builder& builder, const Place& place, int bytes) {
  int done = std::bit_floor(static_cast<unsigned>(bytes));
  Vec packed = LoadPiece(builder, place, done);
  if (done == kHalfBytes && bytes > done) {
    return Concatenate(packed, LoadBytes(builder, place + done, bytes - done));
  }
  while (done < bytes) {
    const int piece = std::bit_floor(static_cast<unsigned>(bytes - done));
    packed.reg = builder.Access(Op::kLoadLane, place + done, piece, packed.reg, done / piece);
    done += piece;
  }
  return packed;
}

void StoreBytes(const Place& place, int bytes, Vec packed) {
  for (int done = 0; done < bytes;) {
    if (done == kHalfBytes) packed = HighHalf(packed);
    const int piece = std::bit_floor(static_cast<unsigned>(bytes - done));
    packed.builder->Access(Op::kStore, place + done, piece, packed.reg, done % kHalfBytes / piece);
    done += piece;
  }
}

// As fast as a hardware gather on the CPUs that are good at those, and it takes any element size.
Vec LoadLanes(Builder& builder, int bytes, int count, absl::FunctionRef<Place(int)> place_of) {
  const int per_half = kHalfBytes / bytes;
  const auto load_half = [&](int first) {
    Vec half = LoadPiece(builder, place_of(first), bytes);
    for (int lane = 1; lane < std::min(per_half, count - first); ++lane) {
      half.reg = builder.Access(Op::kLoadLane, place_of(first + lane), bytes, half.reg, lane);
    }
    return half;
  };
  const Vec low = load_half(0);
  return count > per_half ? Concatenate(low, load_half(per_half)) : low;
}

Vec Reverse(Vec packed, int bytes) {
  if (bytes == 8) return packed.ApplyImm(Op::kPermute64, 0b00'01'10'11);
  return packed.ApplyImm(Op::kShuffle32, 0b00'01'10'11).ApplyImm(Op::kPermute64, 0b01'00'11'10);
}

Vec LoadPacked(Builder& builder, const Run& run) {
  constexpr Op kBroadcasts[] = {Op::kBroadcast8, Op::kBroadcast16, Op::kBroadcast32,
                                Op::kBroadcast64};
  const int bytes = run.type.bytes();
  const bool fills_register = run.count * bytes == kVectorBytes;
  if (run.stride == 0) {
    const Op broadcast = kBroadcasts[std::countr_zero(static_cast<unsigned>(bytes))];
    return LoadPiece(builder, run.first, bytes).Apply(broadcast);
  }
  if (run.stride == bytes) return LoadBytes(builder, run.first, run.count * bytes);
  if (fills_register && run.stride == -bytes) {
    return Reverse(LoadPiece(builder, run.first + (bytes - kVectorBytes), kVectorBytes), bytes);
  }
  if (fills_register && bytes == 4 && run.stride == 8) {
    // The second load starts one element early, so that it ends with the last.
    const Vec front = LoadPiece(builder, run.first, kVectorBytes);
    const Vec back = LoadPiece(builder, run.first + (kVectorBytes - bytes), kVectorBytes);
    return front.ApplyImm(Op::kShufflePair, 0b11'01'10'00, back)
        .ApplyImm(Op::kPermute64, 0b11'01'10'00);
  }
  return LoadLanes(builder, bytes, run.count, [&](int i) { return run.first + i * run.stride; });
}

void StorePacked(const Run& run, Vec packed) {
  const int bytes = run.type.bytes();
  if (run.stride == bytes) return StoreBytes(run.first, run.count * bytes, packed);
  if (run.count * bytes == kVectorBytes && run.stride == -bytes) {
    return StoreBytes(run.first + (bytes - kVectorBytes), kVectorBytes, Reverse(packed, bytes));
  }
  const int per_half = kHalfBytes / bytes;
  for (int lane = 0; lane < run.count; ++lane) {
    if (lane == per_half) packed = HighHalf(packed);
    packed.builder->Access(Op::kStore, run.first + lane * run.stride, bytes, packed.reg,
                           lane % per_half);
  }
}

// `load` gives the packed register for a first lane and a count.
Value Unpack(ElementType type, int count, absl::FunctionRef<Vec(int, int)> load) {
  if (IsWide(type)) {
    const Vec low = load(0, std::min(count, 4)).As(true);
    return {low, count > 4 ? load(4, count - 4).As(true) : low};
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
  const Vec words = bits.Apply(Op::kPack32To16, HighHalf(bits));
  return bytes == 2 ? words : words.Apply(Op::kPack16To8, words);
}

Run Part(const Run& run, int first, int count) {
  return {run.type, run.first + first * run.stride, run.stride, count};
}

}  // namespace

Value Load(Builder& builder, const Run& run) {
  return Unpack(run.type, run.count,
                [&](int first, int count) { return LoadPacked(builder, Part(run, first, count)); });
}

Value LoadTransposed(Builder& builder, const Run& run, int row) {
  const Place corner = run.first + -4 * row;
  const auto column = [&](int lane) {
    const Vec low = LoadPiece(builder, corner + lane * run.stride, kHalfBytes);
    return Concatenate(low, LoadPiece(builder, corner + (lane + 4) * run.stride, kHalfBytes));
  };
  const auto two_rows = [&](int lane) {
    const Vec left = column(lane);
    return left.ApplyImm(Op::kShufflePair, row < 2 ? 0b01'00'01'00 : 0b11'10'11'10,
                         column(lane + 1));
  };
  const Vec front = two_rows(0);
  return {
      front.ApplyImm(Op::kShufflePair, row % 2 == 0 ? 0b10'00'10'00 : 0b11'01'11'01, two_rows(2))};
}

Value Gather(ElementType type, int cursor, const Value& offsets, int count) {
  return Unpack(type, count, [&](int first, int part_count) {
    return LoadLanes(*offsets.low.builder, type.bytes(), part_count, [&](int i) {
      const int lane = first + i;
      return Place{cursor, 0, (lane < 4 ? offsets.low : offsets.high).reg, lane % 4};
    });
  });
}

void Store(const Run& run, const Value& value) {
  if (!IsWide(run.type)) {
    return StorePacked(run, Pack(ToBits(value, run.type).low, run.type.bytes()));
  }
  StorePacked(Part(run, 0, std::min(run.count, 4)), value.low);
  if (run.count > 4) StorePacked(Part(run, 4, run.count - 4), value.high);
}

}  // namespace runir::jit::vec
