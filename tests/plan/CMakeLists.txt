runir_test(plan SOURCES attention_test.cc contraction_harness.cc contraction_test.cc executor_test.cc fusion_test.cc order_test.cc raise_loops_test.cc recorder_test.cc DEPS runir_plan)
