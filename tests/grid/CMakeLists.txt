gloam_tests(gloam_grid)
