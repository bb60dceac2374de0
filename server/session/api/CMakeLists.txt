gloam_module(session/api USES gloam_session_types
             PRIVATELY gloam_session_core gloam_session_commands gloam_session_login
                       gloam_session_render gloam_session_input)
