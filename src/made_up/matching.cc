#include "src/made_up/matching.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/element_bits.h"
#include "runtime/memory.h"

namespace runir::made_up {
namespace {

using Agreement = Reading::Agreement;
using WeightLink = Reading::Link;
using Places = std::vector<int>;  // Positions in a HeldWeights.

// The share of the weights that must keep their order, for the definitions to count as evidence.
constexpr double kLeastShareInOrder = 0.75;
// A pass that sorts the definitions anew moves more of them than this, and a fault fewer.
constexpr double kMostShareSwapped = 0.35;
constexpr size_t kMostPairsAligned = 1 << 24;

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

// What weights must share to be taken for each other, from the least to the most.
auto SizeOf(const HeldWeight& held) {
  return std::pair(held.type.signless().ToString(), ElementCount(held.shape));
}
auto SizeAndKindOf(const HeldWeight& held) { return std::pair(SizeOf(held), held.weight.kind); }
using WeightType = std::pair<std::string, Dims>;
WeightType TypeOf(const HeldWeight& held) { return {SizeOf(held).first, held.shape}; }

// Whether no transpose could have led from one shape to the other.
bool RulesOutTranspose(const Dims& from, const Dims& to) {
  const Dims extents = WithoutUnitAxes(from);
  return extents == WithoutUnitAxes(to) &&
         std::set(extents.begin(), extents.end()).size() == extents.size();
}

template <typename KeyOf>
auto GroupBy(const HeldWeights& weights, const Places& places, KeyOf key_of) {
  std::map<decltype(key_of(weights[0])), Places> groups;
  for (const int place : places) groups[key_of(weights[place])].push_back(place);
  return groups;
}

Places InOrderOfUse(const HeldWeights& weights, Places places) {
  std::ranges::stable_sort(places, {}, [&](int place) { return weights[place].weight.use_order; });
  return places;
}

Places Reversed(Places places) {
  std::ranges::reverse(places);
  return places;
}

bool IsMonotonic(const Places& places) {
  return std::ranges::is_sorted(places) || std::ranges::is_sorted(places, std::greater());
}

// The positions of a longest increasing subsequence.
Places LongestIncreasing(const Places& values) {
  Places ends;  // For each length, the position of the least value that ends such a subsequence.
  Places previous(values.size());
  for (int position = 0; position < std::ssize(values); ++position) {
    const auto end = std::ranges::lower_bound(ends, values[position], {},
                                              [&](int other) { return values[other]; });
    previous[position] = end == ends.begin() ? -1 : end[-1];
    end == ends.end() ? ends.push_back(position) : void(*end = position);
  }
  Places chain;
  for (int at = ends.empty() ? -1 : ends.back(); at >= 0; at = previous[at]) chain.push_back(at);
  return Reversed(chain);
}

class WeightMatcher {
 public:
  WeightMatcher(const HeldWeights& from, const HeldWeights& to) : from_(from), to_(to) {
    LinkByName();
    by_use_ = by_name_;
    LinkByUse(SizeAndKindOf, by_use_);
    LinkByUse(SizeOf, by_use_);
  }

  Matching Match() && {
    const bool is_forward = HaveSameTypes(earlier_, later_);
    const bool is_reversed = HaveSameTypes(earlier_, Reversed(later_));
    if (is_forward || is_reversed) {
      MatchInPlace(is_forward ? later_ : Reversed(later_), is_forward && is_reversed);
    } else if (!MatchAroundMoves(/*is_reversed=*/false) && !MatchAroundMoves(true)) {
      Add(by_use_, KeepsOrderInEachType() ? Agreement::kIsSameness : Agreement::kSettlesNothing);
      matching_.is_complete = UsesAreEvidence();
    }
    AddWithoutTransposes(matching_.readings.front());
    AddWithCopies(matching_.readings.front());
    return std::move(matching_);
  }

 private:
  // A lowering may add a transpose of a weight that it has at most reshaped, which the uses would
  // take for one that was folded before.
  void AddWithoutTransposes(Reading reading) {
    for (size_t place = 0; place < to_.size(); ++place) {
      WeightLink& link = reading.links[place];
      if (link.from < 0) continue;
      const Dims from = WithoutUnitAxes(from_[link.from].shape);
      const Dims to = WithoutUnitAxes(to_[place].shape);
      link.is_raw = link.is_raw || from == to || !std::ranges::is_permutation(from, to);
    }
    Add(std::move(reading.links), reading.agreement);
  }

