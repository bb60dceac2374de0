// Renders a View as printed lines, for line mode. It prints only the sections that changed since
// they were last printed, because a screen reader speaks every word.
#pragma once

#include "ui/line_mode_printer.h"
#include "ui/render_context.h"

typedef enum {
    SECTION_LEVEL,
    SECTION_MAP,
    SECTION_VISIBLE_NAMES, // of the visible creatures and fields, without positions
    SECTION_THREAT_NAMES,  // likewise, of the enemies and harmful fields
    SECTION_VISIBLE_LIST,
    SECTION_EXITS,
    SECTION_STATUS,
    SECTION_DANGER,
    SECTION_ROUND,
    SECTION_DIALOGUE,
    SECTION_SHOP_SPEECH, // a shopkeeper's speech, without the list of items
    SECTION_TRAIL_HINT,
    SECTION_COUNT,
} LineSection;

// A hash of each section as it was last printed. Zero it to print every section again.
typedef struct {
    uint32_t section_hashes[SECTION_COUNT];
    unsigned printed_hints; // bit set of the TutorialHint values already printed
} LineHistory;

typedef struct {
    RenderContext *context;
    LinePrinter printer;
    const View *view;
    LineHistory *history;
    bool is_spoken;     // print bearings instead of the map
    bool is_spectating; // `view` is another player's
} LineRenderer;

// Call after the hero's own action.
void line_renderer_print_turn(const LineRenderer *renderer);
// Call after another creature's action. Prints the visible list only if a creature or a type of
// field appeared or disappeared, and changes to the hero's status, its danger and the round.
void line_renderer_print_changes(const LineRenderer *renderer);
// Prints the explored map, or in spoken style the bearings of its landmarks.
void line_renderer_print_level(const LineRenderer *renderer);
