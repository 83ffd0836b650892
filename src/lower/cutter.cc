#include "src/lower/cutter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "src/lower/boundary.h"
#include "src/lower/section_code.h"

namespace runir::lower {
namespace {

// Nothing fuses across a cut, so cutting must save this many times what it leaves to plan again.
constexpr size_t kLeastSaving = 2;
// A tensor of more elements is taken for a layer's own, such as its weights.
constexpr int64_t kMostSharedElements = 1024;
// Steady ops between two that vary join them, up to this many in a row.
constexpr int kMostJoinedOps = 64;

bool CanCross(const ir::Value& value) {
  const Declared declared = Declared::Of(value.type);
  return declared.kind == Value::Kind::kScalar ||
         (declared.kind == Value::Kind::kTensor && value.type.scalar());
}

bool IsTensorValue(const ir::Value& value) {
  return Declared::Of(value.type).kind == Value::Kind::kTensor;
}

bool IsLarge(ir::Type type) {
  double count = 1;
  for (const int64_t extent : type.shape()) count *= static_cast<double>(extent);
  return type.has_static_shape() && count > kMostSharedElements;
}

bool HoldAlike(ir::Type a, ir::Type b) {
  return a.scalar() && a.scalar() == b.scalar() && a.has_rank() == b.has_rank() &&
         std::ranges::equal(a.shape(), b.shape());
}

// Cuts one function, for one guess at which dynamic extents stay 1.
//
// Only tensors and scalars cross from section to section. What derives from constants and shapes,
// and every list, is instead computed again by each section that needs it: such an op is
// *floating*. Loads and stores of whole buffers and globals vanish, since they only rename a
// tensor.
class Cutter {
 public:
  Cutter(std::shared_ptr<const Linker> linker, const FunctionCode& code, const Effects& effects,
         const OpClasses& classes, const SeenShapes& seen)
      : linker_(std::move(linker)),
        code_(code),
        block_(code.body.blocks[0]),
        effects_(effects),
        classes_(classes),
        seen_(seen),
        values_(code.function->value_count),
        section_of_(block_.instructions.size(), kNone) {}

  std::shared_ptr<const prim::Sections> Run() {
    for (const ir::Value* argument : block_.block->arguments) {
      if (!Declared::Of(argument->type).element) return nullptr;
      values_[argument->id] = {.crossing = crossings_++, .varies = Varies(*argument)};
      if (!CanCross(*argument)) buffers_[argument] = {.initial = argument};
    }
    for (const int global : effects_.globals_read) globals_[global] = {.argument = crossings_++};
    for (int at = 0; at < std::ssize(block_.instructions); ++at) {
      if (!Classify(at)) return nullptr;
    }
    JoinGaps();
    MarkStarts();
    return NumberSections() && Assemble() ? Share() : nullptr;
  }

 private:
  static constexpr int kNone = -1;

  struct Facts {
    int definer = kNone;                     // Its place in the block. A load defines nothing.
    const ir::Value* loaded_from = nullptr;  // What it is another name for.
    int crossing = kNone;                    // Its number in prim::Sections, once it has one.
    bool floats = false;
    bool varies = false;
    bool is_weight = false;
    // It is a steady extent of a tensor that varies, such as the batch of a cache. If it floated,
    // each user's plan would depend on all that tensor's shape.
    bool is_size = false;
    bool holds_data = false;  // It is a list of tensors that do not float.
  };
  // What a buffer or a global holds.
  struct Contents {
    const ir::Value* initial = nullptr;  // A buffer's argument,
    int argument = kNone;                // or a global's number among the arguments.
    const ir::Value* stored = nullptr;
  };
  // An op that belongs to one section.
  struct Placed {
    int at;
    bool varies;
    bool has_weights;
    bool starts_section = false;
  };

  Facts& FactsOf(const ir::Value* value) { return values_[value->id]; }
  const ir::Value* Source(const ir::Value* value) {
    while (FactsOf(value).loaded_from != nullptr) value = FactsOf(value).loaded_from;
    return value;
  }

