gloam_module(text_file USES gloam_base PRIVATELY PkgConfig::utf8proc)
