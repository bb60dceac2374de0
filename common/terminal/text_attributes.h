// Text colour and emphasis, and the SGR sequences that select them.
#pragma once

#include "base/buffer.h"
#include "terminal/capabilities.h"
#include "terminal/colour.h"

// A Colour, combined with any of the ATTR_BOLD and ATTR_REVERSE flags.
typedef unsigned TextAttributes;
static constexpr TextAttributes ATTR_COLOUR_MASK = 0x1f;
static constexpr TextAttributes ATTR_BOLD = 0x20;
static constexpr TextAttributes ATTR_REVERSE = 0x40;
static constexpr int ATTR_COMBINATION_COUNT = 0x80;

typedef enum {
    BACKGROUND_DEFAULT, // the terminal's default, which may be light or dark
    BACKGROUND_DARK,    // set by attributes_append_reset(), except with PALETTE_NONE
} Background;

// Appends the sequence that selects COLOUR_PLAIN on BACKGROUND_DARK from any state.
void attributes_append_reset(Buffer *out, Palette palette);
// Appends the sequence that changes `from` to `to`, or nothing if they look the same in `palette`.
void attributes_append_change(Buffer *out, Palette palette, Background background,
                              TextAttributes from, TextAttributes to);

// Writes `number`, from 0 to 999, as a control sequence parameter, and returns its end. Branchless,
// because the digit count is unpredictable.
static inline char *attributes_write_parameter(char *out, int number) {
    unsigned tens = (unsigned)number / 10, hundreds = (unsigned)number / 100;
    *out = (char)('0' + hundreds);
    out += hundreds > 0;
    *out = (char)('0' + tens - 10 * hundreds);
    out += tens > 0;
    *out = (char)('0' + (unsigned)number - 10 * tens);
    return out + 1;
}
