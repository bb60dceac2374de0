gloam_module(session/core USES gloam_session_types gloam_ui)
