// How a tile, item or creature is drawn and named.
#pragma once

#include "definitions/message_catalog.h"
#include "terminal/cell.h"

typedef struct {
    char glyph; // printable ASCII
    Colour colour;
    MessageId name;
} Appearance;
