gloam_module(base)
