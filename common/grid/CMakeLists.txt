gloam_module(grid USES gloam_base)
