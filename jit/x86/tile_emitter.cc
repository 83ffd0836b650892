#include "jit/tile/kernel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <deque>

#include "jit/tile/epilogue.h"
#include "jit/x86/assembler.h"
#include "jit/x86/vector_emitter.h"
#include "runtime/memory.h"

namespace runir::jit {
namespace {

using Xbyak::Label;
using Xbyak::Reg64;
using Xbyak::Xmm;
using Parameter = ContractionKernel::Parameter;

constexpr int kLineBytes = kCacheLine;
constexpr int kNarrowSums = 12;
// In bytes. A stream is fetched into L2, which can wait for more lines at once than L1 can. Whole
// pages ahead is slower. A tile of fewer rows is so short that the CPU itself runs far enough
// ahead, unless it must widen what it reads.
constexpr int kStreamDistance = 7168;
constexpr int kLeastStreamRows = 3;
constexpr int kWindowBytes = 1 << 16;  // Half or twice this gains two thirds as much.
// Codes are fetched a strip ahead, or if a strip is longer than a window, this far along each
// panel.
constexpr int kCodeDistance = 3584;
constexpr int64_t kUnroll = 4;
constexpr int64_t kMaxFullUnroll = 8;

class ContractionEmitter : Assembler {
 public:
  explicit ContractionEmitter(const ContractionKernel& kernel)
      : kernel_(kernel),
        vectors_(static_cast<int>(CeilDiv(kernel.columns, kernel.lanes))),
        tiles_(CeilDiv(std::ssize(kernel.lhs_rows), std::min(most_sums() / vectors_, kTileRows))),
        frame_(*this, kernel.unit()) {}

  Code Emit() {
    const Reg64 saved[] = {rbx, rbp, r12, r13, r14, r15};
    frame_.Take(static_cast<int>(8 * (kernel_.depth.size() + 1)), 8);  // For the loops' counters.
    const Xbyak::Address callers_rsp = qword[rsp + frame_.Take(8, 8)];
    Label prologue;
    Label body;
    jmp(prologue);
    L(body);
    mov(partial_, Argument(offsetof(ContractionArguments, partial_sums)));
    kernel_.rows_outer ? EmitAllTiles() : EmitStripLoop([&] { EmitAllTiles(); });
    mov(rsp, callers_rsp);
    for (int k = std::ssize(saved); k-- > 0;) pop(saved[k]);
    vzeroupper();
    ret();

    L(prologue);
    for (const Reg64& reg : saved) push(reg);
    mov(scratch_, rsp);
    frame_.EmitReservation();
    mov(callers_rsp, scratch_);
    jmp(body);
    frame_.EmitPool();
    EmitData();
    return Finish();
  }

 private:
  Xbyak::Address Argument(size_t offset) { return qword[arguments_ + offset]; }
  Xbyak::Address OperandBase(size_t k) {
    return Argument(offsetof(ContractionArguments, operands) + 8 * k);
  }
  // The table has, for each row, the byte offset into the lhs and then into each operand.
  size_t TableRowBytes() const { return 8 * (1 + kernel_.operands.size()); }
  Xbyak::Address TableEntry(int row, size_t column) {
    return qword[table_ + row * TableRowBytes() + 8 * column];
  }
  int element_bytes() const { return kernel_.type.bytes(); }
  int vector_bytes() const { return element_bytes() * kernel_.lanes; }
  bool is_wide() const { return kernel_.unit().has_masks(); }
  int narrow_lanes() const { return kNarrowUnit.bytes() / element_bytes(); }
  int panel_columns() const { return PanelColumns(kernel_.type); }
  int64_t panels() const { return CeilDiv(kernel_.columns, panel_columns()); }
  // A last vector that is at most half full takes half a register, which some CPUs run faster.
  int LanesOf(int vector) const {
    const bool is_half = kernel_.columns - vector * kernel_.lanes <= narrow_lanes();
    return is_half && !kernel_.codes ? narrow_lanes() : kernel_.lanes;
  }
  Xmm Register(int number, int vector) const {
    return Xmm(LanesOf(vector) == narrow_lanes() ? Xmm::YMM : Xmm::ZMM, number);
  }
  Xmm Sums(int row, int vector) const { return Register(vectors_ * row + vector, vector); }
  int most_sums() const { return is_wide() ? kMostVectors * kTileRows : kNarrowSums; }
  // The registers after the sums: the rhs' vectors, and then the lhs' element.
  Xmm Spare(int number, int vector) const { return Register(most_sums() + number, vector); }
  Xmm Factor(int vector) const {
    return Spare(is_wide() ? kMostVectors : kMostVectors - 1, vector);
  }
  int64_t RhsOffset(int vector) const {
    const int column = vector * kernel_.lanes;
    return column / panel_columns() * kernel_.panel_stride + column % panel_columns();
  }
  bool IsTail(int vector) const {
    return vector * kernel_.lanes + LanesOf(vector) > kernel_.columns;
  }
  int tail_bytes() const { return kernel_.columns % kernel_.lanes * element_bytes(); }
  int64_t rhs_bytes() const { return kernel_.rhs_type.bytes(); }

