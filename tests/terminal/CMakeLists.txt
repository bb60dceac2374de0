pkg_check_modules(vterm REQUIRED IMPORTED_TARGET GLOBAL vterm)
gloam_tests(gloam_terminal gloam_grid PkgConfig::vterm)
