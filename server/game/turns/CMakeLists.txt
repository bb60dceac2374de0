gloam_module(game/turns USES gloam_game_actions gloam_game_ai)