  void Advance(const Xbyak::Operand& pointer, int64_t bytes) {
    if (bytes == 0) return;
    if (bytes == static_cast<int32_t>(bytes)) return add(pointer, static_cast<int32_t>(bytes));
    mov(scratch_, bytes);
    add(pointer, scratch_);
  }

  template <typename Body>
  void EmitStripLoop(Body emit_body) {
    const Xbyak::Address strips_left = qword[rsp + 8 * kernel_.depth.size()];
    Label strip;
    mov(scratch_, kernel_.strips);
    mov(strips_left, scratch_);
    L(strip);
    emit_body();
    AdvanceStrips(1);
    dec(strips_left);
    jnz(strip);
  }

  void AdvanceStrips(int64_t count) {
    Advance(Argument(offsetof(ContractionArguments, rhs)),
            count * RhsOffset(vectors_) * rhs_bytes());
    for (size_t k = 0; k < kernel_.operands.size(); ++k) {
      const ContractionKernel::Operand& operand = kernel_.operands[k];
      if (operand.repeats_along_row) continue;
      Advance(OperandBase(k), count * vectors_ * kernel_.lanes * operand.type.bytes());
    }
    ForEachParameter([&](const Parameter& parameter, const Reg64&, size_t operand) {
      Advance(OperandBase(operand), count * panels() * PanelBytes(parameter));
    });
  }

  void EmitAllTiles() {
    lea(table_, ptr[rip + table_data_]);
    mov(prefetch_, Argument(offsetof(ContractionArguments, rhs)));
    Advance(prefetch_, kernel_.prefetch_distance);
    // Rows are shared out evenly, since a short tile cannot hide the latency of a multiply-add.
    const int64_t rows = std::ssize(kernel_.lhs_rows);
    EmitTiles(rows % tiles_, static_cast<int>(rows / tiles_) + 1);
    EmitTiles(tiles_ - rows % tiles_, static_cast<int>(rows / tiles_));
  }

  void EmitTiles(int64_t count, int height) {
    if (count == 0) return;
    Label tile;
    mov(tiles_left_, count);
    L(tile);
    if (kernel_.rows_outer) {
      LoadLhsRow(prefetch_, height - 1);
      Advance(prefetch_, kernel_.prefetch_distance);
      EmitStripLoop([&] { EmitTile(height); });
      AdvanceStrips(-kernel_.strips);
    } else {
      EmitTile(height);
    }
    Advance(table_, static_cast<int64_t>(height * TableRowBytes()));
    Advance(partial_, int64_t{height} * vectors_ * vector_bytes());
    dec(tiles_left_);
    jnz(tile);
  }

  void LoadLhsRow(const Reg64& to, int row) {
    mov(to, TableEntry(row, 0));
    add(to, Argument(offsetof(ContractionArguments, lhs)));
  }

  void EmitTile(int height) {
    for (int row = 0; row < height; ++row) LoadLhsRow(rows_[row], row);
    mov(rhs_, Argument(offsetof(ContractionArguments, rhs)));
    xor_(depth_.cvt32(), depth_.cvt32());
    if (is_wide() && IsTail(vectors_ - 1)) {
      mov(eax, (1 << tail_bytes() / 4) - 1);
      kmovw(tail_lanes_, eax);
    }
    ForEachVector(height, [&](const Xmm& sums, const Xbyak::Address& partial) {
      if (kernel_.resumes) return vmovaps(sums, partial);
      if (kernel_.starts_at_minus_zero)
        return vmovaps(sums, Splat(uint64_t{1} << (kernel_.type.bits - 1)));
      vxorps(sums, sums, sums);
    });
    kernel_.codes ? EmitDecodedSums(height) : EmitSums(height);
    if (kernel_.suspends) {
      ForEachVector(height, [&](const Xmm& sums, const Xbyak::Address& to) { vmovaps(to, sums); });
    } else {
      EmitEpilogue(height);
    }
  }

