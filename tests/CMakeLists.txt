pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# gloam_tests(<target>...)
#
# Builds each test_*.c in the current directory as a cmocka program, linked with the targets. The
# directory's other C files form the library <directory name>_support, which each program links.
function(gloam_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
  file(GLOB support_sources CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM support_sources ${test_sources})
  add_library(${area}_support STATIC ${support_sources}
                                     ${PROJECT_SOURCE_DIR}/tests/cmocka_include.h)
  set_target_properties(${area}_support PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${area}_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${area}_support PUBLIC ${ARGN} PkgConfig::cmocka)
  # cmocka's assertions widen every integer to an unsigned type.
  target_compile_options(${area}_support PUBLIC -Wno-sign-conversion)
  foreach(test_source IN LISTS test_sources)
    cmake_path(GET test_source STEM name)
    add_executable(${area}_${name} ${test_source})
    set_target_properties(${area}_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                     ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${area}_${name} PRIVATE ${area}_support)
    add_test(NAME ${area}_${name} COMMAND ${area}_${name})
  endforeach()
endfunction()

file(GLOB list_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS list_files)
  cmake_path(GET list_file PARENT_PATH test_directory)
  add_subdirectory(${test_directory})
endforeach()
