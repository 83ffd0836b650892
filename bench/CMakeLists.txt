add_executable(call_bench EXCLUDE_FROM_ALL call_bench.cc)
runir_configure(call_bench)
target_link_libraries(call_bench PRIVATE runir::runir fmt::fmt)

add_executable(loops_bench EXCLUDE_FROM_ALL loops/main.cc loops/native.cc)
runir_configure(loops_bench)
set_source_files_properties(loops/native.cc PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(loops_bench PRIVATE runir::runir fmt::fmt)

add_executable(limits_bench EXCLUDE_FROM_ALL limits_bench.cc)
runir_configure(limits_bench HOT)
target_link_libraries(limits_bench PRIVATE runir_runtime)

add_executable(pool_bench EXCLUDE_FROM_ALL pool_bench.cc)
runir_configure(pool_bench HOT)
target_link_libraries(pool_bench PRIVATE runir_runtime)

add_executable(parser_bench EXCLUDE_FROM_ALL parser_bench.cc)
runir_configure(parser_bench)
target_link_libraries(parser_bench PRIVATE runir_parser)

add_executable(contender_bench EXCLUDE_FROM_ALL peers/contender.cc)
runir_configure(contender_bench)
target_link_libraries(contender_bench PRIVATE runir::runir fmt::fmt)
