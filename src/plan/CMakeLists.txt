add_subdirectory(dataflow)

runir_component(plan
  SOURCES
    arena.cc
    block_cache.cc
    call_frame.cc
    counter_expression.cc
    dead_code.cc
    jit_executable.cc
    lowering.cc
    memory_classes.cc
    nest_folder.cc
    perf_map.cc
    plain_steps.cc
    plan_tree.cc
    raise_loops.cc
    recorder.cc
    recorder_regions.cc
    scalar_step.cc
    schedule.cc
    segment.cc
    trace.cc
    tracer.cc
  DEPS runir_dataflow runir_interp runir_jit absl::cleanup absl::flat_hash_map absl::flat_hash_set
    absl::inlined_vector)