  template <typename Visitor>
  void ForEachVector(int height, Visitor visit) {
    for (int row = 0; row < height; ++row) {
      for (int vector = 0; vector < vectors_; ++vector) {
        visit(Sums(row, vector), ptr[partial_ + (vectors_ * row + vector) * vector_bytes()]);
      }
    }
  }

  // The epilogue's rows are too far apart for the hardware to guess, so each tile fetches those of
  // the next. It spreads that through its sums, since a burst would fill the queue of misses.
  void EmitSums(int height) {
    const bool prefetches =
        !kernel_.suspends &&
        std::ranges::any_of(kernel_.operands, &ContractionKernel::Operand::prefetch);
    const ContractionKernel::DepthAxis& axis = kernel_.depth[0];
    const int64_t stretch = axis.extent / height / kUnroll * kUnroll;
    if (!prefetches || kernel_.depth.size() > 1 || stretch == 0) {
      for (int row = 0; prefetches && row < height; ++row) {
        PrefetchRow(table_ + (height + row) * TableRowBytes());
      }
      return EmitDepthLoop(0, height);
    }
    const Xbyak::Address rows_left = qword[rsp];
    Label row;
    mov(rows_left, height);
    L(row);
    PrefetchRow(table_ + height * TableRowBytes());
    add(table_, static_cast<uint32_t>(TableRowBytes()));
    EmitInnerLoop({stretch, axis.lhs_stride, axis.rhs_stride}, height);
    dec(rows_left);
    jnz(row);
    sub(table_, static_cast<uint32_t>(height * TableRowBytes()));
    const int64_t rest = axis.extent - stretch * height;
    if (rest > 0) EmitInnerLoop({rest, axis.lhs_stride, axis.rhs_stride}, height);
  }

  void PrefetchRow(const Xbyak::RegExp& table_row) {
    for (size_t k = 0; k < kernel_.operands.size(); ++k) {
      if (!kernel_.operands[k].prefetch) continue;
      mov(scratch_, qword[table_row + 8 * (1 + k)]);
      add(scratch_, OperandBase(k));
      // Into L2, since rows a page apart would share a few sets of L1.
      const int bytes = kernel_.operands[k].type.bytes();
      for (int last = (kernel_.columns - 1) * bytes; last >= 0; last -= kLineBytes) {
        prefetcht1(ptr[scratch_ + last]);
      }
    }
  }

  // Leaves the pointers as far on as the axis' extent times its strides.
  void EmitDepthLoop(size_t level, int height) {
    const ContractionKernel::DepthAxis& axis = kernel_.depth[level];
    if (level + 1 == kernel_.depth.size())
      return kernel_.codes ? EmitGroup(axis, height) : EmitInnerLoop(axis, height);
    const ContractionKernel::DepthAxis& inner = kernel_.depth[level + 1];
    Label again;
    mov(scratch_, axis.extent);
    mov(qword[rsp + 8 * level], scratch_);
    L(again);
    EmitDepthLoop(level + 1, height);
    Advance(depth_, element_bytes() * (axis.lhs_stride - inner.extent * inner.lhs_stride));
    Advance(rhs_, rhs_bytes() * (axis.rhs_stride - inner.extent * inner.rhs_stride));
    dec(qword[rsp + 8 * level]);
    jnz(again);
  }

  void EmitInnerLoop(const ContractionKernel::DepthAxis& axis, int height) {
    // Steps become displacements, which have 32 bits.
    const bool is_far = std::max(std::abs(axis.lhs_stride), std::abs(axis.rhs_stride)) > (1 << 23);
    const int64_t unroll = is_far ? 1 : axis.extent <= kMaxFullUnroll ? axis.extent : kUnroll;
    const int64_t rounds = axis.extent / unroll;
    Label again;
    if (rounds > 1) {
      mov(rounds_left_, rounds);
      align(16);
    }
    L(again);
    EmitSteps(axis, unroll, height);
    if (rounds > 1) {
      dec(rounds_left_);
      jnz(again);
    }
    if (axis.extent % unroll != 0) EmitSteps(axis, axis.extent % unroll, height);
  }

