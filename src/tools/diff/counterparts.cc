#include "src/tools/diff/counterparts.h"

#include <algorithm>

#include "absl/functional/function_ref.h"

namespace runir::tools {
namespace {

using Node = History::Node;

// The nodes of a history, by the sizes of their values.
class Index {
 public:
  Index(const History& history, double share) : nodes_(history.nodes), share_(share) {
    for (int index = 0; index < std::ssize(nodes_); ++index) {
      if (!nodes_[index].contents) continue;
      sorted_.push_back({nodes_[index].contents->root_mean_square, index});
    }
    std::ranges::sort(sorted_);
  }

  // The earliest node that has the values of `node`, and that is accepted. -1 if there is none.
  int Find(const Node& node, absl::FunctionRef<bool(int)> accept) const {
    if (!node.contents) return -1;
    const double size = node.contents->root_mean_square;
    int earliest = -1;
    auto next = std::ranges::lower_bound(sorted_, std::pair(size * (1 - 2 * share_), 0));
    while (next != sorted_.end() && next->first <= size * (1 + 2 * share_)) {
      const auto [its_size, index] = *next++;
      if (!AreAlike(node, nodes_[index]) || !accept(index)) continue;
      if (earliest < 0 || index < earliest) earliest = index;
      next = std::ranges::upper_bound(sorted_, std::pair(its_size, INT32_MAX));
    }
    return earliest;
  }

  int FindAny(const Node& node) const {
    return Find(node, [](int) { return true; });
  }

  bool HasInOrder(const Node& node) const {
    return Find(node, [&](int index) {
             return node.contents->is_uniform() ||
                    node.contents->HasOrderOf(*nodes_[index].contents, share_);
           }) >= 0;
  }

 private:
  // Every model has zeros to spare, and they do not vouch for an op that wrongly gives zeros.
  bool AreAlike(const Node& a, const Node& b) const {
    return a.contents->HasValuesOf(*b.contents, share_) &&
           (!a.contents->is_uniform() || a.contents->count == 1 ||
            a.depends_on_arguments == b.depends_on_arguments);
  }

  const std::vector<Node>& nodes_;
  double share_;
  std::vector<std::pair<double, int>> sorted_;
};

std::vector<bool> FoundInOrder(const History& history, const Index& other) {
  std::vector<bool> found;
  for (const Node& node : history.nodes) found.push_back(other.HasInOrder(node));
  return found;
}

class Matcher {
 public:
  Matcher(const History& good, const History& bad, double share)
      : histories_{&good, &bad},
        indexes_{Index(good, share), Index(bad, share)},
        in_order_{FoundInOrder(good, indexes_[1]), FoundInOrder(bad, indexes_[0])},
        share_(share) {}

  // Side 0 is the good one.
  Side Match(int side) const {
    Side matched = {*histories_[side], {}, in_order_[side]};
    for (int index = 0; index < matched.size(); ++index) {
      const Node& node = matched[index];
      const bool has_counterpart =
          in_order_[side][index] ||
          (indexes_[1 - side].FindAny(node) >= 0 && !IsMisplaced(matched, side, node));
      matched.kinds.push_back(has_counterpart ? indexes_[0].FindAny(node) : -1);
    }
    return matched;
  }

 private:
  // Another arrangement of the same values is a mere change of layout, unless the other call has
  // them in this very shape, in an order that this call never has: that is a wrong transpose.
  bool IsMisplaced(const Side& so_far, int side, const Node& node) const {
    const int other = 1 - side;
    const auto is_rival = [&](int index) {
      return !in_order_[other][index] &&
             histories_[other]->nodes[index].contents->shape == node.contents->shape;
    };
    if (indexes_[other].Find(node, is_rival) >= 0) return true;
    return std::ranges::any_of(node.inputs, [&](const auto& input) {
      const Node& source = so_far[input.second];
      return !so_far.is_matched(input.second) && source.contents &&
             source.contents->HasValuesOf(*node.contents, share_);
    });
  }

  const History* histories_[2];
  Index indexes_[2];
  std::vector<bool> in_order_[2];
  double share_;
};

}  // namespace

Counterparts FindCounterparts(const History& good, const History& bad, double share) {
  const Matcher matcher(good, bad, share);
  return {matcher.Match(0), matcher.Match(1)};
}

}  // namespace runir::tools
