gloam_module(session/types USES gloam_game)
