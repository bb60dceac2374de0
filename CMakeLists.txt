cmake_minimum_required(VERSION 4.4)
project(gloam VERSION 0.1.0 LANGUAGES C)
include(cmake/compiler_version.cmake)

option(GLOAM_TESTS "Build the tests" OFF)
option(GLOAM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(GLOAM_WERROR "Treat warnings as errors" OFF)
option(GLOAM_TLS "TLS for telnet and the web client; requires OpenSSL" OFF)
option(GLOAM_SSH "The SSH transport; requires libssh" OFF)
option(GLOAM_WEB "The web client; requires libwebsockets and Node.js" OFF)
option(GLOAM_MCCP "MCCP2 compression for MUD clients; requires zlib" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# No -DNDEBUG: assertions keep state that violates an invariant out of the database.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
# CMake passes this to GCC as -std=c2x, which is an alias of -std=c23.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wvla)
if(GLOAM_WERROR)
  add_compile_options(-Werror)
endif()
if(GLOAM_SANITIZE)
  # Without -O1, the sanitizers make the tests several times slower.
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/hardening.cmake)

# The path from a key to a frame calls many small functions across translation units.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
find_path(UTHASH_INCLUDE_DIRECTORY uthash.h REQUIRED)

include(cmake/module.cmake)
include(cmake/embed.cmake)

add_subdirectory(common)
add_subdirectory(db)
add_subdirectory(server)
add_subdirectory(clients)
add_subdirectory(packaging)

if(GLOAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