  // Folding a reshape of a weight that has other uses leaves a copy beside it. Among weights of one
  // size whose shapes tell them apart, a new shape is taken for a copy of the one used just before.
  void AddWithCopies(Reading reading) {
    auto sources = GroupBy(from_, earlier_, SizeOf);
    for (const auto& [size, places] : GroupBy(to_, InOrderOfUse(to_, later_), SizeOf)) {
      const auto by_type = GroupBy(from_, sources[size], TypeOf);
      if (places.size() <= sources[size].size() || by_type.size() != sources[size].size() ||
          by_type.empty()) {
        continue;
      }
      int source = InOrderOfUse(from_, sources[size]).front();
      for (const int place : places) {
        if (const auto same = by_type.find(TypeOf(to_[place])); same != by_type.end())
          source = same->second.front();
        reading.links[place] = {source, /*is_raw=*/true};
      }
    }
    Add(std::move(reading.links), reading.agreement);
  }

  // A pass may drop names or give them, but a weight with another name is another weight.
  void LinkByName() {
    std::map<std::pair<std::string, std::pair<std::string, int64_t>>, int> named;
    for (int place = 0; place < std::ssize(from_); ++place) {
      if (!from_[place].name.empty())
        named.try_emplace({from_[place].name, SizeOf(from_[place])}, place);
    }
    by_name_.resize(to_.size());
    std::map<std::string, bool> is_linked;
    for (int place = 0; place < std::ssize(to_); ++place) {
      const auto same = named.find({to_[place].name, SizeOf(to_[place])});
      if (same == named.end()) {
        later_.push_back(place);
      } else {
        by_name_[place] = {same->second, /*is_raw=*/true};
        is_linked[to_[place].name] = true;
      }
    }
    for (int place = 0; place < std::ssize(from_); ++place) {
      if (!is_linked[from_[place].name]) earlier_.push_back(place);
    }
    const auto was_named = [&](int place) { return !from_[place].name.empty(); };
    const auto is_named = [&](int place) { return !to_[place].name.empty(); };
    if (std::ranges::any_of(earlier_, was_named) && std::ranges::any_of(later_, is_named)) {
      std::erase_if(earlier_, was_named);
      std::erase_if(later_, is_named);
    }
  }

  // Among the weights that have no link yet.
  template <typename KeyOf>
  void LinkByUse(KeyOf key_of, std::vector<WeightLink>& links) const {
    std::vector<bool> is_taken(from_.size());
    for (const WeightLink& link : links) {
      if (link.from >= 0) is_taken[link.from] = true;
    }
    Places earlier = InOrderOfUse(from_, earlier_);
    Places later = InOrderOfUse(to_, later_);
    std::erase_if(earlier, [&](int place) { return is_taken[place]; });
    std::erase_if(later, [&](int place) { return links[place].from >= 0; });
    auto sources = GroupBy(from_, earlier, key_of);
    for (const auto& [key, places] : GroupBy(to_, later, key_of)) {
      for (size_t index = 0; index < std::min(places.size(), sources[key].size()); ++index) {
        links[places[index]].from = sources[key][index];
      }
    }
  }

  bool HaveSameTypes(const Places& earlier, const Places& later) const {
    return std::ranges::equal(earlier, later,
                              [&](int a, int b) { return TypeOf(from_[a]) == TypeOf(to_[b]); });
  }

  // By the type that the uses say each had, and the one that it has.
  std::map<std::pair<WeightType, WeightType>, Places> ByChangeOfType(const Places& places) const {
    std::map<std::pair<WeightType, WeightType>, Places> groups;
    for (const int place : places) {
      const int source = by_use_[place].from;
      if (source >= 0) groups[{TypeOf(from_[source]), TypeOf(to_[place])}].push_back(place);
    }
    return groups;
  }

  std::vector<WeightLink> InTurn(const Places& later, bool is_raw) const {
    std::vector<WeightLink> links = by_name_;
    for (size_t index = 0; index < later.size(); ++index)
      links[later[index]] = {earlier_[index], is_raw};
    return links;
  }

  // The definitions have the same types in turn. If they also have in reverse, as canonicalizers
  // have left them, that may be what happened.
  void MatchInPlace(const Places& later, bool is_palindrome) {
    const std::vector<WeightLink> links = InTurn(later, /*is_raw=*/true);
    Add(links, Agreement::kIsSameness);
    // A square weight that has lost its transpose looks just like one that it was folded into.
    Add(InTurn(later, /*is_raw=*/false), Agreement::kSettlesNothing);
    if (is_palindrome) Add(InTurn(Reversed(later), /*is_raw=*/true), Agreement::kSettlesNothing);
    Add(by_use_, AgreementByUse(links));
  }

