#include "src/ir/module.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "src/ir/arena.h"
#include "src/ir/text_map.h"

namespace runir::ir {

namespace {

// The parser may read a text out of order, and a part of it twice.
template <typename Span, typename BeginOf>
void SortSpans(std::vector<Span>& spans, BeginOf begin_of) {
  if (!std::ranges::is_sorted(spans, {}, begin_of)) std::ranges::sort(spans, {}, begin_of);
  spans.erase(std::ranges::unique(spans, {}, begin_of).begin(), spans.end());
}

bool IsLaunch(const Op& op) {
  return !op.is_guessed && op.regions.size() == 1 &&
         (op.name == "stream.executable.export" || op.name == "hal.executable.export" ||
          op.name == "iree_codegen.dispatch_config");
}

}  // namespace

bool IsExecutable(const Op& op) {
  return !op.is_guessed && (op.name == "flow.executable" || op.name == "stream.executable" ||
                            op.name == "hal.executable" || op.name == "hal.executable.variant");
}

struct Module::Symbols {
  // Each symbol is under its own module, and the first of each name is under null too.
  absl::flat_hash_map<std::pair<const Op*, std::string_view>, const Op*> ops;
  absl::flat_hash_map<const Op*, size_t> function_index;
  std::deque<std::string> qualified_names;
};

// Fills in all that follows from the shape of the graph. Nobody else sees the graph yet, which is
// why it may be written to.
class Module::Indexer {
 public:
  explicit Indexer(Module& module) : module_(module) {}

  void Number(const Op& op) {
    const auto [entry, is_new] = name_ids_.try_emplace(op.name, name_ids_.size());
    if (is_new) module_.op_names_.push_back(op.name);
    Mutable(op).name_id = entry->second;
    for (const Value* operand : op.operands) ++Mutable(*operand).use_count;
    NumberValues(op.results);
    if (op.regions.empty()) return;

    const bool is_function =
        op.name == "func.func" || op.name == "util.initializer" || IsLaunch(op);
    const int32_t outer_count = is_function ? std::exchange(value_count_, 0) : 0;
    for (const Region* region : op.regions) {
      Mutable(*region).parent = &op;
      NumberRegion(*region);
    }
    if (is_function) value_counts_[&op] = std::exchange(value_count_, outer_count);
  }

  void ListSymbols(const Op& scope) {
    if (scope.region().empty()) return;
    for (const Op* op : scope.body().ops) {
      const Attribute name = op->Find("sym_name");
      if (name.is(AttributeKind::kString)) AddSymbol(scope, *op, name.AsString());
      if (op->is_module()) {
        ListSymbols(*op);
      } else if (IsExecutable(*op)) {
        ListExecutable(*op);
      } else if (IsLaunch(*op)) {
        module_.launches_.push_back(DescribeBody(*op));
      } else if (op->name == "func.func") {
        module_.symbols_->function_index[op] = module_.functions_.size();
        module_.functions_.push_back(DescribeFunction(*op));
      } else if (op->name == "util.initializer") {
        module_.initializers_.push_back(DescribeBody(*op));
      } else if (op->name == "util.global" || op->name == "memref.global") {
        module_.globals_.push_back(op);
      }
    }
  }

  // A dispatch_config follows the export, and takes its place while the code is generated.
  void LinkLaunches() {
    for (const Function& launch : module_.launches_) {
      const Op& op = *launch.op;
      const Op* symbol =
          op.Find("sym_name") ? &op : module_.FindSymbol(op.SymbolIn("function_ref"), &op);
      const auto found = module_.symbols_->function_index.find(symbol);
      if (found != module_.symbols_->function_index.end()) {
        module_.functions_[found->second].launch = &launch;
      }
    }
  }

  // See Function::name. An executable's variants are meant to share their functions' names.
  void QualifyNames() {
    absl::flat_hash_map<std::string_view, std::vector<Function*>> namesakes;
    for (Function& function : module_.functions_) {
      const Op* outer = function.op->parent_op();
      while (outer != nullptr && outer->is_module()) outer = outer->parent_op();
      if (outer == nullptr && function.body != nullptr)
        namesakes[function.name].push_back(&function);
    }
    for (const auto& [name, functions] : namesakes) {
      for (size_t k = 0; functions.size() > 1 && k < functions.size(); ++k) {
        const Op& outer = *functions[k]->op->parent_op();
        if (&outer == &module_.root()) continue;
        const bool is_named =
            !outer.symbol().empty() && module_.FindSymbol(outer.symbol()) == &outer;
        functions[k]->name = module_.symbols_->qualified_names.emplace_back(
            fmt::format("{}.{}", is_named ? outer.symbol() : std::to_string(k + 1), name));
        module_.symbols_->ops.try_emplace({nullptr, functions[k]->name}, functions[k]->op);
      }
    }
  }

