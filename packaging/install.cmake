# Runs at install time. Generates and installs the settings file, the systemd unit, the man pages
# and the docs. CMakeLists.txt sets `programs`, `build_directory`, `version`, `maintainer` and
# `has_web_client`.
cmake_policy(VERSION 4.4)

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
set(config_directory "${prefix}/etc/gloam")
if(prefix STREQUAL "/usr")
  set(config_directory /etc/gloam)
endif()
set(packaging_directory "${CMAKE_CURRENT_LIST_DIR}")
set(generated_directory "${build_directory}/packaging/generated")
file(MAKE_DIRECTORY "${generated_directory}")

macro(install_generated_file name destination)
  file(INSTALL "${generated_directory}/${name}" DESTINATION "${destination}"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endmacro()

function(install_compressed_file name destination)
  execute_process(COMMAND gzip -9nf "${generated_directory}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  install_generated_file(${name}.gz "${destination}")
endfunction()

# Takes the synopsis and options from the output of `program --help`, so that they cannot diverge.
function(generate_man_page program page)
  execute_process(COMMAND "${build_directory}/${program}" --help OUTPUT_VARIABLE help
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REGEX MATCH "^Usage: ([^ ]+) ([^\n]*)\n(.*)" matched "${help}")
  set(synopsis ".B ${CMAKE_MATCH_1}\n${CMAKE_MATCH_2}")
  # An entry is indented, with two spaces or more between its name and its description.
  string(REGEX REPLACE "\n  (([^ \n]+ )*[^ \n]+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" help
                       "${CMAKE_MATCH_3}")
  string(REGEX REPLACE "\n +" "\n" help "${help}")
  string(REPLACE "\n\n" "\n.PP\n" help "${help}")
  string(REPLACE ".PP\n.TP" ".TP" help "${help}")
  string(STRIP "${help}" help)
  configure_file("${packaging_directory}/man/${page}.in" "${generated_directory}/${page}" @ONLY)
endfunction()

foreach(program IN LISTS programs)
  generate_man_page(${program} ${program}.6)
  install_compressed_file(${program}.6 "${prefix}/share/man/man6")
endforeach()

if(EXISTS "$ENV{DESTDIR}${config_directory}/gloam.conf")
  message(STATUS "Keeping: $ENV{DESTDIR}${config_directory}/gloam.conf")
else()
  execute_process(COMMAND "${build_directory}/gloamd" --print-config
                  OUTPUT_FILE "${generated_directory}/gloam.conf" COMMAND_ERROR_IS_FATAL ANY)
  install_generated_file(gloam.conf "${config_directory}")
endif()

configure_file("${packaging_directory}/gloam.service.in" "${generated_directory}/gloam.service"
               @ONLY)
install_generated_file(gloam.service "${prefix}/lib/systemd/system")

include("${packaging_directory}/install_docs.cmake")
