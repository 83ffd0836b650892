runir_test(torch SOURCES dialect_test.cc op_set_test.cc overloads_test.cc samples_test.cc
  DEPS runir_api nlohmann_json::nlohmann_json)
