file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gloamctl ${sources})
target_compile_definitions(gloamctl PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gloamctl PRIVATE gloam_admin_protocol)