 private:
  // Its functions are reached only through its exports, each of which stands for one.
  void ListExecutable(const Op& executable) {
    const size_t first = module_.functions_.size();
    ListSymbols(executable);
    for (size_t index = first; index < module_.functions_.size(); ++index) {
      Function& function = module_.functions_[index];
      function.is_public = false;
      for (const Op* entry : executable.body().ops) {
        const Attribute target = entry->Find("function_ref");
        if (target && target.AsSymbol() == function.name)
          module_.symbols_->function_index[entry] = index;
      }
    }
  }

  template <typename T>
  static T& Mutable(const T& node) {
    return const_cast<T&>(node);
  }

  void NumberValues(ValueSpan values) {
    for (const Value* value : values) Mutable(*value).id = value_count_++;
  }

  void NumberRegion(const Region& region) {
    int32_t index = 0;
    for (const Block* block : region.blocks) {
      Mutable(*block).parent = &region;
      Mutable(*block).index = index++;
      NumberValues(block->arguments);
      for (const Op* op : block->ops) {
        Mutable(*op).parent = block;
        Number(*op);
      }
    }
  }

  void AddSymbol(const Op& scope, const Op& op, std::string_view name) {
    const auto [entry, is_new] = module_.symbols_->ops.try_emplace({&scope, name}, &op);
    if (!is_new && !op.is_guessed) {
      FailAt(ErrorKind::kInvalid, op.origin(), "@{} is already defined, on line {}", name,
             module_.source().Locate(entry->second->offset).line);
    }
    module_.symbols_->ops.try_emplace({nullptr, name}, &op);
  }

  Function DescribeBody(const Op& op) {
    return {.op = &op,
            .body = op.region().empty() ? nullptr : &op.region(),
            .value_count = value_counts_[&op],
            .is_fragment = &op == module_.contents_.fragment,
            .is_cut = &op == module_.contents_.cut_function};
  }

  Function DescribeFunction(const Op& op) {
    Function function = DescribeBody(op);
    function.name = op.attribute("sym_name").AsString();
    function.type = op.attribute("function_type").AsType();
    const Attribute visibility = op.Find("sym_visibility");
    function.is_public = !visibility || visibility.AsString() == "public";
    return function;
  }

  Module& module_;
  TextMap<int32_t> name_ids_;
  absl::flat_hash_map<const Op*, int32_t> value_counts_;
  int32_t value_count_ = 0;
};

Module::Module(Contents contents)
    : contents_(std::move(contents)), symbols_(std::make_unique<Symbols>()) {
  Indexer indexer(*this);
  indexer.Number(root());
  indexer.ListSymbols(root());
  indexer.LinkLaunches();
  indexer.QualifyNames();
  SortSpans(contents_.spans.uses, &TextRange::begin);
  SortSpans(contents_.spans.locations, &TextRange::begin);
  SortSpans(contents_.spans.aliases,
            [](const Spans::Alias& alias) { return alias.definition.begin; });
}

Module::~Module() = default;

const Op* Module::FindSymbol(std::string_view name, const Op* user) const {
  const auto find = [this](const Op* scope, std::string_view key) -> const Op* {
    const auto found = symbols_->ops.find(std::pair(scope, key));
    return found == symbols_->ops.end() ? nullptr : found->second;
  };
  for (const Op* scope = user != nullptr ? user : &root(); scope != nullptr;
       scope = scope->parent_op()) {
    if (const Op* op = find(scope, name)) return op;
  }
  if (const Op* op = find(nullptr, name)) return op;
  const size_t split = name.rfind("::");
  if (split == std::string_view::npos) return nullptr;
  const Op* scope = FindSymbol(name.substr(0, split), user);
  return scope == nullptr ? nullptr : find(scope, name.substr(split + 2));
}

const Function* Module::FindFunction(std::string_view name, const Op* user) const {
  const auto found = symbols_->function_index.find(FindSymbol(name, user));
  return found == symbols_->function_index.end() ? nullptr : &functions_[found->second];
}

}  // namespace runir::ir
