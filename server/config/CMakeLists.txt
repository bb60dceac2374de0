gloam_module(config USES gloam_net gloam_game gloam_runtime
             PRIVATELY gloam_admin_protocol gloam_text_file m)
