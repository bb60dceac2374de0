gloam_module(text USES gloam_base PRIVATELY PkgConfig::utf8proc)