  bool Varies(const ir::Value& value) const {
    if (!IsDynamic(value.type)) return false;
    const Dims& seen = seen_.of_values[value.id];
    if (seen.empty() || std::ssize(seen) != value.type.rank()) return true;
    for (size_t axis = 0; axis < seen.size(); ++axis) {
      if (value.type.shape()[axis] == ir::kDynamic && seen[axis] != 1) return true;
    }
    return false;
  }

  static ir::ValueList UsedBy(const Instruction& instruction) {
    ir::ValueList used(instruction.op->operands.begin(), instruction.op->operands.end());
    used.insert(used.end(), instruction.captures.begin(), instruction.captures.end());
    return used;
  }

  bool Classify(int at) {
    const Instruction& instruction = block_.instructions[at];
    const ir::Op& op = *instruction.op;
    const OpFacts& facts = *instruction.facts;
    if (facts.symbolic_shape != nullptr) return NoteBinding(at);
    if (const auto global = globals_.find(instruction.global); global != globals_.end()) {
      const ir::Type type = linker_->globals()[instruction.global].type;
      if (!facts.stores_global) return !facts.aliases && NoteLoad(op, global->second, type);
      return op.operands.size() == 1 && NoteStore(op, global->second, type);
    }
    if (!op.operands.empty() && buffers_.contains(op.operands.back())) {
      const ir::Type type = op.operands.back()->type;
      Contents& buffer = buffers_[op.operands.back()];
      if (op.operands.size() == 1)
        return facts.role == Role::kReshape && !facts.aliases && NoteLoad(op, buffer, type);
      return op.operands.size() == 2 && facts.role == Role::kPick && facts.writes.contains(1) &&
             facts.unread.contains(1) && type.has_static_shape() && NoteStore(op, buffer, type);
    }
    if (!IsSelfContained(instruction)) return false;

    bool varies = false;
    bool has_weights = false;
    bool reads_data = false;
    for (const ir::Value* value : UsedBy(instruction)) {
      const Facts& used = FactsOf(value);
      const bool is_given = FactsOf(Source(value)).definer == kNone;
      varies |= used.varies;
      has_weights |= used.is_weight || (is_given && IsLarge(value->type));
      reads_data |= (!used.floats || used.holds_data) && !used.is_size && !facts.measures;
    }
    if (facts.measures && varies && op.results.size() == 1 && op.result().use_count > 0 &&
        !IsTensorValue(op.result()) && seen_.of_values[op.result().id] == Dims{1}) {
      FactsOf(&op.result()) = {.definer = at, .is_size = true};
      placed_.push_back({at, true, false});
      return true;
    }
    const auto result_varies = [&, operands_vary = varies](const ir::Value& result) {
      return Varies(result) && (at < seen_.end || operands_vary);
    };
    const auto is_steady_float = [&](const ir::Value* result) {
      const std::optional<ElementType> element = Declared::Of(result->type).element;
      return IsTensorValue(*result) && !result_varies(*result) && element && element->is_float();
    };
    // No section would take in an op that nothing uses, but its checks must run.
    const bool is_unused = !op.operands.empty() && !facts.measures &&
                           std::ranges::none_of(op.results, &ir::Value::use_count);
    // Steady floats end the reach of a length, as the sine of a position does.
    const bool floats =
        !op.results.empty() && !is_unused && instruction.callee == nullptr &&
        (op.regions.empty() || facts.ties == Ties::kElements) &&
        (std::ranges::none_of(op.results, [](auto* r) { return IsTensorValue(*r); }) ||
         (!reads_data && !(varies && std::ranges::any_of(op.results, is_steady_float))));
    for (const ir::Value* result : op.results) {
      FactsOf(result) = {
          .definer = at,
          .floats = floats,
          .varies = result_varies(*result) || (floats && varies),
          .is_weight = floats && (has_weights || IsLarge(result->type)),
          .holds_data = reads_data && Declared::Of(result->type).kind != Value::Kind::kScalar};
      varies |= FactsOf(result).varies;
    }
    if (!floats) placed_.push_back({at, varies, has_weights && !op.results.empty()});
    return true;
  }

