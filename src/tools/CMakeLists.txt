runir_component(tools
  DEPS runir_api nlohmann_json::nlohmann_json)
# It reads every element of every value of a model.
set_source_files_properties(diff/fingerprint.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
