gloam_module(view USES gloam_definitions)
