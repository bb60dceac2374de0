// The colours available to content and the UI. Each maps to the nearest in a terminal's palette.
#pragma once

typedef enum {
    COLOUR_PLAIN, // default text
    COLOUR_WHITE,
    COLOUR_STONE,
    COLOUR_SAND,
    COLOUR_BROWN,
    COLOUR_ORANGE,
    COLOUR_YELLOW,
    COLOUR_LIME,
    COLOUR_GREEN,
    COLOUR_MOSS,
    COLOUR_TEAL,
    COLOUR_CYAN,
    COLOUR_SKY,
    COLOUR_BLUE,
    COLOUR_VIOLET,
    COLOUR_PINK,
    COLOUR_RED,
    COLOUR_CRIMSON,
    COLOUR_NAMED_COUNT,
    // Content cannot use the rest, so a visible cell never looks like a merely explored one.
    COLOUR_GREY = COLOUR_NAMED_COUNT,
    COLOUR_MIST,
    COLOUR_COUNT,
} Colour;
