runir_test(find SOURCES document_test.cc saved_forms_test.cc scanner_test.cc DEPS runir_parser)
