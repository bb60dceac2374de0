gloam_tests(gloam_accounts gloam_content gloam_game_internal PkgConfig::sqlite)
file(GLOB formats CONFIGURE_DEPENDS formats/*.sql)
gloam_embed(persistence_support stored_formats ${CMAKE_CURRENT_SOURCE_DIR}/formats ${formats})
