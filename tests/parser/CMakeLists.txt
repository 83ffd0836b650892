runir_test(parser
  SOURCES
    attributes_test.cc
    errors_test.cc
    forms_test.cc
    module_test.cc
    support.cc
  DEPS runir_parser)
