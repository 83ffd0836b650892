#include "src/plan/passes/arena.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "runtime/dims.h"
#include "runtime/error.h"
#include "runtime/memory.h"

namespace runir::plan {
namespace {

constexpr int64_t kLine = kCacheLine;
// Arrays from this size up get a spare page, to be staggered in.
constexpr int64_t kStaggeredBytes = 32 << 10;
constexpr int kGapsToCompare = 8;
constexpr int64_t kMaxArenaBytes = int64_t{1} << 56;

int64_t ReservedBytes(const ArenaRequest& request) {
  if (request.bytes > kMaxArenaBytes) return kMaxArenaBytes + 1;
  const int64_t bytes = RoundUp(std::max<int64_t>(request.bytes, 1), kLine);
  return bytes >= kStaggeredBytes ? bytes + kPageBytes : bytes;
}

// Hands out offsets in the order in which the steps will need them.
class Allocator {
 public:
  int64_t size() const { return size_; }

  int64_t Take(int64_t bytes) {
    auto gap = ChooseGap(bytes);
    if (gap == gaps_.end() && !gaps_.empty() && EndOf(*gaps_.rbegin()) == size_) --gap;
    const int64_t offset = gap == gaps_.end() ? size_ : gap->first;
    if (gap != gaps_.end()) {
      const Gap whole = Remove(gap);
      if (whole.bytes > bytes) Insert(offset + bytes, {whole.bytes - bytes, whole.freed_at});
    }
    size_ = std::max(size_, offset + bytes);
    if (size_ > kMaxArenaBytes) FailAt(ErrorKind::kLimit, {}, "the tensors need too much memory");
    return offset;
  }

  void Release(int64_t offset, int64_t bytes, int32_t step) {
    if (const auto next = gaps_.find(offset + bytes); next != gaps_.end()) {
      bytes += Remove(next).bytes;
    }
    const auto next = gaps_.lower_bound(offset);
    if (next != gaps_.begin() && EndOf(*std::prev(next)) == offset) {
      const int64_t before = Remove(std::prev(next)).bytes;
      offset -= before;
      bytes += before;
    }
    Insert(offset, {bytes, step});
  }

 private:
  struct Gap {
    int64_t bytes;
    int32_t freed_at;
  };
  using Gaps = std::map<int64_t, Gap>;

  static int64_t EndOf(const Gaps::value_type& gap) { return gap.first + gap.second.bytes; }

  // Of the gaps that fit about as well as the best, the one most likely to be still in cache.
  Gaps::iterator ChooseGap(int64_t bytes) {
    auto chosen = gaps_.end();
    const auto best = by_size_.lower_bound({bytes, 0});
    auto it = best;
    for (int i = 0; i < kGapsToCompare && it != by_size_.end(); ++i, ++it) {
      if (it->first > best->first + best->first / 4) break;
      const auto gap = gaps_.find(it->second);
      if (chosen == gaps_.end() || gap->second.freed_at > chosen->second.freed_at) chosen = gap;
    }
    return chosen;
  }

  void Insert(int64_t offset, Gap gap) {
    gaps_.emplace(offset, gap);
    by_size_.emplace(gap.bytes, offset);
  }

  Gap Remove(Gaps::iterator it) {
    const Gap gap = it->second;
    by_size_.erase({gap.bytes, it->first});
    gaps_.erase(it);
    return gap;
  }

  Gaps gaps_;
  std::set<std::pair<int64_t, int64_t>> by_size_;
  int64_t size_ = 0;
};

}  // namespace

int64_t PlanArena(std::span<ArenaRequest> requests) {
  std::vector<int32_t> by_start(requests.size());
  std::iota(by_start.begin(), by_start.end(), 0);
  std::vector<int32_t> by_end = by_start;
  std::ranges::stable_sort(by_start, {}, [&](int32_t i) {
    return std::pair(requests[i].first_step, -requests[i].bytes);
  });
  std::ranges::stable_sort(by_end, {}, [&](int32_t i) { return requests[i].last_step; });

  Allocator allocator;
  auto ending = by_end.begin();
  for (const int32_t i : by_start) {
    for (; requests[*ending].last_step < requests[i].first_step; ++ending) {
      const ArenaRequest& dead = requests[*ending];
      allocator.Release(dead.offset, ReservedBytes(dead), dead.last_step);
    }
    requests[i].offset = allocator.Take(ReservedBytes(requests[i]));
  }

  int64_t staggered = 0;
  for (const int32_t i : by_start) {
    if (ReservedBytes(requests[i]) < kStaggeredBytes) continue;
    requests[i].offset += (StaggerInPage(staggered++) - requests[i].offset) & (kPageBytes - 1);
  }
  return allocator.size();
}

void VerifyArena(std::span<const ArenaRequest> requests) {
  std::vector<ArenaRequest> by_start(requests.begin(), requests.end());
  std::ranges::sort(by_start, {}, &ArenaRequest::first_step);
  std::vector<ArenaRequest> live;
  for (const ArenaRequest& next : by_start) {
    std::erase_if(live, [&](const ArenaRequest& old) { return old.last_step < next.first_step; });
    for (const ArenaRequest& old : live) {
      if (old.offset < next.offset + next.bytes && next.offset < old.offset + old.bytes) {
        FailInternal("the arrays at {} and {} overlap", old.offset, next.offset);
      }
    }
    live.push_back(next);
  }
}

}  // namespace runir::plan
