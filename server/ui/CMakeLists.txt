gloam_module(ui USES gloam_view)
