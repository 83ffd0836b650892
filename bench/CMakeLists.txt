add_executable(call_bench EXCLUDE_FROM_ALL call_bench.cc)
runir_configure(call_bench)
target_link_libraries(call_bench PRIVATE runir::runir fmt::fmt)
