gloam_tests(gloam_db PkgConfig::sqlite)
