# Debian's hardening flags (dpkg-buildflags with hardening=+all), for the optimised builds.
# _FORTIFY_SOURCE needs optimisation, and would hide calls from the sanitizers of a debug build.
include(CheckPIESupported)
check_pie_supported()

if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo|MinSizeRel)$")
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(hardening_flags -fstack-protector-strong -fstack-clash-protection)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    list(APPEND hardening_flags -fcf-protection)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    list(APPEND hardening_flags -mbranch-protection=standard)
  endif()
  add_compile_options(${hardening_flags} -Werror=format-security)
  # A distribution's own _FORTIFY_SOURCE level takes precedence.
  if(NOT CMAKE_C_FLAGS MATCHES _FORTIFY_SOURCE)
    add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
  endif()
  # Link-time optimisation generates the code, so the linker needs the flags too.
  add_link_options(${hardening_flags} LINKER:-z,relro,-z,now)
endif()
