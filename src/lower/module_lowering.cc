#include "src/lower/module_lowering.h"

#include <algorithm>
#include <set>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/ir/encoded_type.h"
#include "src/lower/boundary.h"
#include "src/lower/frame.h"
#include "src/lower/linker.h"
#include "src/lower/memref.h"
#include "src/lower/sections.h"
#include "src/prim/ops/constants.h"

namespace runir::lower {
namespace {

using prim::View;

// One function, with all that calling it needs.
struct EntryPoint {
  std::vector<View> Run(prim::Builder& b, std::vector<View> inputs) const;
  std::vector<View> Collect(Traversal& traversal, Values returned,
                            const Values& mutable_inputs) const;

  std::shared_ptr<const Linker> linker;
  const ir::Function* function;
  Signature signature;
  Effects effects;
  Hooks hooks;
  bool draws;
};

std::vector<View> EntryPoint::Run(prim::Builder& b, std::vector<View> inputs) const {
  const size_t input_count = signature.inputs.size();
  if (inputs.size() != input_count + effects.globals_read.size()) {
    FailInvalid("@{} takes {} inputs and {} globals, but got {} in all", function->name,
                input_count, effects.globals_read.size(), inputs.size());
  }
  b.set_origin(function->op->origin());
  Traversal traversal(*linker, b, hooks);
  traversal.runs_directly = effects.keeps_state;
  if (draws) traversal.draw_count = b.NewBuffer(prim::Zeros(b, ElementType::Unsigned(64), {1}));
  Values values;
  Values mutable_inputs(input_count);
  for (size_t i = 0; i < input_count; ++i) {
    values.push_back(ImportInput(b, signature.inputs[i], i, std::move(inputs[i])));
  }
  if (hooks.on_inputs) hooks.on_inputs(signature, values, b);
  for (size_t i = 0; i < input_count; ++i) {
    if (values[i].is_memref()) mutable_inputs[i] = values[i];
  }
  for (size_t i = 0; i < effects.globals_read.size(); ++i) {
    traversal.globals[effects.globals_read[i]] = Allocate(b, std::move(inputs[input_count + i]));
  }
  Values returned = traversal.Call(*function, AssembleArguments(*function, std::move(values)));
  b.set_origin(function->op->origin());
  return Collect(traversal, std::move(returned), mutable_inputs);
}

std::vector<View> EntryPoint::Collect(Traversal& traversal, Values returned,
                                      const Values& mutable_inputs) const {
  prim::Builder& b = traversal.builder;
  std::vector<View> results;
  for (Value& value : returned) {
    if (b.instrumentation().checks_buffers && value.is_memref() &&
        value.memref().allocation->is_on_stack) {
      b.Assert(prim::Scalar::Bool(false), "it returns memory that is on its stack");
    }
    ExportResult(b, std::move(value), results);
  }
  for (size_t i = 0; i < mutable_inputs.size(); ++i) {
    if (mutable_inputs[i].is_none()) continue;
    const MemRef& memref = mutable_inputs[i].memref();
    if (b.instrumentation().checks_buffers) CheckLive(b, memref, "is freed, but is the caller's");
    if (std::ranges::binary_search(effects.written_inputs, i)) {
      results.push_back(Load(b, memref));
    } else if (!effects.returned_inputs.contains(i) && !hooks.on_inputs &&
               memref.layout == prim::Layout::RowMajor(memref.shape()) &&
               b.WasWritten(memref.allocation->buffer)) {
      FailInternal("input {} was written by an op that does not declare it", i);
    }
  }
  for (const int global : effects.globals_written) {
    results.push_back(Load(b, *traversal.globals[global]));
  }
  return results;
}

// The result for which every return gives `argument` itself, if there is one.
std::optional<int> ResultThatIs(const ir::Value& argument, const ir::Function& function,
                                const Signature& signature) {
  std::optional<int> result;
  for (const ir::Block* block : function.body->blocks) {
    const ir::Op& last = block->terminator();
    if (last.name != "func.return") continue;
    const int64_t place = std::ranges::find(last.operands, &argument) - last.operands.begin();
    if (last.operands.size() != signature.results.size() || place == std::ssize(last.operands) ||
        place != result.value_or(place)) {
      return std::nullopt;
    }
    result = place;
  }
  return result;
}

// Merges equal problems, and orders them as the text does.
std::vector<Problem> Tally(std::vector<Problem> places) {
  std::ranges::stable_sort(places, {}, [](const Problem& p) { return p.first.offset; });
  std::vector<Problem> problems;
  absl::flat_hash_map<std::string, size_t> positions;
  for (Problem& place : places) {
    const auto [entry, is_new] = positions.try_emplace(place.message, problems.size());
    if (is_new) {
      problems.push_back(std::move(place));
    } else {
      ++problems[entry->second].count;
    }
  }
  return problems;
}

[[noreturn]] void FailWithProblems(const ir::Source& source, const std::vector<Problem>& problems) {
  const Problem& first = problems.front();
  if (problems.size() == 1 && first.count == 1) throw Error(first.kind, first.message, first.first);
  std::string message = "the function cannot run:";
  for (const Problem& problem : problems) {
    message += fmt::format("\n  {} ({} {}, first on line {})", problem.message, problem.count,
                           problem.count == 1 ? "use" : "uses",
                           source.Locate(std::max<int64_t>(problem.first.offset, 0)).line);
  }
  const bool unsupported =
      std::ranges::count(problems, ErrorKind::kUnsupported, &Problem::kind) != 0;
  throw Error(unsupported ? ErrorKind::kUnsupported : first.kind, message, first.first);
}

void AddMissingConstants(const ir::Op& op, std::vector<MissingData>& missing) {
  for (const ir::NamedAttribute& attribute : op.attributes) {
    if (!attribute.value.is(ir::AttributeKind::kElements) || !IsUsed(op)) continue;
    const ir::Elements& elements = attribute.value.AsElements();
    const std::optional<ElementType> type = ir::StoredType(elements.type);
    if (elements.data == nullptr && type)
      missing.push_back({&op, &elements, {}, *type, ir::StoredShape(elements.type)});
  }
}

}  // namespace

ModuleLowering::ModuleLowering(ir::ModulePtr module, std::shared_ptr<const OpTable> ops,
                               Writes writes, DataProvider provider, SeedProvider seed)
    : linker_(std::make_shared<Linker>(std::move(module), std::move(ops), std::move(writes),
                                       std::move(provider), std::move(seed))) {}

ModuleLowering::~ModuleLowering() = default;

const ir::Module& ModuleLowering::module() const { return linker_->module(); }

const std::vector<Global>& ModuleLowering::globals() const { return linker_->globals(); }

View ModuleLowering::InitialValue(int global) const { return linker_->InitialValue(global); }

Tensor ModuleLowering::InitialTensor(int global) const {
  const View view = InitialValue(global);
  const prim::Layout& layout = view.layout;
  const ConstantPtr& constant = view.storage->constant();
  const int bytes = view.type.bytes();
  char* data = static_cast<char*>(const_cast<void*>(constant->Data()));
  if (layout.IsContiguous()) {
    return Tensor::Wrap(view.type, layout.shape, data + layout.offset * bytes, constant);
  }
  Tensor tensor = AllocateTensor(view.type, layout.shape);
  Dims point(layout.rank());
  for (int64_t to = 0, from = layout.offset; to < tensor.element_count(); ++to) {
    StoreBits(tensor.data(), to, bytes, LoadBits(data, from, bytes));
    for (int axis = layout.rank() - 1; axis >= 0; --axis) {
      from += layout.strides[axis];
      if (++point[axis] < layout.shape[axis]) break;
      from -= std::exchange(point[axis], 0) * layout.strides[axis];
    }
  }
  return tensor;
}

std::vector<const ir::Function*> ModuleLowering::initializers() const {
  std::vector<const ir::Function*> functions;
  for (const ir::Function& function : module().initializers()) functions.push_back(&function);
  return functions;
}

std::vector<Problem> ModuleLowering::FindProblems(const ir::Function* function) const {
  std::vector<const FunctionCode*> reached;
  if (function != nullptr) {
    reached = linker_->Link(*function);
  } else {
    for (const auto functions : {module().functions(), module().initializers()}) {
      for (const ir::Function& each : functions) {
        if (each.body != nullptr) reached.push_back(linker_->Link(each).front());
      }
    }
  }
  std::vector<Problem> places;
  for (const FunctionCode* code : reached) {
    places.insert(places.end(), code->problems.begin(), code->problems.end());
  }
  return Tally(std::move(places));
}

std::vector<MissingData> ModuleLowering::FindMissingData(const ir::Function& function) const {
  std::vector<MissingData> missing;
  std::set<int> globals;
  for (const FunctionCode* code : linker_->Link(function)) {
    ir::Walk(*code->function->op, [&](const ir::Op& op) { AddMissingConstants(op, missing); });
    globals.insert(code->globals.begin(), code->globals.end());
  }
  for (const int global : globals) {
    if (auto data = linker_->MissingDataOf(global)) missing.push_back(*std::move(data));
  }
  std::ranges::stable_sort(missing, {}, [](const MissingData& data) { return data.op->offset; });
  return missing;
}

Signature ModuleLowering::SignatureOf(const ir::Function& function) const {
  return FindSignature(*linker_, function);
}

Effects ModuleLowering::EffectsOf(const ir::Function& function) const {
  const Writes& writes = linker_->writes();
  std::set<int> read;
  std::set<int> written;
  bool keeps_state = false;
  for (const FunctionCode* code : linker_->Link(function)) {
    keeps_state |= code->keeps_state;
    for (const int global : code->globals) {
      if (globals()[global].is_state) read.insert(global);
      if (writes.globals.contains({code->function, global})) written.insert(global);
    }
  }
  Effects effects = {{}, {read.begin(), read.end()}, {written.begin(), written.end()}, keeps_state};
  const Signature signature = SignatureOf(function);
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    const TensorSpec& input = signature.inputs[i];
    if (input.is_mutable && writes.values.contains(input.value)) {
      const std::optional<int> result = ResultThatIs(*input.value, function, signature);
      result ? void(effects.returned_inputs[i] = *result) : effects.written_inputs.push_back(i);
    }
  }
  return effects;
}

prim::Computation ModuleLowering::MakeComputation(const ir::Function& function, Hooks hooks) const {
  const std::vector<Problem> problems = FindProblems(&function);
  if (!problems.empty()) FailWithProblems(module().source(), problems);
  auto entry = std::make_shared<const EntryPoint>(
      EntryPoint{linker_, &function, SignatureOf(function), EffectsOf(function), std::move(hooks),
                 std::ranges::any_of(linker_->Link(function), &FunctionCode::draws)});
  if (const std::string reason = WhyNoInputFits(entry->signature); !reason.empty())
    throw Error(ErrorKind::kUnsupported, reason, function.op->origin());
  return [entry = std::move(entry)](prim::Builder& b, std::vector<View> inputs) {
    try {
      return entry->Run(b, std::move(inputs));
    } catch (Error& error) {
      error.LocateAt(entry->function->op->origin());
      throw;
    }
  };
}

std::unique_ptr<prim::Sectioner> ModuleLowering::MakeSectioner(const ir::Function& function) const {
  return lower::MakeSectioner(
      linker_, function, SignatureOf(function), EffectsOf(function),
      [this, &function](Hooks hooks) { return MakeComputation(function, std::move(hooks)); });
}

}  // namespace runir::lower
