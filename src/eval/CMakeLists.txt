runir_component(eval
  SOURCES
    boundary.cc compile.cc contract.cc declared.cc frame.cc graph_plan.cc host_op.cc linker.cc
    liveness.cc memref.cc op_context.cc op_table.cc program.cc run_graph.cc shape_use.cc
    signature.cc value.cc writes.cc
  DEPS runir_ir runir_prim absl::cleanup absl::flat_hash_map absl::flat_hash_set)
