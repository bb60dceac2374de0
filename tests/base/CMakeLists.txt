gloam_tests(gloam_base gloam_grid)