  void EmitSteps(const ContractionKernel::DepthAxis& axis, int64_t count, int height) {
    // The turns of the inner loop share the prefetching.
    int64_t steps = kernel_.rows_outer ? kernel_.strips : tiles_;
    for (const ContractionKernel::DepthAxis& level : kernel_.depth) steps *= level.extent;
    const int64_t prefetched = CeilDiv(count * kernel_.prefetch_bytes, steps);
    const bool streams =
        kernel_.streams != Streams::kNone &&
        (panels() > 1 || height >= kLeastStreamRows || IsNarrowFloat(kernel_.rhs_type));
    const bool has_window = streams && kernel_.streams == Streams::kSeveral && panels() == 1;
    if (has_window) PrefetchNextWindow(count * panel_columns() * rhs_bytes());
    for (int64_t k = 0; k < count; ++k) {
      const int64_t rhs_offset = k * axis.rhs_stride * rhs_bytes();
      if (k * kLineBytes < prefetched) PrefetchAhead(k * kLineBytes);
      if (streams && !has_window && rhs_offset % kLineBytes == 0) PrefetchStreams(rhs_offset);
      for (int vector = 0; vector < vectors_; ++vector) {
        LoadRhs(vector, ptr[rhs_ + rhs_offset + RhsOffset(vector) * rhs_bytes()]);
      }
      for (int row = 0; row < height; ++row) {
        LoadLhs(ptr[rows_[row] + depth_ + element_bytes() * k * axis.lhs_stride]);
        for (int vector = 0; vector < vectors_; ++vector) MultiplyAdd(Sums(row, vector), vector);
      }
    }
    Advance(prefetch_, prefetched);
    Advance(depth_, element_bytes() * count * axis.lhs_stride);
    Advance(rhs_, rhs_bytes() * count * axis.rhs_stride);
  }

  // The rows of the lhs leave the last two row pointers free.
  template <typename Visitor>
  void ForEachParameter(Visitor visit) {
    if (!kernel_.codes) return;
    size_t operand = kernel_.operands.size();
    if (kernel_.codes->offsets) visit(*kernel_.codes->offsets, offsets_, operand++);
    if (kernel_.codes->scales) visit(*kernel_.codes->scales, scales_, operand);
  }
  static int64_t PanelBytes(const Parameter& parameter) {
    return parameter.panel_stride * parameter.type.bytes();
  }
  Xmm Words(int vector) const { return Register(most_sums() - 2 * vectors_ + vector, vector); }
  // A group's offsets, or without any its weights. Then its scales.
  Xmm Parameters(int vector) const { return Register(most_sums() - vectors_ + vector, vector); }
  // The offsets leave registers for only two vectors of weights at a time.
  Xmm Weights(int vector) const {
    return kernel_.codes->offsets ? Spare(vector % 2, vector) : Parameters(vector);
  }

  void LoadParameter(const Xmm& to, const Parameter& parameter, const Reg64& row, int vector) {
    const int column = vector * kernel_.lanes;
    LoadWidened(to, parameter.type,
                ptr[row + column / kPanelColumns * PanelBytes(parameter) +
                    column % kPanelColumns * parameter.type.bytes()]);
  }

  // The registers sum one group at a time, and the totals wait in memory.
  void EmitDecodedSums(int height) {
    ForEachVector(height, [&](const Xmm& sums, const Xbyak::Address& to) { vmovaps(to, sums); });
    ForEachParameter([&](const Parameter&, const Reg64& row, size_t operand) {
      mov(row, OperandBase(operand));
    });
    EmitDepthLoop(0, height);
    ForEachVector(height,
                  [&](const Xmm& sums, const Xbyak::Address& from) { vmovaps(sums, from); });
  }

  void PrefetchPanels(const Reg64& row, int64_t panel_bytes) {
    const int64_t strip_bytes = panels() * panel_bytes;
    for (int64_t panel = 0; panel < panels(); ++panel) {
      prefetcht1(ptr[row + panel * panel_bytes +
                     (strip_bytes <= kWindowBytes ? strip_bytes : kCodeDistance)]);
    }
  }

