// Parses the legend lines of a level file, which say what the symbols of a grid stand for.
#pragma once

#include "content/level_directive.h"

// One UTF-8 character, padded with NUL bytes.
typedef struct {
    char text[5];
} Symbol;

// A symbol has at most one legend line for each of these.
typedef enum {
    ASPECT_TILE,
    ASPECT_OCCUPANT, // a monster, a person, an item or the start
    ASPECT_MARKER,
    ASPECT_STAIRS,
    ASPECT_COUNT,
} LegendAspect;

typedef struct {
    Symbol symbol;
    int lines[ASPECT_COUNT]; // 0 for an aspect that the symbol lacks
    TileCode tile;
    SpawnDefinition spawn; // the occupant and the marker
    bool is_start;
    bool is_random;                         // the occupant is drawn from a region's table
    const char *destination_id, *pair_name; // of linked stairs
    bool is_used;
} LegendEntry;

typedef VEC(LegendEntry) Legend;

// Returns the first character of `text`, which is valid UTF-8 and not empty.
Symbol legend_read_symbol(const char *text);
void legend_parse_line(LoadContext *context, Legend *legend, const Directive *directive);
// Returns null if `legend` lacks `symbol`.
LegendEntry *legend_find_entry(const Legend *legend, Symbol symbol);
// Adds a note for each entry that no cell has used.
void legend_report_unused(LoadContext *context, const Legend *legend, const char *path);
