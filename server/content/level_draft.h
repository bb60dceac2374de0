// A level or a vault that is being parsed.
#pragma once

#include "content/level_legend.h"

typedef struct {
    bool is_open, has_header;
    SourceFileLocation location;
    LevelTemplate template; // its key is LEVEL_KEY_NONE if the header's is missing or invalid
    VEC(TextLine) rows;     // without comments; their file owns the text
    Legend legend;
    Legend *shared_legend; // of the file; applies to the symbols that `legend` lacks
    VEC(StairsReference) stairs_references; // one for each of the template's linked stairs
    bool has_start;
    bool is_vault, is_fixed;
} LevelDraft;

// Returns null if `symbol` has no legend.
static inline LegendEntry *level_draft_find_legend(const LevelDraft *draft, Symbol symbol) {
    LegendEntry *entry = legend_find_entry(&draft->legend, symbol);
    return entry ? entry : legend_find_entry(draft->shared_legend, symbol);
}

static inline const char *level_draft_get_noun(const LevelDraft *draft) {
    return draft->is_vault ? "vault" : "level";
}