  void EmitGroup(const ContractionKernel::DepthAxis& axis, int height) {
    const ContractionKernel::Codes& codes = *kernel_.codes;
    for (int vector = 0; codes.offsets && vector < vectors_; ++vector)
      LoadParameter(Parameters(vector), *codes.offsets, offsets_, vector);
    ForEachVector(height,
                  [&](const Xmm& sums, const Xbyak::Address&) { vxorps(sums, sums, sums); });
    const int per_word = 32 / codes.bits;
    Label word;
    mov(rounds_left_, axis.extent / per_word);
    L(word);
    PrefetchPanels(rhs_, kernel_.panel_stride * rhs_bytes());
    for (int step = 0; step < per_word; ++step) {
      const int64_t lhs_offset = element_bytes() * step * axis.lhs_stride;
      if (height == 1) LoadLhs(ptr[rows_[0] + depth_ + lhs_offset]);
      const int together = codes.offsets ? 2 : vectors_;
      for (int first = 0; first < vectors_; first += together) {
        const int end = std::min(first + together, vectors_);
        codes.offsets ? DecodeWithOffsets(step, first, end) : DecodeByExponent(step);
        for (int row = 0; row < height; ++row) {
          if (height > 1) LoadLhs(ptr[rows_[row] + depth_ + lhs_offset]);
          for (int vector = first; vector < end; ++vector)
            vfmadd231ps(Sums(row, vector), Factor(vector), Weights(vector));
        }
      }
    }
    Advance(depth_, element_bytes() * per_word * axis.lhs_stride);
    Advance(rhs_, kLineBytes);
    dec(rounds_left_);
    jnz(word);

    for (int vector = 0; codes.scales && vector < vectors_; ++vector)
      LoadParameter(Parameters(vector), *codes.scales, scales_, vector);
    ForEachVector(height, [&](const Xmm& sums, const Xbyak::Address& total) {
      codes.scales ? vfmadd213ps(sums, Parameters(sums.getIdx() % vectors_), total)
                   : vaddps(sums, sums, total);
      vmovaps(total, sums);
    });
    ForEachParameter([&](const Parameter& parameter, const Reg64& row, size_t) {
      PrefetchPanels(row, PanelBytes(parameter));
      Advance(row, kPanelColumns * parameter.type.bytes());
    });
  }

  // A code is masked where it lies, and so converts to its value times a power of two. The
  // multiply-add that takes off its offset undoes that, which saves a shift. The last code would
  // have the sign bit, so that one is shifted.
  void DecodeWithOffsets(int step, int first, int end) {
    const ContractionKernel::Codes& codes = *kernel_.codes;
    const int shift = step * codes.bits;
    const bool is_last = shift + codes.bits == 32;
    const bool is_scaled = shift > 0 && !is_last;
    const Xmm unit = Spare(2, 0);
    if (is_scaled && first == 0)
      vmovaps(unit, Splat(std::bit_cast<uint32_t>(std::ldexp(1.0F, -shift))));
    // Each instruction for all the vectors in turn is faster than each vector in turn.
    for (int vector = first; vector < end; ++vector) {
      if (step == 0) vmovups(Words(vector), ptr[rhs_ + RhsOffset(vector) * rhs_bytes()]);
      is_last ? vpsrld(Weights(vector), Words(vector), static_cast<uint8_t>(shift))
              : And(Weights(vector), Words(vector), Splat(((1U << codes.bits) - 1) << shift));
    }
    for (int vector = first; vector < end; ++vector) vcvtdq2ps(Weights(vector), Weights(vector));
    for (int vector = first; vector < end; ++vector) {
      const Xmm weights = Weights(vector);
      const auto subtract = [&](const Xbyak::Operand& value) {
        is_scaled ? vfmsub213ps(weights, unit, value) : vsubps(weights, weights, value);
      };
      if (codes.centre == 0) {
        subtract(Parameters(vector));
      } else {
        subtract(Splat(std::bit_cast<uint32_t>(codes.centre)));
        vsubps(weights, weights, Parameters(vector));
      }
    }
  }

