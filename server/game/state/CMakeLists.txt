gloam_module(game/state USES gloam_game_types)
