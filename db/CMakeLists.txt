gloam_module(db USES gloam_base PkgConfig::uv PRIVATELY PkgConfig::sqlite)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
gloam_embed(gloam_db db_migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