  // Whether it touches no buffer, list or global that another section might.
  bool IsSelfContained(const Instruction& instruction) const {
    for (const ir::Value* value : UsedBy(instruction)) {
      if (buffers_.contains(value)) return false;
    }
    bool is = std::ranges::none_of(instruction.results, [](const Definition& result) {
      return result.declared.kind == Value::Kind::kMemRef;
    });
    ir::Walk(*instruction.op, [&](const ir::Op& op) {
      const OpDefinition* definition = linker_->DefinitionOf(op);
      if (definition == nullptr) return;
      const OpFacts& facts = definition->facts;
      is &= !facts.takes_address &&
            (facts.global.empty() || !globals_.contains(linker_->GlobalOrThrow(op, facts)));
      for (size_t i = 0; i < op.operands.size(); ++i) {
        if (facts.writes.contains(i) || !facts.callee.empty()) is &= CanCross(*op.operands[i]);
      }
    });
    return is;
  }

  bool NoteLoad(const ir::Op& op, const Contents& contents, ir::Type type) {
    if (op.results.size() != 1 || !CanCross(op.result()) || !HoldAlike(op.result().type, type))
      return false;
    FactsOf(&op.result()) = {.loaded_from = contents.stored ? contents.stored : contents.initial,
                             .crossing = contents.argument,
                             .varies = Varies(op.result())};
    return true;
  }

  bool NoteStore(const ir::Op& op, Contents& contents, ir::Type type) {
    contents.stored = op.operands[0];
    return op.results.empty() && CanCross(*contents.stored) &&
           HoldAlike(contents.stored->type, type);
  }

  // Only the bindings of arguments check anything. Their symbols read the arguments' shapes without
  // naming them, so both go in a first section that has all of those.
  bool NoteBinding(int at) {
    const ir::Op& op = *block_.instructions[at].op;
    for (const ir::Value* symbol : op.operands.subspan(1)) ++symbol_uses_[symbol];
    const ir::Value* bound = Source(op.operands[0]);
    std::vector<int> ops = {at};
    for (int definer; (definer = FactsOf(bound).definer) != kNone;
         bound = Source(bound->op->operands[0])) {
      if (block_.instructions[definer].facts->role != Role::kReshape ||
          bound->op->operands.size() != 1)
        return true;
      ops.push_back(definer);
    }
    bindings_.insert(ops.begin(), ops.end());
    return true;
  }

  void JoinGaps() {
    int last = kNone;
    for (int i = 0; i < std::ssize(placed_); ++i) {
      if (!placed_[i].varies) {
        if (placed_[i].has_weights) last = kNone;
        continue;
      }
      for (int k = last; last != kNone && i - last <= kMostJoinedOps && k < i; ++k)
        placed_[k].varies = true;
      last = i;
    }
  }

  // Sections start where ops begin or cease to vary, and at each layer of those that vary.
  void MarkStarts() {
    for (auto first = placed_.begin(), end = first; first != placed_.end(); first = end) {
      std::vector<int> classes;
      for (; end != placed_.end() && end->varies == first->varies; ++end)
        classes.push_back(classes_.numbers()[end->at]);
      first->starts_section = true;
      if (!first->varies) continue;
      for (const Repeats& layers : FindRepeats(classes, static_cast<int>(placed_.size()))) {
        const int phase = NarrowestPlace(
            {first + layers.begin + layers.period, static_cast<size_t>(layers.period)});
        for (int k = layers.begin + phase; k <= layers.end && k < end - first; k += layers.period)
          first[k].starts_section = true;
      }
    }
  }

