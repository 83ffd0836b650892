#include "parser/callers.h"

#include <array>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "parser/document.h"
#include "parser/verifier.h"
#include "runtime/dims.h"
#include "src/ir/module.h"

namespace runir::parser {
namespace {

// A function that the text only implies, and that lies at `origin`.
class Caller {
 public:
  Caller(OpParser& p, const ir::Op& origin) : p_(p), offset_(origin.offset) {}

  Use AddArgument(ir::Type type) {
    const ir::Value* argument = p_.MakeValue(type);
    Mutable(argument).name = p_.arena().CopyText(fmt::format("arg{}", arguments_.size()));
    return Use::Of(arguments_.emplace_back(argument));
  }

  Uses AddOp(OpDraft op) {
    op.offset = offset_;
    Uses results;
    for (const ir::Value* result : ops_.emplace_back(p_.MakeOp(op))->results) {
      results.push_back(Use::Of(result));
    }
    return results;
  }

  const ir::Op* Finish(std::string_view name, const Uses& results) {
    AddOp({.name = "func.return", .operands = results});
    const ir::Type type =
        p_.make().FunctionType(TypesOfValues(arguments_), TypesOfValues(ops_.back()->operands));
    OpDraft function = {
        .name = "func.func", .offset = offset_, .regions = {p_.MakeRegion(arguments_, ops_)}};
    function.Set("sym_name", p_.make().String(name));
    function.Set("function_type", p_.make().OfType(type));
    return p_.MakeOp(function);
  }

