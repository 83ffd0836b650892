runir_test(prim SOURCES values_test.cc builder_test.cc ops_test.cc rewrite_rules_test.cc
  DEPS runir_interp)
