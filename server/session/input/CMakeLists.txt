gloam_module(session/input USES gloam_session_core
             PRIVATELY gloam_session_commands gloam_session_login gloam_session_render)