 private:
  OpParser& p_;
  int64_t offset_;
  std::vector<const ir::Value*> arguments_;
  std::vector<const ir::Op*> ops_;
};

struct BufferUse {
  bool is_read = false;  // The first op to use it may do more than overwrite it.
  bool is_written = false;
};

// The parser has no op table, so this goes by names. In doubt, a buffer is both read and written.
BufferUse UseOfMemRef(const ir::Op& function, const ir::Value* buffer) {
  absl::flat_hash_set<const ir::Value*> views = {buffer};
  BufferUse use;
  ir::Walk(function, [&](const ir::Op& op) {
    const auto is_view = [&](const ir::Value* value) { return views.contains(value); };
    if (std::ranges::none_of(op.operands, is_view) || op.name == "memref.dim") return;
    if (!op.results.empty() && op.results[0]->type.is(ir::TypeKind::kMemRef)) {
      views.insert(op.results[0]);
    } else if (op.name != "memref.assume_alignment") {
      const bool overwrites =
          Contains(op.name, "store") || Contains(op.name, "write") || op.name == "linalg.fill";
      const bool only_reads = op.name.starts_with("linalg.") && op.Find("operandSegmentSizes")
                                  ? std::ranges::none_of(op.segment(1), is_view)
                                  : Contains(op.name, "load") || Contains(op.name, "read") ||
                                        Contains(op.name, "gather");
      use.is_read |= !overwrites && !use.is_written;
      use.is_written |= !only_reads;
    }
  });
  return use;
}

BufferUse UseOfSubspan(const ir::Op& function, const ir::Op& subspan) {
  const ir::Type type = subspan.result().type;
  if (!type.is(ir::TypeKind::kMemRef)) {
    return {!Contains(type.text(), "<writeonly:"), !Contains(type.text(), "<readonly:")};
  }
  const ir::Attribute flags = subspan.Find("descriptor_flags");
  const bool is_read_only = flags.is(ir::AttributeKind::kInteger) && flags.AsInt() % 2 == 1;
  return is_read_only ? BufferUse{.is_read = true} : UseOfMemRef(function, &subspan.result());
}

const ir::Op* MakeDispatchCaller(OpParser& p, const ir::Op& function, std::string_view path,
                                 std::string_view name) {
  std::multimap<int64_t, const ir::Op*> subspans;
  std::map<int64_t, ir::Type> constants;
  ir::Walk(function, [&](const ir::Op& op) {
    if (op.is_guessed || op.results.size() != 1) return;
    if (op.name == "hal.interface.binding.subspan")
      subspans.emplace(op.attribute("binding").AsInt(), &op);
    if (op.name == "hal.interface.constant.load")
      constants[op.attribute("ordinal").AsInt()] = op.result().type;
  });
  if (subspans.empty()) return nullptr;

  Caller caller(p, function);
  OpDraft dispatch = {.name = "hal.executable.run"};
  Ints inputs;
  Ints outputs;
  for (const auto& [binding, op] : subspans) {
    const ir::Type type = op->result().type;
    const ir::Type shaped = type.is(ir::TypeKind::kMemRef) ? type : type.element();
    if (!shaped || !shaped.has_rank() || !shaped.scalar()) return nullptr;
    const ir::Type tensor =
        p.make().Shaped(ir::TypeKind::kTensor, shaped.shape(), p.make().Scalar(*shaped.scalar()));
    const BufferUse use = UseOfSubspan(function, *op);
    if (use.is_read || !use.is_written) {
      dispatch.Add(caller.AddArgument(tensor));
      inputs.push_back(op->offset);
    }
    if (use.is_written) {
      dispatch.results.push_back(tensor);
      outputs.push_back(op->offset);
    }
  }
  Ints ordinals;
  for (const auto& [ordinal, type] : constants) {
    dispatch.Add(caller.AddArgument(type));
    ordinals.push_back(ordinal);
  }
  dispatch.Set("entry_point", p.make().Symbol(path));
  dispatch.Set("inputs", p.make().Ints(inputs));
  dispatch.Set("outputs", p.make().Ints(outputs));
  dispatch.Set("ordinals", p.make().Ints(ordinals));
  return caller.Finish(name, caller.AddOp(std::move(dispatch)));
}

// For each of the subspans at those offsets in the text, its binding and its first byte. Nothing
// unless the bytes are its own, and hold a plain tensor.
std::optional<Ints> PlacesOf(const ir::Module& module, std::span<const int64_t> subspans) {
  std::map<int64_t, std::array<int64_t, 3>> ranges;  // The binding, the start and the end.
  bool is_plain = true;
  ir::Walk(module.root(), [&](const ir::Op& op) {
    if (op.name != "hal.interface.binding.subspan" || std::ranges::count(subspans, op.offset) == 0)
      return;
    const ir::Type type = op.result().type;
    const ir::Type shaped = type.is(ir::TypeKind::kMemRef) ? type : type.element();
    const ir::Op* source = op.segment(0).empty() ? nullptr : op.segment(0)[0]->op;
    const ir::Attribute offset = source != nullptr ? source->Find("value") : ir::Attribute();
    const int64_t start = offset.is(ir::AttributeKind::kInteger) ? offset.AsInt() : 0;
    const int64_t binding = op.attribute("binding").AsInt();
    const int64_t end = shaped.has_static_shape()
                            ? start + ElementCount(shaped.shape()) * shaped.scalar()->bytes()
                            : INT64_MAX;
    const auto overlaps = [&](const auto& entry) {
      const auto& [other, from, to] = entry.second;
      return other == binding && from < end && start < to;
    };
    is_plain = is_plain && (offset || op.segment(0).empty()) && !shaped.layout() &&
               std::ranges::none_of(ranges, overlaps);
    ranges[op.offset] = {binding, start, end};
  });
  if (!is_plain) return std::nullopt;
  Ints places;
  for (const int64_t subspan : subspans)
    places.insert(places.end(), {ranges[subspan][0], ranges[subspan][1]});
  return places;
}

// Null if `first` has no such dispatch, or if it cannot be laid out in bytes.
const ir::Op* MakeCallerLike(OpParser& p, const ir::Module& first, const ir::Op& function,
                             std::string_view path, std::string_view name) {
  const ir::Function* model = first.FindFunction(name);
  if (model == nullptr || model->body == nullptr) return nullptr;
  const ir::Op& run = *model->body->entry().ops.front();
  if (run.name != "hal.executable.run") return nullptr;
  std::vector<int64_t> subspans = run.attribute("inputs").AsInts();
  std::ranges::copy(run.attribute("outputs").AsInts(), std::back_inserter(subspans));
  const std::optional<Ints> places = PlacesOf(first, subspans);
  if (!places) return nullptr;

  const auto own = [&](const ir::Value* value) {
    const ir::Type element = p.make().Scalar(*value->type.scalar());
    return value->type.is_shaped()
               ? p.make().Shaped(ir::TypeKind::kTensor, value->type.shape(), element)
               : element;
  };
  Caller caller(p, function);
  OpDraft dispatch = {.name = "hal.executable.run"};
  for (const ir::Value* operand : run.operands) dispatch.Add(caller.AddArgument(own(operand)));
  for (const ir::Value* result : run.results) dispatch.results.push_back(own(result));
  dispatch.Set("entry_point", p.make().Symbol(path));
  for (const char* list : {"inputs", "outputs", "ordinals"})
    dispatch.Set(list, p.make().Ints(run.attribute(list).AsInts()));
  dispatch.Set("places", p.make().Ints(*places));
  return caller.Finish(name, caller.AddOp(std::move(dispatch)));
}

bool IsPointer(ir::Type type) { return type.name() == "llvm.ptr"; }

// The rank of the memref that a struct describes, if it describes one.
std::optional<int64_t> DescribedRank(ir::Type type) {
  const std::span<const ir::Type> members = type.parameters();
  if (type.name() != "llvm.struct" || members.size() < 3 || !IsPointer(members[0]) ||
      !IsPointer(members[1])) {
    return std::nullopt;
  }
  if (members.size() == 3) return 0;
  if (members.size() != 5 || members[3].name() != "llvm.array" || members[3].shape()[0] > 64)
    return std::nullopt;
  return members[3].shape()[0];
}

// The text says nothing of its elements. It is a buffer if `is_mutable`, and otherwise a tensor.
ir::Type DescribedType(OpParser& p, int64_t rank, bool is_mutable) {
  const ir::Type open =
      p.make().Shaped(is_mutable ? ir::TypeKind::kTorchTensor : ir::TypeKind::kTorchValueTensor,
                      Ints(rank, ir::kDynamic), {});
  return p.make().Alike(is_mutable ? "llvm.memref" : "llvm.tensor", fmt::format("rank {}", rank),
                        open);
}

// Null if the function has no descriptors.
const ir::Op* MakeLlvmCaller(OpParser& p, const ir::Op& function, std::string_view name,
                             std::string_view callee) {
  constexpr std::string_view kCast = "llvm.unrealized_conversion_cast";
  const ir::Type type = function.attribute("function_type").AsType();
  Caller caller(p, function);
  OpDraft call = {.name = "func.call", .results = {type.results().begin(), type.results().end()}};
  bool has_descriptors = false;
  for (std::span<const ir::Type> rest = type.inputs(); !rest.empty();) {
    const auto is_size = [](ir::Type input) { return input.text() == "i64"; };
    if (rest.size() < 3 || !IsPointer(rest[0]) || !IsPointer(rest[1]) || !is_size(rest[2])) {
      if (IsPointer(rest[0])) return nullptr;
      call.Add(caller.AddArgument(rest[0]));
      rest = rest.subspan(1);
      continue;
    }
    has_descriptors = true;
    const int64_t rank =
        (std::find_if_not(rest.begin() + 3, rest.end(), is_size) - rest.begin() - 3) / 2;
    // A function without results can only show what it did through its arguments.
    const Use argument = caller.AddArgument(DescribedType(p, rank, type.results().empty()));
    call.Add(caller.AddOp({.name = kCast,
                           .operands = {argument},
                           .results = {rest.begin(), rest.begin() + 3 + 2 * rank}}));
    rest = rest.subspan(3 + 2 * rank);
  }
  call.Set("callee", p.make().Symbol(callee));

  Uses results = caller.AddOp(std::move(call));
  if (results.size() == 1 && results[0].type.name() == "llvm.struct" &&
      !DescribedRank(results[0].type)) {
    const Use whole = std::exchange(results, {})[0];
    for (const ir::Type member : whole.type.parameters()) {
      OpDraft extract = {.name = "llvm.extractvalue", .operands = {whole}, .results = {member}};
      extract.Set("position", p.make().Ints(Ints{std::ssize(results)}));
      results.push_back(caller.AddOp(std::move(extract))[0]);
    }
  }
  for (Use& result : results) {
    if (const std::optional<int64_t> rank = DescribedRank(result.type)) {
      has_descriptors = true;
      result = caller.AddOp(
          {.name = kCast, .operands = {result}, .results = {DescribedType(p, *rank, false)}})[0];
    }
  }
  return has_descriptors ? caller.Finish(name, results) : nullptr;
}

std::string_view Suffixed(OpParser& p, std::string_view name, std::string_view suffix) {
  return p.arena().CopyText(fmt::format("{}.{}", name, suffix));
}

// Makes the function private and gives it another name, so that its caller can take its place.
void Hide(OpParser& p, std::span<const ir::Op* const> ops, const ir::Op& function,
          std::string_view name) {
  const std::string_view old =
      std::exchange(Mutable(function.attribute("sym_name").storage()).text, name);
  std::vector attributes(function.attributes.begin(), function.attributes.end());
  attributes.insert(attributes.begin(), {"sym_visibility", p.make().String("private")});
  Mutable(&function).attributes = p.arena().Copy(attributes);
  for (const ir::Op* outer : ops) {
    ir::Walk(*outer, [&](const ir::Op& op) {
      for (const char* attribute : {"callee", "function_ref"}) {
        if (op.SymbolIn(attribute) == old) Mutable(op.attribute(attribute).storage()).text = name;
      }
    });
  }
}

bool HasSubspans(const ir::Op& function) {
  bool found = false;
  ir::Walk(function,
           [&](const ir::Op& op) { found |= op.name == "hal.interface.binding.subspan"; });
  return found;
}

// Visits each function in `op`, a module or an executable, with the names of the executables around
// it.
void ForEachFunction(
    const ir::Op& op, const std::string& path,
    absl::FunctionRef<void(const ir::Op& function, const std::string& path)> visit) {
  if (op.is_function()) return visit(op, path);
  const bool is_executable = ir::IsExecutable(op);
  if ((!is_executable && !op.is_module()) || op.region().empty()) return;
  const std::string inner =
      is_executable ? fmt::format("{}{}::", path, op.attribute("sym_name").AsString()) : path;
  for (const ir::Op* nested : op.body().ops) ForEachFunction(*nested, inner, visit);
}

using CallerMaker = absl::FunctionRef<const ir::Op*(const ir::Op& function, std::string_view path,
                                                    std::string_view name)>;

void AddCallersOfLoneCode(OpParser& p, std::vector<const ir::Op*>& ops, CallerMaker make) {
  std::map<std::string_view, std::pair<const ir::Op*, std::string>> entries;
  bool has_host_code = false;
  for (const ir::Op* op : ops) {
    ForEachFunction(*op, {}, [&](const ir::Op& function, const std::string& path) {
      if (has_host_code || function.region().empty()) return;
      has_host_code = path.empty() && !HasSubspans(function);
      entries[function.attribute("sym_name").AsString()] = {&function, path};
    });
  }
  if (has_host_code) return;
  for (const auto& [name, entry] : entries) {
    const auto& [function, path] = entry;
    const bool is_taken = std::ranges::any_of(ops, [&](const ir::Op* op) {
      return ir::IsExecutable(*op) && op->attribute("sym_name").AsString() == name;
    });
    const std::string_view callee =
        path.empty() ? Suffixed(p, name, "code") : p.arena().CopyText(path + std::string(name));
    const ir::Op* caller = make(*function, callee, is_taken ? Suffixed(p, name, "run") : name);
    if (caller == nullptr) continue;
    if (path.empty()) Hide(p, ops, *function, callee);
    ops.push_back(caller);
  }
}

}  // namespace

void AddDispatchCallers(OpParser& p, std::vector<const ir::Op*>& ops) {
  AddCallersOfLoneCode(p, ops, std::bind_front(MakeDispatchCaller, std::ref(p)));
}

void AddLaterDispatchCallers(OpParser& p, std::vector<const ir::Op*>& ops,
                             absl::FunctionRef<const ir::Module*()> first) {
  AddCallersOfLoneCode(
      p, ops, [&](const ir::Op& function, std::string_view path, std::string_view name) {
        return first() != nullptr ? MakeCallerLike(p, *first(), function, path, name) : nullptr;
      });
}

void AddReplayers(OpParser& p, std::vector<const ir::Op*>& ops) {
  absl::flat_hash_set<std::string_view> seen;  // Each variant has them again.
  for (const ir::Op* op : std::vector(ops)) {
    ForEachFunction(*op, {}, [&](const ir::Op& function, const std::string& path) {
      if (path.empty() || function.region().empty() || !seen.insert(function.symbol()).second)
        return;
      OpDraft dispatch = {.name = "stream.cmd.dispatch", .segments = Ints(6, 0)};
      dispatch.Set("entry_point",
                   p.make().Symbol(p.arena().CopyText(path + std::string(function.symbol()))));
      Caller caller(p, function);
      caller.AddOp(std::move(dispatch));
      ops.push_back(caller.Finish(p.arena().CopyText(ReplayerName(function.symbol())), {}));
    });
  }
}

void AddLlvmCallers(OpParser& p, std::vector<const ir::Op*>& ops) {
  for (const ir::Op* op : std::vector(ops)) {
    if (!op->is_function() || op->spelling != "llvm.func" || op->region().empty() ||
        op->Find("sym_visibility")) {
      continue;
    }
    const std::string_view name = op->attribute("sym_name").AsString();
    const std::string_view callee = Suffixed(p, name, "llvm");
    if (const ir::Op* caller = MakeLlvmCaller(p, *op, name, callee)) {
      Hide(p, ops, *op, callee);
      ops.push_back(caller);
    }
  }
}

}  // namespace runir::parser
