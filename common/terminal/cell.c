#include "terminal/cell.h"

#include "base/count_of.h"

// Maps ranges of symbols to ranges of code points. Each range ends at the next one's first symbol.
static const struct {
    int symbol;
    int32_t character;
} symbol_ranges[] = {
    {0x000, 0x0000},                  // ASCII
    {0x080, 0x25ac},                  // the filled bar segment, one column wide on every terminal
    {0x081, 0x2219},                  // the empty bar segment, one column wide on every terminal
    {SYMBOL_AMBIGUOUS_FIRST, 0x0082}, // the rest of Latin-1
    {0x100, 0x2588},                  // blocks
    {SYMBOL_BOX_FIRST, 0x2500},       // lines
    {0x160, 0x256c},                  // round corners
    {SYMBOL_BOX_END, 0x0400},         // Cyrillic
    {0x1c8, 0x2012},                  // dashes, quotation marks and the ellipsis
    {0x1e0, 0x2039},                  // single guillemets
    {0x1e2, 0x2190},                  // arrows
    {0x1ec, 0},
};

int cell_encode_symbol(int32_t character) {
    for (int i = 0; i < COUNT_OF(symbol_ranges) - 1; i++) {
        int32_t offset = character - symbol_ranges[i].character;
        if (offset >= 0 && offset < symbol_ranges[i + 1].symbol - symbol_ranges[i].symbol)
            return symbol_ranges[i].symbol + offset;
    }
    return SYMBOL_EXTENDED;
}

int32_t cell_decode_symbol(int symbol) {
    int i = 0;
    while (symbol >= symbol_ranges[i + 1].symbol)
        i++;
    return symbol_ranges[i].character + symbol - symbol_ranges[i].symbol;
}
