// The capabilities of a client's terminal, independent of the transport.
#pragma once

static constexpr int TERMINAL_MAX_COLUMNS = 400;
static constexpr int TERMINAL_MAX_ROWS = 150;

typedef enum { PALETTE_NONE, PALETTE_16, PALETTE_256 } Palette;

typedef struct {
    // From 1 to the maximum; 80 by 24 if the client does not report a size.
    int columns, rows;
    // Keys arrive as typed and the server echoes them. Otherwise whole lines arrive.
    bool is_character_mode;
    // Is in character mode, and supports cursor addressing.
    bool supports_full_screen;
    bool supports_utf8;
    bool has_screen_reader; // as reported by the client
    Palette palette;
} TerminalCapabilities;
