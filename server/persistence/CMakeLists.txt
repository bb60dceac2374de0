gloam_module(persistence USES gloam_game gloam_db gloam_runtime)
