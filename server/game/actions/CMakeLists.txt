gloam_module(game/actions USES gloam_game_social)
