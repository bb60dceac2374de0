gloam_module(runtime USES gloam_base PkgConfig::uv PRIVATELY gloam_text)
