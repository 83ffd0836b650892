runir_test(torch SOURCES dialect_test.cc samples_test.cc DEPS runir::runir)
