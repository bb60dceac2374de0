gloam_module(definitions USES gloam_grid gloam_terminal)
