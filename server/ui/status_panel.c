#include "ui/status_panel.h"

#include "base/count_of.h"
#include "base/int_math.h"
#include "ui/descriptions.h"
#include "ui/map_renderer.h"

static constexpr int HEALTH_BAR_WIDTH = 4;
static constexpr int NUMBERS_WIDTH = 8;
static constexpr int MIN_TALL_HEIGHT = 24;

// Rows are drawn downwards from `y`. Those from `bottom` on are clipped.
typedef struct {
    ScreenBuffer *screen;
    MessageFormatter *formatter;
    int left, right;
    int y, bottom;
    bool has_spare_rows;
} PanelWriter;

static bool has_free_rows(const PanelWriter *writer, int row_count) {
    return writer->y + row_count <= writer->bottom;
}

static int draw_text(const PanelWriter *writer, int x, int end, const char *text,
                     TextAttributes attributes) {
    return has_free_rows(writer, 1)
               ? screen_draw_text(writer->screen, x, writer->y, end, text, attributes)
               : x;
}

// Returns the end of the free columns to the left of `text`.
static int draw_right_aligned(const PanelWriter *writer, int end, const char *text,
                              TextAttributes attributes) {
    int x = max_int(end - utf8_get_width(text), (writer->left + end) / 2 - 2);
    draw_text(writer, x, end, text, attributes);
    return *text ? x - 1 : end;
}

static void draw_row(PanelWriter *writer, const char *text, TextAttributes attributes,
                     const char *detail, TextAttributes detail_attributes) {
    draw_text(writer, writer->left,
              draw_right_aligned(writer, writer->right, detail, detail_attributes), text,
              attributes);
    writer->y++;
}

// Moves `detail` to a second row if one row would truncate either text.
static void draw_row_pair(PanelWriter *writer, const char *text, TextAttributes attributes,
                          const char *detail, TextAttributes detail_attributes) {
    int detail_x = writer->right - utf8_get_width(detail);
    draw_text(writer, writer->left, writer->right, text, attributes);
    writer->y += writer->left + utf8_get_width(text) >= detail_x;
    draw_text(writer, max_int(detail_x, writer->left), writer->right, detail, detail_attributes);
    writer->y++;
}

static void draw_wrapped(PanelWriter *writer, const char *text, TextAttributes attributes) {
    while (*text && has_free_rows(writer, 1)) {
        const char *start = text;
        size_t length = utf8_wrap_line(start, writer->right - writer->left, &text);
        screen_draw_bytes(writer->screen, writer->left, writer->y++, start, length, attributes);
    }
}

// The bar is empty only if `value` is 0 or less, and full only if it has reached `maximum`.
static void draw_bar(const PanelWriter *writer, int x, int width, int value, int maximum,
                     TextAttributes attributes) {
    if (!has_free_rows(writer, 1))
        return;
    int filled_width = value >= maximum ? width : (int)((int64_t)value * width / maximum);
    filled_width = value > 0 ? max_int(filled_width, 1) : 0;
    // Unlike ■ and ·, these are never drawn wide, so a bar is exact on any terminal.
    ScreenBuffer *screen = writer->screen;
    screen_fill_rect(screen, (ScreenRect){x, writer->y, filled_width, 1},
                     screen->is_ascii_only ? U'#' : U'▬', attributes);
    screen_fill_rect(screen, (ScreenRect){x + filled_width, writer->y, width - filled_width, 1},
                     screen->is_ascii_only ? U'-' : U'∙', COLOUR_GREY);
}

static TextAttributes get_health_attributes(int health, int max_health) {
    if (health * 4 <= max_health)
        return COLOUR_RED;
    return health * 2 <= max_health ? COLOUR_YELLOW : COLOUR_GREEN;
}

static void draw_meter(PanelWriter *writer, MessageId label, int value, int maximum,
                       TextAttributes attributes) {
    MessageFormatter *formatter = writer->formatter;
    int x = draw_text(writer, writer->left, writer->right, FORMAT_MESSAGE(formatter, label),
                      COLOUR_STONE) +
            1;
    draw_bar(writer, x, writer->right - NUMBERS_WIDTH - x, value, maximum, attributes);
    const char *numbers = FORMAT_MESSAGE(formatter, LABEL_FRACTION, .n = value, .m = maximum);
    draw_text(writer, max_int(writer->right - utf8_get_width(numbers), x), writer->right, numbers,
              COLOUR_PLAIN);
    writer->y++;
}