  // With no offsets there is no need to convert. The words wait in registers with
  // their exponents all ones. One mask then keeps a code at bit p of the fraction, and the exponent
  // of 2^(23 - p), which makes the float 2^(23 - p) + code. Codes above the fraction are shifted
  // down.
  void DecodeByExponent(int step) {
    constexpr int kFractionBits = FindFloatFormat(kF32)->fraction_bits;
    const ContractionKernel::Codes& codes = *kernel_.codes;
    const int in_fraction = kFractionBits / codes.bits;
    const int place = step % in_fraction * codes.bits;
    const Xmm mask = Spare(0, 0);
    const Xmm bias = Spare(1, 0);
    if (place == 0) vmovaps(mask, Splat(UINT32_MAX << kFractionBits));
    for (int vector = 0; place == 0 && vector < vectors_; ++vector) {
      const Xmm words = Words(vector);
      vmovups(words, ptr[rhs_ + RhsOffset(vector) * rhs_bytes()]);
      if (step > 0) vpsrld(words, words, static_cast<uint8_t>(step * codes.bits));
      is_wide() ? vpord(words, words, mask) : vpor(words, words, mask);
    }
    const float power = std::ldexp(1.0F, kFractionBits - place);
    vmovaps(mask, Splat(std::bit_cast<uint32_t>(power) | ((1U << codes.bits) - 1) << place));
    vmovaps(bias, Splat(std::bit_cast<uint32_t>(power + codes.centre)));
    for (int vector = 0; vector < vectors_; ++vector) And(Weights(vector), Words(vector), mask);
    for (int vector = 0; vector < vectors_; ++vector)
      vsubps(Weights(vector), Weights(vector), bias);
  }

  void And(const Xmm& to, const Xmm& a, const Xbyak::Operand& b) {
    is_wide() ? vpandd(to, a, b) : vpand(to, a, b);
  }

  void LoadLhs(const Xbyak::Address& from) {
    if (kernel_.lhs_fills_lanes) return vmovups(Factor(0), from);
    if (kernel_.type != kF64) return vbroadcastss(Factor(0), from);
    const int number = Factor(0).getIdx();
    vbroadcastsd(Factor(0).isZMM() ? Xbyak::Zmm(number) : Xbyak::Ymm(number), from);
  }

  void MultiplyAdd(const Xmm& sums, int vector) {
    if (kernel_.type == kF32) return vfmadd231ps(sums, Factor(vector), Spare(vector, vector));
    if (kernel_.type == kF64) return vfmadd231pd(sums, Factor(vector), Spare(vector, vector));
    const Xmm products = Spare(is_wide() ? kMostVectors + 1 : vectors_, vector);
    vpmaddwd(products, Factor(vector), Spare(vector, vector));
    vpaddd(sums, sums, products);
  }

  // Makes several streams of one panel. While the rhs crosses an aligned window, `bytes` a round,
  // each line of the round fetches from its own part of the next window.
  void PrefetchNextWindow(int64_t bytes) {
    const auto parts = std::bit_ceil(static_cast<unsigned>(CeilDiv(bytes, kLineBytes)));
    mov(scratch_, rhs_);
    and_(scratch_, kWindowBytes - 1);
    mov(prefetch_, rhs_);
    sub(prefetch_, scratch_);
    shr(scratch_, std::countr_zero(parts));
    for (size_t part = 0; part < parts; ++part) {
      prefetcht1(ptr[prefetch_ + scratch_ + kWindowBytes + part * kWindowBytes / parts]);
    }
  }

  void PrefetchStreams(int64_t offset) {
    for (int64_t panel = 0; panel < panels(); ++panel) {
      const int64_t start = panel * kernel_.panel_stride * rhs_bytes();
      prefetcht1(ptr[rhs_ + start + offset + kStreamDistance / panels()]);
    }
  }

  void PrefetchAhead(int64_t offset) {
    const int64_t streams = kernel_.rows_outer ? 1 : panels();
    const bool is_needed_soon = kernel_.prefetch_distance < kernel_.prefetch_bytes;
    for (int64_t stream = 0; stream < streams; ++stream) {
      const auto line = ptr[prefetch_ + offset + stream * kernel_.panel_stride * rhs_bytes()];
      is_needed_soon ? prefetcht0(line) : prefetcht1(line);
    }
  }

