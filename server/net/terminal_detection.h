// Derives a terminal's capabilities from the names and the size that it reports.
#pragma once

#include "terminal/capabilities.h"

// For a client that has reported nothing: full screen, 80 by 24, UTF-8 and 16 colours.
TerminalCapabilities terminal_detect_default(void);
// `name` is $TERM, or a telnet client's first TTYPE response.
void terminal_detect_from_name(TerminalCapabilities *terminal, const char *name);
// `name` is a later TTYPE response: the terminal in which a MUD client runs, or "MTTS FLAGS".
void terminal_detect_from_detail(TerminalCapabilities *terminal, const char *name);
// A dimension of 0 selects the default. One above the maximum is clamped.
void terminal_set_size(TerminalCapabilities *terminal, int columns, int rows);
