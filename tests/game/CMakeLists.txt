gloam_tests(gloam_game_internal gloam_content)
target_include_directories(game_support PUBLIC .)

file(GLOB world_files CONFIGURE_DEPENDS world/*.ini)
gloam_embed(game_support test_world_files ${CMAKE_CURRENT_SOURCE_DIR}/world ${world_files})
