gloam_tests(gloam_daemon gloam_content gloam_game_internal PkgConfig::sqlite PkgConfig::sodium)