static void draw_health(PanelWriter *writer, const View *view) {
    int max_health = view->stats[STAT_HEALTH];
    draw_meter(writer, LABEL_HP, view->health, max_health,
               get_health_attributes(view->health, max_health));
}

static void draw_heading(PanelWriter *writer, MessageId label) {
    writer->y += writer->has_spare_rows;
    int x = draw_text(writer, writer->left, writer->right, FORMAT_MESSAGE(writer->formatter, label),
                      COLOUR_SAND);
    if (has_free_rows(writer, 1))
        screen_fill_rect(writer->screen, (ScreenRect){x + 1, writer->y, writer->right - x - 1, 1},
                         U'─', COLOUR_GREY);
    writer->y++;
}

static const char *describe_spectators(MessageFormatter *formatter, const char *spectator_names) {
    return *spectator_names ? FORMAT_SENTENCE(formatter, LABEL_WATCHED_BY, .text = spectator_names)
                            : "";
}

static void draw_hero(PanelWriter *writer, const View *view) {
    MessageFormatter *formatter = writer->formatter;
    const char *rank =
        FORMAT_MESSAGE(formatter, LABEL_RANK, .what.id = view->class->name, .n = view->rank);
    bool has_space =
        utf8_get_width(view->name) + utf8_get_width(rank) < writer->right - writer->left;
    draw_row(writer, view->name, view->colour | ATTR_BOLD,
             has_space ? rank : formatter_format_number(formatter, view->rank), COLOUR_STONE);
    draw_health(writer, view);
    draw_meter(writer, LABEL_MP, view->mana, view->stats[STAT_MANA], COLOUR_BLUE);
    draw_meter(writer, LABEL_XP, view->experience - view->rank_start_experience,
               view->next_rank_experience - view->rank_start_experience, COLOUR_VIOLET);
    draw_row(writer, FORMAT_MESSAGE(formatter, LABEL_GOLD, .n = view->gold), COLOUR_YELLOW,
             view->skill_points ? FORMAT_MESSAGE(formatter, LABEL_POINTS, .n = view->skill_points)
                                : "",
             COLOUR_LIME);
    draw_wrapped(writer, describe_statuses(formatter, view), COLOUR_ORANGE);
}

// The bearing of a member that is down matters more than its empty health bar.
static void draw_member(PanelWriter *writer, const View *view, const PartyMemberView *member) {
    const char *position = describe_member_position(writer->formatter, view, member);
    const char *presence = describe_alert_state(writer->formatter, member->presence);
    if (member->presence == ALERT_DOWN) {
        draw_row_pair(writer, member->name, member->colour,
                      formatter_join_texts(writer->formatter, presence, " ", position),
                      COLOUR_RED | ATTR_BOLD);
        return;
    }
    int end = writer->right - HEALTH_BAR_WIDTH;
    draw_bar(writer, end, HEALTH_BAR_WIDTH, member->health, member->max_health,
             get_health_attributes(member->health, member->max_health));
    end = draw_right_aligned(writer, end - 1, *presence ? presence : position, COLOUR_STONE);
    draw_text(writer, writer->left, end, member->name, member->colour);
    writer->y++;
}

static void draw_party(PanelWriter *writer, const View *view) {
    MessageFormatter *formatter = writer->formatter;
    if (view->party_count || view->offline_member_names.count)
        draw_heading(writer, LABEL_PARTY);
    for (int i = 0; i < view->party_count; i++)
        draw_member(writer, view, &view->party[i]);
    VEC_EACH (name, view->offline_member_names)
        formatter_add_to_list(formatter, *name);
    const char *offline_names = formatter_finish_list(formatter);
    if (*offline_names)
        draw_row(writer, offline_names, COLOUR_STONE, FORMAT_MESSAGE(formatter, LABEL_OFFLINE),
                 COLOUR_STONE);
    const PingView *newest = view->pings;
    if (view->ping_count)
        draw_row_pair(
            writer, FORMAT_MESSAGE(formatter, LABEL_PING_OF, .who.hero_name = newest->sender_name),
            newest->colour, describe_rough_bearing(formatter, view->position, newest->position),
            COLOUR_STONE);
}

