# gloam_embed(<target> <symbol> <base_directory> <file>...)
#
# Compiles the files into <target> as `const EmbeddedFile <symbol>[]` (see base/embedded_file.h).
# Each <file> is an absolute path, and its entry has the path relative to <base_directory>. The
# build runs this same file as a script to generate the C source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(gloam_embed target symbol base_directory)
    set(output_file ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    add_custom_command(
      OUTPUT ${output_file}
      COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} -Dbase_directory=${base_directory}
              "-Dinput_files=${ARGN}" -Doutput_file=${output_file}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output_file})
  endfunction()
  return()
endif()

set(arrays "")
set(entries "")
list(SORT input_files)
foreach(path IN LISTS input_files)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${base_directory} OUTPUT_VARIABLE relative_path)
  string(MAKE_C_IDENTIFIER "file_${relative_path}" array)
  # ccache 4.7 does not track #embed and would reuse a stale object, so the source must change
  # whenever the file does.
  file(SHA256 ${path} digest)
  string(APPEND arrays "// SHA-256 ${digest}\n"
                       "static const unsigned char ${array}[] = {\n"
                       "#embed \"${path}\" suffix(,)\n"
                       "    0};\n\n")
  string(APPEND entries
         "    {\"${relative_path}\", (const char *)${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE ${output_file} "#include \"base/embedded_file.h\"\n\n${arrays}"
                          "const EmbeddedFile ${symbol}[] = {\n${entries}    {}};\n")
