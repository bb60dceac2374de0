#include "ui/line_mode_renderer.h"

#include "base/hash.h"
#include "base/int_math.h"
#include "ui/danger_descriptions.h"
#include "ui/descriptions.h"
#include "ui/line_mode_lists.h"
#include "ui/map_renderer.h"
#include "ui/menu_builders.h"

static constexpr int LOCAL_MAP_COLUMNS = 61;
static constexpr int LOCAL_MAP_ROWS = 17;
static constexpr int LEVEL_MAP_COLUMNS = 160;
static constexpr int LEVEL_MAP_ROWS = 60;
static constexpr int MAX_EXIT_DISTANCE = 20;

// Stores the hash of `text`, and returns whether it differs from the previous one.
static bool update_section_hash(const LineRenderer *renderer, LineSection section,
                                const char *text) {
    uint32_t hash = hash_string(text);
    bool has_changed = renderer->history->section_hashes[section] != hash;
    renderer->history->section_hashes[section] = hash;
    return has_changed;
}

static void print_if_changed(const LineRenderer *renderer, LineSection section, const char *text,
                             TextAttributes attributes) {
    if (update_section_hash(renderer, section, text) && *text)
        line_printer_write_line(&renderer->printer, text, attributes);
}

// Returns a printer that writes to the scratch text, for a section of several lines. Follow with
// flush_scratch_if_changed().
static LinePrinter make_scratch_printer(const LineRenderer *renderer) {
    LinePrinter printer = renderer->printer;
    printer.out = &renderer->context->scratch_text;
    printer.out->length = 0;
    return printer;
}

static void flush_scratch_if_changed(const LineRenderer *renderer, LineSection section) {
    const char *text = buffer_get_text(&renderer->context->scratch_text);
    if (update_section_hash(renderer, section, text))
        buffer_append_text(renderer->printer.out, text);
}

static void print_map(const LineRenderer *renderer, const LinePrinter *printer, int columns,
                      int rows) {
    ScreenBuffer *screen = &renderer->context->screen;
    screen_begin_frame(screen, min_int(columns, printer->wrap_width), rows, true);
    MapViewport viewport = {
        .screen = screen, .box = {0, 0, screen->columns, rows}, .is_printed = true};
    map_renderer_centre_viewport(&viewport, renderer->view, renderer->view->position);
    map_renderer_draw_map(&viewport, renderer->view);
    line_printer_write_screen(printer, screen);
}

static void print_visible_list(const LineRenderer *renderer) {
    const char *text = line_list_format_visible(renderer);
    MessageId label = renderer->is_spectating ? LABEL_NARRATE_SEE : LABEL_YOU_SEE;
    print_if_changed(renderer, SECTION_VISIBLE_LIST,
                     FORMAT_SENTENCE(&renderer->context->formatter,
                                     *text ? label : LABEL_NOTHING_IN_SIGHT,
                                     .who.hero_name = renderer->view->name, .text = text),
                     COLOUR_PLAIN);
}

static void print_trail_hint(const LineRenderer *renderer) {
    VEC_EACH (landmark, renderer->context->landmarks)
        if (landmark->tile && landmark->tile->is_blood && !renderer->is_spectating)
            print_if_changed(renderer, SECTION_TRAIL_HINT,
                             FORMAT_MESSAGE(&renderer->context->formatter, LABEL_TRAIL_HINT),
                             COLOUR_CYAN);
}

// Stores hashes of the names of the visible creatures and fields. Returns whether they changed in a
// way that deserves a new list. A follower passes villagers, and loses sight of its leader at each
// corner, so for it only enemies and harmful fields count.
static bool update_name_hashes(const LineRenderer *renderer) {
    const View *view = renderer->view;
    uint32_t sum = 0, threat_sum = 0; // independent of order
    VEC_EACH (creature, view->creatures) {
        uint32_t hash = hash_string(
            formatter_format_display_name(&renderer->context->formatter, creature->name));
        sum += hash;
        threat_sum += view_query_is_enemy(creature) ? hash : 0;
    }
    VEC_EACH (field, view->nearest_fields) {
        uint32_t hash = hash_string(field->definition->id);
        sum += hash;
        threat_sum += field->definition->is_hazard ? hash : 0;
    }
    uint32_t *hashes = renderer->history->section_hashes;
    bool has_changed = view->leader_name ? threat_sum && threat_sum != hashes[SECTION_THREAT_NAMES]
                                         : sum != hashes[SECTION_VISIBLE_NAMES];
    hashes[SECTION_VISIBLE_NAMES] = sum;
    hashes[SECTION_THREAT_NAMES] = threat_sum;
    return has_changed;
}

static int count_open_steps(const View *view, Direction direction) {
    int steps = 0;
    for (Point cell = point_step(view->position, direction); steps < MAX_EXIT_DISTANCE; steps++) {
        const TileDefinition *tile = view_query_get_tile(view, cell);
        if (!tile || tile->is_hazard || !(tile->is_walkable || tile_opens_freely(tile)))
            break;
        cell = point_step(cell, direction);
    }
    return steps;
}

