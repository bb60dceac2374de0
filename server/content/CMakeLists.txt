gloam_module(content USES gloam_definitions gloam_text_file)

set(world ${PROJECT_SOURCE_DIR}/server/world)
file(GLOB world_files CONFIGURE_DEPENDS ${world}/*.ini ${world}/levels/*.txt ${world}/lang/*/*.ini)
gloam_embed(gloam_content builtin_world_files ${world} ${world_files})
