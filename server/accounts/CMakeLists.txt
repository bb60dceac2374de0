gloam_module(accounts USES gloam_persistence gloam_net gloam_session_types
             PRIVATELY PkgConfig::sodium PkgConfig::icu)
