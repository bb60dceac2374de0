gloam_module(world_tools USES gloam_content gloam_game gloam_ui
             PRIVATELY gloam_game_mapgen gloam_game_state)