static void draw_entry(PanelWriter *writer, int end, char glyph, TextAttributes attributes,
                       const char *name) {
    draw_text(writer, writer->left, end, (char[]){glyph, '\0'}, attributes);
    draw_text(writer, writer->left + 2, end, name, COLOUR_PLAIN);
    writer->y++;
}

static void draw_creature(PanelWriter *writer, const View *view, const VisibleCreature *creature) {
    int end = writer->right;
    bool has_health = creature->type == VISIBLE_MONSTER || creature->type == VISIBLE_HERO;
    if (creature->has_quest_dialogue) {
        end = draw_right_aligned(writer, end, "!", COLOUR_YELLOW | ATTR_BOLD);
    } else if (creature->alert_state) {
        end = draw_right_aligned(writer, end,
                                 describe_alert_state(writer->formatter, creature->alert_state),
                                 COLOUR_TEAL);
    } else if (has_health) {
        draw_bar(writer, end - HEALTH_BAR_WIDTH, HEALTH_BAR_WIDTH, creature->health_percent, 100,
                 get_health_attributes(creature->health_percent, 100));
        end -= HEALTH_BAR_WIDTH + 1;
    }
    draw_entry(writer, end, creature->glyph, map_renderer_get_creature_attributes(view, creature),
               formatter_format_display_name(writer->formatter, creature->name));
}

static void draw_appearance(PanelWriter *writer, const Appearance *appearance) {
    if (has_free_rows(writer, 1))
        draw_entry(writer, writer->right, appearance->glyph, appearance->colour,
                   formatter_format_name(writer->formatter, appearance->name));
}

// Lists each type once, in definition order, so that the list is stable while the hero moves.
static void draw_visible_types(PanelWriter *writer, const Definitions *definitions,
                               const VisibleTypes *types) {
    for (int word = 0; word < types->item_word_count; word++)
        for (uint64_t remaining_bits = types->items[word]; remaining_bits;
             remaining_bits &= remaining_bits - 1)
            draw_appearance(
                writer,
                &definitions->items.items[word * 64 + __builtin_ctzll(remaining_bits)].appearance);
    for (int word = 0; word < COUNT_OF(types->tiles); word++)
        for (uint64_t remaining_bits = types->tiles[word]; remaining_bits;
             remaining_bits &= remaining_bits - 1)
            draw_appearance(
                writer,
                &definitions->tiles[word * 64 + __builtin_ctzll(remaining_bits)].appearance);
}

static void draw_visible_list(PanelWriter *writer, const View *view, const VisibleTypes *types) {
    draw_heading(writer, LABEL_IN_SIGHT);
    for (int i = 0; i < view->creatures.count && has_free_rows(writer, 1); i++) {
        int remaining_count = view->creatures.count - i;
        if (remaining_count > 1 && !has_free_rows(writer, 2))
            draw_row(writer, FORMAT_MESSAGE(writer->formatter, LABEL_MORE, .n = remaining_count),
                     COLOUR_STONE, "", 0);
        else
            draw_creature(writer, view, &view->creatures.items[i]);
    }
    VEC_EACH (field, view->nearest_fields)
        draw_appearance(writer, &field->definition->appearance);
    const Appearance *gold = &view->definitions->items.items[ITEM_GOLD].appearance;
    for (int i = 0; i < view->owned_gold.count && has_free_rows(writer, 1); i++)
        draw_entry(writer, writer->right, gold->glyph, gold->colour,
                   FORMAT_MESSAGE(writer->formatter, LABEL_GOLD_OF,
                                  .who.hero_name = view->owned_gold.items[i].owner_name));
    draw_visible_types(writer, view->definitions, types);
}