  // The first of a layer's ops before which the fewest values are live, as only the residual is.
  int NarrowestPlace(std::span<const Placed> layer) {
    std::vector<int> last_uses(values_.size(), kNone);
    for (int at = 0; at < std::ssize(block_.instructions); ++at) {
      const Instruction& instruction = block_.instructions[at];
      if (instruction.facts->measures || instruction.facts->symbolic_shape != nullptr) continue;
      for (const ir::Value* value : UsedBy(instruction)) last_uses[Source(value)->id] = at;
    }
    std::vector<int> live(layer.size());
    for (size_t id = 0; id < values_.size(); ++id) {
      const Facts& facts = values_[id];
      if (facts.definer == kNone || facts.definer > layer.back().at ||
          last_uses[id] < layer[0].at || (facts.floats && !facts.holds_data))
        continue;
      for (size_t k = 0; k < layer.size(); ++k)
        live[k] += facts.definer < layer[k].at && layer[k].at <= last_uses[id];
    }
    return static_cast<int>(std::ranges::min_element(live) - live.begin());
  }

  bool NumberSections() {
    for (const auto& [symbol, uses] : symbol_uses_) {
      if (symbol->use_count != uses) return false;
    }
    members_ = {bindings_};
    varies_ = {true};
    for (size_t i = 0; i < placed_.size(); ++i) {
      if (placed_[i].starts_section) {
        members_.emplace_back();
        varies_.push_back(placed_[i].varies);
      }
      members_.back().insert(placed_[i].at);
      section_of_[placed_[i].at] = static_cast<int>(members_.size()) - 1;
    }
    codes_.resize(members_.size());
    cut_.sections.resize(members_.size());
    return members_.size() > 2 && std::ranges::all_of(placed_, [&](const Placed& placed) {
             return KeepsViews(placed.at);
           });
  }

  // Crossing would make a copy of a view whose place in its storage the op can tell.
  bool KeepsViews(int at) {
    if (block_.instructions[at].facts->layout_use != LayoutUse::kOfViews) return true;
    for (const ir::Op* op = block_.instructions[at].op; !op->operands.empty();) {
      const int definer = FactsOf(op->operands[0]).definer;
      if (definer == kNone || !block_.instructions[definer].facts->aliases) break;
      if (section_of_[definer] != kNone && section_of_[definer] != section_of_[at]) return false;
      op = block_.instructions[definer].op;
    }
    return true;
  }

  // The value's number, which makes it an output of its section. A floating one, which is stored or
  // returned, is computed by the last section.
  int Cross(const ir::Value* value) {
    value = Source(value);
    Facts& facts = FactsOf(value);
    if (facts.crossing != kNone) return facts.crossing;
    int section = section_of_[facts.definer];
    if (section == kNone) {
      section = section_of_[placed_.back().at];
      members_[section].insert(facts.definer);
    }
    is_possible_ &= CanCross(*value);
    codes_[section].outputs.push_back(value);
    if (facts.is_size) codes_[section].sizes.push_back(value);
    cut_.sections[section].outputs.push_back(crossings_);
    return facts.crossing = crossings_++;
  }

  void AddInput(int section, const ir::Value* value, bool reads) {
    ir::ValueList& inputs = codes_[section].inputs;
    const size_t place = std::ranges::find(inputs, value) - inputs.begin();
    if (place == inputs.size()) {
      inputs.push_back(value);
      if (FactsOf(Source(value)).is_size) codes_[section].sizes.push_back(value);
      cut_.sections[section].inputs.push_back({Cross(value)});
    }
    cut_.sections[section].inputs[place].is_read |= reads;
  }

