gloam_tests(gloam_ui gloam_content)
