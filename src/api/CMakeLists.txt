runir_component(api
  DEPS runir_jit runir_dialects runir_made_up runir_interp runir_parser runir_plan dlpack::dlpack)
set_source_files_properties(document.cc PROPERTIES
  COMPILE_DEFINITIONS RUNIR_VERSION="${PROJECT_VERSION}")
