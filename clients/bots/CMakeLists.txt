file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gloam-bots ${sources})
target_link_libraries(gloam-bots PRIVATE gloam_terminal gloam_telnet gloam_grid PkgConfig::uv)
target_compile_definitions(gloam-bots PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