  void LoadWidened(const Xmm& to, ElementType type, const Xbyak::Address& from) {
    if (type == kF16) return vcvtph2ps(to, from);
    if (type != kBF16) return vmovups(to, from);
    vpmovzxwd(to, from);
    vpslld(to, to, 16);
  }

  void LoadRhs(int vector, const Xbyak::Address& from) {
    const Xmm to = Spare(vector, vector);
    if (IsNarrowFloat(kernel_.rhs_type)) return LoadWidened(to, kernel_.rhs_type, from);
    if (!IsTail(vector)) return vmovups(to, from);
    if (is_wide()) return vmovups(to | tail_lanes_ | T_z, from);
    vmovups(to, ptr[rip + tail_mask_data_]);  // No register is free for the mask here.
    vmaskmovps(to, to, from);
  }

  // The registers of the sums' loop are free by now, and hold the operands' addresses.
  void EmitEpilogue(int height) {
    const Reg64 gprs[] = {r8, r9, r10, r12, r13, rhs_, depth_};
    const size_t count = kernel_.operands.size();
    vec::EmitProgram(*this, frame_, BuildEpilogue(kernel_, height), gprs,
                     [&](const vec::Cursor& cursor) {
                       const size_t k = cursor.pointer % count;
                       mov(rax, OperandBase(k));
                       if (kernel_.operands[k].is_shared_by_rows()) return;
                       add(rax, TableEntry(static_cast<int>(cursor.pointer / count), 1 + k));
                     });
  }

  Xbyak::Address Splat(uint64_t bits) {
    auto found = std::ranges::find(splats_, bits, &SplatData::bits);
    return ptr[rip + (found != splats_.end() ? *found : splats_.emplace_back(bits)).label];
  }

  void EmitData() {
    align(vector_bytes());
    for (SplatData& splat : splats_) {
      L(splat.label);
      for (int lane = 0; lane < kernel_.lanes; ++lane) db(splat.bits, element_bytes());
    }
    L(tail_mask_data_);
    for (int byte = 0; byte < vector_bytes(); byte += 4) {
      dd(byte < tail_bytes() ? UINT32_MAX : 0);
    }
    L(table_data_);
    const size_t rows = kernel_.lhs_rows.size();
    for (size_t row = 0; row < rows; ++row) {
      dq(element_bytes() * kernel_.lhs_rows[row]);
      for (const auto& operand : kernel_.operands)
        dq(operand.type.bytes() * operand.row_offsets[row]);
    }
    // For the last tile to prefetch: the rows of the next box, or the first of the next strip.
    for (size_t row = 0; row < kTileRows; ++row) {
      dq(0);
      for (const auto& operand : kernel_.operands) {
        const Dims& offsets = operand.row_offsets;
        const int64_t next =
            kernel_.rows_outer ? offsets.back() + offsets[1 % rows] : kernel_.columns;
        dq(operand.type.bytes() * (offsets[row % rows] + next));
      }
    }
  }

  struct SplatData {
    explicit SplatData(uint64_t value) : bits(value) {}
    uint64_t bits;
    Label label;
  };

  const ContractionKernel& kernel_;
  const int vectors_;
  const int64_t tiles_;
  vec::StackFrame frame_;
  std::deque<SplatData> splats_;
  Label tail_mask_data_;
  Label table_data_;

  // The tile takes every register, so they are named here once.
  const Xbyak::Opmask tail_lanes_ = k1;
  const Reg64 rows_[kTileRows] = {r8, r9, r10, r11, r12, r13};
  const Reg64 offsets_ = rows_[kMostDecodingRows];
  const Reg64 scales_ = rows_[kMostDecodingRows + 1];
  const Reg64 arguments_ = rdi;
  const Reg64 rhs_ = rsi;
  const Reg64 depth_ = rdx;  // In bytes, from each row's start.
  const Reg64 rounds_left_ = rcx;
  const Reg64 scratch_ = rax;
  const Reg64 prefetch_ = rbx;
  const Reg64 table_ = rbp;
  const Reg64 tiles_left_ = r14;
  const Reg64 partial_ = r15;
};

}  // namespace

Code Compile(const ContractionKernel& kernel) { return ContractionEmitter(kernel).Emit(); }

}  // namespace runir::jit
