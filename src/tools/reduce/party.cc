#include "src/tools/reduce/party.h"

#include <algorithm>

#include "runir/tensor_io.h"
#include "src/analysis/graph.h"
#include "src/tools/diff/culprit.h"
#include "src/tools/extract/value_sampler.h"
#include "src/tools/status.h"

namespace runir::tools::reduce {

bool AreEqual(const History::Node& a, const History::Node& b, double share) {
  return a.contents && b.contents && a.contents->HasOrderOf(*b.contents, share) &&
         a.contents->HasValuesOf(*b.contents, share);
}

bool EndedWell(const std::vector<Tensor>& results) {
  return !results.empty() && std::ranges::all_of(results, &Tensor::has_value);
}

Tensor WithTypeAndShapeOf(const Tensor& like, const Tensor& tensor) {
  const Tensor converted = Take(ConvertTensor(tensor, like.type()));
  return Tensor::Wrap(like.type(), like.shape(), converted.data(), converted.owner());
}

History HistoryOf(const Subject& subject, const api::Watcher& also) {
  std::vector<Output> outputs;
  for (int index = 0; index < std::ssize(subject.expected()); ++index) {
    outputs.push_back({.index = index});
  }
  History history = RecordHistory(*subject.run(), outputs, also);
  if (EndedWell(history.results)) return history;
  std::vector<bool> is_used(history.nodes.size());
  for (const History::Node& node : history.nodes) {
    for (const auto& [use, input] : node.inputs) is_used[input] = true;
  }
  history.result_nodes.clear();
  for (int node = 0; node < std::ssize(is_used); ++node) {
    if (!is_used[node]) history.result_nodes.push_back(node);
  }
  return history;
}

// An op that has stopped doing anything repeats its operand, and a slice at the wrong offset
// repeats another slice. Either way this form has one more op of that name with that value than the
// other. A number, or a tensor of one number, is in any program by chance, so its sources must
// match too.
void Party::DropChanceMatches(const Party& other) {
  std::vector<bool> is_dropped(side_.size());
  for (int node = 0; node < side_.size(); ++node) {
    const History::Node& own = side_[node];
    if (IsShared(node) && own.op != nullptr && !own.op->operands.empty()) {
      const int others = other.CountLike(*this, node);
      const bool is_comparable =
          Repeats(node) || others > 0 ||
          (own.contents->is_uniform() && (own.contents->count > 1 || other.HasDialectOf(*own.op)));
      is_dropped[node] = (is_comparable && CountLike(*this, node) > others) ||
                         std::ranges::any_of(own.inputs, [&](const auto& input) {
                           return is_dropped[input.second] && !own.contents->is_uniform() &&
                                  side_[input.second].contents->HasValuesOf(*own.contents, share_);
                         });
    }
    side_.in_order[node] = IsShared(node) && !is_dropped[node];
    if (!IsShared(node)) side_.kinds[node] = -1;
  }
}

int Party::CountLike(const Party& owner, int model) const {
  const History::Node& like = owner[model];
  const auto have_equal_sources = [&](const auto& own, const auto& theirs) {
    const History::Node& source = side_[own.second];
    return !source.contents || AreEqual(source, owner[theirs.second], share_);
  };
  int count = 0;
  for (int node = 0; node < side_.size(); ++node) {
    const History::Node& own = side_[node];
    count += own.op != nullptr && own.op->name == like.op->name && AreEqual(own, like, share_) &&
             Repeats(node) == owner.Repeats(model) &&
             (!like.contents->is_uniform() ||
              std::ranges::equal(own.inputs, like.inputs, have_equal_sources));
  }
  return count;
}

bool Party::HasDialectOf(const ir::Op& op) const {
  return std::ranges::count(subject_.module().op_names(), lower::DialectOf(op.name),
                            lower::DialectOf) > 0;
}

bool Party::Repeats(int node) const {
  const History::Node& own = side_[node];
  const analysis::ModuleFacts& facts = subject_.facts();
  return own.op != nullptr && (facts.MapsElements(*own.op) || analysis::Computes(facts, *own.op)) &&
         std::ranges::any_of(own.inputs, [&](const auto& input) {
           return AreEqual(own, side_[input.second], share_);
         });
}

// The start of a maximum, say, can be mended by any number. So a lone constant or a fill shows its
// fault only through the op that uses it.
bool Party::CanBeResult(int node) const {
  const History::Node& own = side_[node];
  if (!own.contents || own.value->op == nullptr || analysis::IsBuffer(own.value)) return false;
  const bool is_fill = IsBlank(subject_.facts(), *own.op) && own.contents->is_uniform();
  return IsWeight(*own.value) || !(subject_.IsFree(*own.op) || is_fill);
}

std::vector<int> Party::Strays() const {
  std::vector<int> wrong_results;
  for (int result = 0; result < std::ssize(history().result_nodes); ++result) {
    const int node = history().result_nodes[result];
    if (node >= 0 && !IsShared(node)) wrong_results.push_back(result);
  }
  return Suspects(side_, wrong_results);
}

int Party::TimesOf(int node) const {
  return std::ranges::count(std::span(history().nodes).first(node + 1), side_[node].value,
                            &History::Node::value);
}

std::vector<Tensor> Party::Sample(ValueList values, int node) const {
  values.push_back(side_[node].value);
  ValueSampler sampler(values, values.back(), TimesOf(node));
  subject_.run()->Watch(0, [&](const api::Event& event) { sampler.See(event); });
  return sampler.Of(values);
}

History Party::RunWith(int node, const Tensor& stand_in) const {
  const ir::Value& value = *side_[node].value;
  int times = TimesOf(node);
  return HistoryOf(subject_, [&](api::Event& event) {
    if (std::ranges::count(event.defined(), &value) == 0 || --times != 0) return;
    event.Replace(value, WithTypeAndShapeOf(event.Read(value), stand_in));
  });
}

bool Party::IsFollowedBy(const History& other, int node) const {
  const Side found = FindCounterparts(history(), other, share_).good;
  for (int later = node + 1; later < side_.size(); ++later) {
    if (found.in_order[later] && first_kinds_[later] < 0 && !side_[later].contents->is_uniform() &&
        !side_[later].contents->HasValuesOf(*side_[node].contents, share_)) {
      return true;
    }
  }
  return false;
}

}  // namespace runir::tools::reduce
