gloam_tests(gloam_session gloam_content gloam_game_internal gloam_ui terminal_support)

set(released_world ${CMAKE_CURRENT_BINARY_DIR}/world-0.1.0)
file(ARCHIVE_EXTRACT INPUT ${PROJECT_SOURCE_DIR}/tests/content/released/world-0.1.0.tar.xz
     DESTINATION ${released_world})
target_compile_definitions(session_test_ignore PRIVATE RELEASED_WORLD_PATH="${released_world}")
