cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

if(NOT TARGET runir::runir)
  find_package(runir 0.1 REQUIRED)
endif()

add_executable(embed main.cc)
target_link_libraries(embed PRIVATE runir::runir)
