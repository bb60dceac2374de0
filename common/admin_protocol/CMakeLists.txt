gloam_module(admin_protocol USES gloam_text PkgConfig::jansson)
