runir_component(golden
  SOURCES
    failure.cc
    flag_file.cc
    invocation.cc
    values.cc
  DEPS runir_api nlohmann_json::nlohmann_json)
