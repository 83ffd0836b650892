#include "src/lower/layers.h"

#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "src/lower/frame.h"
#include "src/lower/linker.h"

namespace runir::lower {
namespace {

// Fewer integers may be shapes or axes, which planning must know.
constexpr int64_t kLeastIntegerWeights = 65;
constexpr int kLeastPeriods = 3;
constexpr int kMostStretches = 8;

// Spells out an op, with its values numbered in order of appearance.
class KeyWriter {
 public:
  std::string Finish() && { return std::move(key_); }

  void Add(ir::ValueSpan values) {
    Add(values.size());
    for (const ir::Value* value : values) {
      Add(numbers_.try_emplace(value, numbers_.size()).first->second);
      Add(reinterpret_cast<uintptr_t>(value->type.storage()));
    }
  }

  void Add(const prim::View& weights) {
    const Constant& constant = *weights.storage->constant();
    Add(weights.type.ToString());
    Add(constant.type().ToString());
    Add(constant.stored() ? constant.stored()->type().ToString() : "");
    Add(constant.count());
    Add(weights.layout.offset);
    for (const int64_t stride : weights.layout.strides) Add(stride);
  }

  void Add(const ir::Op& op) {
    Add(op.spelling);
    Add(op.name_id);
    Add(op.operands);
    Add(op.results);
    Add(op.attributes.size());
    for (const ir::NamedAttribute& attribute : op.attributes) {
      Add(attribute.name);
      const std::string text = attribute.value.ToString();
      Add(text);
      // Text that leaves something out, or hides a NaN's bits, does not tell two attributes apart.
      for (const std::string_view gap : {"...", "dense_resource", "nan"}) {
        if (text.find(gap) != std::string::npos) Add(reinterpret_cast<uintptr_t>(&op));
      }
    }
    Add(op.successors.size());
    for (const ir::Block* successor : op.successors) Add(successor->index);
    Add(op.regions.size());
    for (const ir::Region* region : op.regions) {
      Add(region->blocks.size());
      for (const ir::Block* block : region->blocks) {
        Add(block->arguments);
        Add(block->ops.size());
        for (const ir::Op* inner : block->ops) Add(*inner);
      }
    }
  }

 private:
  void Add(uint64_t number) { key_.append(reinterpret_cast<const char*>(&number), sizeof number); }
  void Add(std::string_view text) {
    Add(text.size());
    key_ += text;
  }

  std::string key_;
  absl::flat_hash_map<const ir::Value*, uint64_t> numbers_;
};

bool MayGiveWeights(const Linker& linker, const Instruction& instruction) {
  const ir::Op& op = *instruction.op;
  return op.operands.empty() && op.regions.empty() && instruction.callee == nullptr &&
         op.results.size() == 1 && op.result().type.has_static_shape() &&
         instruction.results[0].declared.kind == Value::Kind::kTensor &&
         (instruction.global < 0 || !linker.globals()[instruction.global].is_state);
}

// Looks around the middle, and then on each side of what it finds.
void AddRepeats(std::span<const int> items, int begin, int end, int total,
                std::vector<Repeats>& found) {
  const int least = total / kMostStretches + 1;
  if (end - begin < least) return;
  const int middle = (begin + end) / 2;
  Repeats best = {middle, middle};
  for (int period = 1; period * kLeastPeriods <= end - begin; ++period) {
    // A multiple of a period finds the same stretch again.
    if (best.period > 0 && period % best.period == 0 && period < best.end - middle) continue;
    int low = middle;
    int high = middle + period;
    while (high < end && items[high] == items[high - period]) ++high;
    while (low > begin && items[low - 1] == items[low - 1 + period]) --low;
    if (high - low >= kLeastPeriods * period && high - low > best.end - best.begin)
      best = {low, high, period};
  }
  if (best.end - best.begin < least) best = {middle, middle};
  AddRepeats(items, begin, best.begin, total, found);
  if (best.period > 0) found.push_back(best);
  AddRepeats(items, std::max(best.end, middle + 1), end, total, found);
}

}  // namespace

OpClasses::OpClasses(const Linker& linker, const FunctionCode& code, prim::Sectioner::Walker walk)
    : weights_(code.body.blocks[0].instructions.size()) {
  walk([&](prim::Builder& b, const std::vector<prim::View>&) {
    FindWeights(linker, code, b);
    return std::vector<prim::View>();
  });
  absl::flat_hash_map<std::string, int> known;
  for (const Instruction& instruction : code.body.blocks[0].instructions) {
    KeyWriter writer;
    if (const std::optional<prim::View>& weights = weights_[numbers_.size()]) {
      writer.Add(instruction.op->results);
      writer.Add(*weights);
    } else {
      writer.Add(instruction.captures);
      writer.Add(*instruction.op);
    }
    numbers_.push_back(known.try_emplace(std::move(writer).Finish(), known.size()).first->second);
  }
}

void OpClasses::FindWeights(const Linker& linker, const FunctionCode& code, prim::Builder& b) {
  const Hooks none;
  Traversal traversal(linker, b, none);
  ValueFrame frame(traversal, code, /*is_recursive=*/false);
  for (size_t at = 0; at < weights_.size(); ++at) {
    const Instruction& instruction = code.body.blocks[0].instructions[at];
    if (!MayGiveWeights(linker, instruction)) continue;
    try {
      frame.RunOp(instruction);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::kCancelled || error.kind() == ErrorKind::kLimit) throw;
      continue;  // The op fails again in its turn.
    }
    const Value& value = frame[instruction.results[0].slot];
    if (!value.is_tensor()) continue;
    const prim::View& view = value.tensor();
    if (view.storage->constant() && view.shift.known() && view.shift.AsInt() == 0 &&
        view.storage->count() >= (view.type.is_float() ? 2 : kLeastIntegerWeights)) {
      weights_[at] = view;
    }
  }
}

std::vector<Repeats> FindRepeats(std::span<const int> items, int total) {
  std::vector<Repeats> found;
  AddRepeats(items, 0, static_cast<int>(items.size()), total, found);
  return found;
}

}  // namespace runir::lower
