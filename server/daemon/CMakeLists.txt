gloam_module(daemon USES gloam_accounts gloam_config gloam_session
             PRIVATELY gloam_admin_protocol gloam_content gloam_world_tools PkgConfig::sodium)
target_compile_definitions(gloam_daemon PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
