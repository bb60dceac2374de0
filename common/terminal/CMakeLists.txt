gloam_module(terminal USES gloam_text PRIVATELY PkgConfig::utf8proc)
