add_subdirectory(torch)
