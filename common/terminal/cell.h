// One character cell, packed in two bytes because the previous frame dominates a session's memory.
#pragma once

#include <stdint.h>

#include "terminal/text_attributes.h"

// TextAttributes in the high bits, and a symbol in the low bits. A blank cell is 0.
typedef uint16_t Cell;
static constexpr int CELL_ATTRIBUTES_SHIFT = 9;
static constexpr int CELL_SYMBOL_MASK = (1 << CELL_ATTRIBUTES_SHIFT) - 1;

// SIMD vectors of cells, and of one byte per cell.
static constexpr int CELL_VECTOR_LENGTH = 8;
typedef Cell CellVector [[gnu::vector_size(CELL_VECTOR_LENGTH * sizeof(Cell))]];
typedef uint8_t CellByteVector [[gnu::vector_size(CELL_VECTOR_LENGTH * sizeof(uint8_t))]];

// A symbol is a 9-bit character code. Printable Latin-1 characters are their own symbols, and a few
// other scripts and shapes follow.
enum {
    // A blank in the terminal's default background. Never in a ScreenBuffer.
    SYMBOL_ERASED = 1,
    // Symbols from this one up may have a different width on some terminals.
    SYMBOL_AMBIGUOUS_FIRST = 0x82,
    SYMBOL_BOX_FIRST = 0x128, // the horizontal line; other box-drawing characters follow
    SYMBOL_BOX_END = 0x168,
    SYMBOL_EXTENDED = 0x1fd, // any other character, stored as an ExtendedGlyph
    SYMBOL_RIGHT_HALF,       // of a wide character
    SYMBOL_INVALID,          // equals no drawn cell, so it forces a redraw
};

// Returns SYMBOL_EXTENDED if `character` has no symbol. Characters with a symbol are one cell wide.
int cell_encode_symbol(int32_t character);
// `symbol` must be below SYMBOL_EXTENDED.
int32_t cell_decode_symbol(int symbol);

static inline Cell cell_make(int symbol, TextAttributes attributes) {
    if (symbol == ' ' && !(attributes & ATTR_REVERSE))
        return 0;
    return (Cell)((unsigned)symbol | attributes << CELL_ATTRIBUTES_SHIFT);
}

static inline int cell_get_symbol(Cell cell) {
    return cell & CELL_SYMBOL_MASK;
}

static inline TextAttributes cell_get_attributes(Cell cell) {
    return (TextAttributes)cell >> CELL_ATTRIBUTES_SHIFT;
}

static inline bool cell_has_ambiguous_width(Cell cell) {
    return cell_get_symbol(cell) >= SYMBOL_AMBIGUOUS_FIRST;
}

// Whether `cell` looks correct if written with `attributes`. Only ATTR_REVERSE affects a blank.
static inline bool cell_is_compatible(Cell cell, TextAttributes attributes) {
    return cell ? cell_get_attributes(cell) == attributes : !(attributes & ATTR_REVERSE);
}
