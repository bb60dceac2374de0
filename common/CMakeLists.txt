add_subdirectory(base)
add_subdirectory(grid)
add_subdirectory(term)
add_subdirectory(control)
