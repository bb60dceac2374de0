gloam_module(game/types USES gloam_view)
