#include "src/lower/section_code.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "runtime/constant_family.h"
#include "src/lower/frame.h"
#include "src/lower/memref.h"

namespace runir::lower {
namespace {

// A frame for all of a model's values would take longer to make than a section does to walk.
Slot SlotCount(const FunctionCode& function, const SectionCode& section) {
  Slot count = 0;
  const auto note = [&](ir::ValueSpan values) {
    for (const ir::Value* value : values) count = std::max(count, value->id + 1);
  };
  note(section.inputs);
  for (const int at : section.ops) {
    ir::Walk(*function.body.blocks[0].instructions[at].op, [&](const ir::Op& op) {
      note(op.operands);
      note(op.results);
      for (const ir::Region* region : op.regions) {
        for (const ir::Block* block : region->blocks) note(block->arguments);
      }
    });
  }
  return count;
}

}  // namespace

std::vector<int64_t> SectionCode::Key(const FunctionCode& function,
                                      const OpClasses& classes) const {
  std::vector<int64_t> key;
  absl::flat_hash_map<const ir::Value*, int64_t> numbers;  // In order of appearance.
  const auto add = [&](ir::ValueSpan values) {
    key.push_back(std::ssize(values));
    for (const ir::Value* value : values) {
      key.push_back(numbers.try_emplace(value, numbers.size()).first->second);
      key.push_back(reinterpret_cast<intptr_t>(value->type.storage()));
    }
  };
  add(inputs);
  add(outputs);
  add(sizes);
  key.push_back(std::ssize(reloads));
  for (const auto& reload : reloads) add(reload);
  for (const int at : ops) {
    const Instruction& instruction = function.body.blocks[0].instructions[at];
    key.push_back(classes.numbers()[at]);
    add(instruction.op->operands);
    add(instruction.captures);
    add(instruction.op->results);
  }
  return key;
}

prim::Computation ShareComputation(std::shared_ptr<const Linker> linker,
                                   const FunctionCode& function, const OpClasses& classes,
                                   std::span<const SectionCode* const> sections) {
  std::vector<std::optional<prim::View>> weights;
  for (const int at : sections[0]->ops) {
    std::optional<prim::View>& view = weights.emplace_back(classes.weights(at));
    if (!view) continue;
    std::vector<ConstantPtr> members;
    for (const SectionCode* section : sections)
      members.push_back(classes.weights(section->ops[weights.size() - 1])->storage->constant());
    view->storage = std::make_shared<prim::Storage>(view->storage->count(),
                                                    ConstantFamily::Join(std::move(members)));
  }
  const Slot slots = SlotCount(function, *sections[0]);
  return [slots, code = *sections[0], weights = std::move(weights), linker = std::move(linker),
          &function](prim::Builder& b, std::vector<prim::View> given) {
    const Hooks none;
    Traversal traversal(*linker, b, none);
    ValueFrame frame(traversal, slots);
    b.set_origin(function.function->op->origin());
    const auto is_size = [&](const ir::Value* value) {
      return std::ranges::count(code.sizes, value) > 0;
    };
    for (size_t i = 0; i < given.size(); ++i) {
      const Declared declared = Declared::Of(code.inputs[i]->type);
      if (is_size(code.inputs[i])) {
        frame[code.inputs[i]->id] = prim::Scalar::Int(*declared.element, given[i].shape()[0]);
        continue;
      }
      given[i].type = *declared.element;
      frame[code.inputs[i]->id] = declared.kind == Value::Kind::kScalar
                                      ? Value(b.Extract(given[i], {}))
                                      : Value(std::move(given[i]));
    }
    std::vector<prim::View> results(code.outputs.size());
    for (size_t k = 0; k < code.ops.size(); ++k) {
      const Instruction* instruction = &function.body.blocks[0].instructions[code.ops[k]];
      if (weights[k]) {
        frame[instruction->results[0].slot] = *weights[k];
      } else {
        frame.RunOp(*instruction);
      }
      // An output is taken at once, since a later op here may be its last user in the text.
      for (size_t i = 0; i < results.size(); ++i) {
        if (code.outputs[i]->op != instruction->op) continue;
        const Value& value = frame[code.outputs[i]->id];
        results[i] = is_size(code.outputs[i])
                         ? b.Splat(prim::Scalar(), {b.Read(value.scalar()).AsInt(), 0})
                         : ToTensor(b, value);
      }
      for (const auto& [loaded, stored] : code.reloads) {
        if (stored->op == instruction->op) frame[loaded->id] = frame[stored->id];
      }
    }
    return results;
  };
}

}  // namespace runir::lower
