# Embeds the web client in the library gloam_web_client, as the table `web_client_files`: the files in static/,
# and xterm.js, which npm installs into the build directory.
if(NOT GLOAM_WEB)
  return()
endif()
find_program(NPM npm REQUIRED)

set(npm_directory ${CMAKE_CURRENT_BINARY_DIR}/npm)
set(xterm_directory ${npm_directory}/node_modules/@xterm)
set(document_root ${CMAKE_CURRENT_BINARY_DIR}/site)
set(vendor_files xterm.js xterm.css xterm-license.txt addon-fit.js)
list(TRANSFORM vendor_files PREPEND ${document_root}/)
add_custom_command(
  OUTPUT ${vendor_files}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${npm_directory}
  COMMAND ${CMAKE_COMMAND} -E copy package.json package-lock.json ${npm_directory}
  COMMAND ${NPM} ci --prefix ${npm_directory} --omit=dev --engine-strict --ignore-scripts
          --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E copy ${xterm_directory}/xterm/lib/xterm.mjs ${document_root}/xterm.js
  COMMAND ${CMAKE_COMMAND} -E copy ${xterm_directory}/xterm/css/xterm.css ${document_root}/xterm.css
  COMMAND ${CMAKE_COMMAND} -E copy ${xterm_directory}/xterm/LICENSE
          ${document_root}/xterm-license.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${xterm_directory}/addon-fit/lib/addon-fit.mjs
          ${document_root}/addon-fit.js
  DEPENDS package.json package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing xterm.js for the web client"
  VERBATIM)

file(GLOB static_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/static static/*)
foreach(file_name IN LISTS static_files)
  configure_file(static/${file_name} ${document_root}/${file_name} COPYONLY)
endforeach()
list(TRANSFORM static_files PREPEND ${document_root}/)

add_library(gloam_web_client STATIC)
target_link_libraries(gloam_web_client PRIVATE gloam_base)
gloam_embed(gloam_web_client web_client_files ${document_root} ${static_files} ${vendor_files})
