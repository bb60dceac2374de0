#include "terminal/text_attributes.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

static_assert(COLOUR_COUNT <= ATTR_COLOUR_MASK + 1, "ATTR_COLOUR_MASK must cover every Colour");

static constexpr int SGR_DEFAULT_COLOUR = 39;

// For each Background, the SGR parameter in the 16-colour palette and the index in the 256-colour
// palette. 0 is the terminal's default colour. Those for BACKGROUND_DEFAULT have a contrast ratio
// of at least 3.5 against both white and black, which no green, yellow or cyan among the 16 has.
static const struct {
    uint8_t basic, indexed;
} colour_codes[COLOUR_COUNT][BACKGROUND_DARK + 1] = {
    [COLOUR_PLAIN] = {{0, 0}, {37, 252}},     [COLOUR_WHITE] = {{0, 0}, {97, 231}},
    [COLOUR_STONE] = {{0, 0}, {37, 187}},     [COLOUR_SAND] = {{0, 101}, {33, 180}},
    [COLOUR_BROWN] = {{0, 130}, {33, 137}},   [COLOUR_ORANGE] = {{31, 166}, {33, 208}},
    [COLOUR_YELLOW] = {{0, 100}, {93, 220}},  [COLOUR_LIME] = {{0, 64}, {92, 118}},
    [COLOUR_GREEN] = {{0, 28}, {32, 71}},     [COLOUR_MOSS] = {{0, 65}, {32, 65}},
    [COLOUR_TEAL] = {{0, 30}, {36, 37}},      [COLOUR_CYAN] = {{94, 31}, {96, 87}},
    [COLOUR_SKY] = {{94, 67}, {94, 111}},     [COLOUR_BLUE] = {{94, 32}, {94, 33}},
    [COLOUR_VIOLET] = {{35, 134}, {35, 141}}, [COLOUR_PINK] = {{35, 168}, {95, 212}},
    [COLOUR_RED] = {{91, 196}, {91, 203}},    [COLOUR_CRIMSON] = {{31, 160}, {31, 160}},
    [COLOUR_GREY] = {{90, 243}, {90, 242}},   [COLOUR_MIST] = {{94, 62}, {36, 103}},
};

// Returns 0 for the terminal's default colour.
static int get_colour_code(Palette palette, Background background, TextAttributes attributes) {
    if (palette == PALETTE_NONE)
        return 0;
    return palette == PALETTE_16 ? colour_codes[attributes & ATTR_COLOUR_MASK][background].basic
                                 : colour_codes[attributes & ATTR_COLOUR_MASK][background].indexed;
}

void attributes_append_reset(Buffer *out, Palette palette) {
    int colour = get_colour_code(palette, BACKGROUND_DARK, COLOUR_PLAIN);
    if (palette == PALETTE_256) // 232 is the darkest grey; some themes redefine 16, which is black
        buffer_format(out, "\033[0;48;5;232;38;5;%dm", colour);
    else if (palette == PALETTE_16)
        buffer_format(out, "\033[0;40;%dm", colour);
    else
        buffer_append_text(out, "\033[0m");
}

void attributes_append_change(Buffer *out, Palette palette, Background background,
                              TextAttributes from, TextAttributes to) {
    unsigned flags = ATTR_BOLD | ATTR_REVERSE;
    int old_colour = get_colour_code(palette, background, from),
        colour = get_colour_code(palette, background, to);
    if (!((from ^ to) & flags) && colour == old_colour)
        return;

    char *next = stpcpy(buffer_reserve(out, sizeof "\033[0;40;1;7;38;5;255m"), "\033[");
    if (background == BACKGROUND_DARK && palette == PALETTE_256) {
        // Shorter than a reset and a new background, but unsupported by some older terminals.
        if (from & ~to & ATTR_BOLD)
            next = stpcpy(next, "22;");
        if (from & ~to & ATTR_REVERSE)
            next = stpcpy(next, "27;");
    } else if (from & ~to & flags) {
        next =
            stpcpy(next, background == BACKGROUND_DARK && palette == PALETTE_16 ? "0;40;" : "0;");
        from = COLOUR_PLAIN;
        old_colour = 0;
    }
    if (to & ~from & ATTR_BOLD)
        next = stpcpy(next, "1;");
    if (to & ~from & ATTR_REVERSE)
        next = stpcpy(next, "7;");
    if (colour != old_colour) {
        if (colour && palette == PALETTE_256)
            next = stpcpy(next, "38;5;");
        next = attributes_write_parameter(next, colour ? colour : SGR_DEFAULT_COLOUR) + 1;
    }
    next[-1] = 'm';
    buffer_set_end(out, next);
}