static void draw_quest_tasks(PanelWriter *writer, const View *view) {
    static constexpr int REQUIRED_ROWS = 7;
    VEC_EACH (entry, view->journal) {
        if (!entry->task || !writer->has_spare_rows || !has_free_rows(writer, REQUIRED_ROWS))
            continue;
        draw_heading(writer, entry->title);
        draw_wrapped(writer,
                     FORMAT_SENTENCE(writer->formatter, entry->task, .n = entry->completed_count,
                                     .m = entry->required_count),
                     COLOUR_STONE);
    }
}

static PanelWriter make_writer(RenderContext *context, ScreenRect box) {
    return (PanelWriter){.screen = &context->screen,
                         .formatter = &context->formatter,
                         .left = box.x,
                         .right = box.x + box.width,
                         .y = box.y,
                         .bottom = box.y + box.height,
                         .has_spare_rows = box.height >= MIN_TALL_HEIGHT};
}

static void draw_status(PanelWriter *writer, const View *view, const char *spectator_names) {
    MessageFormatter *formatter = writer->formatter;
    const char *level = formatter_format_title(formatter, view->level_name);
    const char *depth =
        view->depth > 0 ? FORMAT_MESSAGE(formatter, LABEL_DEPTH, .n = view->depth) : "";
    bool is_one_row = utf8_get_width(level) + utf8_get_width(depth) < writer->right - writer->left;
    draw_row(writer, level, COLOUR_SAND | ATTR_BOLD, is_one_row ? depth : "", COLOUR_STONE);
    draw_row(writer, is_one_row ? "" : depth, COLOUR_STONE, "", 0);
    draw_hero(writer, view);
    draw_wrapped(writer, describe_spectators(formatter, spectator_names), COLOUR_PINK);
    draw_party(writer, view);
    draw_quest_tasks(writer, view);
}

void status_panel_draw_full(RenderContext *context, ScreenRect box, const View *view,
                            const char *spectator_names, RegionHashes *hashes) {
    PanelWriter writer = make_writer(context, box);
    int top = hashes->visible_list_top;
    if (region_hash_check_and_store(&hashes->status,
                                    region_hash_compute_status(view, spectator_names))) {
        screen_retain_rows(writer.screen, box.x, box.y, top - box.y);
    } else {
        draw_status(&writer, view, spectator_names);
        hashes->visible_list_top = min_int(writer.y, writer.bottom);
    }

    writer.y = hashes->visible_list_top;
    writer.has_spare_rows |= view->party_count == 0;
    VisibleTypes types = view_query_get_visible_types(view);
    if (region_hash_check_and_store(
            &hashes->visible_list,
            region_hash_compute_visible_list(view, &types, writer.bottom - writer.y)))
        screen_retain_rows(writer.screen, box.x, writer.y, writer.bottom - writer.y);
    else
        draw_visible_list(&writer, view, &types);
}

void status_panel_draw_compact(RenderContext *context, ScreenRect box, const View *view,
                               const char *spectator_names) {
    MessageFormatter *formatter = &context->formatter;
    PanelWriter full_width = make_writer(context, box);
    draw_row(&full_width, describe_level(formatter, view->level_name, view->depth),
             COLOUR_SAND | ATTR_BOLD, FORMAT_MESSAGE(formatter, LABEL_GOLD, .n = view->gold),
             COLOUR_YELLOW);

    PanelWriter left = full_width;
    PanelWriter right = full_width;
    left.right = box.x + box.width / 2 - 1;
    right.left = left.right + 2;
    draw_health(&left, view);
    draw_meter(&right, LABEL_MP, view->mana, view->stats[STAT_MANA], COLOUR_BLUE);
    if (view->creatures.count)
        draw_creature(&left, view, &view->creatures.items[0]);
    const char *notice = formatter_join_texts(formatter, describe_statuses(formatter, view), ", ",
                                              describe_spectators(formatter, spectator_names));
    if (!*notice && view->creatures.count > 1)
        draw_creature(&right, view, &view->creatures.items[1]);
    else
        draw_row(&right, notice, COLOUR_ORANGE, "", 0);
}
