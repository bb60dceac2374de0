# Rejects any compiler but GCC 16 or later, or Clang 22 or later, which libFuzzer requires.
# scripts/lib.sh checks the same versions before it installs anything.
block()
  set(minimum_version_GNU 16)
  set(minimum_version_Clang 22)
  set(minimum_version "${minimum_version_${CMAKE_C_COMPILER_ID}}")
  if(NOT minimum_version OR CMAKE_C_COMPILER_VERSION VERSION_LESS minimum_version)
    message(FATAL_ERROR
            "gloam requires GCC ${minimum_version_GNU} or Clang ${minimum_version_Clang} or later, "
            "but ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. "
            "Set CC to a supported compiler, and delete ${CMAKE_BINARY_DIR}/CMakeCache.txt.")
  endif()
endblock()
