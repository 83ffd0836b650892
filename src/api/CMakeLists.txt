runir_component(api
  SOURCES
    compare.cc
    compiled_function.cc
    custom_ops.cc
    data_supplier.cc
    describe.cc
    dlpack.cc
    document.cc
    dump_choice.cc
    function.cc
    guard.cc
    loaded_program.cc
    made_up/inventor.cc
    made_up/needs.cc
    made_up/op_roles.cc
    made_up/value_flow.cc
    made_up/weights.cc
    mismatch.cc
    named_constants.cc
    observer.cc
    parameters.cc
    program.cc
    tensor_io.cc
    watcher.cc
  DEPS runir_jit runir_dialects runir_interp runir_parser runir_plan dlpack::dlpack)
set_source_files_properties(document.cc PROPERTIES
  COMPILE_DEFINITIONS RUNIR_VERSION="${PROJECT_VERSION}")
