gloam_module(net USES gloam_telnet gloam_terminal PkgConfig::jansson PkgConfig::uv)
file(GLOB telnet_sources CONFIGURE_DEPENDS telnet/*.c)
target_sources(gloam_net PRIVATE ${telnet_sources})
# Omits libssh's deprecated names, which include buffer_free.
target_compile_definitions(gloam_net PRIVATE LIBSSH_LEGACY_0_4)

# gloam_net_optional_feature(<option> <pkg-config name> <directory>)
#
# If <option> is on, links the library and compiles any sources in <directory>.
function(gloam_net_optional_feature option library directory)
  if(${option})
    pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
    file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
    target_sources(gloam_net PRIVATE ${sources})
    target_compile_definitions(gloam_net PRIVATE ${option})
    target_link_libraries(gloam_net PRIVATE PkgConfig::${library})
  endif()
endfunction()

gloam_net_optional_feature(GLOAM_MCCP zlib mccp)
gloam_net_optional_feature(GLOAM_TLS openssl tls)
gloam_net_optional_feature(GLOAM_SSH libssh ssh)
gloam_net_optional_feature(GLOAM_WEB libwebsockets web)
if(GLOAM_WEB)
  target_link_libraries(gloam_net PRIVATE gloam_web_client)
endif()
