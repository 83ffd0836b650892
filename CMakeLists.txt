cmake_minimum_required(VERSION 3.22)
project(runir VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Runs MLIR text as found")

option(RUNIR_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RUNIR_INSTALL "Make install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(RUNIR_PCH "Precompile headers" ON)
option(RUNIR_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(BUILD_SHARED_LIBS)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

include(GNUInstallDirs)
include(src/api/cmake/dependencies.cmake)
include(src/api/cmake/golden_tests.cmake)

# Gives a target this project's language level and warnings. HOT marks code whose speed matters;
# the rest is optimised lightly, which halves its build time.
function(runir_configure target)
  cmake_parse_arguments(arg "HOT" "" "" ${ARGN})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${runir_SOURCE_DIR} ${runir_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers
    ${runir_fmt_options}
    -ffp-contract=off  # The interpreter must round after every op.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>  # False alarms in libstdc++.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>  # The same, in std::stable_sort.
    $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_HOT}>,-O2,-O1>>
    $<$<BOOL:${RUNIR_WERROR}>:-Werror>)
  set_property(GLOBAL APPEND PROPERTY RUNIR_TARGETS ${target})
endfunction()

# One folder's code. Using a folder that is not among DEPS fails to link.
function(runir_component name)
  cmake_parse_arguments(arg "HOT" "" "SOURCES;DEPS" ${ARGN})
  add_library(runir_${name} STATIC ${arg_SOURCES})
  runir_configure(runir_${name} ${ARGN})
  target_link_libraries(runir_${name} PUBLIC ${arg_DEPS})
  set_property(GLOBAL APPEND PROPERTY RUNIR_OBJECTS $<TARGET_OBJECTS:runir_${name}>)
endfunction()

add_subdirectory(runtime)
add_subdirectory(src/ir)
add_subdirectory(parser)
add_subdirectory(src/prim)
add_subdirectory(src/eval)
add_subdirectory(src/dialects)
add_subdirectory(src/interp)
add_subdirectory(jit)
add_subdirectory(src/plan)
add_subdirectory(src/api)
add_subdirectory(src/golden)
include(src/api/cmake/library.cmake)
add_subdirectory(src/cli)

if(RUNIR_INSTALL)
  include(src/api/cmake/install.cmake)
endif()

if(RUNIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(RUNIR_PCH)
  include(src/api/cmake/precompile.cmake)
endif()
