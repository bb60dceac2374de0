# gloam_module(<name> [USES <target>...] [PRIVATELY <target>...])
#
# Makes the current directory a library. The module `view` is the target gloam_view, included as
# "view/file.h"; the layer `game/rules` is gloam_game_rules, included as "game/rules/file.h". A
# module's include path holds only a symlink to its own directory, so including a module that is
# in neither USES nor PRIVATELY fails to compile. Dependents inherit USES, but not PRIVATELY.
function(gloam_module name)
  cmake_parse_arguments(arg "" "" "USES;PRIVATELY" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
  string(REPLACE / _ flat_name ${name})
  set(include_root ${PROJECT_BINARY_DIR}/include/${flat_name})
  set(link_path ${include_root}/${name})
  cmake_path(GET link_path PARENT_PATH link_directory)
  file(MAKE_DIRECTORY ${link_directory})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${link_path} SYMBOLIC)

  add_library(gloam_${flat_name} STATIC ${sources})
  set_target_properties(gloam_${flat_name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(gloam_${flat_name} PUBLIC ${include_root})
  target_link_libraries(gloam_${flat_name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATELY})
endfunction()
