gloam_module(session/render USES gloam_session_core PRIVATELY PkgConfig::jansson)
