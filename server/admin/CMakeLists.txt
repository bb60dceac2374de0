gloam_module(admin USES gloam_daemon gloam_admin_protocol)
target_compile_definitions(gloam_admin PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
