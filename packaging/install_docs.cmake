# Included by install.cmake. Installs the Markdown docs, the changelogs and the copyright file.

set(doc_directory "${prefix}/share/doc/gloam")
cmake_path(GET packaging_directory PARENT_PATH source_directory)

# The source tree is not installed, so a link into it becomes plain text.
function(install_markdown_file path destination root_prefix)
  file(READ "${path}" text)
  string(REGEX REPLACE "\\[([^]]*)\\]\\(${root_prefix}\\.\\./[^)]*\\)" "\\1" text "${text}")
  string(REPLACE "](docs/" "](" text "${text}")
  cmake_path(GET path FILENAME name)
  file(WRITE "${generated_directory}/${name}" "${text}")
  install_generated_file("${name}" "${destination}")
endfunction()

file(GLOB markdown_files "${source_directory}/docs/*.md")
foreach(path IN LISTS markdown_files ITEMS "${source_directory}/CHANGELOG.md")
  install_markdown_file("${path}" "${doc_directory}" "")
endforeach()
file(GLOB markdown_files "${source_directory}/docs/reference/*.md")
foreach(path IN LISTS markdown_files)
  install_markdown_file("${path}" "${doc_directory}/reference" "[.][.]/")
endforeach()

# Debian requires a changelog in its own format. The timestamp honours SOURCE_DATE_EPOCH.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file("${packaging_directory}/changelog.in" "${generated_directory}/changelog" @ONLY)
install_compressed_file(changelog "${doc_directory}")

set(built_in_notices "No third-party code is built in.")
if(has_web_client)
  set(built_in_notices "gloamd embeds these packages for its web client.")
  file(GLOB manifests "${build_directory}/clients/web/npm/node_modules/@xterm/*/package.json")
  foreach(manifest_path IN LISTS manifests)
    file(READ "${manifest_path}" manifest)
    string(JSON package_name GET "${manifest}" name)
    string(JSON package_version GET "${manifest}" version)
    cmake_path(REPLACE_FILENAME manifest_path LICENSE OUTPUT_VARIABLE licence_path)
    file(READ "${licence_path}" licence)
    string(STRIP "${licence}" licence)
    # The bundle's comments name the copyright holders of third-party code in it.
    string(JSON module GET "${manifest}" module)
    cmake_path(REPLACE_FILENAME manifest_path "${module}" OUTPUT_VARIABLE module_path)
    file(STRINGS "${module_path}" holders REGEX "^ \\* +Copyright ")
    list(TRANSFORM holders REPLACE "^ \\* +" "")
    list(JOIN holders "\n" holders)
    string(APPEND built_in_notices
           "\n\n== ${package_name} ${package_version} ==\n\n${holders}\n\n${licence}")
  endforeach()
endif()
configure_file("${packaging_directory}/copyright.in" "${generated_directory}/copyright" @ONLY)
install_generated_file(copyright "${doc_directory}")
