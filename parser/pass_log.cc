#include "parser/pass_log.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "parser/symbol_graph.h"
#include "parser/symbol_history.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

// Rethrows a limit, which says nothing about the text.
std::optional<Error> ErrorIn(absl::FunctionRef<void()> read) {
  try {
    read();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kLimit) throw;
    return error;
  }
}

}  // namespace

// The dumps between one whole module and the next. What they need of those two is read once.
class PassLog::Stage {
 public:
  Stage(ir::SourcePtr source, const FoundDump* before, std::span<const FoundDump> dumps,
        const FoundDump* after)
      : source_(std::move(source)), before_(before), after_(after), history_(dumps) {}

  const FoundDump* first() const { return history_.dumps().data(); }

  Layers LayersAt(const FoundDump& found, Reach reach) {
    Layers layers = {.dumps = {&found}, .resources = Resources()};
    if (reach == Reach::kAlone) return layers;
    const std::string& executable = found.dump.executable;
    const bool is_whole =
        reach == Reach::kWhole || (reach == Reach::kConnected && !executable.empty());
    if (is_whole && before_ != nullptr) {
      layers.module = before_;
      layers.base.ranges = before_->ranges;
      layers.dumps = history_.AllLatest(found);
      std::erase_if(layers.dumps, [&](const FoundDump* other) {
        return reach == Reach::kConnected && !other->dump.executable.empty() &&
               other->dump.executable != executable;
      });
      return layers;
    }
    layers.gets_replayers = reach == Reach::kExecutable;
    SymbolGraph::Selection selection =
        layers.gets_replayers ? Graph().Alone(found) : Graph().Connected(found);
    if (!selection.items.empty()) layers.module = before_ != nullptr ? before_ : after_;
    layers.base = {Stretch::Kind::kItems, std::move(selection.items)};
    layers.dumps = std::move(selection.dumps);
    return layers;
  }

 private:
  // A dump of one symbol is printed without its resources. A new one is in the next module.
  ResourceTables Resources() {
    const std::lock_guard lock(mutex_);
    if (resources_.empty()) {
      std::vector<ResourceTable> tables;
      for (const FoundDump* module : {before_, after_}) {
        ResourceTable& table = tables.emplace_back();
        if (module != nullptr) ErrorIn([&] { table = ParseResources(source_, module->resources); });
      }
      resources_ = std::move(tables);
    }
    return resources_;
  }

  const SymbolGraph& Graph() {
    const std::lock_guard lock(mutex_);
    if (graph_ == nullptr && !error_) {
      error_ = ErrorIn([this] {
        graph_ = std::make_unique<SymbolGraph>(
            *source_, before_ != nullptr ? ParseOutline(source_, before_->ranges) : LaterGlobals(),
            history_);
      });
    }
    if (error_) throw Error(*error_);
    return *graph_;
  }

  // The next module's functions have been through later passes, so they are of no use here.
  Outline LaterGlobals() const {
    Outline outline;
    if (after_ != nullptr) ErrorIn([&] { outline = ParseOutline(source_, after_->ranges); });
    std::erase_if(outline.ops, [](const Outline::Op& op) {
      return !op.is_global && op.symbol.kind != Symbol::Kind::kInitializer;
    });
    return outline;
  }

  const ir::SourcePtr source_;
  const FoundDump* const before_;  // Either may be null.
  const FoundDump* const after_;
  const SymbolHistory history_;
  std::mutex mutex_;
  std::vector<ResourceTable> resources_;
  std::unique_ptr<SymbolGraph> graph_;
  std::optional<Error> error_;
};

PassLog::PassLog(ir::SourcePtr source, std::span<const FoundDump> dumps) {
  const auto is_base = [](const FoundDump& found) { return found.is_whole() && found.is_sound(); };
  const FoundDump* before = nullptr;
  while (!dumps.empty()) {
    const std::span between(dumps.begin(), std::ranges::find_if(dumps, is_base));
    dumps = dumps.subspan(between.size());
    // A module whose pass failed, or whose end is cut off, may still be the only one.
    const auto flawed = std::ranges::find_if(between, &FoundDump::is_whole);
    const FoundDump* after = !dumps.empty()            ? dumps.data()
                             : flawed != between.end() ? &*flawed
                                                       : nullptr;
    if (!between.empty())
      stages_.push_back(std::make_unique<Stage>(source, before, between, after));
    before = after;
    if (!dumps.empty()) dumps = dumps.subspan(1);
  }
}

PassLog::~PassLog() = default;

Layers PassLog::LayersAt(const FoundDump& found, Reach reach) const {
  if (!found.is_one_symbol()) return {.dumps = {&found}};
  return std::ranges::upper_bound(stages_, &found, {}, &Stage::first)[-1]->LayersAt(found, reach);
}

}  // namespace runir::parser
