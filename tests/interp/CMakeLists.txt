runir_test(interp SOURCES interpreter_test.cc DEPS runir_interp)
