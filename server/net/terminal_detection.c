#include "net/terminal_detection.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/count_of.h"
#include "base/int_math.h"

static constexpr int DEFAULT_COLUMNS = 80;
static constexpr int DEFAULT_ROWS = 24;

// Flags of the Mud Terminal Type Standard.
enum {
    MTTS_ANSI = 1,
    MTTS_VT100 = 2,
    MTTS_UTF8 = 4,
    MTTS_256_COLOURS = 8,
    MTTS_SCREEN_READER = 64,
    MTTS_TRUE_COLOUR = 256,
};

static const struct {
    const char *pattern; // for fnmatch()
    bool full_screen, utf8;
    Palette palette;
} known_terminals[] = {
    {"dumb*", false, true, PALETTE_NONE},
    {"tinyfugue*", false, false, PALETTE_16},
    {"mudlet*", false, true, PALETTE_256},
    {"mushclient*", false, true, PALETTE_16},
    {"xterm*", true, true, PALETTE_256},
    {"tmux*", true, true, PALETTE_256},
    {"putty*", true, true, PALETTE_256},
    {"alacritty*", true, true, PALETTE_256},
    {"foot*", true, true, PALETTE_256},
    {"wezterm*", true, true, PALETTE_256},
    // Types of Windows telnet, which decodes output with the console's legacy code page.
    {"ansi", true, false, PALETTE_16},
    {"vtnt", true, false, PALETTE_16},
    {"vt52", false, false, PALETTE_NONE},
};

static bool has_prefix(const char *name, const char *prefix) {
    return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

TerminalCapabilities terminal_detect_default(void) {
    return (TerminalCapabilities){.columns = DEFAULT_COLUMNS,
                                  .rows = DEFAULT_ROWS,
                                  .is_character_mode = true,
                                  .supports_full_screen = true,
                                  .supports_utf8 = true,
                                  .palette = PALETTE_16};
}

void terminal_detect_from_name(TerminalCapabilities *terminal, const char *name) {
    for (int i = 0; i < COUNT_OF(known_terminals); i++) {
        if (fnmatch(known_terminals[i].pattern, name, FNM_CASEFOLD) == 0) {
            terminal->supports_full_screen = known_terminals[i].full_screen;
            terminal->supports_utf8 = known_terminals[i].utf8;
            terminal->palette = known_terminals[i].palette;
        }
    }
    terminal_detect_from_detail(terminal, name);
}

void terminal_detect_from_detail(TerminalCapabilities *terminal, const char *name) {
    if (!has_prefix(name, "MTTS ")) {
        if (strstr(name, "256") || has_prefix(name, "xterm"))
            terminal->palette = PALETTE_256;
        return;
    }
    unsigned long flags = strtoul(name + strlen("MTTS "), nullptr, 10);
    terminal->supports_utf8 = flags & MTTS_UTF8;
    terminal->has_screen_reader = flags & MTTS_SCREEN_READER;
    terminal->supports_full_screen &= (flags & MTTS_VT100) && !terminal->has_screen_reader;
    if (flags & (MTTS_256_COLOURS | MTTS_TRUE_COLOUR))
        terminal->palette = PALETTE_256;
    else
        terminal->palette = flags & MTTS_ANSI ? PALETTE_16 : PALETTE_NONE;
}

void terminal_set_size(TerminalCapabilities *terminal, int columns, int rows) {
    terminal->columns = columns > 0 ? min_int(columns, TERMINAL_MAX_COLUMNS) : DEFAULT_COLUMNS;
    terminal->rows = rows > 0 ? min_int(rows, TERMINAL_MAX_ROWS) : DEFAULT_ROWS;
}
