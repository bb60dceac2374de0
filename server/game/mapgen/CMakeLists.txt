gloam_module(game/mapgen USES gloam_definitions)
