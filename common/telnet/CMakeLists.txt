gloam_module(telnet USES gloam_base)
