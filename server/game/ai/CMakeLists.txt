gloam_module(game/ai USES gloam_game_rules)
