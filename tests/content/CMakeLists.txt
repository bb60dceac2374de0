gloam_tests(gloam_content gloam_game gloam_game_mapgen gloam_ui)
target_compile_definitions(content_test_reference
                           PRIVATE REFERENCE_DIRECTORY="${PROJECT_SOURCE_DIR}/docs/reference")
