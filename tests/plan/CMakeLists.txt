runir_test(plan SOURCES executor_test.cc recorder_test.cc DEPS runir_plan)
