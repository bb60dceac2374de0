gloam_tests(game_support)