  // Most definitions have kept their order, and the uses tell where the others went. But the
  // weights of a type go by their definitions if that leaves each where it was among all the rest.
  bool MatchAroundMoves(bool is_reversed) {
    Places later = is_reversed ? Reversed(later_) : later_;
    std::erase_if(later, [&](int place) { return by_use_[place].from < 0; });
    Places sources;
    for (const int place : later) sources.push_back(by_use_[place].from);
    const Places anchors = LongestIncreasing(sources);
    // Two in reverse are just as well a swap.
    if ((is_reversed && anchors.size() <= 2) ||
        anchors.size() < kLeastShareInOrder * sources.size() ||
        anchors.size() < LongestIncreasing(Reversed(sources)).size()) {
      return false;
    }
    std::vector<WeightLink> links = by_use_;
    size_t in_place = 0;
    for (const auto& [types, places] : ByChangeOfType(later)) {
      if (const Places sorted = SourcesInPlace(places, later, anchors); !sorted.empty()) {
        for (size_t index = 0; index < places.size(); ++index)
          links[places[index]] = {sorted[index], types.first == types.second};
        in_place += places.size();
      }
    }
    Add(links, Agreement::kIsSameness);
    for (const int place : later) links[place].is_raw = false;
    Add(links, Agreement::kIsSameness);
    Add(by_use_, AgreementByUse(links));
    if (in_place == later.size()) return true;
    // A weight that is hoisted changes its place among the uses too.
    const std::vector<WeightLink> fewest = ByFewestMoves(later);
    Add(fewest, Agreement::kIsSameness);
    matching_.is_complete =
        UsesAreEvidence() &&
        std::ranges::equal(fewest, links, {}, &WeightLink::from, &WeightLink::from);
    return true;
  }

  // Aligns the two lists of types by a longest common subsequence, which the uses choose among.
  // What is left has moved, and is paired in turn.
  std::vector<WeightLink> ByFewestMoves(const Places& later) const {
    if (earlier_.size() * later.size() > kMostPairsAligned) return by_name_;
    const auto gain = [&](size_t row, size_t column) {
      const HeldWeight& from = from_[earlier_[row]];
      const HeldWeight& to = to_[later[column]];
      if (by_use_[later[column]].from == earlier_[row]) return 3;
      return from.type == to.type && from.shape == to.shape ? 2 : -1;
    };
    std::vector best(earlier_.size() + 1, Places(later.size() + 1));
    for (size_t row = earlier_.size(); row-- > 0;) {
      for (size_t column = later.size(); column-- > 0;) {
        best[row][column] = std::max({best[row + 1][column], best[row][column + 1],
                                      best[row + 1][column + 1] + gain(row, column)});
      }
    }
    std::vector<WeightLink> links = by_name_;
    for (size_t row = 0, column = 0; row < earlier_.size() && column < later.size();) {
      if (best[row][column] == best[row + 1][column + 1] + gain(row, column)) {
        links[later[column++]].from = earlier_[row++];
      } else {
        ++(best[row][column] == best[row + 1][column] ? row : column);
      }
    }
    LinkByUse(SizeAndKindOf, links);
    LinkByUse(SizeOf, links);
    return links;
  }

  // The sources of `places`, which have one type, in the order of their definitions. Empty unless
  // each then has as many anchors of other types before it as its source has.
  Places SourcesInPlace(const Places& places, const Places& later, const Places& anchors) const {
    Places sorted;
    for (const int place : places) sorted.push_back(by_use_[place].from);
    std::ranges::sort(sorted);
    Places anchor_sources;  // Ascending.
    size_t next = 0;
    auto anchor = anchors.begin();
    Places anchors_before;
    for (int position = 0; position < std::ssize(later); ++position) {
      const bool is_anchor = anchor != anchors.end() && *anchor == position;
      anchor += is_anchor;
      if (next < places.size() && later[position] == places[next]) {
        anchors_before.push_back(std::ssize(anchor_sources));
        ++next;
      } else if (is_anchor) {
        anchor_sources.push_back(by_use_[later[position]].from);
      }
    }
    for (size_t index = 0; index < sorted.size(); ++index) {
      const auto before =
          std::ranges::lower_bound(anchor_sources, sorted[index]) - anchor_sources.begin();
      if (before != anchors_before[index]) return {};
    }
    return sorted;
  }

