runir_test(dialects SOURCES cases_test.cc op_table_test.cc DEPS runir_api)
