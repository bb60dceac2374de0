gloam_tests(gloam_net)

if(GLOAM_MCCP)
  pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
  target_compile_definitions(net_test_telnet_extensions PRIVATE GLOAM_MCCP)
  target_link_libraries(net_test_telnet_extensions PRIVATE PkgConfig::zlib)
endif()

add_executable(net_echo echo/echo.c)
set_target_properties(net_echo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(net_echo PRIVATE gloam_net)

add_library(net_descriptor_limit MODULE mock/descriptor_limit.c)
set_target_properties(net_descriptor_limit PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                                ${PROJECT_BINARY_DIR}/tests)
# A sanitizer's runtime calls the mocked functions before it has initialized.
target_compile_options(net_descriptor_limit PRIVATE -fno-sanitize=all)
