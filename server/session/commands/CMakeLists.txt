gloam_module(session/commands USES gloam_session_core)