  // What it means if the versions agree by the uses, and not by the definitions' `links`. Passes
  // sort and reverse the constants of one block at a time.
  Agreement AgreementByUse(const std::vector<WeightLink>& links) const {
    const auto is_swapped = [&](int place) { return links[place].from != by_use_[place].from; };
    const auto block_of = [](const HeldWeight& held) { return held.op->parent; };
    for (const auto& [block, places] : GroupBy(to_, later_, block_of)) {
      const auto swapped = std::ranges::count_if(places, is_swapped);
      if (swapped == 0) continue;
      int changes_of_type = 0;
      for (size_t index = 1; index < places.size(); ++index) {
        changes_of_type += TypeOf(to_[places[index]]) != TypeOf(to_[places[index - 1]]);
      }
      if (changes_of_type < 2 || IsMonotonic(InOrderOfUse(to_, places)) ||
          swapped > kMostShareSwapped * places.size()) {
        return Agreement::kSettlesNothing;
      }
    }
    return std::ranges::any_of(later_, is_swapped) ? Agreement::kShowsSwap
                                                   : Agreement::kSettlesNothing;
  }

  // Whether the weights that had one type, and have one, are still in their order or in its
  // reverse. For two, the reverse is a swap, unless the pass has reversed more.
  bool KeepsOrderInEachType() const {
    size_t longest_reversed = 0;
    for (const auto& [types, places] : ByChangeOfType(later_)) {
      Places sources;
      for (const int place : places) sources.push_back(by_use_[place].from);
      if (!IsMonotonic(sources)) return false;
      if (!std::ranges::is_sorted(sources))
        longest_reversed = std::max(longest_reversed, sources.size());
    }
    return longest_reversed != 2;
  }

  // Whether the weights are used in the same order and in the same shapes as before. One that is
  // alone in its size, and has kept its extents, needs no such evidence.
  bool UsesAreEvidence() const {
    const auto sizes = GroupBy(to_, later_, SizeOf);
    Places orders;
    for (const int place : InOrderOfUse(to_, later_)) {
      if (by_use_[place].from < 0) continue;
      const Weight& source = from_[by_use_[place].from].weight;
      const Weight& weight = to_[place].weight;
      const bool is_alone = sizes.at(SizeOf(to_[place])).size() == 1;
      if (is_alone &&
          WithoutUnitAxes(from_[by_use_[place].from].shape) == WithoutUnitAxes(to_[place].shape))
        continue;
      if (WithoutUnitAxes(source.folded_shape) != WithoutUnitAxes(weight.folded_shape))
        return false;
      if (is_alone) continue;
      if (source.use_order < 0 || weight.use_order < 0) return false;
      orders.push_back(static_cast<int>(source.use_order));
    }
    return std::ranges::is_sorted(orders);
  }

  // Unless an earlier reading gives the same data.
  void Add(std::vector<WeightLink> links, Agreement agreement) {
    for (size_t place = 0; place < links.size(); ++place) {
      WeightLink& link = links[place];
      if (link.from < 0) continue;
      const prim::Layout& from = from_[link.from].weight.positions;
      const prim::Layout& to = to_[place].weight.positions;
      link.is_raw = link.is_raw || from == to || (from.IsContiguous() && to.IsContiguous()) ||
                    RulesOutTranspose(from_[link.from].shape, to_[place].shape);
    }
    if (std::ranges::count(matching_.readings, links, &Reading::links) > 0) return;
    matching_.readings.push_back({agreement, std::move(links)});
  }

  const HeldWeights& from_;
  const HeldWeights& to_;
  Places earlier_;  // Those of `from_` and of `to_` that no name links.
  Places later_;
  std::vector<WeightLink> by_name_;
  std::vector<WeightLink> by_use_;
  Matching matching_;
};

}  // namespace

HeldWeights Hold(const DataMaker& data_maker, std::span<const lower::MissingData> constants) {
  HeldWeights weights;
  for (const lower::MissingData& constant : constants) {
    weights.push_back({constant.op, NameOf(constant), constant.type, constant.shape,
                       data_maker.WeightOf(constant), data_maker.MakeConstant(constant)});
  }
  std::ranges::stable_sort(weights, {}, [](const HeldWeight& held) { return held.op->offset; });
  return weights;
}

Matching MatchWeights(const HeldWeights& from, const HeldWeights& to) {
  return WeightMatcher(from, to).Match();
}

WeightData CarryOver(const HeldWeights& from, const HeldWeights& to, const Reading& reading) {
  WeightData data;
  for (size_t place = 0; place < to.size(); ++place) {
    const WeightLink link = reading.links[place];
    if (link.from < 0) continue;
    const HeldWeight& source = from[link.from];
    data[to[place].op] =
        link.is_raw ? source.data
                    : Rearrange(source.data, source.weight.positions, to[place].weight.positions);
  }
  return data;
}

HeldWeights HoldUsed(const DataMaker& data_maker) {
  HeldWeights weights = Hold(data_maker, data_maker.Constants());
  std::erase_if(weights, [](const HeldWeight& held) { return held.weight.number < 0; });
  return weights;
}

}  // namespace runir::made_up
