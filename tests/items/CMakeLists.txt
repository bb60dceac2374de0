gloam_tests(content_support game_support persistence_support session_support)

file(GLOB world_files CONFIGURE_DEPENDS world/*.ini)
gloam_embed(items_support item_world_files ${CMAKE_CURRENT_SOURCE_DIR}/world ${world_files})
