gloam_module(game/social USES gloam_game_rules)
