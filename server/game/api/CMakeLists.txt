gloam_module(game/api USES gloam_game_types
             PRIVATELY gloam_game_mapgen gloam_game_snapshot gloam_game_turns)
