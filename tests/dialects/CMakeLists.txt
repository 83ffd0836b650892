runir_test(dialects SOURCES cases_test.cc generic_form_test.cc op_table_test.cc DEPS runir_api)
