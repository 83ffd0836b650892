# The library that clients link: every component's objects in one file, static or shared.
get_property(runir_objects GLOBAL PROPERTY RUNIR_OBJECTS)
set(runir_abseil_parts absl::flat_hash_map absl::flat_hash_set absl::strings)

add_library(runir ${runir_objects})
add_library(runir::runir ALIAS runir)
target_compile_features(runir PUBLIC cxx_std_20)
target_include_directories(runir PUBLIC
  $<BUILD_INTERFACE:${runir_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(runir
  PUBLIC absl::span absl::statusor Threads::Threads
  PRIVATE ${runir_abseil_parts} fmt::fmt ${runir_system_libraries})
set_target_properties(runir PROPERTIES
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(BUILD_SHARED_LIBS)
  target_link_options(runir PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
  set_target_properties(runir PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

# Links all of run-ir into a program, with Abseil's archives where the system has them. The program
# then needs fewer libraries beside it, and starts sooner.
function(runir_link_standalone target)
  set(archives)
  get_target_property(abseil absl::status IMPORTED)
  if(abseil)
    get_target_property(abseil absl::status LOCATION)
    cmake_path(GET abseil PARENT_PATH folder)
    file(GLOB archives ${folder}/libabsl_*.a)
  endif()
  target_sources(${target} PRIVATE
    ${runir_objects} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/inline_fmt.cc)
  set_source_files_properties(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/inline_fmt.cc
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  target_link_libraries(${target} PRIVATE
    -Wl,--start-group ${archives} -Wl,--end-group
    absl::statusor ${runir_abseil_parts} fmt::fmt ${runir_system_libraries} Threads::Threads)
endfunction()
