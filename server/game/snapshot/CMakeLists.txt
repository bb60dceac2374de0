gloam_module(game/snapshot USES gloam_game_actions gloam_game_ai)