// A diagonal is listed only if both adjacent orthogonal directions are blocked.
static void print_exits(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const View *view = renderer->view;
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
        Direction side = direction % NORTH_EAST;
        bool is_redundant =
            direction >= NORTH_EAST &&
            (count_open_steps(view, side) || count_open_steps(view, (side + 1) % NORTH_EAST));
        int steps = is_redundant ? 0 : count_open_steps(view, direction);
        if (steps)
            formatter_add_to_list(
                formatter, FORMAT_MESSAGE(formatter, LABEL_DISTANCE, .n = steps,
                                          .what.id = describe_get_direction_label(direction)));
    }
    const char *exits = formatter_finish_list(formatter);
    print_if_changed(renderer, SECTION_EXITS,
                     *exits ? FORMAT_SENTENCE(formatter, LABEL_WAYS, .text = exits) : "",
                     COLOUR_PLAIN);
}

static void print_danger(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const View *view = renderer->view;
    const char *danger = describe_danger(formatter, view);
    // A follower avoids hazards by itself.
    if (!*danger && !view->leader_name && view->presence != ALERT_DOWN)
        danger = describe_adjacent_danger(formatter, view);
    print_if_changed(renderer, SECTION_DANGER, danger, COLOUR_RED);
}

static void print_status(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const View *view = renderer->view;
    const char *statuses = describe_statuses(formatter, view);
    formatter_add_to_list(formatter, FORMAT_SENTENCE(formatter, LABEL_HEALTH_OF, .n = view->health,
                                                     .m = view->stats[STAT_HEALTH]));
    formatter_add_to_list(formatter, FORMAT_MESSAGE(formatter, LABEL_MANA_OF, .n = view->mana,
                                                    .m = view->stats[STAT_MANA]));
    formatter_add_to_list(formatter, FORMAT_MESSAGE(formatter, LABEL_GOLD, .n = view->gold));
    formatter_add_to_list(formatter, statuses);
    print_if_changed(renderer, SECTION_STATUS,
                     formatter_join_texts(formatter, formatter_finish_list(formatter), "", "."),
                     COLOUR_GREEN);
    if (!renderer->is_spectating)
        print_danger(renderer);
    // The countdown is printed once, and not again each second.
    const char *round = renderer->is_spectating ? "" : describe_round(formatter, view);
    if (update_section_hash(renderer, SECTION_ROUND, round) && *round)
        line_printer_write_line(&renderer->printer, describe_countdown(formatter, view, round),
                                COLOUR_YELLOW);
}

static void print_dialogue(const LineRenderer *renderer) {
    LinePrinter printer = make_scratch_printer(renderer);
    if (renderer->view->dialogue.speaker) {
        menu_build_dialogue(&renderer->context->menu, &renderer->context->formatter, renderer->view,
                            true);
        line_printer_write_menu(&printer, &renderer->context->menu);
    }
    flush_scratch_if_changed(renderer, SECTION_DIALOGUE);
    if (menu_is_shop_dialogue(renderer->view))
        print_if_changed(renderer, SECTION_SHOP_SPEECH,
                         formatter_format_sentence(&renderer->context->formatter,
                                                   &renderer->view->dialogue.speech),
                         COLOUR_SAND);
}

void line_renderer_print_turn(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const View *view = renderer->view;
    print_if_changed(renderer, SECTION_LEVEL,
                     describe_level(formatter, view->level_name, view->depth),
                     COLOUR_SAND | ATTR_BOLD);
    if (!view->dialogue.speaker) {
        if (!renderer->is_spoken) {
            LinePrinter printer = make_scratch_printer(renderer);
            print_map(renderer, &printer, LOCAL_MAP_COLUMNS, LOCAL_MAP_ROWS);
            flush_scratch_if_changed(renderer, SECTION_MAP);
        }
        update_name_hashes(renderer);
        print_visible_list(renderer);
        print_trail_hint(renderer);
        if (renderer->is_spoken)
            print_exits(renderer);
    }
    // Silence after a step would mean safety, so an unchanged warning is repeated.
    renderer->history->section_hashes[SECTION_DANGER] = 0;
    print_status(renderer);
    print_dialogue(renderer);
    if (view->hint && !(renderer->history->printed_hints >> view->hint & 1) &&
        !view->dialogue.speaker && !renderer->is_spectating) {
        renderer->history->printed_hints |= 1U << view->hint;
        line_printer_write_line(&renderer->printer, describe_hint(formatter, view->hint, true),
                                COLOUR_CYAN);
    }
}

void line_renderer_print_changes(const LineRenderer *renderer) {
    if (update_name_hashes(renderer))
        print_visible_list(renderer);
    print_status(renderer);
}

void line_renderer_print_level(const LineRenderer *renderer) {
    if (!renderer->is_spoken) {
        print_map(renderer, &renderer->printer, LEVEL_MAP_COLUMNS, LEVEL_MAP_ROWS);
        return;
    }
    const char *text = line_list_format_explored(renderer);
    MessageId label = *text ? LABEL_YOU_REMEMBER : LABEL_NOTHING_REMEMBERED;
    line_printer_write_line(&renderer->printer,
                            FORMAT_SENTENCE(&renderer->context->formatter, label, .text = text),
                            COLOUR_PLAIN);
}
