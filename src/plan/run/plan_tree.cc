#include "src/plan/run/plan_tree.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/tensor_text.h"

namespace runir::plan {
namespace {

constexpr int kMaxBranches = 2048;

}  // namespace

PlanTree::PlanTree(std::span<const Tensor> arguments, int max_paths) : max_paths_(max_paths) {
  for (const Tensor& argument : arguments)
    arguments_.push_back({argument.type(), argument.shape()});
}

bool PlanTree::Matches(std::span<const Tensor> arguments) const {
  return std::ranges::equal(arguments, arguments_, [](const Tensor& a, const TensorType& b) {
    return a.type() == b.type && a.shape() == b.shape;
  });
}

std::shared_ptr<PlanTree::Branch> PlanTree::Find(std::span<const Visit> path) const {
  const std::lock_guard lock(mutex_);
  if (path.empty()) return root_;
  const auto& children = path.back().branch->children_;
  const auto it = children.find(path.back().bits);
  return it == children.end() ? nullptr : it->second;
}

void PlanTree::Add(std::span<const Visit> path, std::shared_ptr<Branch> branch) {
  const std::lock_guard lock(mutex_);
  if (path.empty()) {
    root_ = std::move(branch);
    return;
  }
  paths_ += !path.back().branch->children_.empty();
  if (paths_ > max_paths_ || ++branches_ > kMaxBranches) {
    // Only the path in use stays.
    for (size_t i = 0; i < path.size(); ++i) {
      path[i].branch->children_.clear();
      if (i + 1 < path.size()) path[i].branch->children_[path[i].bits] = path[i + 1].branch;
    }
    paths_ = 1;
    branches_ = static_cast<int>(path.size());
  }
  path.back().branch->children_[path.back().bits] = std::move(branch);
}

void PlanTree::ForEach(const Branch& branch, const std::string& signature, Visitor visit) {
  visit(branch.segment_, signature);
  const std::map sorted(branch.children_.begin(), branch.children_.end());
  for (const auto& [bits, child] : sorted) {
    ForEach(*child, signature + "; read " + ElementToText(branch.segment_.read_type, bits), visit);
  }
}

void PlanTree::ClearProfile() {
  const std::lock_guard lock(mutex_);
  if (!root_) return;
  ForEach(*root_, "", [](const Segment& segment, const std::string&) {
    for (Segment::Totals& totals : segment.profile) totals.calls = totals.nanoseconds = 0;
  });
}

void PlanTree::Describe(std::vector<PlanDescription>& descriptions) const {
  std::string types;
  for (const auto& [type, shape] : arguments_) {
    types += (types.empty() ? "" : ", ") + Tensor::Wrap(type, shape, nullptr).TypeString();
  }
  const std::lock_guard lock(mutex_);
  if (!root_) return;
  ForEach(*root_, types, [&](const Segment& segment, const std::string& signature) {
    descriptions.emplace_back(DescribeSegment(segment)).signature = signature;
  });
}

}  // namespace runir::plan
