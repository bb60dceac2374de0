gloam_module(game/perception USES gloam_game_state)
