add_subdirectory(bots)
add_subdirectory(ctl)
add_subdirectory(terminal)
add_subdirectory(web)