  // Adds the floating ops that the section needs, and then its inputs.
  void Complete(int section) {
    std::set<int>& members = members_[section];
    for (std::vector<int> pending(members.begin(), members.end()); !pending.empty();) {
      const Instruction& instruction = block_.instructions[pending.back()];
      pending.pop_back();
      for (const ir::Value* value : UsedBy(instruction)) {
        const Facts& facts = FactsOf(Source(value));
        if (facts.floats && members.insert(facts.definer).second) pending.push_back(facts.definer);
      }
    }
    if (section == 0 && !members.empty()) {
      for (const ir::Value* argument : block_.block->arguments) AddInput(0, argument, false);
    }
    for (const int at : members) {
      const Instruction& instruction = block_.instructions[at];
      codes_[section].ops.push_back(at);
      for (const ir::Value* value : UsedBy(instruction)) {
        if (!members.contains(FactsOf(Source(value)).definer)) {
          AddInput(section, value, section > 0 && !instruction.facts->measures);
        } else if (Source(value) != value) {
          codes_[section].reloads.push_back({value, Source(value)});
        }
      }
    }
  }

  bool Assemble() {
    if (block_.terminator.op == nullptr) return false;
    for (const ir::Value* returned : block_.terminator.op->operands) {
      if (!CanCross(*returned)) return false;
      cut_.results.push_back(Cross(returned));
    }
    for (const int input : effects_.written_inputs) {
      const ir::Value* argument = block_.block->arguments[input];
      cut_.results.push_back(
          Cross(buffers_[argument].stored ? buffers_[argument].stored : argument));
    }
    for (const int global : effects_.globals_written) {
      const Contents& contents = globals_[global];
      cut_.results.push_back(contents.stored ? Cross(contents.stored) : contents.argument);
    }
    const auto has_sizes = [](const SectionCode& code) { return !code.sizes.empty(); };
    if (std::ranges::any_of(codes_, has_sizes))
      return false;  // A result must be the number itself.
    for (int section = 0; section < std::ssize(members_); ++section) Complete(section);
    cut_.value_count = crossings_;
    return is_possible_;
  }

  std::shared_ptr<const prim::Sections> Share() {
    absl::flat_hash_map<std::vector<int64_t>, int> known;
    std::vector<std::vector<const SectionCode*>> sharers;
    size_t planned_again = 0;
    for (size_t number = 0; number < codes_.size(); ++number) {
      const SectionCode& code = codes_[number];
      prim::Sections::Section& section = cut_.sections[number];
      const auto [entry, is_new] = known.try_emplace(code.Key(code_, classes_), sharers.size());
      if (is_new) sharers.emplace_back();
      sharers[section.computation = entry->second].push_back(&code);
      for (const int at : code.ops) {
        ir::Walk(*block_.instructions[at].op,
                 [&](const ir::Op& op) { section.ops.push_back(op.origin()); });
      }
      planned_again += is_new && varies_[number] ? code.ops.size() : 0;
    }
    if (planned_again * kLeastSaving > block_.instructions.size()) return nullptr;
    for (const std::vector<const SectionCode*>& sections : sharers)
      cut_.computations.push_back(ShareComputation(linker_, code_, classes_, sections));
    return std::make_shared<const prim::Sections>(std::move(cut_));
  }

  const std::shared_ptr<const Linker> linker_;
  const FunctionCode& code_;
  const BlockCode& block_;
  const Effects& effects_;
  const OpClasses& classes_;
  const SeenShapes& seen_;
  std::vector<Facts> values_;  // By id.
  absl::flat_hash_map<const ir::Value*, Contents> buffers_;
  absl::flat_hash_map<int, Contents> globals_;
  absl::flat_hash_map<const ir::Value*, int> symbol_uses_;
  std::set<int> bindings_;
  std::vector<Placed> placed_;
  std::vector<int> section_of_;  // For each op. kNone unless it is placed.
  int crossings_ = 0;
  bool is_possible_ = true;

  // For each section.
  std::vector<std::set<int>> members_;
  std::vector<bool> varies_;
  std::vector<SectionCode> codes_;
  prim::Sections cut_;
};

}  // namespace

std::shared_ptr<const prim::Sections> CutFunction(std::shared_ptr<const Linker> linker,
                                                  const FunctionCode& code, const Effects& effects,
                                                  const OpClasses& classes,
                                                  const SeenShapes& seen) {
  return Cutter(std::move(linker), code, effects, classes, seen).Run();
}

}  // namespace runir::lower
