// The flags of iree-run-module, iree-run-mlir and mlir-runner, as bug reports have them.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "runir/requests.h"
#include "runtime/text.h"

namespace runir::api {
namespace {

// In all these lists, an underscore also stands for a hyphen.
constexpr std::pair<std::string_view, std::string_view> kFlagSpellings[] = {
    {"--function", "function e entry_point entry_function"},
    {"--input", "input function_input"},
    {"--output", "output function_output"},
    {"--expected_output", "expected_output"},
    {"--module", "module module_file input_file"},
    {"--output_max_element_count", "output_max_element_count print_max_element_count"},
};
// These took all the inputs as one list.
constexpr std::string_view kInputListFlags = "function_inputs inputs";

// None of the rest can change a result. The value of these may be the next word.
constexpr std::string_view kIgnoredWithValue =
    "device driver device_allocator parameter_mode module_mode task_topology_group_count "
    "task_topology_max_group_count entry_point_result shared_libs march mattr object_filename";
constexpr std::string_view kIgnoredFlags =
    "O0 O1 O2 O3 dump_object_file print_statistics print_device_statistics print_mlir "
    "print_annotated_mlir print_flatbuffer export_all run trace_execution instrument_file "
    "executable_plugin list_drivers list_devices dump_devices dump_task_topologies agents_md "
    "device_lead_allocator device_replay_output device_replay_file_policy "
    "device_replay_file_validation device_capture_tool device_capture_file device_capture_label "
    "device_profiling_mode device_profiling_file device_profiling_output device_profiling_counter "
    "device_profiling_filter_function device_profiling_filter_command_buffer "
    "device_profiling_filter_command_index device_profiling_filter_physical_device "
    "device_profiling_filter_queue device_profiling_flush_interval_ms "
    "task_abort_on_failure task_worker_spin_us task_worker_stack_size task_worker_local_memory "
    "task_topology_mode task_topology_cpu_ids task_topology_nodes task_topology_snapshot "
    "task_topology_performance_level task_topology_distribution task_topology_favor "
    "cuda_use_streams cuda_allow_inline_execution cuda_async_allocations cuda_tracing "
    "cuda_default_index cuda_default_index_from_mpi hip_dylib_path hip_use_streams "
    "hip_allow_inline_execution hip_async_allocations hip_async_caching hip_tracing "
    "hip_default_index vulkan_libvulkan_search_path vulkan_validation_layers vulkan_debug_utils "
    "vulkan_debug_verbosity vulkan_tracing vulkan_robust_buffer_access vulkan_sparse_binding "
    "vulkan_sparse_residency vulkan_buffer_device_addresses vulkan_dispatch_abi "
    "vulkan_cached_bda_replay_instances vulkan_cached_bda_replay_publication_bytes "
    "vulkan_retained_cached_bda_replay_instances vulkan_dedicated_compute_queue";
// The compiler's flags are too many to list.
constexpr std::string_view kIgnoredPrefixes[] = {"iree_", "mlir_", "Xcompiler"};

bool ListsFlag(std::string_view names, std::string_view name) {
  return std::ranges::count(SplitWords(names, " "), name) > 0;
}

// Only its look tells the value of a compiler's flag, such as llvm-cpu, from the program's file.
bool LooksLikeValue(const std::string& word) {
  std::error_code error;
  return !word.starts_with('-') && word.find_first_of("./") == word.npos &&
         !std::filesystem::exists(word, error);
}

// Commas separate elements too, so after one a value starts only where a type and an `=` follow.
std::vector<std::string> SplitInputList(std::string_view list) {
  std::vector<std::string> values;
  for (const std::string_view piece : SplitWords(list, ",;\n")) {
    if (values.empty() || list[piece.data() - list.data() - 1] == ';' ||
        piece.find('=') != piece.npos || values.back().find('=') == piece.npos) {
      values.emplace_back(piece);
    } else {
      values.back().append(",").append(piece);
    }
  }
  return values;
}

}  // namespace
}  // namespace runir::api

namespace runir {

TranslatedFlags TranslateFlags(const std::vector<std::string>& words) {
  TranslatedFlags flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      flags.words.insert(flags.words.end(), word, words.end());
      break;
    }
    const std::string flag = word->substr(0, word->find('='));
    const std::string value = word->substr(flag.size());  // With its `=`.
    std::string name = flag.starts_with('-') ? flag.substr(flag.starts_with("--") ? 2 : 1) : "";
    std::ranges::replace(name, '-', '_');
    const auto* spelling = std::ranges::find_if(
        api::kFlagSpellings, [&](const auto& row) { return api::ListsFlag(row.second, name); });
    const bool takes_value = api::ListsFlag(api::kIgnoredWithValue, name);
    const bool next_is_free = value.empty() && word + 1 != words.end();
    if (spelling != std::end(api::kFlagSpellings)) {
      flags.words.push_back(std::string(spelling->first) + value);
    } else if ((!value.empty() || next_is_free) && api::ListsFlag(api::kInputListFlags, name)) {
      for (const std::string& input :
           api::SplitInputList(next_is_free ? *++word : value.substr(1))) {
        flags.words.push_back("--input=" + input);
      }
    } else if (takes_value || api::ListsFlag(api::kIgnoredFlags, name) ||
               std::ranges::any_of(api::kIgnoredPrefixes, [&](std::string_view start) {
                 return name.starts_with(start);
               })) {
      if (std::ranges::count(flags.ignored, flag) == 0) flags.ignored.push_back(flag);
      if (next_is_free && (takes_value || api::LooksLikeValue(word[1]))) ++word;
    } else {
      flags.words.push_back(*word);
    }
  }
  return flags;
}

}  // namespace runir
