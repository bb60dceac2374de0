# Programs for scripts/bench. They are not registered with CTest.
function(gloam_add_bench_tool name)
  add_executable(${name} ${name}.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

gloam_add_bench_tool(populate_database gloam_accounts gloam_content gloam_game_internal
                     PkgConfig::sodium)
gloam_add_bench_tool(baseline_server gloam_base PkgConfig::uv)
gloam_add_bench_tool(bench_features gloam_session gloam_persistence gloam_content
                     gloam_game_internal)
target_sources(bench_features PRIVATE bench_fixture.c)

# libtcod is the baseline for bench_fov. No other target links it.
find_library(TCOD_LIBRARY tcod)
if(TCOD_LIBRARY)
  gloam_add_bench_tool(bench_fov gloam_grid ${TCOD_LIBRARY})
endif()
