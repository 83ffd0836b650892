#include "src/api/describe.h"

#include <algorithm>
#include <optional>
#include <set>

#include "src/analysis/graph.h"
#include "src/ir/encoded_type.h"
#include "src/lower/boundary.h"
#include "src/plan/jit_executable.h"

namespace runir::api {
namespace {

Dims PublicShape(std::span<const int64_t> shape) {
  Dims extents(shape.begin(), shape.end());
  std::ranges::replace(extents, ir::kDynamic, ValueInfo::kDynamic);
  return extents;
}

ValueInfo DescribeValue(const lower::TensorSpec& spec) {
  ValueInfo info = {.element_type = spec.type};
  if (spec.value != nullptr && !spec.value->name.empty()) {
    info.name = fmt::format("%{}", spec.value->name);
  }
  const ir::Type type = spec.value != nullptr ? spec.value->type : spec.declared;
  if (type) info.type = type.text();
  if (spec.shape) info.shape = PublicShape(*spec.shape);
  return info;
}

ValueInfo DescribeGlobal(const lower::Global& global) {
  ValueInfo info = {fmt::format("@{}", global.name), std::string(global.type.text()),
                    ir::StoredType(global.type)};
  if (global.type.has_rank() || !global.type.is_shaped()) {
    info.shape = PublicShape(ir::StoredShape(global.type));
  }
  return info;
}

PlanInfo::Step DescribeStep(const LoadedProgram& program, const plan::StepDescription& step) {
  std::set<int64_t> lines;
  for (const Origin origin : step.origins) {
    if (origin.known()) lines.insert(program.LineOf(origin.offset));
  }
  std::vector<std::string> machine_code;
  for (const jit::Code& code : step.info.code) {
    machine_code.emplace_back(code.bytes().begin(), code.bytes().end());
  }
  return {.kind = std::string(plan::NameOf(step.info.kind)),
          .description = step.info.detail,
          .depth = step.depth,
          .is_control = plan::IsControl(step.info.kind),
          .is_vectorized = step.info.vectorized,
          .flops = static_cast<double>(step.info.flops),
          .bytes = static_cast<double>(step.info.bytes),
          .lines = {lines.begin(), lines.end()},
          .reads = step.reads,
          .writes = step.writes,
          .machine_code = std::move(machine_code),
          .runs = step.calls,
          .seconds = step.seconds};
}

PlanInfo::Array DescribeArray(const plan::ArrayDescription& array) {
  constexpr const char* kHomes[] = {"constant", "input", "result", "arena"};
  return {.type = fmt::format("{}x{}", array.count, array.type.ToString()),
          .home = kHomes[static_cast<int>(array.home)],
          .bytes = array.count * array.type.bytes(),
          .arena_offset = array.arena_offset,
          .first_step = array.first_step,
          .last_step = array.last_step};
}

}  // namespace

bool ReportsGlobals(const lower::Signature& signature, const lower::Effects& effects) {
  return signature.results.empty() && !signature.has_open_results && effects.written_inputs.empty();
}

FunctionInfo DescribeFunction(const LoadedProgram& program, const ir::Function& function) {
  FunctionInfo info = {.name = std::string(function.name),
                       .line = program.LineOf(function.op->offset),
                       .is_public = function.is_public,
                       .is_fragment = function.is_fragment,
                       .is_cut = function.is_cut};
  const lower::Signature signature = program.lowering().SignatureOf(function);
  const lower::Effects effects = program.lowering().EffectsOf(function);
  for (const auto& input : signature.inputs) info.arguments.push_back(DescribeValue(input));
  for (const auto& result : signature.results) info.results.push_back(DescribeValue(result));
  for (const int input : effects.written_inputs) info.results.push_back(info.arguments[input]);
  if (!ReportsGlobals(signature, effects)) return info;
  for (const int global : effects.globals_written) {
    info.results.push_back(DescribeGlobal(program.lowering().globals()[global]));
  }
  return info;
}

ProgramInfo DescribeProgram(const LoadedProgram& program) {
  const ir::Module& module = program.module();
  const lower::ModuleLowering& lowering = program.lowering();
  ProgramInfo info = {.is_cut = module.is_cut()};
  std::vector<const ir::Function*> bodies = lowering.initializers();
  for (const ir::Function& function : module.functions()) {
    if (function.body == nullptr) continue;
    info.functions.push_back(DescribeFunction(program, function));
    bodies.push_back(&function);
  }
  for (const lower::Global& global : lowering.globals())
    info.globals.push_back(DescribeGlobal(global));

  std::set<const ir::Op*> listed;
  std::optional<absl::flat_hash_set<const ir::Op*>> read_unset;
  for (const ir::Function* function : bodies) {
    for (const lower::MissingData& missing : lowering.FindMissingData(*function)) {
      if (!listed.insert(missing.op).second) continue;
      ConstantInfo constant = program.supplier().Describe(missing);
      if (missing.elements == nullptr && !constant.is_supplied) {
        if (!read_unset) read_unset = analysis::GlobalsReadUnset(program.facts());
        if (!read_unset->contains(missing.op)) continue;
      }
      info.constants_without_data.push_back(std::move(constant));
    }
  }
  std::vector<int64_t> counts(module.op_names().size());
  ir::Walk(module.root(), [&](const ir::Op& op) { counts[op.name_id] += &op != &module.root(); });
  for (size_t id = 0; id < counts.size(); ++id) {
    if (counts[id] > 0) info.op_counts.emplace(module.op_names()[id], counts[id]);
  }
  for (const lower::Problem& problem : lowering.FindProblems(nullptr)) {
    info.unsupported_ops.push_back({std::string(problem.first.op), problem.message, problem.count,
                                    program.LineOf(problem.first.offset)});
  }
  for (const ir::Function& function : module.functions()) {
    if (function.body == nullptr || !(function.is_public || function.is_fragment)) continue;
    const std::string reason = lower::WhyNoInputFits(lowering.SignatureOf(function));
    if (reason.empty()) continue;
    info.unsupported_ops.push_back(
        {std::string(function.op->name), reason, 1, program.LineOf(function.op->offset)});
  }
  for (const ir::Op* op : ForeignFunctions(module)) {
    if (std::ranges::count(info.unsupported_ops, op->name, &UnsupportedOp::name) > 0) continue;
    info.unsupported_ops.push_back({std::string(op->name),
                                    fmt::format("the op '{}' is not supported", op->name),
                                    counts[op->name_id], program.LineOf(op->offset)});
  }
  return info;
}

std::vector<PlanInfo> DescribePlans(const LoadedProgram& program, const plan::JitExecutable& jit) {
  std::vector<PlanInfo> plans;
  for (const plan::PlanDescription& plan : jit.Describe()) {
    PlanInfo& info = plans.emplace_back(PlanInfo{.signature = plan.signature,
                                                 .arena_bytes = plan.arena_bytes,
                                                 .scratch_bytes = plan.scratch_bytes});
    for (const auto& step : plan.steps) info.steps.push_back(DescribeStep(program, step));
    for (const auto& array : plan.arrays) info.arrays.push_back(DescribeArray(array));
  }
  return plans;
}

}  // namespace runir::api
