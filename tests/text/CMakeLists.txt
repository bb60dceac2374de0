gloam_tests(gloam_text)
